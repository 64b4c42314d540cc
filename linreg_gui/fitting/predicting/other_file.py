"""Predictions for the rows of another file."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data import edits
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.heading_units import heading_factor, heading_unit, with_heading_applied
from linreg_gui.data.levels import all_levels
from linreg_gui.data.parsing import kinds
from linreg_gui.data.parsing.amounts import symbols_in
from linreg_gui.data.parsing.symbols import is_multiplier, scale_of
from linreg_gui.data.rules import CELL_RULES, read_by
from linreg_gui.data.rules.amounts import MULTIPLIERS
from linreg_gui.data.table import Column, Table
from linreg_gui.data.typed_values import read_texts
from linreg_gui.data.units import unit_named
from linreg_gui.data.units.times import Clock
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.carry_over import carried_into_file
from linreg_gui.fitting.predicting.new_rows import Gap, NewRows, gaps_in
from linreg_gui.fitting.sample import Sample, Span
from linreg_gui.fitting.sample.matching import (
    actual_values,
    feature_values,
    matched_columns,
    matched_target,
    matched_time,
    matched_weight,
    written_texts,
)
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature

_LARGEST_SHARE, _FAR_LARGER = 2, 5
# Once converted, a file's usual value must lie within this factor of the fitted range.
_SLACK = 2

UNKNOWN_LEVELS = NoticeKind(
    "unknown_levels",
    Severity.WARNING,
    later("The model has not seen {levels} in {column}, so those rows have no prediction."),
)
ROWS_NOT_PREDICTED = NoticeKind(
    "rows_not_predicted",
    Severity.WARNING,
    later_n(
        "Row {rows} has no prediction, because a value is blank or unusable.",
        "{count} rows ({rows}) have no prediction, because a value is blank or unusable.",
    ),
)
ACTUALS_UNCLEAR = NoticeKind(
    "actuals_unclear",
    Severity.WARNING,
    later(
        "{column} may be in another unit in this file, so it is not compared with the predictions. Write it as it is "
        "in the fitted table."
    ),
)
UNIT_DIFFERS = NoticeKind(
    "unit_differs",
    Severity.REFUSAL,
    later(
        "{column} is in “{found}” in this file, but the model was fitted in “{expected}”. Write it in the same unit."
    ),
)


@dataclass(frozen=True)
class UnitDoubt:
    """The two files may hold a column in different units, though they don't both say so."""

    feature: Feature
    span: Span
    column: Column
    example_row: int
    factors: tuple[float, ...]
    """What the file's values may have to be multiplied by, the likelier first."""


def read_like_fitted(sample: Sample, table: Table) -> Table:
    """The model's columns get their fitted kinds and units, and what is ambiguous is read as it was for the fit."""
    for feature, column in (
        *matched_columns(sample, table),
        *matched_weight(sample, table),
        *matched_time(sample, table),
    ):
        table = _with_column_read(sample, table, feature, column)
    # A target in another unit keeps no row from being predicted.
    with suppress(Refusal):
        for feature, column in matched_target(sample, table):
            table = _with_column_read(sample, table, feature, column)
    return table


def _with_column_read(sample: Sample, table: Table, feature: Feature, column: Column) -> Table:
    if column.key not in table.positions:
        return table
    fitted = sample.table.column(feature.key)
    column = _by_the_fitted_rules(table, column, fitted, feature)
    if feature.kind == column.kind == Kind.NUMBER:
        if math.isnan(heading_factor(column, fitted)):
            raise Refusal(UNIT_DIFFERS(column=fitted.name, found=heading_unit(column), expected=fitted.unit.name))
        column = with_heading_applied(column, fitted)
        column = _in_the_fitted_unit(column, fitted)
    return table.with_columns(column)


def _by_the_fitted_rules(table: Table, column: Column, fitted: Column, feature: Feature) -> Column:
    applied = [
        replace(guess, standing=Standing.CONFIRMED)
        for guess in fitted.format.guesses
        if guess.is_applied
        and CELL_RULES[guess.rule].reads_typed
        # Amounts that were brought to 万円 have that unit to read by, and the rule would take a bare 8000 for yen.
        and not (guess.rule == MULTIPLIERS.name and guess.way)
    ]
    if applied:
        return read_by(column, applied)
    if feature.is_category:
        return column
    if not all(guess.is_applied for guess in fitted.format.guesses) and column.format.guesses:
        table = table.with_columns(read_by(column, ()))
    column = edits.set_kind(table, column.key, feature.kind).column(column.key)
    form = replace(column.format, decimal=fitted.format.decimal)
    if column.kind == Kind.DATE and fitted.format.order == form.other_order:
        form = replace(form, order=form.other_order, other_order=form.order)
    is_decided = fitted.peers.order if column.kind == Kind.DATE else fitted.format.settled == form.kind
    if form.doubt and is_decided:
        return replace(column, cells=kinds.reread(column.cells, form)[0], format=form)
    return column


def _in_the_fitted_unit(column: Column, fitted: Column) -> Column:
    """A cell that names its unit has the value that it would have if it were typed into the fitted column."""
    cells, file_unit = column.cells, column.unit.symbol
    if file_unit and not _can_convert_to(fitted):
        return column
    factor = fitted.unit.size_of(file_unit) if file_unit else 1
    is_alike = file_unit == fitted.unit.name or not file_unit
    rows = cells.text_rows
    if is_alike and not isinstance(fitted.unit, Clock):
        rows = rows[np.isnan(cells.numbers[rows])]
    texts = cells.take(rows).without_unused_texts()
    values = read_texts(fitted, texts.texts, column.format.decimal)[0]
    # Beside cells in another unit, a bare number could be in either.
    is_bare = np.array([symbols_in(text) == [""] for text in texts.texts], dtype=bool)
    numbers = cells.numbers * factor
    read = values[texts.all_codes]
    is_kept = is_bare[texts.all_codes] | (np.isnan(read) & is_alike)
    numbers[rows] = np.where(is_kept, numbers[rows] if factor == 1 else np.nan, read)
    if np.isnan(numbers).all() and math.isnan(factor):
        raise Refusal(UNIT_DIFFERS(column=fitted.name, found=file_unit, expected=fitted.unit.name))
    form = replace(column.format, unit=fitted.format.unit or fitted.unit.name) if file_unit else column.format
    return replace(column, cells=replace(cells, numbers=numbers), format=form)


def _can_convert_to(fitted: Column) -> bool:
    """Bare numbers are in a unit that nobody has named, and under "Rate (%)" they may be fractions."""
    unit = fitted.unit
    return bool(unit.name) and not (unit.is_stated and math.isnan(unit.read("1" + unit.name, fitted.peers)))


def unit_doubts(sample: Sample, table: Table) -> list[UnitDoubt]:
    """Of a table that has been through `read_like_fitted`."""
    doubts = (
        _unit_doubt(sample, feature, column, sample.inputs.values[feature.key])
        for feature, column in matched_columns(sample, table)
    )
    return [doubt for doubt in doubts if doubt]


def target_doubt(sample: Sample, table: Table) -> UnitDoubt | None:
    """Like `unit_doubts`, of the actual values."""
    for feature, column in matched_target(sample, table):
        if not sample.family.predicts_a_chance:
            return _unit_doubt(sample, feature, column, sample.outcome)
    return None


def _unit_doubt(sample: Sample, feature: Feature, column: Column, fitted_values: Array) -> UnitDoubt | None:
    rows = np.flatnonzero(np.abs(column.cells.numbers) > 0)
    if feature.kind != Kind.NUMBER or not len(rows):
        return None
    used = fitted_values[sample.used]
    span = Span(float(np.fmin.reduce(used)), float(np.fmax.reduce(used)), float(np.nanmedian(used)))
    factors = np.array(_possible_factors(sample.table.column(feature.key), span, column, column.cells.numbers[rows]))
    if not len(factors):
        return None
    misses = np.abs(factors * np.nanmedian(column.cells.numbers) - span.typical)
    return UnitDoubt(feature, span, column, int(rows[0]), tuple(factors[np.argsort(misses)]))


def _possible_factors(fitted: Column, span: Span, column: Column, values: Array) -> list[float]:
    """Empty where the file's values can be taken as they are."""
    fitted_unit, file_unit = fitted.format.unit, column.format.unit
    if (file_unit and _can_convert_to(fitted)) or (fitted.unit.symbol and fitted.unit == column.unit):
        return []
    named_unit = fitted_unit or file_unit
    if not named_unit:
        factor = _hidden_percent(span, values)
        return [factor, 1.0] if factor else []
    if not is_multiplier(named_unit) or fitted.stated_unit.size_of(fitted_unit) == 1:
        return []
    # The value that is held for a written 1, and the same in full.
    held = 10.0 ** -unit_named(named_unit).places
    in_full = 10.0 ** scale_of(named_unit).power
    return sorted({held, 1 / in_full} if fitted_unit else {1 / held, in_full})


def _hidden_percent(span: Span, values: Array) -> float | None:
    """A workbook holds 20% as a bare 0.2, so only their sizes tell shares from percentages."""
    usual = float(np.median(np.abs(values)))
    largest_fitted = max(abs(span.low), abs(span.high))
    fitted_are_shares = largest_fitted <= _LARGEST_SHARE
    is_far_larger = usual > max(1, _FAR_LARGER * largest_fitted)
    if fitted_are_shares and is_far_larger and usual / 100 < _SLACK * largest_fitted:
        return 0.01
    fitted_are_percentages = span.low > 1 and span.high <= 100 * _LARGEST_SHARE
    file_has_shares = np.abs(values).max() <= 1
    if fitted_are_percentages and file_has_shares and span.low / _SLACK < 100 * usual < _SLACK * span.high:
        return 100.0
    return None


def predict_file(fitted: Fitted, table: Table, factors: Mapping[int, float] | None = None) -> NewRows:
    """`factors` settles the table's `unit_doubts` and its `target_doubt`, by the model's keys."""
    sample, factors = fitted.sample, factors or {}
    inputs = {key: read * factors.get(key, 1) for key, read in feature_values(sample, table).items()}
    texts = written_texts(sample, table)
    actual = actual_values(sample, table) * factors.get(sample.target.key, 1)
    is_target_unclear = sample.target.key not in factors and _is_target_unclear(sample, table)
    if is_target_unclear:
        actual = np.full(len(table), np.nan)
    predictions = fitted.predict_inputs(inputs, texts).only(table.kept)
    is_compared = predictions.determined & np.isfinite(actual - predictions.value)
    if carry_over := carried_into_file(fitted, table, sample.inputs.derived(inputs, texts), is_compared):
        inputs |= carry_over.inputs
        predictions = carry_over.without_short_intervals(fitted.predict_inputs(inputs, texts).only(table.kept))
    values, is_blank = sample.inputs.derived(inputs, texts), np.isnan(predictions.value) & table.kept
    notices, gaps = list[Notice](), list[Gap]()
    for feature, column in matched_columns(sample, table):
        lacking = np.isnan(inputs[feature.key]) & is_blank
        gaps += gaps_in(feature, column, lacking)
        if feature.is_category and lacking.any() and (unknown := all_levels(column).among(lacking).names):
            notices.append(UNKNOWN_LEVELS(column=feature.name, levels=list(unknown)))
    if is_blank.any():
        notices.append(ROWS_NOT_PREDICTED(count=int(is_blank.sum()), rows=table.cite(is_blank)))
    if reliability := fitted.reliability:
        values[WEIGHT] = reliability.weights(inputs, texts)
        notices += reliability.notices(table, values[WEIGHT], np.isfinite(predictions.low))
    if is_target_unclear:
        notices.append(ACTUALS_UNCLEAR(column=sample.target.name))
    return NewRows(fitted, table, inputs, values, predictions, actual, gaps, notices, carry_over=carry_over)


def _is_target_unclear(sample: Sample, table: Table) -> bool:
    target = sample.target
    for _, column in matched_target(sample, table):
        unit = column.unit.symbol
        is_in_other_unit = unit and unit != target.unit.name and _can_convert_to(target)
        if target.kind == Kind.NUMBER and math.isnan(heading_factor(column, target)):
            return True
        if target.kind == Kind.NUMBER and is_in_other_unit and math.isnan(target.unit.size_of(unit)):
            return True
    return target_doubt(sample, table) is not None
