"""An effect on a yes/no target in points, and as the ratio that papers report."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.wording.listing import Measured, Value


def odds_ratio_sentence(log_odds: Estimate, step: str = "") -> str:
    """For a rise of one step, or else between two levels."""
    with np.errstate(over="ignore"):
        ratio, low, high = np.exp([log_odds.value, log_odds.low, log_odds.high]).tolist()
    if not math.isfinite(ratio):
        return ""
    digits = _digits_to_tell_from_one(ratio)
    text = numerals.rounded(ratio, digits)
    if math.isfinite(high):
        words = later("{ratio} (95%: {low} to {high})")
        text = tr(words, ratio=text, low=numerals.rounded(low, digits), high=numerals.rounded(high, digits))
    if step:
        return tr("The odds ratio for a rise of {step} is {ratio}.", step=step, ratio=text)
    return tr("The odds ratio is {ratio}.", ratio=text)


def _digits_to_tell_from_one(ratio: float) -> int:
    distance = abs(ratio - 1)
    return 3 if distance >= 0.1 or not distance else min(2 - math.floor(math.log10(distance)), 8)


def points_columns(fitted: Fitted) -> dict[str, list[Value]]:
    """For a table with a row for each coefficient. A straight line's coefficients are changes of the chance already."""
    sample = fitted.sample
    if sample.family.is_quadratic or not sample.family.predicts_a_chance:
        return {}
    terms = map(sample.terms.of_coefficient, range(sample.terms.unknowns))
    return {tr("Effect (points)"): [points_of(fitted, term) for term in terms]}


def points_of(fitted: Fitted, term: Expression | None) -> Value:
    """The average change in the chance, in percentage points. Empty but for a level or a column's plain term."""
    if term is None or term not in fitted.sample.terms.expressions:
        return ""
    column = fitted.analysis.columns[term.keys[0]]
    effect = None
    if isinstance(term, Level) and column.gaps:
        effect = column.gaps[term.place]
    elif isinstance(term, Variable):
        effect = column.effect
    return Measured(100 * effect.value, 100 * effect.error) if effect else ""
