"""Work is never lost."""

import random
import subprocess
import sys
import time

import pytest

from linreg_gui.project.storage.file import load_project
from linreg_gui.state.origin import ProjectFile
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell import recovery
from tests.helpers import contents

# Edits, autosaves and saves as fast as it can, and reports each autosave once it is on disk.
EDITOR = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from linreg_gui.project.storage.file import save_project
from linreg_gui.data import edits
from linreg_gui.ui.shell import recovery
from linreg_gui.state.document import Document
from tests.helpers import as_csv, flats, project_of

app, document, recovery.DELAY_SECONDS = QCoreApplication(), Document(), 0
autosaver = recovery.Autosaver(document)
document.open(project_of(as_csv(**flats(300))))
for number in range(1000, 10**6):
    document.edit(lambda table: edits.put(table, 0, 0, [[str(number), str(number)]]))
    save_project(document.project, Path(sys.argv[1]))
    app.processEvents()
    document.workers.poll()
    if autosaver.saved:
        print(int(autosaver.saved[0].table.columns[0].value(0)), flush=True)
"""


def autosaves():
    return sorted(path.name for path in (preferences.data_folder() / "recovery").iterdir() if path.suffix != ".lock")


def kill_while_editing(path, delay):
    """Returns the last edit that was known to be autosaved."""
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], stdout=subprocess.PIPE, text=True) as editor:
        first = editor.stdout.readline()
        time.sleep(delay)
        editor.kill()
        return int((first + editor.stdout.read()).split("\n")[-2])


def test_fifty_kills_never_leave_a_project_unreadable_or_lose_the_last_autosave(tmp_path, qapp):
    rng = random.Random(0)
    for _ in range(50):
        last = kill_while_editing(tmp_path / "p.linreg", rng.uniform(0, 0.15))
        orphan = next(recovery.claim_orphans())
        for path in (tmp_path / "p.linreg", orphan.path):
            area, age = (column.value(0) for column in load_project(path).table.columns[:2])
            assert area == age >= last
        orphan.discard()
    assert autosaves() == []


@pytest.mark.parametrize("answer", ["restore", "discard", None])
def test_work_is_offered_back_after_a_crash(user, answer):
    last = kill_while_editing(user.folder / "p.linreg", 0)
    user.answers.append(answer)
    user.session.offer_recovery()
    user.settle()
    assert user.document.is_open == user.window.isWindowModified() == (answer == "restore")
    assert bool(autosaves()) == (answer != "discard")
    if answer == "restore":
        assert user.document.table.columns[0].value(0) >= last


def test_a_live_windows_autosave_is_its_own_and_goes_when_it_is_saved_or_closed(user, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_SECONDS", 0)
    user.open()
    for finish in (lambda: user.menu("save", user.folder / "p.linreg"), lambda: user.menu("quit", "discard")):
        user.type("77\n")
        user.bot.waitUntil(lambda: user.session.autosaver.saved == (user.document.project, None))
        assert contents(load_project(user.session.autosaver.slot.path).table) == contents(user.document.table)
        assert not list(recovery.claim_orphans())
        finish()
        assert autosaves() == []


def test_recovered_work_remembers_its_project_file(user):
    user.open()
    recovery.Slot(user.session.autosaver.slot.path.with_stem("crashed")).write(
        user.document.project, recovery.About("p.linreg", ProjectFile(user.folder / "p.linreg", None))
    )
    user.answers.append("restore")
    user.session.offer_recovery()
    user.settle()
    assert (user.document.path, user.window.isWindowModified()) == (user.folder / "p.linreg", True)


def test_a_saved_project_reopens_with_its_runs(user):
    user.open()
    user.menu("compare_rates")
    before = user.document.results
    user.menu("save", user.folder / "p.linreg")
    (user.folder / "flats.csv").unlink()
    user.menu("blank")
    user.menu("open", user.folder / "p.linreg")
    assert [(kept, run.status) for kept, run in user.document.results.lab.runs] == [
        (kept, run.status) for kept, run in before.lab.runs
    ]
    assert user.window.windowTitle().startswith("p.linreg") and not user.window.isWindowModified()
