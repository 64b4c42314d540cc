"""From a result back to an input. It reads the fitted line backwards; swapping target and feature is another fit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from linreg_gui.fitting.conclusions.fitted import Fitted

_POINTS, _REACH = 1201, 10


@dataclass(frozen=True)
class Solved:
    answers: tuple[float, ...]
    """Those within the data first."""
    low: float
    high: float
    """Of the inputs around the first answer whose prediction interval holds the result; infinite if it has no end."""
    is_outside: bool = False
    point: Mapping[int, float] = field(default_factory=dict)
    """All inputs, with the first answer."""


def solve_for(fitted: Fitted, point: Mapping[int, float], key: int, result: float) -> Solved:
    def crossings(part: str) -> list[float]:
        misses = getattr(along, part) - result
        at = np.flatnonzero(
            (np.sign(misses[:-1]) * np.sign(misses[1:]) < 0) | ((misses[:-1] == 0) & (misses[1:] != 0))
        )[:6]
        left, right, sides = grid[at], grid[at + 1], np.sign(misses[at])
        for _ in range(5 if len(at) else 0):
            finer = np.linspace(left, right, 200).T
            is_same = (
                np.sign(getattr(fitted.predict_along(point, key, finer.ravel()), part).reshape(finer.shape) - result)
                == sides[:, None]
            )
            place = np.clip(is_same.argmin(axis=1), 1, None)
            left, right = finer[np.arange(len(at)), place - 1], finer[np.arange(len(at)), place]
        return list((left + right) / 2)

    span = fitted.sample.spans[key]
    middle, half = (span.low + span.high) / 2, (span.high - span.low) / 2
    # Dense within the data, and ever wider outside them.
    grid = middle + half * np.sinh(np.linspace(-1, 1, _POINTS) * math.asinh(2 * _REACH))
    grid = np.union1d(grid, span.low * np.geomspace(1e-6, 1, 40)) if span.low > 0 else grid
    along = fitted.predict_along(point, key, grid)
    answers = sorted(crossings("value") if along.determined.any() else [], key=lambda one: abs(one - middle))
    if not answers:
        return Solved((), math.nan, math.nan)
    answers = [one for one in answers if abs(one - middle) <= 2 * half] or answers[:1]
    whole = {**point, key: answers[0]}
    is_outside = bool(fitted.predict_point(whole).outside[0])
    if np.isnan(along.low).all():
        return Solved(tuple(answers), math.nan, math.nan, is_outside, whole)
    ends = np.array([*crossings("low"), *crossings("high")])
    low, high = ends[ends <= answers[0]].max(initial=-np.inf), ends[ends >= answers[0]].min(initial=np.inf)
    return Solved(tuple(answers), float(low), float(high), is_outside, whole)


def solve_row(fitted: Fitted, row: int, key: int) -> Solved | None:
    """For a row of the table that has its result, and lacks only this number."""
    sample, inputs = fitted.sample, fitted.sample.inputs
    point = {one: float(values[row]) for one, values in inputs.values.items()}
    lacking = [one for one, value in point.items() if math.isnan(value)]
    if lacking != [key] or inputs.features[key].is_category or math.isnan(sample.outcome[row]):
        return None
    point |= {name: float(weight[0]) for name, weight in fitted.table_weights(slice(row, row + 1)).items()}
    return solve_for(fitted, point, key, float(sample.outcome[row]))


def solved_rows(fitted: Fitted, key: int, most: int) -> dict[int, Solved]:
    sample = fitted.sample
    rows = np.flatnonzero(np.isnan(sample.inputs.values[key]) & ~np.isnan(sample.outcome) & sample.wanted)[:most]
    return {row: found for row in rows.tolist() if (found := solve_row(fitted, row, key))}
