"""The three views of the Compare tab."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from linreg_gui import numerals
from linreg_gui.analysis.landscape import coefficient_path, landscape, path_on
from linreg_gui.analysis.project import KeptRun
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Listing
from linreg_gui.analysis.verdicts import run_name
from linreg_gui.i18n import sentences, tr
from linreg_gui.model.descent import tolerance
from linreg_gui.ui.document import CostView, Document
from linreg_gui.ui.listing_view import ListingView
from linreg_gui.ui.plots.coefficient_paths import MOST_PATHS, CoefficientPlot
from linreg_gui.ui.plots.cost import ACROSS, CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.tabs.linking import link_rows, offer_saving
from linreg_gui.ui.widgets import STRETCH, boxed, column, combo, describe, label, row, select

_MOST_LISTED = 500


class CompareView(QWidget):
    changed = Signal()
    """One of its options did."""
    options: QWidget

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document

    def show_results(self, results: Results) -> None:
        raise NotImplementedError

    def show_moment(self, iteration: float) -> None:
        raise NotImplementedError


class ProgressView(CompareView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.cost, self.predictions = CostPlot(), PredictionPlot()
        offer_saving(document, self.cost, self.predictions)
        link_rows(document, self.predictions)
        self.across = combo(tr("Horizontal axis"), ((key, tr(words)) for key, words in ACROSS.items()))
        self.log, self.above = QCheckBox(tr("Log")), QCheckBox(tr("Above the minimum"))
        describe(self.log, tr("Log"), tr("Each step up the axis is ten times the last."))
        describe(
            self.above,
            tr("Above the minimum"),
            tr("Shows the distance that is left to the exact minimum, on a log axis."),
        )
        select(self.across, document.cost_view.across)
        self.log.setChecked(document.cost_view.log)
        for signal in (self.across.currentIndexChanged, self.log.toggled, self.above.toggled):
            signal.connect(self._choose)
        self.cost.view.sigRangeChanged.connect(self._note_zoom)
        self.options = boxed(row(STRETCH, self.across, self.log, self.above))
        self.setLayout(row(self.cost, self.predictions, grow=(self.cost, self.predictions)))

    def show_results(self, results: Results) -> None:
        how = self._document.cost_view
        with QSignalBlocker(self.above):
            self.above.setChecked(how.above_minimum)
        self.log.setEnabled(not how.above_minimum)
        self.cost.show_results(results, how)
        self.predictions.show_results(results)

    def show_moment(self, iteration: float) -> None:
        self.cost.show_moment(iteration)
        self.predictions.show_moment(iteration)

    def _choose(self) -> None:
        self._document.cost_view = CostView(self.across.currentData(), self.log.isChecked(), self.above.isChecked())
        self.changed.emit()

    def _note_zoom(self) -> None:
        self._document.cost_view = replace(self._document.cost_view, zoom=self.cost.zoom)


class LandscapeView(CompareView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.unscaled, self.scaled = (
            LandscapePlot(tr("Cost landscape, unscaled")),
            LandscapePlot(tr("Cost landscape, scaled")),
        )
        offer_saving(document, self.unscaled, self.scaled)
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

    def show_results(self, results: Results) -> None:
        problem, names = results.study.problem, results.study.terms.names
        if names != self._names.stringList():
            self._names.setStringList(names)
            # Measured features show the effect of scaling best; levels and the intercept come after them.
            terms = [results.study.terms.of_coefficient(at) for at in range(min(len(names), 100))]
            ranks = [2 if term is None else term.factors[0].level is not None for term in terms]
            likely = sorted(sorted(range(len(terms)), key=ranks.__getitem__)[:2])
            for box, place in zip(self.axes, (likely[0], likely[-1]), strict=True):
                box.setCurrentIndex(place)
        pair = self.axes[0].currentIndex(), self.axes[1].currentIndex()
        self._is_drawn = pair[0] != pair[1]
        scaled = next(
            (
                run.settings.scaling
                for _, run in [*filter(None, [results.featured]), *results.descents]
                if run.settings.scaling != "none"
            ),
            "standard",
        )
        for plot, scaling, title in ((self.unscaled, "none", tr("Unscaled")), (self.scaled, scaled, tr("Scaled"))):
            plot.setVisible(self._is_drawn)
            if self._is_drawn:
                paths = [(kept, run, path_on(problem, run, scaling, pair)) for kept, run in results.descents]
                plot.show_landscape(landscape(problem, scaling, pair), paths, [names[at] for at in pair], title)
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
        offer_saving(document, self.plot)
        self.options = boxed(row(STRETCH, label(tr("Marked cells differ from the exact value."), "muted")))
        self.setLayout(row(self.plot, self.table, grow=(self.plot, self.table)))

    def show_results(self, results: Results) -> None:
        self._results, problem = results, results.study.problem
        self._names = [results.study.terms.name(at) for at in range(min(problem.design.unknowns, _MOST_LISTED))]
        if results.featured is None:
            self.plot.show_paths(None, np.empty(0), [], tr("Descent"))
            return
        kept, run = results.featured
        exact = problem.answer(run.settings.scaling).coefficients
        # A path can't be drawn as a multiple of zero.
        drawn = np.flatnonzero(np.abs(exact) > 100 * tolerance(problem, exact))[:MOST_PATHS].tolist()
        with np.errstate(all="ignore"):
            ratios = coefficient_path(problem, run)[:, drawn] / exact[drawn]
        self.plot.show_paths(run.history, ratios, [results.study.terms.name(at) for at in drawn], run_name(kept))

    def show_moment(self, iteration: float) -> None:
        def remark(line: int, place: int) -> str:
            if place < 2 or abs(gap := columns[place - 1][line] - exact[line]) <= allowed[line]:
                return ""
            return tr("Differs from the exact value by {amount}.", amount=numerals.rounded(gap, 3))

        results, problem = self._results, self._results.study.problem
        self.plot.show_moment(iteration)
        exact = results.exact.coefficients
        allowed, columns = tolerance(problem, exact), [exact[:_MOST_LISTED].tolist()]
        for _, run in results.descents:
            assert run.history is not None
            with np.errstate(all="ignore"):
                reached = problem.scaling(run.settings.scaling).to_original(
                    run.history.thetas[run.history.frame_at(iteration)]
                )
            columns.append(reached[:_MOST_LISTED].tolist())
        headings = [tr("Term"), tr("Exact"), *(_heading(kept) for kept, _ in results.descents)]
        self.table.show_listing(Listing("", headings, list(zip(self._names, *columns, strict=True))), remark)


def _heading(kept: KeptRun) -> str:
    """Narrow, so that several runs fit side by side."""
    name, *details = run_name(kept).split(" · ")
    return "\n".join([tr("Descent") if kept.settings.solver == "gd" and not kept.name else name, *details])
