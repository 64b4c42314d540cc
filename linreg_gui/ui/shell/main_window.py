"""The main window: a frame for the menus, the welcome page and the workspace."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSignalBlocker, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Prompted
from linreg_gui.data.reading.two_readings import ShowBoth
from linreg_gui.export.formats.base import Copied
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import preferences, prompts
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.clipboard import current_clip
from linreg_gui.ui.kit.layout import boxed, column
from linreg_gui.ui.kit.theme import icon
from linreg_gui.ui.shell.activity import Activity
from linreg_gui.ui.shell.banner import Banner
from linreg_gui.ui.shell.exporting import Exporter
from linreg_gui.ui.shell.file_prediction import FilePredictor
from linreg_gui.ui.shell.menus.commands import Commands
from linreg_gui.ui.shell.menus.edit import fill_edit_menu, fill_table_menu, offer_cell_menu
from linreg_gui.ui.shell.menus.file import fill_export_menu, fill_file_menu
from linreg_gui.ui.shell.menus.help import fill_help_menu
from linreg_gui.ui.shell.menus.run import fill_run_menu
from linreg_gui.ui.shell.menus.toolbar import make_tabs, make_toolbar
from linreg_gui.ui.shell.menus.view import fill_view_menu
from linreg_gui.ui.shell.opening import Opener
from linreg_gui.ui.shell.read_as import ReadAsBar
from linreg_gui.ui.shell.reloading import Reloader
from linreg_gui.ui.shell.saving import Saver
from linreg_gui.ui.shell.source_bar import SourceBar
from linreg_gui.ui.shell.sources.commands import SourceCommands
from linreg_gui.ui.shell.two_readings import TwoReadingsDialog
from linreg_gui.ui.shell.welcome import Welcome

if TYPE_CHECKING:
    from linreg_gui.ui.shell.workspace import Workspace

_MESSAGE_MILLISECONDS = 6000
_FIRST_SIZE = QSize(1366, 780)
# On a lower screen the window starts maximised.
_ROOMY_SCREEN_HEIGHT = 800


class MainWindow(QMainWindow):
    look_chosen = Signal(str, str)
    """`theme` or `language`, and its new value."""
    closed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.may_close = False
        self._workspace: Workspace | None = None
        self.saver = Saver(document, self)
        self.opener = Opener(document, self.saver, self)
        self.exporter = Exporter(document, self.saver, self)
        self.banner = Banner(document)
        self.read_as = ReadAsBar()
        self._pages = QStackedWidget()
        self.source_bar = SourceBar(document, self.read_as)
        self.reloader = Reloader(document, self)
        self._predictor = FilePredictor(document, self.saver, self)
        self.sources = SourceCommands(document, self, self._predictor.open)
        self.tabs = make_tabs()
        self.commands = Commands(document, self.finish_typing, self)
        self._make_menus()
        self._lay_out()
        self.setWindowIcon(icon("linreg"))
        self.setAcceptDrops(True)
        self._recall_layout()
        self._connect()
        self._show_document()
        self._show_autosave()

    @property
    def workspace(self) -> "Workspace":
        """Made when the first table opens: the plotting library would hold up the start."""
        if self._workspace is None:
            from linreg_gui.ui.shell.answer_bar import AnswerBar
            from linreg_gui.ui.shell.workspace import Workspace
            from linreg_gui.ui.table.figures import SelectionFigures

            self._workspace = workspace = Workspace(self.document)
            workspace.page_shown.connect(self._show_tab)
            figures = SelectionFigures(workspace.sheet.table)
            self.statusBar().insertPermanentWidget(0, figures)
            workspace.page_shown.connect(lambda page: figures.setVisible(page in (Page.OVERVIEW, Page.DATA)))
            answer_bar = AnswerBar(self.document, workspace)
            answer_bar.copied.connect(lambda: self._say(tr("Copied")))
            self.statusBar().addPermanentWidget(answer_bar)
            answer_bar.hide()
            workspace.sheet.table.menu_wanted.connect(partial(offer_cell_menu, self.commands, self))
            self._pages.addWidget(workspace)
        return self._workspace

    @property
    def is_writing(self) -> bool:
        return self.saver.lane.is_busy or self.exporter.lane.is_busy or self.exporter.drawings_under_way > 0

    def finish_typing(self) -> None:
        if self._workspace:
            self._workspace.sheet.table.finish_typing()

    def paste(self) -> None:
        """Into the table; but with nothing typed yet, a pasted block is a whole table with its header."""
        clip = current_clip()
        if self.document.is_open and clip.height > 1 and self._is_blank() and self.document.draft is None:
            self.finish_typing()
            self.opener.open_pasted(clip)
        elif self.document.is_open and (clip.text or clip.xml):
            self.workspace.visible_sheet().commands.paste(clip, self.opener.open_pasted)
        else:
            self.opener.open_pasted(clip)

    def remember_layout(self) -> None:
        preferences.remember("layout/window", self.saveGeometry())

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
            # Background work may take a moment to stop.
            self.hide()
            self.closed.emit()

    def _allow_closing(self) -> None:
        self.may_close = True
        QTimer.singleShot(0, self, self.close)

    def _is_blank(self) -> bool:
        return not any(column.cells.filled.any() for column in self.document.table.columns)

    def _lay_out(self) -> None:
        starts = [self.commands.actions[name] for name in ("open", "paste", "blank")]
        self.welcome = Welcome(starts, self.opener.open_sample, self.opener.open_file)
        self._pages.addWidget(self.welcome)
        self.autosave_banner = Banner(self.document, may_close=False)
        layout = column(self.autosave_banner, self.banner, self.source_bar, self._pages, spacing=3, grow=self._pages)
        layout.setContentsMargins(7, 0, 7, 0)
        self.setCentralWidget(boxed(layout))
        self.activity = Activity(self.document.workers)
        self.statusBar().addPermanentWidget(self.activity)
        self.activity.hide()

    def _recall_layout(self) -> None:
        available = self.screen().availableSize()
        self.resize(_FIRST_SIZE.boundedTo(available))
        if geometry := preferences.recall("layout/window", QByteArray()):
            self.restoreGeometry(geometry)
        elif available.height() < _ROOMY_SCREEN_HEIGHT:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _make_menus(self) -> None:
        def space() -> "Workspace":
            return self.workspace

        commands = self.commands
        add_menu = self.menuBar().addMenu
        export_menu = QMenu(tr("Export"), self.menuBar())
        fill_export_menu(export_menu, commands, self.exporter)
        fill_file_menu(
            add_menu(tr("&File")),
            commands,
            self.opener,
            self.saver,
            export_menu,
            self.close,
            self.reloader.reload,
            self.source_bar.unfold,
            self.sources.use_with_another_file,
        )
        fill_edit_menu(add_menu(tr("&Edit")), commands, space, self.paste)
        fill_table_menu(add_menu(tr("&Table")), commands, space, self.sources)
        fill_run_menu(add_menu(tr("&Run")), commands, space, self._predictor.start)
        fill_view_menu(add_menu(tr("&View")), commands, space, self.tabs, self.look_chosen.emit)
        fill_help_menu(add_menu(tr("&Help")), commands, self)
        self.addToolBar(make_toolbar(commands, export_menu, self.tabs))

    def _connect(self) -> None:
        document = self.document
        follow(document.opened, self, self._show_document)
        follow(document.project_changed, self, self._show_title)
        follow(document.project_changed, self, self.banner.dismiss)
        follow(document.saved_changed, self, self._show_title)
        self.tabs.currentChanged.connect(self._choose_tab)
        self.tabs.tabBarClicked.connect(self._choose_tab_again)
        self.reloader.changed_on_disk.connect(self.source_bar.show_changed)
        follow(document.refused, self, self.banner.tell)
        follow(document.answer_wanted, self, self._ask_for)
        self.read_as.changed.connect(self.opener.read_again)
        self.opener.attempted.connect(self.source_bar.show_origin)
        self.opener.doubted.connect(lambda reason, adopt: self.banner.tell(reason, {tr("Open anyway"): adopt}))
        self.saver.written.connect(lambda path: self._say(tr("Saved {name}", name=str(path))))
        self.saver.exported.connect(self._offer_to_open)
        self.exporter.copied.connect(self._show_copied)
        follow(document.autosave_changed, self, self._show_autosave)

    def _show_copied(self, copied: Copied) -> None:
        if copied.directions:
            self.banner.inform(copied.directions, copied.offers)
        else:
            self._say(tr("Copied"))

    def _offer_to_open(self, paths: Sequence[Path]) -> None:
        openers = {
            tr("Open {name}", name=path.name): partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.absolute()))
            for path in paths
        }
        self.banner.inform(tr("Saved in {folder}", folder=str(paths[0].parent)), others=openers)

    def _ask_for(self, fix: Prompted | ShowBoth) -> None:
        if isinstance(fix, ShowBoth):
            TwoReadingsDialog(self.document, self, fix).open()
        elif (text := prompts.ask_text(self, fix.label.rstrip("…"), fix.question, fix.suggestion)) is not None:
            carry_out(fix.answered(text), self.document)

    def _show_autosave(self) -> None:
        if failure := self.document.autosave_failure:
            self.autosave_banner.tell(failure)
        else:
            self.autosave_banner.dismiss()

    def _say(self, text: str) -> None:
        self.banner.dismiss()
        self.statusBar().showMessage(text, _MESSAGE_MILLISECONDS)

    def _show_document(self) -> None:
        focused = self.focusWidget()
        self.tabs.setVisible(self.document.is_open)
        if self.document.is_open:
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.show_page(self.document.view.page)
            if focused and self.source_bar.isAncestorOf(focused):
                focused.setFocus()
        self._show_title()

    def _choose_tab(self, place: int) -> None:
        """Arrowing along the tabs leaves the focus on them."""
        by_keyboard = self.tabs.hasFocus()
        self.workspace.show_page(list(Page)[place])
        if by_keyboard:
            self.tabs.setFocus()

    def _choose_tab_again(self, place: int) -> None:
        """A click on the current tab changes no index, but still leads back from an enlarged plot."""
        if place == self.tabs.currentIndex():
            self._choose_tab(place)

    def _show_tab(self, page: Page) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(Page).index(page))

    def _show_title(self) -> None:
        document = self.document
        # Qt puts its mark for unsaved changes at [*], and shows [*][*] as those three characters.
        title = "Linreg[*]"
        if document.is_open:
            name = document.path.name if document.path else document.project.source.name or tr("Untitled")
            title = name.replace("[*]", "[*][*]") + "[*] – Linreg"
        self.setWindowTitle(title)
        self.setWindowModified(document.is_modified)
