"""What a fit lets us say: what the rows are, errors, effects, validation, advice and checks."""
