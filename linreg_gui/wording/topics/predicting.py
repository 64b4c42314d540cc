"""The topics of reading an input back, and of the next periods."""
