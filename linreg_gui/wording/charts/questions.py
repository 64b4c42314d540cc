"""The pictures that answer the solver lab's questions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.experiment import Timing
from linreg_gui.fitting.lab.landscape import Landscape
from linreg_gui.fitting.lab.race import Across
from linreg_gui.fitting.lab.rate_sweep import RateSweep
from linreg_gui.model.run import DESCENT, EXACT_SOLVER
from linreg_gui.wording.charts.runs import RunCosts
from linreg_gui.wording.charts.traces import Scale, Series, Trace, Traced
from linreg_gui.wording.run_names import solver_name


@dataclass(frozen=True, eq=False)
class Race(RunCosts):
    """How the cost above the minimum fell, whatever the user has chosen for their own plots."""

    across: Across
    marks_close_enough: bool = False


@dataclass(frozen=True, eq=False)
class Walks(RunCosts):
    """The landscape of one scaling, with the runs that walked it. Where it can't be drawn, their costs stand for it."""

    landscape: Landscape


@dataclass(frozen=True, eq=False)
class StepsByRate:
    sweep: RateSweep
    lab: Lab
    """The user's own runs are marked."""

    def traced(self, most: int) -> Traced:
        finished = [run for run in self.sweep.runs if run.is_finished]
        rates, steps = np.array([[run.rate for run in finished], [run.iterations for run in finished]], dtype=float)
        x, y = Scale(tr("Step size (α)"), is_log=True), Scale(tr("Steps needed"), is_log=True)
        return Traced(x, y, [Series(rates, [Trace(y.name, steps)])])


@dataclass(frozen=True, eq=False)
class TimesBySize:
    timings: Sequence[Timing]

    def traced(self, most: int) -> Traced:
        traces = [
            Trace(solver_name(EXACT_SOLVER), np.array([1000 * timing.normal_seconds for timing in self.timings])),
            Trace(solver_name(DESCENT), np.array([1000 * timing.descent_seconds for timing in self.timings])),
        ]
        features = np.array([timing.features for timing in self.timings], dtype=float)
        x, y = Scale(tr("Features"), is_log=True), Scale(tr("Time (ms)"), is_log=True)
        return Traced(x, y, [Series(features, traces)])
