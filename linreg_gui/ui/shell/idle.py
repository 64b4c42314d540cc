"""Building the window's pages while the user is not waiting for them."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer

from linreg_gui.state.view import Page
from linreg_gui.ui.shell.main_window import MainWindow

_PAUSE_MS = 15


def build_when_idle(window: MainWindow) -> QTimer:
    def steps() -> Iterator[None]:
        workspace = window.workspace
        yield
        yield from workspace.build_ahead([Page.OVERVIEW])
        timer.setInterval(20 * _PAUSE_MS)
        while window.document.finished is None:
            yield
        timer.setInterval(_PAUSE_MS)
        yield from workspace.build_ahead(Page)
        timer.stop()

    timer, waiting = QTimer(window, interval=_PAUSE_MS), steps()
    timer.timeout.connect(lambda: next(waiting, None))
    timer.start()
    return timer
