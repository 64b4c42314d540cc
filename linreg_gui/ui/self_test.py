"""Proof that an installed copy is whole: open a sample, fit it, and export, in both languages."""

import os
import sys
import time
import traceback
import zipfile
from collections.abc import Callable
from dataclasses import replace
from importlib import resources
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import LANGUAGES, tr
from linreg_gui.data.reading.delimited import HEAD_ROWS
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.report import REPORT
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.export.table_file import write_table
from linreg_gui.fitting.predicting.row_choice import read_other_rows
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.origin import Origin
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.project import blank_project
from linreg_gui.project.sources.swapping import plan_swap
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.state.loading import load_origin
from linreg_gui.state.view import Page
from linreg_gui.ui.data.explore import ExplorePage
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.formula import FormulaView
from linreg_gui.ui.kit.pages import PARTS
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.shell.session import Session
from linreg_gui.ui.shell.sources.plan_dialog import PlanDialog
from linreg_gui.wording.questions import QUESTIONS

_PATIENCE_SECONDS = 60
# A report that has lost its pictures or its fonts is smaller.
_SMALLEST_PDF_BYTES = 20_000
_PAGES_WITH_ANSWERS = "new_rows", "what_if", "why", "contributions", "explain", "models", "explore"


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
    return 1 if errors else 0


def _expect(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def _check_reading(folder: Path) -> None:
    path = folder / "long.csv"
    path.write_text("売上高;営業利益\n" + "1,25;2\n1,75;5\n" * HEAD_ROWS, encoding="cp932")
    column = read_file(path).table.columns[0]
    _expect(column.name == "売上高" and column.cells.numbers.sum() == 3 * HEAD_ROWS, "a long Shift_JIS file is read")


def _check_session(app: QApplication, folder: Path, code: str, errors: list[BaseException]) -> None:
    session = Session(app)
    trial = _Trial(app, session, errors)
    try:
        results = trial.fit_sample()
        trial.visit_pages()
        _expect(parse_formula("1+1", results.sample.table).evaluate({})[0] == 2, "formulas are read")
        trial.search()
        _check_workbook(results, folder / f"{code}.xlsx")
        _check_project_file(results, folder / f"{code}.linreg")
        trial.write_report(results, folder / f"{code}.pdf")
        _check_answers(trial, results, folder / f"{code}-answers")
        yes_or_no = trial.fit_yes_or_no()
        _check_odds_ratios(yes_or_no, folder / f"{code}-yes-no.xlsx")
        _check_project_file(yes_or_no, folder / f"{code}-yes-no.linreg")
        trial.write_report(yes_or_no, folder / f"{code}-yes-no.pdf")
        _check_project_file(trial.combine_sheets(folder / f"{code}-sheets.xlsx"), folder / f"{code}-sheets.linreg")
        _expect((resources.files("linreg_gui.docs") / "manual.md").is_file(), "the manual is there")
        _check_translation(code)
    finally:
        session.window.may_close = True
        session.window.close()


def _check_answers(trial: "_Trial", results: Results, stem: Path) -> None:
    """The model's own rows stand in for another file."""
    other, book = stem.with_suffix(".csv"), stem.with_suffix(".xlsx")
    write_table(results.sample.table, other)
    answered = trial.add_answers(read_other_rows(other, results.sample, None))
    _expect(len(answered.project.report.added) == len(_PAGES_WITH_ANSWERS), "each page's answer is added")
    trial.write_report(answered, stem.with_suffix(".pdf"))
    WORKBOOK.write(Inputs(answered), book)
    with zipfile.ZipFile(book) as archive:
        _expect(b"SUMPRODUCT(1*" in archive.read("xl/worksheets/sheet2.xml"), "the total of new rows is a formula")
    _check_project_file(answered, stem.with_suffix(".linreg"))
    trial.forget_answers()


class _Trial:
    """The checks that work the window, and so must wait for it."""

    def __init__(self, app: QApplication, session: Session, errors: list[BaseException]) -> None:
        self._app = app
        self._window = session.window
        self._document = session.document
        self._errors = errors

    def fit_sample(self) -> Results:
        results = self._open_sample("rents")
        expected = _numpy_coefficients(results.sample)
        _expect(all(np.allclose(run.coefficients, expected) for _, run in results.lab.runs), "both solvers are right")
        return results

    def fit_yes_or_no(self) -> Results:
        results = self._open_sample("customers")
        sample = results.sample
        design = _design(sample)
        misses = 1 / (1 + np.exp(-design @ results.exact.coefficients)) - sample.y
        _expect(np.allclose(misses @ design / np.abs(design).sum(axis=0), 0), "the likelihood is at its maximum")
        return results

    def _open_sample(self, name: str) -> Results:
        before = self._document.finished
        self._window.opener.open_sample(name)
        self._wait_for(lambda: self._document.finished not in (None, before))
        results = self._document.finished
        assert results is not None
        return results

    def combine_sheets(self, path: Path) -> Results:
        """With what each dialog proposes."""
        _write_sheets(path)
        document = self._document
        document.open(load_origin(Origin(path)).project)
        for command in ("add_rows", "add_columns", "summarise"):
            self._window.commands.actions[command].trigger()
            self._wait_for(lambda: self._ready_dialog() is not None)
            if dialog := self._ready_dialog():
                dialog.grab()
                dialog.confirm.click()
        _expect(len(document.project.steps) == 3 and len(document.table) == 4, "two sheets of rows make four shops")
        _expect(document.reload(plan_swap(document.project, path)), "the project takes another file")
        self._wait_for(lambda: document.finished)
        results = document.finished
        assert results is not None
        # Or the window would go on watching the file once its session has ended.
        document.open(blank_project())
        return results

    def _ready_dialog(self) -> PlanDialog | None:
        dialogs = self._window.findChildren(PlanDialog)
        return next((dialog for dialog in dialogs if dialog.isVisible() and dialog.confirm.isEnabled()), None)

    def visit_pages(self) -> None:
        for name in (
            *Page,
            *(question.command for question in QUESTIONS),
            *(part for parts in PARTS.values() for part in parts),
        ):
            self._window.commands.actions[name].trigger()
            self._wait_for(lambda: not self._document.workers.busy_lanes)
            self._window.grab()
        self._wait_for(lambda: len(self._window.findChildren(FormulaView)) > 5)

    def add_answers(self, other: OtherRows) -> Results:
        self._document.change(lambda project: replace(project, other_rows=other))
        for name in _PAGES_WITH_ANSWERS:
            self._window.commands.actions[name].trigger()
            if isinstance(explore := self._window.workspace.visible_section_page(), ExplorePage):
                explore.show_descriptives()
            self._wait_for(lambda: self._document.finished and self._answering_page())
            self._window.grab()
            if page := self._answering_page():
                page.toggle_in_report()
        self._wait_for(lambda: self._document.finished)
        results = self._document.finished
        assert results is not None
        return results

    def forget_answers(self) -> None:
        """Or the next sample would ask whether to save them."""
        while self._document.history.can_undo:
            self._document.undo()

    def _answering_page(self) -> SectionPage | None:
        page = self._window.workspace.visible_section_page()
        return page if page and page.is_in_report() is not None else None

    def search(self) -> None:
        self._window.commands.actions[FIND_BETTER.command].trigger()
        self._wait_for(lambda: self._document.view.offers[0])

    def write_report(self, results: Results, path: Path) -> None:
        self._window.exporter.write(REPORT, Inputs(results), path)
        self._wait_for(lambda: not self._window.is_writing)
        pdf = path.read_bytes()
        _expect(pdf.startswith(b"%PDF") and len(pdf) > _SMALLEST_PDF_BYTES, "the PDF is written")

    def _wait_for(self, condition: Callable[[], object]) -> None:
        banner = self._window.banner
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (condition() or self._errors):
            _expect(time.monotonic() < deadline and not banner.notice, f"it finishes: {banner.notice}")
            self._app.processEvents()
            time.sleep(0.005)


def _write_sheets(path: Path) -> None:
    from xlsxwriter import Workbook

    shops = ["North", "East", "South", "West"]
    sheets: dict[str, list[list[object]]] = {
        month: [["Shop", "Sales"], *([shops[day % 4], start + day * day + 0.5] for day in range(12))]
        for month, start in (("April", 100), ("May", 300))
    }
    sheets["Shops"] = [["Shop", "Area"], *([shop, 20.5 + 7 * place] for place, shop in enumerate(shops))]
    with Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, cells in enumerate(rows):
                sheet.write_row(place, 0, cells)


def _design(sample: Sample) -> Array:
    return np.column_stack([np.ones(len(sample)), sample.block(slice(None))])


def _numpy_coefficients(sample: Sample) -> Array:
    return np.linalg.lstsq(_design(sample), sample.y)[0]


def _check_workbook(results: Results, path: Path) -> None:
    WORKBOOK.write(Inputs(results), path)
    coefficients = read_file(path, ReadOptions(tr("Coefficients"))).table.columns[1].cells.numbers
    _expect(np.allclose(coefficients, _numpy_coefficients(results.sample)), "the workbook reads back")


def _check_odds_ratios(results: Results, path: Path) -> None:
    WORKBOOK.write(Inputs(results), path)
    columns = {column.name: column for column in read_file(path, ReadOptions(tr("Coefficients"))).table.columns}
    ratios = columns[tr("Odds ratio")].cells.numbers[1:]
    _expect(np.allclose(np.log(ratios), results.exact.coefficients[1:]), "the odds ratios read back")


def _check_project_file(results: Results, path: Path) -> None:
    save_project(results.project, path)
    _expect(load_project(path).spec == results.project.spec, "the project reads back")


def _check_translation(code: str) -> None:
    """Of our own words, and of Qt's."""
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    for cancel in (tr("Cancel"), box.buttons()[0].text()):
        _expect(cancel.isascii() == (code == "en"), "it is translated")
