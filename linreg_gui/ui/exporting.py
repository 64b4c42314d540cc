"""The Export menu's work. Only results that belong to the table on screen are handed over."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_gui.analysis.findings import table_notices
from linreg_gui.analysis.other_file import UnitQuestion, predict_table, read_like_fitted, unit_questions
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Value
from linreg_gui.data.reading import read_file
from linreg_gui.export.coefficients import write_coefficients_csv, write_coefficients_xlsx
from linreg_gui.export.excel_formula import ExcelFormula, excel_formula, is_located
from linreg_gui.export.predicted_file import PredictedFile, file_stamp
from linreg_gui.export.summary import write_json
from linreg_gui.export.workbook import write_workbook
from linreg_gui.i18n import later, tr
from linreg_gui.notices import Notice, Refusal, notice
from linreg_gui.ui.dialogs import prompts
from linreg_gui.ui.dialogs.other_file import PREVIEW_ROWS, OtherFileDialog
from linreg_gui.ui.document import Document
from linreg_gui.ui.jobs import Job, Lane
from linreg_gui.ui.saving import Saver, choose_destination

_COEFFICIENT_WRITERS = {
    ".csv": ("CSV", write_coefficients_csv),
    ".xlsx": (later("Excel workbook"), write_coefficients_xlsx),
    ".json": ("JSON", write_json),
}


class Exporter(QObject):
    copied = Signal()
    formula_copied = Signal(str)
    workbook_advised = Signal(object)

    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._saver, self._window = document, saver, window
        self.lane = Lane(document.workers, self)
        self.is_drawing = False

    @property
    def is_possible(self) -> bool:
        return self._document.finished is not None and self._document.finished.run.status != "diverged"

    def copy(self, as_text: Callable[[Results], str]) -> None:
        if results := self._results():
            try:
                QGuiApplication.clipboard().setText(as_text(results))
                self.copied.emit()
            except Refusal as refusal:
                self._document.refused.emit(refusal.notice)

    def copy_formula(self) -> None:
        def done(formula: ExcelFormula) -> None:
            QGuiApplication.clipboard().setText(formula.text)
            self.formula_copied.emit(formula.directions)

        def failed(refusal: Notice) -> None:
            (self._document.refused if refusal.code == "bad_cell_address" else self.workbook_advised).emit(refusal)

        if (results := self._results()) is None:
            return
        first_cell = None
        if not is_located(results.project):
            columns = results.study.table.columns
            question = tr(
                "Which cell of your sheet holds the first value of “{column}”?",
                column=next((column for column in columns if column.place), columns[0]).name,
            )
            if (first_cell := prompts.ask_text(self._window, tr("Excel formula"), question, "A2")) is None:
                return
        self.lane.queue(Job(partial(excel_formula, results, first_cell), done, failed, label=tr("Copying…")))

    def coefficients(self) -> None:
        kinds = {suffix: tr(name) for suffix, (name, _) in _COEFFICIENT_WRITERS.items()}
        if (results := self._results()) and (path := self._ask(tr("Coefficients"), kinds)):
            self._saver.write(path, partial(_COEFFICIENT_WRITERS[path.suffix.lower()][1], results, path))

    def workbook(self) -> None:
        if (results := self._results()) and (path := self._ask(tr("Results"), {".xlsx": tr("Excel workbook")})):
            study, point = self._document.prediction_point or (None, None)
            self._saver.write(path, partial(write_workbook, results, path, point if study is results.study else None))

    def report(self, suffix: str) -> None:
        if (results := self._results()) and (path := self._ask(tr("Report"), {suffix: suffix[1:].upper()})):
            self.write_report(results, path)

    def write_report(self, results: Results, path: Path) -> None:
        from linreg_gui.ui import report

        def draw(pictures: report.Pictures) -> None:
            self.is_drawing = True
            report.draw_figures(results, pictures, self._document.cost_view, self, write)

        def write(figures: report.Drawings) -> None:
            self.is_drawing = False
            self._saver.write(path, partial(report.write_report, results, path, figures))

        self.lane.queue(Job(partial(report.prepare, results), draw, self._document.refused.emit, label=tr("Saving…")))

    def predict_other_file(self) -> None:
        def read(results: Results, source: Path) -> tuple[PredictedFile, list[UnitQuestion]]:
            stamp, reading = file_stamp(source), read_file(source)
            table = read_like_fitted(results.study, reading.table)
            return PredictedFile(source, stamp, replace(reading, table=table)), unit_questions(results.study, table)

        results = self._document.fresh
        if results and (source := prompts.file_to_open(self._window, tr("Predictions for another file"))):
            self._calculate(partial(read, results, source), lambda found: self._predict(results, *found))

    def _predict(self, results: Results, file: PredictedFile, questions: list[UnitQuestion]) -> None:
        def predicted() -> tuple[PredictedFile, list[list[Value]], list[Notice]]:
            added, notices = predict_table(results, file.reading.table, factors)
            whole = replace(file, added=added)
            notices += [*table_notices(file.reading.table), *file.reading.notices]
            return whole, list(islice(whole.rows(), PREVIEW_ROWS)), notices

        factors = {}
        for asked in questions:
            if (answer := prompts.ask(self._window, asked.question, {text: text for text in asked.answers})) is None:
                return
            factors[asked.key] = asked.answers[answer]
        self._calculate(predicted, lambda found: self._show_predictions(*found))

    def _show_predictions(self, file: PredictedFile, preview: list[list[Value]], notices: list[Notice]) -> None:
        def save() -> bool:
            if path := self._ask(tr("Predictions"), {".xlsx": tr("Excel workbook"), ".csv": "CSV"}, file.path):
                self._saver.write(path, partial(file.write, path))
            return path is not None

        OtherFileDialog(self._window, file, preview, notices, save).show()

    def _calculate(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        self.lane.queue(Job(work, done, self._document.refused.emit, label=tr("Calculating…")))

    def _results(self) -> Results | None:
        if not self.is_possible:
            self._document.refused.emit(notice("diverged_export" if self._document.finished else "not_ready"))
            return None
        return self._document.finished

    def _ask(self, what: str, kinds: dict[str, str], *sources: Path) -> Path | None:
        return choose_destination(
            self._document, self._window, tr("Export"), f"{self._saver.stem} - {what}", kinds, *sources
        )
