"""The charts of the solver runs."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import counts_passes
from linreg_gui.model.shares import observed_shares
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.chances import Calibration
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced
from linreg_gui.wording.predictions import predicted_name
from linreg_gui.wording.runs import legend_name


@dataclass(frozen=True, eq=False)
class RunPredictions:
    """What the selected run predicts for the fitted rows."""

    lab: Lab

    def picture(self) -> Picture:
        return Picture(tr("Predictions"), self)

    def traced(self, most: int) -> Traced:
        sample, fitted = self.lab.sample, self.lab.fitted
        if sample.family.predicts_a_chance:
            chances = np.nan_to_num(fitted.in_units(fitted.fitted_values))
            return Calibration(observed_shares(chances, sample.actual, sample.counts)).traced(most)
        picked = sample.spread_rows(most)
        actual, predicted = sample.actual[picked], fitted.in_units(fitted.fitted_values[picked])
        traces = [
            Trace(tr("Predicted equals actual"), actual, Stroke.GUIDE),
            Trace(predicted_name(sample), predicted, Stroke.POINTS),
        ]
        x = Scale(tr("Actual {target}", target=sample.target.name), sample.target_unit)
        y = Scale(predicted_name(sample), sample.target_unit)
        return Traced(x, y, [Series(actual, traces)], unlisted=len(sample) - len(picked))


@dataclass(frozen=True, eq=False)
class RunCosts:
    """How the cost of each descent fell."""

    lab: Lab

    def picture(self) -> Picture:
        return Picture(tr("Cost of each run"), self)

    def traced(self, most: int) -> Traced:
        shown = [kept for kept, _ in self.lab.descents]
        series = [
            Series(
                run.history.iterations.astype(float),
                [Trace(legend_name(kept, run, among=shown), run.minimum_cost + run.history.excess)],
            )
            for kept, run in self.lab.descents
            if run.history
        ]
        unit = tr("Passes over the data") if counts_passes(self.lab) else tr("Steps")
        return Traced(Scale(unit), Scale(tr("Cost J")), series)
