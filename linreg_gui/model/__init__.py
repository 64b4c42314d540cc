"""Least squares: arrays in, frozen results out. Start at `problem.py`."""
