"""The names of terms, and the values of features."""

from collections.abc import Callable

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature, Terms
from linreg_gui.project.expressions.base import Names
from linreg_gui.project.expressions.column import Level


def term_name(terms: Terms, coefficient: int) -> str:
    return _name(terms, coefficient, terms.column_names, tr)


def term_names(terms: Terms, most: int | None = None) -> list[str]:
    return [term_name(terms, at) for at in range(terms.unknowns)[:most]]


def neutral_term_names(sample: Sample) -> list[str]:
    """The same in every language, for scripts."""
    names = sample.table.neutral_names
    return [_name(sample.terms, at, names, str.format) for at in range(sample.terms.unknowns)]


def value_text(feature: Feature, value: float, digits: int = 6) -> str:
    if feature.is_category:
        return feature.levels[int(value)]
    if feature.kind == Kind.DATE:
        return feature.unit.shown(value)
    whole_digits = len(f"{abs(value):.0f}")
    return feature.unit.shown(float(f"{value:.{max(digits, whole_digits)}g}"))


def _name(terms: Terms, coefficient: int, names: Names, worded: Callable[..., str]) -> str:
    term = terms.of_coefficient(coefficient)
    if term is None:
        return worded(later("(intercept)"))
    if not isinstance(term, Level) or term.key in terms.without_reference:
        return term.text(names)
    feature = terms.features[term.key]
    return worded(
        later("{level} (vs {reference})"), level=term.text(names), reference=feature.levels[feature.reference]
    )
