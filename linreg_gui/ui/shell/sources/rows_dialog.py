"""Add rows: from which files and sheets, and under which columns."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.names import distinct_names
from linreg_gui.project.combining.blocks import append_of, recorded_label
from linreg_gui.project.combining.steps import Append, TableStep
from linreg_gui.project.origin import Origin
from linreg_gui.project.sources.offers import RowOffers, row_offers
from linreg_gui.project.sources.questions import Answers, ColumnQuestion, RowsRequest, UnitQuestion
from linreg_gui.project.sources.reading import ReadSource, read_source
from linreg_gui.project.sources.replay import appends_of, stages
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.controls import button, combo, select
from linreg_gui.ui.kit.dialog import add_ticked, tick_list, ticks
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row, scrolling
from linreg_gui.ui.kit.text import ElidedLabel, label
from linreg_gui.ui.shell.read_as import ReadAsBar
from linreg_gui.ui.shell.sources.plan_dialog import PlanDialog, tick
from linreg_gui.wording.sources import Preview, column_choices, rows_preview, unit_choices

_LIST_HEIGHT = 150


class RowsDialog(PlanDialog):
    def __init__(self, document: Document, parent: QWidget, offers: RowOffers, step: TableStep | None = None) -> None:
        super().__init__(document, parent, tr("Add rows"))
        self._step = step
        self._reads: list[ReadSource] = []
        self._unread: list[str] = []
        append = append_of(step) if step else Append()
        self._answers = Answers.of(step) if step else Answers()
        labels = (recorded_label(stage.table, appends_of(stage)) for stage in stages(document.project))
        self._label_column = next(filter(None, labels), "")
        self.sources = tick_list(tr("Files and sheets"))
        self.sources.setMaximumHeight(_LIST_HEIGHT)
        self.picker = scrolling(QWidget())
        self.picker.setMaximumHeight(_LIST_HEIGHT + 30)
        self.read_as = ReadAsBar()
        self.read_as.sheet_group.setParent(self)
        self.labels = tick(tr("Record in a column where each row came from"), bool(self._label_column), self.refresh)
        self.labels.setEnabled(step is not None or not self._label_column)
        self.repeats = tick(tr("Also add the rows that repeat earlier ones"), append.keeps_repeats, self.refresh)
        self.repeats.setVisible(append.keeps_repeats)
        files = column(label(tr("Files and sheets")), self.sources, button(tr("Another file…"), self._choose_files))
        pairs = column(label(tr("Columns")), self.picker, grow=self.picker)
        lists = row(files, pairs, spacing=16, grow=(files, pairs))
        form = column(lists, row(self.read_as, STRETCH), row(self.labels, self.repeats, STRETCH, spacing=16))
        self.lay_out(form, tr("Change") if step else tr("Add"))
        self.sources.itemChanged.connect(lambda: self.refresh())
        self.sources.currentRowChanged.connect(self._show_reading)
        self.read_as.changed.connect(self._read_again)
        self._offer(offers)

    def _choose_files(self) -> None:
        if paths := prompts.files_to_open(self, tr("Add rows")):
            self.start(partial(row_offers, self.document.project, paths), self._offer)

    def _offer(self, offers: RowOffers) -> None:
        """A step that is being changed has one source, which gives way."""
        with QSignalBlocker(self.sources):
            if self._step:
                self.sources.clear()
                self._reads = []
            for read, is_likely in zip(offers.tables, offers.are_likely, strict=True):
                add_ticked(self.sources, read.source.title, is_likely)
            first_new = len(self._reads)
            self._reads += offers.tables
            self._unread += offers.unread
            self.sources.setCurrentRow(min(first_new, len(self._reads) - 1))
        self._show_reading()
        self.refresh()

    def _show_reading(self) -> None:
        read = self._reads[self.sources.currentRow()]
        self.read_as.show_origin(read.origin, read.source.understood)
        self.read_as.sheet_group.hide()
        self.read_as.setVisible(read.origin is not None)

    def _read_again(self, origin: Origin) -> None:
        place = self.sources.currentRow()

        def take(read: ReadSource) -> None:
            self._reads[place] = read
            self.refresh()

        steps = self._reads[place].source.chosen.steps
        self.start(partial(read_source, origin.source, replace(origin.options, steps=steps)), take)

    def refresh(self) -> None:
        reads = [read for read, is_ticked in zip(self._reads, ticks(self.sources), strict=True) if is_ticked]
        if not reads or (self._step and len(reads) > 1):
            self.ask_for(tr("Tick one file or sheet.") if self._step else tr("Tick the files and sheets to add."))
            return
        name = self._label_column or distinct_names([tr("Came from")], self.document.table.names.values())[0]
        append = Append((), name if self.labels.isChecked() else "", self.repeats.isChecked())
        request = RowsRequest(self.document.project, reads, append, self._answers, self._step)
        unticked = [read.source.title for read in self._reads if read not in reads]
        self.start(partial(rows_preview, request, list(self._unread), unticked), self._show_questions)

    def _show_questions(self, preview: Preview) -> None:
        self.show_preview(preview)
        self.repeats.setVisible(preview.has_repeats or self.repeats.isChecked())
        form = QFormLayout()
        form.setContentsMargins(0, 0, 4, 0)
        for question in preview.questions:
            box = self._unit_box(question) if isinstance(question, UnitQuestion) else self._column_box(question)
            name = ElidedLabel()
            name.setMaximumWidth(190)
            name.set_whole(box.accessibleName())
            form.addRow(name, box)
        self.picker.setWidget(boxed(form))

    def _column_box(self, question: ColumnQuestion) -> QComboBox:
        box = combo(question.name, column_choices(question), letters=16)
        select(box, question.chosen)
        box.activated.connect(lambda: self._answer(self._answers.with_column(question.theirs, box.currentData())))
        return box

    def _unit_box(self, question: UnitQuestion) -> QComboBox:
        name, choices = unit_choices(question)
        box = combo(name, choices, letters=16)
        select(box, question.chosen or 0.0)
        box.activated.connect(lambda: self._answer(self._answers.with_factor(question, box.currentData() or None)))
        return box

    def _answer(self, answers: Answers) -> None:
        self._answers = answers
        self.refresh()
