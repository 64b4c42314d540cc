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


class FilterDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, position: int = 0) -> None:
        super().__init__(document, parent, tr("Filter the rows"))
        table, current = document.table, document.project.spec.filter
        self._lane, typed = owned_lane(document, self), formula_text(current, table) if current else ""
        self._conditions: dict[int | None, str] = {}
        self._choices: dict[int, Any] = {}
        self._levels: tuple[str, ...] = ()
        self.column = combo(tr("Column"), ((one.key, one.name) for one in table.columns[:5000]), letters=20)
        searchable(self.column)
        self.values, self.low, self.high = tick_list(tr("Values to keep")), line_edit(tr("From")), line_edit(tr("To"))
        every, none = (
            button(text, partial(set_ticks, self.values, repeat(flag)), "link")
            for text, flag in ((tr("All"), True), (tr("None"), False))
        )
        self._kinds = QStackedWidget()
        self._kinds.addWidget(boxed(column(row(label(tr("Values to keep")), STRETCH, every, none), self.values)))
        self._kinds.addWidget(boxed(column(captioned(self.low, self.high), STRETCH)))
        self.formula, self.count = FormulaField(table, typed, tr("All rows")), label(role="heading")
        remove = button(tr("Remove the filter"), partial(self._apply, None))
        remove.setVisible(current is not None)
        buttons = self.buttons(tr("Apply"), lambda: self._apply(self.formula.expression), self.count)
        self.setLayout(
            column(
                captioned(self.column),
                self._kinds,
                captioned(self.formula),
                row(remove, STRETCH),
                buttons,
                margin=12,
                grow=self._kinds,
            )
        )
        self.column.setCurrentIndex(position)
        self.column.currentIndexChanged.connect(self._offer)
        self.values.itemChanged.connect(self._tick)
        for field in (self.low, self.high):
            field.textEdited.connect(self._bound)
        self.formula.field.textEdited.connect(self._take_typed)
        self.formula.understood.connect(self._count)
        self._take_typed(typed)
        self.formula.read()
        self.resize(620, 480)

    @property
    def _column(self) -> Column:
        return self.document.table.columns[max(self.column.currentIndex(), 0)]

    def _offer(self) -> None:
        own = self._column
        self._kinds.setCurrentIndex(own.kind != Kind.TEXT)
        if own.kind == Kind.TEXT:
            levels = levels_of(own, _MOST_TICKED)
            self._levels = levels.names if levels else ()
            with QSignalBlocker(self.values):
                self.values.clear()
                for name, flag in self._ticks_of(levels) if levels else ():
                    add_ticked(self.values, name, flag)
            self.values.setToolTip("" if levels else tip(tr("Too many values to list. Type a formula.")))
            return
        facts = profile(own, self.document.table)
        for field, end, text in zip(
            (self.low, self.high), (facts.low, facts.high), self._choices.get(own.key, ("", "")), strict=True
        ):
            field.setPlaceholderText("" if math.isnan(end) else own.unit.editable(float(end)))
            field.setText(text)

    def _ticks_of(self, levels: Levels) -> Iterable[tuple[str, bool]]:
        table, passes = self.document.table, np.ones(len(levels.of_rows), dtype=bool)
        with suppress(Refusal):
            if condition := self._conditions.get(self._column.key):
                value = evaluated(parse_formula(condition, table), table)
                passes = passes if isinstance(value, Texts) else np.abs(value) > 0
        yield from zip(levels.names, (levels.counts(passes) > 0).tolist(), strict=True)
        if (blank := levels.of_rows == NO_LEVEL).any():
            yield tr("(blank)"), bool(passes[blank].any())

    def _tick(self) -> None:
        self._note(ticks(self.values), one_of(self._column, self._levels, ticks(self.values)))

    def _bound(self) -> None:
        own, texts = self._column, (self.low.text(), self.high.text())
        low, high = (typed_value(own, text) for text in texts)
        self._note(texts, within(own, low, high))
        if unread := next(
            (text for text, value in zip(texts, (low, high), strict=True) if text.strip() and math.isnan(value)), ""
        ):
            self.formula.mistake.setText(BAD_FILLING(text=unread, column=own.name).text)
            self.confirm.setEnabled(False)

    def _note(self, choice: object, condition: str) -> None:
        self._choices[self._column.key], self._conditions[self._column.key] = choice, condition
        self.formula.field.setText(joined_by("AND", list(self._conditions.values())))
        self.formula.read()

    def _take_typed(self, text: str) -> None:
        """A new choice for a column replaces what the filter said about that column alone."""
        table, self._choices, self._conditions = self.document.table, {}, {None: text.strip().removeprefix("=")}
        with suppress(Refusal):
            parts = by_column(parse_formula(text, table))
            self._conditions = {key: formula_text(part, table) for key, part in parts.items()}
        self._offer()

    def _count(self, expression: Expression | None) -> None:
        def show(count: int) -> None:
            self.count.setText(tr("{used} of {total} rows pass", used=count, total=len(table)))

        table, is_blank = self.document.table, not self.formula.field.text().strip()
        self.confirm.setEnabled(expression is not None or is_blank)
        self.count.clear()
        self._lane.replace(
            Job(
                lambda: int(wanted_rows(table, Spec(filter=expression)).sum()),
                show,
                lambda notice: self.formula.mistake.setText(notice.text),
            )
        )

    def _apply(self, expression: Expression | None) -> None:
        self.document.choose(replace(self.document.project.spec, filter=expression))
        self.accept()
