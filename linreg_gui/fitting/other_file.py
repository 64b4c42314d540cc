"""Predictions for the rows of another file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data import edits
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.levels import all_levels
from linreg_gui.data.parsing import kinds
from linreg_gui.data.parsing.numbers import UNIT_SHARES, is_clock_unit, is_multiplier
from linreg_gui.data.rules import read_by
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.fitting.fitted import Fitted, Predictions
from linreg_gui.fitting.matching import feature_values, matched_columns, matched_weight, written_texts
from linreg_gui.fitting.sample import Sample, Span
from linreg_gui.fitting.terms import Feature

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


@dataclass(frozen=True, eq=False)
class FilePredictions:
    predictions: Predictions
    table: Table
    notices: list[Notice]


def read_like_fitted(sample: Sample, table: Table) -> Table:
    """The model's columns get their fitted kinds, and what is ambiguous is read as it was for the fit."""
    for feature, column in (*matched_columns(sample, table), *matched_weight(sample, table)):
        if column.key not in table.positions:
            continue
        fitted = sample.table.column(feature.key).format
        if applied := [replace(guess, standing=Standing.CONFIRMED) for guess in fitted.guesses if guess.is_applied]:
            table = table.with_columns(read_by(column, applied))
        elif not feature.is_category:
            if fitted.guesses and column.format.guesses:
                table = table.with_columns(read_by(column, ()))
            column = edits.set_kind(table, column.key, feature.kind).column(column.key)
            form = replace(column.format, decimal=fitted.decimal)
            if column.kind == Kind.DATE and fitted.order == form.other_order:
                form = replace(form, order=form.other_order, other_order=form.order)
            if form.doubt and fitted.settled == form.kind:
                column = replace(column, cells=kinds.reread(column.cells, form)[0], format=form)
            table = table.with_columns(column)
    return table


def unit_doubts(sample: Sample, table: Table) -> list[UnitDoubt]:
    doubts = []
    for feature, column in matched_columns(sample, table):
        fitted, found = sample.table.column(feature.key).format.unit, column.format.unit
        rows = np.flatnonzero(np.abs(column.cells.numbers) > 0)
        if feature.kind != Kind.NUMBER or not len(rows):
            continue
        if feature.unit and feature.unit == column.format.shown_unit:
            continue
        if fitted and found:
            if fitted != found and not (is_clock_unit(fitted) and is_clock_unit(found)):
                raise Refusal(UNIT_DIFFERS(column=feature.name, found=found, expected=fitted))
        elif not (fitted or found):
            if factor := _hidden_percent(sample.spans[feature.key], column.cells.numbers[rows]):
                doubts.append(UnitDoubt(feature, sample.spans[feature.key], column, int(rows[0]), (factor, 1.0)))
        elif is_multiplier(fitted or found):
            share = UNIT_SHARES.get(fitted or found, 1.0)
            factors = np.unique([share if fitted else 1 / share, 1.0])
            misses = np.abs(
                factors * np.nanmedian(column.cells.numbers)
                - np.nanmedian(sample.inputs.values[feature.key][sample.used])
            )
            doubts.append(
                UnitDoubt(
                    feature,
                    sample.spans[feature.key],
                    column,
                    int(rows[0]),
                    tuple(factors[np.argsort(misses)].tolist()),
                )
            )
    return doubts


def _hidden_percent(span: Span, values: Array) -> float | None:
    """A workbook holds 20% as a bare 0.2, so only their sizes tell shares from percentages."""
    usual, fitted = float(np.median(np.abs(values))), max(abs(span.low), abs(span.high))
    if fitted <= 2 and usual > max(1, 5 * fitted) and usual / 100 < 2 * fitted:
        return 0.01
    return 100.0 if np.abs(values).max() <= 1 < span.low and span.low / 2 < 100 * usual < 2 * span.high <= 400 else None


def predict_file(fitted: Fitted, table: Table, factors: Mapping[int, float] | None = None) -> FilePredictions:
    """`factors` settles the table's `unit_doubts`, by the features' keys."""
    sample, notices = fitted.sample, []
    values = {key: read * (factors or {}).get(key, 1) for key, read in feature_values(sample, table).items()}
    found = fitted.predict_inputs(values, written_texts(sample, table))
    found = found.only(table.left_out == LeftOut.NO)
    for feature, column in matched_columns(sample, table):
        lacking = np.isnan(values[feature.key]) & np.isnan(found.value) & (table.left_out == LeftOut.NO)
        if feature.is_category and lacking.any() and (unknown := all_levels(column).among(lacking).names):
            notices.append(UNKNOWN_LEVELS(column=feature.name, levels=list(unknown)))
    if (blank := np.isnan(found.value)).any():
        notices.append(ROWS_NOT_PREDICTED(count=int(blank.sum()), rows=table.cite(blank)))
    if reliability := fitted.reliability:
        weights = reliability.weights(values, written_texts(sample, table))
        notices += reliability.notices(table, weights, np.isfinite(found.low))
    return FilePredictions(found, table, notices)
