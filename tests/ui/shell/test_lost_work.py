"""No action, accident or damaged file of our own costs the user work."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from linreg_gui.data import edits
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell import recovery
from linreg_gui.ui.shell.session import Session
from linreg_gui.ui.table.view import TableView
from tests.helpers import as_csv, flats, flats_matrix, project_of, values
from tests.oracle import digits

DATA = flats()
TEXT = as_csv(**DATA)
CTRL = Qt.KeyboardModifier.ControlModifier


def terms(user):
    return [row[0] for row in user.coefficients[1:]]


def autosaves():
    return list((preferences.data_folder() / "recovery").glob("*.linreg"))


@pytest.mark.parametrize("action", ["coefficients", "save_table"])
@pytest.mark.parametrize("since", ["opening", "saving", "reopening", "a link"])
def test_the_source_is_never_replaced(user, action, since):
    user.open()
    path = user.folder / "flats.csv"
    if since in ("saving", "reopening"):
        user.menu("save", user.folder / "p.linreg")
    if since == "reopening":
        user.menu("open", user.folder / "p.linreg")
    if since == "a link":
        os.link(path, path := user.folder / "link.csv")
    user.menu(action, path, "other", user.folder / "out.csv")
    assert "never replaces" in user.asked[-2]
    assert (path.read_text(), (user.folder / "out.csv").exists()) == (TEXT, True)


def test_the_file_being_predicted_is_never_replaced(user, csv_file):
    user.open()
    user.menu("other_file", path := csv_file("Area,Age,Ward\n50,3,East\n"))
    user.press_button("Save…", path, None)
    assert path.read_text() == "Area,Age,Ward\n50,3,East\n"


def test_any_other_file_is_replaced_after_a_question(user, csv_file):
    user.open()
    path = csv_file("old")
    user.menu("coefficients", path, None, None)
    assert path.read_text() == "old"
    user.menu("coefficients", path, "replace")
    assert "Coefficient" in path.read_text("utf-8")


@pytest.mark.parametrize("answer", [None, "replace", "other"])
def test_save_asks_when_the_project_has_changed_on_disk(user, answer):
    user.open()
    user.menu("save", path := user.folder / "p.linreg")
    os.utime(path, (0, 0))
    user.menu("save")
    save_project(project_of("a,y\n1,2\n2,5\n4,7\n"), path)
    user.type("77\n")
    user.menu("save", answer, *[user.folder / "mine.linreg"] * (answer == "other"))
    assert load_project(path).table.columns[0].value(0) == (77 if answer == "replace" else 1)
    assert user.window.isWindowModified() == (answer is None)


def test_one_pasted_cell_goes_into_the_open_editor(user):
    user.open()
    QGuiApplication.clipboard().setText("34\r\n")
    user.type("12")
    user.menu("paste")
    user.key(Qt.Key.Key_V, CTRL)
    user.type("\n")
    assert values(user.document.table)["Area"][0] == 123434


def test_a_pasted_block_spares_what_is_being_typed(user):
    user.open()
    QGuiApplication.clipboard().setText("5\n6\n")
    user.type("12")
    user.menu("paste", "below")
    assert values(user.document.table)["Area"][:3] == [12, 5, 6]


def test_what_is_typed_while_a_file_opens_is_not_dropped(user, csv_file):
    user.open()
    user.type("12")
    user.answers.append(None)
    user.window.opener.open_file(csv_file("a,y\n1,2\n2,5\n4,7\n"))
    user.settle()
    assert values(user.document.table)["Area"][0] == 12


def test_what_is_being_typed_is_autosaved_until_it_is_given_up(user, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_SECONDS", 0)
    user.open()
    user.type("12")
    user.bot.waitUntil(lambda: any(load_project(path).table.columns[0].value(0) == 12 for path in autosaves()))
    user.key(Qt.Key.Key_Escape)
    user.bot.waitUntil(lambda: not autosaves())


TYPIST = """
import faulthandler, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView
from linreg_gui.ui import app
from linreg_gui.ui.shell import recovery

def type_when_ready():
    focused = QApplication.focusWidget()
    if not isinstance(focused, QTableView):
        return QTimer.singleShot(20, type_when_ready)
    QTest.keyClicks(focused, "7")
    QTest.keyClicks(QApplication.focusWidget(), "7")
    if ending == "question":
        QTimer.singleShot(0, lambda: QMessageBox.question(None, "", ""))
    QTimer.singleShot(50, QApplication.exit if ending == "logout" else lambda: print(flush=True))

ending, recovery.DELAY_SECONDS, start = sys.argv.pop(), 1000, app._start
app._start = lambda *given: (start(*given), type_when_ready())
faulthandler.dump_traceback_later(90, exit=True)
sys.exit(app.main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that a process can catch")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "question", "logout"])
def test_the_autosave_is_written_when_the_system_ends_the_process(csv_file, ending):
    with subprocess.Popen([sys.executable, "-c", TYPIST, csv_file(TEXT), ending], stdout=subprocess.PIPE) as process:
        if process.stdout.readline():
            process.send_signal(getattr(signal, ending, signal.SIGTERM))
        assert process.wait(60) == 0
    assert [load_project(path).table.columns[0].value(0) for path in autosaves()] == [77]


def test_a_failing_autosave_stays_on_show_until_it_works(user, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_SECONDS", 0.02)
    user.open()
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", lambda _: os.write(-1, b""))
        user.type("7\n")
        user.bot.waitUntil(lambda: "Autosave" in user.screen())
        user.type("8\n")
        assert "Autosave" in user.screen()
    user.bot.waitUntil(lambda: "Autosave" not in user.screen())
    assert values(load_project(autosaves()[0]).table)["Area"][:2] == [7, 8]


@pytest.mark.parametrize("lock", [b"", b"\0\0\0", b"1\nlinreg\nanother-machine\n"])
def test_no_lock_file_hides_an_autosave(user, lock):
    folder = preferences.data_folder() / "recovery"
    save_project(project_of(TEXT), folder / "left.linreg")
    (folder / "left.lock").write_bytes(lock)
    (folder / "left.json").write_text("[]")
    (folder / ".gone.linreg.0a0a0a0a.part").touch()
    user.answers.append("restore")
    user.session.offer_recovery()
    user.settle()
    assert values(user.document.table)["Price"] == DATA["Price"].tolist()
    assert not list(folder.glob(".*"))


def test_discarding_one_autosave_offers_the_next(user):
    for age, name in enumerate(("newer", "older")):
        save_project(
            project_of(f"{name},y\n1,2\n2,5\n"), path := preferences.data_folder() / "recovery" / f"{name}.linreg"
        )
        os.utime(path, (time.time() - 60 * age,) * 2)
    user.answers.extend(["discard", "restore"])
    user.session.offer_recovery()
    user.settle()
    assert user.document.table.columns[0].name == "older"


def test_damaged_settings_fall_back_to_the_defaults(user, qapp):
    user.open()
    user.window.remember_layout()
    path = preferences.data_folder() / "settings.ini"
    whole = path.read_bytes()
    odd = b"[General]\nrecent=1, 2\nlanguage=a, b\ntheme=@Invalid()\nfolder=a, b\n[layout]\nwindow=x\nupper=7\n"
    for damaged in (odd, b"[General]\nrecent=[3, null]", *(whole[:end] for end in range(20, len(whole), 37))):
        path.write_bytes(damaged)
        session = Session(qapp)
        session.document.open(project_of(TEXT))
        assert session.window.findChild(TableView).isVisible()
        session.window.close()
        user.bot.waitUntil(lambda session=session: not session.window.isVisible())
        session.window.deleteLater()


def test_moving_the_target_and_back_leaves_the_features_as_they_were(user):
    user.open()
    user.add_term("Powers", "Area", "2")
    user.add_term("Product", "Area", "Ward")
    user.add_term("Product", "Age", "Ward")
    before = terms(user)
    user.choose(user.see("Predict (target)"), "Area")
    user.choose(user.see("Predict (target)"), "Age")
    user.menu("save", user.folder / "p.linreg")
    user.menu("open", user.folder / "p.linreg")
    user.choose(user.see("Predict (target)"), "Price")
    assert terms(user) == before


def test_stop_ends_the_descent_and_keeps_the_exact_answer(user):
    user.open(as_csv(**(data := flats(60_000))))
    table = user.table
    user.bot.keyClick(table, Qt.Key.Key_Delete)
    next(b for b in user.visible(QPushButton) if b.text() == "Stop").click()
    user.settle()
    exact = [row[1] for row in user.coefficients]
    x = np.column_stack([np.ones(60_000), flats_matrix(data)])
    assert digits(exact, np.linalg.lstsq(x[1:], data["Price"][1:])[0]) >= 9
    assert "was stopped" in user.screen() and user.window.commands.actions["workbook"].isEnabled()


def test_a_drop_button_names_all_that_it_drops(user):
    group = np.resize(["A", "B", "C"], 30)
    user.open(as_csv(IsB=1 * (group == "B"), G=group, Area=DATA["Area"], y=DATA["Price"]))
    user.press_button("Drop IsB")
    assert terms(user) == ["G = B (vs A)", "G = C (vs A)", "Area"]
    user.menu("undo")
    user.open(as_csv(H=np.resize(["p", "q", "p", "r", "q", "r"], 30), G=group, Area=DATA["Area"], y=DATA["Price"]))
    user.press_button("Drop G")
    assert terms(user) == ["H = q (vs p)", "H = r (vs p)", "Area"]


@pytest.mark.parametrize(
    ("cells", "fix", "kind", "first"),
    [
        (["01/02/2024", "03/04/2024", "05/06/2024"], "Read as 2024-02-01", "Date", "2024-02-01"),
        (["1.234", "2.500", "3.125"], "Read as 1234", "Number", 1234),
    ],
)
def test_a_settled_reading_stays_settled(user, cells, fix, kind, first):
    user.open("a\ty\n" + "".join(f"{cell}\t{y}\n" for cell, y in zip(cells, (2, 5, 4), strict=True)))
    user.press_button(fix)
    for chosen in (kind, "Text", kind):
        user.click_column_arrow(0)
        user.pick(chosen)
        assert chosen == "Text" or values(user.document.table)["a"][0] == first
    assert "ambiguous" not in user.screen()


def test_running_out_of_memory_in_an_edit_leaves_the_table_as_it_was(user, monkeypatch):
    user.open()
    before = values(user.document.table)
    monkeypatch.setattr(edits, "put", lambda *_: np.empty(1 << 50))
    user.type("5\n")
    assert values(user.document.table) == before and "ran out of memory" in user.screen()


def test_enter_on_an_unchanged_last_cell_joins_no_undo_step(user):
    user.open("a,y\n1,2\n2,5\n4,7\n")
    user.type("9\n")
    user.click_cell(2, 0)
    user.key(Qt.Key.Key_F2)
    user.type("\n")
    assert values(user.document.table)["a"] == [9, 2, 4]
