"""The actual and the fitted values over time, and what could be added to follow them."""

from functools import partial

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import log_offer
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.controls import button, fix_buttons
from linreg_gui.ui.kit.layout import STRETCH, clear_layout, column, row
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.charts.base import Scatter
from linreg_gui.wording.charts.in_order import over_time


class OverTimePage(ResultPage):
    why_not = later("The table has no column of dates or periods. Name one under Options, Standard errors.")

    def applies_to(self, results: Results) -> bool:
        return results.exact.analysis.dependence.time is not None

    def build(self) -> QLayout:
        self.plot, self._offers = ScatterPlot(tr("Actual (points) and fitted (line) over time")), row()
        attach(self.document, over_time=self.plot)
        link_rows(self.document, self.plot)
        ahead = button(tr("Predict the next periods"), partial(self.document.command_wanted.emit, "future"))
        return column(row(self._offers, STRETCH, ahead), self.plot, margin=10, grow=self.plot)

    def show_results(self, results: Results) -> None:
        sample = results.sample
        self.in_background(
            lambda: (over_time(results.exact), [*time_offers(sample), *log_offer(sample)]),
            lambda found: self._show(*found),
        )

    def _show(self, picture: Scatter, fixes: list[Fix]) -> None:
        self.plot.show_scatter(picture)
        self.plot.set_heading(tr("Points: actual. Line: {name}", name=picture.line_name))
        clear_layout(self._offers)
        for offer in fix_buttons(fixes, self.document):
            self._offers.addWidget(offer)
            offer.show()
