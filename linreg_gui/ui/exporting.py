"""The Export menu's work. Only results that belong to the table on screen are handed over."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_gui.analysis.findings import table_notices
from linreg_gui.analysis.prediction import predict_table
from linreg_gui.analysis.results import Results
from linreg_gui.data.reading import read_file
from linreg_gui.data.table import Table
from linreg_gui.export.coefficients import write_coefficients_csv, write_coefficients_xlsx
from linreg_gui.export.summary import write_json
from linreg_gui.export.table_file import write_table
from linreg_gui.export.workbook import write_workbook
from linreg_gui.i18n import later, tr
from linreg_gui.notices import Notice, Refusal, notice
from linreg_gui.ui.dialogs import prompts
from linreg_gui.ui.dialogs.other_file import OtherFileDialog
from linreg_gui.ui.document import Document
from linreg_gui.ui.jobs import Job, Lane
from linreg_gui.ui.saving import Saver

_COEFFICIENT_WRITERS = {
    ".csv": ("CSV", write_coefficients_csv),
    ".xlsx": (later("Excel workbook"), write_coefficients_xlsx),
    ".json": ("JSON", write_json),
}


class Exporter(QObject):
    copied = Signal()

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
            report.draw_figures(results, pictures, self, write)

        def write(figures: report.Drawings) -> None:
            self.is_drawing = False
            self._saver.write(path, partial(report.write_report, results, path, figures))

        self.lane.queue(Job(partial(report.prepare, results), draw, self._document.refused.emit, label=tr("Saving…")))

    def predict_other_file(self) -> None:
        def predicted(results: Results, source: Path) -> tuple[Table, list[Notice]]:
            reading = read_file(source)
            table, notices = predict_table(results, reading.table)
            return table, [*notices, *table_notices(reading.table), *reading.notices]

        results = self._document.fresh
        if results and (source := prompts.file_to_open(self._window, tr("Predictions for another file"))):
            self.lane.queue(
                Job(
                    partial(predicted, results, source),
                    self._show_predictions,
                    self._document.refused.emit,
                    label=tr("Calculating…"),
                )
            )

    def _show_predictions(self, predicted: tuple[Table, list[Notice]]) -> None:
        def save() -> bool:
            if path := self._ask(tr("Predictions"), {".xlsx": tr("Excel workbook"), ".csv": "CSV"}):
                self._saver.write(path, partial(write_table, predicted[0], path))
            return path is not None

        OtherFileDialog(self._window, *predicted, save).show()

    def _results(self) -> Results | None:
        if not self.is_possible:
            self._document.refused.emit(notice("diverged_export" if self._document.finished else "not_ready"))
            return None
        return self._document.finished

    def _ask(self, what: str, kinds: dict[str, str]) -> Path | None:
        return prompts.file_to_save(self._window, tr("Export"), f"{self._saver.stem} - {what}", kinds)
