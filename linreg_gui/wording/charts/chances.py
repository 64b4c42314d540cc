"""The charts of a yes/no target: observed shares against predicted chances, and the gains curve."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.units import PERCENT
from linreg_gui.fitting.conclusions.checks.calibration import calibration_of
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.ranking import Ranking
from linreg_gui.model.shares import Shares, observed_shares, shares_by_level
from linreg_gui.wording.charts.base import Chart
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced, interval_traces, with_level_numbers
from linreg_gui.wording.notation import UNITS, Notation

_GAINS_POINTS = 201


@dataclass(frozen=True, eq=False)
class Calibration:
    """Rows that were given a chance of 20% should have said yes one time in five."""

    shares: Shares

    def traced(self, most: int) -> Traced:
        places = self.shares.places
        traces = [Trace(tr("Predicted equals observed"), places, Stroke.GUIDE), *_share_traces(self.shares)]
        x, y = Scale(tr("Predicted chance"), PERCENT), Scale(tr("Observed share"), PERCENT)
        return Traced(x, y, [Series(places, traces)])


@dataclass(frozen=True, eq=False)
class SharesAlong:
    """The observed shares and the mean predicted chances, in bands along a column."""

    shares: Shares
    chances: Array
    name: str
    notation: Notation = Notation.NUMBERS
    levels: tuple[str, ...] = ()

    def traced(self, most: int) -> Traced:
        traces = [Trace(tr("Predicted chance"), self.chances), *_share_traces(self.shares)]
        x = Scale(with_level_numbers(self.name, self.levels), UNITS[self.notation])
        return Traced(x, Scale(tr("Observed share"), PERCENT), [Series(self.shares.places, traces)])


def _share_traces(shares: Shares) -> list[Trace]:
    return [Trace(tr("Observed share"), shares.shares, Stroke.POINTS), *interval_traces(*shares.interval)]


def shares_along(
    fitted: Fitted, values: Array, name: str, notation: Notation, levels: tuple[str, ...] = ()
) -> SharesAlong:
    """`values` has one for each fitted row, or NaN."""
    sample, known = fitted.sample, ~np.isnan(values)
    counts = sample.counts[known]
    if levels:
        shares = shares_by_level(values[known], sample.actual[known], counts)
    else:
        shares = observed_shares(values[known], sample.actual[known], counts)
    chances = fitted.in_units(fitted.fitted_values)[known]
    return SharesAlong(shares, np.bincount(shares.bands, counts * chances) / shares.counts, name, notation, levels)


@dataclass(frozen=True, eq=False)
class Gains:
    ranking: Ranking
    threshold: float

    @property
    def curve(self) -> tuple[Array, Array]:
        rows = np.linspace(0, 1, _GAINS_POINTS)
        return rows, np.interp(rows, *self.ranking.gains)

    @property
    def chosen(self) -> tuple[float, float]:
        """The point of the curve at the threshold."""
        made = self.ranking.decisions(self.threshold)
        picked, cases = made.right_yes + made.wrong_yes, made.right_yes + made.missed_yes
        return picked / self.ranking.count, made.right_yes / cases

    def traced(self, most: int) -> Traced:
        rows, yeses = self.curve
        traces = [Trace(tr("This model"), yeses), Trace(tr("Picking at random"), rows, Stroke.GUIDE)]
        x, y = Scale(tr("Rows picked, the highest chance first"), PERCENT), Scale(tr("Cases found"), PERCENT)
        return Traced(x, y, [Series(rows, traces)])


def _calibration(fitted: Fitted) -> Calibration:
    return Calibration(calibration_of(fitted))


def _gains(fitted: Fitted) -> Gains:
    assert fitted.analysis.ranking is not None
    return Gains(fitted.analysis.ranking, fitted.analysis.ranking.usual_threshold)


def is_ranked(fitted: Fitted) -> bool:
    ranking = fitted.analysis.ranking
    return ranking is not None and math.isfinite(ranking.auc)


CALIBRATION = Chart(
    "calibration",
    later("Observed shares against predicted chances"),
    _calibration,
    applies=lambda fitted: fitted.sample.family.predicts_a_chance,
)
GAINS = Chart("gains", later("Gains curve"), _gains, in_check=False, in_report=True, applies=is_ranked)
