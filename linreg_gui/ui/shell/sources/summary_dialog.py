"""Summarise: one row for each what, and how each column is combined."""

from functools import partial

from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.project.combining.steps import Combine, Figure, Grain, Summary, TableStep
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.dialog import add_ticked, tick_list, ticks
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.shell.sources.plan_dialog import PlanDialog, tick
from linreg_gui.ui.shell.sources.way_boxes import MOST_BOXES, WayBoxes
from linreg_gui.wording.sources import GRAIN_NAMES, Preview, figure_choices, summary_preview

_LIST_HEIGHT = 170


class SummaryDialog(PlanDialog):
    def __init__(self, document: Document, parent: QWidget, summary: Summary, step: TableStep | None = None) -> None:
        super().__init__(document, parent, tr("Summarise"))
        self._step_id = step.id if step else None
        self._table = table = step.table if step else document.table
        self._ways = {figure.key: figure.combine for figure in summary.figures}
        self.keys = tick_list(tr("One row for each"))
        self.keys.setMaximumHeight(_LIST_HEIGHT)
        for listed in table.columns:
            add_ticked(self.keys, listed.name, listed.key in summary.keys)
        periods = [(grain.value, tr(name)) for grain, name in GRAIN_NAMES.items()]
        self.grain = combo(tr("Group dates by"), [("", tr("The same date only")), *periods])
        select(self.grain, summary.grain.value if summary.grain else "")
        self._grain_row = boxed(row(label(tr("Group dates by")), self.grain, STRETCH))
        self.sums_parts = tick(
            tr("Also sum the periods that are only partly covered"), summary.sums_parts, self.refresh
        )
        self.sums_parts.setVisible(summary.sums_parts)
        self._boxes = WayBoxes(_LIST_HEIGHT)
        for listed in table.columns[:MOST_BOXES]:
            way = self._ways.get(listed.key)
            self._boxes.add(listed.name, figure_choices(listed), way, partial(self._choose_way, listed.key))
        figures = self._boxes.area
        keys, ways = column(label(tr("One row for each")), self.keys), column(label(tr("Columns")), figures)
        lists = row(keys, ways, spacing=16, grow=(keys, ways))
        self.lay_out(
            column(lists, row(self._grain_row, self.sums_parts, STRETCH)), tr("Change") if step else tr("Summarise")
        )
        self.keys.itemChanged.connect(lambda: self.refresh())
        self.grain.activated.connect(lambda: self.refresh())
        self.refresh()

    def _choose_way(self, key: int, way: Combine | None) -> None:
        self._ways.pop(key, None)
        if way:
            self._ways[key] = way
        self.refresh()

    def refresh(self) -> None:
        are_keys = ticks(self.keys)
        keys = [listed for listed, is_key in zip(self._table.columns, are_keys, strict=True) if is_key]
        for place, is_key in enumerate(are_keys[:MOST_BOXES]):
            self._boxes.form.setRowVisible(place, not is_key)
        has_dates = any(key.kind == Kind.DATE for key in keys)
        self._grain_row.setVisible(has_dates)
        if not keys:
            self.ask_for(tr("Tick the column that has the month, the shop or another key."))
            return
        others = (listed.key for listed in self._table.columns if listed not in keys)
        summary = Summary(
            tuple(key.key for key in keys),
            tuple(Figure(key, self._ways[key]) for key in others if key in self._ways),
            Grain(self.grain.currentData()) if has_dates and self.grain.currentData() else None,
            self.sums_parts.isChecked(),
        )
        self.start(partial(summary_preview, self.document.project, summary, self._step_id), self._show_summary)

    def _show_summary(self, preview: Preview) -> None:
        self.show_preview(preview)
        self.sums_parts.setVisible(preview.has_unsummed_parts or self.sums_parts.isChecked())
