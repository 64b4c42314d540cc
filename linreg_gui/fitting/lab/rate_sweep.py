"""How many steps descent needs at each step size, found by running it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from linreg_gui.base.progress import stage
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.model.run import DESCENT, Run, SolverSettings
from linreg_gui.model.scaling import ScalingKind

# As shares of the largest stable rate. The best rate lies between a half and the whole of it.
_SMALL_SHARES = (0.5, 0.35, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005)
_LARGE_SHARES = (0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.998)
_UNSTABLE_SHARES = (1.1, 1.5)
_REFINEMENTS = 3
_DIGITS = 3


@dataclass(frozen=True, eq=False)
class RateSweep:
    runs: list[Run]
    """From the smallest rate to the largest."""
    stable: float

    @property
    def best(self) -> Run | None:
        return quickest(self.runs)


def quickest(runs: list[Run]) -> Run | None:
    return min((run for run in runs if run.is_finished), key=lambda run: run.iterations, default=None)


def cliff(runs: Sequence[Run]) -> float | None:
    """Above it none of them settled.

    Lasso can hold the steepest direction at zero, and so outlast the stable rate. Where the curvature varies, a run
    can fail below it.
    """
    diverged = list(takewhile(lambda run: run.has_overshot, reversed(runs)))
    if not diverged:
        return None
    stable = diverged[0].stable_rate or math.inf
    has_outlasted = any((run.rate or 0) > stable for run in runs if run not in diverged)
    has_failed_below = not diverged[-1].is_on_quadratic_cost and (diverged[-1].rate or 0) < stable
    return diverged[-1].rate if has_outlasted or has_failed_below else stable


def typed_rate(rate: float) -> float:
    """With the digits that are shown, so that typing it in gives the same run. Rounding up could cross the limit."""
    power = math.floor(math.log10(rate)) - _DIGITS + 1
    return float(f"{math.floor(rate / 10**power + 1e-9)}e{power}")


def stable_rate(bench: Bench, scaling: ScalingKind) -> float:
    stable = bench.lab.rates(DESCENT, scaling).stable
    assert stable is not None
    return stable


def sweep_rates(bench: Bench, scaling: ScalingKind) -> RateSweep:
    stable, runs = stable_rate(bench, scaling), dict[float, Run]()
    most_runs = len(_SMALL_SHARES + _LARGE_SHARES + _UNSTABLE_SHARES) + 2 * _REFINEMENTS + 2

    def attempt(rate: float) -> Run:
        rate = typed_rate(rate)
        with stage(len(runs) / most_runs):
            runs[rate] = bench.outcome(SolverSettings(DESCENT, scaling, rate))
        return runs[rate]

    automatic = bench.outcome(SolverSettings(DESCENT, scaling))
    runs[automatic.rate or stable] = automatic
    for share in _UNSTABLE_SHARES:
        attempt(share * stable)
    # In theory the best: the flattest and the steepest direction then shrink equally fast.
    balanced = stable / (1 + bench.lab.elongation(scaling) ** -2)
    attempt(min(balanced, _LARGE_SHARES[-1] * stable))
    shares = sorted(_SMALL_SHARES + _LARGE_SHARES)
    smaller = [share for share in reversed(shares) if share * stable < balanced]
    larger = [share for share in shares if share * stable > balanced]
    for outward in (smaller, larger):
        for share in outward:
            run = attempt(share * stable)
            # Further out it would only take longer. But below a rate that overshot, it gets better.
            if not (run.is_finished or (run.has_overshot and outward is smaller)):
                break
    for _ in range(_REFINEMENTS):
        for rate in _beside_the_best(runs):
            attempt(rate)
    return RateSweep([runs[rate] for rate in sorted(runs)], stable)


def _beside_the_best(runs: dict[float, Run]) -> list[float]:
    """Halfway to its neighbours."""
    best = quickest(list(runs.values()))
    if best is None or best.rate is None:
        return []
    rates = sorted(rate for rate, run in runs.items() if not run.has_overshot)
    place = rates.index(best.rate)
    return [(best.rate + neighbour) / 2 for neighbour in rates[max(place - 1, 0) : place + 2] if neighbour != best.rate]
