"""Asking "Why this number?" from anywhere in the window."""

from collections.abc import Mapping

from linreg_gui.fitting.predicting.cases import case_at
from linreg_gui.fitting.predicting.row_choice import ChosenRows
from linreg_gui.project.cases import Case
from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.wording.new_rows import new_row_name
from linreg_gui.wording.topics.cases import ask_why, ask_why_of_row

EXPLAINED = "explained"
"""Among the view's controls: the question that the page answers, or None for the values in What if."""


def explain_point(document: Document, name: str, point: Mapping[int, float]) -> None:
    """`point` has every input of the model on show, as for `predict_point`."""
    if results := document.fresh:
        explain_case(document, case_at(results.exact, name, point))


def explain_case(document: Document, case: Case) -> None:
    _show(document, ask_why(case))


def explain_row(document: Document, row: int) -> None:
    results = document.fresh
    if results and row < len(document.table):
        _show(document, ask_why_of_row(results.sample, row))


def explain_new_row(document: Document, chosen: ChosenRows, row: int) -> None:
    """`row` is a place among `chosen.new`."""
    new = chosen.new
    assert new is not None
    if new.table_rows is not None:
        explain_row(document, int(new.table_rows[row]))
    else:
        explain_point(document, new_row_name(new, chosen.names, row), new.weighted_point(row))


def explain_what_if(document: Document) -> None:
    _show(document, None)


def _show(document: Document, asked: Asked | None) -> None:
    document.view.controls[EXPLAINED] = asked
    document.command_wanted.emit("why")
