"""The widgets that show the words and figures of a section."""

from collections.abc import Iterator
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLabel, QTextBrowser, QWidget

from linreg_gui.state.document import Document
from linreg_gui.ui.kit.layout import clear_layout, column
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.kit.page_menu import add_page_copies
from linreg_gui.ui.kit.text import ElidedLabel, describe, label
from linreg_gui.wording.sections.base import Flow, KeyFigure, Messages, Section, Text, Tone


class TextLabel(QLabel):
    def __init__(self, role: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(40)

    def show_part(self, text: Text) -> None:
        self.setText("\n".join(text.blocks))


class TextLine(ElidedLabel):
    def show_part(self, text: Text) -> None:
        self.set_whole(" ".join(text.blocks))


class TextView(QTextBrowser):
    """For a long text, or a section of texts."""

    def __init__(self, name: str) -> None:
        super().__init__()
        describe(self, name)
        self.setFrameShape(QFrame.Shape.NoFrame)

    @property
    def has_selection(self) -> bool:
        return self.textCursor().hasSelection()

    def show_part(self, part: Text | Section) -> None:
        self.setHtml("".join(_html(part)))

    def event(self, event: QEvent) -> bool:
        """With nothing selected, Copy is the window's own, which copies the page."""
        if event.type() == QEvent.Type.ShortcutOverride and not self.has_selection:
            assert isinstance(event, QKeyEvent)
            if event.matches(QKeySequence.StandardKey.Copy):
                event.ignore()
                return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_page_copies(menu, self)
        menu.popup(event.globalPos())


class MessageList(QWidget):
    def __init__(self, document: Document, stacked: bool = True) -> None:
        super().__init__()
        self._document, self._lines, self._stacked = document, column(), stacked
        self.setLayout(self._lines)

    def show_part(self, part: Messages) -> None:
        clear_layout(self._lines)
        for message in part.messages:
            line = MessageLine(self._document, self._stacked)
            self._lines.addWidget(line)
            line.show_message(message.text, "warning" if message.is_warning else "plain", message.fixes)
            line.show()


class KeyFigureLabels:
    """Two labels, which the page lays out as it likes."""

    def __init__(self, name: str) -> None:
        self.caption, self.value = label(role="muted", wrap=True), label(role="large")
        describe(self.value, name)

    def show_part(self, figure: KeyFigure) -> None:
        self.caption.setText(figure.name)
        self.value.setText(figure.text)

    def setVisible(self, visible: bool) -> None:
        self.caption.setVisible(visible)
        self.value.setVisible(visible)


def _html(part: Text | Section) -> Iterator[str]:
    if isinstance(part, Section):
        if part.title:
            yield f"<p><b>{escape(part.title)}</b></p>"
        for inner in part:
            assert isinstance(inner, Text | Section)
            yield from _html(inner)
    elif part.flow == Flow.BULLETS:
        items = "".join(f'<li style="margin-bottom: 5px">{escape(block)}</li>' for block in part.blocks)
        yield f'<ul style="-qt-list-indent: 0; margin-left: 16px">{items}</ul>'
    else:
        for block in map(escape, part.blocks):
            yield f"<p><b>{block}</b></p>" if part.tone == Tone.STRONG else f"<p>{block}</p>"
