"""The full inference: coefficients, the analysis of variance, and the fit."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLayout

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.findings import NO_DEGREES_OF_FREEDOM, PERFECT_FIT
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.binding import keep, keep_scroll
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import ElidedLabel, describe, label
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.method import about_the_errors
from linreg_gui.wording.runs import PATH_NAMES
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing


class StatisticsPage(ResultPage):
    def build(self) -> QLayout:
        self.coefficients, self.anova, self.fit = (
            ListingView(name) for name in (tr("Coefficients"), tr("Analysis of variance"), tr("Fit"))
        )
        keep_scroll(self.document, "statistics", self.coefficients)
        self.remark = label(role="muted", wrap=True)
        self.errors, self.as_in_excel = ElidedLabel(), QCheckBox(tr("As in Excel"))
        describe(
            self.as_in_excel,
            tr("As in Excel"),
            tr("Show the classical standard errors and p-values too, as the Analysis ToolPak gives them."),
        )
        keep(self.document, "as in excel", self.as_in_excel)
        self.as_in_excel.toggled.connect(lambda: self.show_results(self.results) if self.results else None)
        parts = row(self.errors, STRETCH, self.as_in_excel), self.coefficients, self.fit, self.anova, self.remark
        return column(*parts, margin=10, spacing=4, grow=self.coefficients)

    def subject(self, results: Results) -> object:
        return results.sample, results.lab.run

    def show_results(self, results: Results) -> None:
        fit = fit_listing(results)
        self.coefficients.show_listing(coefficient_listing(results, self.as_in_excel.isChecked()))
        self.errors.set_whole(about_the_errors(results.exact))
        self.as_in_excel.setVisible(results.exact.classical is not results.exact.inference)
        anova = anova_listing(results.fitted)
        self.anova.setVisible(bool(anova.rows))
        self.anova.show_listing(replace(anova, headings=[anova.title, *anova.headings[1:]]))
        names, figures = zip(*(values for values in fit.rows if not isinstance(values[1], str)), strict=True)
        self.fit.show_listing(Listing("", [fit.title, *map(str, names)], [[results.sample.target.name, *figures]]))
        for view in (self.anova, self.fit):
            view.fit_height()
        plain = [
            notice.text for notice in results.fitted.notices if notice.kind in (PERFECT_FIT, NO_DEGREES_OF_FREEDOM)
        ]
        method = tr("Exact method: {method}.", method=tr(PATH_NAMES[results.lab.exact_path]))
        unfinished = tr("The selected run is unfinished, so it has no standard errors or tests. Select the exact run.")
        self.remark.setText(sentences([*plain, method]) if results.fitted.inference else unfinished)
