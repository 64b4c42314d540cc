"""Tests and intervals where some columns tell the answers apart without a miss."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.covariance import dropped
from linreg_gui.model.inference import critical_t, f_test
from linreg_gui.model.likelihood.working import WorkingFit
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.spec import ErrorKind

SEPARATED = NoticeKind(
    "separated",
    Severity.WARNING,
    later_n(
        "The answers are separated by {columns}: for some values, every row gave the same one. The best fit would "
        "need an endless coefficient, so Firth's method holds it back. Its size is only a rough guess.",
        "Taken together, {columns} tell some rows' answers without a miss, as many terms easily do with few rows. The "
        "best fit would need endless coefficients, so Firth's method holds them back. Their sizes are only rough "
        "guesses.",
    ),
    lambda facts: [FIND_BETTER] if facts["count"] > 1 else [],
)
SEPARATED_ZEROS = NoticeKind(
    "separated_zeros",
    Severity.WARNING,
    later(
        "Some rows are separated by {columns}: every one of them is 0. The best fit would need an endless "
        "coefficient, so Firth's method holds it back. Its size is only a rough guess."
    ),
)
# A coefficient's test and interval take about so many steps. The work for all is held to a few seconds.
_STEPS_PER_PROFILE, _MOST_OPERATIONS, _OPERATIONS_PER_CALL = 60, 2e10, 5e5


def separation_notice(sample: Sample, fit: WorkingFit) -> Notice:
    terms = map(sample.terms.of_coefficient, np.flatnonzero(fit.runs_away).tolist())
    names = dict.fromkeys(sample.terms.column_names[key] for term in terms if term for key in term.keys)
    kind = SEPARATED if sample.family.predicts_a_chance else SEPARATED_ZEROS
    return kind(columns=list(names)[:MOST_CITED], count=len(names))


def with_profiles(errors: Errors, fit: WorkingFit) -> Errors:
    """Wald's figures give way to the penalised likelihood's, which only widen those that allow for groups or time.

    A large model gets them for the coefficients that ran away, and for as many others as there is time for.
    """
    firth, wald = fit.firth, errors.inference
    assert firth is not None
    affordable = max(int(_MOST_OPERATIONS / (_STEPS_PER_PROFILE * (firth.work + _OPERATIONS_PER_CALL))), 1)
    in_turn = np.argsort(~fit.runs_away, kind="stable")
    profiled = in_turn[fit.solution.determined[in_turn]][:affordable].tolist()

    @cache
    def likelihood_ratio_p(places: tuple[int, ...]) -> float:
        if fit.data.intercept and places == (0,):
            # `dropped` would test the level at the columns' means, and the intercept is that at their zeros.
            directions = firth.space.expanded[:1].T / np.linalg.norm(firth.space.expanded[0])
        else:
            directions, _ = dropped(firth.space, places)
        count = directions.shape[1]
        return f_test(firth.deviance_without(directions) / count, count, math.inf) if count else math.nan

    def test(places: Sequence[int]) -> float:
        if not any(at in profiled for at in places):
            return errors.test(places)
        p = likelihood_ratio_p(tuple(places))
        return p if is_classical else float(np.fmax(p, errors.test(places)))

    is_classical, critical = errors.kind == ErrorKind.CLASSICAL, float(critical_t(math.inf))
    p, low, high = wald.p.copy(), wald.low.copy(), wald.high.copy()
    for at in profiled:
        p[at] = test([at])
        bottom, top = (firth.bound(firth.space.expanded[at], side * critical) for side in (-1, 1))
        low[at], high[at] = (bottom, top) if is_classical else (np.fmin(bottom, low[at]), np.fmax(top, high[at]))
    return replace(errors, inference=replace(wald, p=p, low=low, high=high), test=test)
