"""Merging a column's levels, and dealing with blanks."""

from functools import partial
from itertools import compress

import numpy as np
from PySide6.QtWidgets import QSpinBox, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.cleaning import blank_costs, filled
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import Levels, levels_of
from linreg_gui.data.table import Column
from linreg_gui.project.fixes import DropColumn
from linreg_gui.project.named_levels import with_levels_merged
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.dialog import FormDialog, add_ticked, captioned, line_edit, set_ticks, tick_list, ticks
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.wording.listing import Listing, Value

_MOST_LEVELS = 5000


class LevelsDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, edited: Column) -> None:
        super().__init__(document, parent, tr("Merge or rename categories"))
        levels = levels_of(edited, _MOST_LEVELS) or Levels((), np.empty(0, dtype=np.intp))
        self._key = edited.key
        self._names = levels.names
        self._counts = levels.counts().tolist()
        self.levels = tick_list(tr("Categories"))
        self.name = line_edit(tr("New name"))
        for name, count in zip(self._names, self._counts, strict=True):
            add_ticked(self.levels, f"{name}  ({numerals.whole(count)})", False)
        self.fewest = QSpinBox(minimum=2, maximum=100_000, value=10)
        describe(self.fewest, tr("Rare means fewer rows than"))
        tick_rare = button(tr("Tick the rare ones"), self._tick_rare)
        rare = row(label(self.fewest.accessibleName()), self.fewest, tick_rare, STRETCH)
        if self._names:
            about = label(tr("Tick one to rename it, or several to make them one."), "muted")
        else:
            about = label(tr("This column has too many values to list."), "muted")
        buttons = self.buttons(tr("Apply"), self._apply)
        self.setLayout(column(about, self.levels, rare, captioned(self.name), buttons, margin=12, grow=self.levels))
        self.levels.itemChanged.connect(self._enable)
        self.name.textChanged.connect(self._enable)
        self._enable()
        self.resize(480, 480)

    def _enable(self) -> None:
        self.confirm.setEnabled(any(ticks(self.levels)) and bool(self.name.text().strip()))

    def _tick_rare(self) -> None:
        set_ticks(self.levels, (count < self.fewest.value() for count in self._counts))
        self.name.setText(self.name.text() or tr("Other"))

    def _apply(self) -> None:
        names = set(compress(self._names, ticks(self.levels)))
        merge = partial(with_levels_merged, key=self._key, names=names, new=self.name.text().strip())
        self.document.change(merge, slow=True)
        self.accept()


class BlanksDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(document, parent, tr("Blank cells"))
        self._lane = owned_lane(document, self)
        self._columns: list[Column] = []
        self.listing = ListingView(tr("Blank cells"))
        self._about = label(role="muted", wrap=True)
        self.listing.setSelectionBehavior(ListingView.SelectionBehavior.SelectRows)
        self.listing.setSelectionMode(ListingView.SelectionMode.SingleSelection)
        self.listing.selectionModel().currentRowChanged.connect(self._enable)
        self._drop = button(tr("Drop it from the model"), lambda: carry_out(DropColumn(self._chosen.key, ""), document))
        self._level = button(tr("Make “(blank)” a category"), lambda: self._fill(tr("(blank)")))
        self._filling = button(tr("Fill with…"), self._ask)
        buttons = row(self._drop, self._level, self._filling, STRETCH, button(tr("Close"), self.accept))
        self.setLayout(column(self._about, self.listing, buttons, margin=12, grow=self.listing))
        follow(document.project_changed, self, self._refresh)
        follow(document.refused, self, lambda notice: self._about.setText(notice.text))
        self._refresh()
        self.resize(720, 420)

    @property
    def _chosen(self) -> Column:
        return self._columns[self.listing.currentIndex().row()]

    def _refresh(self) -> None:
        self._columns = []
        self._enable()
        in_use = set(self.document.project.spec.keys)
        self._lane.replace(Job(partial(blank_costs, self.document.table, in_use), self._show))

    def _show(self, costs: list[tuple[Column, int, int]]) -> None:
        self._columns = [listed for listed, _, _ in costs]
        in_use = self.document.project.spec.keys
        rows: list[list[Value]] = [
            [listed.name, blanks, rows_lost if listed.key in in_use else tr("Not in the model")]
            for listed, blanks, rows_lost in costs
        ]
        headings = [tr("Column"), tr("Blank cells"), tr("Rows lost to this column alone")]
        self.listing.show_listing(Listing("", headings, rows))
        self.listing.selectRow(0)
        about = tr("A row with a blank in any column of the model is not used. Filled cells stay marked in the table.")
        self._about.setText(about if costs else tr("The table has no blank cells."))
        self._enable()

    def _enable(self) -> None:
        chosen = self._chosen if 0 <= self.listing.currentIndex().row() < len(self._columns) else None
        self._drop.setEnabled(bool(chosen and chosen.key in self.document.project.spec.features))
        self._level.setEnabled(bool(chosen and chosen.kind == Kind.TEXT and not chosen.formula))
        self._filling.setEnabled(bool(chosen and not chosen.formula))

    def _ask(self) -> None:
        chosen = self._chosen
        question = tr("The value for the blank cells of {name}:", name=chosen.name)
        numbers = chosen.cells.numbers[~np.isnan(chosen.cells.numbers)]
        if chosen.kind == Kind.NUMBER and len(numbers):
            median = chosen.unit.rounded(float(np.median(numbers)))
            mean = chosen.unit.rounded(float(np.mean(numbers)))
            question += "\n" + tr("Its median is {median}, and its mean {mean}.", median=median, mean=mean)
        if text := prompts.ask_text(self, tr("Blank cells"), question, ""):
            self._fill(text)

    def _fill(self, text: str) -> None:
        self.document.edit(partial(filled, key=self._chosen.key, text=text), slow=True)
