"""Models side by side on the same rows and folds, and the candidates for a better one."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import stage
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Folds, Scheme, folds_for
from linreg_gui.fitting.estimators.entry import fit, validate
from linreg_gui.fitting.estimators.search import searched
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.search import is_clearly_better
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project
from linreg_gui.project.spec import SearchKind, Spec


class Aim(StrEnum):
    SIMPLER = auto()
    RICHER = auto()
    STEADIER = auto()


# In a tie the simpler model wins: a candidate's error must be below this share of the current one.
_TIE_SHARES = {Aim.SIMPLER: 1.02, Aim.RICHER: 0.95, Aim.STEADIER: 1.0}
# With fewer rows for each term, a penalty is worth trying.
_AMPLE_ROWS_PER_TERM = 15
_FEWEST_COMPARED = 3


class Rank(StrEnum):
    BEST = auto()
    TIE = auto()
    WORSE = auto()
    APART = auto()
    """It predicts another target, or has too few rows in common."""


@dataclass(frozen=True, eq=False)
class Contender:
    fitted: Fitted
    error: float
    """On the rows that all contenders predict."""
    rank: Rank


@dataclass(frozen=True, eq=False)
class Contest:
    contenders: list[Contender]
    rows: int
    scheme: Scheme


def contest(fits: Sequence[Fitted], lead: Fitted) -> Contest:
    """All that have the target of `lead`, on its folds."""
    folds = folds_for(lead.sample, lead.analysis.dependence)
    errors = _scaled_errors([fitted for fitted in fits if fitted.sample.target is lead.sample.target], lead, folds)
    is_predicted = np.isfinite(sum(errors.values(), np.zeros(1)))
    rows = int(is_predicted.sum())
    if not errors or rows < _FEWEST_COMPARED:
        ranked = {}
    else:
        ranked = _ranked({fitted: by_row[is_predicted] for fitted, by_row in errors.items()})
    return Contest([ranked.get(fitted, Contender(fitted, math.nan, Rank.APART)) for fitted in fits], rows, folds.scheme)


def _scaled_errors(fits: Sequence[Fitted], lead: Fitted, folds: Folds) -> dict[Fitted, Array]:
    """On the rows that all of them use, times the roots of the weights."""
    shared = np.logical_and.reduce([fitted.sample.used for fitted in fits])
    sample, errors = lead.sample, {}
    folds = replace(folds, of_rows=folds.of_rows[shared[sample.rows]])
    with suppress(Refusal):
        if shared.sum() != len(sample):
            sample = draw_sample(sample.table, sample.spec, shared)
        scale = 1 if sample.weights is None else np.sqrt(sample.weights)
        for fitted in fits:
            errors[fitted] = validate(fitted.sample.spec, sample, folds).errors * scale
    return errors


def _ranked(errors: dict[Fitted, Array]) -> dict[Fitted, Contender]:
    best = min(errors.values(), key=lambda by_row: by_row @ by_row)
    tied = [fitted for fitted in errors if not is_clearly_better(best, errors[fitted])]
    top_rank = Rank.TIE if len(tied) > 1 else Rank.BEST
    return {
        fitted: Contender(fitted, float(np.sqrt(np.mean(by_row**2))), top_rank if fitted in tied else Rank.WORSE)
        for fitted, by_row in errors.items()
    }


def compare_models(project: Project, active: Fitted) -> tuple[list[Model], Contest]:
    """The models that can be fitted, and how they fare."""
    fits = {}
    for model in project.models:
        with suppress(Refusal):
            fits[model.id] = active if model.id == project.active else fit(model.spec, project.table)
    return [model for model in project.models if model.id in fits], contest(list(fits.values()), active)


def with_search(table: Table, spec: Spec, kind: SearchKind) -> Spec:
    """The search's result, unless it does worse on new rows than the model that it began with."""
    start = spec.before_search
    result = searched(draw_sample(table, start), kind)
    if not result.search:
        return result
    fits = [fit(start, table), fit(result, table)]
    old, new = contest(fits, fits[1]).contenders
    is_worse = new.rank == Rank.WORSE or (kind == SearchKind.IMPROVE and new.error > old.error)
    return start if is_worse else result


@dataclass(frozen=True, eq=False)
class Offer:
    aim: Aim
    current: Contender
    candidate: Contender


def better_models(current: Fitted) -> list[Offer]:
    """The candidates that earn their place against the current model, on the same folds."""
    table, current_spec = current.sample.table, current.sample.spec
    candidates = _candidate_specs(current)
    offers: dict[Aim, Offer] = {}
    for done, (aim, spec) in enumerate(candidates):
        if replace(spec, automatic=current_spec.automatic) == current_spec:
            continue
        with suppress(Refusal), stage(done / len(candidates)):
            fitted = fit(spec, table)
            # A richer one's own folds: streaks that its curves explain were no sign of an order.
            lead = fitted if aim == Aim.RICHER else current
            offer = Offer(aim, *contest([current, fitted], lead).contenders)
            if _is_worth_making(offer) and (aim not in offers or offer.candidate.error < offers[aim].candidate.error):
                offers[aim] = offer
    return list(offers.values())


def _candidate_specs(current: Fitted) -> list[tuple[Aim, Spec]]:
    start = replace(current.sample.spec.before_search, penalty=None)
    sample = draw_sample(current.sample.table, start, current.sample.used)
    candidates = []
    for aim, kind in ((Aim.SIMPLER, SearchKind.SELECT), (Aim.RICHER, SearchKind.IMPROVE)):
        spec = searched(sample, kind)
        if spec.search:
            candidates.append((aim, spec))
    has_few_rows = len(sample) < _AMPLE_ROWS_PER_TERM * sample.terms.unknowns
    is_shaky = not current.is_unique or current.analysis.overlaps or has_few_rows
    if is_shaky and sample.terms.unknowns > 2:
        candidates += [(Aim.STEADIER, replace(start, penalty=Penalty(kind))) for kind in PenaltyKind]
    return candidates


def _is_worth_making(offer: Offer) -> bool:
    old, new = offer.current, offer.candidate
    wins_tie = new.rank == Rank.TIE and new.error < _TIE_SHARES[offer.aim] * old.error
    beats_guessing = new.error < new.fitted.analysis.validation.of_the_mean
    makes_answer_unique = offer.aim == Aim.STEADIER and not old.fitted.is_unique
    return (new.rank == Rank.BEST or wins_tie) and (beats_guessing or makes_answer_unique)
