"""Speaking of columns: one effect, one test and one importance for each, whatever its terms."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.contrasts import Contrasts, Fixed
from linreg_gui.fitting.conclusions.errors import Changes, Errors, Estimate
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature, Terms
from linreg_gui.model.covariance import dropped
from linreg_gui.model.diagnostics import generalised_vifs
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.least_squares import LeastSquares
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level, Variable

HIGH_VIF = 10
MOST_DESCRIBED = 200
_MOST_LEVELS_IN_PRODUCTS, _MOST_PARTNERS = 30, 2
# Columns with a high VIF belong to one overlap if they correlate by more than this.
_CLOSE = 0.45
_MOST_NEAREST, _MOST_OVERLAPS = 3, 20


@dataclass(frozen=True)
class Variation:
    """An effect at two typical values of a column, which may be its own."""

    feature: Feature
    places: tuple[float, ...]
    effects: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class ColumnEffect:
    """On the scale of the fit, but for the means. Where p is that of the changes, so are all of its figures."""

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
    on_fit_scale: "ColumnEffect | None" = None
    """Where the figures above are in points of a chance: the same in log odds."""
    in_target_units: "ColumnEffect | None" = None
    """Where they are those of a count's logarithm: the same in counts."""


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
    share_lost: Callable[[Sequence[int]], float] | None = None
    """By a refit without these coefficients, where the system's own loss only approximates that."""

    def columns(self) -> dict[int, ColumnEffect]:
        columns = {}
        for key, feature in self.sample.terms.features.items():
            checkpoint()
            columns[key] = self._with_figures(ColumnEffect(feature, self._importances[key], self._p(key)))
        return columns

    @cached_property
    def _importances(self) -> dict[int, float]:
        return {key: self.importance([key]) for key in self.sample.terms.features}

    @cached_property
    def _described(self) -> set[int]:
        importances = self._importances
        return set(sorted(importances, key=lambda key: -np.nan_to_num(importances[key]))[:MOST_DESCRIBED])

    def importance(self, keys: Sequence[int]) -> float:
        checkpoint()
        solution, places = self.system.solution, self._coefficients_of(keys)
        if not isinstance(solution.space, ColumnSpace):
            return math.nan
        if self.share_lost:
            return self.share_lost(places)
        if len(places) == 1 and not self.system.design.penalty and solution.determined[places[0]]:
            lost_ss = float(solution.space.coefficients[places[0]] / solution.error_factors[places[0]]) ** 2
        else:
            _, sizes = dropped(solution.space, places)
            lost_ss = float(sizes @ sizes)
        return lost_ss / self.system.total_ss

    @cached_property
    def inflation(self) -> tuple[list[int], Array, Array]:
        """The columns that vary, the generalised VIF of each one's own terms, and how close each pair is."""
        moments = self.system.moments
        groups = {}
        for key, places in single_column_terms(self.sample.terms).items():
            if varying := [at for at in places if not moments.constant[at]]:
                groups[key] = varying
        if len(groups) < 2 or not len(moments.cross):
            return [], np.empty(0), np.empty((0, 0))
        return list(groups), *generalised_vifs(moments.cross, list(groups.values()))

    def overlaps(self) -> list[Overlap]:
        """The sets of columns that largely repeat each other."""
        # No column's own VIF is above the largest of the terms', which are known already.
        if self.sample.terms.intercept and (self.errors.inference.vif[1:] <= HIGH_VIF).all():
            return []
        keys, vifs, closeness = self.inflation
        sets = _close_sets(np.flatnonzero(vifs > HIGH_VIF).tolist(), closeness)[:_MOST_OVERLAPS]
        return [self._overlap(tuple(keys[at] for at in members)) for members in sets]

    def _overlap(self, keys: tuple[int, ...]) -> Overlap:
        return Overlap(keys, self.importance(keys), self.errors.test(self._coefficients_of(keys)))

    def _coefficients_of(self, keys: Sequence[int]) -> list[int]:
        return sorted({at for key in keys for at in self.sample.terms.of_column[key]})

    def _p(self, key: int) -> float:
        places = self.sample.terms.of_column[key]
        if not places:
            return math.nan
        return float(self.errors.inference.p[places[0]]) if len(places) == 1 else self.errors.test(places)

    def _with_figures(self, column: ColumnEffect) -> ColumnEffect:
        terms, feature = self.sample.terms, column.feature
        places = terms.of_column[feature.key]
        its_terms = [terms.expressions[at - terms.intercept] for at in places]
        if its_terms == [Variable(feature.key)]:
            return replace(column, effect=self._coefficient(places[0]))
        levels = [term.place for term in its_terms if isinstance(term, Level)]
        if feature.is_category and len(levels) == len(its_terms):
            return self._with_plain_levels(column, dict(zip(levels, places, strict=True)))
        return self.averaged(column, self._contrasts_for(feature))

    def averaged(self, column: ColumnEffect, contrasts: Contrasts) -> ColumnEffect:
        """With its effects averaged over the rows, on the scale of these contrasts. Many levels get none."""
        terms, feature = self.sample.terms, column.feature
        its_terms = [terms.expressions[at - terms.intercept] for at in terms.of_column[feature.key]]
        if not its_terms or len(feature.levels) > _MOST_LEVELS_IN_PRODUCTS or feature.key not in self._described:
            return replace(column, effect=None, gaps=(), variations=())
        partner_keys = dict.fromkeys(key for term in its_terms for key in term.keys if key != feature.key)
        partners = [terms.features[key] for key in partner_keys][:_MOST_PARTNERS]
        if feature.is_category:
            return self._with_averaged_levels(column, partners, contrasts)
        return self._with_averaged_slope(column, its_terms, partners, contrasts)

    def changes_of(self, places: Sequence[int]) -> Changes | None:
        changes = self.errors.changes
        return changes if changes and changes.is_tested[list(places)].all() else None

    def _coefficient(self, at: int) -> Estimate:
        if changes := self.changes_of([at]):
            return changes.coefficient(at)
        inference = self.errors.inference
        value = self.system.answer().coefficients[at] if self.system.solution.determined[at] else math.nan
        return Estimate(*map(float, (value, inference.std_errors[at], inference.low[at], inference.high[at])))

    def _with_plain_levels(self, column: ColumnEffect, coefficient_of_level: dict[int, int]) -> ColumnEffect:
        sample, solution, feature = self.sample, self.system.solution, column.feature
        places = list(coefficient_of_level.values())
        heights = np.zeros(len(feature.levels))
        changes = self.changes_of(places)
        heights[list(coefficient_of_level)] = (changes.slopes if changes else self.system.answer().coefficients)[places]
        if solution.determined[places].all():
            rest = self.system.linear_predictor - heights[sample.feature_values(feature.key).astype(np.intp)]
            means = sample.family.level_means(rest, heights, self.in_units, sample.mean).tolist()
        else:
            means = [math.nan] * len(heights)
        if feature.reference in coefficient_of_level:
            return replace(column, means=means)
        gaps = [
            self._coefficient(coefficient_of_level[level]) if level in coefficient_of_level else Estimate(0)
            for level in range(len(heights))
        ]
        return replace(column, means=means, gaps=gaps)

    def _with_averaged_levels(
        self, column: ColumnEffect, partners: list[Feature], contrasts: Contrasts
    ) -> ColumnEffect:
        feature = column.feature
        levels = range(len(feature.levels))
        means = column.means or [
            contrasts.average(self.in_units(contrasts.predictions({feature.key: level}))) for level in levels
        ]
        gap = partial(contrasts.gap, feature.key, feature.reference)
        variations = []
        if len(levels) == 2:
            variations = [self._variation(partner, partial(gap, 1 - feature.reference)) for partner in partners]
        return replace(column, means=means, gaps=[gap(level, {}) for level in levels], variations=variations)

    def _with_averaged_slope(
        self, column: ColumnEffect, its_terms: list[Expression], partners: list[Feature], contrasts: Contrasts
    ) -> ColumnEffect:
        key = column.feature.key
        slope = partial(contrasts.slope, key, all(term.is_smooth for term in its_terms))
        is_curved = any(_bends_along(term, key) for term in its_terms)
        varied_by = [column.feature, *partners] if is_curved else partners
        return replace(column, effect=slope({}), variations=[self._variation(other, slope) for other in varied_by])

    def _variation(self, feature: Feature, effect: Callable[[Fixed], Estimate]) -> Variation:
        places = self._contrasts.typical_values(feature)
        return Variation(feature, tuple(places), tuple(effect({feature.key: place}).value for place in places))

    def _contrasts_for(self, feature: Feature) -> Contrasts:
        changes = self.changes_of(self.sample.terms.of_column[feature.key])
        return replace(self._contrasts, changes=changes) if changes else self._contrasts

    @cached_property
    def _contrasts(self) -> Contrasts:
        return Contrasts(self.sample, self.system, self.errors)


def single_column_terms(terms: Terms) -> dict[int, list[int]]:
    """For each feature that has any, the columns of X that are made from it alone."""
    places = {}
    for key, coefficients in terms.of_column.items():
        columns = (at - terms.intercept for at in coefficients)
        if single := [at for at in columns if len(terms.expressions[at].keys) == 1]:
            places[key] = single
    return places


def _bends_along(term: Expression, key: int) -> bool:
    if term == Variable(key):
        return False
    return len(term.keys) == 1 or sum(key in factor.keys for factor in term.factors) > 1


def _close_sets(waiting: list[int], closeness: Array) -> list[list[int]]:
    """These columns in sets that closeness connects. One that is left alone is joined by the nearest others."""
    sets = []
    while waiting:
        members, waiting = waiting[:1], waiting[1:]
        for member in members:
            near = [other for other in waiting if closeness[member, other] > _CLOSE]
            members += near
            waiting = [other for other in waiting if other not in near]
        if len(members) == 1:
            (lone,) = members
            nearest = np.argsort(-closeness[lone])[:_MOST_NEAREST].tolist()
            members += [other for other in nearest if other != lone and closeness[lone, other] > _CLOSE]
        sets.append(members)
    return sets
