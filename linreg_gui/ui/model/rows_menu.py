"""Saying what the rows are: separate cases, in time order, or in groups."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Role
from linreg_gui.project.roles import with_named, with_rows_are
from linreg_gui.project.spec import RowsAre
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.menus import add_choices, add_item, empty_menu


class RowsMenu(QMenu):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(tr("The rows are"), parent)
        self._document = document
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        empty_menu(self)
        spec, table = self._document.project.spec, self._document.table
        group = spec.named_column(table, Role.GROUP)

        def offer(text: str, answer: RowsAre | None) -> None:
            add_item(self, text, partial(self._say, answer), group is None and spec.rows_are == answer)

        offer(tr("Automatic"), None)
        self.addSeparator()
        offer(tr("Separate cases"), RowsAre.SEPARATE)
        offer(tr("In time order"), RowsAre.IN_ORDER)
        columns = [column for column in table.columns if column.key != spec.target]
        add_choices(
            self.addMenu(tr("Grouped by")),
            [column.name for column in columns],
            lambda place: self._group_by(columns[place].key),
            columns.index(group) if group and group in columns else -1,
        )

    def _say(self, answer: RowsAre | None) -> None:
        self._document.change(partial(with_rows_are, answer=answer), slow=True)

    def _group_by(self, key: int) -> None:
        self._document.change(lambda old: with_named(with_rows_are(old, None), Role.GROUP, key), slow=True)
