"""`linreg-gui [FILE]`."""

import argparse
import ctypes
import gc
import importlib
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from linreg_gui import __version__
from linreg_gui.base.atomic import sweep_drafts
from linreg_gui.base.i18n import language
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell.unexpected import Reporter

if TYPE_CHECKING:
    from linreg_gui.ui.shell.session import Session


_COLLECT_MILLISECONDS = 500
# More new objects and more new modules than these mean that a library has been imported.
_IMPORTED_OBJECTS = 10_000
_IMPORTED_MODULES = 20
# Fewer new objects are not worth a collection.
_YOUNG_OBJECTS = 2000
# After so many collections of one generation, the next older one has its turn.
_COLLECTIONS_PER_GENERATION = 5
_frozen_module_count = 0


class Application(QApplication):
    file_wanted = Signal(object)

    def event(self, event: QEvent) -> bool:
        """The Finder names a file in an event, and not on the command line."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


def main() -> int:
    parser = argparse.ArgumentParser(prog="linreg-gui")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("--self-test", type=Path, metavar="FOLDER")
    options, for_qt = parser.parse_known_args()
    app = Application([sys.argv[0], *for_qt])
    app.setApplicationName("Linreg")
    app.setDesktopFileName("linreg")
    prepare_interpreter(app)
    if options.self_test:
        from linreg_gui.ui.self_test import self_test

        return self_test(app, options.self_test)
    from linreg_gui.ui.shell.session import Session

    sys.excepthook = Reporter()
    session = Session(app)
    app.file_wanted.connect(lambda path: session.window.opener.open_file(path))
    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            # A handler can run in the middle of an edit, so the autosave waits for the event loop to end.
            signal.signal(number, lambda *_: QTimer.singleShot(0, session, app.exit))
    QTimer.singleShot(0, session, lambda: _start(session, options.file))
    return app.exec()


def prepare_interpreter(owner: QObject) -> None:
    """Python's collector must run on the GUI thread only: in a worker it would destroy Qt objects there."""
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect)
    timer.start(_COLLECT_MILLISECONDS)
    # A busy worker would otherwise hold the interpreter for 5 ms at each of the many calls in one repaint.
    sys.setswitchinterval(0.0002)


def _collect() -> None:
    global _frozen_module_count
    young_objects, young_collections, middle_collections = gc.get_count()
    if young_objects <= _YOUNG_OBJECTS:
        return
    if young_objects > _IMPORTED_OBJECTS and len(sys.modules) > _frozen_module_count + _IMPORTED_MODULES:
        # What libraries create on import lives for good, and walking it would stall the window every time.
        _frozen_module_count = len(sys.modules)
        gc.freeze()
    elif middle_collections >= _COLLECTIONS_PER_GENERATION:
        release_memory()
    elif young_collections >= _COLLECTIONS_PER_GENERATION:
        gc.collect(generation=1)
    else:
        gc.collect(generation=0)


def release_memory() -> None:
    """A full collection. glibc keeps what a large job freed unless it is asked to hand it back."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _start(session: "Session", file: Path | None) -> None:
    from linreg_gui.ui.shell.idle import build_when_idle

    if file:
        session.window.opener.open_file(file)
    else:
        session.document.workers.start(Job(_load_ahead, lambda _: None))
    QTimer.singleShot(50, session, lambda: build_when_idle(session.window))
    session.document.workers.start(Job(partial(_sweep, preferences.folders_in_use()), lambda _: None))
    session.offer_recovery()


def _sweep(folders: set[Path]) -> None:
    for folder in folders:
        sweep_drafts(folder)


def _load_ahead() -> None:
    """The first fit and the first plot need these, and choosing a file takes longer than loading them."""
    importlib.import_module("scipy.special")
    importlib.import_module("babel.numbers").format_compact_decimal(1e6, locale=language())
