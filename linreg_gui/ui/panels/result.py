"""The equation, the fit, both solvers' coefficients side by side, and the verdict."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout

from linreg_gui import numerals
from linreg_gui.analysis import tables
from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import run_name, solver_name, verdict
from linreg_gui.export.equation import equation_text
from linreg_gui.i18n import sentences, tr
from linreg_gui.model.run import Run, Settings
from linreg_gui.ui.document import Document
from linreg_gui.ui.listing_view import ListingView
from linreg_gui.ui.widgets import STRETCH, Card, Dimmer, boxed, button, clear_layout, column, label, row, set_tone, tip

_TONES = {"exact": "good", "converged": "good", "stopped": "warning", "diverged": "bad", "running": "plain"}
_EQUATION_LINES = 2.6


class ResultPanel(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.heading, self.rows_used = label(role="heading"), label(role="muted")
        self.equation, self.r2, self.rmse = label(wrap=True), label(role="heading"), label(role="heading")
        self.equation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.coefficients = ListingView(tr("Coefficients"))
        self.verdict, self._fixes, self._verdict_box = label(wrap=True), row(), QFrame()
        self._verdict_box.setLayout(column(self.verdict, self._fixes, margin=6, spacing=2))
        self._fixed: Settings | None = None
        figures = row(self.r2, self.rmse, STRETCH, self.rows_used, spacing=12)
        self._content = boxed(
            column(
                self.heading,
                self.equation,
                figures,
                self.coefficients,
                self._verdict_box,
                margin=10,
                spacing=5,
                grow=self.coefficients,
            )
        )
        self.refusal = label(wrap=True)
        self.refusal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remedy = button(tr("Remove the logarithm"), self._remove_logarithm)
        self._dimmer = Dimmer(self._content)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._content)
        self._pages.addWidget(
            boxed(column(STRETCH, self.refusal, row(STRETCH, self.remedy, STRETCH), STRETCH, margin=24))
        )
        document.results_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._document
        self._pages.setCurrentIndex(int(document.results is None))
        self.remedy.setVisible(bool(document.refusal and document.refusal.code == "log_not_positive"))
        if document.results is None:
            self.refusal.setText(message(document.refusal) if document.refusal else tr("Calculating…"))
        elif document.fresh is None:
            self.heading.setText(tr("Out of date: calculating…"))
        else:
            self._show(document.fresh)
        self._dimmer.set_current(document.fresh is not None)

    def _show(self, results: Results) -> None:
        name = run_name(results.project.run(results.project.selected))
        self.heading.setText(
            self.fontMetrics().elidedText(tr("Result: {run}", run=name), Qt.TextElideMode.ElideRight, self.width() - 40)
        )
        self.equation.setText(
            tr("No equation: the run diverged.")
            if results.run.status == "diverged"
            else _unbroken(self._equation(results))
        )
        self.r2.setText(
            f"{tables.r2_name(results)} {numerals.rounded(results.r2, numerals.digits_below_one(results.r2, 4))}"
        )
        self.rmse.setText(f"{tr('RMSE')} {numerals.rounded(results.rmse, 4)}")
        self.r2.setToolTip(tip(tr(tables.GLOSSARY["R²" if results.study.terms.intercept else "R² (uncentred)"])))
        self.rmse.setToolTip(tip(tr(tables.GLOSSARY["RMSE"])))
        self.rows_used.setText(tables.rows_used_text(results))
        self.coefficients.show_listing(_side_by_side(results))
        run = results.featured[1] if results.featured else results.run
        unique = results.study.problem.solution.unique
        self.verdict.setText(
            sentences(["" if unique else tr("The answer is not unique."), verdict(results.study, run)])
        )
        set_tone(self._verdict_box, _TONES[run.status] if unique or not run.is_finished else "warning")
        self._offer_fixes(run)

    def _equation(self, results: Results) -> str:
        """As many terms as fit in a few lines; the table has them all."""
        room = _EQUATION_LINES * (self.width() - 30)
        texts = (equation_text(results, most=most) for most in range(12, 0, -1))
        return next(
            (text for text in texts if self.fontMetrics().horizontalAdvance(text) < room),
            equation_text(results, most=1)[:150],
        )

    def _offer_fixes(self, run: Run) -> None:
        settings = run.settings if run.status == "diverged" or run.reason in ("limit", "step") else None
        if settings == self._fixed:
            return
        self._fixed = settings
        clear_layout(self._fixes)
        if settings and settings.scaling == "none":
            self._fixes.addWidget(
                button(tr("Scale the features"), partial(self._rerun, replace(settings, scaling="standard", rate=None)))
            )
        if settings and settings.rate is not None:
            self._fixes.addWidget(button(tr("Use a safe rate"), partial(self._rerun, replace(settings, rate=None))))
        self._fixes.addStretch()

    def _rerun(self, settings: Settings) -> None:
        self._document.settings_recalled.emit(settings)
        self._document.run(settings)

    def _remove_logarithm(self) -> None:
        project, refusal = self._document.project, self._document.refusal
        if refusal and (feature := project.choices.feature(refusal.params["key"])):
            plain = replace(feature, log=False, degree=feature.degree or 1)
            self._document.choose(project.choices.with_features(project.table, plain))


def _unbroken(equation: str) -> str:
    """Lines break before a term's sign, not between the sign, the coefficient and the name."""
    return re.sub(r"(?<= [+−]) | (?=×)|(?<=×) ", "\xa0", equation)


def _side_by_side(results: Results) -> tables.Listing:
    columns: dict[str, list] = {tr("Term"): results.study.terms.names, tr("Exact"): results.exact.coefficients.tolist()}
    if results.featured:
        solver = results.featured[1].settings.solver
        columns[tr("Descent") if solver == "gd" else solver_name(solver)] = results.featured[1].coefficients.tolist()
    if inference := results.inference:
        columns[tr("Std. error")] = [tables.Rough(error) for error in inference.std_errors.tolist()]
        columns[tr("p")] = [tables.Probability(p) for p in inference.p.tolist()]
    return tables.Listing("", list(columns), list(zip(*columns.values(), strict=True)))
