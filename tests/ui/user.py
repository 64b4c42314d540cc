"""Driving the window with the mouse and the keyboard. Only modal dialogs are answered for it."""

from collections import deque

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QListView, QMenu, QTabBar, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.listing_view import ListingView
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
        self.window.resize(1280, 720)
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def window(self):
        return self.session.window

    def see(self, name, kind=QWidget):
        """The one visible widget with this accessible name, given in English."""
        found = [one for one in self.visible(kind) if one.accessibleName() == tr(name)]
        outermost = [one for one in found if not any(other is not one and other.isAncestorOf(one) for other in found)]
        assert len(outermost) == 1, (name, found)
        return outermost[0]

    @property
    def dialog(self):
        return next(iter(self.visible(QDialog)), None)

    def visible(self, kind=QWidget):
        return [one for one in self.window.findChildren(kind) if one.isVisible()]

    @property
    def table(self):
        return self.see("Data table")

    @property
    def coefficients(self):
        return self.see("Coefficients", ListingView).listing.rows

    @property
    def equation(self):
        return self.see("Equation").text().replace("\xa0", " ")

    def go(self, *titles):
        """Click a workspace's tab, and then one of its own."""
        for title in map(tr, titles):
            bar, place = next(
                (b, at) for b in self.visible(QTabBar) for at in range(b.count()) if b.tabText(at) == title
            )
            self.click(bar, bar.tabRect(place).center())

    def every_page(self):
        workspaces = self.see("Workspaces")
        for place in range(workspaces.count()):
            self.click(workspaces, workspaces.tabRect(place).center())
            inner = [bar for bar in self.visible(QTabBar) if bar is not workspaces]
            for bar, at in [(one, at) for one in inner for at in range(one.count()) if one.isTabVisible(at)] or [
                (workspaces, place)
            ]:
                self.click(bar, bar.tabRect(at).center())
                self.bot.wait(30)
                yield bar.tabText(at)

    def switch(self, action):
        """The theme or the language."""
        old, size = self.window, self.window.size()
        self.window.commands.actions[action].trigger()
        self.bot.waitUntil(lambda: self.window is not old)
        self.window.showNormal()
        self.window.resize(size)
        self.window.activateWindow()
        self.bot.wait(20)
        self.settle()

    def end_replay(self):
        self.window.workspace.playback.seek(10**9)

    def add_term(self, *path):
        self.see("From (features)", QListView).clearSelection()
        self.see("Add terms").menu().popup(QPoint())
        self.pick(*path)

    def option(self, *path):
        self.see("Options").menu().popup(QPoint())
        self.pick(*path)

    def column_menu(self, name, *path):
        position = list(self.document.table.names.values()).index(name)
        self.table.scrollTo(self.table.model().index(0, position))
        self.click_column_arrow(position)
        self.pick(*path)

    def plot_menu(self, plot, item, *answers):
        self.answers.extend(answers)
        plot.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, plot.pos(), plot.pos()))
        self.pick(item)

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
        while True:
            self.bot.waitUntil(is_quiet, timeout=30_000)
            # What the last result set off on a timer has its turn too, as has the rest of a new layout.
            self.bot.wait(1)
            if is_quiet():
                return

    def menu(self, name, *answers):
        """The names "pdf" and "html" save the report, in the format of the path that is answered."""
        self.answers.extend(answers)
        action = self.window.commands.actions["report" if name in ("pdf", "html") else name]
        assert action.isEnabled(), name
        action.trigger()
        self.settle()
        if name in ("pdf", "html"):
            self.press_button("Save…")
        assert not self.answers

    def open(self, text=None, name="flats.csv"):
        (self.folder / name).write_text(as_csv(**flats()) if text is None else text, encoding="utf-8")
        self.menu("open", self.folder / name)
        if self.document.is_open:
            self.end_replay()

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
        self.click(
            next(
                b
                for b in self.window.findChildren(QAbstractButton)
                if tr(text) in (b.text(), b.accessibleName()) and b.isVisible()
            )
        )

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
        table = self.table
        table.scrollTo(index := table.model().index(row, column))
        table.setFocus()
        self.click(table.viewport(), table.visualRect(index).center(), modifier)

    def click_column_arrow(self, position):
        header = self.table.header
        self.click(
            header.viewport(), QPoint(header.sectionViewportPosition(position) + header.sectionSize(position) - 12, 10)
        )

    def type(self, text):
        """Each key goes wherever the focus then is."""
        for key in text:
            self.bot.keyClick(
                QApplication.activePopupWidget() or (self.dialog or self.window).focusWidget(),
                {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(key, key),
            )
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
