"""The menu bar and the toolbar: every action, its shortcut, and when it is possible."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from linreg_gui.analysis.comparisons import COMPARISONS
from linreg_gui.analysis.samples import SAMPLES
from linreg_gui.export import equation
from linreg_gui.export.coefficients import coefficient_cells
from linreg_gui.i18n import LANGUAGES, language, tr
from linreg_gui.ui import preferences
from linreg_gui.ui.tabs import TAB_TITLES
from linreg_gui.ui.theme import icon
from linreg_gui.ui.widgets import add_item, popup_menu

if TYPE_CHECKING:
    from linreg_gui.ui.main_window import MainWindow

_KEY = QKeySequence.StandardKey
Condition = Callable[[], object]


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.actions: dict[str, QAction] = {}
        self._conditions: dict[QAction, Condition] = {}
        bar = window.menuBar()
        self._file(bar.addMenu(tr("&File")))
        self._edit(bar.addMenu(tr("&Edit")))
        self._table(bar.addMenu(tr("&Table")))
        self._run(bar.addMenu(tr("&Run")))
        self._view(bar.addMenu(tr("&View")))
        self._help(bar.addMenu(tr("&Help")))
        self.toolbar = self._toolbar()
        self._document.results_changed.connect(self._refresh)
        self._refresh()

    def offer_cell_menu(self, where: QPoint) -> None:
        menu = popup_menu(self._window)
        groups = (
            ("cut", "copy", "paste", "clear", "fill_down"),
            ("insert_above", "delete_rows", "leave_out"),
            ("column",),
        )
        for group in groups:
            menu.addActions([self.actions[name] for name in group])
            menu.addSeparator()
        menu.popup(where)

    def _refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        act: Callable[[], object],
        key: str | QKeySequence.StandardKey = "",
        when: Condition | None = None,
    ) -> QAction:
        """Unless `when` says otherwise, an action needs an open table."""

        def trigger() -> None:
            # Paste goes into an open editor.
            if name != "paste":
                self._window.finish_typing()
            act()

        self.actions[name] = action = menu.addAction(text)
        action.triggered.connect(trigger)
        action.setShortcuts(QKeySequence.listFromString(key) if isinstance(key, str) else QKeySequence.keyBindings(key))
        self._conditions[action] = when or (lambda: self._document.is_open)
        return action

    def _file(self, menu: QMenu) -> None:
        window, opener, add = self._window, self._window.opener, partial(self._add, menu)
        add("blank", tr("Blank table"), opener.open_blank, _KEY.New, _always)
        add("open", tr("Open…"), opener.choose_file, _KEY.Open, _always)
        self.recent = menu.addMenu(tr("Recent files"))
        self.recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu(tr("Samples (invented data)"))
        for name, words in SAMPLES.items():
            self._add(samples, f"sample_{name}", tr(words), partial(opener.open_sample, name), when=_always)
        add("paste_new", tr("Paste as a new table"), window.paste_as_table, "Ctrl+Shift+V", _always)
        menu.addSeparator()
        add("save", tr("Save project"), window.saver.save, _KEY.Save)
        add("save_as", tr("Save project as…"), lambda: window.saver.save(ask_name=True), "Ctrl+Shift+S")
        add("save_table", tr("Save table as xlsx or CSV…"), window.saver.save_table)
        self.export = menu.addMenu(tr("Export"))
        self._export(self.export)
        menu.addSeparator()
        add("quit", tr("Quit"), window.close, "Ctrl+Q", _always).setMenuRole(QAction.MenuRole.QuitRole)

    def _export(self, menu: QMenu) -> None:
        exporter = self._window.exporter
        add = partial(self._add, menu, when=lambda: exporter.is_possible)
        add("workbook", tr("Workbook with a Predict sheet…"), exporter.workbook, "Ctrl+E")
        add("coefficients", tr("Coefficients as CSV, xlsx or JSON…"), exporter.coefficients, "Ctrl+Shift+E")
        add("pdf", tr("Report as PDF…"), partial(exporter.report, ".pdf"), "Ctrl+P")
        add("html", tr("Report as HTML…"), partial(exporter.report, ".html"))
        menu.addSeparator()
        add(
            "copy_coefficients",
            tr("Copy coefficients as cells"),
            partial(exporter.copy, coefficient_cells),
            "Ctrl+Shift+C",
        )
        add("copy_text", tr("Copy equation as text"), partial(exporter.copy, equation.as_text))
        add("copy_formula", tr("Copy equation as an Excel formula"), exporter.copy_formula)
        add("copy_latex", tr("Copy equation as LaTeX"), partial(exporter.copy, equation.as_latex))

    def _edit(self, menu: QMenu) -> None:
        window, document, add = self._window, self._document, partial(self._add, menu)
        add("undo", tr("Undo"), document.undo, _KEY.Undo, lambda: document.history.can_undo)
        add("redo", tr("Redo"), document.redo, "Ctrl+Shift+Z; Ctrl+Y", lambda: document.history.can_redo)
        menu.addSeparator()
        add("cut", tr("Cut"), lambda: window.workspace.commands.cut(), _KEY.Cut)
        add("copy", tr("Copy"), window.copy, _KEY.Copy)
        add("paste", tr("Paste"), window.paste, _KEY.Paste, _always)
        add("clear", tr("Clear cells"), lambda: window.workspace.commands.clear())
        add("fill_down", tr("Fill down"), lambda: window.workspace.commands.fill_down(), "Ctrl+D")
        add("select_all", tr("Select all"), lambda: window.workspace.table.selectAll(), _KEY.SelectAll)
        menu.addSeparator()
        add("find", tr("Find…"), lambda: window.workspace.find_bar.start(), _KEY.Find)
        add("next_marked", tr("Next marked cell"), lambda: window.workspace.commands.next_marked(), "F8")

    def _table(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add(
            "insert_above",
            tr("Insert rows above"),
            lambda: window.workspace.commands.insert_rows(below=False),
            "Ctrl++",
        )
        add("insert_below", tr("Insert rows below"), lambda: window.workspace.commands.insert_rows(below=True))
        add("delete_rows", tr("Delete rows"), lambda: window.workspace.commands.delete_rows(), "Ctrl+-")
        add(
            "leave_out",
            tr("Leave rows out, or bring them back"),
            lambda: window.workspace.commands.toggle_left_out(),
            "Ctrl+L",
        )
        menu.addSeparator()
        add("insert_left", tr("Insert column left"), lambda: window.workspace.commands.insert_column(right=False))
        add("insert_right", tr("Insert column right"), lambda: window.workspace.commands.insert_column(right=True))
        add("delete_columns", tr("Delete columns"), lambda: window.workspace.commands.delete_columns())
        add("rename", tr("Rename column…"), lambda: window.workspace.commands.rename(), "Shift+F2")
        add(
            "column",
            tr("Column type and more…"),
            lambda: window.workspace.commands.offer_current_column_menu(),
            "Ctrl+K",
        )
        menu.addSeparator()
        add("sort_up", tr("Sort ascending"), lambda: window.workspace.commands.sort(descending=False))
        add("sort_down", tr("Sort descending"), lambda: window.workspace.commands.sort(descending=True))

    def _run(self, menu: QMenu) -> None:
        window, document, add = self._window, self._document, partial(self._add, menu)
        add("run", tr("Run"), lambda: window.workspace.solver.run(), "F5; Ctrl+R")
        add("stop", tr("Stop"), document.stop, "Shift+F5", lambda: document.is_fitting and not document.finished)
        compare = menu.addMenu(tr("Compare"))
        for kind, words in COMPARISONS.items():
            self._add(compare, f"compare_{kind}", tr(words), partial(self._compare, kind), when=lambda: document.fresh)
        menu.addSeparator()
        add(
            "other_file",
            tr("Predict for another file…"),
            window.exporter.predict_other_file,
            when=lambda: document.fresh,
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window
        for place, title in enumerate(TAB_TITLES):
            self._add(menu, f"tab_{place}", tr(title), partial(self._show_tab, place), f"Ctrl+{place + 1}")
        self._add(
            menu, "next_area", tr("Go to the next part of the window"), lambda: window.workspace.focus_next_area(), "F6"
        )
        menu.addSeparator()
        system = {"system": tr("Same as the system")}
        choices = {
            "theme": (tr("Theme"), system | {"light": tr("Light"), "dark": tr("Dark")}),
            "language": (tr("Language") + (" (Language)" if language() != "en" else ""), system | LANGUAGES),
        }
        for setting, (title, names) in choices.items():
            submenu = menu.addMenu(title)
            for value, name in names.items():
                action = self._add(
                    submenu, f"{setting}_{value}", name, partial(window.look_chosen.emit, setting, value), when=_always
                )
                action.setCheckable(True)
                action.setChecked(preferences.recall(setting, "system") == value)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "manual", tr("Manual"), self._window.show_manual, "F1", _always)
        self._add(menu, "about", tr("About Linreg"), self._window.show_about, when=_always).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _toolbar(self) -> QToolBar:
        bar = QToolBar(tr("Toolbar"))
        bar.setObjectName("toolbar")
        bar.setMovable(False)
        bar.setIconSize(QSize(17, 17))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        for name, text in {
            "open": tr("Open"),
            "paste": tr("Paste"),
            "save": tr("Save"),
            "undo": tr("Undo"),
            "redo": tr("Redo"),
        }.items():
            self.actions[name].setIcon(icon(name))
            self.actions[name].setIconText(text)
            bar.addAction(self.actions[name])
            if name in ("save", "redo"):
                bar.addSeparator()
        export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        export.setText(tr("Export") + "  ")
        export.setIcon(icon("export"))
        export.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        export.setMenu(self.export)
        bar.addWidget(export)
        return bar

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent_files():
            add_item(self.recent, f"{path.name}  ({path.parent})", partial(self._window.opener.open_file, path))
        if self.recent.isEmpty():
            self.recent.addAction(tr("None")).setEnabled(False)

    def _compare(self, kind: str) -> None:
        self._window.workspace.solver.compare(kind)
        self._window.workspace.show_comparison()

    def _show_tab(self, place: int) -> None:
        self._window.workspace.tabs.setCurrentIndex(place)
        self._window.workspace.tabs.tabBar().setFocus()


def _always() -> bool:
    return True
