"""Saying what the rows are: separate cases, in time order, or in groups."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.label_values import is_whole
from linreg_gui.data.table import Column
from linreg_gui.project.roles import with_named, with_rows_are
from linreg_gui.project.spec import RowsAre, Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.menus import add_choices, add_item

_GLANCED_ROWS = 200


def add_rows_items(menu: QMenu, document: Document) -> None:
    spec, table = document.project.spec, document.table
    group = spec.named_column(table, Role.GROUP)
    columns = [column for column in table.columns if column is group or _may_group(column, spec)]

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


def _may_group(column: Column, spec: Spec) -> bool:
    """A column of groups leaves the features, so it must not be the only one."""
    if column.key == spec.target or list(spec.features) == [column.key]:
        return False
    first = column.cells.numbers[:_GLANCED_ROWS]
    return column.kind != Kind.NUMBER or is_whole(first[~np.isnan(first)])
