"""Predictions for the rows of another file."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.alike import by_the_rules_of, can_convert_to, possible_factors
from linreg_gui.data.formats import Kind
from linreg_gui.data.heading_units import converted_like, heading_factor
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, Table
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
    column = by_the_rules_of(table, column, fitted, None if feature.is_category else feature.kind)
    if feature.kind == column.kind == Kind.NUMBER:
        column = converted_like(column, fitted)
    return table.with_columns(column)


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
    fitted = sample.table.column(feature.key)
    factors = np.array(possible_factors(fitted, (span.low, span.high), column, column.cells.numbers[rows]))
    if not len(factors):
        return None
    misses = np.abs(factors * np.nanmedian(column.cells.numbers) - span.typical)
    return UnitDoubt(feature, span, column, int(rows[0]), tuple(factors[np.argsort(misses)]))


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
        one_step = fitted.predict_inputs(inputs | carry_over.shifts, texts).only(table.kept)
        predictions = carry_over.with_errors_carried(fitted, one_step)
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
        is_in_other_unit = unit and unit != target.unit.name and can_convert_to(target)
        if target.kind == Kind.NUMBER and math.isnan(heading_factor(column, target)):
            return True
        if target.kind == Kind.NUMBER and is_in_other_unit and math.isnan(target.unit.size_of(unit)):
            return True
    return target_doubt(sample, table) is not None
