"""The rows and values that a Spec takes from a table. Nothing is ever filled in."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, Levels, level_values, levels_of
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.units import PERCENT, PLAIN, Unit
from linreg_gui.data.words import folded
from linreg_gui.fitting.inputs import ModelInputs, find_inputs
from linreg_gui.fitting.refusals import (
    BAD_WEIGHTS,
    BLANK_TABLE,
    CONSTANT_TARGET,
    FILTER_LEAVES_NOTHING,
    LOG_NOT_POSITIVE,
    LOG_TARGET_NOT_POSITIVE,
    NO_FEATURES,
    NO_NUMERIC_COLUMN,
    NO_TARGET,
    TARGET_IS_TEXT,
    TERM_UNDEFINED,
    TOO_FEW_COMPLETE_ROWS,
    TOO_FEW_ROWS,
    TOO_MANY_LEVELS,
)
from linreg_gui.fitting.row_names import naming_columns
from linreg_gui.fitting.structure import trending_keys
from linreg_gui.fitting.terms import Feature, Terms, bind
from linreg_gui.model.design import Design
from linreg_gui.model.least_squares import memory_needed
from linreg_gui.project.expressions.base import Transform, Values
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.values import Type
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import FORMULA_TYPE, formula_text, type_of
from linreg_gui.project.spec import Categories, SearchKind, Spec, WeightKind


@dataclass(frozen=True)
class Span:
    """The values that a feature has in the sample."""

    low: float
    high: float
    typical: float
    """Its value in one real row near the middle, since the middles of all columns may never occur together."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Only an estimator asks for all of X. Everything else takes `block`s of rows, or one feature at a time."""

    table: Table
    spec: Spec
    target: Column
    terms: Terms
    values: dict[int, Array]
    """Each feature over all of the table's rows; NaN where it has no usable value."""
    used: Mask
    gaps: dict[int, Mask]
    """For each column that has any, the blank or unreadable cells that keep a row out."""
    empty_rows: Mask
    """Wholly blank rows, which are not counted as data."""
    wanted: Mask
    """The rows that are neither left out nor filtered out."""
    outcome: Array
    """The target over all of the table's rows; 0 and 1 for a yes/no target."""
    answers: tuple[str, ...] = ()
    """The two levels of a text target."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def rows(self) -> Rows:
        """The table's row for each row of the sample."""
        return np.flatnonzero(self.used)

    @cached_property
    def rows_total(self) -> int:
        return len(self.table) - int(self.empty_rows.sum())

    @cached_property
    def actual(self) -> Array:
        """The target in its own units."""
        return self.outcome[self._taken]

    @cached_property
    def y(self) -> Array:
        """What is fitted: the target, or its logarithm."""
        return np.log(self.actual) if self.spec.log_target else self.actual

    @property
    def target_unit(self) -> Unit:
        """That of its predictions."""
        return PERCENT if self.is_yes_no else self.target.unit

    @cached_property
    def is_yes_no(self) -> bool:
        return bool(np.isin(self.actual[:20], (0, 1)).all() and np.isin(self.actual, (0, 1)).all())

    @cached_property
    def weights(self) -> Array | None:
        """With a mean of 1."""
        if self.spec.weights is None:
            return None
        given = self.table.column(self.spec.weights.key).cells.numbers[self._taken]
        return given / given.mean()

    def mean(self, values: Array) -> float:
        """Weighted, over the rows where the value is known."""
        known = ~np.isnan(values)
        if not known.any():
            return math.nan
        return float(np.average(values[known], weights=None if self.weights is None else self.weights[known]))

    @cached_property
    def file_order(self) -> Rows:
        """The sample's rows as they stood in the file, however the table is sorted now."""
        arrival = self.table.arrival
        return np.arange(len(self)) if arrival is None else np.argsort(arrival[self.rows], kind="stable")

    def spread_rows(self, most: int) -> Rows:
        """Some of the sample's rows, the same ones however the table is sorted."""
        if len(self) <= most:
            return self.file_order
        return self.file_order[np.sort(np.random.default_rng(0).choice(len(self), most, replace=False))]

    @cached_property
    def inputs(self) -> ModelInputs:
        return find_inputs(self.table, self.terms.features, self.values, self.used, self.target.key)

    def row_name(self, row: int) -> str:
        """For a row of the table."""
        number = str(self.table.row_numbers[row])
        name = " ".join(filter(None, (column.cells.written(row)[:40] for column in self.naming_columns)))
        return tr("{name} (row {number})", name=name, number=number) if name else tr("Row {number}", number=number)

    def feature_values(self, key: int) -> Array:
        return self.values[key][self._taken]

    def block(self, rows: slice) -> Array:
        return self.terms.block(self.values, rows if isinstance(self._taken, slice) else self.rows[rows])

    def design(self) -> Design:
        width, weights = len(self.terms.expressions), self.spec.weights
        coded = sum(isinstance(term, Level) for term in self.terms.expressions) if len(self) > width else 0
        require_memory(
            memory_needed(len(self), width + 1) - 8 * len(self) * coded + 100 * width**2 * bool(self.spec.penalty)
        )
        is_counted = weights and weights.kind == WeightKind.COUNTS
        count = (
            float(self.table.column(weights.key).cells.numbers[self._taken].sum()) if weights and is_counted else None
        )
        x = self.terms.matrix(self.values, self._taken)
        return Design(x, self.y, self.terms.intercept, self.terms.products, self.weights, count)

    @cached_property
    def spans(self) -> dict[int, Span]:
        ends, picks, stride = {}, {}, max(1, len(self) // 5000)
        oddness = np.zeros(len(self.rows[::stride]))
        for key, feature in (self.terms.features | self.inputs.features).items():
            values = (self.values[key] if key in self.values else self.inputs.values[key])[self._taken]
            low, high = ends[key] = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
            some = picks[key] = np.nan_to_num(values[::stride], nan=low)
            if feature.is_category:
                oddness += 0.25 * (some != np.bincount(some.astype(int)).argmax())
            else:
                oddness += np.abs(some - np.sort(some)[len(some) // 2]) / (high - low or 1)
        row = int(oddness.argmin())
        return {key: Span(*ends[key], float(some[row])) for key, some in picks.items()}

    def lies_outside(self, values: Values, keys: Iterable[int] | None = None) -> Mask:
        """Which rows have a value beyond its column's range, by more than rounding."""
        outside = np.zeros(len(next(iter(values.values()))), dtype=bool)
        for key, span in ((key, self.spans[key]) for key in (values if keys is None else keys)):
            slack = 1e-14 * np.abs(values[key])
            outside |= (values[key] + slack < span.low) | (values[key] - slack > span.high)
        return outside

    def inputs_outside(self, point: Mapping[int, float]) -> list[Feature]:
        features = (self.inputs.features[key] for key in point if key in self.inputs.features)
        return [one for one in features if self.lies_outside({one.key: np.array([point[one.key]])})[0]]

    @property
    def typical_point(self) -> dict[int, float]:
        """The inputs of one real row near the middle."""
        return {key: self.spans[key].typical for key in self.inputs.features}

    @cached_property
    def naming_columns(self) -> list[Column]:
        return naming_columns(self.table, set(self.spec.keys))

    @property
    def _taken(self) -> Rows | slice:
        return slice(None) if len(self) == len(self.table) else self.rows


def draw_sample(table: Table, spec: Spec, among: Mask | None = None) -> Sample:
    """`among` narrows the rows, as for a fold or a group."""
    target, wanted = _target(table, spec), wanted_rows(table, spec)
    y, answers = _outcome(target, wanted, spec.categories_of(target.key).reference)
    kept = wanted if among is None else among & wanted
    levels = {key: _levels(table.column(key)) for key in spec.features if spec.is_category(table.column(key))}
    gaps, used = {}, kept.copy()
    for key in [*spec.keys, *([spec.weights.key] if spec.weights else [])]:
        checkpoint()
        numbers = y if key == target.key else table.column(key).cells.numbers
        gap = levels[key].of_rows == NO_LEVEL if key in levels else np.isnan(numbers)
        if gap.any():
            gaps[key] = gap & kept
            used &= ~gap
    empty = table.empty_among(~used)
    gaps = {key: cells for key, gap in gaps.items() if (cells := gap & ~empty).any()}
    if used.sum() < 2:
        worst = sorted(gaps, key=lambda key: -int(gaps[key].sum()))
        cause = TOO_FEW_COMPLETE_ROWS if gaps else TOO_FEW_ROWS
        raise Refusal(cause(count=int(used.sum()), columns=[table.column(key).name for key in worst]))
    if spec.log_target and (bad := used & (y <= 0)).any():
        raise Refusal(LOG_TARGET_NOT_POSITIVE(column=target.name, rows=table.cite(bad)))
    if not (used & (y != y[used.argmax()])).any():
        raise Refusal(CONSTANT_TARGET(column=target.name))

    features, values = {}, {}
    for key in spec.features:
        column = table.column(key)
        if key in levels:
            features[key], values[key] = _category(column, spec.categories_of(key), levels[key].among(used))
        else:
            features[key], values[key] = (
                Feature(key, column.name, column.kind, column.unit),
                column.cells.numbers,
            )
    terms = bind(spec, features)
    if not terms.expressions:
        raise Refusal(NO_FEATURES(column=target.name))
    for term in terms.expressions:
        if isinstance(term, Transform):
            _require_defined(term, values, used, table)
    if spec.search and spec.search.kind == SearchKind.IMPROVE:
        free = trending_keys(table, spec.time, values, used)
        numeric = (key for key, feature in features.items() if not (feature.is_category or key in free))
        terms = replace(
            terms, limits={key: (float((own := values[key][used]).min()), float(own.max())) for key in numeric}
        )
    return Sample(table, spec, target, terms, values, used, gaps, empty, wanted, y, answers)


def wanted_rows(table: Table, spec: Spec) -> Mask:
    wanted = table.left_out == LeftOut.NO
    if spec.filter:
        if type_of(spec.filter, table) == Type.TEXT:
            raise Refusal(FORMULA_TYPE(text=formula_text(spec.filter, table)[:40]))
        wanted &= np.abs(evaluated(spec.filter, table)) > 0
        if wanted.sum() < 2:
            raise Refusal(FILTER_LEAVES_NOTHING(formula=formula_text(spec.filter, table), count=int(wanted.sum())))
    if spec.weights:
        column = table.column(spec.weights.key)
        given = column.cells.numbers
        bad = (
            (given < 0)
            | (given > 1e100)
            | ((given % 1 > 0) & (spec.weights.kind == WeightKind.COUNTS))
            | (column.kind == Kind.TEXT)
        )
        if (bad & wanted).any():
            raise Refusal(BAD_WEIGHTS(column=column.name, rows=table.cite(bad & wanted)))
        wanted &= given != 0
    return wanted


def _outcome(target: Column, rows: Mask, reference: str | None) -> tuple[Array, tuple[str, ...]]:
    """Of two levels, the later in sorted order is 1, unless it is the reference."""
    if target.kind != Kind.TEXT:
        return target.cells.numbers, ()
    levels = levels_of(target, 200)
    if levels is None or len((levels := levels.among(rows)).names) != 2:
        raise Refusal(TARGET_IS_TEXT(column=target.name))
    if folded(levels.names[1]) == folded(reference or ""):
        levels = levels.renamed(levels.names[::-1])
    return level_values(levels), levels.names


def _target(table: Table, spec: Spec) -> Column:
    if spec.target is None:
        if not any(column.cells.filled.any() for column in table.columns):
            raise Refusal(BLANK_TABLE())
        has_numbers = any(c.kind == Kind.NUMBER and not np.isnan(c.cells.numbers).all() for c in table.columns)
        raise Refusal(NO_TARGET() if has_numbers else NO_NUMERIC_COLUMN())
    return table.column(spec.target)


@np.errstate(all="ignore")
def _require_defined(term: Transform, values: Values, used: Mask, table: Table) -> None:
    if (bad := used & ~np.isfinite(term.evaluate(values))).any():
        kind = LOG_NOT_POSITIVE if isinstance(term, Logarithm) else TERM_UNDEFINED
        names = {"column": term.argument.text(table.names), "name": term.text(table.names)}
        raise Refusal(kind(term=term, rows=table.cite(bad), count=int(bad.sum()), **names))


def _levels(column: Column) -> Levels:
    levels = levels_of(column)
    if levels is None or len(levels.names) > MOST_LEVELS:
        raise Refusal(TOO_MANY_LEVELS(column=column.name, limit=MOST_LEVELS))
    return levels


def _category(column: Column, chosen: Categories, levels: Levels) -> tuple[Feature, Array]:
    places = {folded(name): place for place, name in enumerate(levels.names)}
    reference = places.get(folded(chosen.reference or ""), 0)
    return Feature(column.key, column.name, Kind.TEXT, PLAIN, levels.names, reference), level_values(levels)


def prediction_text(sample: Sample, value: float) -> str:
    return sample.target_unit.rounded(value, 3 if sample.is_yes_no else 5)
