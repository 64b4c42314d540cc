"""With one feature, the points with their line, band and equation; with more, predicted against actual."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.run import Run, Status
from linreg_gui.project.model import KeptRun
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import HEADING_GAP, Legend, replayed
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.notation import notation_of, target_notation
from linreg_gui.wording.runs import legend_name, run_name
from linreg_gui.wording.tables import r2_text

# Every frame of a replay predicts these rows anew.
_MOST_ROWS, _MOST_NUMBERS = 20_000, 2_000_000
_EQUATION_TERMS = 3


class PredictionPlot(CloudPlot):
    """At rest it shows the selected run. Along the timeline it shows the descent on its way."""

    default_name = later("Predictions")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.band = self.put(pg.PlotCurveItem(pen=None, fillLevel="enclosed", brush=self.colours.accent + "28"))
        self.band.setZValue(-1)
        self.exact_line = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self.line = self.put(pg.PlotCurveItem())
        self._shown: tuple[int, int, bool] | None = None

    def legend_entries(self) -> Legend:
        if not self._is_line:
            return [*super().legend_entries(), (self.exact_line, tr("Predicted equals actual"))]
        band = pg.PlotCurveItem(pen=self.pen(self.colours.accent, 8, alpha=50))
        entries = [*super().legend_entries(), (self.line, self._run_name)]
        if self.band.isVisible():
            entries.append((band, self._band_name))
        return entries

    @replayed
    def show_lab(self, lab: Lab) -> None:
        sample, features = lab.sample, list(lab.sample.terms.features.values())
        self._lab, self._shown = lab, None
        stride = -(-len(sample) // min(_MOST_ROWS, max(_MOST_NUMBERS // len(sample.terms.expressions), 200)))
        self._actual, self._rows = np.ascontiguousarray(sample.actual[::stride]), sample.rows[::stride]
        self._is_line = len(features) == 1 and not features[0].is_category
        self.line.setVisible(self._is_line)
        self.set_notation(
            notation_of(features[0]) if self._is_line else target_notation(sample), target_notation(sample)
        )
        if self._is_line:
            self._show_points(features[0], stride)
            return
        self.band.hide()
        self._predict = lab.predictor(slice(None, None, stride))
        self._exact: Array = lab.exact.in_units(sample.y[::stride] - lab.exact.residuals[::stride])
        span = min(self._actual.min(), self._exact.min()), max(self._actual.max(), self._exact.max())
        self.exact_line.setData(np.array(span), np.array(span))
        self.name_axes(
            *(tr(words, target=sample.target.name) for words in (later("Actual {target}"), later("Predicted {target}")))
        )
        shown = self._predict(lab.run.coefficients) if lab.run.status == Status.STOPPED else self._exact
        self.set_home(span, (min(span[0], shown.min()), max(span[1], shown.max())))

    @replayed
    def show_moment(self, iteration: float) -> None:
        lab, is_moving = self._lab, math.isfinite(iteration)
        kept, run = lab.featured if lab.featured and is_moving else (lab.model.selected_run, lab.run)
        frame = run.history.frame_at(iteration) if run.history else -1
        if (kept.id, frame, is_moving) == self._shown:
            return
        self._shown, self._run_name = (kept.id, frame, is_moving), run_name(kept, lab.sample.spec)
        predicted = self._predict(lab.coefficients_at(run, iteration)) if run.history else self._exact
        colour = self.colours.run_colour(kept.id) if run.history else self.colours.accent
        if self._is_line:
            reach = 20 * np.ptp(self._actual)
            self.line.setPen(self.pen(colour, 2.5))
            self.line.setData(
                self._grid, np.clip(predicted, self._actual.min() - reach, self._actual.max() + reach), connect="finite"
            )
        else:
            self.set_points(self._actual, predicted, self._rows, colour)
        self.set_heading(self._heading(kept, run, frame if is_moving else None))

    def _show_points(self, feature: Feature, stride: int) -> None:
        lab, values = self._lab, self._lab.sample.feature_values(feature.key)
        self._grid = np.linspace(values.min(), values.max(), 120)
        grid = {feature.key: self._grid}
        self._predict, self._band_name = lab.predictor(grid), tr("95% prediction interval")
        if reliability := lab.exact.reliability:
            if reliability.derivation and feature.key in lab.sample.inputs.features:
                grid[WEIGHT] = reliability.weights(grid)
            else:
                self._band_name = tr("95% prediction interval at weight {weight}", weight=reliability.assumed)
        found = lab.exact.predict_values(grid)
        self._exact, has_band = (
            found.value,
            bool(np.isfinite(found.low + found.high).all() and (found.low < found.high).any()),
        )
        lows, highs = (found.low, found.high) if has_band else (self._exact, self._exact)
        self.exact_line.setData(self._grid, self._exact)
        self.band.setVisible(has_band)
        self.band.setData(np.append(self._grid, self._grid[::-1]), np.append(highs, lows[::-1]))
        self.set_points(values[::stride], self._actual, self._rows, self.colours.muted)
        self.name_axes(feature.name, lab.sample.target.name)
        low, high, room = self._actual.min(), self._actual.max(), np.ptp(self._actual) / 2
        ends = (
            max(min(low, lows.min()), low - room),
            min(max(high, highs.max()), high + room),
        )
        self.set_home((self._grid[0], self._grid[-1]), ends)

    def _heading(self, kept: KeptRun, run: Run, frame: int | None) -> str:
        lab = self._lab
        if frame is not None and run.history:
            return tr("{run}, at step {step}", run=run_name(kept), step=int(run.history.iterations[frame]))
        if self._is_line and run.is_finished:
            # As in a spreadsheet's chart; the axes name x and y.
            names = dict.fromkeys(lab.sample.spec.keys, "x") | {lab.sample.target.key: "y"}
            heading = (
                f"{r2_text(lab.fitted)}{HEADING_GAP}{equation_text(lab.fitted, most=_EQUATION_TERMS, names=names)}"
            )
        else:
            heading = tr("Predicted by: {run}", run=legend_name(kept, run, lab.sample.spec))
        share = tr("{shown} of {total} rows", shown=len(self._rows), total=len(lab.sample))
        return heading + (f" · {share}" if len(self._rows) < len(lab.sample) else "")
