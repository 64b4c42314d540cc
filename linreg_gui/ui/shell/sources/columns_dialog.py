"""Add columns: from which table, by which key, and which of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.project.combining.lookup import Match, linked_columns, offered_columns, their_column
from linreg_gui.project.combining.steps import Combine, DateMatch, Grain, KeyPair, Lookup, TableStep, next_id
from linreg_gui.project.origin import Origin
from linreg_gui.project.sources.offers import Candidate, lookup_candidates
from linreg_gui.project.sources.reading import ReadSource, read_sheets, read_source
from linreg_gui.project.sources.replay import stage_of
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.controls import button, combo, select
from linreg_gui.ui.kit.dialog import add_ticked, tick_list, ticks
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.shell.read_as import ReadAsBar
from linreg_gui.ui.shell.sources.plan_dialog import PlanDialog, tick
from linreg_gui.ui.shell.sources.way_boxes import MOST_BOXES, WayBoxes
from linreg_gui.wording.sources import (
    COMBINE_NAMES,
    DATE_MATCH_NAMES,
    EXAMPLE_YEAR,
    Preview,
    figure_choices,
    lookup_preview,
    period_name,
    year_choices,
)

_MOST_KEYS = 4
_WAYS_HEIGHT = 92


class ColumnsDialog(PlanDialog):
    def __init__(
        self, document: Document, parent: QWidget, candidates: Sequence[Candidate], step: TableStep | None = None
    ) -> None:
        super().__init__(document, parent, tr("Add columns"))
        self._step_id = step.id if step else next_id(document.project.steps)
        # Reload may have been refused for repeated keys, which the stored table doesn't have yet.
        self._offers_combining = step is not None
        self._table = stage_of(document.project, self._step_id).table
        # The columns that this step looks up can't be its key.
        own = {column.key for column in linked_columns(self._table, self._step_id)}
        self._keyed = replace(self._table, columns=tuple(one for one in self._table.columns if one.key not in own))
        self._candidates: Sequence[Candidate] = ()
        self._names: list[str] = []
        lookup = step.action if step and isinstance(step.action, Lookup) else Lookup(())
        # The period of a step stays until the user changes what it was decided from.
        self._period = Lookup(())
        self._ways: dict[str, Combine] = {}
        self.source = combo(tr("Other table"), letters=24)
        self.read_as = ReadAsBar()
        self.read_as.sheet_group.setParent(self)
        our_keys = [(-1, ""), *self._keyed.names.items()]
        self.ours = [combo(tr("Key in this table"), our_keys, letters=14) for _ in range(_MOST_KEYS)]
        self.theirs = [combo(tr("Key in the other table"), letters=14) for _ in range(_MOST_KEYS)]
        pairs = zip(self.ours, self.theirs, strict=True)
        self._key_rows = [boxed(row(ours, label("="), theirs, grow=(ours, theirs))) for ours, theirs in pairs]
        ways = [(how.value, tr(name)) for how, name in COMBINE_NAMES.items()]
        self.combine = combo(tr("Several rows of one key"), [("", tr("Choose how to combine them…")), *ways])
        self.dates = combo(tr("Match dates"), ((way.value, tr(name)) for way, name in DATE_MATCH_NAMES.items()))
        year = tr("The year {year} runs", year=str(EXAMPLE_YEAR))
        self.year = combo(year, [("", tr("Choose when it begins…")), *year_choices()])
        self._way_boxes = WayBoxes(_WAYS_HEIGHT)
        select(self.combine, lookup.combine.value if lookup.combine else "")
        select(self.dates, lookup.dates.value)
        self.sums_parts = tick(tr("Also sum the periods that are only partly covered"), lookup.sums_parts, self.refresh)
        self.columns = tick_list(tr("Columns to add"))
        self._others_hint = label(tr("To choose among its other columns, Reload first."), "muted", wrap=True)
        self._linked_names = {
            column.link.column for column in linked_columns(self._table, self._step_id) if column.link
        }
        self._arrange(tr("Change") if step else tr("Add"))
        self._connect()
        self._offer(candidates)
        if step:
            linked = {column.link.column: column.key for column in linked_columns(self._table, step.id) if column.link}
            self._period = lookup
            self._ways = {name: way for name, key in linked.items() if (way := lookup.way_of(key))}
            self._list_columns(set(linked))
            self._change_columns()

    def _arrange(self, confirm: str) -> None:
        self._form = form = QFormLayout()
        form.addRow(
            label(tr("Other table")), row(self.source, button(tr("Another file…"), self._choose_file), grow=self.source)
        )
        form.addRow(label(tr("Rows match where")), column(*self._key_rows, spacing=3))
        for box in (self.dates, self.year, self.combine):
            form.addRow(label(box.accessibleName()), box)
        form.addRow(label(tr("For each column")), self._way_boxes.area)
        form.addRow(self.sums_parts)
        for field in (self.dates, self.year, self.combine, self._way_boxes.area, self.sums_parts):
            form.setRowVisible(field, False)
        self.columns.setMaximumSize(260, 150)
        listed = column(label(tr("Columns to add")), self.columns, self._others_hint, STRETCH)
        self.lay_out(column(row(form, listed, spacing=16, grow=form), row(self.read_as, STRETCH)), confirm)

    def _connect(self) -> None:
        self.source.activated.connect(self._show_candidate)
        self.read_as.changed.connect(self._read_again)
        for box in (*self.ours, *self.theirs):
            box.activated.connect(self._change_keys)
        self.dates.activated.connect(lambda: self._change_period(None))
        self.year.activated.connect(lambda: self._change_period(self.year.currentData()))
        self.combine.activated.connect(self._change_combining)
        self.columns.itemChanged.connect(lambda: self._change_columns())

    @property
    def _read(self) -> ReadSource:
        return self._candidates[self.source.currentIndex()].read

    @property
    def _lookup(self) -> Lookup:
        chosen = (
            (ours.currentData(), theirs.currentData()) for ours, theirs in zip(self.ours, self.theirs, strict=True)
        )
        keys = tuple(KeyPair(ours, theirs) for ours, theirs in chosen if ours >= 0 and theirs)
        dates, sums_parts = DateMatch(self.dates.currentData()), self.sums_parts.isChecked()
        return replace(self._period, keys=keys, combine=self._combine, dates=dates, sums_parts=sums_parts)

    @property
    def _combine(self) -> Combine | None:
        return Combine(self.combine.currentData()) if self.combine.currentData() else None

    @property
    def _ticked_names(self) -> list[str]:
        return [name for name, is_ticked in zip(self._names, ticks(self.columns), strict=True) if is_ticked]

    def _chosen_ways(self) -> dict[str, Combine]:
        """Beside summed rain, the temperature is averaged, as its box shows. An only column has no box."""
        names, combine = self._ticked_names, self._combine
        if combine is None or (len(self._names) < 2 and set(self._ways.values()) <= {combine}):
            return {}
        levels = self._candidates[self.source.currentIndex()].levels if combine == Combine.SUM else ()
        return {name: self._ways.get(name, Combine.MEAN if name in levels else combine) for name in names}

    def _choose_file(self) -> None:
        if path := prompts.file_to_open(self, tr("Add columns")):
            table = self._keyed
            self.start(lambda: lookup_candidates(table, read_sheets(path).tables), self._offer)

    def _read_again(self, origin: Origin) -> None:
        table, others = self._keyed, [other for other in self._candidates if other.read is not self._read]
        self.start(
            lambda: [*lookup_candidates(table, [read_source(origin.source, origin.options)]), *others], self._offer
        )

    def _offer(self, candidates: Sequence[Candidate]) -> None:
        self._candidates = candidates
        self.source.clear()
        self.source.addItems([candidate.read.source.title for candidate in candidates])
        self._show_candidate()

    def _show_candidate(self) -> None:
        read, keys = self._read, self._candidates[self.source.currentIndex()].keys
        self.read_as.show_origin(read.origin, read.source.understood)
        self.read_as.sheet_group.hide()
        self.read_as.setVisible(read.origin is not None)
        for place, (ours, theirs) in enumerate(zip(self.ours, self.theirs, strict=True)):
            theirs.clear()
            theirs.addItem("", "")
            for listed in read.table.columns:
                theirs.addItem(listed.name, listed.name_in_source)
            select(ours, keys[place].ours if place < len(keys) else -1)
            select(theirs, keys[place].theirs if place < len(keys) else "")
        self._change_keys()

    def _change_keys(self) -> None:
        unticked = {name for name, is_ticked in zip(self._names, ticks(self.columns), strict=True) if not is_ticked}
        self._list_columns({column.name_in_source for column in self._read.table.columns} - unticked)
        self._period = Lookup(())
        self._change_columns()

    def _change_period(self, year_shift: int | str | None) -> None:
        self._period = Lookup((), year_shift=year_shift if isinstance(year_shift, int) else None)
        self.refresh()

    def _change_combining(self) -> None:
        self._ways.clear()
        self._change_columns()

    def _change_columns(self) -> None:
        ways = self._chosen_ways()
        self._way_boxes.clear()
        for name, way in list(ways.items())[:MOST_BOXES]:
            theirs = their_column(self._read.table, name)
            choices = [(value, text) for value, text in figure_choices(theirs) if value]
            # Texts that can't be summed get the value that they share.
            shown = way if way.value in dict(choices) else Combine.MEAN
            self._way_boxes.add(theirs.name, choices, shown, partial(self._choose_way, name))
        self._form.setRowVisible(self._way_boxes.area, bool(ways))
        self.refresh()

    def _choose_way(self, name: str, way: Combine | None) -> None:
        if way:
            self._ways[name] = way
        self.refresh()

    def _list_columns(self, ticked: set[str]) -> None:
        table, lookup = self._read.table, self._lookup
        offered = offered_columns(table, lookup) if lookup.keys else []
        # A saved project holds no cells of the columns that it doesn't use.
        is_stored = self._read.origin is None
        blank = {column.name_in_source for column in table.columns if is_stored and not column.cells.filled.any()}
        self._names = [name for name in offered if name not in blank or name in self._linked_names]
        self._others_hint.setVisible(len(self._names) < len(offered))
        shown = {column.name_in_source: column.name for column in table.columns}
        with QSignalBlocker(self.columns):
            self.columns.clear()
            for name in self._names:
                add_ticked(self.columns, shown[name], name in ticked)

    def refresh(self) -> None:
        lookup = self._lookup
        last_used = max((place for place, box in enumerate(self.ours) if box.currentData() >= 0), default=-1)
        for place, key_row in enumerate(self._key_rows):
            key_row.setVisible(place <= last_used + 1)
        names = self._ticked_names
        if not lookup.keys:
            self.ask_for(tr("Choose the columns whose values tell which rows belong together."))
        elif not names:
            self.ask_for(tr("Tick the columns to add."))
        else:
            step = self._read.step(self._step_id, lookup)
            self.start(
                partial(lookup_preview, self.document.project, step, names, self._chosen_ways()), self._show_match
            )

    def _show_match(self, preview: Preview) -> None:
        self.show_preview(preview)
        is_combined = preview.has_repeats or bool(self.combine.currentData())
        self._form.setRowVisible(self.combine, is_combined or self._offers_combining)
        self._form.setRowVisible(self.sums_parts, preview.has_unsummed_parts or self.sums_parts.isChecked())
        if preview.match:
            self._show_period(preview.match)

    def _show_period(self, match: Match) -> None:
        lookup, dates = match.lookup, match.dates
        self._form.setRowVisible(self.dates, dates is not None)
        automatic = tr(DATE_MATCH_NAMES[DateMatch.PERIOD])
        if lookup.dates == DateMatch.PERIOD and lookup.grain and not match.is_year_unclear:
            automatic = tr("{name} ({details})", name=automatic, details=period_name(lookup))
        self.dates.setItemText(self.dates.findData(DateMatch.PERIOD.value), automatic)
        has_years = dates is not None and (dates.names_years or lookup.grain == Grain.YEAR)
        self._form.setRowVisible(self.year, has_years and lookup.dates not in (DateMatch.YEAR, DateMatch.SAME))
        select(self.year, dates.year_shift(lookup) if dates and not match.is_year_unclear else "")
