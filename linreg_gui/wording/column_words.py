"""One column's effect in plain sentences. They speak of what goes with what, never of causes."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.steps import Step, step_of
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.wording.amounts import (
    affected_words,
    effect_text,
    only_two_values,
    range_ends,
    target_value,
)
from linreg_gui.wording.changes import is_left_untested, is_of_changes, p_of_its_figures
from linreg_gui.wording.families import family_words
from linreg_gui.wording.odds import odds_ratio_sentence
from linreg_gui.wording.terms import value_text

SIGNIFICANCE = 0.05
# Of more means than these, only the highest and the lowest few are given.
_MOST_MEANS, _MEANS_AT_EACH_END = 20, 6
# Of more differences from the reference than these, only the largest is given.
_MOST_GAPS = 3
_TEN_PERCENT, _ONE_PERCENT = Step(math.log(1.1), "10%"), Step(math.log(1.01), "1%")
# Each is for a fall, and then for a rise.
_SLOPE = (
    later("As {name} rises by {step}, {target} tends to be {amount} lower."),
    later("As {name} rises by {step}, {target} tends to be {amount} higher."),
)
_MEAN_SLOPE = (
    later("As {name} rises by {step}, {target} tends to be {amount} lower, on average over the rows."),
    later("As {name} rises by {step}, {target} tends to be {amount} higher, on average over the rows."),
)
_SLOPE_OF_CHANGES = (
    later("When {name} rises by {step} from one row to the next, the change in {target} tends to be {amount} lower."),
    later("When {name} rises by {step} from one row to the next, the change in {target} tends to be {amount} higher."),
)
_GAP = (
    later("With {name} = {level}, {target} tends to be {amount} lower than with {name} = {reference}."),
    later("With {name} = {level}, {target} tends to be {amount} higher than with {name} = {reference}."),
)


def about_a_column(fitted: Fitted, column: ColumnEffect) -> list[str]:
    """Empty where the data can't separate its effect from that of other columns."""
    return Explainer(fitted, column).sentences()


def in_short(fitted: Fitted, column: ColumnEffect) -> str:
    """Its estimate and interval, if all that there is to say of it is that it can't be told from zero. Else empty."""
    return Explainer(fitted, column).in_short()


class Explainer:
    def __init__(self, fitted: Fitted, column: ColumnEffect) -> None:
        self.fitted, self.sample = fitted, fitted.sample
        self.column, self.feature = column, column.feature
        self.places = self.sample.terms.of_column[self.feature.key]
        """Of the column's coefficients."""
        terms = [self.sample.terms.of_coefficient(at) for at in self.places]
        self.is_straight = terms == [Variable(self.feature.key)]
        factors = [factor for term in terms if term for factor in term.factors if self.feature.key in factor.keys]
        self.is_linear = factors == [Variable(self.feature.key)] * len(terms)
        """Alone or in products, but without a curve of its own."""
        self.is_logarithm = terms == [Logarithm(Variable(self.feature.key))]
        self.p = p_of_its_figures(fitted, column)
        self.may_be_chance = self.p >= SIGNIFICANCE
        self.changes = fitted.analysis.errors.changes if is_of_changes(fitted, column) else None
        self.facts = {"name": self.feature.name, "target": affected_words(self.sample), "p": numerals.p_is(self.p)}

    def sentences(self) -> list[str]:
        if not self.places:
            return [tr("{name} has only one category here, so it adds nothing.", **self.facts)]
        if self.sample.spec.penalty and not self.fitted.coefficients[self.places].any():
            return [tr("The penalty has set the effect of {name} to zero.", **self.facts)]
        claims = self._about_levels() if self.feature.is_category else self._about_slope()
        if claims and not self.feature.is_category:
            claims.append(self._about_the_odds())
        if claims:
            return [*claims, self._about_decisive_rows(), self._trust()]
        if not self.fitted.determined[self.places].all():
            return []
        if self.changes and np.isnan(self.changes.slopes[self.places]).any():
            return [tr("The changes from row to row can't show the effect of {name}.", **self.facts)]
        return [tr("{name} has too many terms to put into a sentence.", **self.facts), self._trust()]

    def in_short(self) -> str:
        effect = self.column.effect
        if not self.is_straight or not self.may_be_chance or effect is None or not self._has_range(effect):
            return ""
        if self.changes or self._trust() or self._about_decisive_rows():
            return ""
        if two_values := only_two_values(self.sample, self.feature):
            low, high = two_values
            words = later("{amount} for {name} = {step} ({low} to {high})")
            step = Step(high - low, value_text(self.feature, high))
        else:
            words = later("{amount} for a rise of {step} in {name} ({low} to {high})")
            step = self._step()
        change = effect.times(step.size)
        ends = range_ends(self.sample, change.low, change.high)
        return tr(words, amount=effect_text(self.sample, change.value), step=step.words, **ends, **self.facts)

    def _about_slope(self) -> list[str]:
        effect = self.column.effect
        if effect is None or math.isnan(effect.value):
            return []
        if self.is_logarithm and not self.column.on_fit_scale and (inference := self.fitted.inference):
            (at,) = self.places
            low, high = float(inference.low[at]), float(inference.high[at])
            effect = Estimate(float(self.fitted.coefficients[at]), math.nan, low, high)
            if self.changes:
                effect = self.changes.coefficient(at)
            return [*self._about_rise(effect, self._percent_step(), _SLOPE, []), self._about_coefficient()]
        if self.is_linear and (two_values := only_two_values(self.sample, self.feature)):
            return self._about_two_values(effect, *two_values)
        step = self._step()
        variations = self._variations(step)
        if self.is_straight and not self.column.on_fit_scale:
            return [*self._about_rise(effect, step, _SLOPE, variations), self._about_coefficient()]
        return self._about_rise(effect, step, _MEAN_SLOPE, variations)

    def _step(self) -> Step:
        return step_of(self.sample, self.feature, self._usual_change(self.sample.feature_values(self.feature.key)))

    def _percent_step(self) -> Step:
        usual_change = self._usual_change(np.log(self.sample.feature_values(self.feature.key)))
        return _ONE_PERCENT if usual_change and usual_change < _TEN_PERCENT.size else _TEN_PERCENT

    def _usual_change(self, values: Array) -> float | None:
        """From one row to the next, where the effect is that of such changes."""
        order = self.fitted.analysis.dependence.order
        if self.changes is None or order is None:
            return None
        return math.sqrt(np.mean((values[order.after] - values[order.before]) ** 2))

    def _about_rise(self, effect: Estimate, step: Step, words: tuple[str, str], variations: list[str]) -> list[str]:
        """What goes with a rise of one step."""
        change = effect.times(step.size)
        if self.changes:
            words = _SLOPE_OF_CHANGES
            estimated = later(
                "For a rise of {step} from one row to the next, the estimated change in {target} is {amount}."
            )
        else:
            estimated = later("For a rise of {step}, the estimated change in {target} is {amount}.")
        estimate = tr(estimated, step=step.words, amount=effect_text(self.sample, change.value), **self.facts)
        if self.may_be_chance and not self._excludes_zero(change):
            return [self._cannot_be_told(), *self._estimated(estimate, change)]
        if self._turns():
            # The average of a rise and a fall describes no row.
            turning = later("As {name} rises, {target} rises in one part of its range and falls in another.")
            return [tr(turning, **self.facts), *variations, *self._only_a_hint()]
        if self._is_unclear_on_average(change):
            return [self._about_the_average(), *self._estimated(estimate, change), *variations]
        direction = self._direction(words, change.value, step=step.words)
        return [direction, *self._allowed_in_its_direction(change), *variations, *self._only_a_hint()]

    def _about_two_values(self, slope: Estimate, low: float, high: float) -> list[str]:
        level, reference = value_text(self.feature, high), value_text(self.feature, low)
        return self._about_gap(slope.times(high - low), level, reference, self._variations(Step(high - low, "")))

    def _about_gap(self, gap: Estimate, level: str, reference: str, variations: list[str]) -> list[str]:
        """Between the only two values or levels."""
        estimated = later(
            "With {name} = {level} in place of {reference}, the estimated difference in {target} is {amount}."
        )
        amount = effect_text(self.sample, gap.value)
        estimate = tr(estimated, level=level, reference=reference, amount=amount, **self.facts)
        if self.may_be_chance and not self._excludes_zero(gap):
            return [self._gap_cannot_be_told(), *self._estimated(estimate, gap)]
        if self._is_unclear_on_average(gap):
            return [self._about_the_average(), *self._estimated(estimate, gap), *variations]
        direction = self._direction(_GAP, gap.value, level=level, reference=reference)
        return [direction, *self._allowed_in_its_direction(gap), *variations, *self._only_a_hint()]

    def _cannot_be_told(self) -> str:
        return tr("The effect of {name} can't be told from zero ({p}).", **self.facts)

    def _gap_cannot_be_told(self) -> str:
        return tr("The difference by {name} can't be told from zero ({p}).", **self.facts)

    def _estimated(self, estimate: str, change: Estimate) -> list[str]:
        return [estimate, *self._allowed(change)]

    def _excludes_zero(self, change: Estimate) -> bool:
        return self._has_range(change) and (change.low > 0 or change.high < 0)

    def _is_unclear_on_average(self, change: Estimate) -> bool:
        """The p is of all the column's terms together, and the interval of their average, so the two can disagree."""
        return len(self.places) > 1 and self._has_range(change) and not self._excludes_zero(change)

    def _about_the_average(self) -> str:
        return tr("Averaged over the rows, the effect of {name} has no clear direction.", **self.facts)

    def _only_a_hint(self) -> list[str]:
        if not self.may_be_chance:
            return []
        return [tr("This is only a hint: tested together, the terms of {name} may be chance ({p}).", **self.facts)]

    def _about_the_odds(self) -> str:
        """Only where one ratio holds for every row."""
        log_odds = self.column.on_fit_scale
        if log_odds is None or log_odds.variations or self.may_be_chance:
            return ""
        if self.feature.is_category:
            gaps = [gap for at, gap in enumerate(log_odds.gaps) if at != self.feature.reference]
            return odds_ratio_sentence(gaps[0]) if len(gaps) == 1 else ""
        if not self.is_straight or log_odds.effect is None:
            return ""
        if two_values := only_two_values(self.sample, self.feature):
            return odds_ratio_sentence(log_odds.effect.times(two_values[1] - two_values[0]))
        step = self._step()
        return odds_ratio_sentence(log_odds.effect.times(step.size), step.words)

    def _about_decisive_rows(self) -> str:
        decisive = self.fitted.analysis.decisive
        if decisive is None or decisive.feature.key != self.feature.key:
            return ""
        return trn(
            "Row {rows} decides this result: without it, the effect is clearly different.",
            "Rows {rows} decide this result: without them, the effect is clearly different.",
            len(decisive.places),
            rows=self.sample.table.cite(np.sort(self.fitted.decisive_rows)),
        )

    def _allowed(self, change: Estimate) -> list[str]:
        if not self._has_range(change):
            return []
        ends = range_ends(self.sample, change.low, change.high)
        return [tr("The data allow {low} to {high} (95% interval).", **ends)]

    def _allowed_in_its_direction(self, change: Estimate) -> list[str]:
        """After a sentence that says "lower", and has no sign."""
        if not self._has_range(change) or change.high >= 0:
            return self._allowed(change)
        ends = range_ends(self.sample, change.high, change.low, is_signed=False)
        return [tr("The data allow {low} to {high} lower (95% interval).", **ends)]

    def _has_range(self, change: Estimate) -> bool:
        return math.isfinite(change.low) and not self.fitted.is_perfect

    def _direction(self, words: tuple[str, str], change: float, **facts: str) -> str:
        lower, higher = words
        amount = effect_text(self.sample, change, is_signed=False)
        return tr(higher if change >= 0 else lower, amount=amount, **facts, **self.facts)

    def _turns(self) -> bool:
        return any(
            variation.feature is self.feature and min(variation.effects) < 0 < max(variation.effects)
            for variation in self.column.variations
        )

    def _about_coefficient(self) -> str:
        if self.changes:
            return ""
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
        if self.sample.family.predicts_a_chance:
            return tr("Its coefficient is {value}.", value=value)
        # The amount that was just given is the coefficient.
        return ""

    def _about_levels(self) -> list[str]:
        means, gaps = np.array(self.column.means), self.column.gaps
        if not len(means) or np.isnan(means).any() or any(math.isnan(gap.value) for gap in gaps):
            return []
        from_reference = {self.feature.levels[at]: gap for at, gap in enumerate(gaps) if at != self.feature.reference}
        claims = self._about_gaps(from_reference) if from_reference else []
        return [*claims, self._about_the_odds(), self._about_means()]

    def _about_gaps(self, gaps: dict[str, Estimate]) -> list[str]:
        """Between each other level and the reference."""
        reference = self.feature.levels[self.feature.reference]
        if len(gaps) == 1:
            ((level, gap),) = gaps.items()
            return self._about_gap(gap, level, reference, self._variations(Step(1, "")))
        claims = []
        if self.may_be_chance and any(map(self._excludes_zero, gaps.values())):
            words = later("Tested together, the differences by {name} may be chance ({p}), so each is only a hint.")
            claims.append(tr(words, **self.facts))
        elif self.may_be_chance:
            claims.append(tr("The differences by {name} can't be told from zero ({p}).", **self.facts))
        elif self.p < SIGNIFICANCE:
            claims.append(tr("By {name}, {target} differs more than chance would give ({p}).", **self.facts))
        if len(gaps) > _MOST_GAPS:
            level = max(gaps, key=lambda level: abs(gaps[level].value))
            words = later("Against {reference}, the largest difference is {gaps}.")
            gaps = {level: gaps[level]}
        else:
            words = later("Against {reference}, the differences are {gaps}.")
        listed = tr("; ").join(self._gap_text(level, gap) for level, gap in gaps.items())
        return [*claims, tr(words, reference=reference, gaps=listed)]

    def _gap_text(self, level: str, gap: Estimate) -> str:
        amount = effect_text(self.sample, gap.value)
        if not self._has_range(gap):
            return tr("{mean} for {level}", mean=amount, level=level)
        ends = range_ends(self.sample, gap.low, gap.high)
        return tr("{amount} for {level} (95%: {low} to {high})", amount=amount, level=level, **ends)

    def _about_means(self) -> str:
        means, levels = np.array(self.column.means), self.feature.levels
        highest_first = np.argsort(-means, kind="stable").tolist()
        parts = [
            tr("{mean} for {level}", level=levels[at], mean=target_value(self.sample, means[at]))
            for at in highest_first
        ]
        if len(parts) > _MOST_MEANS:
            parts = [*parts[:_MEANS_AT_EACH_END], "…", *parts[-_MEANS_AT_EACH_END:]]
        words = later("If every row had the same {name}, the mean prediction would be {means}.")
        return tr(words, means=tr("; ").join(parts), **self.facts)

    def _variations(self, step: Step) -> list[str]:
        """How the effect changes along the column itself, or with another."""
        claims = []
        for variation in self.column.variations:
            amounts = [effect_text(self.sample, effect * step.size) for effect in variation.effects]
            if not np.isfinite(variation.effects).all() or len(set(amounts)) <= 1:
                continue
            other = variation.feature
            places = (f"{other.name} = {value_text(other, place, 4)}" for place in variation.places)
            effects = tr("; ").join(
                tr("{amount} where {place}", amount=amount, place=place)
                for amount, place in zip(amounts, places, strict=True)
            )
            if other is self.feature:
                claims.append(
                    tr("It follows a curve, whose slope per {step} is {effects}.", step=step.words, effects=effects)
                )
            else:
                claims.append(tr("It depends on {other}: {effects}.", other=other.name, effects=effects))
        return claims

    def _trust(self) -> str:
        """Empty where there is nothing to add."""
        inference = self.fitted.inference
        if inference is None or not self.sample.spec.has_tests or self.fitted.is_perfect:
            return ""
        if is_left_untested(self.fitted, self.column):
            return tr("This is from the equation, since the changes can't test it.")
        if math.isnan(self.p):
            return tr("With these rows it can't be tested.")
        if not self.may_be_chance and self._opposes_the_equation():
            return tr("Its coefficient in the equation has the opposite sign, which may be due to drift.")
        # An overlap of several columns has a sentence of its own.
        if self.may_be_chance and any(overlap.keys == (self.feature.key,) for overlap in self.fitted.analysis.overlaps):
            return tr("It overlaps with other columns, which may hide its effect.")
        return ""

    def _opposes_the_equation(self) -> bool:
        if self.changes is None or len(self.places) > 1:
            return False
        (at,) = self.places
        return bool(self.changes.slopes[at] * self.fitted.coefficients[at] < 0)
