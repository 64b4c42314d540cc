"""What the user put in. Results are no part of it: they follow from it."""
