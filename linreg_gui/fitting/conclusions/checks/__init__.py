"""The checklist, the most serious first. An item fires only on a fault that is both unlikely to be chance and large
enough to matter.
"""

from dataclasses import replace
from weakref import WeakKeyDictionary

from linreg_gui.base.i18n import language, tr
from linreg_gui.base.registry import instances_in
from linreg_gui.data.limits import MOST_SEARCHED
from linreg_gui.fitting.conclusions.checks.base import Check, Finding, Outcome
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.spec import SearchKind

CHECKS = instances_in(
    __name__,
    Check,
    "season",
    "outlier",
    "dependent_rows",
    "curve",
    "spread",
    "overlap",
    "few_rows",
)


_MADE: WeakKeyDictionary[Sample, dict[str, list[Outcome]]] = WeakKeyDictionary()


def checklist(fitted: Fitted) -> list[Outcome]:
    """For an exact fit. It is kept for each language, since its words are in it."""
    known = _MADE.setdefault(fitted.sample, {})
    if language() not in known:
        has_residuals = (
            not fitted.is_perfect
            and len(fitted.sample) >= fitted.sample.terms.unknowns * (not fitted.sample.spec.penalty) + 3
        )
        reason = tr("This can't be checked: the fit leaves too little error to examine.")
        none = Finding(None, reason if fitted.is_perfect else tr("There are too few rows to check this."))
        known[language()] = [
            Outcome(one, _examined(one, fitted) if has_residuals or not one.of_residuals else none)
            for one in CHECKS
            if one.applies(fitted)
        ]
    return known[language()]


def _examined(check: Check, fitted: Fitted) -> Finding:
    """A second search would find what the first did, and a very wide model can't be searched."""
    found, search = check.examine(fitted), fitted.sample.spec.search
    is_done = (search and search.kind == SearchKind.IMPROVE) or fitted.sample.terms.unknowns > MOST_SEARCHED
    return replace(found, fixes=[fix for fix in found.fixes if not (is_done and fix is FIND_BETTER)])
