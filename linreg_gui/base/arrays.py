"""The kinds of array that every layer passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]


EPSILON = float(np.finfo(float).eps)
# Of the numbers that can be fitted. Squares, and the squares of a diverging run, must stay within float64.
LARGEST = 1e100
# An exponential overflows a little beyond this.
LARGEST_EXPONENT = 700


def spread_of(values: Array) -> float:
    """The standard deviation, also of values whose squares would overflow."""
    size = float(np.abs(values).max()) or 1.0
    return size * float((values / size).std()) if size > LARGEST else float(values.std())
