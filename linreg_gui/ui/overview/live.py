"""The two live plots."""

from PySide6.QtWidgets import QLayout

from linreg_gui.fitting.lab import Lab
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.page import MovingPage
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.predictions import PredictionPlot


class LivePlots(MovingPage):
    def build(self) -> QLayout:
        self.cost, self.predictions = CostPlot(), PredictionPlot()
        attach(self.document, cost=self.cost, predictions=self.predictions)
        link_rows(self.document, self.predictions)
        return row(self.cost, self.predictions, grow=(self.cost, self.predictions))

    def show_lab(self, lab: Lab) -> None:
        self.cost.show_lab(lab, self.document.view.cost)
        self.predictions.show_lab(lab)

    def show_moment(self, iteration: float) -> None:
        self.cost.show_moment(iteration)
        self.predictions.show_moment(iteration)
