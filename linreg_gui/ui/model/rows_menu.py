"""Saying what the rows are: separate cases, in time order, or in groups."""

from functools import partial

from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Role
from linreg_gui.project.roles import with_named, with_rows_are
from linreg_gui.project.spec import RowsAre
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.menus import add_choices, add_item


def add_rows_items(menu: QMenu, document: Document) -> None:
    spec, table = document.project.spec, document.table
    group = spec.named_column(table, Role.GROUP)
    columns = [column for column in table.columns if column.key != spec.target]

    def offer(text: str, answer: RowsAre | None) -> None:
        is_current = group is None and spec.rows_are == answer
        add_item(menu, text, partial(document.change, partial(with_rows_are, answer=answer), slow=True), is_current)

    def group_by(place: int) -> None:
        document.change(lambda old: with_named(with_rows_are(old, None), Role.GROUP, columns[place].key), slow=True)

    offer(tr("Automatic"), None)
    menu.addSeparator()
    offer(tr("Separate cases"), RowsAre.SEPARATE)
    offer(tr("In time order"), RowsAre.IN_ORDER)
    current = columns.index(group) if group and group in columns else None
    add_choices(menu.addMenu(tr("Grouped by")), [column.name for column in columns], group_by, current)
