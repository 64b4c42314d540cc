"""Which new rows there are to look at, and in which order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import file_stamp
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.file_matches import Question, matched_file
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.other_file import predict_file
from linreg_gui.fitting.predicting.table_rows import predict_table_rows, rows_outside_filter
from linreg_gui.fitting.predicting.totals import Total, total_of
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import blank_target_rows
from linreg_gui.fitting.sample.row_names import naming_columns
from linreg_gui.project.combining.steps import TableStep
from linreg_gui.project.other_rows import Matches, OpenedFile, OtherRows
from linreg_gui.project.sources.new_rows import with_looked_up_columns


class RowsFrom(StrEnum):
    """The most obvious first. Project files store these names."""

    OTHER_FILE = auto()
    OUTSIDE_FILTER = auto()
    BLANK_TARGET = auto()


class RowOrder(StrEnum):
    """Project files store these names."""

    AS_GIVEN = auto()
    HIGHEST = auto()
    FURTHEST_BELOW = auto()
    FURTHEST_ABOVE = auto()


@dataclass(frozen=True, eq=False)
class ChosenRows:
    source: RowsFrom
    new: NewRows | None
    """None while the file's matches are to be confirmed."""
    total: Total | None
    names: list[Column]
    """They tell a reader which row is which."""
    other: OtherRows | None = None
    questions: tuple[Question, ...] = ()
    refusal: Notice | None = None


def read_other_rows(path: Path, sample: Sample, earlier: OtherRows | None) -> OtherRows:
    """A file with the same headings as the last one keeps its matches of headings and levels."""
    stamp, reading = file_stamp(path), read_file(path)
    table = reading.table
    model_names = {folded(sample.table.names[key]) for key in sample.spec.keys}
    in_model = {key for key, name in table.names.items() if folded(name) in model_names}
    naming_keys = tuple(column.key for column in naming_columns(table, in_model))
    matches = Matches()
    if earlier and earlier.table.names.items() <= table.names.items():
        matches = replace(earlier.matches, units=())
    return OtherRows(path.name, table, naming_keys, matches, OpenedFile(path, stamp, reading), reading.notices)


def row_sources(sample: Sample, other: OtherRows | None) -> list[RowsFrom]:
    has_rows = {
        RowsFrom.OTHER_FILE: other is not None,
        RowsFrom.OUTSIDE_FILTER: len(rows_outside_filter(sample)) > 0,
        RowsFrom.BLANK_TARGET: len(blank_target_rows(sample)) > 0,
    }
    return [source for source in RowsFrom if has_rows[source]]


def chosen_rows(
    fitted: Fitted, other: OtherRows | None, source: RowsFrom, steps: Sequence[TableStep] = ()
) -> ChosenRows:
    """For one of the `row_sources`. A file gets the columns that the `steps` look up."""
    sample = fitted.sample
    if source == RowsFrom.OTHER_FILE:
        assert other is not None
        return _of_other_file(fitted, other, steps)
    rows = rows_outside_filter(sample) if source == RowsFrom.OUTSIDE_FILTER else blank_target_rows(sample)
    new = predict_table_rows(fitted, rows)
    names = [new.table.column(column.key) for column in sample.naming_columns]
    return ChosenRows(source, new, total_of(new), names)


def _of_other_file(fitted: Fitted, other: OtherRows, steps: Sequence[TableStep]) -> ChosenRows:
    names = [other.table.column(key) for key in other.naming_keys]
    try:
        looked_up = with_looked_up_columns(other, fitted.sample.table, steps)
    except Refusal as refusal:
        return ChosenRows(RowsFrom.OTHER_FILE, None, None, names, other, refusal=refusal.notice)
    other = looked_up.other
    matched = matched_file(fitted.sample, other)
    if matched.table is None:
        return ChosenRows(RowsFrom.OTHER_FILE, None, None, names, other, tuple(matched.questions), matched.refusal)
    new = predict_file(fitted, matched.table, matched.factors)
    notices = [*looked_up.notices, *new.notices, *table_notices(matched.table), *other.notices]
    new = replace(new, notices=notices, is_partly_covered=looked_up.is_partly_covered)
    return ChosenRows(RowsFrom.OTHER_FILE, new, total_of(new), names, other, tuple(matched.questions))


def row_orders(new: NewRows) -> list[RowOrder]:
    return list(RowOrder) if new.has_actuals else [RowOrder.AS_GIVEN, RowOrder.HIGHEST]


def in_order(new: NewRows, order: RowOrder) -> Rows:
    """Rows without a value come last, and ties stay as they were."""
    if order == RowOrder.AS_GIVEN:
        return np.arange(len(new))
    if order == RowOrder.HIGHEST:
        return np.argsort(-new.expected, kind="stable")
    return np.argsort(new.differences if order == RowOrder.FURTHEST_BELOW else -new.differences, kind="stable")
