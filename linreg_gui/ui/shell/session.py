"""One document, its window and its autosave, from start to exit."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QDate, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from linreg_gui.base import numerals, region
from linreg_gui.base.i18n import LANGUAGES, language, set_language, tr
from linreg_gui.base.notices import Notice
from linreg_gui.project.project import Project
from linreg_gui.project.storage.file import load_project
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job, Lane, Workers
from linreg_gui.ui.kit import more_digits, preferences, prompts
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.theme import apply_theme
from linreg_gui.ui.shell import recovery
from linreg_gui.ui.shell.main_window import MainWindow


class _Poller(QTimer):
    """The one timer that hands the results of background work to the GUI thread."""

    def __init__(self, workers: Workers, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._workers = workers
        self.timeout.connect(self._poll)
        follow(workers.woken, self, lambda: self.start(1))

    def _poll(self) -> None:
        # Started again first, so that polling goes on under a question that a callback asks.
        if (seconds := self._workers.seconds_to_next_poll) is not None:
            self.start(round(1000 * seconds))
            self._workers.poll()


class Session(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__()
        self._app = app
        self._translator = QTranslator(self)
        self._has_ended = False
        self.document = Document()
        self.autosaver = recovery.Autosaver(self.document, self)
        self._recovering = Lane(self.document.workers)
        self._poller = _Poller(self.document.workers, self)
        self.window = self._make_window()
        app.styleHints().colorSchemeChanged.connect(self._rebuild)
        # Logout and shutdown come here first, and may still be called off.
        app.commitDataRequest.connect(self.autosaver.flush, Qt.ConnectionType.DirectConnection)
        app.aboutToQuit.connect(self.end_now)

    def offer_recovery(self) -> None:
        """Older work is offered only once the newer has been discarded."""
        for orphan in recovery.claim_orphans():
            answer = self._ask_about(orphan)
            if answer == "discard":
                orphan.discard()
                continue
            if answer == "restore":
                restore, give_up = partial(self._restore, orphan), partial(self._give_up, orphan)
                self._recovering.queue(Job(partial(load_project, orphan.path), restore, give_up, label=tr("Opening…")))
            else:
                orphan.release()
            return

    def end_now(self) -> None:
        """The system wants the process gone, and nobody is there to answer a question."""
        if not self._has_ended:
            self.window.finish_typing()
            self.autosaver.flush()
            self.window.remember_layout()
            self._stop_work()
            self.autosaver.slot.release()

    def finish(self) -> None:
        """A clean exit: no thread and no copy of the data stay behind."""
        self._stop_work()
        self.autosaver.slot.discard()

    def _stop_work(self) -> None:
        self._has_ended = True
        self.autosaver.stop()
        self.document.shut_down()

    def _ask_about(self, orphan: recovery.Slot) -> str | None:
        when = datetime.fromtimestamp(orphan.path.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
        name = orphan.about().name or tr("Untitled")
        question = tr("Linreg was ended with unsaved work on “{name}”, from {when}. Restore it?", name=name, when=when)
        answers = {"restore": tr("Restore"), "discard": tr("Discard")}
        return prompts.ask(self.window, question, answers, tr("Later"))

    def _restore(self, orphan: recovery.Slot, project: Project) -> None:
        def restore() -> None:
            self.autosaver.take_over(orphan)
            about = orphan.about()
            self.document.open(project, file=about.file, saved=False, source_path=about.source)

        if not self.window.saver.before_leaving(restore):
            orphan.release()

    def _give_up(self, orphan: recovery.Slot, refusal: Notice) -> None:
        orphan.release()
        self.document.refused.emit(refusal)

    def _make_window(self) -> MainWindow:
        system = QLocale.system()
        _follow_region(system)
        more_digits.recall()
        self._choose_language(system)
        apply_theme(self._app, preferences.recall("theme", "system"))
        window = MainWindow(self.document)
        window.look_chosen.connect(self._choose_look)
        window.closed.connect(self.finish)
        window.show()
        return window

    def _choose_language(self, system: QLocale) -> None:
        """For our own words, and for Qt's."""
        wanted = [preferences.recall("language", "system"), *(name[:2] for name in system.uiLanguages())]
        set_language(next((code for code in wanted if code in LANGUAGES), "en"))
        self._app.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            self._app.installTranslator(self._translator)

    def _choose_look(self, setting: str, value: str) -> None:
        preferences.remember(setting, value)
        QTimer.singleShot(0, self, self._rebuild)

    def _rebuild(self) -> None:
        """All state is in the document, so a new window is the surest way to a new language or theme."""
        old = self.window
        if old.is_writing or QApplication.activeModalWidget():
            QTimer.singleShot(100, self, self._rebuild)
            return
        old.finish_typing()
        old.remember_layout()
        self.window = self._make_window()
        old.hide()
        old.deleteLater()
        dialogs = self.document.view.dialogs
        self.document.view.dialogs = []

        def reopen_dialogs() -> None:
            for reopen in dialogs:
                reopen()

        # Only once the old window is gone, since that would answer too.
        old.destroyed.connect(lambda: QTimer.singleShot(0, self, reopen_dialogs))


def _follow_region(system: QLocale) -> None:
    numerals.set_marks(system.decimalPoint(), system.groupSeparator())
    if system.language() != QLocale.Language.C:
        day = region.TELLING_DAY
        region.set_date_order(system.toString(QDate(day.year, day.month, day.day), QLocale.FormatType.ShortFormat))
