"""Each column in plain sentences. They speak of what goes with what, never of causes."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.effects import MOST_DESCRIBED, ColumnEffect
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.amounts import Step, change_text, step_of, target_value, target_words
from linreg_gui.wording.families import family_words, fitted_name
from linreg_gui.wording.terms import value_text

SIGNIFICANCE = 0.05
_MOST_MEANS = 20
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


def about_the_fit(fitted: Fitted) -> list[str]:
    sample = fitted.sample
    share, target = numerals.percent(fitted.r2, numerals.digits_below_one(fitted.r2, 3)), fitted_name(sample)
    if sample.terms.intercept:
        found = [tr("The model accounts for {share} of the variation in {target}.", share=share, target=target)]
    else:
        words = later(
            "The model accounts for {share} of the size of {target}, measured from zero because there is no intercept."
        )
        found = [tr(words, share=share, target=target)]
    if fitted.analysis.overall_p >= SIGNIFICANCE:
        found.append(tr("A fit this good could well have come about by chance."))
    found.append(tr("These are associations in the data. They don't show what causes what."))
    return found + [tr("Each statement below holds the other columns equal.")] * (len(sample.terms.features) > 1)


def about_the_columns(fitted: Fitted) -> list[str]:
    """The most important first."""
    columns = list(fitted.analysis.columns.values())
    described = sorted(columns, key=lambda one: -np.nan_to_num(one.importance))[:MOST_DESCRIBED]
    names, words = (
        fitted.sample.terms.column_names,
        later("{names} overlap, so each adds little by itself. Without all of them, R² would fall by {loss}."),
    )
    found = [
        tr(words, names=[names[key] for key in one.keys], loss=numerals.rounded(one.importance, 2))
        for one in fitted.analysis.overlaps
        if len(one.keys) > 1
    ]
    found += [sentences(_Explainer(fitted, one).all()) for one in described]
    return found + [tr("Only the {count} most important columns are described.", count=MOST_DESCRIBED)] * (
        len(columns) > MOST_DESCRIBED
    )


class _Explainer:
    def __init__(self, fitted: Fitted, column: ColumnEffect) -> None:
        self.fitted, self.sample, self.column, self.feature = fitted, fitted.sample, column, column.feature
        self.own = self.sample.terms.of_column[self.feature.key]
        self.terms = [self.sample.terms.of_coefficient(at) for at in self.own]
        self.facts = {"name": self.feature.name, "target": target_words(self.sample)}
        self.is_idle = column.p >= SIGNIFICANCE
        self.drifts = fitted.analysis.errors.kind == ErrorKind.CHANGES

    def all(self) -> list[str]:
        if not self.own:
            return [tr("{name} has only one category here, so it adds nothing.", **self.facts)]
        if self.sample.spec.penalty and not self.fitted.coefficients[self.own].any():
            return [tr("The penalty has set the effect of {name} to zero.", **self.facts)]
        claims = self._levels() if self.feature.is_category else self._number()
        if not claims and not self.fitted.determined[self.own].all():
            return [
                tr("{term}: the data can't separate its effect from that of other columns.", term=self.feature.name)
            ]
        return [*(claims or [tr("{name} has too many terms to put into a sentence.", **self.facts)]), *self._trust()]

    def _number(self) -> list[str]:
        effect, step = self.column.effect, step_of(self.sample, self.feature)
        if effect is None or math.isnan(effect.value):
            return []
        if self.terms == [Logarithm(Variable(self.feature.key))] and (inference := self.fitted.inference):
            at, step = self.own[0], Step(math.log(1.1), "10%")
            effect = Estimate(
                float(self.fitted.coefficients[at]), math.nan, float(inference.low[at]), float(inference.high[at])
            )
            variations, is_plain = [], True
        else:
            variations, is_plain = self._variations(step.size), self.terms == [Variable(self.feature.key)]
        amount = change_text(self.sample, effect.value * step.size, is_signed=False)
        found = [
            tr((_SLOPE if is_plain else _MEAN_SLOPE)[effect.value >= 0], step=step.words, amount=amount, **self.facts)
        ]
        if self.is_idle and not self.drifts:
            words = later(
                "The effect of {name} can't be told from zero ({p}). As it rises by {step}, the data allow a "
                "change in {target} of {low} to {high}."
            )
            ends = self._ends(effect.low * step.size, effect.high * step.size)
            found, variations = (
                [tr(words, step=step.words, p=numerals.p_is(self.column.p), **ends, **self.facts)],
                [],
            )
        elif math.isfinite(effect.low) and not self.fitted.is_perfect:
            found.append(
                tr("The data allow {low} to {high}.", **self._ends(effect.low * step.size, effect.high * step.size))
            )
        if variations and not self.is_idle and self._turns():
            # The average of a rise and a fall describes no row.
            found = [
                tr(
                    "As {name} rises by {step}, {target} rises in one part of its range and falls in another.",
                    step=step.words,
                    **self.facts,
                )
            ]
        return [*found, *variations, self._coefficient() if is_plain else ""]

    def _turns(self) -> bool:
        return any(
            one.feature is self.feature and min(one.effects) < 0 < max(one.effects) for one in self.column.variations
        )

    def _coefficient(self) -> str:
        value = float(self.fitted.coefficients[self.own[0]])
        if sentence := family_words(self.sample).about_a_coefficient(self.sample.target.name, value):
            return sentence
        if self.terms != [Variable(self.feature.key)]:
            return tr("The coefficient of its logarithm is {value}.", value=value)
        if self.feature.kind == Kind.DATE:
            return tr("Its coefficient, per day, is {value}.", value=value)
        if step_of(self.sample, self.feature).size != 1:
            return tr(
                "Its coefficient, for a rise of {whole}, is {value}.",
                whole=self.feature.unit.difference(1),
                value=value,
            )
        return tr("Its coefficient is {value}.", value=value)

    def _levels(self) -> list[str]:
        means, levels, gaps, found = np.array(self.column.means), self.feature.levels, self.column.gaps, []
        if not len(means) or np.isnan(means).any() or any(math.isnan(gap.value) for gap in gaps):
            return []
        others = [gap for at, gap in enumerate(gaps) if at != self.feature.reference]
        ends = self._ends(np.min([gap.low for gap in others]), np.max([gap.high for gap in others])) if others else {}
        is_bounded, reference = (
            bool(others) and all(math.isfinite(gap.low) for gap in others),
            levels[self.feature.reference],
        )
        if self.is_idle and others and not self.drifts:
            found.append(
                tr(
                    "The differences by {name} can't be told from zero ({p}).",
                    p=numerals.p_is(self.column.p),
                    **self.facts,
                )
            )
            found += [
                tr("Against {reference}, the data allow {low} to {high}.", reference=reference, **ends)
            ] * is_bounded
        elif len(others) == 1:
            level, amount = (
                levels[1 - self.feature.reference],
                change_text(self.sample, others[0].value, is_signed=False),
            )
            found.append(tr(_GAP[others[0].value >= 0], level=level, reference=reference, amount=amount, **self.facts))
            found += [tr("The data allow {low} to {high}.", **ends) * is_bounded, *self._variations(1)]
        elif self.column.p < SIGNIFICANCE and others and not self.drifts:
            found.append(
                tr(
                    "{target} differs by {name} more than chance would give ({p}).",
                    p=numerals.p_is(self.column.p),
                    **self.facts,
                )
            )
        order = np.argsort(-means, kind="stable").tolist()
        parts = [tr("{mean} for {level}", level=levels[at], mean=target_value(self.sample, means[at])) for at in order]
        parts = parts if len(parts) <= _MOST_MEANS else [*parts[:6], "…", *parts[-6:]]
        return [*found, tr("By {name}, the mean prediction is {means}.", means=tr("; ").join(parts), **self.facts)]

    def _variations(self, size: float) -> list[str]:
        found = []
        for one in (one for one in self.column.variations if np.isfinite(one.effects).all()):
            amounts = [change_text(self.sample, effect * size) for effect in one.effects]
            places = (f"{one.feature.name} = {value_text(one.feature, place, 4)}" for place in one.places)
            parts = [
                tr("{amount} where {place}", amount=amount, place=place)
                for amount, place in zip(amounts, places, strict=True)
            ]
            words = (
                later("It follows a curve: {effects}.")
                if one.feature is self.feature
                else later("It depends on {other}: {effects}.")
            )
            found += [tr(words, other=one.feature.name, effects=tr("; ").join(parts))] * (len(set(amounts)) > 1)
        return found

    def _trust(self) -> list[str]:
        inference, p = self.fitted.inference, numerals.p_is(self.column.p)
        if inference is None or not self.sample.spec.has_tests or self.fitted.is_perfect:
            return []
        if math.isnan(self.column.p):
            return [tr("With these rows it can't be tested.")]
        if not self.drifts:
            overlaps = any(self.feature.key in one.keys for one in self.fitted.analysis.overlaps)
            return [tr("It overlaps with other columns, which may hide its effect.")] * (overlaps and self.is_idle)
        if self.is_idle:
            return [
                tr(
                    "But the changes in {name} and {target} from row to row don't clearly go together ({p}), so "
                    "this may be mere drift.",
                    p=p,
                    **self.facts,
                )
            ]
        if len(self.own) == 1 and inference.t[self.own[0]] * self.fitted.coefficients[self.own[0]] < 0:
            return [
                tr(
                    "But the changes in {name} and {target} from row to row go the opposite way ({p}), so don't "
                    "rely on this.",
                    p=p,
                    **self.facts,
                )
            ]
        return [tr("The changes in {name} and {target} from row to row go together too ({p}).", p=p, **self.facts)]

    def _ends(self, low: float, high: float) -> dict[str, str]:
        return {"low": change_text(self.sample, float(low)), "high": change_text(self.sample, float(high))}
