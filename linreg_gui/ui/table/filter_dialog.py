"""The active model's filter. Ticks and ranges write its formula, which can also be typed."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.data.cleaning import BAD_FILLING
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, Levels, levels_of
from linreg_gui.data.profile import profile
from linreg_gui.data.table import Column
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.sample import wanted_rows
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.values import Texts
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.conditions import by_column, joined_by, one_of, within
from linreg_gui.project.formulas.parsing import formula_text, parse_formula
from linreg_gui.project.spec import Spec
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import button, combo, searchable
from linreg_gui.ui.kit.dialog import FormDialog, add_ticked, captioned, line_edit, set_ticks, tick_list, ticks
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.text import label, tip
from linreg_gui.ui.table.formula_field import FormulaField

_MOST_TICKED = 1000
_MOST_COLUMNS = 5000


class FilterDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, position: int = 0) -> None:
        super().__init__(document, parent, tr("Filter the rows"))
        table, current = document.table, document.project.spec.filter
        typed = formula_text(current, table) if current else ""
        self._lane = owned_lane(document, self)
        self._conditions: dict[int | None, str] = {}
        self._choices: dict[int, Any] = {}
        self._levels: tuple[str, ...] = ()
        offered = [(listed.key, listed.name) for listed in table.columns[:_MOST_COLUMNS]]
        self.column = combo(tr("Column"), offered, letters=20)
        searchable(self.column)
        self._make_pickers()
        self.formula = FormulaField(table, typed, tr("All rows"))
        self.count = label(role="heading")
        self._lay_out()
        self.column.setCurrentIndex(position)
        self.column.currentIndexChanged.connect(self._offer)
        self.formula.field.textEdited.connect(self._take_typed)
        self.formula.understood.connect(self._count)
        self._take_typed(typed)
        self.formula.read()
        self.resize(620, 480)

    def _make_pickers(self) -> None:
        """Ticks for a column of text, and a range for any other."""
        self.values = tick_list(tr("Values to keep"))
        self.values.itemChanged.connect(self._tick)
        self.low = line_edit(tr("From"))
        self.high = line_edit(tr("To"))
        for field in (self.low, self.high):
            field.textEdited.connect(self._bound)
        every = button(tr("All"), partial(set_ticks, self.values, repeat(True)), "link")
        none = button(tr("None"), partial(set_ticks, self.values, repeat(False)), "link")
        self._tick_picker = boxed(column(row(label(tr("Values to keep")), STRETCH, every, none), self.values))
        self._range_picker = boxed(column(captioned(self.low, self.high), STRETCH))
        self._pickers = QStackedWidget()
        self._pickers.addWidget(self._tick_picker)
        self._pickers.addWidget(self._range_picker)

    def _lay_out(self) -> None:
        remove = button(tr("Remove the filter"), partial(self._apply, None))
        remove.setVisible(self.document.project.spec.filter is not None)
        buttons = self.buttons(tr("Apply"), lambda: self._apply(self.formula.expression), self.count)
        parts = captioned(self.column), self._pickers, captioned(self.formula), row(remove, STRETCH), buttons
        self.setLayout(column(*parts, margin=12, grow=self._pickers))

    @property
    def _column(self) -> Column:
        return self.document.table.columns[max(self.column.currentIndex(), 0)]

    def _offer(self) -> None:
        if self._column.kind == Kind.TEXT:
            self._offer_ticks()
        else:
            self._offer_range()

    def _offer_ticks(self) -> None:
        self._pickers.setCurrentWidget(self._tick_picker)
        levels = levels_of(self._column, _MOST_TICKED)
        self._levels = levels.names if levels else ()
        with QSignalBlocker(self.values):
            self.values.clear()
            if levels:
                for name, is_ticked in self._ticks_of(levels):
                    add_ticked(self.values, name, is_ticked)
        self.values.setToolTip("" if levels else tip(tr("Too many values to list. Type a formula.")))

    def _offer_range(self) -> None:
        self._pickers.setCurrentWidget(self._range_picker)
        chosen = self._column
        facts = profile(chosen, self.document.table)
        low_text, high_text = self._choices.get(chosen.key, ("", ""))
        for field, end, text in ((self.low, facts.low, low_text), (self.high, facts.high, high_text)):
            field.setPlaceholderText("" if math.isnan(end) else chosen.unit.editable(float(end)))
            field.setText(text)

    def _ticks_of(self, levels: Levels) -> Iterable[tuple[str, bool]]:
        """A level is ticked if any of its rows passes the column's condition."""
        table = self.document.table
        passes = np.ones(len(levels.of_rows), dtype=bool)
        with suppress(Refusal):
            if condition := self._conditions.get(self._column.key):
                value = evaluated(parse_formula(condition, table), table)
                if not isinstance(value, Texts):
                    passes = np.abs(value) > 0
        yield from zip(levels.names, (levels.counts(passes) > 0).tolist(), strict=True)
        if (blank := levels.of_rows == NO_LEVEL).any():
            yield tr("(blank)"), bool(passes[blank].any())

    def _tick(self) -> None:
        self._note(ticks(self.values), one_of(self._column, self._levels, ticks(self.values)))

    def _bound(self) -> None:
        chosen = self._column
        texts = self.low.text(), self.high.text()
        ends = [typed_value(chosen, text) for text in texts]
        self._note(texts, within(chosen, *ends))
        unread = [text for text, end in zip(texts, ends, strict=True) if text.strip() and math.isnan(end)]
        if unread:
            self.formula.mistake.setText(BAD_FILLING(text=unread[0], column=chosen.name).text)
            self.confirm.setEnabled(False)

    def _note(self, choice: object, condition: str) -> None:
        self._choices[self._column.key] = choice
        self._conditions[self._column.key] = condition
        self.formula.field.setText(joined_by("AND", list(self._conditions.values())))
        self.formula.read()

    def _take_typed(self, text: str) -> None:
        """A new choice for a column replaces what the filter said about that column alone."""
        table = self.document.table
        self._choices = {}
        self._conditions = {None: text.strip().removeprefix("=")}
        with suppress(Refusal):
            parts = by_column(parse_formula(text, table))
            self._conditions = {key: formula_text(part, table) for key, part in parts.items()}
        self._offer()

    def _count(self, expression: Expression | None) -> None:
        table = self.document.table

        def count_rows() -> int:
            return int(wanted_rows(table, Spec(filter=expression)).sum())

        def show(count: int) -> None:
            self.count.setText(tr("{used} of {total} rows pass", used=count, total=len(table)))

        is_blank = not self.formula.field.text().strip()
        self.confirm.setEnabled(expression is not None or is_blank)
        self.count.clear()
        self._lane.replace(Job(count_rows, show, lambda notice: self.formula.mistake.setText(notice.text)))

    def _apply(self, expression: Expression | None) -> None:
        self.document.choose(replace(self.document.project.spec, filter=expression))
        self.accept()
