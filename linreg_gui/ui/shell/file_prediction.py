"""Opening another file for New rows, and saving new rows with their predictions."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.export.predicted_file import write_predicted
from linreg_gui.export.table_file import TABLE_SUFFIXES
from linreg_gui.fitting.predicting.row_choice import ChosenRows, RowOrder, RowsFrom, read_other_rows
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.destination import choose_destination
from linreg_gui.ui.shell.saving import Saver
from linreg_gui.wording.topics.new_rows import reports_other_file


class FilePredictor(QObject):
    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._saver = saver
        self._window = window
        self._lane = owned_lane(document, self)
        follow(document.predictions_save_wanted, self, self._save)
        follow(document.opened, self, self._lane.drop)

    def start(self) -> None:
        if self._document.fresh and (path := prompts.file_to_open(self._window, tr("Predictions for another file"))):
            self.open(path)

    def open(self, path: Path) -> None:
        results = self._document.fresh
        if results and self._may_replace_by(path):
            read = partial(read_other_rows, path, results.sample, results.project.other_rows)
            self._lane.replace(Job(read, self._show, self._document.refused.emit, label=tr("Calculating…")))

    def _may_replace_by(self, path: Path) -> bool:
        project = self._document.project
        if project.other_rows is None or not reports_other_file(project.report):
            return True
        question = tr(
            "The report has an answer for {file}, and a project keeps one such file. Replace it with the answer for "
            "{new}?",
            file=project.other_rows.name,
            new=path.name,
        )
        return prompts.ask(self._window, question, {"replace": tr("Replace the answer")}) is not None

    def _show(self, other: OtherRows) -> None:
        self._document.view.controls["new rows"] = RowsFrom.OTHER_FILE
        self._document.change(lambda project: replace(project, other_rows=other))
        self._document.command_wanted.emit("new_rows")

    def _save(self, chosen: ChosenRows, order: RowOrder) -> None:
        other, name = self._document.project.other_rows, f"{self._saver.stem} - {tr('Predictions')}"
        sources: list[Path] = [other.opened.path] if other and other.opened else []
        if path := choose_destination(self._document, self._window, tr("Export"), name, TABLE_SUFFIXES, *sources):
            self._saver.write(path, partial(write_predicted, chosen, order, path))
