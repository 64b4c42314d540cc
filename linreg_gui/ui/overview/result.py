"""The verdict, the equation, both solvers' coefficients side by side, and the most serious doubt."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Notice, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import SolverSettings, Status
from linreg_gui.project.fixes import Rerun
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.frames import Card, Dimmer
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.kit.text import ElidedLabel, describe, fitted_name, label, tip
from linreg_gui.wording.coefficients import agrees_with_exact, pending_listing, short_solver_name, side_by_side_listing
from linreg_gui.wording.equation import equation_remarks, equation_text, shown_terms
from linreg_gui.wording.fit_figures import about_r2_text, r2_text
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.method import about_the_validation
from linreg_gui.wording.runs import about_whose_conclusions, run_name
from linreg_gui.wording.verdict import Doubt, doubts, verdict_sentences

# Two lines, less what is lost where they break.
_EQUATION_LINES = 1.75
_PENDING = later("The coefficients are ready. Their errors and the checks are pending…")
_NAME_WIDTH = 150
_MOST_TERMS = 12
_MOST_TERMS_IN_TOOLTIP = 40


class ResultPanel(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.heading = ElidedLabel("muted")
        self.equation = label(wrap=True)
        self.verdict = label(role="heading", wrap=True)
        describe(self.verdict, tr("Verdict"))
        self.r2, self.rmse = label(), label()
        self.equation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        describe(self.equation, tr("Equation"))
        self.coefficients = ListingView(tr("Coefficients"))
        self.coefficients.setMinimumHeight(50)
        self.doubt = MessageLine(document, stacked=True)
        figures = row(self.r2, self.rmse, STRETCH, self.heading, spacing=14)
        self._content = boxed(
            column(self.verdict, self.equation, figures, self.coefficients, spacing=3, grow=self.coefficients)
        )
        self.refusal = label(wrap=True)
        self._remedies = row()
        self.refusal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead = boxed(column(STRETCH, self.refusal, row(STRETCH, self._remedies, STRETCH), STRETCH, margin=14))
        self._dimmer = Dimmer(self._content, self.doubt)
        self.setLayout(
            column(self._content, self._instead, self.doubt, margin=10, spacing=5, grow=(self._content, self._instead))
        )
        self._is_outdated = True
        follow(document.results_changed, self, self._refresh)
        follow(document.estimated, self, self._refresh)
        follow(document.advice_changed, self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_outdated:
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._document.fresh:
            self._show_equation(self._document.fresh)

    def _refresh(self) -> None:
        document = self._document
        self._is_outdated = not self.isVisible()
        if self._is_outdated:
            return
        has_content = document.results is not None or document.estimate is not None
        self._content.setVisible(has_content)
        self._instead.setVisible(not has_content)
        clear_layout(self._remedies)
        if document.fresh:
            self._show(document.fresh)
        elif document.estimate:
            self._show_estimate(document.estimate.exact)
        elif document.results:
            self.heading.set_whole(tr("Out of date: calculating…"))
            if self.verdict.text() == tr(_PENDING):
                self.verdict.setText(tr("Calculating…"))
        else:
            self._show_refusal(document.refusal)
            self._show_doubt(None)
        self._dimmer.set_current(bool(document.fresh or document.estimate or not has_content))

    def _show_estimate(self, exact: Fitted) -> None:
        self.heading.set_whole("")
        # It keeps its height, so that the coefficients don't jump up and then down again.
        self.verdict.setMinimumHeight(self.verdict.height() if self._document.results else 0)
        self.verdict.setText(tr(_PENDING))
        self.equation.setText(self._fitting_equation(exact))
        for figure in (self.r2, self.rmse):
            figure.clear()
        for pending in (self.verdict, self.equation):
            pending.setToolTip("")
        self.coefficients.show_listing(pending_listing(exact))
        self.doubt.hide()

    def _show_refusal(self, refusal: Notice | None) -> None:
        if refusal is None:
            self.refusal.setText(tr("Calculating…"))
            return
        self.refusal.setText(refusal.text)
        for offer in fix_buttons(refusal.fixes, self._document):
            self._remedies.addWidget(offer)
            offer.show()

    def _show(self, results: Results) -> None:
        fitted = results.fitted
        name = run_name(results.project.model.selected_run, results.sample.spec, results.project.model.runs)
        self.heading.set_whole(_heading(results, name))
        self.verdict.setMinimumHeight(0)
        verdict = sentences([*about_whose_conclusions(results.lab.run), *verdict_sentences(results.exact)])
        self.verdict.setText(results.sample.table.short_names.within(verdict))
        self.verdict.setToolTip(tip(about_the_validation(results.exact)))
        self._show_equation(results)
        self.r2.setText(r2_text(fitted))
        self.rmse.setText(f"{tr('RMSE')} = {numerals.rounded(fitted.rmse, 4)}")
        self.r2.setToolTip(tip(about_r2_text(fitted)))
        self.rmse.setToolTip(tip(tr(GLOSSARY["RMSE"])))
        self.coefficients.show_listing(side_by_side_listing(results.lab))
        self._show_doubt(results)

    def _show_doubt(self, results: Results | None) -> None:
        doubt = self._most_serious_doubt(results)
        if doubt is not None:
            self.doubt.show_message(doubt.headline, "warning", doubt.fixes)
            self.doubt.setToolTip(tip(doubt.details) if doubt.details else "")
        self.doubt.setVisible(doubt is not None)

    def _most_serious_doubt(self, results: Results | None) -> Doubt | None:
        """That the equation is not the final one comes before any other."""
        if results is None:
            serious = (notice for notice in self._document.notices if notice.severity != Severity.REMARK)
            return next((Doubt(notice.text, fixes=notice.fixes) for notice in serious), None)
        if results.lab.run.status in (Status.STOPPED, Status.DIVERGED):
            words = tr("The selected run is unfinished, so this is not the final answer.")
            return Doubt(words, fixes=[Rerun(SolverSettings(), later("Show the exact one"))])
        return next(iter(doubts(results)), None)

    def _show_equation(self, results: Results) -> None:
        if results.lab.run.status == Status.DIVERGED:
            self.equation.setText(tr("No equation: the run diverged."))
            self.equation.setToolTip("")
            return
        fitted = results.fitted
        self.equation.setText(self._fitting_equation(fitted))
        lines = [equation_text(fitted, most=_MOST_TERMS_IN_TOOLTIP), *equation_remarks(fitted)]
        self.equation.setToolTip(tip("\n".join(lines)))

    def _fitting_equation(self, fitted: Fitted) -> str:
        ending = "  " + tr("(inputs held within the data)") if fitted.sample.terms.limits else ""
        return _unbroken(self._longest_equation(fitted, ending)) + ending

    def _longest_equation(self, fitted: Fitted, ending: str) -> str:
        """As many terms as fit in two lines with the `ending`; the table has them all."""
        room = _EQUATION_LINES * (self.width() - 20)
        names = self._short_names(fitted)
        fewest_terms = 0 if fitted.sample.terms.intercept else 1
        for count in range(_MOST_TERMS, fewest_terms, -1):
            equation = equation_text(fitted, most=count, names=names)
            if self.fontMetrics().horizontalAdvance(equation + ending) < room:
                return equation
        return equation_text(fitted, most=fewest_terms, names=names)

    def _short_names(self, fitted: Fitted) -> dict[int, str]:
        """Of the columns that the equation may show, by key."""
        sample, metrics = fitted.sample, self.fontMetrics()
        keys = [key for at in shown_terms(fitted)[:_MOST_TERMS] for key in sample.terms.expressions[at].keys]
        keys.append(sample.target.key)
        return {
            key: fitted_name(sample.table.names[key], sample.table.short_names, metrics, _NAME_WIDTH) for key in keys
        }


def _heading(results: Results, run: str) -> str:
    """It has the tick too, since the table's column of ticks gives way to long names and their tests."""
    lab = results.lab
    is_plain_exact = lab.run.status == Status.EXACT and lab.sample.spec.has_tests
    if is_plain_exact and lab.featured and agrees_with_exact(lab, lab.featured[1]):
        return tr("✓ {solver} agrees", solver=short_solver_name(lab.featured[1]))
    return tr("Result: {run}", run=run)


def _unbroken(equation: str) -> str:
    """Lines break before a term's sign, not between the sign, the coefficient and the name."""
    return re.sub(r"(?<= [+−]) | (?=×)|(?<=×) | (?=[^][]*\])", "\xa0", equation)
