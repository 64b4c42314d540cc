"""The share of rows that said yes, in bands along some value."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows

# Bands of equal width, and not of equal size, which would hide a rare high chance among the low ones.
_MOST_BANDS, _MOST_VALUES = 12, 20
_WANTED_ROWS, _FEWEST_BANDS = 15, 4
_DECIMALS = 9
_Z = 1.959964


@dataclass(frozen=True, eq=False)
class Shares:
    places: Array
    """Each band's mean of the value."""
    shares: Array
    counts: Array
    bands: Rows
    """Of each row."""

    @property
    def interval(self) -> tuple[Array, Array]:
        """Wilson's, which keeps its width at 0 and 1."""
        padded = self.counts + _Z**2
        centre = (self.counts * self.shares + _Z**2 / 2) / padded
        margin = _Z * np.sqrt(self.counts * self.shares * (1 - self.shares) + _Z**2 / 4) / padded
        return centre - margin, centre + margin


def observed_shares(along: Array, answers: Array, counts: Array | None = None) -> Shares:
    """`counts` tell how many rows each stands for."""
    counts = np.ones(len(along)) if counts is None else counts
    if not len(along):
        return _in_bands(np.empty(0, dtype=np.intp), along, answers, counts)
    narrow = _narrow_bands(along)
    wanted = min(_WANTED_ROWS, counts.sum() / _FEWEST_BANDS)
    return _in_bands(_merged(np.bincount(narrow, counts), wanted)[narrow], along, answers, counts)


def shares_by_level(codes: Array, answers: Array, counts: Array) -> Shares:
    return _in_bands(np.unique(codes, return_inverse=True)[1], codes, answers, counts)


def _in_bands(bands: Rows, along: Array, answers: Array, counts: Array) -> Shares:
    totals = np.bincount(bands, counts).astype(float)
    places, shares = (np.bincount(bands, counts * values) / totals for values in (along, answers))
    return Shares(places, shares, totals, bands)


def _narrow_bands(along: Array) -> Rows:
    # The chances of rows with the same features differ by rounding, which may go with their answers.
    along = np.round(along / (np.abs(along).max() or 1), _DECIMALS)
    if len(np.unique(along[: 10 * _MOST_VALUES])) <= _MOST_VALUES:
        values, places = np.unique(along, return_inverse=True)
        if len(values) <= _MOST_VALUES:
            return places
    bands = (along - along.min()) * (_MOST_BANDS / np.ptp(along))
    return np.minimum(bands.astype(np.intp), _MOST_BANDS - 1)


def _merged(sizes: Array | Rows, wanted: float) -> Rows:
    """For each narrow band, its place among bands that are full enough. What is left at the end joins the last."""
    merged = np.empty(len(sizes), dtype=np.intp)
    place, held = 0, 0.0
    for at, size in enumerate(sizes.tolist()):
        merged[at] = place
        held += size
        if held >= wanted:
            place, held = place + 1, 0.0
    return np.minimum(merged, max(place - 1, 0))
