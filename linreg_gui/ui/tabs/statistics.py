"""The full inference: coefficients, the analysis of variance, and the fit."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from linreg_gui.analysis import tables
from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import PATH_NAMES
from linreg_gui.i18n import sentences, tr
from linreg_gui.ui.listing_view import ListingView
from linreg_gui.ui.tabs.base import Tab
from linreg_gui.ui.widgets import column, label, row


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
        return results.study, results.run

    def show_results(self, results: Results) -> None:
        fit = tables.fit_listing(results)
        self.coefficients.show_listing(tables.coefficient_listing(results))
        for part in (self._anova_title, self.anova):
            part.setVisible(results.inference is not None)
        self.anova.show_listing(tables.anova_listing(results))
        self.fit.show_listing(replace(fit, rows=[values for values in fit.rows if not isinstance(values[1], str)]))
        plain = [
            message(notice)
            for notice in results.study.notices
            if notice.code in ("perfect_fit", "no_degrees_of_freedom")
        ]
        method = tr("Exact method: {method}.", method=tr(PATH_NAMES[results.study.problem.solution.path]))
        unfinished = tr("The selected run is unfinished, so it has no standard errors or tests. Select the exact run.")
        self.remark.setText(sentences([*plain, method]) if results.inference else unfinished)
