"""Speaking of columns: one effect, one test and one importance for each, whatever its terms."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Rows, spread_of
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.errors import Errors, Estimate
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.covariance import dropped
from linreg_gui.model.diagnostics import generalised_vifs
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.penalised import is_very_wide
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.least_squares import LeastSquares
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level, Variable

HIGH_VIF = 10
MOST_DESCRIBED = 200
_AVERAGED_CELLS, _MOST_LEVELS_IN_PRODUCTS = 500_000, 30


@dataclass(frozen=True)
class Variation:
    """An effect at two typical values of a column, which may be its own."""

    feature: Feature
    places: tuple[float, ...]
    effects: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class ColumnEffect:
    """On the scale of the fit, but for the means."""

    feature: Feature
    importance: float
    """The R² that is lost without it."""
    p: float
    effect: Estimate | None = None
    """For a number: the slope of the prediction along it, averaged over the rows."""
    means: Sequence[float] = ()
    """For a category: the average prediction with every row set to each level, in the target's units."""
    gaps: Sequence[Estimate] = ()
    """Between each level and the reference."""
    variations: Sequence[Variation] = ()


@dataclass(frozen=True)
class Overlap:
    keys: tuple[int, ...]
    importance: float
    """The R² that is lost without all of them."""
    p: float


@dataclass(frozen=True, eq=False)
class Effects:
    sample: Sample
    system: LeastSquares
    errors: Errors
    in_units: Callable[[Array], Array]

    def columns(self) -> dict[int, ColumnEffect]:
        found: dict[int, ColumnEffect] = {}
        importances = {key: self.importance([key]) for key in self.sample.terms.features}
        described = set(sorted(importances, key=lambda key: -np.nan_to_num(importances[key]))[:MOST_DESCRIBED])
        for key, feature in self.sample.terms.features.items():
            checkpoint()
            own = self.sample.terms.of_column[key]
            p = float(self.errors.inference.p[own[0]]) if len(own) == 1 else self.errors.test(own) if own else math.nan
            found[key] = ColumnEffect(feature, importances[key], p, **self._figures(feature, key in described))
        return found

    def importance(self, keys: Sequence[int]) -> float:
        checkpoint()
        space, own = self.system.solution.space, sorted({at for key in keys for at in self.sample.terms.of_column[key]})
        if not isinstance(space, ColumnSpace):
            return math.nan
        if len(own) == 1 and not self.system.design.penalty and self.system.solution.determined[own[0]]:
            return (
                float(space.coefficients[own[0]] / self.system.solution.error_factors[own[0]]) ** 2
                / self.system.total_ss
            )
        sizes = dropped(space, own)[1]
        return float(sizes @ sizes) / self.system.total_ss

    @cached_property
    def inflation(self) -> tuple[list[int], Array, Array]:
        """The columns that vary, the generalised VIF of each one's own terms, and how close each pair is."""
        terms, moments = self.sample.terms, self.system.moments
        groups = {
            key: [at - terms.intercept for at in own if len(terms.expressions[at - terms.intercept].keys) == 1]
            for key, own in terms.of_column.items()
        }
        groups = {
            key: varying for key, own in groups.items() if (varying := [at for at in own if not moments.constant[at]])
        }
        if len(groups) < 2 or not len(moments.cross) or is_very_wide(self.system.design):
            return [], np.empty(0), np.empty((0, 0))
        return list(groups), *generalised_vifs(moments.cross, list(groups.values()))

    def overlaps(self) -> list[Overlap]:
        """The sets of columns that largely repeat each other."""
        terms = self.sample.terms
        # No column's own VIF is above the largest of the terms', which are known already.
        if terms.intercept and (self.errors.inference.vif[1:] <= HIGH_VIF).all():
            return []
        keys, vifs, closeness = self.inflation
        waiting, sets = np.flatnonzero(vifs > HIGH_VIF).tolist(), []
        while waiting:
            members = [waiting.pop(0)]
            for member in members:
                members += (near := [other for other in waiting if closeness[member, other] > 0.45])
                waiting = [other for other in waiting if other not in near]
            if len(members) == 1:
                members += [
                    other
                    for other in np.argsort(-closeness[members[0]])[:3].tolist()
                    if other != members[0] and closeness[members[0], other] > 0.45
                ]
            sets.append(tuple(keys[at] for at in members))
        held = {own: sorted({at for key in own for at in terms.of_column[key]}) for own in sets[:20]}
        return [Overlap(own, self.importance(own), self.errors.test(at)) for own, at in held.items()]

    def _figures(self, feature: Feature, is_described: bool) -> dict[str, Any]:
        terms, key = self.sample.terms, feature.key
        own = [terms.expressions[at - terms.intercept] for at in terms.of_column[key]]
        if own == [Variable(key)]:
            return {"effect": self._coefficient(terms.of_column[key][0])}
        if feature.is_category and all(isinstance(term, Level) for term in own):
            return self._plain_levels(feature, own)
        if not is_described or not own or len(feature.levels) > _MOST_LEVELS_IN_PRODUCTS:
            return {}
        partners = [
            terms.features[other] for other in dict.fromkeys(k for term in own for k in term.keys) if other != key
        ]
        if feature.is_category:
            places = range(len(feature.levels))
            gap = partial(self._gap, key, feature.reference)
            return {
                "means": [
                    self._average(self.in_units(self._answer.weights @ self._rows({key: place}))) for place in places
                ],
                "gaps": [gap(place, {}) for place in places],
                "variations": [
                    self._variation(one, partial(gap, 1 - feature.reference))
                    for one in partners[:2]
                    if len(places) == 2
                ],
            }
        slope = partial(self._slope, key, all(term.is_smooth for term in own))
        is_curved = any(
            term != Variable(key) and (len(term.keys) == 1 or sum(key in part.keys for part in term.factors) > 1)
            for term in own
        )
        return {
            "effect": slope({}),
            "variations": [self._variation(one, slope) for one in [feature] * is_curved + partners[:2]],
        }

    def _coefficient(self, at: int) -> Estimate:
        inference, value = (
            self.errors.inference,
            self._answer.coefficients[at] if self.system.solution.determined[at] else math.nan,
        )
        return Estimate(*map(float, (value, inference.std_errors[at], inference.low[at], inference.high[at])))

    def _plain_levels(self, feature: Feature, own: Sequence[Expression]) -> dict[str, Any]:
        sample, coefficients = (
            self.sample,
            dict(
                zip(
                    (term.place for term in own if isinstance(term, Level)),
                    self.sample.terms.of_column[feature.key],
                    strict=True,
                )
            ),
        )
        heights = np.zeros(len(feature.levels))
        heights[list(coefficients)] = self._answer.coefficients[list(coefficients.values())]
        rest = sample.y - self.system.solution.residuals - heights[sample.feature_values(feature.key).astype(np.intp)]
        means = sample.family.level_means(rest, heights, self.in_units, sample.mean)
        is_known = self.system.solution.determined[list(coefficients.values())].all()
        gaps = [
            self._coefficient(coefficients[place]) if place in coefficients else Estimate(0)
            for place in range(len(heights))
        ]
        return {
            "means": (means if is_known else np.nan * means).tolist(),
            "gaps": () if feature.reference in coefficients else gaps,
        }

    def _variation(self, feature: Feature, effect: Callable[[dict[int, float]], Estimate]) -> Variation:
        values = self._values[feature.key]
        if feature.is_category:
            places = np.sort(np.argsort(-np.bincount(values.astype(np.intp)), kind="stable")[:4]).astype(float)
        else:
            places = np.unique(np.quantile(values, [0.1, 0.9], method="nearest"))
            places = places if len(places) > 1 else np.array([values.min(), values.max()])
        return Variation(
            feature, tuple(places.tolist()), tuple(effect({feature.key: place}).value for place in places.tolist())
        )

    def _gap(self, key: int, reference: int, place: int, fixed: dict[int, float]) -> Estimate:
        return self._contrast(self._rows(fixed | {key: place}) - self._rows(fixed | {key: reference}))

    def _slope(self, key: int, is_smooth: bool, fixed: dict[int, float]) -> Estimate:
        """A step has no slope, so there the difference is taken over a good stretch."""
        own, spread = self._values[key], spread_of(self._values[key])
        at = np.full(len(own), fixed[key]) if key in fixed else own
        reach = np.minimum(1e-5 * spread, 1e-5 * np.abs(at)) if own.min() > 0 else np.full(len(own), 1e-5 * spread)
        high, low = (
            (at + reach, at - reach) if is_smooth else np.clip([at + spread / 4, at - spread / 4], own.min(), own.max())
        )
        with np.errstate(all="ignore"):
            return self._contrast((self._rows(fixed | {key: high}) - self._rows(fixed | {key: low})) / (high - low))

    def _contrast(self, rows: Array) -> Estimate:
        space, direction = self.system.solution.space, np.average(rows, axis=1, weights=self._weights)
        if not isinstance(space, ColumnSpace):
            return Estimate(math.nan)
        if (
            space.freedom
            and (
                np.abs(direction @ space.freedom.weights) > 1e-6 * (np.abs(direction) @ np.abs(space.freedom.weights))
            ).any()
        ):
            return Estimate(math.nan)
        value, ((error,), (margin,)) = (
            float(self._answer.weights @ direction),
            self.errors.margins((direction @ space.whitening)[None]),
        )
        return Estimate(value, float(error), value - float(margin), value + float(margin))

    def _rows(self, changed: Mapping[int, Any]) -> Array:
        values = {
            key: np.broadcast_to(changed[key], own.shape).astype(float) if key in changed else own
            for key, own in self._values.items()
        }
        return self._answer.basis.evaluate(self.sample.terms.block(values))

    def _average(self, values: Array) -> float:
        return float(np.average(values, weights=self._weights))

    @property
    def _answer(self) -> Answer:
        return self.system.answer()

    @cached_property
    def _picked(self) -> Rows:
        """Under curves and products, a large table is averaged over some of its rows."""
        return self.sample.spread_rows(max(500, _AVERAGED_CELLS // self.sample.terms.unknowns))

    @cached_property
    def _values(self) -> dict[int, Array]:
        return {key: own[self.sample.rows[self._picked]] for key, own in self.sample.values.items()}

    @property
    def _weights(self) -> Array | None:
        return None if self.sample.weights is None else self.sample.weights[self._picked]
