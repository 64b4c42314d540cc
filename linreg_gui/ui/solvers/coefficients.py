"""The coefficients on their way: one run's paths, and every shown run's values."""

import numpy as np
from PySide6.QtWidgets import QLayout

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import DESCENT
from linreg_gui.project.model import KeptRun
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import MovingPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.coefficient_paths import MOST_PATHS, CoefficientPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.runs import run_name
from linreg_gui.wording.terms import term_name, term_names

_MOST_LISTED = 500
# An exact value within this many tolerances of zero counts as zero.
_ZERO_TOLERANCES = 100
# The term and the exact value come before.
_FIRST_RUN_COLUMN = 2
_LONGEST_HEADING = 24


class CoefficientsPage(MovingPage):
    def build(self) -> QLayout:
        self.plot = CoefficientPlot()
        self.table = ListingView(tr("Coefficients of each run"))
        attach(self.document, paths=self.plot)
        values = column(self.table, label(tr("Marked cells differ from the exact value."), "muted"), grow=self.table)
        return row(self.plot, values, margin=6, grow=(self.plot, values))

    def show_lab(self, lab: Lab) -> None:
        self._lab = lab
        self._names = term_names(lab.sample.terms, _MOST_LISTED)
        if lab.featured is None:
            self.plot.show_paths(None, np.empty(0), [], tr("Descent"))
            return
        kept, run = lab.featured
        exact = lab.exact_coefficients(run.settings.scaling)
        # A path can't be drawn as a multiple of zero.
        drawn = np.flatnonzero(np.abs(exact) > _ZERO_TOLERANCES * lab.tolerance(exact))[:MOST_PATHS].tolist()
        with np.errstate(all="ignore"):
            ratios = lab.coefficient_path(run)[:, drawn] / exact[drawn]
        self.plot.show_paths(run.history, ratios, [term_name(lab.sample.terms, at) for at in drawn], run_name(kept))

    def show_moment(self, iteration: float) -> None:
        self.plot.show_moment(iteration)
        lab = self._lab
        exact = lab.exact.coefficients
        tolerances = lab.tolerance(exact)
        reached = [lab.coefficients_at(run, iteration)[:_MOST_LISTED].tolist() for _, run in lab.descents]

        def remark(line: int, place: int) -> str:
            if place < _FIRST_RUN_COLUMN:
                return ""
            gap = reached[place - _FIRST_RUN_COLUMN][line] - exact[line]
            if abs(gap) <= tolerances[line]:
                return ""
            return tr("Differs from the exact value by {amount}.", amount=numerals.rounded(gap, 3))

        headings = [tr("Term"), tr("Exact"), *(_heading(kept) for kept, _ in lab.descents)]
        rows = list(zip(self._names, exact[:_MOST_LISTED].tolist(), *reached, strict=True))
        self.table.show_listing(Listing("", headings, rows), remark)


def _heading(kept: KeptRun) -> str:
    """Narrow, so that several runs fit side by side."""
    name, *details = run_name(kept).split(" · ")
    is_unnamed_descent = kept.settings.solver == DESCENT and not kept.name
    short_name = tr("Descent") if is_unnamed_descent else name[:_LONGEST_HEADING]
    return "\n".join([short_name, *details])
