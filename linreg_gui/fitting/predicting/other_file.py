"""Predictions for the rows of another file."""

import math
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
from linreg_gui.data.parsing.amounts import symbols_in
from linreg_gui.data.parsing.symbols import is_multiplier, scale_of
from linreg_gui.data.rules import CELL_RULES, read_by
from linreg_gui.data.rules.amounts import MULTIPLIERS
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.typed_values import read_texts
from linreg_gui.data.units import unit_named
from linreg_gui.data.units.times import Clock
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.sample import Sample, Span
from linreg_gui.fitting.sample.matching import feature_values, matched_columns, matched_weight, written_texts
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
    """The model's columns get their fitted kinds and units, and what is ambiguous is read as it was for the fit."""
    for feature, column in (*matched_columns(sample, table), *matched_weight(sample, table)):
        if column.key not in table.positions:
            continue
        fitted = sample.table.column(feature.key)
        column = _by_the_fitted_rules(table, column, fitted, feature)
        if feature.kind == column.kind == Kind.NUMBER:
            column = _in_the_fitted_unit(column, fitted)
        table = table.with_columns(column)
    return table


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
    doubts = []
    for feature, column in matched_columns(sample, table):
        rows = np.flatnonzero(np.abs(column.cells.numbers) > 0)
        if feature.kind != Kind.NUMBER or not len(rows):
            continue
        fitted, span = sample.table.column(feature.key), sample.spans[feature.key]
        if factors := _possible_factors(fitted, span, column, column.cells.numbers[rows]):
            usual = np.nanmedian(sample.inputs.values[feature.key][sample.used])
            misses = np.abs(np.array(factors) * np.nanmedian(column.cells.numbers) - usual)
            doubts.append(UnitDoubt(feature, span, column, int(rows[0]), tuple(np.array(factors)[np.argsort(misses)])))
    return doubts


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


def predict_file(fitted: Fitted, table: Table, factors: Mapping[int, float] | None = None) -> FilePredictions:
    """`factors` settles the table's `unit_doubts`, by the features' keys."""
    sample, notices = fitted.sample, []
    values = {key: read * (factors or {}).get(key, 1) for key, read in feature_values(sample, table).items()}
    is_wanted = table.left_out == LeftOut.NO
    predictions = fitted.predict_inputs(values, written_texts(sample, table)).only(is_wanted)
    is_blank = np.isnan(predictions.value)
    for feature, column in matched_columns(sample, table):
        lacking = np.isnan(values[feature.key]) & is_blank & is_wanted
        if feature.is_category and lacking.any() and (unknown := all_levels(column).among(lacking).names):
            notices.append(UNKNOWN_LEVELS(column=feature.name, levels=list(unknown)))
    if is_blank.any():
        notices.append(ROWS_NOT_PREDICTED(count=int(is_blank.sum()), rows=table.cite(is_blank)))
    if reliability := fitted.reliability:
        weights = reliability.weights(values, written_texts(sample, table))
        notices += reliability.notices(table, weights, np.isfinite(predictions.low))
    return FilePredictions(predictions, table, notices)
