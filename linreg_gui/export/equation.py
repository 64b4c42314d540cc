"""The fitted equation as text, as LaTeX and as parts for a spreadsheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.terms import Factor, Term
from linreg_gui.data.words import guarded
from linreg_gui.export.guard import require_exportable
from linreg_gui.i18n import tr

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
} | {sign: "\\" + sign for sign in "&%$#_{}"}


@dataclass(frozen=True)
class Summand:
    """weight × Π(factor − shift); the intercept has no factors."""

    weight: float
    factors: tuple[tuple[Factor, float], ...]


def summands(results: Results) -> list[Summand]:
    """The model for a spreadsheet to evaluate: as shown, unless its terms cancel so much that 15 digits
    would not do. Then the columns are centred first, as in the solver.
    """
    study, answer = results.study, results.answer
    terms, ones, moments = study.terms.terms, int(study.terms.intercept), study.problem.moments
    size = np.abs(answer.coefficients[ones:]) @ np.hypot(moments.mean, moments.sd)
    centred = size > 1e6 * moments.y_sd
    weights = (answer.weights if centred else answer.coefficients).tolist()
    found = [Summand(weights[0], ())] * ones
    for at, term in enumerate(terms):
        factors = [(factor, 0.0) for factor in term.factors]
        if centred and (len(factors) == 1 or at in answer.basis.products):
            factors = [(terms[column].factors[0], shift) for column, shift in answer.basis.factors(at)]
        elif centred:
            # This solution treated the power or product as a column like any other, shifted as a whole.
            found.append(Summand(-weights[at + ones] * float(answer.basis.shift[at]), ()))
        found.append(Summand(weights[at + ones], tuple(factors)))
    return found


def term_formula(summand: Summand, cell: Callable[[Factor], str], number: Callable[[float], str]) -> str:
    parts = [f"({cell(factor)}-({number(shift)}))" if shift else cell(factor) for factor, shift in summand.factors]
    return f"{parts[0]}^{len(parts)}" if len(parts) > 1 and len(set(parts)) == 1 else "*".join(parts)


def equation_text(results: Results, number: Callable[[float], str] = numerals.rounded, most: int | None = None) -> str:
    terms = results.study.terms
    symbols = [""] * terms.intercept + [" × " + term.symbol for term in terms.terms[:most]]
    text = signed_sum(results.run.coefficients.tolist()[: len(symbols)], symbols, number, "−")
    return f"{results.study.target.name} = {text}" + (" + …" if len(symbols) < len(results.run.coefficients) else "")


def as_text(results: Results) -> str:
    require_exportable(results)
    return guarded(equation_text(results, numerals.full)) + caveat(results, "  ({})")


def as_latex(results: Results) -> str:
    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", numerals.plain(value))

    require_exportable(results)
    terms = results.study.terms
    symbols = [""] * terms.intercept + [r" \cdot " + _latex_term(term) for term in terms.terms]
    right = signed_sum(results.run.coefficients.tolist(), symbols, number, "-")
    return rf"\widehat{{{_latex_text(results.study.target.name)}}} = {right}" + caveat(results, r" \quad \text{{({})}}")


def signed_sum(weights: list[float], symbols: list[str], number: Callable[[float], str], minus: str) -> str:
    parts = [
        f"{minus if weight < 0 else '+'} {number(abs(weight))}{symbol}"
        for weight, symbol in zip(weights, symbols, strict=True)
    ]
    return (minus if weights[0] < 0 else "") + " ".join(parts)[2:]


def caveat(results: Results, frame: str) -> str:
    return "" if results.run.is_finished else frame.format(tr("stopped early: not the final answer"))


def _latex_text(text: str) -> str:
    return r"\text{" + "".join(_LATEX.get(sign, sign) for sign in text) + "}"


def _latex_term(term: Term) -> str:
    def one(factor: Factor) -> str:
        if factor.level is not None:
            return f"[{_latex_text(factor.label)}]"
        return rf"\ln({_latex_text(factor.input.name)})" if factor.log else _latex_text(factor.input.name)

    return f"{one(term.factors[0])}^{{{term.power}}}" if term.power > 1 else r" \cdot ".join(map(one, term.factors))
