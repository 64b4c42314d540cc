"""The next periods of a series."""

from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QSpinBox

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.table import Table
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.export.delimited import as_cells
from linreg_gui.fitting.conclusions.checks.base import log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.predicting.future import MOST_PERIODS, Future, FutureCell, next_periods
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.layout import STRETCH, Flow, column, row
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.forecast import ForecastPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.predict.periods_view import PeriodsView
from linreg_gui.wording.sections.future import future_section
from linreg_gui.wording.topics.predicting import future_question, has_next_periods


class FuturePage(SectionPage):
    why_not = later("The table has no column of dates or periods. Name one in Model, under Options, Standard errors.")

    def applies_to(self, results: Results) -> bool:
        return has_next_periods(results)

    def build(self) -> QLayout:
        self._future: Future | None = None
        self._lacks_offers, self._is_typing = True, False
        self.count, self.series = QSpinBox(minimum=1, maximum=MOST_PERIODS, value=12), combo(tr("Series"), letters=14)
        describe(self.count, tr("Periods ahead"))
        keep(self.document, "periods", self.count)
        self.count.valueChanged.connect(self._calculate)
        self.series.textActivated.connect(self._choose_series)
        self.listing, self.plot, self.remarks = PeriodsView(), ForecastPlot(), TextLabel("muted")
        self.listing.typed.connect(self._take)
        self._directions = label(
            tr("Type over an input to set it for that period, or for all that are selected. Grey values are assumed."),
            role="muted",
            wrap=True,
        )
        attach(self.document, forecast=self.plot)
        self._offers = Flow()
        left = column(
            row(label(tr("Periods ahead")), self.count, self.series, STRETCH, button(tr("Copy as cells"), self._copy)),
            self._directions,
            self.listing,
            grow=self.listing,
        )
        forecast = PictureView(self.plot)
        self.place(periods=self.listing, remarks=self.remarks, forecast=forecast)
        right = column(self.remarks, self._offers, forecast, grow=forecast)
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    def question(self) -> Asked | None:
        if self._future is None:
            return None
        return future_question(self.count.value(), self._future.series, self.document.view.future_inputs)

    def show_results(self, results: Results) -> None:
        self._lacks_offers = True
        self._calculate()

    def _calculate(self) -> None:
        if (results := self.results) is None:
            return
        view, lacks_offers = self.document.view, self._lacks_offers
        ahead = partial(
            next_periods, results.exact, dict(view.future_inputs), self.count.value(), view.controls.get("series", "")
        )
        self.in_background(
            lambda: (ahead(), _offers(results) if lacks_offers else None),
            lambda outcome: self._show(results.exact, *outcome),
        )

    def _show(self, fitted: Fitted, future: Future, fixes: list[Fix] | None) -> None:
        self._future = future
        self.listing.take_inputs(future.inputs)
        self.show_section(future_section(fitted, future))
        self._directions.setVisible(bool(future.inputs))
        self._offer_series(future)
        if self._is_typing and not self.listing.isAncestorOf(self.focusWidget()):
            # While it was greyed, the listing lost the focus.
            self.listing.setFocus()
        self._is_typing = False
        if fixes is not None:
            self._lacks_offers = False
            self.show_fixes(self._offers, fixes, "link")

    def _offer_series(self, future: Future) -> None:
        if future.all_series != tuple(map(self.series.itemText, range(self.series.count()))):
            self.series.clear()
            self.series.addItems(future.all_series)
        self.series.setCurrentText(future.series)
        self.series.setVisible(bool(future.all_series))

    def _choose_series(self, name: str) -> None:
        self.document.view.controls["series"] = name
        self._calculate()

    def _take(self, texts: dict[tuple[int, int], str]) -> None:
        """A period that is a row of the table is changed there, so that the two never differ."""
        if (future := self._future) is None:
            return
        self._is_typing = True
        in_table = dict[int, dict[int, str]]()
        for (period, place), text in texts.items():
            key, table_row = future.inputs[place].column.key, int(future.table_rows[period])
            if table_row == NO_ROW:
                self.document.view.future_inputs[FutureCell(future.series, float(future.times[period]), key)] = text
            else:
                in_table.setdefault(key, {})[table_row] = text
        if in_table:
            self.document.edit(partial(_with_texts, in_table), slow=True)
        else:
            self._calculate()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_cells([self.listing.listing.headings, *self.listing.listing.rows]))


def _offers(results: Results) -> list[Fix]:
    offers = time_offers(results.sample, for_forecast=True)
    if results.exact.analysis.has_uneven_spread:
        # Swings that grow with the level are missed unless the logarithm is predicted.
        offers += log_offer(results.sample)
    return offers


def _with_texts(texts: dict[int, dict[int, str]], table: Table) -> Table:
    """By column and row."""
    for key, by_row in texts.items():
        table = edits.put_at(table, np.array(list(by_row)), table.positions[key], list(by_row.values()))
    return table
