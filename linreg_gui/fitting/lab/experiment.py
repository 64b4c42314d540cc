"""Timing the two textbook methods to the same accuracy, on made-up data, as the number of features grows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from time import perf_counter
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint

FEATURE_COUNTS = (10, 20, 50, 100, 200, 400, 800, 1600)
ROWS_PER_FEATURE, DIGITS = 4, 6
MOST_ESTIMATED_FEATURES = 1_000_000
# With four rows for each feature the eigenvalues of XᵀX/m lie between about 0.25 and 2.25.
_RATE = 0.7
_REPEAT_SECONDS, _ENOUGH_SECONDS = 0.1, 0.75
_MOST_REPEATS = 20
# However slow the computer, the sizes go on beyond this.
_LEAST_LAST_SIZE = 400


@dataclass(frozen=True)
class Timing:
    features: float
    normal_seconds: float
    descent_seconds: float
    steps: int

    def extended_to(self, features: float) -> "Timing":
        """Not measured. As the rows grow with the features, the work grows as their cube and as their square."""
        growth = features / self.features
        return Timing(features, self.normal_seconds * growth**3, self.descent_seconds * growth**2, self.steps)

    @property
    def break_even(self) -> float:
        """The number of features at which both would take equally long."""
        return self.features * self.descent_seconds / self.normal_seconds


def operation_counts(rows: int, unknowns: int) -> tuple[int, int]:
    """About how many the normal equation takes, and how many one textbook descent step takes."""
    return rows * unknowns**2 + unknowns**3, rows * unknowns


def gram_bytes(features: float) -> float:
    """What XᵀX takes."""
    return 8 * features**2


def crossing(timings: Sequence[Timing]) -> Timing | None:
    """The size from which descent is the quicker, measured or estimated. None if it always is."""
    last = timings[-1]
    if last.descent_seconds > last.normal_seconds:
        return last.extended_to(last.break_even)
    for before, after in reversed(list(pairwise(timings))):
        if before.descent_seconds > before.normal_seconds:
            # The curves are drawn as straight lines between log scales.
            behind, ahead = (math.log(size.descent_seconds / size.normal_seconds) for size in (before, after))
            share = behind / (behind - ahead)
            seconds = before.normal_seconds ** (1 - share) * after.normal_seconds**share
            return Timing(before.features ** (1 - share) * after.features**share, seconds, seconds, after.steps)
    return None


@cache
def time_methods() -> tuple[Timing, ...]:
    """Once, since they are the computer's and not a table's. On a slow computer it ends sooner."""
    random = np.random.default_rng(0)
    timings: tuple[Timing, ...] = ()
    for features in FEATURE_COUNTS:
        checkpoint(len(timings) / len(FEATURE_COUNTS))
        x = random.standard_normal((ROWS_PER_FEATURE * features, features))
        y = x @ random.standard_normal(features) + random.standard_normal(len(x))
        normal, exact = _fastest(partial(_solve, x, y))
        descent, steps = _fastest(partial(_descend, x, y, exact))
        timings = (*timings, Timing(features, normal, descent, steps))
        if normal + descent > _ENOUGH_SECONDS and features > _LEAST_LAST_SIZE:
            break
    return timings


def _solve(x: Array, y: Array) -> Array:
    return np.linalg.solve(x.T @ x, x.T @ y)


def _descend(x: Array, y: Array, exact: Array) -> int:
    theta, steps = np.zeros_like(exact), 0
    allowed = 10.0**-DIGITS * np.linalg.norm(exact)
    while np.linalg.norm(theta - exact) > allowed:
        checkpoint()
        theta = theta - _RATE / len(x) * ((x @ theta - y) @ x)
        steps += 1
    return steps


def _fastest(work: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < _REPEAT_SECONDS and len(times) < _MOST_REPEATS:
        checkpoint()
        started = perf_counter()
        outcome = work()
        times.append(perf_counter() - started)
    return min(times), outcome
