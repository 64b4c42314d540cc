"""Predicted against actual, or the fitted line when there is one feature."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.lab import Lab
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.wording.runs import run_name

# Every frame of a replay predicts these rows anew.
_MOST_ROWS, _MOST_NUMBERS = 20_000, 2_000_000


class PredictionPlot(CloudPlot):
    def __init__(self, colours: Theme | None = None) -> None:
        super().__init__(tr("Predictions"), colours)
        self.exact_line = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self.line = self.put(pg.PlotCurveItem())
        self._note = self.corner_note()
        self._frame: int | None = None

    def show_lab(self, lab: Lab) -> None:
        sample, features = lab.sample, list(lab.sample.terms.features.values())
        self._lab, self._frame = lab, None
        stride = -(-len(sample) // min(_MOST_ROWS, max(_MOST_NUMBERS // len(sample.terms.expressions), 200)))
        self._actual, self._rows = np.ascontiguousarray(sample.y[::stride]), sample.rows[::stride]
        self._is_line, first = len(features) == 1 and not features[0].is_category, features[0]
        self._run_id = lab.featured[0].id if lab.featured else EXACT_RUN
        self.line.setVisible(self._is_line)
        self.axes["bottom"].shows_dates = self._is_line and first.kind == Kind.DATE
        if self._is_line:
            values = sample.feature_values(first.key)
            self._grid = np.linspace(values.min(), values.max(), 120)
            self._predict = lab.predictor({first.key: self._grid})
            self._exact = lab.exact.predict_values({first.key: self._grid}).value
            self.exact_line.setData(self._grid, self._exact)
            self.line.setPen(self.pen(self.colours.run_colour(self._run_id), 2.5))
            self.set_points(values[::stride], self._actual, self._rows, self.colours.muted)
            self.name_axes(first.name, sample.target.name)
            self.frame_points()
        else:
            self._predict = lab.predictor(slice(None, None, stride))
            self._exact = self._actual - lab.exact.residuals[::stride]
            span = min(self._actual.min(), self._exact.min()), max(self._actual.max(), self._exact.max())
            self.exact_line.setData(np.array(span), np.array(span))
            target = sample.target.name
            self.name_axes(tr("Actual {target}", target=target), tr("Predicted {target}", target=target))
            self.set_home(span, span)
        name = run_name(lab.model.run(self._run_id))
        share = tr("{shown} of {total} rows", shown=len(self._rows), total=len(sample))
        self._note.setText(name + (f" · {share}" if stride > 1 else ""))

    def show_moment(self, iteration: float) -> None:
        run = self._lab.featured[1] if self._lab.featured else None
        frame = run.history.frame_at(iteration) if run and run.history else -1
        if frame == self._frame:
            return
        self._frame = frame
        predicted = self._predict(self._lab.coefficients_at(run, iteration)) if run else self._exact
        if self._is_line:
            reach = 20 * np.ptp(self._actual)
            self.line.setData(
                self._grid, np.clip(predicted, self._actual.min() - reach, self._actual.max() + reach), connect="finite"
            )
        else:
            self.set_points(self._actual, predicted, self._rows, self.colours.run_colour(self._run_id))
