"""Timing the two textbook methods on made-up data as the number of features grows."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from linreg_gui.base.progress import checkpoint, publish

# Small on purpose: each worker thread holds on to the memory of its largest job.
ROWS, STEPS = 1500, 20
_REPEATS = 15
FEATURE_COUNTS = (10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class Timing:
    features: int
    normal_seconds: float
    descent_seconds: float


def operation_counts(rows: int, unknowns: int) -> tuple[int, int]:
    """About how many the normal equation takes, and how many one textbook descent step takes."""
    return rows * unknowns**2 + unknowns**3, rows * unknowns


def time_methods() -> tuple[Timing, ...]:
    """Publishes the timings so far after each size."""
    random = np.random.default_rng(0)
    timings: tuple[Timing, ...] = ()
    for features in FEATURE_COUNTS:
        checkpoint(len(timings) / len(FEATURE_COUNTS))
        x, y = random.standard_normal((ROWS, features)), random.standard_normal(ROWS)
        normal, descent = [], []
        for _ in range(_REPEATS):
            started = perf_counter()
            np.linalg.solve(x.T @ x, x.T @ y)
            normal.append(perf_counter() - started)
            checkpoint()
            started, theta = perf_counter(), np.zeros(features)
            for _ in range(STEPS):
                theta -= 0.3 * (x @ theta - y) @ x / ROWS
            descent.append(perf_counter() - started)
        timings += (Timing(features, min(normal), min(descent)),)
        publish(timings)
    return timings
