"""An X whose categories are held as codes. A category needs counts and group sums, not a column for each level."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import blocks


@dataclass(frozen=True, eq=False)
class Indicators:
    """Its operations are on z = (1, x − shift). Indexing gives ordinary rows or an ordinary column."""

    dense: Array
    dense_at: Rows
    """The columns of X that `dense` holds."""
    factors: Sequence[Rows]
    """For each category, the column in which each row has its 1; `width` if it has none."""
    width: int
    _shifted: dict[bytes, Array] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.dense)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    @property
    def size(self) -> int:
        return len(self) * self.width

    def __getitem__(self, index: Any) -> Array:
        if isinstance(index, tuple):
            rows, column = index
            only_that_column = np.eye(1, self.width + 1, column + 1)[0]
            return self.times(np.zeros(self.width), only_that_column)[rows]
        part = self.dense[index]
        block = np.zeros((len(part), self.width + 1))
        block[:, self.dense_at] = part
        for codes in self.factors:
            block[np.arange(len(part)), codes[index]] = 1
        return block[:, :-1]

    def ranges(self) -> Array:
        ranges = np.ones(self.width)
        ranges[self.dense_at] = np.ptp(self.dense, axis=0)
        return ranges

    def times(self, shift: Array, weights: Array) -> Array:
        """z·weights."""
        near, rest = self._near(shift)
        total = near @ weights[1:][self.dense_at] + (weights[0] - rest @ weights[1:])
        return sum((np.append(weights[1:], 0)[codes] for codes in self.factors), total)

    def sums(self, shift: Array, values: Array) -> Array:
        """zᵀ·values."""
        near, rest = self._near(shift)
        sums = self._counts(values)
        sums[self.dense_at] = values @ near
        return np.append(values.sum(), sums - rest * values.sum())

    def gram(self, shift: Array, weights: Array) -> Array:
        """zᵀ·diag(weights)·z."""
        near, rest = self._near(shift)
        size = self.width + 1
        sums = self.sums(shift - rest, weights)
        inner = np.zeros((size, size))
        for at, codes in enumerate(self.factors):
            inner[np.arange(size), np.arange(size)] += np.bincount(codes, weights, size)
            for other in self.factors[:at]:
                pairs = np.bincount(codes * size + other, weights, size**2).reshape(size, size)
                inner += pairs + pairs.T
        inner = inner[:-1, :-1]
        for at, column in zip(self.dense_at, near.T, strict=True):
            checkpoint()
            inner[at] = inner[:, at] = self._counts(weights * column)
        inner[np.ix_(self.dense_at, self.dense_at)] = (near.T * weights) @ near
        inner += sums[0] * np.outer(rest, rest) - np.outer(rest, sums[1:]) - np.outer(sums[1:], rest)
        edge = sums[1:] - sums[0] * rest
        return np.block([[sums[0], edge], [edge[:, None], inner]])

    def lengths(self, shift: Array, whitening: Array) -> Array:
        """The squared length of each row of z·whitening."""
        near, rest = self._near(shift)
        # A row for each column of X, one for the code that has no column, and one for the ones.
        rows = np.vstack([whitening[1:], np.zeros(whitening.shape[1]), whitening[0] - rest @ whitening[1:]])
        products = rows @ rows.T
        dense_places = np.append(self.dense_at, -1)
        lengths = np.empty(len(self))
        for part in blocks(len(self), len(dense_places)):
            z = np.column_stack([near[part], np.ones(len(near[part]))])
            factors = [codes[part] for codes in self.factors]
            with_dense = z @ products[np.ix_(dense_places, dense_places)]
            with_levels = sum(products[:, dense_places][codes] for codes in factors)
            among_levels = sum(products[codes, other] for codes in factors for other in factors)
            lengths[part] = np.einsum("ij,ij->i", with_dense + 2 * with_levels, z) + among_levels
        return lengths

    def _near(self, shift: Array) -> tuple[Array, Array]:
        """The dense columns less their shift, and the shifts of the others, which are too small to cancel."""
        rest = shift.copy()
        rest[self.dense_at] = 0
        key = shift[self.dense_at].tobytes()
        near = self._shifted.get(key)
        if near is None:
            self._shifted.clear()
            near = self._shifted[key] = self.dense - shift[self.dense_at]
        return near, rest

    def _counts(self, values: Array) -> Array:
        return np.sum([np.bincount(codes, values, self.width + 1)[:-1] for codes in self.factors], axis=0, dtype=float)
