"""Where the changes from row to row are tested, a p-value belongs to their slope, and not to the coefficient."""

import math

from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted


def is_of_changes(fitted: Fitted, column: ColumnEffect) -> bool:
    """Whether its figures are those of the changes. The time's own and a series label's never are."""
    changes = fitted.analysis.errors.changes
    return changes is not None and bool(changes.is_tested[fitted.sample.terms.of_column[column.feature.key]].all())


def is_left_untested(fitted: Fitted, column: ColumnEffect) -> bool:
    return fitted.analysis.errors.changes is not None and not is_of_changes(fitted, column)


def p_of_its_figures(fitted: Fitted, column: ColumnEffect) -> float:
    """In a product, an untested column has the p of that product's changes, which is not that of its own slope."""
    return math.nan if is_left_untested(fitted, column) else column.p
