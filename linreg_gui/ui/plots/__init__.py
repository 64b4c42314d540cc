"""Plots. They draw what they are given and know no document."""
