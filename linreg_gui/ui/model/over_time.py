"""The actual and the fitted values over time, and what could be added to follow them."""

from functools import partial

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import log_offer
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.over_time import over_time_section
from linreg_gui.wording.topics.model import OVER_TIME


class OverTimePage(SectionPage):
    why_not = later("The table has no column of dates or periods. Name one under Options, Standard errors.")

    def applies_to(self, results: Results) -> bool:
        return results.exact.analysis.dependence.time is not None

    def build(self) -> QLayout:
        self.plot, self._offers = ScatterPlot(tr("Actual (points) and fitted (line) over time")), row()
        attach(self.document, over_time=self.plot)
        link_rows(self.document, self.plot)
        ahead = button(tr("Predict the next periods"), partial(self.document.command_wanted.emit, "future"))
        series = PictureView(self.plot)
        self.place(series=series)
        return column(row(self._offers, STRETCH, ahead), series, margin=10, grow=series)

    def question(self) -> Asked | None:
        return Asked(OVER_TIME.name)

    def show_results(self, results: Results) -> None:
        def prepare() -> tuple[Section, list[Fix]]:
            return over_time_section(results.exact), [*time_offers(results.sample), *log_offer(results.sample)]

        self.in_background(prepare, lambda prepared: self._show(*prepared))

    def _show(self, section: Section, fixes: list[Fix]) -> None:
        self.show_section(section)
        self.show_fixes(self._offers, fixes)
