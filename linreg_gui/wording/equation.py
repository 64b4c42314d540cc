"""The fitted equation as text and as LaTeX."""

import re
from collections.abc import Callable

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.model.run import Run
from linreg_gui.project.expressions.base import Names, latex_text


def equation_text(
    fitted: Fitted,
    number: Callable[[float], str] = numerals.rounded,
    most: int | None = None,
    names: Names | None = None,
) -> str:
    terms, names = fitted.sample.terms, names or fitted.sample.table.names
    symbols = [""] * terms.intercept + [" × " + term.text(names, True) for term in terms.expressions[:most]]
    text = signed_sum(fitted.coefficients[: len(symbols)].tolist(), symbols, number, "−")
    return f"{names[fitted.sample.target.key]} = {text}" + (" + …" if len(symbols) < terms.unknowns else "")


def equation_latex(fitted: Fitted) -> str:
    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", numerals.plain(value))

    terms = fitted.sample.terms
    symbols = [""] * terms.intercept + [r" \cdot " + term.latex(terms.column_names) for term in terms.expressions]
    right = signed_sum(fitted.coefficients.tolist(), symbols, number, "-")
    return rf"\widehat{{{latex_text(fitted.sample.target.name)}}} = {right}"


def signed_sum(weights: list[float], symbols: list[str], number: Callable[[float], str], minus: str) -> str:
    parts = [
        f"{minus if weight < 0 else '+'} {number(abs(weight))}{symbol}"
        for weight, symbol in zip(weights, symbols, strict=True)
    ]
    return (minus if weights[0] < 0 else "") + " ".join(parts)[2:]


def caveat(run: Run, frame: str) -> str:
    return "" if run.is_finished else frame.format(tr("stopped early: not the final answer"))
