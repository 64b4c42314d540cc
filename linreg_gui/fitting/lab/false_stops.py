"""Looking for a run that the textbook's rule of small steps stops too early."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.progress import stage
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.rate_sweep import typed_rate
from linreg_gui.model.run import DESCENT, Ending, Run, SolverSettings, Status, StopRule
from linreg_gui.model.scaling import ScalingKind

# A small enough rate stops any run at once, so the search goes no lower than someone might: a thousandth.
RATE_DIVISORS = (1, 10, 100, 1000)
# A run is short while its cost is above the minimum by this share of it.
SHORT_SHARE = 0.01
# Of the target's variance. A minimum cost below it is no yardstick: the fit is all but perfect.
_LEAST_YARDSTICK = 1e-6


@dataclass(frozen=True, eq=False)
class StopTrials:
    stopped: list[Run]
    """The runs that the rule ended, up to the first that it ended short."""
    is_short: bool

    @property
    def worst(self) -> Run | None:
        return max(self.stopped, key=lambda run: run.excess, default=None)


def target_spread(lab: Lab) -> float:
    """Twice the cost of missing by the target's SD: for a line, its variance."""
    family, y = lab.sample.family, lab.sample.y
    if family.is_quadratic:
        return float(y.var())
    mean = y.mean(keepdims=True)
    return float(y.var() / family.curvature(np.array([family.link(float(mean[0]))]), mean)[0])


def has_yardstick(lab: Lab) -> bool:
    """Whether a cost can be told as a percentage of the minimum."""
    return lab.minimum_cost > _LEAST_YARDSTICK * target_spread(lab)


def close_enough(lab: Lab) -> float:
    """The cost above the minimum that doesn't matter. Of a perfect fit, it is an error of that share of the SD."""
    if has_yardstick(lab):
        return SHORT_SHARE * lab.minimum_cost
    return SHORT_SHARE**2 * target_spread(lab) / 2


def try_the_step_rule(bench: Bench) -> StopTrials:
    """The automatic rates come first, since a false stop there is nobody's own fault."""
    lab, stopped = bench.lab, []
    short_excess = close_enough(lab)
    trials = [(divisor, scaling) for divisor in RATE_DIVISORS for scaling in ScalingKind]
    for done, (divisor, scaling) in enumerate(trials):
        rate = None if divisor == 1 else typed_rate(lab.rates(DESCENT, scaling).automatic / divisor)
        with stage(done / len(trials)):
            run = bench.outcome(SolverSettings(DESCENT, scaling, rate, stop=StopRule.STEP))
        if run.reason == Ending.STEP or run.status == Status.CONVERGED:
            stopped.append(run)
            if run.excess >= short_excess:
                return StopTrials(stopped, is_short=True)
    return StopTrials(stopped, is_short=False)
