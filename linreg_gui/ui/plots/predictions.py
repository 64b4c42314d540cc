"""Predicted against actual, or the fitted line when there is one feature."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import run_name
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array, predictions
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.ui.theme import Theme

# Every frame of a replay predicts these rows anew.
_MOST_ROWS, _MOST_NUMBERS = 20_000, 2_000_000


class PredictionPlot(CloudPlot):
    def __init__(self, colours: Theme | None = None) -> None:
        super().__init__(tr("Predictions"), colours)
        self.exact_line = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self.line = self.put(pg.PlotCurveItem())
        self._note = self.corner_note()
        self._frame: int | None = None

    def show_results(self, results: Results) -> None:
        study, design = results.study, results.study.problem.design
        self._results, self._frame = results, None
        stride = -(-design.rows // min(_MOST_ROWS, max(_MOST_NUMBERS // design.features, 200)))
        self._actual, self._rows = np.ascontiguousarray(design.y[::stride]), study.rows[::stride]
        given = study.terms.inputs[0]
        self._is_line = len(study.terms.inputs) == 1 and given.kind != "category"
        self._run_id = results.featured[0].id if results.featured else 0
        self.line.setVisible(self._is_line)
        self.axes["bottom"].shows_dates = self._is_line and given.kind == "date"
        if self._is_line:
            values = study.values(given)
            self._grid = np.linspace(values.min(), values.max(), 120)
            self._x = study.terms.matrix({given.key: self._grid})
            self.exact_line.setData(self._grid, results.exact_answer.predict(self._x))
            self.line.setPen(self.pen(self.colours.run_colour(self._run_id), 2.5))
            self.set_points(values[::stride], self._actual, self._rows, self.colours.muted)
            self.name_axes(given.name, study.target.name)
            self.frame_points()
        else:
            self._x = np.asfortranarray(design.x[::stride])
            self._exact = self._actual - study.problem.solution.residuals[::stride]
            span = min(self._actual.min(), self._exact.min()), max(self._actual.max(), self._exact.max())
            self.exact_line.setData(np.array(span), np.array(span))
            self.name_axes(
                tr("Actual {target}", target=study.target.name), tr("Predicted {target}", target=study.target.name)
            )
            self.set_home(span, span)
        name = run_name(results.featured[0] if results.featured else results.project.run(0))
        sample = tr("{shown} of {total} rows", shown=len(self._rows), total=design.rows)
        self._note.setText(name + (f" · {sample}" if stride > 1 else ""))

    def show_moment(self, iteration: float) -> None:
        featured = self._results.featured
        history = featured[1].history if featured else None
        frame = history.frame_at(iteration) if history else -1
        if frame == self._frame:
            return
        self._frame = frame
        predicted: Array
        if featured and history:
            scaling = self._results.study.problem.scaling(featured[1].settings.scaling)
            with np.errstate(all="ignore"):
                predicted = predictions(self._x, scaling.to_original(history.thetas[frame]))
        else:
            predicted = self._results.exact_answer.predict(self._x) if self._is_line else self._exact
        if self._is_line:
            reach = 20 * np.ptp(self._actual)
            self.line.setData(
                self._grid, np.clip(predicted, self._actual.min() - reach, self._actual.max() + reach), connect="finite"
            )
        else:
            self.set_points(self._actual, predicted, self._rows, self.colours.run_colour(self._run_id))
