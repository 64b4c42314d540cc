"""The Edit and Table menus, and the menu of a cell."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.reading.reshaping import STEP_NAMES
from linreg_gui.data.reading.source import StepKind
from linreg_gui.state.explaining import explain_row
from linreg_gui.ui.kit.menus import popup_menu
from linreg_gui.ui.shell.menus.commands import Commands, always
from linreg_gui.ui.shell.sources.commands import SourceCommands

if TYPE_CHECKING:
    from linreg_gui.ui.shell.workspace import Workspace

_KEY = QKeySequence.StandardKey
_CELL_MENU = (
    ("cut", "copy", "paste", "clear", "fill_down"),
    ("insert_above", "delete_rows", "leave_out"),
    ("column",),
    ("why_row",),
)


def fill_edit_menu(
    menu: QMenu, commands: Commands, space: Callable[[], "Workspace"], paste: Callable[[], object]
) -> None:
    document, add = commands.document, partial(commands.add, menu)
    add("undo", tr("Undo"), document.undo, _KEY.Undo, lambda: document.history.can_undo)
    add("redo", tr("Redo"), document.redo, "Ctrl+Shift+Z; Ctrl+Y", lambda: document.history.can_redo)
    menu.addSeparator()
    add("cut", tr("Cut"), lambda: space().visible_sheet().commands.cut(), _KEY.Cut)
    add("copy", tr("Copy"), lambda: space().copy(), _KEY.Copy)
    add("copy_formatted", tr("Copy formatted, for Word or PowerPoint"), lambda: space().copy_formatted())
    add("paste", tr("Paste"), paste, _KEY.Paste, always, while_typing=True)
    add("clear", tr("Clear cells"), lambda: space().visible_sheet().commands.clear())
    add("fill_down", tr("Fill down"), lambda: space().visible_sheet().commands.fill_down(), "Ctrl+D")
    add("select_all", tr("Select all"), lambda: space().select_all(), _KEY.SelectAll)
    menu.addSeparator()
    add("find", tr("Find…"), lambda: space().visible_sheet().find_bar.start(), _KEY.Find)
    add(
        "replace",
        tr("Replace…"),
        lambda: space().visible_sheet().find_bar.start(True),
        "Meta+H" if sys.platform == "darwin" else "Ctrl+H",
    )
    add("next_marked", tr("Next marked cell"), lambda: space().visible_sheet().commands.next_marked(), "F8")


def fill_table_menu(menu: QMenu, commands: Commands, space: Callable[[], "Workspace"], sources: SourceCommands) -> None:
    def reshape(kind: StepKind) -> None:
        space().visible_sheet().commands.reshape(kind)

    add = partial(commands.add, menu)
    add(
        "insert_above",
        tr("Insert rows above"),
        lambda: space().visible_sheet().commands.insert_rows(below=False),
        "Ctrl++",
    )
    add("insert_below", tr("Insert rows below"), lambda: space().visible_sheet().commands.insert_rows(below=True))
    add("delete_rows", tr("Delete rows"), lambda: space().visible_sheet().commands.delete_rows(), "Ctrl+-")
    add(
        "leave_out",
        tr("Leave rows out, or bring them back"),
        lambda: space().visible_sheet().commands.toggle_left_out(),
        "Ctrl+L",
    )
    add(
        "why_row",
        tr("Why this row's prediction?"),
        lambda: explain_row(commands.document, space().visible_sheet().table.current_cell[0]),
        when=lambda: commands.document.fresh,
    )
    menu.addSeparator()
    add("insert_left", tr("Insert column left"), lambda: space().visible_sheet().commands.insert_column(right=False))
    add("insert_right", tr("Insert column right"), lambda: space().visible_sheet().commands.insert_column(right=True))
    add("delete_columns", tr("Delete columns"), lambda: space().visible_sheet().commands.delete_columns())
    add("rename", tr("Rename column…"), lambda: space().visible_sheet().commands.rename(), "Shift+F2")
    add(
        "column",
        tr("Column type and more…"),
        lambda: space().visible_sheet().commands.offer_current_column_menu(),
        "Ctrl+K",
    )
    menu.addSeparator()
    add("sort_up", tr("Sort ascending"), lambda: space().visible_sheet().commands.sort(descending=False))
    add("sort_down", tr("Sort descending"), lambda: space().visible_sheet().commands.sort(descending=True))
    add("formula", tr("Add a formula column…"), lambda: space().ask("formula"))
    add("filter", tr("Filter the rows…"), lambda: space().ask("filter"), "Ctrl+Shift+L")
    add("blanks", tr("Blank cells…"), lambda: space().ask("blanks"))
    add("add_columns", tr("Add columns from another sheet or file…"), sources.add_columns)
    add("add_rows", tr("Add rows from other sheets or files…"), sources.add_rows)
    add("summarise", tr("Summarise…"), sources.summarise)
    reshaping = menu.addMenu(tr("Reshape"))
    for kind in (kind for kind in StepKind if kind != StepKind.SET_ASIDE):
        commands.add(reshaping, f"reshape_{kind}", tr(STEP_NAMES[kind]), partial(reshape, kind))
    menu.addSeparator()
    add("fit_columns", tr("Fit the width to the contents"), lambda: space().visible_sheet().table.fit_columns())
    freeze: QAction = add(
        "freeze", tr("Freeze the first column"), lambda: space().visible_sheet().table.set_frozen(freeze.isChecked())
    )
    freeze.setCheckable(True)
    freeze.setChecked(commands.document.view.is_frozen)
    predicted = add(
        "predicted_columns", tr("Show Predicted and Difference"), lambda: space().visible_sheet().predicted.toggle()
    )
    predicted.setCheckable(True)
    menu.aboutToShow.connect(lambda: predicted.setChecked(commands.document.view.shows_predicted))


def offer_cell_menu(commands: Commands, parent: QWidget, where: QPoint) -> None:
    menu = popup_menu(parent)
    for group in _CELL_MENU:
        menu.addActions([commands.actions[name] for name in group])
        menu.addSeparator()
    menu.popup(where)
