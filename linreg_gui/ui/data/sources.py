"""The sources of the table and the steps that made it, each with the buttons that change or remove it."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.reading.reshaping import STEP_NAMES
from linreg_gui.data.reading.source import SourceKind, Step
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.wording.sources import step_line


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
        first = project.source
        self._add_line(first.title or tr("Typed or pasted in"), self._command(tr("Use with another file…"), "use_with"))
        can_be_read_again = first.kind != SourceKind.PASTED or project.origin is not None
        for place, reshaping in enumerate(first.chosen.steps):
            buttons = [button(tr("Remove"), partial(self._read_without, place))] if can_be_read_again else []
            self._add_line(tr(STEP_NAMES[reshaping.kind]), *buttons)
        for step in project.steps:
            buttons = [button(tr("Remove"), partial(document.step_removal_wanted.emit, step))]
            if not isinstance(step.action, Step):
                buttons.insert(0, button(tr("Change…"), partial(document.step_change_wanted.emit, step)))
            self._add_line(step_line(project, step), *buttons)

    def _add_line(self, text: str, *buttons: QPushButton) -> None:
        card, words = Card(), label(text, wrap=True)
        card.setLayout(row(words, *buttons, margin=8, grow=words))
        self._lines.addWidget(card)
        card.show()

    def _read_without(self, place: int) -> None:
        chosen = self._document.project.source.chosen
        self._document.reading_wanted.emit(replace(chosen, steps=(*chosen.steps[:place], *chosen.steps[place + 1 :])))
