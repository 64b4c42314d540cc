"""The topics of cases, and of what the columns contribute."""
