"""Do rows belong together in groups, or follow each other in time?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.checks.base import Check, Finding
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.fitting.future import time_offers
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import AddTerm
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
        fixes = [AddTerm(Variable(column.key), tr("Add {term}", term=column.name))] * is_addable
        return Finding(True, advice, column.key, fixes=[*fixes, *time_offers(fitted.sample)])
    if dependence.kind == ErrorKind.CHANGES:
        words = later(
            "The target drifts from row to row. Two things that both drift always look related, even when they are not."
        )
        return Finding(True, tr(words), fixes=time_offers(fitted.sample))
    if dependence.kind == ErrorKind.TIME:
        words = later(
            "Each row's error is much like that of the row before it (correlation {r}), so the rows tell less than "
            "separate ones would."
        )
        return Finding(True, tr(words, r=numerals.rounded(dependence.correlation, 2)), fixes=time_offers(fitted.sample))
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
