"""Do rows belong together in groups, or follow each other in time?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import FIND_BETTER, AddTerm, SetOption
from linreg_gui.project.spec import ErrorKind

_MOST_ADDED_LEVELS = 50


def _examine(fitted: Fitted) -> Finding:
    dependence = fitted.analysis.dependence
    if dependence.kind == ErrorKind.CLUSTER:
        return _in_groups(fitted)
    if dependence.order is None and fitted.sample.spec.errors == ErrorKind.HC3:
        return Finding(None, tr("With HC3 errors chosen, the order of the file is taken to mean nothing."))
    if dependence.kind == ErrorKind.CHANGES:
        words = later(
            "The target drifts from row to row. Two things that both drift always look related, even when they are not."
        )
        return _in_order(fitted, tr(words))
    if dependence.kind == ErrorKind.TIME:
        words = later(
            "Each row's error is much like that of the row before it (correlation {r}), so the rows tell less than "
            "separate ones would."
        )
        return _in_order(fitted, tr(words, r=numerals.rounded(dependence.correlation, 2)))
    return Finding(
        False, tr("The residuals should not run in streaks, or differ between groups that are not in the model.")
    )


def _in_groups(fitted: Fitted) -> Finding:
    grouping = fitted.analysis.dependence.groupings[0]
    column, fixes = grouping.column, time_offers(fitted.sample)
    advice = tr(
        "Rows with the same {column} are alike, so they tell less than as many separate rows would.", column=column.name
    )
    is_category = fitted.sample.spec.is_category(column)
    if is_category and grouping.count <= _MOST_ADDED_LEVELS and column.key not in fitted.sample.spec.keys:
        fixes.insert(0, AddTerm(Variable(column.key), tr("Add {term}", term=column.name)))
    return Finding(True, advice, column.key, fixes=fixes)


def _in_order(fitted: Fitted, advice: str) -> Finding:
    order = fitted.analysis.dependence.order
    if order is None or order.column:
        return Finding(True, advice, fixes=time_offers(fitted.sample))
    assumed = tr("There is no time column, so the order of the file was taken as an order in time.")
    fixes = [SetOption("errors", ErrorKind.HC3, later("The order means nothing")), FIND_BETTER]
    return Finding(True, sentences([advice, assumed]), fixes=fixes)


DEPENDENT_ROWS = Check(
    "dependent_rows",
    later("The rows seem independent"),
    later("The rows are not independent"),
    _examine,
    chart="in_order",
)
