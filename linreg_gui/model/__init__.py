"""Least squares: arrays in, frozen results out. Start at `least_squares.py`."""
