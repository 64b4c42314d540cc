"""Linreg: multiple linear regression on your own spreadsheet."""

__version__ = "0.2.0"
