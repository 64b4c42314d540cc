"""The workspaces and their parts, which the menu and the toolbar name before they exist."""

from collections.abc import Mapping

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.binding import follow, keep
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe

PAGE_TITLES = {
    Page.OVERVIEW: later("Overview"),
    Page.DATA: later("Data"),
    Page.MODEL: later("Model"),
    Page.PREDICT: later("Predict"),
    Page.SOLVERS: later("Solvers"),
}
# Each with its title and its key.
PARTS = {
    Page.DATA: {
        "table": (later("Table"), ""),
        "explore": (later("Explore"), ""),
        "sources": (later("Sources"), ""),
        "outline": (later("Original sheet"), ""),
    },
    Page.MODEL: {
        "explain": (later("Explain"), "Ctrl+2"),
        "check": (later("Check"), "Ctrl+4"),
        "statistics": (later("Statistics"), "Ctrl+3"),
        "ranking": (later("Ranking"), ""),
        "groups": (later("By group"), ""),
        "over_time": (later("Over time"), ""),
        "penalty": (later("Penalty"), ""),
        "models": (later("Models"), ""),
    },
    Page.PREDICT: {
        "what_if": (later("What if"), ""),
        "new_rows": (later("New rows"), ""),
        "why": (later("Why this number?"), ""),
        "contributions": (later("Contributions"), ""),
        "backwards": (later("From a result"), ""),
        "future": (later("Next periods"), ""),
    },
    Page.SOLVERS: {
        "questions": (later("Questions"), ""),
        "compare": (later("Compare"), "Ctrl+1"),
        "landscape": (later("Landscape"), ""),
        "paths": (later("Coefficients"), ""),
        "pair": (later("Side by side"), ""),
        "how_it_works": (later("How it works"), "Ctrl+6"),
    },
}


def tabs_of(name: str, parts: Mapping[str, QWidget], titles: Mapping[str, tuple[str, str]]) -> QTabWidget:
    tabs = QTabWidget()
    describe(tabs.tabBar(), name)
    for key, part in parts.items():
        tabs.addTab(part, tr(titles[key][0]))
    return tabs


class TabbedPage(QWidget):
    """A workspace whose parts all show results."""

    def __init__(self, document: Document, page: Page, name: str, parts: Mapping[str, ResultPage]) -> None:
        super().__init__()
        self.document, self.parts = document, parts
        self.tabs = tabs_of(name, parts, PARTS[page])
        keep(document, f"{page} tab", self.tabs)
        self.setLayout(column(self.tabs))
        follow(document.results_changed, self, self._offer_parts)
        self.tabs.currentChanged.connect(self._offer_parts)

    @property
    def areas(self) -> list[QWidget]:
        return [self.tabs.tabBar(), *filter(None, [self.tabs.cornerWidget()]), *self.parts.values()]

    def enter(self) -> None:
        list(self.parts.values())[self.tabs.currentIndex()].enter()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._offer_parts()

    def _offer_parts(self) -> None:
        """A part that has nothing to say about this model stays out of sight."""
        if (results := self.document.fresh) and self.isVisible():
            for at, part in enumerate(self.parts.values()):
                is_offered = at == self.tabs.currentIndex() or part.applies_to(results)
                if is_offered != self.tabs.isTabVisible(at):
                    self.tabs.setTabVisible(at, is_offered)


def corner(*buttons: QWidget) -> QWidget:
    """Beside the tabs, and no higher than they are."""
    made = boxed(row(*buttons))
    made.setStyleSheet("QPushButton { padding-top: 2px; padding-bottom: 2px; }")
    return made
