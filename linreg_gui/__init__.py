"""Linreg: multiple linear regression on your own spreadsheet."""

import os

__version__ = "0.2.0"

# The threads of BLAS spin while they wait for each other, which on a busy machine makes a fit many times slower.
# `base/cores.py` shares the work out instead. NumPy reads this when it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
