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
    "calibration",
    "dependent_rows",
    "curve",
    "spread",
    "overlap",
    "few_rows",
)


_MADE: WeakKeyDictionary[Sample, dict[str, list[Outcome]]] = WeakKeyDictionary()
_FEWEST_SPARE_ROWS = 3


def checklist(fitted: Fitted) -> list[Outcome]:
    """For an exact fit. It is kept for each language, since its words are in it."""
    by_language = _MADE.setdefault(fitted.sample, {})
    if language() not in by_language:
        by_language[language()] = _outcomes(fitted)
    return by_language[language()]


def _outcomes(fitted: Fitted) -> list[Outcome]:
    outcomes = [Outcome(check, _finding(check, fitted)) for check in CHECKS if check.applies(fitted)]
    if not fitted.sample.family.predicts_a_chance:
        return outcomes
    return [outcome for outcome in outcomes if outcome.finding.fired or not outcome.check.is_weak_for_chances]


def _finding(check: Check, fitted: Fitted) -> Finding:
    sample = fitted.sample
    spare_rows = len(sample) if sample.spec.penalty else len(sample) - sample.terms.unknowns
    if check.of_residuals and fitted.is_perfect:
        return Finding(None, tr("This can't be checked: the fit leaves too little error to examine."))
    if check.of_residuals and spare_rows < _FEWEST_SPARE_ROWS:
        return Finding(None, tr("There are too few rows to check this."))
    finding = check.examine(fitted)
    if _is_worth_searching(sample):
        return finding
    return replace(finding, fixes=[fix for fix in finding.fixes if fix is not FIND_BETTER])


def _is_worth_searching(sample: Sample) -> bool:
    """A second search would find what the first did, and a very wide model can't be searched."""
    search = sample.spec.search
    return not (search and search.kind == SearchKind.IMPROVE) and sample.terms.unknowns <= MOST_SEARCHED
