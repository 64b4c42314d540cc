"""Formulas that gave other values up to version 2: LAG counted rows, and ISBLANK was never true among ticks."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.notices import Dismiss
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call, calls_in
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.formulas.cell_values import CellValues
from linreg_gui.project.formulas.columns import recomputed
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.project import Project

LAG_CHANGED = NoticeKind(
    "lag_changed",
    Severity.WARNING,
    later(
        "Results that use {formulas} have changed since this project was saved. LAG now counts periods, and is blank "
        "after one that has no row; it used to reach further back. For the earlier results, write LAGROWS in place "
        "of LAG."
    ),
    lambda _: [Dismiss("lag_changed")],
)
ISBLANK_CHANGED = NoticeKind(
    "isblank_changed",
    Severity.WARNING,
    later(
        "Results that use {formulas} have changed since this project was saved. In a column of ticks and blanks, "
        "ISBLANK is now true for the blanks; it used to be false in every row."
    ),
    lambda _: [Dismiss("isblank_changed")],
)


def changed_meanings(project: Project) -> list[Notice]:
    """Empty if every formula and filter gives what it gave in version 2."""
    cells, formulas = CellValues(project.table), _named_formulas(project)

    def reads_other_rows(lag: Call) -> bool:
        if not lag.arguments[2:]:
            return False
        return not np.array_equal(cells.earlier_rows(lag), cells.earlier_rows(replace(lag, name="LAGROWS")))

    def tests_ticks(test: Call) -> bool:
        tested = test.arguments[0]
        return isinstance(tested, Variable) and bool(cells.blanks_with_a_value(tested.key).any())

    notices = []
    for kind, function, differs in ((LAG_CHANGED, "LAG", reads_other_rows), (ISBLANK_CHANGED, "ISBLANK", tests_ticks)):
        if names := [name for name, formula in formulas.items() if any(map(differs, calls_in(formula, function)))]:
            notices.append(kind(formulas=names))
    return notices


def with_todays_meanings(project: Project) -> Project:
    """For a project of version 1 or 2. It says what has changed."""
    if not (notices := changed_meanings(project)):
        return project
    source = replace(project.source, notices=(*notices, *project.source.notices))
    return replace(project, table=recomputed(project.table, None), source=source)


def _named_formulas(project: Project) -> dict[str, Expression]:
    """A filter has no name but its text."""
    table = project.table
    filters = (model.spec.filter for model in project.models if model.spec.filter)
    columns = {column.name: column.formula for column in table.columns if column.formula}
    return columns | {formula_text(condition, table): condition for condition in filters}
