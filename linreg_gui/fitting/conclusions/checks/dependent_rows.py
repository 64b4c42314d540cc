"""Do rows belong together in groups, or follow each other in time?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import FIND_BETTER, AddTerm, SetOption
from linreg_gui.project.spec import ErrorKind


def _examine(fitted: Fitted) -> Finding:
    dependence = fitted.analysis.dependence
    if dependence.kind == ErrorKind.CLUSTER:
        column = dependence.groupings[0].column
        advice = tr(
            "Rows with the same {column} are alike, so they tell less than as many separate rows would.",
            column=column.name,
        )
        is_addable = (
            column.kind == Kind.TEXT
            and dependence.groupings[0].count <= 50
            and column.key not in fitted.sample.spec.keys
        )
        adding = [AddTerm(Variable(column.key), tr("Add {term}", term=column.name))] * is_addable
        return Finding(True, advice, column.key, fixes=[*adding, *time_offers(fitted.sample)])
    fixes, assumed = time_offers(fitted.sample), ""
    if dependence.order is None and fitted.sample.spec.errors == ErrorKind.HC3:
        return Finding(None, tr("With HC3 errors chosen, the order of the file is taken to mean nothing."))
    if dependence.order and dependence.order.column is None:
        assumed = tr("There is no time column, so the order of the file was taken as an order in time.")
        fixes = [SetOption("errors", ErrorKind.HC3, later("The order means nothing")), FIND_BETTER]
    if dependence.kind == ErrorKind.CHANGES:
        words = later(
            "The target drifts from row to row. Two things that both drift always look related, even when they are not."
        )
        return Finding(True, sentences([tr(words), assumed]), fixes=fixes)
    if dependence.kind == ErrorKind.TIME:
        words = later(
            "Each row's error is much like that of the row before it (correlation {r}), so the rows tell less than "
            "separate ones would."
        )
        return Finding(
            True, sentences([tr(words, r=numerals.rounded(dependence.correlation, 2)), assumed]), fixes=fixes
        )
    return Finding(
        False, tr("The residuals should not run in streaks, or differ between groups that are not in the model.")
    )


DEPENDENT_ROWS = Check(
    "dependent_rows",
    later("The rows seem independent"),
    later("The rows are not independent"),
    _examine,
    chart="in_order",
)
