"""The Export menu's work: getting each export the inputs that it needs. Only finished results are handed over."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.table import Table
from linreg_gui.export.formats.base import Copied, Export, Inputs, Need, Renderer
from linreg_gui.export.formats.excel_formula import is_located
from linreg_gui.export.formats.report import REPORT
from linreg_gui.export.formats.workbook import LIGHT_WORKBOOK, WORKBOOK
from linreg_gui.export.guard import DIVERGED_EXPORT, NOT_READY
from linreg_gui.export.pages import Figure
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.destination import choose_destination
from linreg_gui.ui.shell.report_dialog import ReportDialog
from linreg_gui.ui.shell.saving import Saver
from linreg_gui.wording.report.chapters import Chapter, report_chapters
from linreg_gui.wording.sections.base import Section

_SLOW_CELLS = 2_000_000


class Exporter(QObject):
    copied = Signal(object)
    """With the `Copied`."""

    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._saver, self._window = document, saver, window
        self.lane = owned_lane(document, self)
        self.drawings_under_way = 0

    def is_possible(self, export: Export) -> bool:
        return self._document.finished is not None and export.is_possible(self._document.finished)

    def export(self, export: Export) -> None:
        document = self._document
        if (results := document.finished) is None or not export.is_possible(results):
            document.refused.emit(DIVERGED_EXPORT() if results else NOT_READY())
            return
        inputs = Inputs(results, self._typed_point(results))
        if Need.FIRST_CELL in export.needs and not is_located(results.project):
            if (first_cell := self._ask_first_cell(results.sample.table)) is None:
                return
            inputs = replace(inputs, first_cell=first_cell)
        if export.copier:
            self.lane.queue(Job(partial(export.copy, inputs), self._put, document.refused.emit, label=tr("Copying…")))
        elif export is WORKBOOK:
            self._save_workbook(inputs)
        elif export is REPORT:
            self._draw(export, inputs, self._preview)
        elif path := self._choose_path(export):
            self.write(export, inputs, path)

    def write(self, export: Export, inputs: Inputs, path: Path) -> None:
        if inputs.renderer or {Need.REPORT_FIGURES, Need.LAB_FIGURES}.isdisjoint(export.needs):
            self._saver.write(path, partial(export.write, inputs, path))
        else:
            self._draw(export, inputs, lambda drawn: self.write(export, drawn, path))

    def _choose_path(self, export: Export, variant: prompts.Variant | None = None) -> Path | None:
        name = f"{self._saver.stem} - {tr(export.file_word)}"
        return choose_destination(self._document, self._window, tr("Export"), name, export.writers, variant=variant)

    def _save_workbook(self, inputs: Inputs) -> None:
        suggested = self._ask_which_workbook(inputs.results.sample)
        if suggested and (chosen := self._choose_workbook(suggested)):
            workbook, path = chosen
            self.write(workbook, inputs, path)

    def _choose_workbook(self, suggested: Export) -> tuple[Export, Path] | None:
        """Leaving the data out is a file type in the dialog."""
        light = prompts.Variant(tr("Excel workbook without the data sheet"), suggested is LIGHT_WORKBOOK)
        if path := self._choose_path(WORKBOOK, light):
            return LIGHT_WORKBOOK if light.is_chosen else WORKBOOK, path
        return None

    def _save_report(self, inputs: Inputs, workbook: Export | None) -> bool:
        """The workbook goes beside the report, under the same name unless that is taken."""
        if (path := self._choose_path(REPORT)) is None:
            return False
        works = {path: partial(REPORT.write, inputs, path)}
        if workbook:
            beside = path.with_suffix(".xlsx")
            is_taken = os.path.lexists(beside) or any(
                beside.name == source.name for source in inputs.results.project.sources
            )
            chosen = self._choose_workbook(workbook) if is_taken else (workbook, beside)
            if chosen is None:
                return False
            workbook, beside = chosen
            works[beside] = partial(workbook.write, inputs, beside)
        self._saver.write_all(works)
        return True

    def _preview(self, inputs: Inputs) -> None:
        def show(figures: Sequence[Figure]) -> None:
            is_large = _is_large(inputs.results.sample)
            ReportDialog(self._document, self._window, inputs, figures, self._save_report, is_large).open()

        assert inputs.renderer is not None
        self.lane.queue(Job(inputs.renderer.figures, show, self._document.refused.emit, label=tr("Calculating…")))

    def _draw(self, export: Export, inputs: Inputs, then: Callable[[Inputs], object]) -> None:
        # The plotting library would hold up the start.
        from linreg_gui.ui.rendering import figures

        def draw(chapters: Sequence[Chapter] | None) -> None:
            self.drawings_under_way += 1
            view = self._document.view
            if chapters is None:
                plots = figures.lab_plots(inputs.results, view)
            else:
                # Those that are not ticked are drawn too, so that ticking one shows it at once.
                plots = figures.section_plots(Section("", {part.key: part.section for part in chapters}), view)
            figures.draw(plots, self, partial(done, chapters))

        def done(chapters: Sequence[Chapter] | None, renderer: Renderer) -> None:
            self.drawings_under_way -= 1
            then(replace(inputs, chapters=chapters, renderer=renderer))

        def prepare() -> Sequence[Chapter] | None:
            return report_chapters(inputs.results) if Need.REPORT_FIGURES in export.needs else None

        self.lane.queue(Job(prepare, draw, self._document.refused.emit, label=tr("Calculating…")))

    def _typed_point(self, results: Results) -> dict[int, float]:
        view = self._document.view
        point = view.typed_point(results.sample)
        if reliability := results.exact.reliability:
            point |= reliability.typed_point(view.typed)
        return point

    def _ask_which_workbook(self, sample: Sample) -> Export | None:
        """Only a large table is asked about."""
        if not _is_large(sample):
            return WORKBOOK
        question = tr(
            "With its {rows} rows of data the workbook will be large, and slow to write and to open.",
            rows=len(sample.table),
        )
        answer = prompts.ask(
            self._window, question, {"light": tr("Leave the data out"), "whole": tr("Include the data")}
        )
        if not answer:
            return None
        return LIGHT_WORKBOOK if answer == "light" else WORKBOOK

    def _ask_first_cell(self, table: Table) -> str | None:
        first = next((column for column in table.columns if column.place), table.columns[0])
        question = tr("Which cell of your sheet holds the first value of “{column}”?", column=first.name)
        return prompts.ask_text(self._window, tr("Excel formula"), question, "A2")

    def _put(self, copied: Copied) -> None:
        QGuiApplication.clipboard().setText(copied.text)
        self.copied.emit(copied)


def _is_large(sample: Sample) -> bool:
    return len(sample.table) * len(sample.spec.keys) > _SLOW_CELLS
