"""The checks and their fixes in the order of what helps, and what each fix did when it was tried."""

from collections.abc import Sequence
from dataclasses import replace

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.trials import Trial, awaits_trial, trial_of, tried_fixes
from linreg_gui.project.fixes import AddColumn

# As shares: a smaller change of the error is not worth a figure, nor a smaller fall of the median a mention.
_LEAST_TOLD, _NOTABLE_FALL_OF_MEDIAN = 0.01, 0.05
_TENFOLD_RISE, _NEARLY_ALL = 9, 0.99


def advised_checklist(fitted: Fitted) -> list[Outcome]:
    """The check whose fix helps most comes first. A fix that harms, or is yet to be tried, is not offered."""
    outcomes = [_with_best_fix_first(fitted, outcome) for outcome in checklist(fitted)]
    leader = min(outcomes, key=lambda outcome: _gain_of_check(fitted, outcome))
    place = outcomes.index(leader)
    if _gain_of_check(fitted, leader) < 0 and _may_go_before(fitted, leader, outcomes[:place]):
        outcomes.insert(0, outcomes.pop(place))
    return outcomes


def _may_go_before(fitted: Fitted, leader: Outcome, others: Sequence[Outcome]) -> bool:
    """Rows that stand out may be wrong, and the cause of a small or unsure gain. Then they are named first."""
    trial = trial_of(fitted, leader.finding.fixes[0])
    names_rows = any(outcome.finding.fired and outcome.finding.rows for outcome in others)
    return not names_rows or (trial is not None and trial.helps_throughout)


def _with_best_fix_first(fitted: Fitted, outcome: Outcome) -> Outcome:
    if not outcome.finding.fired:
        return outcome
    tried = [fix for fix in outcome.finding.fixes if not awaits_trial(fitted, fix)]
    harmful = [fix for fix in tried if _change_that_matters(fitted, fix) > 0]
    fixes = sorted((fix for fix in tried if fix not in harmful), key=lambda fix: _change_that_matters(fitted, fix))
    advice = sentences([outcome.finding.advice, *about_the_fixes(fitted, harmful)])
    return replace(outcome, finding=replace(outcome.finding, advice=advice, fixes=fixes))


def _gain_of_check(fitted: Fitted, outcome: Outcome) -> float:
    finding = outcome.finding
    return _change_that_matters(fitted, finding.fixes[0]) if finding.fired and finding.fixes else 0.0


def _change_that_matters(fitted: Fitted, fix: Fix) -> float:
    trial = trial_of(fitted, fix)
    return trial.change if trial and (trial.helps or trial.harms) else 0.0


def about_the_fixes(fitted: Fitted, fixes: Sequence[Fix]) -> list[str]:
    """A sentence for each of these that has been tried."""
    return [about_the_trial(fix, trial) for fix in fixes if (trial := trial_of(fitted, fix))]


def advice_lines(fitted: Fitted) -> list[str]:
    """For all that has been tried, the best first."""
    return [about_the_trial(fix, trial) for fix, trial in tried_fixes(fitted)]


def about_the_trial(fix: Fix, trial: Trial) -> str:
    if abs(trial.change) < _LEAST_TOLD:
        words = later("“{fix}” leaves the error on new rows about the same.")
    elif trial.change < -_NEARLY_ALL:
        words = later("“{fix}” lowers the error on new rows by over 99%.")
    elif trial.change < 0 and trial.is_clear:
        words = later("“{fix}” lowers the error on new rows by {share}.")
    elif trial.change < 0:
        words = later("“{fix}” lowers the error on new rows by {share}, which may be chance.")
    elif trial.change > _TENFOLD_RISE:
        words = later("“{fix}” makes the error on new rows over ten times as large.")
    elif trial.median_change < -_NOTABLE_FALL_OF_MEDIAN:
        words = later("“{fix}” raises the error on new rows by {share}, though the median miss falls by {fall}.")
    else:
        words = later("“{fix}” raises the error on new rows by {share}.")
    outcome = tr(words, fix=fix.label, share=share_text(trial.change), fall=share_text(trial.median_change))
    if trial.change <= -_LEAST_TOLD and isinstance(fix, AddColumn) and fix.formula.startswith("LAG("):
        return sentences([outcome, tr("That needs the last value to be known, and effects become short-run ones.")])
    return outcome


def share_text(change: float) -> str:
    """Two digits are all that an estimated error is good for."""
    return numerals.percent(float(f"{abs(change):.2g}"))
