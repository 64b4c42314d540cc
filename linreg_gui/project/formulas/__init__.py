"""Formulas as users type them, and the columns that they compute."""
