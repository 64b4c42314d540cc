"""A looked-up column has one value for each key, so a model can take the key or the column, and never both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column

_SAMPLED_ROWS, _SAMPLED_COLUMNS = 3000, 20
_MOST_ERROR_ADDED = 1.15
"""The typical error may grow by this factor when the key goes."""


class Rivals(NamedTuple):
    keys: list[Column]
    """The key, and any coarser category that tells as much about a looked-up column."""
    looked_up: list[Column]
    is_key_needed: bool
    """The looked-up columns explain clearly less than it does, or can't be told from each other."""


def rivals_among(features: Sequence[Column], target: Column, rows: Mask) -> Rivals | None:
    """In `rows`, every one of these columns has a value."""
    some = np.flatnonzero(rows)
    some = some[:: max(1, len(some) // _SAMPLED_ROWS)]
    values = {column.key: _values(column, some) for column in features}
    pairs = [
        (key, column)
        for key in features
        if key.kind == Kind.TEXT and not key.link
        for column in features
        if column.link and _settles(values[key.key], values[column.key])
    ]
    if not pairs:
        return None
    keys, looked_up = (list({column.key: column for column in side}.values()) for side in zip(*pairs, strict=True))
    rival_keys = {column.key for column in (*keys, *looked_up)}
    others = [column for column in features if column.key not in rival_keys][:_SAMPLED_COLUMNS]

    def terms(columns: Sequence[Column]) -> Array:
        return np.column_stack([np.ones(len(some)), *(_terms(column, values[column.key]) for column in columns)])

    by_themselves = terms(looked_up)
    are_tied = np.linalg.matrix_rank(by_themselves) < by_themselves.shape[1]
    results = _values(target, some)
    with_keys, without = (_typical_error(terms([*others, *side]), results) for side in (keys, looked_up))
    rounding = 1e-9 * results.std()
    return Rivals(keys, looked_up, bool(are_tied or without > _MOST_ERROR_ADDED * with_keys + rounding))


def _values(column: Column, rows: Rows) -> Array:
    """A text's place among its levels, or a number on a scale on which no square overflows."""
    if column.kind == Kind.TEXT:
        return all_levels(column).of_rows[rows].astype(float)
    numbers = column.cells.numbers[rows]
    return numbers / (np.abs(numbers).max(initial=0) or 1)


def _settles(levels: Array, values: Array) -> bool:
    return len(set(zip(levels.tolist(), values.tolist(), strict=True))) == len(set(levels.tolist())) > 1


def _terms(column: Column, values: Array) -> Array:
    if column.kind == Kind.TEXT:
        return np.asarray(values[:, None] == np.unique(values)[1:], dtype=float)
    return (values - values.mean()) / (values.std() or 1)


def _typical_error(terms: Array, results: Array) -> float:
    """Infinite where no row is left to tell it."""
    coefficients, _, rank, _ = np.linalg.lstsq(terms, results)
    spare_rows = len(results) - rank
    return float(np.linalg.norm(results - terms @ coefficients) / np.sqrt(spare_rows)) if spare_rows else np.inf
