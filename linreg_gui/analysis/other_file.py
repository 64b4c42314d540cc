"""Predictions for the rows of another file. Columns are matched by name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.prediction import predict, spans
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.selection import level_values
from linreg_gui.analysis.study import Study
from linreg_gui.analysis.terms import Input
from linreg_gui.data import edits, kinds
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.levels import NO_LEVEL, levels_of
from linreg_gui.data.names import distinct_names
from linreg_gui.data.numbers import UNIT_SHARES, is_clock_unit, is_multiplier
from linreg_gui.data.table import Column, Form, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array
from linreg_gui.notices import Notice, Refusal, notice


@dataclass(frozen=True)
class UnitQuestion:
    """Only one of the two files gives a unit that changes what a number means."""

    key: int
    question: str
    answers: dict[str, float]
    """What each answer multiplies the values by, the likelier first."""


def read_like_fitted(study: Study, table: Table) -> Table:
    """The model's columns get their fitted kinds, and what is ambiguous is read as it was for the fit."""
    for given, column in _matched(study, table):
        fitted = study.table.column(given.key).form
        if given.kind != "category":
            column = edits.set_kind(table, column.key, given.kind).column(column.key)
            form = replace(column.form, decimal=fitted.decimal)
            if column.kind == "date" and fitted.order == form.other_order:
                form = replace(form, order=form.other_order, other_order=form.order)
            if form.doubt and fitted.settled == form.kind:
                column = replace(column, cells=kinds.reread(column.cells, form)[0], form=form)
            table = table.with_columns(column)
    return table


def unit_questions(study: Study, table: Table) -> list[UnitQuestion]:
    questions = []
    for given, column in _matched(study, table):
        fitted, found = given.unit, column.form.unit
        rows = np.flatnonzero(np.abs(column.cells.numbers) > 0)
        if given.kind != "number" or fitted == found or (is_clock_unit(fitted) and is_clock_unit(found)):
            continue
        if fitted and found:
            raise Refusal("unit_differs", column=given.name, found=found, expected=fitted)
        if len(rows) and is_multiplier(fitted or found):
            questions.append(_question(study, given, column, int(rows[0])))
    return questions


def predict_table(
    results: Results, table: Table, factors: Mapping[int, float] | None = None
) -> tuple[list[Column], list[Notice]]:
    """The columns to put beside the table. `factors` answers its `unit_questions`."""
    study, factors = results.study, factors or {}
    notices: list[Notice] = []
    values = {}
    for given, column in _matched(study, table):
        read = _values(table, column, given, notices) * factors.get(given.key, 1)
        values[given.key] = np.where(table.left_out == LeftOut.NO, read, np.nan)
    found = predict(results, values)
    if (blank := np.isnan(found.value)).any():
        notices.append(notice("rows_not_predicted", count=int(blank.sum()), rows=table.cite(blank)))
    outside = np.zeros(len(table), dtype=bool)
    for key, span in spans(study).items():
        slack = 1e-14 * np.abs(values[key])
        outside |= (values[key] + slack < span.low) | (values[key] - slack > span.high)
    remarks = text_cells([tr("No prediction"), tr("Not determined by the data"), tr("Outside the data"), ""])
    value = np.where(found.determined, found.value, np.nan)
    added = {
        tr("Predicted {target}", target=study.target.name): Cells(value),
        tr("95% prediction interval, low"): Cells(value - found.prediction),
        tr("95% prediction interval, high"): Cells(value + found.prediction),
        tr("Remark"): remarks.take(np.select([blank, ~found.determined, outside], [0, 1, 2], 3)),
    }
    names = distinct_names(list(added), [column.name for column in table.columns])
    columns = [
        Column(key, name, cells, Form(study.target.kind if cells.codes is None else "text"))
        for key, (name, cells) in enumerate(zip(names, added.values(), strict=True), max(table.positions) + 1)
    ]
    return columns, notices


def _matched(study: Study, table: Table) -> list[tuple[Input, Column]]:
    by_name = {folded(column.name): column for column in table.columns}
    if missing := [given.name for given in study.terms.inputs if folded(given.name) not in by_name]:
        raise Refusal("missing_columns", columns=missing)
    return [(given, by_name[folded(given.name)]) for given in study.terms.inputs]


def _question(study: Study, given: Input, column: Column, row: int) -> UnitQuestion:
    value, unit = float(column.cells.numbers[row]), given.unit or column.form.unit
    facts = {"column": given.name, "unit": unit, "example": column.cells.written(row)}
    share = UNIT_SHARES.get(unit, 1.0)
    if given.unit:
        question = tr(
            "{column} was fitted in “{unit}”, but this file has plain numbers. What does {example} mean?", **facts
        )
        written = [(numerals.in_cell(value * factor / share), factor) for factor in (share, 1.0)]
        answers = {tr("{value} hours", value=text) if is_clock_unit(unit) else text + unit: f for text, f in written}
    else:
        question = tr(
            "{column} was fitted as plain numbers, but this file has “{unit}”. What would {example} be in your table?",
            **facts,
        )
        answers = {numerals.in_cell(value * factor): factor for factor in (1 / share, 1.0)}
    usual, typical = float(np.median(study.values(given))), float(np.nanmedian(column.cells.numbers))
    likelier_first = sorted(answers.items(), key=lambda answer: abs(answer[1] * typical - usual))
    return UnitQuestion(given.key, question, dict(likelier_first))


def _values(table: Table, column: Column, given: Input, notices: list[Notice]) -> Array:
    if given.kind != "category":
        return column.cells.numbers
    levels = levels_of(column, most=len(table))
    assert levels is not None
    known = levels.renamed(given.levels)
    if unknown := levels.among((known.of_rows == NO_LEVEL) & (table.left_out == LeftOut.NO)).names:
        notices.append(notice("unknown_levels", column=given.name, levels=list(unknown)))
    return level_values(known)
