"""The cost, the predictions and the landscape, moving together."""

from PySide6.QtWidgets import QCheckBox, QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import Across
from linreg_gui.state.view import CostView
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.plots.cost import ACROSS, CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.solvers.dragging import DraggingPage


class ComparePage(DraggingPage):
    def build(self) -> QLayout:
        self.cost = CostPlot()
        self.predictions = PredictionPlot()
        self.landscape = LandscapePlot()
        attach(self.document, cost=self.cost, predictions=self.predictions, landscape=self.landscape)
        link_rows(self.document, self.predictions)
        self.allow_dragging(self.landscape)
        self.across = combo(tr("Horizontal axis"), ((key, tr(words)) for key, words in ACROSS.items()))
        self.log = QCheckBox(tr("Log"))
        self.above = QCheckBox(tr("Above the minimum"))
        describe(self.log, tr("Log"), tr("Each step up the axis is ten times the last."))
        describe(
            self.above,
            tr("Above the minimum"),
            tr("Shows the distance that is left to the exact minimum, on a log axis."),
        )
        for signal in (self.across.activated, self.log.clicked, self.above.clicked):
            signal.connect(self._choose)
        left = column(self.cost, row(STRETCH, self.across, self.log, self.above, STRETCH), spacing=0, grow=self.cost)
        right = column(self.predictions, self.landscape, spacing=2, grow=(self.predictions, self.landscape))
        return row(left, right, margin=6, grow=(left, right))

    def show_lab(self, lab: Lab) -> None:
        how = self.document.view.cost
        select(self.across, how.across)
        self.log.setChecked(how.log or how.above_minimum)
        self.log.setEnabled(not how.above_minimum)
        self.above.setChecked(how.above_minimum)
        self.above.setText(tr("Above the minimum") if lab.has_minimum else tr("Cost left to lose"))
        self.predictions.show_lab(lab)
        super().show_lab(lab)

    def show_paths(self, lab: Lab) -> None:
        view, terms = self.document.view, lab.sample.terms
        self.cost.show_lab(lab, view.cost)
        pair = view.landscape_pair(terms)
        has_landscape = pair[0] != pair[1]
        self.landscape.setVisible(has_landscape)
        if has_landscape:
            run = lab.featured[1] if lab.featured else lab.run
            self.show_landscape(self.landscape, lab, run.settings.scaling)

    def show_moment(self, iteration: float) -> None:
        for plot in (self.cost, self.predictions, self.landscape):
            plot.show_moment(iteration)

    def _choose(self) -> None:
        log = self.log.isChecked() if self.log.isEnabled() else self.document.view.cost.log
        self.document.view.cost = CostView(Across(self.across.currentData()), log, self.above.isChecked())
        self.refresh()
