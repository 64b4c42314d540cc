"""A table at a glance, without a fit. Of a long table, the shapes and strengths come from some of its rows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.sample.drawing import wanted_rows
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.spec import Spec

_SAMPLED_CELLS, _BINS, _MOST_MAPPED, _MOST_BOXES = 2_000_000, 24, 25, 30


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


def explore(table: Table, target: int | None, condition: Expression | None = None) -> Exploration:
    kept = wanted_rows(table, Spec(filter=condition))
    kept = kept & ~table.empty_among(kept)
    rows, most = np.flatnonzero(kept), int(np.clip(_SAMPLED_CELLS // len(table.columns), 300, 20_000))
    some = rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
    lead = _glance(table.column(target), kept, some, None) if target is not None else None
    glances = []
    for done, column in enumerate(one for one in table.columns if one.key != target):
        checkpoint(done / len(table.columns))
        glances.append(_glance(column, kept, some, lead.values if lead else None))
    glances = [*filter(None, [lead]), *sorted(glances, key=lambda one: -np.nan_to_num(one.strength, nan=-1))]
    mapped = [one for one in glances if one.column.kind != Kind.TEXT and len(one.counts) > 1][:_MOST_MAPPED]
    correlations = np.array([[_correlation(one.values, other.values) for other in mapped] for one in mapped])
    return Exploration(glances, lead, [one.column for one in mapped], correlations, len(some) < len(rows))


def _glance(column: Column, kept: Mask, some: Rows, target: Array | None) -> Glance:
    target = target if target is None else np.where(np.abs(target) < 1e150, target, np.nan)
    if column.kind == Kind.TEXT:
        part = replace(column, cells=column.cells.take(some).without_unused_texts())
        levels = all_levels(part)
        order = np.argsort(-(counts := levels.counts()), kind="stable")
        codes, blanks = level_values(levels), int((kept & ~column.cells.filled).sum())
        known = ~np.isnan(codes + (np.nan if target is None else target))
        is_grouping = target is not None and 0 < 2 * len(counts) <= known.sum()
        share = (
            group_test(target[known], codes[known].astype(np.intp))[0]
            if target is not None and is_grouping
            else math.nan
        )
        # Many small groups explain much by chance alone.
        strength = (
            max(1 - (1 - share) * (known.sum() - 1) / (known.sum() - len(counts)), 0) if is_grouping else math.nan
        )
        odd = (
            some[np.append(counts == 1, False)[levels.of_rows]]
            if 2 * (counts == 1).sum() < len(counts) and len(some) == kept.sum()
            else some[:0]
        )
        names = tuple(levels.names[at] for at in order[:_MOST_BOXES])
        return Glance(
            column,
            blanks,
            odd,
            counts[order[:_MOST_BOXES]].astype(float),
            np.empty(0),
            names,
            strength,
            some,
            level_values(levels.renamed(names)),
        )
    numbers = column.cells.numbers
    values, blanks = numbers[some], int(np.count_nonzero(kept & np.isnan(numbers)))
    if not len(known := values[np.abs(values) < 1e150]) or not np.ptp(known):
        return Glance(
            column,
            blanks,
            some[:0],
            np.ones(min(len(known), 1)),
            np.arange(2.0) + known[:1].sum() - 0.5,
            (),
            math.nan,
            some,
            values,
        )
    low, high = np.quantile(known, [0.25, 0.75])
    odd = (
        np.flatnonzero(kept & ((numbers < low - 3 * (high - low)) | (numbers > high + 3 * (high - low))))
        if high > low
        else some[:0]
    )
    is_few = np.ptp(known) < _BINS and (known == np.rint(known)).all()
    edges = (
        np.arange(known.min() - 0.5, known.max() + 1) if is_few else np.linspace(known.min(), known.max(), _BINS + 1)
    )
    counts = np.bincount(
        np.clip(np.searchsorted(edges, known, side="right") - 1, 0, len(edges) - 2), minlength=len(edges) - 1
    )
    strength = math.nan if target is None else _correlation(values, target, by_rank=True) ** 2
    return Glance(
        column,
        blanks,
        odd[np.argsort(-np.abs(numbers[odd] - (low + high) / 2))],
        counts.astype(float),
        edges,
        (),
        strength,
        some,
        values,
    )


def _correlation(first: Array, second: Array, by_rank: bool = False) -> float:
    known = np.abs(first) + np.abs(second) < 1e150
    pair = [_ranks(one[known]) if by_rank else one[known] for one in (first, second)]
    return float(np.corrcoef(pair[0], pair[1])[0, 1]) if known.sum() > 2 and all(map(np.std, pair)) else math.nan


def _ranks(values: Array) -> Array:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places]
