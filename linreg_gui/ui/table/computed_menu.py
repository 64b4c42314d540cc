"""The part of a column's menu that makes other columns from it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.edits import unlink
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample.series import series_columns
from linreg_gui.project.fixes import AddColumn
from linreg_gui.project.usual_columns import bands, date_parts, difference, looking_back, ratio
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit.menus import add_choices, add_item
from linreg_gui.ui.table.formula_dialog import FormulaDialog


def add_computed_items(menu: QMenu, document: Document, column: Column, parent: QWidget) -> None:
    if column.formula:
        add_item(menu, tr("Edit the formula…"), lambda: FormulaDialog(document, parent, column).open())
    if column.link:
        keep_values = partial(document.edit, lambda table: unlink(table, column.key))
        add_item(menu, tr("Keep the values, and stop looking them up"), keep_values)
    submenu = menu.addMenu(tr("New column from this"))
    if column.kind == Kind.DATE:
        for part in date_parts(column):
            _offer(submenu, document, part)
    if column.kind == Kind.NUMBER:
        _offer_with_others(submenu.addMenu(tr("Divided by")), document, column, ratio)
        _offer(submenu, document, bands(column))
    if column.kind != Kind.TEXT:
        _offer_with_others(submenu.addMenu(tr("Minus")), document, column, difference)
    for place, fix in enumerate(looking_back(column, ())):
        add_item(submenu, fix.label, partial(_look_back, document, column, place))
    submenu.addSeparator()
    add_item(submenu, tr("Add a formula column…"), partial(document.command_wanted.emit, "formula"))


def _offer(menu: QMenu, document: Document, fix: AddColumn) -> None:
    add_item(menu, fix.label, partial(carry_out, fix, document))


def _offer_with_others(
    menu: QMenu, document: Document, column: Column, combine: Callable[[Column, Column], AddColumn]
) -> None:
    others = [other for other in document.table.columns if other.kind == column.kind and other.key != column.key]
    add_choices(menu, [other.name for other in others], lambda at: carry_out(combine(column, others[at]), document))


def _look_back(document: Document, column: Column, place: int) -> None:
    """The order of the rows is worked out only now, so that the menu opens at once."""
    order = series_columns(document.table, document.project.spec)
    carry_out(looking_back(column, order)[place], document)
