"""The fitted equation as text and as LaTeX."""

import re
from collections.abc import Callable

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.model.run import Run
from linreg_gui.project.expressions.base import Names, latex_text
from linreg_gui.wording.amounts import only_two_values
from linreg_gui.wording.families import family_words
from linreg_gui.wording.terms import value_text


def shown_terms(fitted: Fitted) -> list[int]:
    """The places of all but those that a penalty has set to zero."""
    slopes = _slopes(fitted)
    if fitted.sample.spec.penalty and any(slopes):
        return np.flatnonzero(slopes).tolist()
    return list(range(len(slopes)))


def _slopes(fitted: Fitted) -> list[float]:
    first = 1 if fitted.sample.terms.intercept else 0
    return fitted.coefficients[first:].tolist()


def _with_intercept(fitted: Fitted, weights: list[float], symbols: list[str]) -> tuple[list[float], list[str]]:
    if not fitted.sample.terms.intercept:
        return weights, symbols
    return [float(fitted.coefficients[0]), *weights], ["", *symbols]


def equation_text(
    fitted: Fitted,
    number: Callable[[float], str] = numerals.rounded,
    most: int | None = None,
    names: Names | None = None,
) -> str:
    sample, names = fitted.sample, names or fitted.sample.table.names
    slopes, places = _slopes(fitted), shown_terms(fitted)
    written = places[:most]
    weights = [slopes[at] for at in written]
    symbols = [" × " + sample.terms.expressions[at].text(names, True) for at in written]
    right = signed_sum(*_with_intercept(fitted, weights, symbols), number, "−")
    if len(written) < len(places):
        right += " + …"
    right = family_words(sample).as_text(right, number(fitted.smearing or 1))
    left = names[sample.target.key]
    if sample.answers:
        left = f"P({left} = {sample.answers[1]})"
    return f"{left} = {right}"


def equation_latex(fitted: Fitted) -> str:
    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", numerals.plain(value))

    terms = fitted.sample.terms
    symbols = [r" \cdot " + term.latex(terms.column_names) for term in terms.expressions]
    right = signed_sum(*_with_intercept(fitted, _slopes(fitted), symbols), number, "-")
    right = family_words(fitted.sample).as_latex(right, number(fitted.smearing or 1))
    right += "".join(rf" \quad {latex_text(line)}" for line in equation_remarks(fitted, None))
    target, answers = latex_text(fitted.sample.target.name), fitted.sample.answers
    left = rf"\widehat{{P}}({target} = {latex_text(answers[1])})" if answers else rf"\widehat{{{target}}}"
    return f"{left} = {right}"


def signed_sum(weights: list[float], symbols: list[str], number: Callable[[float], str], minus: str) -> str:
    parts = [
        f"{minus if weight < 0 else '+'} {number(abs(weight))}{symbol}"
        for weight, symbol in zip(weights, symbols, strict=True)
    ]
    total = " ".join(parts)
    # The first term has no plus, and its minus stands close.
    return minus + total.removeprefix(f"{minus} ") if weights[0] < 0 else total.removeprefix("+ ")


def caveat(run: Run, frame: str) -> str:
    return "" if run.is_finished else frame.format(tr("stopped early: not the final answer"))


def equation_remarks(fitted: Fitted, most: int | None = 12) -> list[str]:
    """The limits that belong to the equation."""
    terms, remarks = fitted.sample.terms, family_words(fitted.sample).equation_remarks()
    if fitted.sample.least_prediction == 0 and fitted.fitted_values.min() < 0:
        remarks.append(
            tr("A prediction is never below zero, as no value of {target} is.", target=fitted.sample.target.name)
        )
    ranges = []
    for key, (low, high) in terms.limits.items():
        feature = terms.features[key]
        if not only_two_values(fitted.sample, feature):
            ranges.append(f"{value_text(feature, low)} ≤ {feature.name} ≤ {value_text(feature, high)}")
    if ranges:
        listed = tr("; ").join(ranges[:most])
        if most is not None and len(ranges) > most:
            listed += " …"
        remarks.append(tr("These inputs are first held within the range of the data: {ranges}.", ranges=listed))
    return remarks
