"""Do some features repeat others?"""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.fixes import FIND_BETTER, DropColumn

_MOST_NAMED, _MOST_OFFERED, _MOST_UNDETERMINED = 7, 2, 50


def _examine(fitted: Fitted) -> Finding:
    terms, overlaps = fitted.sample.terms, fitted.analysis.overlaps
    if len(terms.features) > 1 and terms.unknowns > len(fitted.sample):
        # Then any columns whatever follow from each other.
        return Finding(None, tr("There are too few rows to check this."))
    keys = overlaps[0].keys if overlaps else _undetermined_keys(fitted)
    if len(keys) < 2 and not overlaps:
        return Finding(False, tr("A VIF above 10 would mean that other features largely repeat one."))
    names = terms.column_names
    if len(keys) > 1:
        words = later("{names} largely repeat each other, so their separate effects are unsure. Try removing one.")
    else:
        words = later("{names} largely follows from the other features, so its effect is unsure. Try removing it.")
    advice = tr(words, names=[names[key] for key in keys[:_MOST_NAMED]])
    weakest = sorted(keys, key=lambda key: np.nan_to_num(fitted.analysis.columns[key].importance))[:_MOST_OFFERED]
    drops = [DropColumn(key, names[key]) for key in weakest] if len(names) > 1 else []
    return Finding(True, advice, fixes=[*drops, FIND_BETTER])


def _undetermined_keys(fitted: Fitted) -> tuple[int, ...]:
    places = np.flatnonzero(~fitted.determined)[:_MOST_UNDETERMINED].tolist()
    terms = map(fitted.sample.terms.of_coefficient, places)
    return tuple(dict.fromkeys(key for term in terms if term for key in term.keys))


OVERLAP = Check(
    "overlap",
    later("The features don't overlap much"),
    later("Some features overlap"),
    _examine,
    chart="vif",
    of_residuals=False,
)
