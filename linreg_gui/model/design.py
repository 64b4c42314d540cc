"""The numbers to be fitted."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, TypeVar

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.cores import on_all_cores
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.penalty import Penalty

Result = TypeVar("Result")

# Up to this many unknowns a d × d matrix is harmless, and tells which columns depend on which.
_NARROW = 256
_MOST_COLUMNS_BY_GRAM = 400
_SMALLEST_HALF = 64
_MOST_SHARES, _CELLS_WORTH_A_THREAD = 8, 500_000
TINY = 1e-300
"""Stands in for a zero that would be divided by."""


@dataclass(frozen=True, eq=False)
class Design:
    """m rows of d features. The column of ones is implied by `intercept`, and its coefficient comes first.

    `products[j] = (i, i)` says that column j is column i squared, and `(i, k)` that it is a product. The
    exact solver then works from the factors, not from the rounded column. Every lower power and every
    factor must itself be a column.
    """

    x: Any
    """An array, or `Indicators`."""
    y: Array
    intercept: bool = True
    products: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    weights: Array | None = None
    """The user's. Their mean is 1, so that sums over the rows keep their size."""
    count: float | None = None
    """If the weights count repeated rows, how many rows that makes."""
    penalty: Penalty | None = None
    iteration_weights: Array | None = None
    """Those of one step of an iteration. They say nothing about the data, so no statistic may be taken with them."""

    @cached_property
    def row_weights(self) -> Array | None:
        """Both kinds together, with a mean of 1."""
        if self.iteration_weights is None:
            return self.weights
        product = self.iteration_weights if self.weights is None else self.iteration_weights * self.weights
        return product / product.mean()

    def weighted(self, values: Array, rows: Any = slice(None)) -> Array:
        return values if self.row_weights is None else values * self.row_weights[rows]

    def rooted(self, values: Array, rows: Any = slice(None)) -> Array:
        """Times the roots of the weights, along the last axis."""
        return values if self.row_weights is None else values * np.sqrt(self.row_weights[rows])

    def squares(self, values: Array) -> float:
        """The weighted sum of squares."""
        return float(self.weighted(values) @ values)

    @property
    def observations(self) -> float:
        return self.count or self.rows

    @property
    def repeats(self) -> Array | float:
        """How many observations each row stands for."""
        return 1.0 if self.count is None or self.weights is None else self.weights * (self.count / self.rows)

    @property
    def degrees(self) -> float:
        """What a centred sum of squares is divided by to give the sample variance."""
        return max(self.observations - 1, 1) * self.rows / self.observations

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
        return self.unknowns > max(self.rows, _NARROW) and self.penalty is None

    @property
    def is_very_wide(self) -> bool:
        """Then even a penalised fit does better without a d × d matrix."""
        return self.features > max(2 * self.rows, _MOST_COLUMNS_BY_GRAM)


def blocks(length: int, breadth: int, *, cells: int = 1 << 17, at_least: int = 64) -> Iterator[slice]:
    """Slices of about `cells` numbers, so that temporaries stay in the cache and long work can be cancelled."""
    step = max(at_least, cells // max(breadth, 1))
    for start in range(0, length, step):
        checkpoint(start / length)
        yield slice(start, min(start + step, length))


def by_shares(
    work: Callable[[Iterator[slice]], Result], length: int, breadth: int, *, cells: int = 1 << 17, at_least: int = 64
) -> list[Result]:
    """Each core takes a share of the `blocks`. The shares don't depend on the machine, so neither does rounding."""
    step = max(at_least, cells // max(breadth, 1))
    # A share's result may be a square matrix, and all of those together must not outgrow X.
    most = min(_MOST_SHARES, length * breadth // _CELLS_WORTH_A_THREAD, length // max(breadth, step))
    if most < 2:
        return [work(blocks(length, breadth, cells=cells, at_least=at_least))]
    # A power of two divides evenly among the cores of most machines.
    count = 1 << (most.bit_length() - 1)

    def blocks_of(share: int) -> Iterator[slice]:
        start, stop = length * share // count, length * (share + 1) // count
        for part in blocks(stop - start, breadth, cells=cells, at_least=at_least):
            yield slice(start + part.start, start + part.stop)

    return on_all_cores(lambda share: work(blocks_of(share)), range(count))


def summed(
    work: Callable[[slice], Array], length: int, breadth: int, *, cells: int = 1 << 17, at_least: int = 64
) -> Array:
    """Over all `blocks`, on all cores."""
    shares = by_shares(lambda parts: reduce(np.add, map(work, parts)), length, breadth, cells=cells, at_least=at_least)
    return np.asarray(reduce(np.add, shares))


def row_by_row(work: Callable[[slice], Array], length: int, breadth: int, *, at_least: int = 64) -> Array:
    """One value for each row, worked out in `blocks` on all cores."""
    values = np.empty(length)

    def fill(parts: Iterator[slice]) -> None:
        for rows in parts:
            values[rows] = work(rows)

    by_shares(fill, length, breadth, at_least=at_least)
    return values


def upper_triangle(x: Array) -> Array:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(x, mode="r"))


def inverse_triangle(r: Array) -> Array:
    """By halves, which takes a sixth of the work of a general inverse."""
    if (half := len(r) // 2) < _SMALLEST_HALF:
        return np.linalg.inv(r)
    first, second = inverse_triangle(r[:half, :half]), inverse_triangle(r[half:, half:])
    return np.block([[first, -first @ r[:half, half:] @ second], [np.zeros((len(second), half)), second]])


def with_ones(x: Array, intercept: bool) -> Array:
    return np.column_stack([np.ones(len(x)), x]) if intercept else x


def predictions(x: Array, coefficients: Array) -> Array:
    """Xθ, where one coefficient more than there are columns means an intercept."""
    if len(coefficients) > x.shape[1]:
        return x @ coefficients[1:] + coefficients[0]
    return x @ coefficients
