"""The part of a column's menu that says what the column is, and the short names of roles."""

from functools import partial

from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data import roles
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.table import Column
from linreg_gui.project.roles import with_role
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.menus import add_item

ROLE_NAMES = {
    Role.MEASURE: later("Amount"),
    Role.CATEGORY: later("Category"),
    Role.ID: later("ID"),
    Role.GROUP: later("Group"),
    Role.TIME: later("Time"),
    Role.DATE_PART: later("Date part"),
    Role.FLAG: later("Flag"),
}
_ROLE_MEANINGS = {
    Role.MEASURE: later("Amounts or measurements"),
    Role.CATEGORY: later("Categories, such as kinds or regions"),
    Role.ID: later("Names, ids or notes of single rows"),
    Role.GROUP: later("Groups of rows that belong together, such as one person's"),
    Role.TIME: later("The time that orders the rows"),
    Role.DATE_PART: later("The year, quarter, month or day of a date"),
    Role.FLAG: later("Quality flags of another column"),
}


def role_meaning(column: Column, role: Role) -> str:
    if role == Role.MEASURE and column.kind == Kind.DATE:
        return tr("Dates that don't order the rows")
    return tr(_ROLE_MEANINGS[role])


def add_role_items(menu: QMenu, document: Document, column: Column) -> None:
    def choose(role: Role | None) -> None:
        if role != chosen:
            document.change(partial(with_role, key=column.key, role=role), slow=True)

    chosen = document.project.spec.role_given_to(column)
    automatic = role_meaning(column, roles.automatic_role(document.table, column))
    choices = menu.addMenu(tr("This column holds"))
    add_item(choices, tr("Automatic: {meaning}", meaning=automatic), partial(choose, None), chosen is None)
    choices.addSeparator()
    for role in roles.possible_roles(column):
        add_item(choices, role_meaning(column, role), partial(choose, role), role == chosen)
