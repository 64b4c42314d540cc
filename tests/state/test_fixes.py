"""Each fix is taken from the notice that offers it, by its label."""

from contextlib import ExitStack

import pytest

from linreg_gui.base.notices import Fix
from linreg_gui.data import edits
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.fitting.results import project_notices
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.project import blank_project
from linreg_gui.project.reshaping import with_default_model
from linreg_gui.state.fixes import carry_out
from linreg_gui.wording.runs import run_fixes
from tests.helpers import codes, log_of, project_of, refusal_of, values
from tests.state import heard, opened, settle

LINE = "x,y\n1,2\n2,5\n4,7\n9,20\n"


@pytest.fixture
def open_table():
    with ExitStack() as stack:
        yield lambda text=None: stack.enter_context(opened(project_of(text) if text else blank_project()))


def notices(document):
    settle(document.workers)
    return document.fresh.notices if document.fresh else [document.refusal, *project_notices(document.project)]


def press(document, code, label):
    (notice,) = (notice for notice in notices(document) if notice.code == code)
    carry_out({fix.label: fix for fix in notice.fixes}[label], document)
    settle(document.workers)


def test_bring_back_returns_only_the_rows_of_its_notice_in_one_step(open_table):
    document = open_table("Shop,Staff,Sales\nA,3,120\nB,5,260\nC,4,170\nD,8,410\nTotal,20,960\n")
    document.edit(lambda table: edits.set_left_out(table, [0], True))
    press(document, "summary_rows", "Bring back")
    assert document.fresh.sample.rows.tolist() == [1, 2, 3, 4]
    document.undo()
    assert "summary_rows" in codes(notices(document)) and document.fresh.sample.rows.tolist() == [1, 2, 3]


def test_use_as_column_names(open_table):
    document = open_table()
    document.edit(lambda table: edits.put(table, 0, 0, [line.split(",") for line in LINE.split()]))
    press(document, "names_in_first_row", "Use as column names")
    assert values(document.table)["x"][:4] == [1, 2, 4, 9] and document.fresh.sample.target.name == "y"


@pytest.mark.parametrize(
    "cells, code, label, first",
    [
        (["1.234", "2.500", "4.125"], "ambiguous_decimal", "Keep", 1.234),
        (["1.234", "2.500", "4.125"], "ambiguous_decimal", "Read as 1234", 1234),
        (["01/02/2020", "03/07/2020", "05/11/2020"], "ambiguous_dates", "Keep", "2020-01-02"),
        (["01/02/2020", "03/07/2020", "05/11/2020"], "ambiguous_dates", "Read as 2020-02-01", "2020-02-01"),
    ],
)
def test_a_doubt_is_settled_as_the_label_says(open_table, cells, code, label, first):
    document = open_table("x\ty\n" + "".join(f"{cell}\t{n * n}\n" for n, cell in enumerate(cells)))
    press(document, code, label)
    assert values(document.table)["x"][0] == first and code not in codes(notices(document))


def test_drop_removes_the_term_that_it_names(open_table):
    document = open_table("x,twice,y\n1,2,2\n2,4,5\n4,8,7\n9,18,20\n")
    press(document, "dependent_columns", "Drop twice")
    assert document.project.spec.terms == (Variable(0),) and document.fresh.fitted.is_unique
    document.undo()
    assert "dependent_columns" in codes(notices(document))


def test_removing_the_logarithm_leaves_the_plain_column(open_table):
    document = open_table(LINE + "0,1\n")
    document.choose(document.project.spec.without_columns({0}).with_terms(document.table, log_of(0)))
    press(document, "log_not_positive", "Use the column as it is")
    assert document.project.spec.terms == (Variable(0),) and document.finished


def test_show_asks_for_the_cell_where_it_now_stands_and_changes_nothing(open_table):
    document = open_table(LINE + "oops,3\n5,11\n")
    document.edit(lambda table: edits.set_left_out(edits.insert_columns(table, 0, 1), [1], True))
    project, wanted = document.project, heard(document.cell_wanted)
    for code in ("unreadable_cell", "left_out_by_user", "rows_skipped"):
        press(document, code, "Show")
    assert wanted == [(4, 1), (1, None), None] and document.project is project


@pytest.mark.parametrize("label, scaling", [("Scale the features", "standard"), ("Use a safe rate", "none")])
def test_a_rerun_cures_divergence_and_shows_its_settings(open_table, label, scaling):
    document = open_table(LINE)
    document.run(SolverSettings("gd", ScalingKind.NONE, rate=3))
    settle(document.workers)
    recalled = heard(document.settings_recalled)
    carry_out({fix.label: fix for fix in run_fixes(document.finished.lab.run)}[label], document)
    settle(document.workers)
    run = document.finished.lab.run
    assert (run.status, run.settings.scaling, run.settings.rate) == ("converged", scaling, None)
    assert recalled == [run.settings]


def test_a_command_is_passed_to_the_window(open_table):
    document = open_table("x,y\n" + "".join(f"{'ab'[n % 2] * 300},{n * n}\n" for n in range(6)))
    wanted = heard(document.command_wanted)
    (fix,) = refusal_of(EXCEL_FORMULA.copy, Inputs(document.finished)).fixes
    carry_out(fix, document)
    assert (fix.label, wanted) == ("Export workbook…", ["workbook"])


def test_a_fix_that_nothing_carries_out_is_not_silently_ignored(open_table):
    class Unknown(Fix):
        label = "Do it"

    with pytest.raises(TypeError, match="nothing carries out"):
        carry_out(Unknown(), open_table(LINE))


@pytest.mark.parametrize("kind", StepKind)
@pytest.mark.parametrize("columns", [(), ("k",), ("k", "a"), ("k", "b"), ("a", "b")])
@pytest.mark.parametrize("text", ["k,a,b\np,1,2\nq,2,5\np,4,7\nq,9,20\n", "b,k,a\n2,p,1\n5,q,1\n7,p,2\n9,q,2\n"])
def test_after_any_reshaping_the_default_target_is_a_column_that_is_still_there(open_table, kind, columns, text):
    for target in ("a", "b"):
        document = open_table(text)
        key = next(column.key for column in document.table.columns if column.name == target)
        document.change(lambda project, key=key: with_default_model(project, key))
        document.reshape(Reshape(Step(kind, columns)))
        assert document.project.spec.target in (None, *document.table.positions)
