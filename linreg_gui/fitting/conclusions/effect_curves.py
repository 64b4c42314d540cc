"""The prediction along one column, averaged over the others; and the data adjusted for those others.

A band is that of the difference from the average row. It therefore holds a flat line when the effect can't be told
from zero, however uncertain the average itself may be.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.fitting.conclusions.contrasts import is_determined
from linreg_gui.fitting.conclusions.effects import Effects
from linreg_gui.fitting.conclusions.errors import Changes
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.project.expressions.base import Expression

# A large table is averaged over some of its rows, and fewer still are drawn.
_AVERAGED_CELLS, _FEWEST_AVERAGED, _MOST_AVERAGED = 2_000_000, 500, 20_000
MOST_POINTS = 1000
_MOST_ROWS_IN_SHARES, _MOST_SHARES, _ROWS_PER_SHARE = 50_000, 10, 20


@dataclass(frozen=True, eq=False)
class AdjustedPoints:
    xs: Array = field(default_factory=lambda: np.empty(0))
    ys: Array = field(default_factory=lambda: np.empty(0))
    rows: Rows = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    """The table's row of each. Shares of many rows have none."""


@dataclass(frozen=True, eq=False)
class EffectCurve:
    """In the target's units. The band is NaN where there are no tests."""

    xs: Array
    ys: Array
    lows: Array
    highs: Array
    flat: float
    """Where the curve would lie if the column had no effect."""
    points: AdjustedPoints


class EffectCurves:
    def __init__(self, effects: Effects, decisive: Rows) -> None:
        """The `decisive` rows of the sample are always among the points."""
        self._effects, self._sample, self._system = effects, effects.sample, effects.system
        most = np.clip(_AVERAGED_CELLS // self._sample.terms.unknowns, _FEWEST_AVERAGED, _MOST_AVERAGED)
        self._averaged = self._sample.spread_rows(int(most))
        weights = self._weights(self._averaged)
        self._shares = weights / weights.sum()
        self._eta = self._system.linear_predictor[self._averaged]
        self._drawn = np.union1d(self._sample.spread_rows(MOST_POINTS), decisive).astype(np.intp)

    def along(self, key: int, xs: Array) -> EffectCurve:
        """`xs` rise. Where the changes test the column, the curve has their slopes, which the rows need not follow."""
        places = self._sample.terms.of_column[key]
        changes = self._effects.changes_of(places)
        terms = _ColumnTerms(self._sample, key, self._factors(places, changes), self._averaged, self._shares)
        family = self._sample.family
        if family.predicts_a_chance and not family.is_quadratic:
            return self._of_chances(terms, xs)
        return self._on_fit_scale(terms, xs, changes)

    def of_changes(self, key: int) -> EffectCurve:
        """For a column of one term: the target's change against the term's, on the scale of the fit."""
        sample, changes = self._sample, self._effects.errors.changes
        assert changes is not None
        (place,) = sample.terms.of_column[key]
        term, slope = sample.terms.expressions[place - sample.terms.intercept], changes.coefficient(place)
        values = term.evaluate({key: sample.feature_values(key)})
        steps = values[changes.after] - values[changes.before]
        drawn = np.random.default_rng(0).choice(len(steps), min(len(steps), MOST_POINTS), replace=False)
        adjusted = slope.value * steps[drawn] + changes.residuals[drawn]
        points = AdjustedPoints(steps[drawn], adjusted, sample.rows[changes.after[drawn]])
        xs = np.unique([steps.min(), 0.0, steps.max()])
        lows, highs = np.sort([slope.low * xs, slope.high * xs], axis=0)
        return EffectCurve(xs, slope.value * xs, lows, highs, 0.0, points)

    def _on_fit_scale(self, terms: "_ColumnTerms", xs: Array, changes: Changes | None) -> EffectCurve:
        weights = (changes.slopes if changes else self._system.answer().weights)[terms.places]
        directions = terms.from_average(xs)
        rises = directions @ weights
        if changes:
            margins = changes.margins(directions, terms.places)
        else:
            margins, is_known = self._margins(directions, terms.places)
            rises[~is_known] = np.nan
        centre = self._centre(terms, weights)
        ys, lows, highs = self._effects.in_units(centre + np.array([rises, rises - margins, rises + margins]))
        if changes:
            points = AdjustedPoints()
        elif self._sample.family.predicts_a_chance:
            points = self._observed_shares(terms.key, xs, centre + rises, self._system.linear_predictor)
        else:
            points = self._partial_residuals(terms, weights, centre)
        return EffectCurve(xs, ys, lows, highs, float(self._effects.in_units(np.array(centre))), points)

    def _centre(self, terms: "_ColumnTerms", weights: Array) -> float:
        """The η of the average row. Where effects multiply, it is that of the mean prediction without this one."""
        centre = float(self._shares @ self._eta)
        if not self._sample.family.multiplies:
            return centre
        rest = self._eta - centre - terms.from_average(terms.values) @ weights
        return centre + float(rest.max() + np.log(self._shares @ np.exp(rest - rest.max())))

    def _of_chances(self, terms: "_ColumnTerms", xs: Array) -> EffectCurve:
        """The mean chance with every row set to each value. Its band is by the delta method."""
        family, weights = self._sample.family, self._system.answer().weights[terms.places]
        own_parts = terms.own_parts(xs)
        etas = self._eta - weights @ terms.as_they_are + (own_parts * weights) @ terms.other_parts
        chances, flat = family.inverse_link(etas) @ self._shares, float(family.inverse_link(self._eta) @ self._shares)
        slopes = family.curvature(etas, etas) * self._shares
        gradients = (slopes - family.curvature(self._eta, self._eta) * self._shares) @ self._basis_rows.T
        gradients[:, terms.places] += own_parts * (slopes @ terms.other_parts.T) - slopes @ terms.as_they_are.T
        margins, _ = self._margins(gradients, slice(None))
        chances[~self._margins(terms.from_average(xs), terms.places)[1]] = np.nan
        lows, highs = np.clip([chances - margins, chances + margins], 0, 1)
        return EffectCurve(xs, chances, lows, highs, flat, self._observed_shares(terms.key, xs, chances, self._means))

    def _partial_residuals(self, terms: "_ColumnTerms", weights: Array, centre: float) -> AdjustedPoints:
        """Each row lies as far from the curve as from its own prediction: by a factor, where effects multiply."""
        sample, rows = self._sample, self._drawn
        xs = sample.values[terms.key][sample.rows[rows]]
        on_curve, eta = centre + terms.from_average(xs) @ weights, self._system.linear_predictor[rows]
        if sample.family.multiplies:
            # Where near twins cancel each other, one alone has an effect beyond what a number can hold.
            with np.errstate(over="ignore", invalid="ignore"):
                ys = sample.actual[rows] * np.exp(on_curve - eta)
        else:
            ys = sample.family.inverse_link(on_curve + sample.y[rows] - eta)
        return AdjustedPoints(xs, ys, sample.rows[rows])

    def _observed_shares(self, key: int, xs: Array, curve: Array, predicted: Array) -> AdjustedPoints:
        """Single answers would form two stripes, so rows with about the same value are taken together."""
        sample, rows = self._sample, self._rows_in_shares
        values = sample.values[key][sample.rows[rows]]
        if sample.terms.features[key].is_category:
            is_shown = np.isin(values, xs)
            rows, values = rows[is_shown], values[is_shown]
            groups = np.unique(values, return_inverse=True)[1]
        else:
            groups = _groups_of_neighbours(values)
        weights = self._weights(rows)
        totals = np.bincount(groups, weights)
        middles = np.bincount(groups, weights * values) / totals
        adjusted = np.interp(values, xs, curve) + sample.y[rows] - predicted[rows]
        return AdjustedPoints(middles, np.clip(np.bincount(groups, weights * adjusted) / totals, 0, 1))

    def _margins(self, directions: Array, places: list[int] | slice) -> tuple[Array, Mask]:
        """Half the band for each direction among these basis columns, and whether the data determine it."""
        solution = self._system.solution
        if not isinstance(space := solution.space, ColumnSpace):
            return np.full(len(directions), np.nan), np.full(len(directions), solution.determined[places].all())
        whole = np.zeros((len(directions), self._sample.terms.unknowns))
        whole[:, places] = directions
        is_known = np.array([is_determined(space, direction) for direction in whole])
        return self._effects.errors.margins(directions @ space.whitening[places])[1], is_known

    def _factors(self, places: list[int], changes: Changes | None) -> list[list[tuple[Expression, float]]]:
        """Of each basis column, with their shifts. The changes are fitted on the terms as they stand."""
        terms, basis = self._sample.terms, self._system.answer().basis
        factors = []
        for column in (place - terms.intercept for place in places):
            if column in basis.products and not changes:
                factors.append([(terms.expressions[factor], shift) for factor, shift in basis.factors(column)])
            else:
                factors.append([(factor, 0.0) for factor in terms.expressions[column].factors])
        return factors

    def _weights(self, rows: Rows) -> Array:
        return np.ones(len(rows)) if self._sample.weights is None else self._sample.weights[rows]

    @cached_property
    def _basis_rows(self) -> Array:
        sample = self._sample
        return self._system.answer().basis.evaluate(sample.terms.block(sample.values, sample.rows[self._averaged]))

    @cached_property
    def _means(self) -> Array:
        return self._effects.in_units(self._system.linear_predictor)

    @cached_property
    def _rows_in_shares(self) -> Rows:
        return self._sample.spread_rows(_MOST_ROWS_IN_SHARES)


class _ColumnTerms:
    """Each term that holds a column is a part made of that column times a part made of others."""

    def __init__(
        self, sample: Sample, key: int, factors: list[list[tuple[Expression, float]]], rows: Rows, shares: Array
    ) -> None:
        self.key, self.places, self._factors = key, sample.terms.of_column[key], factors
        table_rows = sample.rows[rows]
        self.values = sample.values[key][table_rows]
        self.other_parts = np.ones((len(factors), len(rows)))
        for part, of_term in zip(self.other_parts, factors, strict=True):
            for factor, shift in of_term:
                if key not in factor.keys:
                    part *= factor.evaluate({other: sample.values[other][table_rows] for other in factor.keys}) - shift
        self.as_they_are = self.own_parts(self.values).T * self.other_parts
        self._mean_other_parts, self._means = self.other_parts @ shares, self.as_they_are @ shares

    def own_parts(self, xs: Array) -> Array:
        """A row for each value, and a column for each term."""
        parts = np.ones((len(self._factors), len(xs)))
        for part, of_term in zip(parts, self._factors, strict=True):
            for factor, shift in of_term:
                if self.key in factor.keys:
                    part *= factor.evaluate({self.key: xs}) - shift
        return parts.T

    def from_average(self, xs: Array) -> Array:
        """How far the terms' means would move if every row had each of these values."""
        return np.asarray(self.own_parts(xs) * self._mean_other_parts - self._means)


def _groups_of_neighbours(values: Array) -> Rows:
    """From 0, and of about equal size. Equal values stay together."""
    distinct, groups = np.unique(values, return_inverse=True)
    count = int(np.clip(len(values) // _ROWS_PER_SHARE, 2, _MOST_SHARES))
    if len(distinct) <= count:
        return groups
    sizes = np.bincount(groups)
    middle_ranks = (np.cumsum(sizes) - sizes / 2) / len(values)
    return np.unique((middle_ranks * count).astype(np.intp), return_inverse=True)[1][groups]
