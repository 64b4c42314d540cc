"""Proof that an installed copy is whole: open a sample, fit it, and export, in both languages."""

import os
import sys
import time
import traceback
from collections.abc import Callable
from importlib import resources
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from linreg_gui.base.i18n import LANGUAGES, tr
from linreg_gui.data.reading.delimited import HEAD_ROWS
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.report import PDF_REPORT
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.formula import FormulaView
from linreg_gui.ui.kit.pages import PARTS
from linreg_gui.ui.shell.session import Session

_PATIENCE_SECONDS = 60


def self_test(app: QApplication, folder: Path) -> int:
    """Everything is written under `folder`; the user's own settings are not touched."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["LINREG_HOME"] = str(folder / "home")
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    try:
        _check_reading(folder)
        for code in LANGUAGES:
            preferences.remember("language", code)
            _check_session(app, folder, code, errors)
    except Exception as error:
        errors.append(error)
    outcome = "self-test failed:\n" + "".join(traceback.format_exception(errors[0])) if errors else "self-test passed"
    # A windowed program may have no standard output.
    (folder / "outcome.txt").write_text(outcome, encoding="utf-8")
    print(outcome)
    return int(bool(errors))


def _expect(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def _check_reading(folder: Path) -> None:
    path = folder / "long.csv"
    path.write_text("売上高;営業利益\n" + "1,25;2\n1,75;5\n" * HEAD_ROWS, encoding="cp932")
    column = read_file(path).table.columns[0]
    _expect(column.name == "売上高" and column.cells.numbers.sum() == 3 * HEAD_ROWS, "a long Shift_JIS file is read")


def _check_session(app: QApplication, folder: Path, code: str, errors: list[BaseException]) -> None:
    def wait_for(condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (condition() or errors):
            _expect(time.monotonic() < deadline and not window.banner.notice, f"it finishes: {window.banner.notice}")
            app.processEvents()
            time.sleep(0.005)

    session = Session(app)
    window, document = session.window, session.document
    try:
        window.opener.open_sample("rents")
        wait_for(lambda: document.finished)
        results = document.finished
        assert results is not None
        sample = results.sample
        expected = np.linalg.lstsq(np.column_stack([np.ones(len(sample)), sample.block(slice(None))]), sample.y)[0]
        _expect(all(np.allclose(run.coefficients, expected) for _, run in results.lab.runs), "both solvers are right")
        for name in (*Page, *(part for parts in PARTS.values() for part in parts)):
            window.commands.actions[name].trigger()
            wait_for(lambda: not document.workers.busy_lanes)
            window.grab()
        wait_for(lambda: len(window.findChildren(FormulaView)) > 5)
        _expect(parse_formula("1+1", sample.table).evaluate({})[0] == 2, "formulas are read")
        window.commands.actions[FIND_BETTER.command].trigger()
        wait_for(lambda: document.view.offers[0])
        workbook, report = folder / f"{code}.xlsx", folder / f"{code}.pdf"
        WORKBOOK.write(Inputs(results), workbook)
        save_project(results.project, folder / f"{code}.linreg")
        _expect(load_project(folder / f"{code}.linreg").spec == results.project.spec, "the project reads back")
        window.exporter.write(PDF_REPORT, Inputs(results), report)
        wait_for(lambda: not window.is_writing)
        _expect(
            np.allclose(read_file(workbook, ReadOptions(tr("Coefficients"))).table.columns[1].cells.numbers, expected),
            "the workbook reads back",
        )
        _expect(report.read_bytes().startswith(b"%PDF") and report.stat().st_size > 20_000, "the PDF is written")
        _expect((resources.files("linreg_gui.docs") / "manual.md").is_file(), "the manual is there")
        cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        _expect((code == "en") == tr("Cancel").isascii() == cancel.buttons()[0].text().isascii(), "it is translated")
    finally:
        window.may_close = True
        window.close()
