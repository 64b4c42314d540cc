"""The main window: a frame for the menus, the welcome page and the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from linreg_gui import __version__
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.i18n import tr
from linreg_gui.ui import preferences
from linreg_gui.ui.clipboard import current_clip
from linreg_gui.ui.dialogs.manual import ManualDialog
from linreg_gui.ui.document import Document, Origin
from linreg_gui.ui.exporting import Exporter
from linreg_gui.ui.listing_view import ListingView
from linreg_gui.ui.menus import Menus
from linreg_gui.ui.opening import Opener
from linreg_gui.ui.panels.activity import Activity
from linreg_gui.ui.panels.banner import Banner
from linreg_gui.ui.panels.import_bar import ImportBar
from linreg_gui.ui.panels.welcome import Welcome
from linreg_gui.ui.saving import Saver
from linreg_gui.ui.theme import icon
from linreg_gui.ui.widgets import boxed, column

if TYPE_CHECKING:
    from linreg_gui.ui.workspace import Workspace

_MESSAGE_MILLISECONDS = 6000


class MainWindow(QMainWindow):
    look_chosen = Signal(str, str)
    """`theme` or `language`, and its new value."""
    closed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.may_close = document, False
        self._workspace: Workspace | None = None
        self.saver = Saver(document, self)
        self.opener, self.exporter = Opener(document, self.saver, self), Exporter(document, self.saver, self)
        self.menus, self.banner, self.import_bar, self._pages = Menus(self), Banner(), ImportBar(), QStackedWidget()
        starts = [self.menus.actions[name] for name in ("open", "paste", "blank")]
        self.welcome = Welcome(starts, self.opener.open_sample, self.opener.open_file)
        self._pages.addWidget(self.welcome)
        self.autosave_banner = Banner(may_close=False)
        layout = column(self.autosave_banner, self.banner, self.import_bar, self._pages, spacing=4, grow=self._pages)
        layout.setContentsMargins(7, 0, 7, 0)
        self.setCentralWidget(boxed(layout))
        self.addToolBar(self.menus.toolbar)
        self.activity = Activity(document.workers)
        self.statusBar().addPermanentWidget(self.activity)
        self.activity.hide()
        self.setWindowIcon(icon("linreg"))
        self.setAcceptDrops(True)
        self.resize(1366, 740)
        if geometry := preferences.recall("layout/window", QByteArray()):
            self.restoreGeometry(geometry)
        elif self.screen().availableSize().height() < 800:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._connect()
        self._show_document()
        self._show_autosave()

    @property
    def workspace(self) -> "Workspace":
        """Made when the first table opens: the plotting library would hold up the start."""
        if self._workspace is None:
            from linreg_gui.ui.workspace import Workspace

            self._workspace = made = Workspace(self.document)
            made.table.menu_wanted.connect(self.menus.offer_cell_menu)
            made.predict.workbook_wanted.connect(self.exporter.workbook)
            made.predict.other_file_wanted.connect(self.exporter.predict_other_file)
            self._pages.addWidget(made)
        return self._workspace

    @property
    def is_writing(self) -> bool:
        return self.saver.lane.is_busy or self.exporter.lane.is_busy or self.exporter.is_drawing

    def finish_typing(self) -> None:
        if self._workspace:
            self._workspace.table.finish_typing()

    def copy(self) -> None:
        focused = self.focusWidget()
        (focused if isinstance(focused, ListingView) else self.workspace.commands).copy()

    def paste(self) -> None:
        """Into the table; but with nothing typed yet, a pasted block is a whole table with its header."""
        clip = current_clip()
        if self.document.is_open and clip.height > 1 and self._is_blank() and self.document.draft is None:
            self.finish_typing()
            self.opener.open_pasted(clip)
        elif self.document.is_open and (clip.text or clip.xml):
            self.workspace.commands.paste(clip, self.opener.open_pasted)
        else:
            self.opener.open_pasted(clip)

    def paste_as_table(self) -> None:
        self.opener.open_pasted(current_clip())

    def show_manual(self) -> None:
        ManualDialog(self).show()

    def show_about(self) -> None:
        words = tr(
            "Linreg {version}\n\nMultiple linear regression on your own spreadsheet. It makes no network "
            "connection.\n\nBuilt with Qt and PySide6 (LGPL v3), pyqtgraph, NumPy, SciPy and pandas.",
            version=__version__,
        )
        QMessageBox.about(self, tr("About Linreg"), words)

    def remember_layout(self) -> None:
        preferences.remember("layout/window", self.saveGeometry())
        if self._workspace:
            self._workspace.remember_layout()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            self.finish_typing()
            self.opener.open_file(files[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        if self.is_writing or self.document.is_editing:
            self.statusBar().showMessage(tr("Closing when the work in progress is done…"), 500)
            QTimer.singleShot(100, self, self.close)
        elif not self.may_close:
            self.saver.before_leaving(self._allow_closing)
        event.setAccepted(self.may_close and not self.is_writing)
        if event.isAccepted():
            self.remember_layout()
            self.closed.emit()

    def _allow_closing(self) -> None:
        self.may_close = True
        QTimer.singleShot(0, self, self.close)

    def _is_blank(self) -> bool:
        return not any(one.cells.filled.any() for one in self.document.table.columns)

    def _connect(self) -> None:
        document = self.document
        document.opened.connect(self._show_document)
        document.project_changed.connect(self._show_title)
        document.project_changed.connect(self.banner.dismiss)
        document.saved_changed.connect(self._show_title)
        document.saved_changed.connect(self._show_origin)
        document.refused.connect(self.banner.tell)
        self.import_bar.changed.connect(self.opener.read_again)
        self.opener.attempted.connect(self._show_origin)
        self.opener.doubted.connect(lambda reason, adopt: self.banner.tell(reason, {tr("Open anyway"): adopt}))
        self.saver.written.connect(lambda path: self._say(tr("Saved {name}", name=str(path))))
        self.exporter.copied.connect(lambda: self._say(tr("Copied")))
        self.exporter.formula_copied.connect(self.banner.inform)
        self.exporter.workbook_advised.connect(
            lambda why: self.banner.tell(why, {tr("Export workbook…"): self.exporter.workbook})
        )
        document.autosave_changed.connect(self._show_autosave)

    def _show_autosave(self) -> None:
        if failure := self.document.autosave_failure:
            self.autosave_banner.tell(failure, {tr("Save project"): self.menus.actions["save"].trigger})
        else:
            self.autosave_banner.dismiss()

    def _say(self, text: str) -> None:
        self.banner.dismiss()
        self.statusBar().showMessage(text, _MESSAGE_MILLISECONDS)

    def _show_document(self) -> None:
        if self.document.is_open:
            self._pages.setCurrentWidget(self.workspace)
            if not self.import_bar.isAncestorOf(self.focusWidget()):
                self.workspace.table.setFocus()
        self._show_origin(None)
        self._show_title()

    def _show_origin(self, attempt: Origin | None = None) -> None:
        if attempt:
            self.import_bar.show_origin(attempt, attempt.options)
        else:
            self.import_bar.show_origin(
                self.document.origin,
                self.document.project.source.understood if self.document.is_open else ReadOptions(),
            )

    def _show_title(self) -> None:
        document = self.document
        name = document.is_open and (
            document.path.name if document.path else document.project.source.name or tr("Untitled")
        )
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Linreg" if name else "Linreg[*]")
        self.setWindowModified(document.is_modified)
