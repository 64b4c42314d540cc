"""Building the window's pages while the user is not waiting for them."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer

from linreg_gui.state.view import Page
from linreg_gui.ui.shell.main_window import MainWindow

_PAUSE_MS = 15
_WAIT_FOR_RESULTS_MS = 300


def build_when_idle(window: MainWindow) -> QTimer:
    def steps() -> Iterator[None]:
        workspace = window.workspace
        yield
        yield from workspace.build_ahead([Page.OVERVIEW])
        timer.setInterval(_WAIT_FOR_RESULTS_MS)
        while window.document.finished is None:
            yield
        timer.setInterval(_PAUSE_MS)
        yield from workspace.build_ahead(Page)
        timer.stop()

    timer = QTimer(window, interval=_PAUSE_MS)
    waiting = steps()
    timer.timeout.connect(lambda: next(waiting, None))
    timer.start()
    return timer
