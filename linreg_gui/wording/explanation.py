"""The fit and its terms in plain sentences. They speak of what goes with what, never of causes."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.product import Product
from linreg_gui.wording.terms import term_name, value_text

SIGNIFICANCE = 0.05
MOST_EXPLAINED = 200


@dataclass(frozen=True)
class _Step:
    """The natural step of a feature, with the sentence for a falling and for a rising target."""

    size: float
    amount: str
    sentences: tuple[str, str]


_ONE = _Step(
    1,
    "1",
    (
        later("Each extra 1 of {name} goes with {amount} less {target}."),
        later("Each extra 1 of {name} goes with {amount} more {target}."),
    ),
)
_DAY = _Step(
    1,
    later("1 day"),
    (
        later("Each extra day of {name} goes with {amount} less {target}."),
        later("Each extra day of {name} goes with {amount} more {target}."),
    ),
)
_POINT = _Step(
    0.01,
    later("1 percentage point"),
    (
        later("Each extra percentage point of {name} goes with {amount} less {target}."),
        later("Each extra percentage point of {name} goes with {amount} more {target}."),
    ),
)
_TENTH = _Step(
    math.log(1.1),
    "",
    (
        later("Each 10% more of {name} goes with {amount} less {target}."),
        later("Each 10% more of {name} goes with {amount} more {target}."),
    ),
)
_LEVEL = later("{level}: {amount} less than {reference}."), later("{level}: {amount} more than {reference}.")


def about_the_fit(fitted: Fitted) -> list[str]:
    terms, target = fitted.sample.terms, fitted.sample.target.name
    share = numerals.percent(fitted.r2, numerals.digits_below_one(fitted.r2, 3))
    if terms.intercept:
        found = [tr("The model accounts for {share} of the variation in {target}.", share=share, target=target)]
    else:
        words = later(
            "The model accounts for {share} of the size of {target}, measured from zero because there is no intercept."
        )
        found = [tr(words, share=share, target=target)]
    if not fitted.is_perfect:
        found.append(
            tr(
                "On the fitted rows its predictions are typically off by {error}.",
                error=numerals.rounded(fitted.rmse, 3),
            )
        )
    if fitted.inference and fitted.inference.anova.p >= SIGNIFICANCE:
        found.append(tr("A fit this good could well have come about by chance."))
    found.append(tr("These are associations in the data. They don't show what causes what."))
    return found + [tr("Each statement below holds the other columns equal.")] * (len(terms.features) > 1)


def about_the_errors(fitted: Fitted) -> list[str]:
    own, new = (numerals.rounded(error, 4) for error in (fitted.rmse, fitted.new_row_error))
    found = [tr("Typical error: {fitted} on the fitted rows, {new} to expect on new rows.", fitted=own, new=new)]
    alone = int(np.isnan(fitted.influence.left_out_errors).sum())
    return found + [tr("(Rows that the others can't predict: {count}.)", count=alone)] * (alone > 0)


def about_the_terms(fitted: Fitted) -> list[str]:
    return _Explainer(fitted).all()


def _step(feature: Feature) -> _Step:
    return _DAY if feature.kind == Kind.DATE else _POINT if feature.unit == "%" else _ONE


def _reference(feature: Feature) -> str:
    """A bare number, as in "3 less than 1", would read as arithmetic."""
    level = feature.levels[feature.reference]
    return level if level[0].isalpha() else f"{feature.name} = {level}"


class _Explainer:
    def __init__(self, fitted: Fitted) -> None:
        self.fitted, self.terms, self.target = fitted, fitted.sample.terms, fitted.sample.target.name
        self.of_feature: dict[int, list[Expression]] = defaultdict(list)
        for term in self.terms.expressions:
            for key in term.keys:
                self.of_feature[key].append(term)

    def all(self) -> list[str]:
        determined, inference, found = self.fitted.determined, self.fitted.inference, []
        for at, term in enumerate(self.terms.expressions[:MOST_EXPLAINED], self.terms.intercept):
            name = term_name(self.terms, at)
            if not determined[at]:
                found.append(tr("{term}: the data can't separate its effect from that of other columns.", term=name))
                continue
            parts = self._sentences(term, name, float(self.fitted.coefficients[at]))
            if (
                inference
                and inference.p[at] >= SIGNIFICANCE
                and not (isinstance(term, Variable) and self._is_curved(term))
            ):
                parts.append(tr("This can't be told from zero (p = {p}).", p=numerals.probability(inference.p[at])))
            found.append(sentences(parts))
        if len(self.terms.expressions) > MOST_EXPLAINED:
            found.append(tr("Only the first {count} terms are described.", count=MOST_EXPLAINED))
        return found

    def _is_curved(self, term: Expression) -> bool:
        own = [other for other in self.of_feature[term.keys[0]] if len(other.keys) == 1]
        return not isinstance(term, Level) and len(own) > 1

    def _sentences(self, term: Expression, name: str, coefficient: float) -> list[str]:
        feature = self.terms.features[term.keys[0]]
        if isinstance(term, Product) and [isinstance(part, Variable | Level) for part in term.parts] == [True, True]:
            return [self._product(term, name, coefficient)]
        if len(term.keys) == 1 and self._is_curved(term):
            if isinstance(term, Variable):
                return self._curve(feature)
            words = later("{term} shapes the curve of {name}; its coefficient, {value}, has no meaning alone.")
            return [tr(words, term=name, name=feature.name, value=coefficient)]
        if isinstance(term, Level):
            level = term.text(self.terms.column_names)
            claim = tr(_LEVEL[coefficient >= 0], level=level, amount=abs(coefficient), reference=_reference(feature))
        else:
            step = (
                _step(feature)
                if isinstance(term, Variable)
                else _TENTH
                if term == Logarithm(Variable(feature.key))
                else _ONE
            )
            subject = name if step is _ONE else feature.name
            claim = tr(
                step.sentences[coefficient >= 0], name=subject, amount=abs(coefficient * step.size), target=self.target
            )
        return [
            claim,
            self._condition(feature, {key: other.reference for key, other in self._partners(feature).items()}),
        ]

    def _curve(self, feature: Feature) -> list[str]:
        """A curve has no one slope, so it is described by the model's own predictions along it."""
        span, point = self.fitted.sample.spans[feature.key], self.fitted.sample.typical_point
        middle = span.typical if span.low < span.typical < span.high else (span.low + span.high) / 2
        stops = np.array([span.low, middle, span.high])
        changes = np.diff(self.fitted.predict_along(point, feature.key, stops).value)
        first, second = ("+" * bool(change > 0) + numerals.rounded(change) for change in changes)
        low, mid, high = (value_text(feature, stop) for stop in stops)
        words = later(
            "{name} follows a curve: from {low} to {middle} the predicted {target} changes by {first}, and from there "
            "to {high} by {second}."
        )
        claim = tr(
            words, name=feature.name, target=self.target, low=low, middle=mid, high=high, first=first, second=second
        )
        return [claim, self._condition(feature, point)]

    def _product(self, term: Product, name: str, coefficient: float) -> str:
        parts = sorted(term.parts, key=lambda part: isinstance(part, Level))
        facts: dict[str, object] = {"term": name, "target": self.target}
        for place, part in zip(("first", "second"), parts, strict=True):
            feature = self.terms.features[part.keys[0]]
            facts[place] = part.text(self.terms.column_names)
            if feature.is_category:
                facts[f"{place}_reference"] = _reference(feature)
            else:
                facts[f"{place}_step"] = tr(_step(feature).amount)
                coefficient *= _step(feature).size
        words = (
            later(
                "{term}: with each {second_step} more of {second}, the change in {target} for {first_step} more of "
                "{first} shifts by {amount}."
            ),
            later(
                "{term}: for {second} as against {second_reference}, the change in {target} for {first_step} more "
                "of {first} shifts by {amount}."
            ),
            later(
                "{term}: for {second} as against {second_reference}, the gap in {target} between {first} and "
                "{first_reference} shifts by {amount}."
            ),
        )[sum(isinstance(part, Level) for part in parts)]
        return tr(words, amount=coefficient, **facts)

    def _partners(self, feature: Feature) -> dict[int, Feature]:
        keys = (key for term in self.of_feature[feature.key] for key in term.keys)
        return {key: self.terms.features[key] for key in keys if key != feature.key}

    def _condition(self, feature: Feature, point: Mapping[int, float]) -> str:
        values = [f"{other.name} = {value_text(other, point[key])}" for key, other in self._partners(feature).items()]
        return tr("This holds where {conditions}.", conditions=values) if values else ""
