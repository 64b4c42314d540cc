"""From a result back to an input. It reads the fitted line backwards; swapping target and feature is another fit."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.sample import Span
from linreg_gui.model.families.base import Family

# The grid reaches this many times the data's range to each side.
_POINTS, _REACH = 1201, 10
_POINTS_TOWARD_ZERO, _NEAREST_TO_ZERO = 40, 1e-6
_MOST_CROSSINGS = 6
# Each refinement cuts the stretch around a crossing into this many.
_REFINEMENTS, _POINTS_OF_REFINEMENT = 5, 200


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
    if is_never_reached(fitted.sample.family, result):
        return Solved((), math.nan, math.nan)
    span = fitted.sample.spans[key]
    grid = _grid(span)
    along = fitted.predict_along(point, key, grid)

    def crossings(curve: Callable[[Predictions], Array]) -> list[float]:
        return _roots(
            lambda inputs: curve(fitted.predict_along(point, key, inputs)) - result, grid, curve(along) - result
        )

    answers = crossings(attrgetter("value")) if along.determined.any() else []
    if not answers:
        return Solved((), math.nan, math.nan)
    answers = _nearest_first(answers, span)
    whole = {**point, key: answers[0]}
    is_outside = bool(fitted.predict_point(whole).outside[0])
    low_end, high_end = _interval_ends(fitted.sample.family)
    if np.isnan(low_end(along)).all():
        return Solved(tuple(answers), math.nan, math.nan, is_outside, whole)
    ends = np.array([*crossings(low_end), *crossings(high_end)])
    low = ends[ends <= answers[0]].max(initial=-np.inf)
    high = ends[ends >= answers[0]].min(initial=np.inf)
    return Solved(tuple(answers), float(low), float(high), is_outside, whole)


def is_never_reached(family: Family, result: float) -> bool:
    """By a curve that only comes close to it, however far rounding lets it go."""
    if family.is_quadratic:
        return False
    return result <= 0 or (family.predicts_a_chance and result >= 1)


def _interval_ends(family: Family) -> tuple[Callable[[Predictions], Array], Callable[[Predictions], Array]]:
    if not family.has_row_interval:
        return attrgetter("mean_low"), attrgetter("mean_high")
    # A count's ends rise in steps, and hold the result all along the step that equals it.
    return (
        lambda predictions: np.nextafter(predictions.low, -np.inf),
        lambda predictions: np.nextafter(predictions.high, np.inf),
    )


def _grid(span: Span) -> Array:
    """Dense within the data, and ever wider outside them. A logarithm needs points near zero, too."""
    middle, half = (span.low + span.high) / 2, (span.high - span.low) / 2
    grid = middle + half * np.sinh(np.linspace(-1, 1, _POINTS) * math.asinh(2 * _REACH))
    if span.low > 0:
        return np.union1d(grid, span.low * np.geomspace(_NEAREST_TO_ZERO, 1, _POINTS_TOWARD_ZERO))
    return grid


def _roots(function: Callable[[Array], Array], grid: Array, on_grid: Array) -> list[float]:
    """Where the function changes its sign, or leaves zero."""
    signs = np.sign(on_grid)
    crosses = (signs[:-1] * signs[1:] < 0) | ((signs[:-1] == 0) & (signs[1:] != 0))
    starts = np.flatnonzero(crosses)[:_MOST_CROSSINGS]
    if not len(starts):
        return []
    left, right, each = grid[starts], grid[starts + 1], np.arange(len(starts))
    for _ in range(_REFINEMENTS):
        finer = np.linspace(left, right, _POINTS_OF_REFINEMENT).T
        has_same_sign = np.sign(function(finer.ravel())).reshape(finer.shape) == signs[starts, None]
        first_beyond = np.maximum(has_same_sign.argmin(axis=1), 1)
        left, right = finer[each, first_beyond - 1], finer[each, first_beyond]
    return list((left + right) / 2)


def _nearest_first(answers: list[float], span: Span) -> list[float]:
    """Those far from the data are dropped, unless there are no others."""
    middle = (span.low + span.high) / 2
    answers = sorted(answers, key=lambda answer: abs(answer - middle))
    return [answer for answer in answers if abs(answer - middle) <= span.high - span.low] or answers[:1]


def solve_row(fitted: Fitted, row: int, key: int) -> Solved | None:
    """For a row of the table that has its result, and lacks only this number. A yes or no is no chance to solve for."""
    sample, inputs = fitted.sample, fitted.sample.inputs
    if sample.family.predicts_a_chance:
        return None
    point = {input_key: float(values[row]) for input_key, values in inputs.values.items()}
    lacking = [input_key for input_key, value in point.items() if math.isnan(value)]
    if lacking != [key] or inputs.features[key].is_category or math.isnan(sample.outcome[row]):
        return None
    point |= {name: float(weight[0]) for name, weight in fitted.table_weights(slice(row, row + 1)).items()}
    return solve_for(fitted, point, key, float(sample.outcome[row]))


def solved_rows(fitted: Fitted, key: int, most: int) -> dict[int, Solved]:
    sample = fitted.sample
    lacks_only_this = np.isnan(sample.inputs.values[key]) & ~np.isnan(sample.outcome) & sample.wanted
    for other in sample.inputs.values.keys() - {key}:
        lacks_only_this &= ~np.isnan(sample.inputs.values[other])
    rows = np.flatnonzero(lacks_only_this)[:most]
    return {row: solved for row in rows.tolist() if (solved := solve_row(fitted, row, key))}
