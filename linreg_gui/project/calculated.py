"""The columns of a file that were calculated from others: squares, logarithms, products, ratios and earlier values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, permutations
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.number_style import last_place
from linreg_gui.data.outcomes import Leaning, leaning_of, sounds_like_a_ratio
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.table import Column, Table

_FIRST_COLUMNS, _LAST_COLUMNS = 15, 35
_SAMPLED_ROWS, _SCREENED_ROWS, _FEWEST_ROWS = 2000, 60, 10
_LEAST_CORRELATION, _MOST_TRIES = 0.999, 4
_MOST_MISS_IN_SDS = 0.05
"""Coarser rounding than this would let a close fit pass for a calculation."""
_SINGLE_PRECISION = 2e-6


class Way(Enum):
    RESCALED = auto()
    LOGARITHM = auto()
    TERM = auto()
    """A power, a product or a ratio, as people make of features."""
    ROW_BEFORE = auto()
    """The only way that doesn't give the source away."""


@dataclass(frozen=True)
class Calculation:
    key: int
    sources: tuple[int, ...]
    way: Way


@dataclass(frozen=True)
class _Form:
    source_places: Callable[[range], Iterator[tuple[int, ...]]]
    apply: Callable[..., Array]
    way: Way = Way.TERM


def _singles(places: range) -> Iterator[tuple[int, ...]]:
    return combinations(places, 1)


# The simplest first. Each may be shifted and scaled, as a percentage or age²/100 is.
_FORMS = (
    _Form(_singles, np.positive, Way.RESCALED),
    _Form(_singles, np.square),
    _Form(_singles, np.log, Way.LOGARITHM),
    _Form(_singles, np.log1p, Way.LOGARITHM),
    _Form(_singles, np.sqrt),
    _Form(_singles, np.reciprocal),
    _Form(_singles, lambda x: x**3),
    _Form(lambda places: combinations(places, 2), np.multiply),
    _Form(lambda places: permutations(places, 2), np.divide),
    _Form(lambda places: permutations(places, 2), lambda weight, height: weight / height**2),
)
_known: WeakKeyDictionary[Table, tuple[Calculation, ...]] = WeakKeyDictionary()


def calculations_in(table: Table) -> tuple[Calculation, ...]:
    """Judged by some rows, and in a wide table among the first and last columns, so that size costs nothing."""
    if table not in _known:
        with np.errstate(all="ignore"):
            columns, rows = _judged_cells(table)
            _known[table] = (*_within_rows(table, columns, rows), *_from_the_row_before(columns, rows))
    return _known[table]


def _judged_cells(table: Table) -> tuple[list[Column], Rows]:
    """Columns of amounts, and rows in which all of them have a value."""
    columns = [column for column in table.columns if column.kind == Kind.NUMBER and not column.formula]
    columns = list(dict.fromkeys([*columns[:_FIRST_COLUMNS], *columns[-_LAST_COLUMNS:]]))
    rows = np.flatnonzero(table.kept)
    if len(rows) > _SAMPLED_ROWS:
        rows = np.sort(np.random.default_rng(0).choice(rows, _SAMPLED_ROWS, replace=False))
    least_rows, judged = max(_FEWEST_ROWS, len(rows) // 4), set()
    for column in sorted(columns, key=lambda column: np.isnan(column.cells.numbers[rows]).sum()):
        complete = rows[~np.isnan(column.cells.numbers[rows])]
        is_amount = leaning_of(column) != Leaning.TARGET and not traits_of(table, column).is_label
        if is_amount and len(complete) >= least_rows and np.ptp(column.cells.numbers[complete]):
            rows = complete
            judged.add(column)
    return [column for column in columns if column in judged], rows


def _within_rows(table: Table, columns: list[Column], rows: Rows) -> list[Calculation]:
    if len(columns) < 2:
        return []
    values = np.array([column.cells.numbers[rows] for column in columns])
    screened = values[:, np.unique(np.linspace(0, len(rows) - 1, _SCREENED_ROWS).astype(int))]
    standardised = _standardised(screened)
    calculations: list[Calculation] = []
    explained: set[int] = set()
    for form in _FORMS:
        sources = np.array(list(form.source_places(range(len(columns)))))
        correlations = np.abs(standardised @ _standardised(form.apply(*screened[sources.T])).T)
        for place in range(len(columns)):
            if place in explained:
                continue
            is_independent = (sources != place).all(axis=1)
            close = np.flatnonzero((correlations[place] > _LEAST_CORRELATION) & is_independent)
            for places in sources[close[np.argsort(-correlations[place, close])][:_MOST_TRIES]]:
                column, others = columns[place], [columns[at] for at in places]
                is_derived = form.way == Way.LOGARITHM or _likeliest_derived(table, [column, *others]) is column
                if is_derived and _follows_exactly(values[place], form.apply(*values[places])):
                    calculations.append(Calculation(column.key, tuple(other.key for other in others), form.way))
                    explained.add(place)
                    break
    return calculations


def _standardised(series: Array) -> Array:
    """Each row to a length of 1 about its mean, so that products are correlations."""
    centred = series - series.mean(axis=1, keepdims=True)
    return np.nan_to_num(centred / np.linalg.norm(centred, axis=1, keepdims=True), posinf=0, neginf=0)


def _follows_exactly(y: Array, x: Array) -> bool:
    """Whether y is a straight line in x, but for its rounding."""
    x, centred = x - x.mean(), y - y.mean()
    misses = centred - x * (x @ centred) / (x @ x)
    rounding = last_place(y) + _SINGLE_PRECISION * np.abs(y).max()
    return bool(np.abs(misses).max() <= min(rounding, _MOST_MISS_IN_SDS * y.std()))


def _likeliest_derived(table: Table, related: list[Column]) -> Column:
    """Each could be worked out from the others. People add such a column on the right, unless a heading says else."""

    def is_derived(column: Column) -> tuple[bool, bool, int]:
        is_plainer_twin = len(related) == 2 and leaning_of(column) < Leaning.OUTCOME
        return sounds_like_a_ratio(column), is_plainer_twin, table.positions[column.key]

    return max(related, key=is_derived)


def _from_the_row_before(columns: list[Column], rows: Rows) -> Iterator[Calculation]:
    rows = rows[rows > 0]
    if len(rows) < _FEWEST_ROWS:
        return
    earlier = {column: column.cells.numbers[rows - 1] for column in columns}
    for column in columns:
        values = column.cells.numbers[rows]
        for source in columns:
            if source is not column and np.array_equal(values, earlier[source]):
                yield Calculation(column.key, (source.key,), Way.ROW_BEFORE)
