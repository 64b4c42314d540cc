"""The count, sum and mean of the selected cells, for the status bar."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.profile import selection_figures
from linreg_gui.data.units import PLAIN, Unit
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.table.view import TableView


class SelectionFigures(QLabel):
    def __init__(self, table: TableView) -> None:
        super().__init__()
        self.setIndent(8)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._table = table
        self._lane = owned_lane(table.document, self)
        describe(self, tr("Count, sum and mean of the selection"))
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        table.selectionModel().selectionChanged.connect(self._refresh)
        follow(table.document.project_changed, self, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        areas, table = self._table.areas, self._table.document.table
        self._lane.drop()
        self.clear()
        if sum(len(rows) * len(positions) for rows, positions in areas) > 1:
            columns = (column for _, positions in areas for column in table.columns[positions.start : positions.stop])
            units = {column.unit for column in columns if column.kind == Kind.NUMBER}
            unit = units.pop() if len(units) == 1 else PLAIN
            self._lane.queue(Job(partial(selection_figures, table, areas), lambda figures: self._show(unit, *figures)))

    def _show(self, unit: Unit, count: int, total: float, mean: float) -> None:
        if math.isnan(total):
            self.setText(tr("Count: {count}", count=count))
        else:
            figures = {"total": unit.rounded(total, 10), "mean": unit.rounded(mean, 7)}
            self.setText(tr("Count: {count}    Sum: {total}    Mean: {mean}", count=count, **figures))
