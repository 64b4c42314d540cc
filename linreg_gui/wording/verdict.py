"""What a reader needs first: how far off predictions will be, what matters most, and the most serious doubt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.i18n import all_of, sentences, tr, trn
from linreg_gui.base.notices import Fix, Notice, RunCommand, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.findings import PREDICTED_OUTSIDE, ROWS_SKIPPED
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme
from linreg_gui.fitting.conclusions.worst_misses import worst_misses
from linreg_gui.fitting.results import Results
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.storage.meanings import ISBLANK_CHANGED, LAG_CHANGED
from linreg_gui.wording.advice import about_the_fixes, advised_checklist
from linreg_gui.wording.amounts import target_gap
from linreg_gui.wording.column_words import SIGNIFICANCE
from linreg_gui.wording.ranking import about_the_ranking, ranks_beyond_chance

SEE_CHECKS = RunCommand("check", later("Details"))
_CHANGED_RESULTS = LAG_CHANGED, ISBLANK_CHANGED
# An error above this share of that of guessing the mean is no better; one below the second is mere rounding.
_NO_BETTER, _NO_ERROR = 0.99, 1e-12
# The error on new rows is told only if so many rows, and such a share of them, could be predicted.
_FEWEST_VALIDATED, _LEAST_SHARE_VALIDATED = 3, 0.4
# With this many rows more than coefficients, it is not for lack of rows that few could be predicted.
_AMPLE_SPARE_ROWS = 20
# As a share of the variation that the model leaves.
_NEGLIGIBLE = 0.001
# Without a test, a column must explain so many times what its terms would by chance.
_TIMES_CHANCE = 4
# One column leads only if it is so many times as important as the next.
_CLEARLY_MORE = 1.25
_MOST_RANKED, _MOST_JOINED = 3, 3


@dataclass(frozen=True)
class Importance:
    """Of a column, or of several that overlap."""

    name: str
    loss: float
    """The R² lost without it."""
    is_clear: bool
    """Whether that is more than chance."""
    is_tested: bool
    """Whether it has a p-value."""


@dataclass(frozen=True)
class Doubt:
    headline: str
    details: str = ""
    fixes: Sequence[Fix] = ()


def verdict_sentences(fitted: Fitted) -> list[str]:
    return [line for line in (about_new_rows(fitted), _about_worst_misses(fitted), ranking(fitted)) if line]


def predicts_nothing(fitted: Fitted) -> bool:
    validation, chances = fitted.analysis.validation, fitted.analysis.ranking
    if chances and math.isfinite(chances.auc):
        return not ranks_beyond_chance(fitted)
    return validation.error >= _NO_BETTER * validation.of_the_mean


def about_new_rows(fitted: Fitted) -> str:
    validation, sample = fitted.analysis.validation, fitted.sample
    if not _is_validated(fitted):
        return _why_not_validated(fitted)
    if about_chances := about_the_ranking(fitted):
        return sentences(about_chances)
    if validation.error <= _NO_ERROR * validation.of_the_mean:
        return tr("Each row is predicted exactly by the others.")
    facts = {
        "error": target_gap(sample, validation.error),
        "median": target_gap(sample, validation.median),
        "guess": target_gap(sample, validation.of_the_mean),
    }
    if predicts_nothing(fitted):
        words = later(
            "It predicts no better than guessing the mean: off by {error} (half are within {median}), against {guess}."
        )
    elif validation.scheme == Scheme.GROUPS:
        facts["group"] = fitted.analysis.dependence.groupings[0].column.name
        words = later(
            "For a new {group}, typically off by {error} (half are within {median}); guessing the mean, by {guess}."
        )
    elif validation.scheme == Scheme.FORWARD and fitted.analysis.dependence.is_order_unknown:
        words = later(
            "On rows further down, typically off by {error} (half are within {median}); guessing the mean, by {guess}."
        )
    elif validation.scheme == Scheme.FORWARD:
        words = later(
            "On later rows, typically off by {error} (half are within {median}); guessing the mean, by {guess}."
        )
    else:
        words = later(
            "On new rows, typically off by {error} (half are within {median}); guessing the mean, by {guess}."
        )
    return tr(words, **facts)


def _about_worst_misses(fitted: Fitted) -> str:
    validation, sample = fitted.analysis.validation, fitted.sample
    if not _is_validated(fitted) or validation.error <= _NO_ERROR * validation.of_the_mean:
        return ""
    if sample.family.predicts_a_chance or (worst := worst_misses(fitted)) is None:
        return ""
    error = target_gap(sample, worst.error_elsewhere)
    if worst.group:
        words = later("Most of the error is from {group} = {value}; elsewhere it is {error}.")
        return tr(words, group=worst.group.name, value=worst.group.shown(int(worst.rows[0])), error=error)
    return trn(
        "Most of the error is from row {rows}; elsewhere it is {error}.",
        "Most of the error is from rows {rows}; elsewhere it is {error}.",
        len(worst.rows),
        rows=sample.table.cite(worst.rows),
        error=error,
    )


def about_the_median(fitted: Fitted) -> str:
    if not _is_validated(fitted) or fitted.sample.family.predicts_a_chance:
        return ""
    median = target_gap(fitted.sample, fitted.analysis.validation.median)
    return tr("Half of the misses on new rows are within {median}.", median=median)


def _is_validated(fitted: Fitted) -> bool:
    validation = fitted.analysis.validation
    needed = max(_FEWEST_VALIDATED, _LEAST_SHARE_VALIDATED * len(fitted.sample))
    return np.isfinite(validation.errors).sum() >= needed and math.isfinite(validation.error)


def _why_not_validated(fitted: Fitted) -> str:
    validation, sample = fitted.analysis.validation, fitted.sample
    if len(sample) < sample.terms.unknowns + _AMPLE_SPARE_ROWS:
        return tr("There are too few rows to tell how well it predicts new ones.")
    if math.isinf(validation.error):
        return tr("Some of its predictions for new rows are off by more than can be calculated.")
    if validation.scheme == Scheme.FORWARD:
        words = later(
            "How well it predicts can't be told: only {count} of {rows} rows could be predicted from earlier ones."
        )
    else:
        words = later("How well it predicts can't be told: only {count} of {rows} rows could be predicted from others.")
    return tr(words, count=int(np.isfinite(validation.errors).sum()), rows=len(sample))


def importances(fitted: Fitted) -> list[Importance]:
    """The most important first. Columns that overlap count as one."""
    analysis = fitted.analysis
    overlapping = {key for overlap in analysis.overlaps for key in overlap.keys}
    ranked = [
        _importance(fitted, [key], column.importance, column.p)
        for key, column in analysis.columns.items()
        if key not in overlapping and math.isfinite(column.importance)
    ]
    ranked += [_importance(fitted, overlap.keys, overlap.importance, overlap.p) for overlap in analysis.overlaps]
    return sorted((entry for entry in ranked if math.isfinite(entry.loss)), key=lambda entry: -entry.loss)


def _importance(fitted: Fitted, keys: Sequence[int], loss: float, p: float) -> Importance:
    terms, anova = fitted.sample.terms, fitted.analysis.classical.anova
    names = [terms.column_names[key] for key in keys[:_MOST_JOINED]]
    if len(keys) > _MOST_JOINED:
        names.append(tr("{count} more", count=len(keys) - _MOST_JOINED))
    if math.isfinite(p):
        is_clear = p < SIGNIFICANCE
    else:
        by_chance = sum(len(terms.of_column[key]) for key in keys) * anova.residual_ms / anova.total_ss
        is_clear = loss > _TIMES_CHANCE * by_chance
    return Importance(tr(" & ").join(names), loss, is_clear, math.isfinite(p))


def ranking(fitted: Fitted) -> str:
    if len(fitted.sample.terms.features) < 2 or predicts_nothing(fitted):
        return ""
    ranked = importances(fitted)
    clear = [entry for entry in ranked if entry.is_clear and entry.loss > _NEGLIGIBLE * (1 - fitted.r2)]
    if ranked and not clear and all(entry.is_tested for entry in ranked):
        return tr("No column stands out from chance by itself.")
    if len(ranked) < 2 or not clear:
        return ""
    leaders = [entry.name for entry in clear[:_MOST_RANKED] if _CLEARLY_MORE * entry.loss > clear[0].loss]
    if len(leaders) > 1:
        return tr("Most important, about equally: {names}.", names=all_of(leaders))
    if others := [entry.name for entry in clear[1:_MOST_RANKED]]:
        return tr("Most important: {name}, then {others}.", name=leaders[0], others=all_of(others))
    return tr("Most important: {name}.", name=leaders[0])


def doubts(results: Results) -> list[Doubt]:
    """The most serious first: a changed result, open questions, faults of the fit, failed checks, and the rest.

    A question about a column that the model doesn't use is among the rest.
    """
    notices = [notice for notice in results.notices if notice.severity != Severity.REMARK]
    notices.sort(key=lambda notice: (notice.kind not in _CHANGED_RESULTS, notice.severity.rank))
    urgent, others = list[Doubt](), list[Doubt]()
    for notice in notices:
        doubt = Doubt(notice.text, fixes=notice.fixes)
        if _is_urgent(notice, results.exact):
            urgent.append(doubt)
        else:
            others.append(doubt)
    fitted = results.exact
    failed = [_failed_check(fitted, outcome) for outcome in advised_checklist(fitted) if outcome.finding.fired]
    return [*urgent, *failed, *others]


def _failed_check(fitted: Fitted, outcome: Outcome) -> Doubt:
    best = outcome.finding.fixes[:1]
    headline = sentences([tr("{title}.", title=outcome.title), *about_the_fixes(fitted, best)])
    return Doubt(headline, outcome.finding.advice, [*best, SEE_CHECKS])


def _is_urgent(notice: Notice, fitted: Fitted) -> bool:
    if notice.kind in _CHANGED_RESULTS:
        return True
    if notice.severity == Severity.QUESTION:
        about = notice.params.get("keys")
        return not about or not _columns_relied_on(fitted).isdisjoint(about)
    return notice in fitted.notices and notice.kind not in (ROWS_SKIPPED, PREDICTED_OUTSIDE)


def _columns_relied_on(fitted: Fitted) -> set[int]:
    """With those that filter, weigh, group or order the rows."""
    table, spec, dependence = fitted.sample.table, fitted.sample.spec, fitted.analysis.dependence
    keys = [*spec.keys, *spec.supporting_keys(table), *(grouping.column.key for grouping in dependence.groupings)]
    if dependence.kind and dependence.order and dependence.order.column:
        keys.append(dependence.order.column.key)
    return {source for key in keys for source in source_keys(table, key)}
