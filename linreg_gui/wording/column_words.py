"""One column's effect in plain sentences. They speak of what goes with what, never of causes."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.amounts import Step, change_text, changed_words, step_of, target_value
from linreg_gui.wording.families import family_words
from linreg_gui.wording.terms import value_text

SIGNIFICANCE = 0.05
# Of more means than these, only the highest and the lowest few are given.
_MOST_MEANS, _MEANS_AT_EACH_END = 20, 6
_TEN_PERCENT = Step(math.log(1.1), "10%")
# Each is for a fall, and then for a rise.
_SLOPE = (
    later("As {name} rises by {step}, {target} tends to be {amount} lower."),
    later("As {name} rises by {step}, {target} tends to be {amount} higher."),
)
_MEAN_SLOPE = (
    later("As {name} rises by {step}, {target} tends to be {amount} lower, on average over the rows."),
    later("As {name} rises by {step}, {target} tends to be {amount} higher, on average over the rows."),
)
_GAP = (
    later("With {name} = {level}, {target} tends to be {amount} lower than with {name} = {reference}."),
    later("With {name} = {level}, {target} tends to be {amount} higher than with {name} = {reference}."),
)


def about_a_column(fitted: Fitted, column: ColumnEffect) -> list[str]:
    return _Explainer(fitted, column).sentences()


class _Explainer:
    def __init__(self, fitted: Fitted, column: ColumnEffect) -> None:
        self.fitted, self.sample = fitted, fitted.sample
        self.column, self.feature = column, column.feature
        self.places = self.sample.terms.of_column[self.feature.key]
        """Of the column's coefficients."""
        terms = [self.sample.terms.of_coefficient(at) for at in self.places]
        self.is_straight = terms == [Variable(self.feature.key)]
        self.is_logarithm = terms == [Logarithm(Variable(self.feature.key))]
        self.may_be_chance = column.p >= SIGNIFICANCE
        self.tests_changes = fitted.analysis.errors.kind == ErrorKind.CHANGES
        """Then p is about the changes from row to row, and not about the coefficient."""
        self.facts = {"name": self.feature.name, "target": changed_words(self.sample), "p": numerals.p_is(column.p)}

    def sentences(self) -> list[str]:
        if not self.places:
            return [tr("{name} has only one category here, so it adds nothing.", **self.facts)]
        if self.sample.spec.penalty and not self.fitted.coefficients[self.places].any():
            return [tr("The penalty has set the effect of {name} to zero.", **self.facts)]
        claims = self._about_levels() if self.feature.is_category else self._about_slope()
        if claims:
            return [*claims, self._trust()]
        if not self.fitted.determined[self.places].all():
            name = self.feature.name
            return [tr("{term}: the data can't separate its effect from that of other columns.", term=name)]
        return [tr("{name} has too many terms to put into a sentence.", **self.facts), self._trust()]

    def _about_slope(self) -> list[str]:
        effect = self.column.effect
        if effect is None or math.isnan(effect.value):
            return []
        if self.is_logarithm and (inference := self.fitted.inference):
            (at,) = self.places
            low, high = float(inference.low[at]), float(inference.high[at])
            effect = Estimate(float(self.fitted.coefficients[at]), math.nan, low, high)
            return [*self._about_rise(effect, _TEN_PERCENT, _SLOPE, []), self._about_coefficient()]
        step = step_of(self.sample, self.feature)
        variations = self._variations(step.size)
        if self.is_straight:
            return [*self._about_rise(effect, step, _SLOPE, variations), self._about_coefficient()]
        return self._about_rise(effect, step, _MEAN_SLOPE, variations)

    def _about_rise(self, effect: Estimate, step: Step, words: tuple[str, str], variations: list[str]) -> list[str]:
        """What goes with a rise of one step."""
        ends = self._ends(effect.low * step.size, effect.high * step.size)
        if self.may_be_chance and not self.tests_changes:
            undecided = later(
                "The effect of {name} can't be told from zero ({p}). As it rises by {step}, the data allow a "
                "change in {target} of {low} to {high}."
            )
            return [tr(undecided, step=step.words, **ends, **self.facts)]
        if variations and not self.may_be_chance and self._turns():
            # The average of a rise and a fall describes no row.
            turning = later("As {name} rises by {step}, {target} rises in one part of its range and falls in another.")
            return [tr(turning, step=step.words, **self.facts), *variations]
        claims = [self._direction(words, effect.value * step.size, step=step.words)]
        if math.isfinite(effect.low) and not self.fitted.is_perfect:
            claims.append(tr("The data allow {low} to {high}.", **ends))
        return [*claims, *variations]

    def _direction(self, words: tuple[str, str], change: float, **facts: str) -> str:
        lower, higher = words
        amount = change_text(self.sample, change, is_signed=False)
        return tr(higher if change >= 0 else lower, amount=amount, **facts, **self.facts)

    def _turns(self) -> bool:
        return any(
            variation.feature is self.feature and min(variation.effects) < 0 < max(variation.effects)
            for variation in self.column.variations
        )

    def _about_coefficient(self) -> str:
        value = float(self.fitted.coefficients[self.places[0]])
        if sentence := family_words(self.sample).about_a_coefficient(self.sample.target.name, value):
            return sentence
        if self.is_logarithm:
            return tr("The coefficient of its logarithm is {value}.", value=value)
        if self.feature.kind == Kind.DATE:
            return tr("Its coefficient, per day, is {value}.", value=value)
        if step_of(self.sample, self.feature).size != 1:
            whole = self.feature.unit.difference(1)
            return tr("Its coefficient, for a rise of {whole}, is {value}.", whole=whole, value=value)
        return tr("Its coefficient is {value}.", value=value)

    def _about_levels(self) -> list[str]:
        means, gaps = np.array(self.column.means), self.column.gaps
        if not len(means) or np.isnan(means).any() or any(math.isnan(gap.value) for gap in gaps):
            return []
        from_reference = [gap for at, gap in enumerate(gaps) if at != self.feature.reference]
        claims = self._about_gaps(from_reference) if from_reference else []
        return [*claims, self._about_means()]

    def _about_gaps(self, gaps: list[Estimate]) -> list[str]:
        """Between each other level and the reference."""
        reference = self.feature.levels[self.feature.reference]
        ends = self._ends(np.min([gap.low for gap in gaps]), np.max([gap.high for gap in gaps]))
        is_bounded = all(math.isfinite(gap.low) for gap in gaps)
        if self.may_be_chance and not self.tests_changes:
            claims = [tr("The differences by {name} can't be told from zero ({p}).", **self.facts)]
            if is_bounded:
                claims.append(tr("Against {reference}, the data allow {low} to {high}.", reference=reference, **ends))
            return claims
        if len(gaps) == 1:
            level = self.feature.levels[1 - self.feature.reference]
            claims = [self._direction(_GAP, gaps[0].value, level=level, reference=reference)]
            if is_bounded:
                claims.append(tr("The data allow {low} to {high}.", **ends))
            return [*claims, *self._variations(1)]
        if self.column.p < SIGNIFICANCE and not self.tests_changes:
            return [tr("{target} differs by {name} more than chance would give ({p}).", **self.facts)]
        return []

    def _about_means(self) -> str:
        means, levels = np.array(self.column.means), self.feature.levels
        highest_first = np.argsort(-means, kind="stable").tolist()
        parts = [
            tr("{mean} for {level}", level=levels[at], mean=target_value(self.sample, means[at]))
            for at in highest_first
        ]
        if len(parts) > _MOST_MEANS:
            parts = [*parts[:_MEANS_AT_EACH_END], "…", *parts[-_MEANS_AT_EACH_END:]]
        return tr("By {name}, the mean prediction is {means}.", means=tr("; ").join(parts), **self.facts)

    def _variations(self, step_size: float) -> list[str]:
        """How the effect changes along the column itself, or with another."""
        claims = []
        for variation in self.column.variations:
            amounts = [change_text(self.sample, effect * step_size) for effect in variation.effects]
            if not np.isfinite(variation.effects).all() or len(set(amounts)) <= 1:
                continue
            other = variation.feature
            places = (f"{other.name} = {value_text(other, place, 4)}" for place in variation.places)
            effects = tr("; ").join(
                tr("{amount} where {place}", amount=amount, place=place)
                for amount, place in zip(amounts, places, strict=True)
            )
            if other is self.feature:
                claims.append(tr("It follows a curve: {effects}.", effects=effects))
            else:
                claims.append(tr("It depends on {other}: {effects}.", other=other.name, effects=effects))
        return claims

    def _trust(self) -> str:
        """Empty where there is nothing to add."""
        inference = self.fitted.inference
        if inference is None or not self.sample.spec.has_tests or self.fitted.is_perfect:
            return ""
        if math.isnan(self.column.p):
            return tr("With these rows it can't be tested.")
        if self.tests_changes:
            at = self.places[0]
            return self._about_changes(len(self.places) == 1 and inference.t[at] * self.fitted.coefficients[at] < 0)
        if self.may_be_chance and any(self.feature.key in overlap.keys for overlap in self.fitted.analysis.overlaps):
            return tr("It overlaps with other columns, which may hide its effect.")
        return ""

    def _about_changes(self, go_the_opposite_way: bool) -> str:
        if self.may_be_chance:
            words = later(
                "But the changes in {name} and {target} from row to row don't clearly go together ({p}), so "
                "this may be mere drift."
            )
        elif go_the_opposite_way:
            words = later(
                "But the changes in {name} and {target} from row to row go the opposite way ({p}), so don't "
                "rely on this."
            )
        else:
            words = later("The changes in {name} and {target} from row to row go together too ({p}).")
        return tr(words, **self.facts)

    def _ends(self, low: float, high: float) -> dict[str, str]:
        return {"low": change_text(self.sample, float(low)), "high": change_text(self.sample, float(high))}
