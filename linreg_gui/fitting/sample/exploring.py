"""A table at a glance, without a fit. Of a long table, the shapes and strengths come from some of its rows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, Levels, all_levels, level_values
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.sample.drawing import wanted_rows
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.spec import Spec

_SAMPLED_CELLS, _FEWEST_SAMPLED_ROWS, _MOST_SAMPLED_ROWS = 2_000_000, 300, 20_000
_BINS, _MOST_MAPPED, _MOST_BOXES = 24, 25, 30
_TOO_LARGE_TO_SQUARE = 1e150
# Tukey's "far out": so many times the distance between the quartiles, beyond them.
_FAR_OUT = 3


@dataclass(frozen=True, eq=False)
class Glance:
    column: Column
    blanks: int
    """Unreadable cells too."""
    odd_rows: Rows
    """Numbers far beyond the quartiles, the oddest first; or the rows of levels that occur once."""
    counts: Array
    edges: Array
    """Of a number's bins."""
    levels: tuple[str, ...]
    """A category's commonest, one for each count."""
    strength: float
    """The share of the target's variation that goes with it, in ranks for a number."""
    rows: Rows
    values: Array
    """In the sampled rows; for a category, places in `levels`."""


@dataclass(frozen=True, eq=False)
class Exploration:
    glances: list[Glance]
    """The target, and then the strongest first."""
    target: Glance | None
    mapped: list[Column]
    correlations: Array
    is_sampled: bool
    unmapped: int
    """How many more columns could have been mapped."""


def explored_rows(table: Table, condition: Expression | None) -> Mask:
    kept = wanted_rows(table, Spec(filter=condition))
    return kept & ~table.empty_among(kept)


def explore(table: Table, target: int | None, condition: Expression | None = None) -> Exploration:
    kept = explored_rows(table, condition)
    rows = np.flatnonzero(kept)
    most = int(np.clip(_SAMPLED_CELLS // len(table.columns), _FEWEST_SAMPLED_ROWS, _MOST_SAMPLED_ROWS))
    some = rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
    lead, outcomes = None, None
    if target is not None:
        lead = _glance(table.column(target), kept, some, None)
        outcomes = np.where(np.abs(lead.values) < _TOO_LARGE_TO_SQUARE, lead.values, np.nan)
    glances = []
    for done, column in enumerate(table.columns):
        checkpoint(done / len(table.columns))
        if column.key != target:
            glances.append(_glance(column, kept, some, outcomes))
    glances.sort(key=lambda glance: -np.nan_to_num(glance.strength, nan=-1))
    if lead:
        glances.insert(0, lead)
    varying = [glance for glance in glances if glance.column.kind != Kind.TEXT and len(glance.counts) > 1]
    mapped = varying[:_MOST_MAPPED]
    correlations = np.array([[_correlation(first.values, second.values) for second in mapped] for first in mapped])
    columns = [glance.column for glance in mapped]
    return Exploration(glances, lead, columns, correlations, len(some) < len(rows), len(varying) - len(mapped))


def _glance(column: Column, kept: Mask, some: Rows, target: Array | None) -> Glance:
    glance_at = _category_glance if column.kind == Kind.TEXT else _number_glance
    return glance_at(column, kept, some, target)


def _category_glance(column: Column, kept: Mask, some: Rows, target: Array | None) -> Glance:
    levels = all_levels(replace(column, cells=column.cells.take(some).without_unused_texts()))
    counts = levels.counts()
    commonest = np.argsort(-counts, kind="stable")[:_MOST_BOXES]
    names = tuple(levels.names[level] for level in commonest)
    occurs_once = counts == 1
    once_is_odd = 2 * occurs_once.sum() < len(counts) and len(some) == kept.sum()
    return Glance(
        column,
        blanks=int((kept & ~column.cells.filled).sum()),
        odd_rows=some[np.append(occurs_once, False)[levels.of_rows]] if once_is_odd else some[:0],
        counts=counts[commonest].astype(float),
        edges=np.empty(0),
        levels=names,
        strength=math.nan if target is None else _share_explained(target, levels),
        rows=some,
        values=level_values(levels.renamed(names)),
    )


def _share_explained(target: Array, levels: Levels) -> float:
    """Adjusted, since many small groups explain much by chance alone."""
    known = (levels.of_rows != NO_LEVEL) & ~np.isnan(target)
    rows, groups = int(known.sum()), len(levels.names)
    if not 0 < 2 * groups <= rows:
        return math.nan
    share = group_test(target[known], levels.of_rows[known])[0]
    return max(1 - (1 - share) * (rows - 1) / (rows - groups), 0)


def _number_glance(column: Column, kept: Mask, some: Rows, target: Array | None) -> Glance:
    numbers = column.cells.numbers
    values, blanks = numbers[some], int(np.count_nonzero(kept & np.isnan(numbers)))
    known = values[np.abs(values) < _TOO_LARGE_TO_SQUARE]
    if not len(known) or not np.ptp(known):
        bar, middle = (np.ones(1), known[0]) if len(known) else (np.ones(0), 0.0)
        return Glance(column, blanks, some[:0], bar, np.arange(2.0) + middle - 0.5, (), math.nan, some, values)
    counts, edges = _histogram(known)
    strength = math.nan if target is None else _correlation(values, target, by_rank=True) ** 2
    return Glance(column, blanks, _far_out_rows(numbers, kept, known), counts, edges, (), strength, some, values)


def _histogram(values: Array) -> tuple[Array, Array]:
    """The counts and the edges. A few whole numbers get a bin each."""
    if np.ptp(values) < _BINS and (values == np.rint(values)).all():
        edges = np.arange(values.min() - 0.5, values.max() + 1)
    else:
        edges = np.linspace(values.min(), values.max(), _BINS + 1)
    bins = np.clip(np.searchsorted(edges, values, side="right") - 1, 0, len(edges) - 2)
    return np.bincount(bins, minlength=len(edges) - 1).astype(float), edges


def _far_out_rows(numbers: Array, kept: Mask, sampled: Array) -> Rows:
    """The furthest first."""
    # As `np.quantile`, whose checks take five times as long in each of thousands of short columns.
    last = len(sampled) - 1
    low, high = np.interp([0.25 * last, 0.75 * last], np.arange(len(sampled)), np.sort(sampled))
    if high <= low:
        return np.empty(0, dtype=np.intp)
    reach = _FAR_OUT * (high - low)
    rows = np.flatnonzero(kept & ((numbers < low - reach) | (numbers > high + reach)))
    return rows[np.argsort(-np.abs(numbers[rows] - (low + high) / 2))]


def _correlation(first: Array, second: Array, by_rank: bool = False) -> float:
    known = np.abs(first) + np.abs(second) < _TOO_LARGE_TO_SQUARE
    first, second = first[known], second[known]
    if by_rank:
        first, second = _ranks(first), _ranks(second)
    if len(first) <= 2:
        return math.nan
    first, second = first - first.mean(), second - second.mean()
    lengths = math.sqrt(first @ first) * math.sqrt(second @ second)
    return max(-1.0, min(float(first @ second) / lengths, 1.0)) if lengths else math.nan


def _ranks(values: Array) -> Array:
    order = values.argsort()
    ordered, ranks = values[order], np.empty(len(values))
    ranks[order] = (ordered.searchsorted(ordered, "left") + ordered.searchsorted(ordered, "right")) / 2
    return ranks
