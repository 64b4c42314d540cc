"""What differs between Windows, macOS and Linux."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from linreg_gui.base.atomic import long_path, safe_stem, write_text
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.export.table_file import write_table
from tests.helpers import refusal_of

windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows locks files so")
TEXT = "面積,価格\n1,3\n2,5\n4,8\n7,16\n"
COMMAND = [sys.executable, "-c", "import sys; from linreg_gui.cli.command import run; sys.exit(run())", "fit"]


@contextmanager
def held_open(path, share):
    """Excel shares a file for reading (1); some programs not at all (0)."""
    create = ctypes.windll.kernel32.CreateFileW
    create.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(create(str(path), 0x80000000, share, None, 3, 0, None))
    try:
        yield
    finally:
        ctypes.windll.kernel32.CloseHandle(handle)


@windows_only
def test_a_file_that_excel_has_open_is_read_but_never_half_written(csv_file):
    path = csv_file(TEXT)
    with held_open(path, 1):
        table = read_file(path).table
        assert refusal_of(write_table, table, path).code == "file_locked"
    with held_open(path, 0):
        assert refusal_of(read_file, path).code == "unreadable"
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == (TEXT, [path])


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Price/Area: 2024?", "Price Area 2024"),
        ("CON", "_CON"),
        ("nul.old", "_nul.old"),
        ("Control", "Control"),
        ("...", "linreg"),
        ("売上" * 99, "売上" * 35),
    ],
)
def test_a_suggested_name_is_allowed_everywhere(name, stem, tmp_path):
    assert safe_stem(name) == stem
    write_text("x", tmp_path / f"{stem}.csv")
    assert [path.name for path in tmp_path.iterdir()] == [f"{stem}.csv"]


def test_a_long_japanese_path_and_a_pipe_under_code_page_932(tmp_path):
    folder = tmp_path.joinpath(*["第１四半期の売上 ソ表" * 5] * 5)
    long_path(folder).mkdir(parents=True)
    long_path(folder / "データ.csv").write_text(TEXT.replace("面積", "面積²"), encoding="utf-8")
    done = subprocess.run(
        [*COMMAND, folder / "データ.csv", "--json", "--export", folder / "結果.xlsx"],
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONIOENCODING": "cp932"},
    )
    assert json.loads(done.stdout.decode("utf-8"))["coefficients"][1]["term"] == "面積²"
    assert len(read_file(long_path(folder / "結果.xlsx"), ReadOptions("Data")).table) == 4


def test_the_finders_event_names_a_file():
    code = (
        "from linreg_gui.ui.app import Application, QFileOpenEvent; app = Application([]); "
        "app.file_wanted.connect(lambda path: print(path.name)); app.sendEvent(app, QFileOpenEvent('a.linreg'))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b"a.linreg"
