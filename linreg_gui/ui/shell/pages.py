"""The workspaces and their parts, which the menu and the toolbar name before they exist."""

from linreg_gui.base.phrases import later
from linreg_gui.state.view import Page

PAGE_TITLES = {
    Page.OVERVIEW: later("Overview"),
    Page.DATA: later("Data"),
    Page.MODEL: later("Model"),
    Page.PREDICT: later("Predict"),
    Page.SOLVERS: later("Solvers"),
}
# Each with its title and its key.
PARTS = {
    Page.MODEL: {
        "explain": (later("Explain"), "Ctrl+2"),
        "check": (later("Check"), "Ctrl+4"),
        "statistics": (later("Statistics"), "Ctrl+3"),
    },
    Page.SOLVERS: {
        "compare": (later("Compare"), "Ctrl+1"),
        "landscape": (later("Landscape"), ""),
        "pair": (later("Side by side"), ""),
        "how_it_works": (later("How it works"), "Ctrl+6"),
    },
}
