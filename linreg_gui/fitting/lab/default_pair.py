"""The two coefficients that suit a landscape best."""

from linreg_gui.fitting.sample.terms import Terms
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level

_MOST_RANKED = 100


def default_pair(terms: Terms) -> tuple[int, int]:
    candidates = range(min(terms.unknowns, _MOST_RANKED))
    best = sorted(candidates, key=lambda at: _rank(terms.of_coefficient(at)))[:2]
    return min(best), max(best)


def _rank(term: Expression | None) -> int:
    """Measured features show the effect of scaling best; levels and then the intercept (None) come after them."""
    if term is None:
        return 2
    return 1 if isinstance(term.factors[0], Level) else 0
