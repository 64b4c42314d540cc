"""The equation for the clipboard."""

from linreg_gui.base import numerals
from linreg_gui.base.phrases import later
from linreg_gui.data.words import guarded
from linreg_gui.export.formats.base import Copied, Export, Inputs
from linreg_gui.wording.equation import caveat, equation_latex, equation_remarks, equation_text


def _text(inputs: Inputs) -> Copied:
    results = inputs.results
    lines = [equation_text(results.fitted, numerals.full), *equation_remarks(results.fitted, None)]
    return Copied(guarded("  ".join(lines)) + caveat(results.lab.run, "  ({})"))


def _latex(inputs: Inputs) -> Copied:
    return Copied(equation_latex(inputs.results.fitted) + caveat(inputs.results.lab.run, r" \quad \text{{({})}}"))


EQUATION_TEXT = Export("copy_text", later("Copy equation as text"), copier=_text)
EQUATION_LATEX = Export("copy_latex", later("Copy equation as LaTeX"), copier=_latex)
