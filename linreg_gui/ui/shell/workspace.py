"""The panels, the table and the tabs, laid out."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.ui.data.notices import NoticePanel
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import boxed, column
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.model.check import CheckTab
from linreg_gui.ui.model.explain import ExplainTab
from linreg_gui.ui.model.statistics import StatisticsTab
from linreg_gui.ui.overview.result import ResultPanel
from linreg_gui.ui.overview.variables import VariablesPanel
from linreg_gui.ui.predict.page import PredictTab
from linreg_gui.ui.shell.tab_titles import TAB_TITLES
from linreg_gui.ui.solvers.compare import CompareTab
from linreg_gui.ui.solvers.how_it_works import HowItWorksTab
from linreg_gui.ui.solvers.panel import SolverPanel
from linreg_gui.ui.table.commands import TableCommands
from linreg_gui.ui.table.find_bar import FindBar
from linreg_gui.ui.table.view import TableView


class Workspace(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.playback = Playback(document, self)
        self.variables, self.solver = VariablesPanel(document), SolverPanel(document)
        self.table = TableView(document)
        self.commands = TableCommands(self.table)
        self.find_bar, self.notices, self.result = (
            FindBar(self.commands, self.table),
            NoticePanel(document),
            ResultPanel(document),
        )
        sheet = Card()
        sheet.setLayout(column(self.find_bar, self.table, self.notices, margin=2, spacing=0, grow=self.table))

        self.compare, self.explain = CompareTab(document, self.playback), ExplainTab(document, self.playback)
        self.statistics, self.check = StatisticsTab(document, self.playback), CheckTab(document, self.playback)
        self.predict, self.how_it_works = PredictTab(document, self.playback), HowItWorksTab(document, self.playback)
        self.tabs = QTabWidget()
        describe(self.tabs, tr("Views of the result"))
        pages = self.compare, self.explain, self.statistics, self.check, self.predict, self.how_it_works
        for page, title in zip(pages, TAB_TITLES, strict=True):
            self.tabs.addTab(page, tr(title))

        keep(document, "tab", self.tabs)

        upper = _split(Qt.Orientation.Horizontal, (sheet, 590), (self.result, 500))
        right = _split(Qt.Orientation.Vertical, (upper, 305), (self.tabs, 345))
        side = boxed(column(self.variables, self.solver, grow=self.variables))
        whole = _split(Qt.Orientation.Horizontal, (side, 250), (right, 1096))
        whole.setStretchFactor(0, 0)
        self._splitters = {"upper": upper, "right": right, "whole": whole}
        for name, splitter in self._splitters.items():
            if state := preferences.recall(f"layout/{name}", QByteArray()):
                splitter.restoreState(state)
        self.setLayout(column(whole))
        self.solver.compare_menu.triggered.connect(self.show_comparison)

    def copy(self) -> None:
        focused = self.focusWidget()
        (focused if isinstance(focused, ListingView) else self.commands).copy()

    def show_comparison(self) -> None:
        self.tabs.setCurrentWidget(self.compare)

    def remember_layout(self) -> None:
        for name, splitter in self._splitters.items():
            preferences.remember(f"layout/{name}", splitter.saveState())

    def focus_next_area(self) -> None:
        """Tab stays inside the table, as in a spreadsheet, so another key moves between the window's parts."""
        areas = [self.variables, self.solver, self.table, self.result, self.tabs]
        entries = [self.variables.target, self.solver.solver, self.table, self.result.coefficients, self.tabs.tabBar()]
        focused = self.focusWidget()
        place = next((at for at, area in enumerate(areas) if focused and area.isAncestorOf(focused)), -1)
        following = entries[place + 1 :] + entries
        next(entry for entry in following if entry.isVisible() and entry.isEnabled()).setFocus(
            Qt.FocusReason.TabFocusReason
        )


def _split(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(6)
    for place, (widget, _) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(place, 1)
    splitter.setSizes([size for _, size in parts])
    return splitter
