"""The three views of the Compare tab."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.model import KeptRun
from linreg_gui.state.document import Document
from linreg_gui.state.view import Across, CostView
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.coefficient_paths import MOST_PATHS, CoefficientPlot
from linreg_gui.ui.plots.cost import ACROSS, CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.runs import run_name
from linreg_gui.wording.terms import term_name, term_names

_MOST_LISTED = 500


class CompareView(QWidget):
    changed = Signal()
    """One of its options did."""
    options: QWidget

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document

    def show_lab(self, lab: Lab) -> None:
        raise NotImplementedError

    def show_moment(self, iteration: float) -> None:
        raise NotImplementedError


class ProgressView(CompareView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.cost, self.predictions = CostPlot(), PredictionPlot()
        attach(document, cost=self.cost, predictions=self.predictions)
        link_rows(document, self.predictions)
        self.across = combo(tr("Horizontal axis"), ((key, tr(words)) for key, words in ACROSS.items()))
        self.log, self.above = QCheckBox(tr("Log")), QCheckBox(tr("Above the minimum"))
        describe(self.log, tr("Log"), tr("Each step up the axis is ten times the last."))
        describe(
            self.above,
            tr("Above the minimum"),
            tr("Shows the distance that is left to the exact minimum, on a log axis."),
        )
        select(self.across, document.view.cost.across)
        self.log.setChecked(document.view.cost.log)
        for signal in (self.across.currentIndexChanged, self.log.toggled, self.above.toggled):
            signal.connect(self._choose)
        self.options = boxed(row(STRETCH, self.across, self.log, self.above))
        self.setLayout(row(self.cost, self.predictions, grow=(self.cost, self.predictions)))

    def show_lab(self, lab: Lab) -> None:
        how = self._document.view.cost
        with QSignalBlocker(self.above):
            self.above.setChecked(how.above_minimum)
        self.log.setEnabled(not how.above_minimum)
        self.cost.show_lab(lab, how)
        self.predictions.show_lab(lab)

    def show_moment(self, iteration: float) -> None:
        self.cost.show_moment(iteration)
        self.predictions.show_moment(iteration)

    def _choose(self) -> None:
        self._document.view.cost = CostView(
            Across(self.across.currentData()), self.log.isChecked(), self.above.isChecked()
        )
        self.changed.emit()


class LandscapeView(CompareView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.unscaled, self.scaled = (
            LandscapePlot(tr("Cost landscape, unscaled")),
            LandscapePlot(tr("Cost landscape, scaled")),
        )
        attach(document, unscaled=self.unscaled, scaled=self.scaled)
        self._names = QStringListModel(self)
        self.axes = combo(tr("Horizontal axis"), letters=12), combo(tr("Vertical axis"), letters=12)
        for box in self.axes:
            box.setModel(self._names)
            box.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
            box.activated.connect(self.changed)
        self.options = boxed(row(STRETCH, self.axes[0], label("×"), self.axes[1]))
        self.slice_note = label(role="muted", wrap=True)
        plots = row(self.unscaled, self.scaled, grow=(self.unscaled, self.scaled))
        self.setLayout(column(plots, self.slice_note, spacing=0, grow=plots))

    def show_lab(self, lab: Lab) -> None:
        names, controls = term_names(lab.sample.terms), self._document.view.controls
        if names != self._names.stringList():
            self._names.setStringList(names)
            # Measured features show the effect of scaling best; levels and the intercept come after them.
            terms = [lab.sample.terms.of_coefficient(at) for at in range(min(len(names), 100))]
            ranks = [2 if term is None else isinstance(term.factors[0], Level) for term in terms]
            likely = sorted(sorted(range(len(terms)), key=ranks.__getitem__)[:2])
            earlier_terms, earlier_pair = controls.get("landscape", ((), ()))
            chosen = (
                earlier_pair
                if earlier_terms == (lab.sample.terms.expressions, lab.sample.terms.intercept)
                else (likely[0], likely[-1])
            )
            for box, place in zip(self.axes, chosen, strict=True):
                box.setCurrentIndex(place)
        pair = self.axes[0].currentIndex(), self.axes[1].currentIndex()
        controls["landscape"] = (lab.sample.terms.expressions, lab.sample.terms.intercept), pair
        self._is_drawn = pair[0] != pair[1]
        scaled = next(
            (
                run.settings.scaling
                for _, run in [*filter(None, [lab.featured]), *lab.descents]
                if run.settings.scaling != ScalingKind.NONE
            ),
            ScalingKind.STANDARD,
        )
        for plot, scaling, title in (
            (self.unscaled, ScalingKind.NONE, tr("Unscaled")),
            (self.scaled, scaled, tr("Scaled")),
        ):
            plot.setVisible(self._is_drawn)
            if self._is_drawn:
                paths = [(kept, run, lab.path_on(run, scaling, pair)) for kept, run in lab.descents]
                plot.show_landscape(lab.landscape(scaling, pair), paths, [names[at] for at in pair], title)
        held = [name for at, name in enumerate(names[:10]) if at not in pair]
        notes = (
            tr("Rings join equal costs; ★ is the minimum."),
            tr("Held at their exact values: {names}", names=held) if held else "",
        )
        self.slice_note.setText(
            sentences(notes) if self._is_drawn else tr("A landscape needs two different coefficients.")
        )

    def show_moment(self, iteration: float) -> None:
        for plot in (self.unscaled, self.scaled):
            plot.show_moment(iteration)


class CoefficientView(CompareView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.plot, self.table = CoefficientPlot(), ListingView(tr("Runs side by side"))
        attach(document, paths=self.plot)
        self.options = boxed(row(STRETCH, label(tr("Marked cells differ from the exact value."), "muted")))
        self.setLayout(row(self.plot, self.table, grow=(self.plot, self.table)))

    def show_lab(self, lab: Lab) -> None:
        self._lab = lab
        self._names = term_names(lab.sample.terms, _MOST_LISTED)
        if lab.featured is None:
            self.plot.show_paths(None, np.empty(0), [], tr("Descent"))
            return
        kept, run = lab.featured
        exact = lab.exact_coefficients(run.settings.scaling)
        # A path can't be drawn as a multiple of zero.
        drawn = np.flatnonzero(np.abs(exact) > 100 * lab.tolerance(exact))[:MOST_PATHS].tolist()
        with np.errstate(all="ignore"):
            ratios = lab.coefficient_path(run)[:, drawn] / exact[drawn]
        self.plot.show_paths(run.history, ratios, [term_name(lab.sample.terms, at) for at in drawn], run_name(kept))

    def show_moment(self, iteration: float) -> None:
        def remark(line: int, place: int) -> str:
            if place < 2 or abs(gap := columns[place - 1][line] - exact[line]) <= allowed[line]:
                return ""
            return tr("Differs from the exact value by {amount}.", amount=numerals.rounded(gap, 3))

        lab = self._lab
        self.plot.show_moment(iteration)
        exact = lab.exact.coefficients
        allowed, columns = lab.tolerance(exact), [exact[:_MOST_LISTED].tolist()]
        columns += [lab.coefficients_at(run, iteration)[:_MOST_LISTED].tolist() for _, run in lab.descents]
        headings = [tr("Term"), tr("Exact"), *(_heading(kept) for kept, _ in lab.descents)]
        self.table.show_listing(Listing("", headings, list(zip(self._names, *columns, strict=True))), remark)


def _heading(kept: KeptRun) -> str:
    """Narrow, so that several runs fit side by side."""
    name, *details = run_name(kept).split(" · ")
    return "\n".join([tr("Descent") if kept.settings.solver == "gd" and not kept.name else name, *details])
