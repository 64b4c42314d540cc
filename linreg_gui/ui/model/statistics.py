"""The full inference: coefficients, the analysis of variance, and the fit."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.findings import NO_DEGREES_OF_FREEDOM, PERFECT_FIT
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import Tab
from linreg_gui.ui.kit.text import label
from linreg_gui.wording.runs import PATH_NAMES
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing


class StatisticsTab(Tab):
    def build(self) -> QLayout:
        self.coefficients, self.anova, self.fit = (
            ListingView(name) for name in (tr("Coefficients"), tr("Analysis of variance"), tr("Fit"))
        )
        self.anova.setFixedHeight(4 * self.anova.verticalHeader().defaultSectionSize() + 12)
        self.fit.setFixedWidth(235)
        self._anova_title = label(tr("Analysis of variance"), "heading")
        self.remark = label(role="muted", wrap=True)
        left = column(
            self.coefficients,
            self._anova_title,
            self.anova,
            spacing=4,
            grow=self.coefficients,
        )
        return row(left, column(self.fit, self.remark, grow=self.fit), margin=10, spacing=14, grow=left)

    def subject(self, results: Results) -> object:
        return results.sample, results.lab.run

    def show_results(self, results: Results) -> None:
        fit = fit_listing(results)
        self.coefficients.show_listing(coefficient_listing(results))
        for part in (self._anova_title, self.anova):
            part.setVisible(results.fitted.inference is not None)
        self.anova.show_listing(anova_listing(results.fitted))
        self.fit.show_listing(replace(fit, rows=[values for values in fit.rows if not isinstance(values[1], str)]))
        plain = [
            notice.text for notice in results.fitted.notices if notice.kind in (PERFECT_FIT, NO_DEGREES_OF_FREEDOM)
        ]
        method = tr("Exact method: {method}.", method=tr(PATH_NAMES[results.lab.exact_path]))
        unfinished = tr("The selected run is unfinished, so it has no standard errors or tests. Select the exact run.")
        self.remark.setText(sentences([*plain, method]) if results.fitted.inference else unfinished)
