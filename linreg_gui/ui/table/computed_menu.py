"""The part of a column's menu that makes other columns from it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample.series import series_columns
from linreg_gui.project.fixes import AddColumn
from linreg_gui.project.usual_columns import bands, date_parts, difference, looking_back, ratio
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit.menus import add_choices, add_item
from linreg_gui.ui.table.formula_dialog import FormulaDialog


def add_computed_items(menu: QMenu, document: Document, own: Column, parent: QWidget) -> None:
    def offer(*fixes: AddColumn) -> None:
        for fix in fixes:
            add_item(new, fix.label, partial(carry_out, fix, document))

    def look_back(place: int) -> None:
        order = series_columns(document.table, document.project.spec)
        carry_out(looking_back(own, order)[place], document)

    def with_another(title: str, make: Callable[[Column, Column], AddColumn]) -> None:
        others = [one for one in document.table.columns if one.kind == own.kind and one.key != own.key]
        add_choices(
            new.addMenu(title), [one.name for one in others], lambda at: carry_out(make(own, others[at]), document)
        )

    if own.formula:
        add_item(menu, tr("Edit the formula…"), lambda: FormulaDialog(document, parent, own).open())
    new = menu.addMenu(tr("New column from this"))
    if own.kind == Kind.DATE:
        offer(*date_parts(own))
    if own.kind == Kind.NUMBER:
        with_another(tr("Divided by"), ratio)
        offer(bands(own))
    if own.kind != Kind.TEXT:
        with_another(tr("Minus"), difference)
    for place, fix in enumerate(looking_back(own, ())):
        add_item(new, fix.label, partial(look_back, place))
    new.addSeparator()
    add_item(new, tr("Add a formula column…"), partial(document.command_wanted.emit, "formula"))
