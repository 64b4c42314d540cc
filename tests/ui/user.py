"""Driving the window with the mouse and the keyboard. Only modal dialogs are answered for it."""

from collections import deque

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from linreg_gui.ui.shell.session import Session
from tests.helpers import as_csv, flats

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, app, folder):
        self.bot, self.folder, self.answers = qtbot, folder, deque()
        self.asked = []
        self.session = Session(app)
        self.document = self.session.document
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def window(self):
        return self.session.window

    @property
    def space(self):
        return self.window.workspace

    def answer(self, parent, question, *_):
        self.asked.append(question)
        return self.answers.popleft()

    def screen(self):
        """Every label that can be seen."""
        return "\n".join(label.text() for label in self.window.findChildren(QLabel) if label.isVisible())

    def settle(self):
        def is_quiet():
            return not (self.window.is_writing or self.document.workers.busy_lanes)

        self.bot.wait(1)
        self.bot.waitUntil(is_quiet, timeout=60_000)

    def menu(self, name, *answers):
        self.answers.extend(answers)
        action = self.window.commands.actions[name]
        assert action.isEnabled(), name
        action.trigger()
        self.settle()
        assert not self.answers

    def open(self, text=None, name="flats.csv"):
        (self.folder / name).write_text(as_csv(**flats()) if text is None else text, encoding="utf-8")
        self.menu("open", self.folder / name)
        if self.document.is_open:
            self.space.playback.seek(10**9)

    def click(self, widget, where=None, modifier=Qt.KeyboardModifier.NoModifier):
        self.bot.mouseClick(widget, LEFT, modifier, where or widget.rect().center())
        self.settle()

    def scroll(self, plot):
        """Zoom in with the wheel."""
        at, nothing = QPointF(plot.rect().center()), Qt.KeyboardModifier.NoModifier
        wheel = QWheelEvent(
            at,
            plot.mapToGlobal(at),
            QPoint(),
            QPoint(0, 360),
            Qt.MouseButton.NoButton,
            nothing,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(plot.viewport(), wheel)

    def press_button(self, text, *answers):
        self.answers.extend(answers)
        self.click(next(b for b in self.window.findChildren(QAbstractButton) if b.text() == text and b.isVisible()))

    def pick(self, *path):
        """From the menu that is open."""
        menu = top = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMenu) and w.isVisible())
        for text in path:
            action = next(action for action in menu.actions() if action.text() == text)
            menu = action.menu()
        top.close()
        action.trigger()
        self.window.activateWindow()
        self.settle()

    def choose(self, box, text):
        box.showPopup()
        index = box.model().index(box.findText(text), 0)
        assert index.isValid(), text
        box.view().setCurrentIndex(index)
        self.bot.keyClick(box.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def click_cell(self, row, column, modifier=Qt.KeyboardModifier.NoModifier):
        table = self.space.table
        table.scrollTo(index := table.model().index(row, column))
        table.setFocus()
        self.click(table.viewport(), table.visualRect(index).center(), modifier)

    def click_column_arrow(self, position):
        header = self.space.table.header
        self.click(
            header.viewport(), QPoint(header.sectionViewportPosition(position) + header.sectionSize(position) - 12, 10)
        )

    def type(self, text):
        """Each key goes wherever the focus then is."""
        for key in text:
            self.bot.keyClick(self.window.focusWidget(), {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(key, key))
            QApplication.processEvents()
        self.settle()

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.bot.keyClick(self.window.focusWidget(), key, modifier)
        self.settle()

    def fill_in(self, field, text):
        field.setFocus()
        field.selectAll()
        self.type(text)

    def leave(self):
        self.settle()
        self.window.may_close = True
        self.window.close()
        self.window.deleteLater()
        self.session.deleteLater()
