"""The full inference: coefficients, the analysis of variance, and the fit."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.binding import keep, keep_scroll
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView, ShortListing
from linreg_gui.ui.kit.part_views import TextLabel, TextLine
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe
from linreg_gui.wording.coefficients import differs_from_excel
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.sections.statistics import statistics_section
from linreg_gui.wording.topics.model import STATISTICS

_MOST_LISTED_AT_ONCE = 1000


class _OneRow(ShortListing):
    """The numbers of a listing of names and values, in one row that its first value names."""

    def show_part(self, listing: Listing) -> None:
        numbers = {str(name): value for name, value in listing.rows if not isinstance(value, str)}
        super().show_part(Listing(listing.title, ["", *numbers], [[listing.rows[0][1], *numbers.values()]]))


class StatisticsPage(SectionPage):
    def build(self) -> QLayout:
        self.coefficients = ListingView(tr("Coefficients"))
        self.anova, self.fit = ShortListing(tr("Analysis of variance")), _OneRow(tr("Fit"))
        keep_scroll(self.document, "statistics", self.coefficients)
        self.errors, self.remark = TextLine(), TextLabel("muted")
        self.place(
            errors=self.errors, coefficients=self.coefficients, fit=self.fit, anova=self.anova, remark=self.remark
        )
        self.as_in_excel = QCheckBox(tr("As in Excel"))
        describe(
            self.as_in_excel,
            tr("As in Excel"),
            tr("Show the classical standard errors and p-values too, as the Analysis ToolPak gives them."),
        )
        keep(self.document, "as in excel", self.as_in_excel)
        self.as_in_excel.toggled.connect(self._show_again)
        top = row(self.errors, STRETCH, self.as_in_excel)
        parts = top, self.coefficients, self.fit, self.anova, self.remark
        return column(*parts, margin=10, spacing=4, grow=self.coefficients)

    def subject(self, results: Results) -> object:
        return results.sample, results.lab.run

    def question(self) -> Asked | None:
        return Asked(STATISTICS.name, {"with_classical": self.as_in_excel.isChecked()})

    def show_results(self, results: Results) -> None:
        self.as_in_excel.setVisible(differs_from_excel(results.exact))
        section = partial(statistics_section, results, self.as_in_excel.isChecked())
        if results.sample.terms.unknowns > _MOST_LISTED_AT_ONCE:
            self.in_background(section, self.show_section)
        else:
            self.show_section(section())

    def _show_again(self) -> None:
        if self.results:
            self.show_results(self.results)
