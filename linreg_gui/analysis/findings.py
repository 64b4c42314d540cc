"""Notices about the table, the rows that were used, and the fit. They are found anew after every edit."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.selection import Selection
from linreg_gui.analysis.terms import Terms, lost_with, whole_names
from linreg_gui.data.cells import Rows
from linreg_gui.data.dates import date_text, typed_date
from linreg_gui.data.names import default_name
from linreg_gui.data.numbers import read_number
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded, means_missing
from linreg_gui.model.inference import Inference
from linreg_gui.model.problem import Problem
from linreg_gui.notices import Notice, notice

_LEFT_OUT_CODES = {
    LeftOut.SUMMARY: "summary_rows",
    LeftOut.TOO_WIDE: "rows_too_wide",
    LeftOut.OTHER_TABLE: "other_table",
    LeftOut.BY_USER: "left_out_by_user",
}
_NEARLY_DEPENDENT = 1e4
_MOST_ALIKE = 5


def table_notices(table: Table) -> list[Notice]:
    notices = []
    for reason, code in _LEFT_OUT_CODES.items():
        if (rows := table.left_out == reason).any():
            notices.append(notice(code, count=int(rows.sum()), rows=table.cite(rows), reason=int(reason)))
    if _has_names_in_first_row(table):
        notices.append(notice("names_in_first_row", row=str(table.row_numbers[0])))
    doubts: dict[tuple[str, str, str], list[Column]] = defaultdict(list)
    for column in table.columns:
        if column.form.doubt:
            doubts[column.kind, column.form.decimal, column.form.order].append(column)
    return notices + [_doubt(columns) for columns in doubts.values()]


def _has_names_in_first_row(table: Table) -> bool:
    if any(column.name != default_name(position) for position, column in enumerate(table.columns, 1)):
        return False
    numeric = [column.cells for column in table.columns if column.kind != "text" and column.cells.filled.any()]
    return bool(numeric) and all(cells.text(0) and np.isnan(cells.numbers[0]) for cells in numeric)


def _doubt(columns: list[Column]) -> Notice:
    form = columns[0].form
    if form.kind == "date":
        readings = [date_text(typed_date(form.doubt, order)) for order in (form.order, form.other_order)]
    else:
        readings = [numerals.full(value) for value in read_number(form.doubt)[:2]][:: 1 if form.decimal == "." else -1]
    return notice(
        "ambiguous_dates" if form.kind == "date" else "ambiguous_decimal",
        columns=[column.name for column in columns],
        keys=[column.key for column in columns],
        example=form.doubt,
        taken=readings[0],
        other=readings[1],
    )


def selection_notices(table: Table, selection: Selection, target: str, predicted: Rows) -> list[Notice]:
    notices = []
    skipped = np.logical_or.reduce([np.zeros(len(table), dtype=bool), *selection.gaps.values()])
    skipped[predicted] = False
    if skipped.any():
        names = [table.column(key).name for key, gap in selection.gaps.items() if (gap & skipped).any()]
        notices.append(notice("rows_skipped", count=int(skipped.sum()), columns=names, rows=table.cite(skipped)))
    if len(predicted):
        first = int(predicted[0])
        notices.append(
            notice("rows_predicted", count=len(predicted), column=target, rows=table.cite(predicted), first=first)
        )
    for key, gap in list(selection.gaps.items())[:_MOST_ALIKE]:
        cells = table.column(key).cells
        rows = np.flatnonzero(gap & cells.has_text)[:200].tolist()
        if (row := next((row for row in rows if not means_missing(cells.text(row))), None)) is not None:
            column, number = table.column(key).name, str(table.row_numbers[row])
            notices.append(
                notice("unreadable_cell", column=column, text=cells.text(row)[:40], row=number, cell=(row, key))
            )
    categories = [given for given in selection.terms.inputs if given.kind == "category"]
    if single := [given.name for given in categories if len(given.levels) == 1]:
        notices.append(notice("single_level", columns=single))
    if categories and not selection.terms.intercept:
        notices.append(notice("reference_without_intercept", columns=[given.name for given in categories]))
    for given in categories[:50]:
        spellings = defaultdict(list)
        for level in given.levels:
            spellings[re.sub(r"[\s.,;:。、]+$|(?<=\D)[\s_-](?=\D)", "", folded(level))].append(level)
        if alike := next((levels for levels in spellings.values() if len(levels) > 1), None):
            notices.append(notice("similar_levels", column=given.name, first=alike[0], second=alike[1]))
    return notices


def fit_notices(terms: Terms, problem: Problem, inference: Inference) -> list[Notice]:
    design, solution = problem.design, problem.solution
    notices = []
    if design.unknowns > design.rows:
        names = [term.name for term in terms.terms[:7]]
        spare = _spare(terms, range(len(terms.terms)))
        notices.append(
            notice("more_terms_than_rows", unknowns=design.unknowns, rows=design.rows, columns=names, **spare)
        )
    for group in solution.dependencies[:_MOST_ALIKE]:
        if len(group) <= design.rows:
            notices.append(_dependency(terms, group))
    if inference.anova.residual_df == 0:
        notices.append(notice("no_degrees_of_freedom"))
    elif solution.residual_ss == 0:
        notices.append(notice("perfect_fit"))
    if close := overlapping(terms, inference, _NEARLY_DEPENDENT):
        notices.append(notice("nearly_dependent", columns=close))
    return notices


def overlapping(terms: Terms, inference: Inference, least_vif: float) -> list[str]:
    """Terms that others nearly reproduce. Powers, products and levels overlap with their own kin by design."""
    compound = {key for term in terms.terms if len(term.factors) > 1 or term.factors[0].log for key in term.keys}
    flagged = (terms.terms[at] for at in np.flatnonzero(inference.vif[int(terms.intercept) :] > least_vif))
    own = [term for term in flagged if not term.keys & compound]
    only_levels = len({key for term in own for key in term.keys}) == 1 and own[0].factors[0].level is not None
    return [] if only_levels else [term.name for term in own]


def _dependency(terms: Terms, group: tuple[int, ...]) -> Notice:
    named = [terms.name(coefficient) for coefficient in group if coefficient >= terms.intercept]
    spare = _spare(terms, [coefficient - terms.intercept for coefficient in group if coefficient >= terms.intercept])
    return notice("dependent_columns" if len(named) > 1 else "constant_column", columns=named, **spare)


def _spare(terms: Terms, candidates: Sequence[int]) -> dict[str, object]:
    """The last of the terms that take the fewest others along, and the names of all that go."""
    losses = {at: lost_with(terms, terms.terms[at]) for at in reversed(candidates[-8:])}
    best = min(losses, key=lambda at: len(losses[at]))
    return {"drop": whole_names(losses[best]), "term": best}
