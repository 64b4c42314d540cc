"""What a reader needs first: how far off predictions will be, what matters most, and the most serious doubt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, Notice, RunCommand, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.findings import ROWS_SKIPPED
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme
from linreg_gui.fitting.results import Results
from linreg_gui.project.storage.meanings import ISBLANK_CHANGED, LAG_CHANGED
from linreg_gui.wording.amounts import target_gap
from linreg_gui.wording.explanation import SIGNIFICANCE

SEE_CHECKS = RunCommand("check", later("Details"))
_CHANGED_RESULTS = LAG_CHANGED, ISBLANK_CHANGED
_NEGLIGIBLE, _CLEARLY_MORE, _MOST_RANKED = 0.001, 1.25, 3


@dataclass(frozen=True)
class Doubt:
    headline: str
    details: str = ""
    fixes: Sequence[Fix] = ()


def verdict_sentences(fitted: Fitted) -> list[str]:
    return [line for line in (about_new_rows(fitted), ranking(fitted)) if line]


def predicts_nothing(fitted: Fitted) -> bool:
    found = fitted.analysis.validation
    return found.error >= 0.99 * found.of_the_mean


def about_new_rows(fitted: Fitted) -> str:
    found, sample = fitted.analysis.validation, fitted.sample
    if np.isfinite(found.errors).sum() < max(3, 0.4 * len(sample)) or not math.isfinite(found.error):
        return tr("There are too few rows to tell how well it predicts new ones.")
    if found.error <= 1e-12 * found.of_the_mean:
        return tr("Each row is predicted exactly by the others.")
    facts = {"error": target_gap(sample, found.error), "guess": target_gap(sample, found.of_the_mean)}
    if predicts_nothing(fitted):
        return tr("It predicts no better than guessing the mean: off by {error}, against {guess}.", **facts)
    if found.scheme == Scheme.GROUPS:
        group = fitted.analysis.dependence.groupings[0].column.name
        return tr("For a new {group}, typically off by {error}; guessing the mean, by {guess}.", group=group, **facts)
    if found.scheme == Scheme.FORWARD:
        return tr("On later rows, typically off by {error}; guessing the mean, by {guess}.", **facts)
    return tr("On new rows, typically off by {error}; guessing the mean, by {guess}.", **facts)


def importances(fitted: Fitted) -> list[tuple[str, float, bool]]:
    """Each column's name, the R² lost without it, and whether that is more than chance. Those that overlap count as
    one.
    """
    analysis, names = fitted.analysis, fitted.sample.terms.column_names
    joined, anova = {key for one in analysis.overlaps for key in one.keys}, analysis.classical.anova

    def is_clear(keys: Sequence[int], importance: float, p: float) -> bool:
        """Without a test, it must explain several times what so many terms would by chance."""
        chance = sum(len(fitted.sample.terms.of_column[key]) for key in keys) * anova.residual_ms / anova.total_ss
        return p < SIGNIFICANCE if math.isfinite(p) else importance > 4 * chance

    found = [
        (names[key], one.importance, is_clear([key], one.importance, one.p))
        for key, one in analysis.columns.items()
        if key not in joined
    ]
    for overlap in analysis.overlaps:
        name = tr(" & ").join([*(names[key] for key in overlap.keys[:3]), *"…" * (len(overlap.keys) > 3)])
        found.append((name, overlap.importance, is_clear(overlap.keys, overlap.importance, overlap.p)))
    return sorted((one for one in found if math.isfinite(one[1])), key=lambda one: -one[1])


def ranking(fitted: Fitted) -> str:
    if len(fitted.sample.terms.features) < 2 or predicts_nothing(fitted) or not (every := importances(fitted)):
        return ""
    if not (
        clear := [(name, loss) for name, loss, is_clear in every if is_clear and loss > _NEGLIGIBLE * (1 - fitted.r2)]
    ):
        return tr("No column stands out from chance by itself.")
    leaders = [name for name, loss in clear[:_MOST_RANKED] if _CLEARLY_MORE * loss > clear[0][1]]
    others = [name for name, _ in clear[len(leaders) : _MOST_RANKED]]
    if len(every) == 1:
        return ""
    if len(leaders) > 1:
        return tr("Most important, about equally: {names}.", names=leaders)
    if others:
        return tr("Most important: {name}, then {others}.", name=leaders[0], others=others)
    return tr("Most important: {name}.", name=leaders[0])


def doubts(results: Results) -> list[Doubt]:
    """The most serious first: a changed result, open questions, faults of the fit, failed checks, and the rest."""

    def is_urgent(notice: Notice) -> bool:
        if notice.kind in _CHANGED_RESULTS:
            return True
        return notice.severity == Severity.QUESTION or (
            notice in results.exact.notices and notice.kind is not ROWS_SKIPPED
        )

    notices = sorted(
        (one for one in results.notices if one.severity != Severity.REMARK),
        key=lambda one: (one.kind not in _CHANGED_RESULTS, one.severity.rank),
    )
    urgent, others = (
        [Doubt(one.text, fixes=one.fixes) for one in notices if is_urgent(one) == kind] for kind in (True, False)
    )
    failed = [
        Doubt(tr("{title}.", title=one.title), one.finding.advice, [*one.finding.fixes[:1], SEE_CHECKS])
        for one in checklist(results.exact)
        if one.finding.fired
    ]
    return [*urgent, *failed, *others]
