"""How much the predictions change, in total, when some features are given other values."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted, Recipe
from linreg_gui.fitting.predicting.cases import features_at
from linreg_gui.project.expressions.base import Expression, Values

# Half the width of a central difference of the inverse link, on the scale of the fit.
_LINK_STEP = 1e-5


@dataclass(frozen=True)
class Difference:
    """In the target's units. An interval is by the delta method, which is exact for a straight line."""

    estimate: Estimate
    by_changes: Estimate | None = None
    """Where the changes from row to row are tested, only their slopes have an interval. This is what they give."""
    is_held: bool = False
    """A prediction is held at a limit. The line's interval is not that of such a difference, so it has none."""

    def times(self, factor: float) -> "Difference":
        by_changes = self.by_changes and _times(self.by_changes, factor)
        return replace(self, estimate=_times(self.estimate, factor), by_changes=by_changes)


UNKNOWN = Difference(Estimate(math.nan))


@dataclass(frozen=True, eq=False)
class StartingRows:
    """The rows before the change. They are taken a feature at a time, so that X is never held."""

    fitted: Fitted
    values_of: Callable[[int], Array]
    eta: Array
    counts: Array
    """How many times each counts in a total."""
    in_units: Callable[[Array], Array]
    """From η to the target's units."""

    def eta_after(self, moved: Values) -> Array:
        return self._eta_by(self._recipe.terms, self._recipe.weights, moved)

    def rises(self, moved: Values) -> Array:
        """Of each row's prediction, for new values of some features. NaN where the model can't take them."""
        return self._rises_to(self.eta_after(moved))

    def difference(self, moved: Values) -> Difference:
        eta = self.eta_after(moved)
        total = float(self.counts @ self._rises_to(eta))
        if not math.isfinite(total):
            return UNKNOWN
        errors, whitening = self.fitted.analysis.errors, self._recipe.whitening
        if errors.changes:
            return Difference(Estimate(total), self._by_changes(moved))
        if whitening is None or not errors.covariances:
            return Difference(Estimate(total))
        (error,), (margin,) = errors.margins((self._gradient(moved, eta) @ whitening)[None])
        return Difference(Estimate(total, float(error), total - float(margin), total + float(margin)))

    @cached_property
    def _recipe(self) -> Recipe:
        return self.fitted.recipe

    @cached_property
    def predicted(self) -> Array:
        return self.in_units(self.eta)

    def _rises_to(self, eta: Array) -> Array:
        return np.where(np.isfinite(eta), self.in_units(eta) - self.predicted, np.nan)

    def _eta_by(self, terms: Iterable[Expression | None], weights: Array, moved: Values) -> Array:
        # A level's term would take an unknown value for another level.
        eta = self.eta + sum(np.where(np.isnan(values), np.nan, 0) for values in moved.values())
        with np.errstate(all="ignore"):
            for at, move in self._moves(terms, moved):
                eta += weights[at] * move
        return eta

    def _moves(self, terms: Iterable[Expression | None], moved: Values) -> Iterator[tuple[int, Array]]:
        """For each term that changes, its place and by how much."""
        held = self.fitted.sample.terms.held(moved)
        for at, term in enumerate(terms):
            if term is None or moved.keys().isdisjoint(term.keys):
                continue
            checkpoint()
            before = self._values_for(term)
            with np.errstate(all="ignore"):
                move = term.evaluate({**before, **held}) - term.evaluate(before)
            if move.any():
                yield at, move

    def _values_for(self, term: Expression) -> dict[int, Array]:
        return {key: self.values_of(key) for key in term.keys}

    def _gradient(self, moved: Values, eta: Array) -> Array:
        """Of the total, by the weights of the recipe's terms."""
        terms = self._recipe.terms
        slopes_after = self.counts * link_slope(self.fitted, eta)
        gradient = np.zeros(len(terms))
        for at, move in self._moves(terms, moved):
            gradient[at] = slopes_after @ move
        if self.fitted.sample.family.fits_target_units:
            return gradient
        # Under a curved link, every term bears on how much a change in η is worth.
        steepening = slopes_after - self.counts * link_slope(self.fitted, self.eta)
        for at, term in enumerate(terms):
            checkpoint()
            gradient[at] += steepening.sum() if term is None else steepening @ term.evaluate(self._values_for(term))
        return gradient

    def _by_changes(self, moved: Values) -> Estimate | None:
        """None if a term moves that the changes don't test, such as the time."""
        changes, bound = self.fitted.analysis.errors.changes, self.fitted.sample.terms
        assert changes is not None
        terms = [bound.of_coefficient(at) for at in range(bound.unknowns)]
        eta = self._eta_by(terms, changes.slopes, moved)
        total = float(self.counts @ self._rises_to(eta))
        if not math.isfinite(total):
            return None
        slopes_after, gradient = self.counts * link_slope(self.fitted, eta), np.zeros(len(terms))
        for at, move in self._moves(terms, moved):
            gradient[at] = slopes_after @ move
        linear = changes.estimate(gradient)
        margin = linear.high - linear.value
        return Estimate(total, linear.error, total - margin, total + margin)


def between(fitted: Fitted, first: Mapping[int, float], second: Mapping[int, float]) -> Difference:
    """The prediction for the second point of inputs less that for the first. The data must determine both."""
    sample, recipe = fitted.sample, fitted.recipe
    before, after = sample.terms.held(features_at(sample, first)), features_at(sample, second)
    terms = np.array([1.0 if term is None else term.evaluate(before)[0] for term in recipe.terms])
    eta = np.array([recipe.weights @ terms])
    start = StartingRows(fitted, before.__getitem__, eta, np.ones(1), partial(predicted_at, fitted))
    moved = {key: value for key, value in after.items() if value[0] != before[key][0]}
    difference = start.difference(moved)
    if passes_limit(fitted, np.append(eta, start.eta_after(moved))):
        return Difference(Estimate(difference.estimate.value), is_held=True)
    if not sample.family.predicts_a_chance:
        return difference
    low, high = np.clip([difference.estimate.low, difference.estimate.high], -1, 1).tolist()
    return replace(difference, estimate=replace(difference.estimate, low=low, high=high))


def predicted_at(fitted: Fitted, eta: Array) -> Array:
    return np.maximum(fitted.in_units(eta), fitted.sample.least_prediction)


def passes_limit(fitted: Fitted, eta: Array) -> bool:
    """Whether a straight line gives any of these a value that the target can't have."""
    return fitted.sample.family.fits_target_units and not np.array_equal(predicted_at(fitted, eta), eta, equal_nan=True)


def link_slope(fitted: Fitted, eta: Array) -> Array:
    """Of the prediction by η. A line held at a limit keeps its slope, so that no interval shrinks to nothing."""
    if fitted.sample.family.fits_target_units:
        return np.ones_like(eta)
    return (fitted.in_units(eta + _LINK_STEP) - fitted.in_units(eta - _LINK_STEP)) / (2 * _LINK_STEP)


def _times(estimate: Estimate, factor: float) -> Estimate:
    low, high = sorted((estimate.low * factor, estimate.high * factor))
    return Estimate(estimate.value * factor + 0.0, estimate.error * abs(factor), low, high)
