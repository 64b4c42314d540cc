"""The numbers to be fitted."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint

# Up to this many unknowns a d × d matrix is harmless, and tells which columns depend on which.
_NARROW = 256


@dataclass(frozen=True, eq=False)
class Design:
    """m rows of d features. The column of ones is implied by `intercept`, and its coefficient comes first.

    `products[j] = (i, i)` says that column j is column i squared, and `(i, k)` that it is a product. The
    exact solver then works from the factors, not from the rounded column. Every lower power and every
    factor must itself be a column.
    """

    x: Array
    y: Array
    intercept: bool = True
    products: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return self.x.shape[0]

    @property
    def features(self) -> int:
        return self.x.shape[1]

    @property
    def unknowns(self) -> int:
        return self.features + self.intercept

    @property
    def is_wide(self) -> bool:
        return self.unknowns > max(self.rows, _NARROW)


def blocks(length: int, breadth: int, cells: int = 1 << 17, at_least: int = 64) -> Iterator[slice]:
    """Slices of about `cells` numbers, so that temporaries stay in the cache and long work can be cancelled."""
    step = max(at_least, cells // max(breadth, 1))
    for start in range(0, length, step):
        checkpoint(start / length)
        yield slice(start, min(start + step, length))


def upper_triangle(x: Array) -> Array:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(x, mode="r"))


def with_ones(x: Array, intercept: bool) -> Array:
    return np.column_stack([np.ones(len(x)), x]) if intercept else x


def predictions(x: Array, coefficients: Array) -> Array:
    """Xθ, where one coefficient more than there are columns means an intercept."""
    if len(coefficients) > x.shape[1]:
        return x @ coefficients[1:] + coefficients[0]
    return x @ coefficients
