"""The solvers' runs, the landscape that they walk on, and the timing experiment."""

from linreg_gui.fitting.lab.runs import Entry, Lab, Rates

__all__ = ["Entry", "Lab", "Rates"]
