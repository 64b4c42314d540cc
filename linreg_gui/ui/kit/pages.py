"""The workspaces and their parts, which the menu and the toolbar name before they exist."""

from collections.abc import Mapping

from PySide6.QtWidgets import QTabWidget, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.state.view import Page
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
    Page.DATA: {"table": (later("Table"), ""), "outline": (later("Read as"), "")},
    Page.MODEL: {
        "explain": (later("Explain"), "Ctrl+2"),
        "check": (later("Check"), "Ctrl+4"),
        "statistics": (later("Statistics"), "Ctrl+3"),
    },
    Page.SOLVERS: {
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
