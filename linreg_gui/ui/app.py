"""`linreg-gui [FILE]`."""

import argparse
import gc
import importlib
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui import __version__
from linreg_gui.ui.dialogs.unexpected import Reporter
from linreg_gui.ui.jobs import Job
from linreg_gui.ui.session import Session

_SLOW_IMPORTS = ("scipy.special", "clevercsv", "pandas")


def main() -> int:
    parser = argparse.ArgumentParser(prog="linreg-gui")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("--self-test", type=Path, metavar="FOLDER")
    options, for_qt = parser.parse_known_args()
    app = QApplication([sys.argv[0], *for_qt])
    app.setApplicationName("Linreg")
    app.setDesktopFileName("linreg")
    prepare_interpreter(app)
    if options.self_test:
        from linreg_gui.ui.self_test import self_test

        return self_test(app, options.self_test)
    sys.excepthook = Reporter()
    session = Session(app)
    QTimer.singleShot(0, session, lambda: _start(session, options.file))
    return app.exec()


def prepare_interpreter(owner: QObject) -> None:
    """Python's collector must run on the GUI thread only: in a worker it would destroy Qt objects there."""
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect)
    timer.start(500)
    # A busy worker would otherwise hold the interpreter for 5 ms at each of the many calls in one repaint.
    sys.setswitchinterval(0.0002)


def _collect() -> None:
    young, middle, old = gc.get_count()
    if young > 2000:
        gc.collect(0 if middle < 5 else 1 if old < 5 else 2)


def _start(session: Session, file: Path | None) -> None:
    if file:
        session.window.opener.open_file(file)
    else:
        session.document.workers.start(
            Job(lambda: [importlib.import_module(name) for name in _SLOW_IMPORTS], lambda _: None)
        )
    session.offer_recovery()
