"""Means, spreads and cross products from one pass, which serves every scaling and every batch solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.design import Design, blocks, by_shares
from linreg_gui.model.indicators import Indicators

# A decimal number that went through a spreadsheet keeps 15 digits.
INPUT_PRECISION = 5e-15
_ROWS_FOR_SHIFT = 101


@dataclass(frozen=True, eq=False)
class Moments:
    mean: Array
    sd: Array
    y_mean: float
    y_sd: float
    constant: Mask
    cross: Array
    """Centred XᵀX; empty for wide data."""
    cross_y: Array
    row_cross: Array
    """XXᵀ of the standardised columns; empty unless the data are wide."""
    seconds: float
    """That the pass took."""


def measure(design: Design) -> Moments:
    started = perf_counter()
    y_mean = float(design.weighted(design.y).mean())
    y = design.y - y_mean
    degrees = design.degrees
    y_sd = float(np.sqrt(max(design.squares(y) - design.weighted(y).sum() ** 2 / design.rows, 0) / degrees))
    empty = np.empty((0, 0))
    if design.is_wide or design.is_very_wide:
        mean, sd, constant, cross_y, row_cross = _by_columns(design, y)
        return Moments(mean, sd, y_mean, y_sd, constant, empty, cross_y, row_cross, perf_counter() - started)
    mean, cross, cross_y = _by_rows(design, y)
    sd = np.sqrt(np.maximum(np.diag(cross), 0) / degrees)
    constant = _constant(design.x, mean, sd)
    return Moments(mean, sd, y_mean, y_sd, constant, cross, cross_y, empty, perf_counter() - started)


def is_whole(x: Array) -> Mask:
    """Which columns hold only integers that float64 stores exactly."""
    return np.asarray(((x == np.rint(x)) & (np.abs(x) < 2.0**53)).all(axis=0))


def _constant(x: Array, mean: Array, sd: Array) -> Mask:
    """Columns that vary by rounding alone, such as 0.3 beside 0.1 + 0.2."""
    constant = sd <= INPUT_PRECISION * np.abs(mean)
    for column in np.flatnonzero(constant & (sd > 0)):
        constant[column] = not is_whole(x[:, column])
    return constant


def _by_rows(design: Design, y: Array) -> tuple[Array, Array, Array]:
    """The means, the centred XᵀX and the centred Xᵀy."""
    x, d = design.x, design.features
    # Any value near the middle avoids cancellation; one from the data makes a constant column exactly zero.
    sample = np.sort(x[:: max(1, design.rows // _ROWS_FOR_SHIFT)], axis=0)
    shift = sample[len(sample) // 2]
    if isinstance(x, Indicators):
        return _by_codes(design, y, shift)

    def gram_of(parts: Iterator[slice]) -> Array:
        """Of the rows (x − shift, y, 1)."""
        total = np.zeros((d + 2, d + 2))
        buffer = np.empty((0, d + 2))
        for rows in parts:
            if len(buffer) != rows.stop - rows.start:
                buffer = np.ones((rows.stop - rows.start, d + 2), order="F" if x.strides[0] < x.strides[1] else "C")
            np.subtract(x[rows], shift, out=buffer[:, :d])
            buffer[:, d] = y[rows]
            rooted = design.rooted(buffer.T, rows)
            total += rooted @ rooted.T
        return total

    gram = reduce(np.add, by_shares(gram_of, design.rows, d, at_least=1024))
    offset = gram[-1, :-1] / design.rows
    centred = gram[:-1, :-1]
    for part in blocks(d + 1, d + 1):
        centred[part] -= design.rows * np.outer(offset[part], offset)
    return shift + offset[:d], centred[:d, :d], centred[d, :d]


def _by_codes(design: Design, y: Array, shift: Array) -> tuple[Array, Array, Array]:
    gram = design.x.gram(shift, design.weighted(np.ones(design.rows)))
    with_y = design.x.sums(shift, design.weighted(y))
    offset = gram[0, 1:] / design.rows
    cross = gram[1:, 1:] - design.rows * np.outer(offset, offset)
    return shift + offset, cross, with_y[1:] - offset * with_y[0]


def _by_columns(design: Design, y: Array) -> tuple[Array, Array, Mask, Array, Array]:
    mean, sd, cross_y = np.empty((3, design.features))
    constant = np.empty(design.features, dtype=bool)
    row_cross = np.zeros((design.rows, design.rows))
    for columns in blocks(design.features, design.rows, at_least=1024):
        x = design.x[:, columns]
        centred = x - x[0]
        offset = design.weighted(centred.T).mean(axis=1)
        centred -= offset
        mean[columns] = x[0] + offset
        sd[columns] = np.sqrt(np.einsum("ji,ij->j", design.weighted(centred.T), centred) / design.degrees)
        constant[columns] = _constant(x, mean[columns], sd[columns])
        cross_y[columns] = design.weighted(y) @ centred
        if not design.intercept:
            centred += mean[columns]
        centred *= 1 / np.where(constant[columns], 1.0, sd[columns])
        row_cross += centred @ centred.T
    return mean, sd, constant, cross_y, row_cross
