"""What the actions are made of: finding a control that can be used, and using it."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu, QWidget

from linreg_gui.base.i18n import tr
from tests.ui.random_use import waiting
from tests.ui.random_use.answers import Answers
from tests.ui.random_use.tables import RICHEST, write_tables


class OutOfReach(Exception):
    """The window as it stands doesn't offer what an action is after, so the action ends there."""


def require(condition):
    if not condition:
        raise OutOfReach
    return condition


def on_top(kind):
    """The menu or the modal dialog that is open."""
    tops = QApplication.activePopupWidget(), QApplication.activeModalWidget()
    return next((top for top in tops if isinstance(top, kind)), None)


class Hands:
    def __init__(self, user, monkeypatch):
        self.user, self.bot, self.rng = user, user.bot, random.Random()
        self.tables = write_tables(user.folder)
        self.answers = Answers(monkeypatch, user.folder, self.tables.values())

    @property
    def window(self):
        return self.user.window

    @property
    def document(self):
        return self.user.document

    @property
    def project(self):
        return self.user.document.project

    def settle(self):
        waiting.settle(self.user)

    def close_dialogs(self):
        while opened := on_top(QDialog | QMenu):
            opened.close()
        for manual in self.window.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
            manual.close()

    def command(self, name):
        action = self.window.commands.actions[name]
        require(action.isEnabled())
        action.trigger()

    def command_with(self, name, path):
        """To its end, or to its dialog."""
        with self.answers.going_ahead(path):
            self.command(name)
            self.settle()

    def go(self, *pages):
        """To one of them, once it has its answer. What was still under way may open a dialog on the way."""
        self.command(self.rng.choice(pages))
        self.settle()
        self.close_dialogs()

    def open(self, path):
        self.settle()
        self.close_dialogs()
        self.command_with("open", path)

    def usable(self, kind=QWidget, name=None, within=None):
        """In the dialog, if there is one. The name is the accessible one or a button's text, in English."""
        widgets = (within or on_top(QDialog) or self.window).findChildren(kind)
        widgets = [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]
        return [widget for widget in widgets if name is None or tr(name) in _names_of(widget)]

    def any(self, kind=QWidget, name=None, within=None):
        return self.rng.choice(require(self.usable(kind, name, within)))

    def press(self, *names):
        """One of these buttons."""
        self.click(
            self.rng.choice(require([button for name in names for button in self.usable(QAbstractButton, name)]))
        )

    def click(self, button):
        # A button's own menu would wait for a real mouse.
        if hasattr(button, "menu") and button.menu():
            button.menu().popup(QPoint())
        else:
            button.click()

    def choose(self, box, place=None):
        box.setCurrentIndex(self.rng.randrange(require(box.count())) if place is None else place)
        box.activated.emit(box.currentIndex())

    def slide(self, slider):
        slider.setValue(self.rng.randint(slider.minimum(), slider.maximum()))

    def fill_in(self, field, text):
        field.selectAll()
        field.insert(text)

    def click_item(self, view, row=None, column=0, twice=False):
        row = self.rng.randrange(require(view.model().rowCount())) if row is None else row
        view.scrollTo(index := view.model().index(row, column))
        where = view.visualRect(index).center()
        self.bot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)
        if twice:
            self.bot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)

    def pick(self, *path):
        """From the menu that is open: these entries, in English, and then any."""
        top = menu = require(on_top(QMenu))
        wanted = list(map(tr, path))
        try:
            while menu:
                entries = [entry for entry in menu.actions() if entry.isEnabled() and not entry.isSeparator()]
                if wanted:
                    text = wanted.pop(0)
                    entries = [entry for entry in entries if entry.text() == text]
                chosen = self.rng.choice(require(entries))
                menu = chosen.menu()
        finally:
            top.close()
        chosen.trigger()

    def column_menu(self, position):
        self.command(self.rng.choice(["overview", "table"]))
        self.window.workspace.sheet.table.go_to(0, position)
        self.command("column")

    def predict(self, name):
        """Make the column of this name the target. A table without it may give way to one that has it."""
        if name not in self.document.table.names.values() and self.rng.random() < 0.5:
            self.open(self.tables[RICHEST])
        table = self.document.table
        position = require([place for place, column in enumerate(table.columns) if column.name == name])[0]
        if table.columns[position].key != self.project.spec.target:
            self.column_menu(position)
            self.pick("Predict this column")
            self.settle()

    def page(self):
        """The one in sight, which has an answer."""
        page = require(self.window.workspace.visible_section_page())
        require(page.section is not None)
        return page


def _names_of(widget):
    if isinstance(widget, QAbstractButton):
        return widget.accessibleName(), widget.text()
    return (widget.accessibleName(),)
