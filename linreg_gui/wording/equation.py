"""The fitted equation as text and as LaTeX."""

import re
from collections.abc import Callable

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.model.run import Run
from linreg_gui.project.expressions.base import Names, latex_text
from linreg_gui.wording.families import family_words
from linreg_gui.wording.terms import value_text


def shown_terms(fitted: Fitted) -> list[int]:
    """The places of all but those that a penalty has set to zero."""
    slopes = fitted.coefficients[int(fitted.sample.terms.intercept) :]
    return np.flatnonzero(slopes).tolist() if fitted.sample.spec.penalty and slopes.any() else list(range(len(slopes)))


def equation_text(
    fitted: Fitted,
    number: Callable[[float], str] = numerals.rounded,
    most: int | None = None,
    names: Names | None = None,
) -> str:
    terms, names = fitted.sample.terms, names or fitted.sample.table.names
    every, ones = shown_terms(fitted), [0] * terms.intercept
    symbols = [""] * terms.intercept + [" × " + terms.expressions[at].text(names, True) for at in every[:most]]
    text = signed_sum(
        fitted.coefficients[ones + [at + len(ones) for at in every[:most]]].tolist(), symbols, number, "−"
    )
    text += " + …" if every[:most] != every else ""
    text = family_words(fitted.sample).as_text(text, number(fitted.smearing or 1))
    target = names[fitted.sample.target.key]
    return (f"P({target} = {fitted.sample.answers[1]})" if fitted.sample.answers else target) + " = " + text


def equation_latex(fitted: Fitted) -> str:
    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", numerals.plain(value))

    terms = fitted.sample.terms
    symbols = [""] * terms.intercept + [r" \cdot " + term.latex(terms.column_names) for term in terms.expressions]
    right = signed_sum(fitted.coefficients.tolist(), symbols, number, "-")
    right = family_words(fitted.sample).as_latex(right, number(fitted.smearing or 1))
    right += "".join(rf" \quad {latex_text(line)}" for line in equation_remarks(fitted, None))
    return rf"\widehat{{{latex_text(fitted.sample.target.name)}}} = {right}"


def signed_sum(weights: list[float], symbols: list[str], number: Callable[[float], str], minus: str) -> str:
    parts = [
        f"{minus if weight < 0 else '+'} {number(abs(weight))}{symbol}"
        for weight, symbol in zip(weights, symbols, strict=True)
    ]
    return (minus if weights[0] < 0 else "") + " ".join(parts)[2:]


def caveat(run: Run, frame: str) -> str:
    return "" if run.is_finished else frame.format(tr("stopped early: not the final answer"))


def equation_remarks(fitted: Fitted, most: int | None = 12) -> list[str]:
    """The limits that belong to the equation."""
    terms, found = fitted.sample.terms, family_words(fitted.sample).equation_remarks()
    ranges = [
        f"{value_text(terms.features[key], low)} ≤ {terms.features[key].name} ≤ {value_text(terms.features[key], high)}"
        for key, (low, high) in terms.limits.items()
    ]
    shown = tr("; ").join(ranges[:most]) + " …" * (ranges[:most] != ranges)
    return found + [tr("These inputs are first held within the range of the data: {ranges}.", ranges=shown)] * bool(
        ranges
    )
