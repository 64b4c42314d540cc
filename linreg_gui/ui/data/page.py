"""The Data workspace: the table at full size, how it was read, and all notices."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.data.explore import ExplorePage
from linreg_gui.ui.data.notices import NoticePanel
from linreg_gui.ui.data.outline import OutlinePage
from linreg_gui.ui.data.sources import SourcesPage
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import Slot, column, split
from linreg_gui.ui.kit.pages import PARTS, corner, tabs_of
from linreg_gui.ui.kit.playback import Playback


class DataPage(QWidget):
    def __init__(self, document: Document, sheet: QWidget, playback: Playback) -> None:
        super().__init__()
        self._sheet = sheet
        self.notices = NoticePanel(document)
        self.notices.setMinimumWidth(300)
        self.parts: dict[str, QWidget] = {
            "table": Slot(sheet),
            "explore": ExplorePage(document, playback),
            "sources": SourcesPage(document),
            "outline": OutlinePage(document),
        }
        self.tabs = tabs_of(tr("Views of the data"), self.parts, PARTS[Page.DATA])
        self.setLayout(column(split("data", Qt.Orientation.Horizontal, (self.tabs, 900), (self.notices, 360))))
        keep(document, "data tab", self.tabs)
        titles = {
            "add_columns": tr("Add columns…"),
            "formula": tr("Add a formula column…"),
            "filter": tr("Filter the rows…"),
            "blanks": tr("Blank cells…"),
        }
        self._buttons = {
            command: button(title, partial(document.command_wanted.emit, command)) for command, title in titles.items()
        }
        self.tabs.setCornerWidget(corner(*self._buttons.values()))
        self.tabs.currentChanged.connect(self._make_room)
        self._make_room()

    def _make_room(self) -> None:
        self.notices.setHidden(self.tabs.currentWidget() is self.parts["explore"])
        # Sources has this button among its own.
        self._buttons["add_columns"].setHidden(self.tabs.currentWidget() is self.parts["sources"])

    @property
    def areas(self) -> list[QWidget]:
        return [self.tabs.tabBar(), self.tabs.cornerWidget(), *self.parts.values(), self.notices]

    def enter(self) -> None:
        if self.tabs.currentWidget() is self.parts["table"]:
            self._sheet.setFocus()
        else:
            self.tabs.currentWidget().setFocus()
