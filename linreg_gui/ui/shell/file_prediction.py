"""Predicting for another file: choosing it, asking what is unclear, showing and saving the result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import file_stamp
from linreg_gui.export.predicted_file import PredictedFile
from linreg_gui.export.table_file import TABLE_SUFFIXES
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.other_file import UnitDoubt, predict_file, read_like_fitted, unit_doubts
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, keep_open, owned_lane
from linreg_gui.ui.kit.destination import choose_destination
from linreg_gui.ui.predict.other_file import PREVIEW_ROWS, OtherFileDialog
from linreg_gui.ui.shell.saving import Saver
from linreg_gui.wording.listing import Value
from linreg_gui.wording.predictions import prediction_columns, unit_question


class FilePredictor(QObject):
    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._saver = saver
        self._window = window
        self._lane = owned_lane(document, self)
        follow(document.preview_wanted, self, lambda shown: self._show(*shown))

    def start(self) -> None:
        def read(fitted: Fitted, source: Path) -> tuple[Fitted, PredictedFile, list[UnitDoubt]]:
            stamp, reading = file_stamp(source), read_file(source)
            table = read_like_fitted(fitted.sample, reading.table)
            file = PredictedFile(source, stamp, replace(reading, table=table))
            return fitted, file, unit_doubts(fitted.sample, table)

        results = self._document.fresh
        if results and (source := prompts.file_to_open(self._window, tr("Predictions for another file"))):
            self._calculate(partial(read, results.exact, source), self._predict)

    def _predict(self, fitted: Fitted, file: PredictedFile, doubts: list[UnitDoubt]) -> None:
        def predicted() -> tuple[PredictedFile, list[list[Value]], list[Notice]]:
            table = file.reading.table
            predictions = predict_file(fitted, table, factors)
            added = prediction_columns(fitted.sample, table, predictions)
            chances = added[0].cells.numbers if fitted.sample.family.predicts_a_chance else None
            whole = replace(file, added=added, chances=chances)
            notices = [*predictions.notices, *table_notices(table), *file.reading.notices]
            return whole, whole.first_rows(PREVIEW_ROWS), notices

        factors = {}
        for doubt in doubts:
            question, answers = unit_question(doubt)
            if (answer := prompts.ask(self._window, question, {text: text for text in answers})) is None:
                return
            factors[doubt.feature.key] = answers[answer]
        self._calculate(predicted, self._show)

    def _show(self, file: PredictedFile, preview: list[list[Value]], notices: list[Notice]) -> None:
        def save(as_chosen: PredictedFile) -> bool:
            name = f"{self._saver.stem} - {tr('Predictions')}"
            if path := choose_destination(self._document, self._window, tr("Export"), name, TABLE_SUFFIXES, file.path):
                self._saver.write(path, partial(as_chosen.write, path))
            return path is not None

        reopen = partial(self._document.preview_wanted.emit, (file, preview, notices))
        dialog = OtherFileDialog(self._window, self._document, file, preview, notices, save)
        keep_open(self._document, dialog, reopen)

    def _calculate(self, work: Callable[[], tuple[Any, ...]], done: Callable[..., object]) -> None:
        self._lane.queue(
            Job(work, lambda outcome: done(*outcome), self._document.refused.emit, label=tr("Calculating…"))
        )
