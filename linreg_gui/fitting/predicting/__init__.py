"""Other rows, the future, and from a result backwards."""
