"""The equation, the fit, both solvers' coefficients side by side, and the verdict."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QStackedLayout

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.frames import Card, Dimmer, set_tone
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import label, tip
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.runs import run_fixes, run_name, verdict
from linreg_gui.wording.tables import r2_name, rows_used_text, side_by_side_listing

_TONES = {Status.STOPPED: "warning", Status.DIVERGED: "bad", Status.RUNNING: "plain"}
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
        self._verdict_box.setLayout(column(self.verdict, row(self._fixes, STRETCH), margin=6, spacing=2))
        self._offered: dict[QBoxLayout, Sequence[Fix]] = {}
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
        self._remedies = row()
        self._dimmer = Dimmer(self._content)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._content)
        self._pages.addWidget(
            boxed(column(STRETCH, self.refusal, row(STRETCH, self._remedies, STRETCH), STRETCH, margin=24))
        )
        follow(document.results_changed, self, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._document
        self._pages.setCurrentIndex(int(document.results is None))
        self._offer(document.refusal.fixes if document.refusal else [], self._remedies)
        if document.results is None:
            self.refusal.setText(document.refusal.text if document.refusal else tr("Calculating…"))
        elif document.fresh is None:
            self.heading.setText(tr("Out of date: calculating…"))
        else:
            self._show(document.fresh)
        self._dimmer.set_current(document.fresh is not None)

    def _show(self, results: Results) -> None:
        name = run_name(results.project.model.selected_run)
        self.heading.setText(
            self.fontMetrics().elidedText(tr("Result: {run}", run=name), Qt.TextElideMode.ElideRight, self.width() - 40)
        )
        self.equation.setText(
            tr("No equation: the run diverged.")
            if results.lab.run.status == Status.DIVERGED
            else _unbroken(self._equation(results))
        )
        r2 = results.fitted.r2
        self.r2.setText(f"{r2_name(results.fitted)} {numerals.rounded(r2, numerals.digits_below_one(r2, 4))}")
        self.rmse.setText(f"{tr('RMSE')} {numerals.rounded(results.fitted.rmse, 4)}")
        self.r2.setToolTip(tip(tr(GLOSSARY["R²" if results.sample.terms.intercept else "R² (uncentred)"])))
        self.rmse.setToolTip(tip(tr(GLOSSARY["RMSE"])))
        self.rows_used.setText(rows_used_text(results.sample))
        self.coefficients.show_listing(side_by_side_listing(results.lab))
        run = results.lab.featured[1] if results.lab.featured else results.lab.run
        unique = results.fitted.is_unique
        self.verdict.setText(sentences(["" if unique else tr("The answer is not unique."), verdict(results.lab, run)]))
        set_tone(self._verdict_box, _TONES.get(run.status, "good") if unique or not run.is_finished else "warning")
        self._offer(run_fixes(run), self._fixes)

    def _equation(self, results: Results) -> str:
        """As many terms as fit in a few lines; the table has them all."""
        room = _EQUATION_LINES * (self.width() - 30)
        texts = (equation_text(results.fitted, most=most) for most in range(12, 0, -1))
        return next(
            (text for text in texts if self.fontMetrics().horizontalAdvance(text) < room),
            equation_text(results.fitted, most=1)[:150],
        )

    def _offer(self, fixes: Sequence[Fix], place: QBoxLayout) -> None:
        if fixes != self._offered.get(place):
            self._offered[place] = fixes
            clear_layout(place)
            for offer in fix_buttons(fixes, self._document):
                place.addWidget(offer)
                offer.show()


def _unbroken(equation: str) -> str:
    """Lines break before a term's sign, not between the sign, the coefficient and the name."""
    return re.sub(r"(?<= [+−]) | (?=×)|(?<=×) ", "\xa0", equation)
