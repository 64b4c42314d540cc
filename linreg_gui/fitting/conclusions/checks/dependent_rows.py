"""Do rows belong together in groups, or follow each other in time?"""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.row_notices import ORDER_ANSWERS, adding_groups
from linreg_gui.fitting.conclusions.row_order import STREAKY, are_streaks, is_sorted_by_target
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.sample.structure import Grouping
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.roles import SayRowsAre
from linreg_gui.project.spec import ErrorKind, RowsAre

_MOST_ADDED_LEVELS = 50


def _examine(fitted: Fitted) -> Finding:
    sample, dependence = fitted.sample, fitted.analysis.dependence
    if dependence.kind == ErrorKind.CLUSTER:
        return _in_groups(fitted, dependence.groupings[0])
    if sample.spec.rows_are == RowsAre.SEPARATE:
        words = tr("You have said that the rows are separate cases, so this is not checked.")
        return Finding(
            None,
            words,
            fixes=[SayRowsAre(None, later("Let Linreg decide"))],
            title=tr("The rows are taken as separate"),
        )
    if dependence.is_order_unknown:
        words = later(
            "Each row's error is much like that of the row before it (correlation {r}). What that means depends on "
            "how the rows are ordered, which the table doesn't say."
        )
        return Finding(None, tr(words, r=numerals.rounded(dependence.correlation, 2)), fixes=ORDER_ANSWERS)
    if dependence.few_groups:
        return _in_groups(fitted, dependence.few_groups)
    if dependence.kind:
        return _in_order(fitted)
    if not dependence.correlation > STREAKY:
        return Finding(
            False, tr("The residuals should not run in streaks, or differ between groups that are not in the model.")
        )
    if is_sorted_by_target(sample):
        words = later(
            "The residuals should not differ between groups that are not in the model. Their order says nothing, "
            "since the file is sorted by {target}."
        )
        return Finding(False, tr(words, target=sample.target.name))
    if not are_streaks(dependence.correlation, len(sample)):
        words = later(
            "Each row's error is somewhat like that of the row before it (correlation {r}), but with so few rows that "
            "may be chance."
        )
        advice = tr(words, r=numerals.rounded(dependence.correlation, 2))
        return Finding(False, advice, title=tr("The rows show only a weak sign of dependence"))
    return Finding(None, tr("With HC3 errors chosen, the order of the file is taken to mean nothing."))


def _in_groups(fitted: Fitted, grouping: Grouping) -> Finding:
    sample, column = fitted.sample, grouping.column
    advice = tr(
        "Rows with the same {column} are alike, so they tell less than as many separate rows would.", column=column.name
    )
    if column.key not in sample.table.positions:
        return Finding(True, advice, fixes=time_offers(sample))
    fixes: list[Fix] = []
    is_time = column is fitted.analysis.dependence.time
    if grouping.count <= _MOST_ADDED_LEVELS and not is_time and not _has_group_features(fitted, grouping):
        fixes.append(adding_groups(column.key, column.name, sample.spec.is_category(column)))
    return Finding(True, advice, column.key, fixes=[*fixes, *time_offers(sample)])


def _has_group_features(fitted: Fitted, grouping: Grouping) -> bool:
    """A level for each group would leave no effect to a feature that is constant within them, as a treatment is."""
    sample = fitted.sample
    _, first_rows, places = np.unique(grouping.codes, return_index=True, return_inverse=True)
    for key, feature in sample.terms.features.items():
        values = sample.feature_values(key)
        becomes_the_levels = key == grouping.column.key and not feature.is_category
        if not becomes_the_levels and np.array_equal(values, values[first_rows][places]):
            return True
    return False


def _in_order(fitted: Fitted) -> Finding:
    dependence = fitted.analysis.dependence
    if dependence.kind == ErrorKind.CHANGES:
        words = later(
            "The target drifts from row to row. Two things that both drift often look related, even when they are not."
        )
    else:
        words = later(
            "Each row's error is much like that of the row before it (correlation {r}), so the rows tell less than "
            "separate ones would."
        )
    advice = tr(words, r=numerals.rounded(dependence.correlation, 2))
    return Finding(True, advice, fixes=time_offers(fitted.sample) if dependence.time else [FIND_BETTER])


DEPENDENT_ROWS = Check(
    "dependent_rows",
    later("The rows seem independent"),
    later("The rows are not independent"),
    _examine,
    chart="in_order",
    unknown_title=later("Can't tell whether the rows are independent"),
)
