"""One column's effect with its band, over the data adjusted for the other columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.effect_curves import EffectCurve
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.expressions.column import Variable
from linreg_gui.wording.amounts import only_two_values, target_words
from linreg_gui.wording.changes import is_of_changes
from linreg_gui.wording.charts.base import Picture, decisive_name, jittered
from linreg_gui.wording.charts.traces import (
    Scale,
    Series,
    Stroke,
    Trace,
    Traced,
    evenly,
    interval_traces,
    with_level_numbers,
)
from linreg_gui.wording.families import fitted_name
from linreg_gui.wording.notation import UNITS, Notation, notation_of, residual_notation, target_notation
from linreg_gui.wording.terms import value_text

# A curve is worked out at even steps, and also where the rows are.
_EVEN_STEPS, _QUANTILE_STEPS, _ROWS_FOR_QUANTILES = 33, 17, 5000
_MOST_LEVELS = 30
# More names than these are not read one by one, so they stand in the order of their effects.
_MOST_LEVELS_BY_NAME = 8
# The share of the points at either end that a common scale may leave out.
_OUTER_SHARE = 0.01
# A band widens a common scale by no more than this share, since that of one rare level can be vast.
_BAND_ROOM = 0.25

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Effect:
    name: str
    curve: EffectCurve
    x_name: str
    y_name: str
    notations: tuple[Notation, Notation]
    is_decisive: Mask
    """For each point."""
    levels: tuple[str, ...] = ()
    """Then x is a place among them."""
    span: Span | None = None
    """The vertical scale that it shares with the other columns' pictures."""

    @property
    def has_band(self) -> bool:
        return bool(np.isfinite(self.curve.lows).any())

    @property
    def has_shares(self) -> bool:
        """Each point then stands for many rows."""
        return len(self.curve.points.rows) < len(self.curve.points.xs)

    @property
    def points_name(self) -> str:
        return tr("Observed shares") if self.has_shares else tr("Observed rows")

    def picture(self) -> Picture:
        return Picture(tr("Effect of {name}", name=self.name), self)

    def traced(self, most: int) -> Traced:
        curve, points = self.curve, self.curve.points
        traces = [Trace(tr("Effect"), curve.ys, Stroke.POINTS if self.levels else Stroke.LINE)]
        if self.has_band:
            traces += interval_traces(curve.lows, curve.highs)
        series, picked = [Series(curve.xs, traces)], evenly(len(points.xs), most)
        if len(points.xs):
            series.insert(0, Series(points.xs[picked], [Trace(self.points_name, points.ys[picked], Stroke.POINTS)]))
        if self.is_decisive.any():
            marked = Trace(decisive_name(), points.ys[self.is_decisive], Stroke.POINTS)
            series.append(Series(points.xs[self.is_decisive], [marked]))
        x = Scale(with_level_numbers(self.x_name, self.levels), UNITS[self.notations[0]])
        y = Scale(self.y_name, UNITS[self.notations[1]])
        return Traced(x, y, series, unlisted=len(points.xs) - len(points.xs[picked]))


def effect_of(fitted: Fitted, column: ColumnEffect) -> Effect | None:
    """None where the data don't determine it."""
    sample, feature = fitted.sample, column.feature
    terms = [sample.terms.of_coefficient(at) for at in sample.terms.of_column[feature.key]]
    is_one_term = len(terms) == 1 and terms[0] is not None and terms[0].keys == (feature.key,)
    if is_of_changes(fitted, column) and is_one_term and not feature.is_category:
        effect = _of_changes(fitted, feature)
    elif feature.is_category:
        effect = _of_levels(fitted, feature)
    elif two_values := only_two_values(sample, feature):
        names = [value_text(feature, value) for value in two_values]
        effect = _as_levels(_along(fitted, feature, np.array(two_values)), names)
    else:
        effect = _along(fitted, feature, _steps(sample, feature))
    return effect if np.isfinite(effect.curve.ys).sum() > 1 else None


def _along(fitted: Fitted, feature: Feature, xs: Array) -> Effect:
    sample, curve = fitted.sample, fitted.analysis.effect_curves.along(feature.key, xs)
    y_name = target_words(sample)
    if len(sample.terms.features) > 1:
        y_name = tr("{target}, adjusted", target=y_name)
    notations = notation_of(feature), target_notation(sample)
    return Effect(feature.name, curve, feature.name, y_name, notations, _decisive_points(fitted, curve))


def _of_changes(fitted: Fitted, feature: Feature) -> Effect:
    sample, curve = fitted.sample, fitted.analysis.effect_curves.of_changes(feature.key)
    column = sample.terms.of_column[feature.key][0] - sample.terms.intercept
    x_name = tr("Change in {name}", name=sample.terms.label(column))
    y_name = tr("Change in {name}", name=fitted_name(sample))
    is_straight = sample.terms.expressions[column] == Variable(feature.key)
    is_share = is_straight and notation_of(feature) == Notation.PERCENTAGES
    notations = Notation.PERCENTAGES if is_share else Notation.NUMBERS, residual_notation(sample)
    return Effect(feature.name, curve, x_name, y_name, notations, _decisive_points(fitted, curve))


def _decisive_points(fitted: Fitted, curve: EffectCurve) -> Mask:
    if not len(curve.points.rows):
        return np.zeros(len(curve.points.xs), dtype=bool)
    return np.isin(curve.points.rows, fitted.decisive_rows)


def _steps(sample: Sample, feature: Feature) -> Array:
    values = sample.feature_values(feature.key)
    some = values[evenly(len(values), _ROWS_FOR_QUANTILES)]
    quantiles = np.quantile(some, np.linspace(0, 1, _QUANTILE_STEPS), method="nearest")
    return np.union1d(np.linspace(values.min(), values.max(), _EVEN_STEPS), quantiles)


def _of_levels(fitted: Fitted, feature: Feature) -> Effect:
    counts = np.bincount(fitted.sample.feature_values(feature.key).astype(np.intp), minlength=len(feature.levels))
    shown = np.sort(np.argsort(-counts, kind="stable")[:_MOST_LEVELS])
    effect, names = _along(fitted, feature, shown.astype(float)), [feature.levels[at] for at in shown]
    if len(shown) < len(counts):
        x_name = tr("{name} (the {count} commonest of {all})", name=feature.name, count=len(shown), all=len(counts))
        effect = replace(effect, x_name=x_name)
    has_no_order_of_its_own = feature.kind == Kind.TEXT and names == sorted(names, key=folded)
    return _as_levels(effect, names, by_height=has_no_order_of_its_own and len(names) > _MOST_LEVELS_BY_NAME)


def _as_levels(effect: Effect, names: list[str], by_height: bool = False) -> Effect:
    """With x as the places 0, 1, 2 … of these names, which belong to the curve's values."""
    curve, points = effect.curve, effect.curve.points
    order = np.argsort(curve.ys, kind="stable") if by_height else np.arange(len(names))
    if effect.has_shares:
        is_shown = np.ones(len(points.xs), dtype=bool)
        xs = np.argsort(order)[np.abs(points.xs[:, None] - curve.xs).argmin(axis=1)].astype(float)
    else:
        is_shown = np.isin(points.xs, curve.xs)
        xs = jittered(np.argsort(order)[np.searchsorted(curve.xs, points.xs[is_shown])])
        points = replace(points, rows=points.rows[is_shown])
    points = replace(points, xs=xs, ys=points.ys[is_shown])
    places = np.arange(float(len(names)))
    return replace(
        effect,
        curve=EffectCurve(places, curve.ys[order], curve.lows[order], curve.highs[order], curve.flat, points),
        notations=(Notation.NUMBERS, effect.notations[1]),
        is_decisive=effect.is_decisive[is_shown],
        levels=tuple(names[at] for at in order),
    )


def common_spans(effects: Sequence[Effect]) -> dict[str, Span]:
    """For each `y_name` that several have, so that a steeper picture is a stronger effect."""
    spans = {}
    for y_name in {effect.y_name for effect in effects}:
        alike = [effect for effect in effects if effect.y_name == y_name]
        if len(alike) > 1:
            spans[y_name] = span_of(alike, _OUTER_SHARE)
    return spans


def span_of(effects: Sequence[Effect], outer_share: float = 0) -> Span:
    """It takes in every curve, and all points but this share at either end."""
    heights, bands = [], []
    for effect in effects:
        curve = effect.curve
        heights += [curve.ys, np.array([curve.flat])]
        bands += [curve.lows, curve.highs]
        if len(ys := curve.points.ys[np.isfinite(curve.points.ys)]):
            left_out = int(outer_share * len(ys))
            heights.append(np.sort(ys)[[left_out, -1 - left_out]])
    low, high = _ends(np.concatenate(heights))
    lowest, highest = _ends(np.concatenate([*heights, *bands]))
    room = _BAND_ROOM * (high - low) if outer_share else np.inf
    return max(lowest, low - room), min(highest, high + room)


def _ends(values: Array) -> Span:
    known = values[np.isfinite(values)]
    return float(known.min()), float(known.max())
