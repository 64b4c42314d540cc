import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.results import compute
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.model import Model
from linreg_gui.project.spec import Categories, Spec
from linreg_gui.state.document import Draft
from linreg_gui.state.origin import ProjectFile
from linreg_gui.state.view import CostView, ViewSettings, Zoom
from tests.helpers import as_csv, codes, flats, flats_matrix, project_of
from tests.oracle import digits, exact_fit
from tests.state import Gate, heard, opened, poll_until, settle

DATA = flats()
AREA, AGE, WARD, PRICE = range(4)
COMPUTE = "linreg_gui.state.document.compute"
MOMENTUM = SolverSettings("momentum")


@pytest.fixture
def document():
    with opened(project_of(as_csv(**DATA))) as made:
        yield made


def typing(text, position=AREA):
    return lambda table: edits.put(table, 0, position, [[text]])


def first_area(document):
    return document.table.column(AREA).value(0)


def assert_fitted_with(document, area):
    settle(document.workers)
    x = flats_matrix(DATA)
    x[0, 0] = area
    assert digits(document.finished.exact.coefficients, exact_fit(x, DATA["Price"])[0]) >= 12


def test_an_edit_makes_the_results_stale_until_they_are_refitted(document):
    before, changes, announced = document.finished, heard(document.project_changed), heard(document.results_changed)
    document.edit(typing("77"))
    assert (document.results, document.fresh, document.finished) == (before, None, None)
    assert document.is_fitting and len(changes) == len(announced) == 1
    assert_fitted_with(document, 77)
    assert not document.is_fitting and len(announced) > 1


def test_a_new_run_leaves_the_results_fresh_but_unfinished(document):
    sample, replays = document.fresh.sample, heard(document.replay_wanted)
    document.run(MOMENTUM)
    assert document.fresh and not document.finished and not replays
    settle(document.workers)
    assert document.finished.lab.run.settings == MOMENTUM and document.finished.sample is sample
    assert len(replays) == 1


def test_the_result_of_an_overtaken_edit_is_never_shown(document, monkeypatch):
    shown = set()
    with Gate() as gate:
        monkeypatch.setattr(COMPUTE, gate.after(compute))
        document.edit(typing("77"))
        poll_until(document.workers, gate.reached.is_set)
        document.edit(typing("88"))
        document.results_changed.connect(lambda: shown.add(document.results.sample.table.column(AREA).value(0)))
    assert_fitted_with(document, 88)
    assert shown == {88}


def test_undo_and_redo_walk_through_edits_and_choices(document):
    original = document.table
    document.edit(typing("77"))
    document.choose(document.project.spec.without_columns({AGE}))
    document.undo()
    assert_fitted_with(document, 77)
    document.undo()
    assert document.table is original and not document.history.can_undo
    assert_fitted_with(document, DATA["Area"][0])
    document.redo()
    document.redo()
    assert (first_area(document), list(document.project.spec.features)) == (77, [AREA, WARD])
    document.undo()
    document.edit(typing("88"))
    assert not document.history.can_redo


def test_undo_keeps_new_runs_and_restores_a_deleted_one(document):
    document.edit(typing("77"))
    document.run(MOMENTUM)
    document.undo()
    model = document.project.model
    assert model.selected_run.settings == MOMENTUM
    document.edit_runs(model.without_run(model.selected))
    assert len(document.project.model.runs) == 2
    document.undo()
    assert document.project.model.runs == model.runs


def test_a_refused_or_empty_edit_is_no_step(document):
    project, refused = document.project, heard(document.refused)
    document.edit(lambda table: edits.rename(table, AREA, "Age"))
    document.edit(lambda table: table)
    document.edit_in_background(lambda table: edits.rename(table, AREA, ""))
    settle(document.workers)
    assert codes(refused) == ["name_taken", "blank_name"]
    assert document.project is project and document.finished and not document.history.can_undo


def test_a_model_that_cannot_be_fitted_has_a_refusal_in_place_of_results(document):
    document.choose(document.project.spec.with_target(document.table, WARD))
    settle(document.workers)
    assert (document.results, document.refusal.code) == (None, "target_is_text")
    document.undo()
    assert document.refusal is None
    assert_fitted_with(document, DATA["Area"][0])


def test_a_slow_edit_of_a_large_table_holds_off_other_changes_but_not_runs(document, monkeypatch):
    monkeypatch.setattr("linreg_gui.state.document._QUICK_CELLS", 10)
    document.edit(typing("66"))
    refused = heard(document.refused)
    with Gate() as gate:
        document.edit(gate.before(typing("77")), slow=True)
        document.edit(typing("88"))
        document.undo()
        document.run(MOMENTUM)
        assert document.is_editing and first_area(document) == 66
    assert_fitted_with(document, 77)
    assert codes(refused) == ["still_editing"] * 2 and document.finished.lab.run.settings == MOMENTUM
    document.undo()
    assert first_area(document) == 66


def test_a_background_edit_never_lands_in_the_next_project(document):
    other = project_of("x,y\n1,2\n2,5\n4,7\n")
    with Gate() as gate:
        document.edit_in_background(gate.after(typing("77")))
        poll_until(document.workers, gate.reached.is_set)
        document.open(other)
    settle(document.workers)
    assert document.finished.project is other and not document.history.can_undo


def test_what_is_being_typed_is_entered_before_another_change(document):
    def enter():
        text = document.draft.text
        document.set_draft(None)
        document.edit(typing(text))

    document.draft_wanted.connect(enter)
    document.set_draft(Draft(0, AREA, "77"))
    document.edit(lambda table: edits.insert_rows(table, 0, 1))
    assert document.table.column(AREA).value(1) == 77


def test_stop_ends_the_runs_and_keeps_the_exact_fit(document, monkeypatch):
    with Gate() as gate:
        monkeypatch.setattr(COMPUTE, gate.before(compute))
        document.edit(typing("77"))
        document.stop()
    assert_fitted_with(document, 77)
    assert [(run.status, run.reason) for _, run in document.finished.lab.runs] == [("exact", None), ("stopped", "user")]
    document.run(SolverSettings("gd"))
    settle(document.workers)
    assert document.finished.lab.run.status == "converged"


def test_modified_means_different_from_what_was_saved(document, tmp_path):
    assert not document.is_modified
    document.edit(typing("77"))
    assert document.is_modified
    document.undo()
    assert not document.is_modified
    document.redo()
    document.mark_saved(document.project, ProjectFile(tmp_path / "p.linreg", None))
    assert not document.is_modified
    document.undo()
    assert document.is_modified
    document.open(document.project, saved=False)
    assert document.is_modified and document.path is None


def test_a_run_is_a_change_only_once_it_is_named_or_there_is_a_project_file(document, tmp_path):
    document.run(MOMENTUM)
    assert not document.is_modified
    model = document.project.model
    document.set_runs(model.with_changed_run(replace(model.selected_run, name="Mine")))
    assert document.is_modified
    document.open(project_of(as_csv(**DATA)), file=ProjectFile(tmp_path / "p.linreg", None))
    document.run(MOMENTUM)
    assert document.is_modified


def test_opening_forgets_the_view_of_the_old_table_and_keeps_preferences(document):
    view, extent = document.view, ((0, 1), (0, 1))
    view.cost, view.controls["tab"] = CostView(log=True, above_minimum=True), 2
    view.zooms["cost"], view.column_widths[AREA], view.iteration = Zoom(extent, extent), 200, 3
    view.selection = replace(view.selection, cell=(4, 1))
    view.typed[document.fresh.sample.terms.features[AREA]] = 50.0, "50"
    document.focus_row(4)
    document.open(project_of(as_csv(**DATA)))
    assert document.view == ViewSettings(cost=CostView(log=True), controls={"tab": 2})
    assert (document.focused_row, document.results) == (None, None)


@pytest.mark.parametrize(
    "change, kept",
    [
        (lambda d: d.edit(typing("77")), {AREA, AGE, WARD}),
        (lambda d: d.edit(typing("Central", WARD)), {AREA, AGE}),
        (lambda d: d.edit(lambda table: edits.set_kind(table, AGE, Kind.TEXT)), {AREA, WARD}),
        (lambda d: d.choose(d.project.spec.with_categories(d.table, Categories(AGE, forced=True))), {AREA, WARD}),
        (lambda d: d.choose(d.project.spec.without_columns({AREA})), {AGE, WARD}),
    ],
    ids=["another value", "a level that shifts the others", "now text", "now categories", "no longer used"],
)
def test_typed_values_survive_a_refit_only_while_they_mean_the_same(document, change, kept):
    point = {AREA: 50.0, AGE: 7.0, WARD: 1.0}
    document.view.typed = {one.meaning: (point[key], "") for key, one in document.fresh.sample.terms.features.items()}
    change(document)
    settle(document.workers)
    assert document.view.typed_point(document.fresh.sample) == {key: point[key] for key in kept}
    document.undo()
    settle(document.workers)
    assert document.view.typed_point(document.fresh.sample) == point


def test_the_inactive_model_is_kept_through_edits_and_undo(document):
    other = Model(Spec(PRICE, (Variable(AREA), Variable(AGE))), id=5, name="Small").with_run(SolverSettings("adam"))
    document.open(replace(document.project, models=(other, document.project.model)))
    document.edit(typing("77"))
    document.run(MOMENTUM)
    assert_fitted_with(document, 77)
    document.choose(document.project.spec.without_columns({AREA}))
    document.edit_in_background(lambda table: edits.set_left_out(table, np.array([1]), True))
    settle(document.workers)
    assert document.project.models[0] == other
    document.edit(lambda table: edits.delete_columns(table, {AGE}))
    assert document.project.models[0] == replace(other, spec=Spec(PRICE, (Variable(AREA),)))
    for _ in range(4):
        document.undo()
        assert document.project.models[0] == other
    assert_fitted_with(document, DATA["Area"][0])


def test_the_state_works_without_qt():
    script = """
import importlib, pkgutil, sys
from linreg_gui import state
from linreg_gui.data import edits
from linreg_gui.project.samples import sample_project
from tests.state import opened, settle

for module in pkgutil.iter_modules(state.__path__, "linreg_gui.state."):
    importlib.import_module(module.name)
with opened(sample_project("houses")) as document:
    document.edit(lambda table: edits.put(table, 0, 0, [["77"]]))
    settle(document.workers)
    print(document.finished.lab.run.status, [name for name in sys.modules if name.startswith(("PySide", "shiboken"))])
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "exact []"
