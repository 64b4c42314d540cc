"""How the coefficients and the error on new rows change with the penalty's strength."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.state.notices import BAD_STRENGTH
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.section_page import IN_CONTROLS, SectionPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.strength import StrengthPlot
from linreg_gui.wording.sections.penalty import penalty_section
from linreg_gui.wording.topics.model import PENALTY

# Near the ends of what a float can hold.
_WEAKEST, _STRONGEST = 1e-300, 1e300


class PenaltyPage(SectionPage):
    why_not = later("This model has no penalty. Choose ridge or lasso under Options.")

    def applies_to(self, results: Results) -> bool:
        return results.exact.analysis.strengths is not None

    def build(self) -> QLayout:
        self.strength = line_edit(tr("Strength λ"))
        self.strength.setFixedWidth(220)
        self.strength.editingFinished.connect(self._choose)
        self.coefficients, self.errors = StrengthPlot(tr("Coefficients")), StrengthPlot(tr("Error on new rows"))
        attach(self.document, shrinking=self.coefficients, strength_errors=self.errors)
        about = label(
            tr("Left empty, it is the strongest whose error is within one standard error of the best."), "muted"
        )
        coefficients, errors = PictureView(self.coefficients), PictureView(self.errors)
        self.place(strength=IN_CONTROLS, coefficients=coefficients, errors=errors)
        plots = row(coefficients, errors, grow=(coefficients, errors))
        return column(row(label(tr("Strength λ")), self.strength, about, STRETCH), plots, margin=10, grow=plots)

    def question(self) -> Asked | None:
        return Asked(PENALTY.name)

    def show_results(self, results: Results) -> None:
        path, asked = results.exact.analysis.strengths, results.sample.spec.penalty
        assert path is not None and asked is not None
        self.strength.setText(numerals.full(asked.strength) if asked.strength else "")
        self.strength.setPlaceholderText(tr("automatic: {value}", value=numerals.rounded(path.chosen, 3)))
        self.show_section(penalty_section(results.exact))

    def _choose(self) -> None:
        spec, text = self.document.project.spec, self.strength.text().strip()
        value = typed_number(text, numerals.marks.decimal) if text else None
        if value is not None and not _WEAKEST < value < _STRONGEST:
            self.document.refused.emit(BAD_STRENGTH(text=text))
        elif spec.penalty and value != spec.penalty.strength:
            self.document.choose(replace(spec, penalty=replace(spec.penalty, strength=value)))
