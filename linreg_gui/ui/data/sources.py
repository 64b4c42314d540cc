"""The sources of the table and the steps that made it, each with the buttons that change or remove it."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.reshaping import STEP_NAMES
from linreg_gui.data.reading.source import SourceKind, Step
from linreg_gui.project.sources.replay import appends_of, stages
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.wording.sources import step_line

_RESHAPE_AGAIN = later("To change it, remove it and reshape the table again.")


class SourcesPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._lines = column(spacing=6)
        titles = {"add_columns": tr("Add columns…"), "add_rows": tr("Add rows…"), "summarise": tr("Summarise…")}
        buttons = row(*(self._command(title, command) for command, title in titles.items()), STRETCH)
        describe(self, tr("Sources and steps"))
        self.setLayout(column(scrolling(boxed(column(self._lines, buttons, STRETCH))), margin=10))
        follow(document.project_changed, self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _command(self, title: str, command: str) -> QPushButton:
        return button(title, partial(self._document.command_wanted.emit, command))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        document, project = self._document, self._document.project
        clear_layout(self._lines)
        self._add_first_source()
        for step in project.steps:
            remove = button(tr("Remove"), partial(document.step_removal_wanted.emit, step))
            if isinstance(step.action, Step):
                self._add_line(step_line(project, step), remove, reason=tr(_RESHAPE_AGAIN))
            else:
                change = button(tr("Change…"), partial(document.step_change_wanted.emit, step))
                self._add_line(step_line(project, step), change, remove)

    def _add_first_source(self) -> None:
        project = self._document.project
        first = project.source
        title = first.title or tr("Typed or pasted in")
        swap = self._command(tr("Use with another file…"), "use_with")
        if appends_of(stages(project)[0]):
            self._add_line(title, swap, button(tr("Remove"), partial(self._document.step_removal_wanted.emit, None)))
        else:
            self._add_line(title, swap, reason=tr("It can't be removed, since the table would have no rows."))
        can_be_read_again = first.kind != SourceKind.PASTED or project.origin is not None
        for place, reshaping in enumerate(first.chosen.steps):
            name = tr(STEP_NAMES[reshaping.kind])
            if can_be_read_again:
                remove = button(tr("Remove"), partial(self._read_without, place))
                self._add_line(name, remove, reason=tr(_RESHAPE_AGAIN))
            else:
                self._add_line(name, reason=tr("It can't be removed, since there is no file to read again."))

    def _add_line(self, text: str, *buttons: QPushButton, reason: str = "") -> None:
        """The reason tells why a button is missing."""
        card, words = Card(), column(label(text, wrap=True), spacing=2)
        if reason:
            words.addWidget(label(reason, "muted", wrap=True))
        card.setLayout(row(words, *buttons, margin=8, grow=words))
        self._lines.addWidget(card)
        card.show()

    def _read_without(self, place: int) -> None:
        chosen = self._document.project.source.chosen
        self._document.reading_wanted.emit(replace(chosen, steps=(*chosen.steps[:place], *chosen.steps[place + 1 :])))
