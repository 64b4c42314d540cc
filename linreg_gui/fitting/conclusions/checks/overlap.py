"""Do some features repeat others?"""

import numpy as np

from linreg_gui.base.i18n import MOST_CITED, all_of, sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.tied_columns import overlap_by_design, tied_keys
from linreg_gui.project.fixes import FIND_BETTER, DropColumn

_MOST_OFFERED, _MOST_UNDETERMINED = 2, 50


def _examine(fitted: Fitted) -> Finding:
    terms, overlaps = fitted.sample.terms, fitted.analysis.overlaps
    if len(terms.features) > 1 and terms.unknowns > len(fitted.sample):
        # Then any columns whatever follow from each other.
        return Finding(None, tr("There are too few rows to check this."))
    faults = [overlap for overlap in overlaps if not overlap_by_design(fitted.sample, overlap.keys)]
    keys = faults[0].keys if faults else _undetermined_keys(fitted)
    names = terms.column_names
    if len(keys) < 2 and not faults:
        if not overlaps:
            return Finding(False, tr("A VIF above 10 would mean that other features largely repeat one."))
        words = later("{names} overlap because one is calculated from the rest. That is no reason to remove any.")
        advice = tr(words, names=all_of([names[key] for key in overlaps[0].keys]))
        return Finding(False, advice, title=tr("Only calculated columns overlap"))
    if len(keys) > 1:
        words = later("{names} largely repeat each other, so their separate effects are unsure.")
    else:
        words = later("{names} largely follows from the other features, so its effect is unsure.")
    advice = tr(words, names=all_of([names[key] for key in keys[:MOST_CITED]]))
    tied = tied_keys(fitted.sample)
    removable = [key for key in keys if key not in tied]
    weakest = sorted(removable, key=lambda key: np.nan_to_num(fitted.analysis.columns[key].importance))[:_MOST_OFFERED]
    drops = [DropColumn(key, names[key]) for key in weakest] if len(names) > 1 else []
    if drops:
        advice = sentences([advice, tr("Remove a column only if the others can stand in for it.")])
    return Finding(True, advice, fixes=[*drops, FIND_BETTER])


def _undetermined_keys(fitted: Fitted) -> tuple[int, ...]:
    places = np.flatnonzero(~fitted.determined)[:_MOST_UNDETERMINED].tolist()
    terms = map(fitted.sample.terms.of_coefficient, places)
    return tuple(dict.fromkeys(key for term in terms if term for key in term.keys))


def can_overlap(fitted: Fitted) -> bool:
    """One feature has no other to repeat, though its own terms may repeat each other."""
    return len(fitted.sample.terms.features) > 1 or bool(fitted.analysis.overlaps)


OVERLAP = Check(
    "overlap",
    later("The features don't overlap much"),
    later("Some features overlap"),
    _examine,
    chart="vif",
    of_residuals=False,
    applies=can_overlap,
)
