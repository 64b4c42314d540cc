"""The notices that only the window raises. `tests/test_notices.py` lists these tests by name."""

import shutil

from linreg_gui.data import edits
from linreg_gui.project.samples import sample_project
from linreg_gui.project.storage.file import save_project
from linreg_gui.ui.shell import recovery


def test_looking_for_a_marked_cell_in_a_clean_table(user):
    user.open()
    user.menu("next_marked")
    assert "No cell is marked as blank or unreadable." in user.screen()


def test_a_learning_rate_that_is_no_number(user):
    user.open()
    runs = user.document.project.model.runs
    user.choose(user.see("Solver"), "Momentum")
    user.fill_in(user.see("Step size (learning rate α)"), "fast\n")
    assert "“fast” is not a learning rate." in user.screen()
    assert user.document.project.model.runs == runs


def test_a_beta_that_momentum_cannot_use(user):
    user.open()
    user.go("Solvers")
    runs = user.document.project.model.runs
    user.choose(user.see("Solver"), "Momentum")
    for text in ("1", "-0.1", "much", "nan"):
        user.fill_in(user.see("Momentum (β)"), text + "\n")
        assert f"“{text}” can't be momentum's β." in user.screen()
    assert user.document.project.model.runs == runs


def test_copying_more_than_the_clipboard_takes(user, qapp, monkeypatch):
    monkeypatch.setattr("linreg_gui.ui.table.commands.MOST_COPIED", 100)
    qapp.clipboard().setText("earlier")
    user.open()
    user.click_cell(0, 0)
    user.menu("select_all")
    user.menu("copy")
    assert "More than 100 cells are too many for the clipboard." in user.screen()
    assert qapp.clipboard().text() == "earlier"


def test_exporting_while_a_typed_value_is_not_yet_fitted(user):
    user.open()
    user.click_cell(0, 0)
    user.type("77")
    user.menu("workbook")
    assert "There is no finished result to export yet." in user.screen()


def test_copying_a_page_that_has_no_answer(user, qapp):
    qapp.clipboard().setText("earlier")
    user.open()
    user.go("Model", "By group")
    user.menu("copy")
    assert "This page has no answer to copy yet." in user.screen()
    assert qapp.clipboard().text() == "earlier"


def test_an_autosave_that_cannot_be_written_warns_until_it_can(user, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_SECONDS", 0.05)
    user.open()
    folder = user.session.autosaver.slot.path.parent
    # Windows keeps a folder in which a file is open.
    user.session.autosaver.slot.release()
    shutil.rmtree(folder)
    folder.write_text("a file in the folder's place")
    user.click_cell(0, 0)
    user.type("77\n")
    user.bot.waitUntil(lambda: f"Autosave can't write to “{folder}”" in user.screen())
    folder.unlink()
    user.bot.waitUntil(lambda: "Autosave can't write" not in user.screen())


def test_saving_over_a_project_that_was_changed_elsewhere_asks_first(user):
    user.open()
    user.menu("save", path := user.folder / "p.linreg")
    save_project(sample_project("houses"), path)
    theirs = path.read_bytes()
    user.menu("save", None)
    assert user.asked[-1].startswith("“p.linreg” has been changed by another window or program")
    assert path.read_bytes() == theirs


def test_a_threshold_that_is_no_number(user):
    user.open()
    user.go("Solvers")
    user.choose(user.see("Stop rule"), "Small steps")
    user.fill_in(user.see("Small means below"), "0\n")
    assert "“0” is not a step size to stop at." in user.screen()


def test_reading_a_sample_another_way(user):
    user.menu("sample_rents")
    user.menu("read_as")
    assert "No file or pasted table is open" in user.screen()


def test_a_strength_that_is_no_number(user):
    user.open()
    user.go("Model")
    user.option("Penalty", "Ridge")
    user.go("Penalty")
    user.fill_in(user.see("Strength λ"), "strong\n")
    assert user.window.banner.notice.code == "bad_strength" and "“strong”" in user.screen()


def test_editing_while_a_step_is_prepared(user):
    user.open()
    user.window.commands.actions["summarise"].trigger()
    user.document.edit(lambda table: edits.put(table, 0, 0, [[77]]))
    heard = []
    user.document.refused.connect(heard.append)
    user.settle()
    assert (user.dialog, [notice.code for notice in heard]) == (None, ["changed_meanwhile"])
