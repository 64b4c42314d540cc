"""A run that the user has named is unsaved work."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from linreg_gui.project.storage.file import load_project
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell import recovery
from tests.helpers import as_csv, flats

OTHER = "x,y\n1,2\n2,5\n4,7\n5,11\n"
QUESTION = "Save your changes as a project first?"


def on_last_run(user, key, *answers):
    user.go("Solvers")
    runs = user.see("Runs")
    runs.setFocus()
    runs.setCurrentRow(runs.count() - 1)
    user.answers.extend(answers)
    user.key(key)


def name_a_run(user):
    on_last_run(user, Qt.Key.Key_F2, "Mine")


def names(project):
    return [run.name for model in project.models for run in model.runs if run.name]


def add_model(user):
    user.document.change(lambda project: project.with_new_model(project.spec, "Second"))
    user.settle()


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    user.answers.append(None)
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
    user.settle()


@pytest.mark.parametrize("start", ["file", "sample", "project", "reloaded"])
def test_every_way_out_asks_first(user, qapp, csv_file, start):
    user.open()
    if start == "sample":
        user.menu("sample_exam_scores")
    elif start == "project":
        user.menu("save", user.folder / "p.linreg")
    assert not user.window.isWindowModified()
    name_a_run(user)
    if start == "reloaded":
        (user.folder / "flats.csv").write_text(as_csv(**flats(31)))
        user.menu("reload")
    assert user.window.isWindowModified()
    user.asked.clear()
    user.menu("open", csv_file(OTHER), None)
    drop(user, csv_file(OTHER))
    qapp.clipboard().setText(OTHER)
    for command in ("paste_new", "sample_exam_scores", "blank", "quit"):
        user.menu(command, None)
    assert user.asked.count(QUESTION) == 6
    assert names(user.document.project) == ["Mine"] and user.window.isVisible()


def test_it_is_autosaved(user, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_SECONDS", 0.01)
    user.open()
    name_a_run(user)
    folder = preferences.data_folder() / "recovery"
    user.bot.waitUntil(lambda: any(folder.glob("*.linreg")))
    user.settle()
    assert names(load_project(next(folder.glob("*.linreg")))) == ["Mine"]


def test_undoing_an_earlier_edit_keeps_the_name(user):
    user.open()
    user.click_cell(0, 0)
    user.type("7\n")
    name_a_run(user)
    user.menu("undo")
    assert names(user.document.project) == ["Mine"] and user.window.isWindowModified()


def test_bringing_back_a_deleted_run_keeps_the_names_in_another_model(user):
    user.open()
    add_model(user)
    on_last_run(user, Qt.Key.Key_Delete)
    user.document.activate(0)
    name_a_run(user)
    user.menu("undo")
    assert names(user.document.project) == ["Mine"] and len(user.document.project.model.runs) == 2


def test_bringing_back_a_deleted_run_keeps_the_name_that_it_has_got_since(user):
    user.open()
    on_last_run(user, Qt.Key.Key_Delete)
    user.press_button("Run")
    name_a_run(user)
    user.menu("undo")
    assert names(user.document.project) == ["Mine"]


@pytest.mark.parametrize("preset", ["compare_scalings", "compare_rates", "compare_solvers"])
def test_comparing_keeps_the_name(user, preset):
    user.open()
    name_a_run(user)
    user.menu(preset)
    user.menu("compare_solvers")
    assert names(user.document.project) == ["Mine"] and user.window.isWindowModified()
