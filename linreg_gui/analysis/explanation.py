"""The fit and its terms in plain sentences. They speak of what goes with what, never of causes."""

import math
from collections import defaultdict

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.prediction import Span, spans, varied
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.terms import Factor, Input, Term
from linreg_gui.data.dates import date_text
from linreg_gui.i18n import later, sentences, tr

SIGNIFICANCE = 0.05
MOST_EXPLAINED = 200


def value_text(given: Input, value: float) -> str:
    if given.kind == "category":
        return given.levels[int(value)]
    return date_text(value) if given.kind == "date" else numerals.in_cell(float(f"{value:.12g}"))


def about_the_fit(results: Results) -> list[str]:
    study = results.study
    inference, target = study.inference, study.target.name
    share = numerals.percent(inference.r2, numerals.digits_below_one(inference.r2, 3))
    if study.terms.intercept:
        found = [tr("The model accounts for {share} of the variation in {target}.", share=share, target=target)]
    else:
        words = later(
            "The model accounts for {share} of the size of {target}, measured from zero because there is no intercept."
        )
        found = [tr(words, share=share, target=target)]
    if inference.anova.residual_ss:
        error = numerals.rounded(math.sqrt(2 * study.problem.minimum_cost), 3)
        found.append(tr("On the fitted rows its predictions are typically off by {error}.", error=error))
    if inference.anova.p >= SIGNIFICANCE:
        found.append(tr("A fit this good could well have come about by chance."))
    return [*found, tr("These are associations in the data. They don't show what causes what.")]


def about_the_terms(results: Results) -> list[str]:
    return _Explainer(results).all()


def _reference(given: Input) -> str:
    """A bare number, as in "3 less than 1", would read as arithmetic."""
    level = given.levels[given.reference]
    return level if level[0].isalpha() else Factor(given, level=given.reference).label


class _Explainer:
    def __init__(self, results: Results) -> None:
        self.results, self.study = results, results.study
        self.terms, self.target = self.study.terms, self.study.target.name
        self.coefficients = results.exact_answer.coefficients
        self.of_input: dict[int, list[Term]] = defaultdict(list)
        for term in self.terms.terms:
            for key in term.keys:
                self.of_input[key].append(term)
        self.spans: dict[int, Span] = {}

    def all(self) -> list[str]:
        determined, p = self.study.problem.solution.determined, self.study.inference.p
        found = []
        for at, term in enumerate(self.terms.terms[:MOST_EXPLAINED], self.terms.intercept):
            if not determined[at]:
                found.append(
                    tr("{term}: the data can't separate its effect from that of other columns.", term=term.name)
                )
                continue
            is_curve = term.power == 1 and not term.is_product and self._is_curved(term)
            unsure = p[at] >= SIGNIFICANCE and not (is_curve and not term.factors[0].log)
            doubt = tr("This can't be told from zero (p = {p}).", p=numerals.probability(p[at])) if unsure else ""
            found.append(sentences([self._sentence(term, float(self.coefficients[at])), doubt]))
        if len(self.terms.terms) > MOST_EXPLAINED:
            found.append(tr("Only the first {count} terms are described.", count=MOST_EXPLAINED))
        return found

    def _is_curved(self, term: Term) -> bool:
        own = [other for other in self.of_input[term.factors[0].input.key] if not other.is_product]
        return term.factors[0].level is None and len(own) > 1

    def _sentence(self, term: Term, coefficient: float) -> str:
        factor, given = term.factors[0], term.factors[0].input
        if term.is_product:
            return self._product(term, coefficient)
        if term.power > 1 or (factor.log and self._is_curved(term)):
            words = later("{term} shapes the curve of {name}; its coefficient, {value}, has no meaning alone.")
            return tr(words, term=term.name, name=given.name, value=coefficient)
        if self._is_curved(term):
            return self._curve(given)
        if factor.level is not None:
            words = (
                later("{level}: {amount} more than {reference}")
                if coefficient >= 0
                else later("{level}: {amount} less than {reference}")
            )
            claim = tr(words, level=factor.label, amount=abs(coefficient), reference=_reference(given))
        elif factor.log:
            claim = tr(
                "Each 10% more of {name} goes with {change}",
                name=given.name,
                change=self._change(coefficient * math.log(1.1)),
            )
        else:
            step, size = self._step(given)
            claim = tr("Each {step} goes with {change}", step=step, change=self._change(coefficient * size))
        return self._closed(claim, [self._zero_of(partner) for partner in self._partners(given)])

    def _curve(self, given: Input) -> str:
        """A curve has no one slope, so it is described by the model's own predictions along it."""
        self.spans = self.spans or spans(self.study)
        span, point = self.spans[given.key], {key: span.typical for key, span in self.spans.items()}
        middle = span.typical if span.low < span.typical < span.high else (span.low + span.high) / 2
        stops = np.array([span.low, middle, span.high])
        x = self.terms.matrix(varied(point, given.key, stops))
        first, second = np.diff(self.results.exact_answer.predict(x))
        low, mid, high = (value_text(given, stop) for stop in stops)
        claim = tr(
            "{name} follows a curve: going from {low} to {middle} goes with {first}, and from there to {high} with "
            "{second}",
            name=given.name,
            low=low,
            middle=mid,
            high=high,
            first=self._change(first),
            second=self._change(second),
        )
        where = [self._condition(partner, point[partner.key]) for partner in self._partners(given)]
        return self._closed(claim, where)

    def _product(self, term: Term, coefficient: float) -> str:
        first, second = sorted(term.factors, key=lambda factor: factor.level is not None)
        size = 1.0
        if first.level is None:
            step, size = self._step(first.input)
            subject = tr("the change in {target} for each {step}", target=self.target, step=step)
        else:
            reference = _reference(first.input)
            subject = tr(
                "the gap in {target} between {level} and {reference}",
                target=self.target,
                level=first.label,
                reference=reference,
            )
        if second.level is None:
            step, other_size = self._step(second.input)
            words = later("{term}: with each {step}, {subject} shifts by {amount}.")
            return tr(words, term=term.name, step=step, subject=subject, amount=coefficient * size * other_size)
        words = later("{term}: for {level} as against {reference}, {subject} shifts by {amount}.")
        reference = _reference(second.input)
        return tr(
            words, term=term.name, level=second.label, reference=reference, subject=subject, amount=coefficient * size
        )

    def _step(self, given: Input) -> tuple[str, float]:
        if given.kind == "date":
            return tr("extra day of {name}", name=given.name), 1.0
        if given.unit == "%":
            return tr("extra percentage point of {name}", name=given.name), 0.01
        return tr("extra 1 of {name}", name=given.name), 1.0

    def _change(self, amount: float) -> str:
        words = later("{amount} more {target}") if amount >= 0 else later("{amount} less {target}")
        return tr(words, amount=abs(float(amount)), target=self.target)

    def _partners(self, given: Input) -> list[Input]:
        inputs = (factor.input for term in self.of_input[given.key] if term.is_product for factor in term.factors)
        return list({other.key: other for other in inputs if other.key != given.key}.values())

    def _zero_of(self, given: Input) -> str:
        return self._condition(given, given.reference)

    def _condition(self, given: Input, value: float) -> str:
        return tr("{name} is {value}", name=given.name, value=value_text(given, value))

    def _closed(self, claim: str, conditions: list[str]) -> str:
        if conditions:
            return tr("{claim}, where {conditions}, the other columns held equal.", claim=claim, conditions=conditions)
        if len(self.terms.inputs) > 1:
            return tr("{claim}, the other columns held equal.", claim=claim)
        return tr("{claim}.", claim=claim)
