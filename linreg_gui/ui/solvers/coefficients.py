"""The coefficients on their way: one run's paths, and every shown run's values."""

import textwrap

from PySide6.QtWidgets import QLayout

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import MovingPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.coefficient_paths import CoefficientPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.run_names import JOINT, telling_names
from linreg_gui.wording.runs import SCALING_NAMES
from linreg_gui.wording.terms import term_names

_MOST_LISTED = 500
_HEADING_WIDTH = 14


class CoefficientsPage(MovingPage):
    def build(self) -> QLayout:
        self.plot = CoefficientPlot()
        self.table = ListingView(tr("Coefficients of each run"))
        attach(self.document, paths=self.plot)
        self._note = label(role="muted", wrap=True)
        values = column(self.table, self._note, grow=self.table)
        return row(self.plot, values, margin=6, grow=(self.plot, values))

    def show_lab(self, lab: Lab) -> None:
        self._lab = lab
        self._names = term_names(lab.sample.terms, _MOST_LISTED)
        self.plot.show_lab(lab)
        self._note.setText(_about_the_marks(lab))

    def show_moment(self, iteration: float) -> None:
        self.plot.show_moment(iteration)
        lab = self._lab
        yardsticks = _yardsticks(lab)
        # The term and the exact values come before.
        first_run_column = 1 + len(yardsticks)
        reached = [lab.coefficients_at(run, iteration)[:_MOST_LISTED].tolist() for _, run in lab.descents]
        aims = [lab.exact_coefficients(run.settings.scaling) for _, run in lab.descents]
        tolerances = [lab.tolerance(aim) for aim in aims]

        def remark(line: int, place: int) -> str:
            if place < first_run_column:
                return ""
            at = place - first_run_column
            gap = reached[at][line] - aims[at][line]
            if abs(gap) <= tolerances[at][line]:
                return ""
            return tr("Differs from the exact value by {amount}.", amount=numerals.rounded(gap, 3))

        exact = [lab.exact_coefficients(scaling)[:_MOST_LISTED].tolist() for scaling in yardsticks.values()]
        headings = [tr("Term"), *yardsticks, *_run_headings(lab)]
        rows = list(zip(self._names, *exact, *reached, strict=True))
        self.table.show_listing(Listing("", headings, rows), remark)


def _yardsticks(lab: Lab) -> dict[str, ScalingKind]:
    """The exact answers, by their headings. Where the answer is not unique, each scaling has its own."""
    selected = lab.run.settings.scaling
    if lab.exact.is_unique:
        return {tr("Exact"): selected}
    in_use = {selected, *(run.settings.scaling for _, run in lab.descents)}
    return {f"{tr('Exact')}\n{tr(name)}": scaling for scaling, name in SCALING_NAMES.items() if scaling in in_use}


def _about_the_marks(lab: Lab) -> str:
    if lab.exact.is_unique:
        return tr("Marked cells differ from the exact value.")
    return tr(
        "Many answers fit equally well, and the exact one is the shortest θ in each scaling. Marked cells differ from "
        "that of the run's own scaling. A run that has converged elsewhere fits just as well."
    )


def _run_headings(lab: Lab) -> list[str]:
    """Narrow, so that several runs fit side by side."""
    names = telling_names(kept for kept, _ in lab.descents)
    return ["\n".join(textwrap.fill(part, _HEADING_WIDTH) for part in name.split(JOINT)) for name in names.values()]
