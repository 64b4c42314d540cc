"""With one feature, the points with their line, band and equation; with more, predicted against actual.

Yes and no would be two stripes of points, so the share of yes in bands of rows stands for them.
"""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Predictions
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import counts_passes
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.run import Run, Status
from linreg_gui.model.shares import observed_shares
from linreg_gui.project.model import EXACT_RUN, KeptRun
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import HEADING_GAP, Legend, Span, replayed
from linreg_gui.ui.plots.chances import ShareMarks, top_of
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.fit_figures import r2_text
from linreg_gui.wording.notation import notation_of, target_notation
from linreg_gui.wording.predictions import predicted_name
from linreg_gui.wording.run_labels import moment_text
from linreg_gui.wording.run_names import JOINT, telling_names
from linreg_gui.wording.runs import legend_name, run_name

# Every frame of a replay predicts these rows anew.
_MOST_ROWS = 20_000
_MOST_NUMBERS = 2_000_000
_FEWEST_ROWS = 200
_MOST_ANSWERS_DRAWN = 100
_EQUATION_TERMS = 3
_LINE_POINTS = 120
_BAND_ALPHA = 36
# A diverging line is cut off this many times the target's range beyond the data.
_LINE_REACH = 20
# A diverged run is shown where its cost first is this many times the starting one: plainly wrong, and still in sight.
_ASTRAY_COST = 2


class PredictionPlot(CloudPlot):
    """At rest it shows the selected run. Along the timeline it shows the descent on its way."""

    default_name = later("Predictions")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.band = self.put(pg.PlotCurveItem(pen=None, fillLevel="enclosed", brush=_tinted(self.colours.muted)))
        self.band.setZValue(-1)
        self.exact_line = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self.line = self.put(pg.PlotCurveItem())
        self.shares = ShareMarks(self)
        self._shown: tuple[int, int, bool] | None = None

    def legend_entries(self) -> Legend:
        points = [self.shares.legend_entry] if self._is_chance else super().legend_entries()
        if not self._is_line:
            name = tr("Predicted equals observed") if self._is_chance else tr("Predicted equals actual")
            return [*points, (self.exact_line, name)]
        band = pg.PlotCurveItem(pen=self.pen(self.colours.muted, 8, alpha=50))
        entries = [*points, (self.line, self._run_name)]
        if self.band.isVisible():
            entries.append((band, self._band_name))
        return entries

    @replayed
    def show_lab(self, lab: Lab) -> None:
        sample = lab.sample
        self._lab = lab
        self._shown = None
        self._names = telling_names(lab.model.runs, sample.spec)
        decisive_rows = lab.exact.decisive_rows
        places = np.union1d(np.arange(0, len(sample), _row_stride(sample)), np.searchsorted(sample.rows, decisive_rows))
        self._actual = sample.actual[places]
        self._rows = sample.rows[places]
        self.mark_decisive(decisive_rows)
        self._counts = sample.counts[places]
        self._is_chance = sample.family.predicts_a_chance
        self.shares.clear()
        features = list(sample.terms.features.values())
        self._is_line = len(features) == 1 and not features[0].is_category
        self.line.setVisible(self._is_line)
        if self._is_line:
            self._show_against_feature(features[0], places)
        else:
            self._show_against_actual(places)

    @replayed
    def show_moment(self, iteration: float) -> None:
        lab = self._lab
        is_moving = math.isfinite(iteration)
        if is_moving and lab.featured:
            kept, run = lab.featured
        else:
            kept, run = lab.model.selected_run, lab.run
        frame = run.history.frame_at(iteration) if run.history else -1
        astray = _frame_astray(run)
        is_astray = astray is not None and frame >= astray
        if astray is not None:
            frame = min(frame, astray)
        moment = kept.id, frame, is_moving
        if moment == self._shown:
            return
        self._shown = moment
        self._run_name = run_name(kept, lab.sample.spec)
        predicted = self._predict(lab.coefficient_path(run, frame)) if run.history else self._exact
        self._draw(predicted, self.colours.run_colour(kept.id if run.history else EXACT_RUN), is_astray)
        across, up = self._usual_view
        self.set_home(across, _widened(up, predicted) if is_astray else up)
        if is_astray or (is_moving and run.history):
            self.set_heading(self._heading_on_the_way(kept, run, frame, is_astray))
        else:
            self.set_heading(self._heading(kept, run))

    def _draw(self, predicted: Array, colour: str, is_astray: bool) -> None:
        if self._is_line:
            reach = math.inf if is_astray else _LINE_REACH * np.ptp(self._actual)
            within_reach = np.clip(predicted, self._actual.min() - reach, self._actual.max() + reach)
            self.line.setPen(self.pen(colour, 2.5))
            self.line.setData(self._grid, within_reach, connect="finite")
        elif self._is_chance:
            self.shares.show(observed_shares(np.nan_to_num(predicted), self._actual, self._counts), colour)
        else:
            self.set_points(self._actual, predicted, self._rows, colour)

    def _show_against_actual(self, places: Rows) -> None:
        lab, sample = self._lab, self._lab.sample
        self.set_notation(target_notation(sample), target_notation(sample))
        self.band.hide()
        self._predict = lab.predictor({key: values[self._rows] for key, values in sample.values.items()})
        self._exact: Array = lab.exact.in_units(lab.exact.fitted_values[places])
        if self._is_chance:
            self._show_against_shares()
            return
        low = min(self._actual.min(), self._exact.min())
        high = max(self._actual.max(), self._exact.max())
        self.exact_line.setData(np.array([low, high]), np.array([low, high]))
        target = sample.target.name
        names = tr("Actual {target}", target=target), tr("Predicted {target}", target=target)
        self.name_axes(*names, sample.table.short_names)
        predicted = self._predict(lab.run.coefficients) if lab.run.status == Status.STOPPED else self._exact
        self._usual_view: tuple[Span, Span] = (low, high), _widened((low, high), predicted)

    def _show_against_shares(self) -> None:
        self.set_points(np.empty(0), np.empty(0), self._rows[:0], self.colours.muted)
        self.exact_line.setData(np.array([0, 1]), np.array([0, 1]))
        self.name_axes(tr("Predicted chance"), tr("Observed share"))
        top = top_of(observed_shares(self._exact, self._actual, self._counts))
        self._usual_view = (0, top), (0, top)

    def _show_against_feature(self, feature: Feature, places: Rows) -> None:
        sample = self._lab.sample
        self.set_notation(notation_of(feature), target_notation(sample))
        values = sample.feature_values(feature.key)
        self._grid = np.linspace(values.min(), values.max(), _LINE_POINTS)
        self._predict = self._lab.predictor({feature.key: self._grid})
        predictions, self._band_name = self._predictions_on_grid(feature)
        self._exact = predictions.value
        self.exact_line.setData(self._grid, self._exact)
        lows, highs = self._show_band(predictions)
        if self._is_chance:
            self.shares.show(observed_shares(values, sample.actual, sample.counts), self.colours.accent)
        drawn = slice(0 if self._is_chance and len(sample) > _MOST_ANSWERS_DRAWN else None)
        self.set_points(values[places][drawn], self._actual[drawn], self._rows[drawn], self.colours.muted)
        results_name = predicted_name(sample) if self._is_chance else sample.target.name
        self.name_axes(feature.name, results_name, sample.table.short_names)
        # The view takes in the band, but only up to half the data's range beyond them.
        low, high = self._actual.min(), self._actual.max()
        room = (high - low) / 2
        bottom = max(min(low, lows.min()), low - room)
        top = min(max(high, highs.max()), high + room)
        self._usual_view = (self._grid[0], self._grid[-1]), (bottom, top)

    def _predictions_on_grid(self, feature: Feature) -> tuple[Predictions, str]:
        """With the name of their interval, which tells the weight where that doesn't follow from the feature."""
        exact = self._lab.exact
        inputs = {feature.key: self._grid}
        interval_name = tr("95% prediction interval")
        if self._is_chance:
            interval_name = tr("95% interval of the chance")
        elif reliability := exact.reliability:
            if reliability.derivation and feature.key in self._lab.sample.inputs.features:
                inputs[WEIGHT] = reliability.weights(inputs)
            else:
                interval_name = tr("95% prediction interval at weight {weight}", weight=reliability.assumed)
        return exact.predict_values(inputs), interval_name

    def _show_band(self, predictions: Predictions) -> tuple[Array, Array]:
        """Its lower and upper edges, which lie on the line where there is no interval."""
        lows, highs = predictions.low, predictions.high
        has_band = bool(np.isfinite(lows + highs).all() and (lows < highs).any())
        if not has_band:
            lows = highs = predictions.value
        self.band.setVisible(has_band)
        self.band.setData(np.append(self._grid, self._grid[::-1]), np.append(highs, lows[::-1]))
        return lows, highs

    def _heading_on_the_way(self, kept: KeptRun, run: Run, frame: int, is_astray: bool) -> str:
        assert run.history is not None
        moment = moment_text(int(run.history.iterations[frame]), counts_passes(self._lab))
        if is_astray:
            moment = tr("{moment}: already this far off, and diverging", moment=moment)
            return self._names[kept.id] + HEADING_GAP + moment
        return moment + JOINT + self._names[kept.id]

    def _heading(self, kept: KeptRun, run: Run) -> str:
        lab = self._lab
        if self._is_line and run.is_finished:
            # As in a spreadsheet's chart; the axes name x and y.
            names = dict.fromkeys(lab.sample.spec.keys, "x") | {lab.sample.target.key: "y"}
            heading = r2_text(lab.fitted) + HEADING_GAP + equation_text(lab.fitted, most=_EQUATION_TERMS, names=names)
        else:
            heading = tr("Predicted by: {run}", run=legend_name(kept, run, lab.sample.spec, lab.model.runs))
        if len(self._rows) < len(lab.sample):
            heading += " · " + tr("{shown} of {total} rows", shown=len(self._rows), total=len(lab.sample))
        return heading


def _tinted(colour: str) -> QColor:
    tint = QColor(colour)
    tint.setAlpha(_BAND_ALPHA)
    return tint


def _frame_astray(run: Run) -> int | None:
    """The last frame of a diverged run that is worth drawing."""
    if run.status != Status.DIVERGED or run.history is None:
        return None
    excess = run.history.excess
    finite = np.flatnonzero(np.isfinite(excess))
    astray = finite[excess[finite] > _ASTRAY_COST * excess[0]]
    return int(astray[0] if len(astray) else finite.max(initial=0))


def _widened(span: Span, values: Array) -> Span:
    finite = values[np.isfinite(values)]
    return float(finite.min(initial=span[0])), float(finite.max(initial=span[1]))


def _row_stride(sample: Sample) -> int:
    """Every how many rows one is drawn."""
    affordable_rows = max(_MOST_NUMBERS // len(sample.terms.expressions), _FEWEST_ROWS)
    return math.ceil(len(sample) / min(affordable_rows, _MOST_ROWS))
