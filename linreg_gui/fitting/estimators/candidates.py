"""Models side by side on the same rows and folds, and the candidates for a better one."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import stage
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme, folds_for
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


_TIE_SHARES = {Aim.SIMPLER: 1.02, Aim.RICHER: 0.95, Aim.STEADIER: 1.0}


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
    table, alike = lead.sample.table, [fitted for fitted in fits if fitted.sample.target is lead.sample.target]
    shared = np.logical_and.reduce([fitted.sample.used for fitted in alike])
    folds, errors = folds_for(lead.sample, lead.analysis.dependence), {}
    with suppress(Refusal):
        sample = lead.sample if shared.sum() == len(lead.sample) else draw_sample(table, lead.sample.spec, shared)
        folds = replace(folds, of_rows=folds.of_rows[shared[lead.sample.rows]])
        for fitted in alike:
            errors[fitted] = validate(fitted.sample.spec, sample, folds).errors
    known = np.isfinite(sum(errors.values(), np.zeros(1)))
    scale = np.ones(len(known)) if not errors or sample.weights is None else np.sqrt(sample.weights)
    errors = {fitted: (own * scale)[known] for fitted, own in errors.items() if known.sum() > 2}
    best = min(errors, key=lambda fitted: errors[fitted] @ errors[fitted], default=None)
    tied = [fitted for fitted in errors if best and not is_clearly_better(errors[best], errors[fitted])]
    contenders = [
        Contender(
            fitted,
            float(np.sqrt(np.mean(errors[fitted] ** 2))),
            Rank.WORSE if fitted not in tied else Rank.TIE if len(tied) > 1 else Rank.BEST,
        )
        if fitted in errors
        else Contender(fitted, math.nan, Rank.APART)
        for fitted in fits
    ]
    return Contest(contenders, int(known.sum()), folds.scheme)


def compare_models(project: Project, active: Fitted) -> tuple[list[Model], Contest]:
    """The models that can be fitted, and how they fare."""
    fits = {}
    for model in project.models:
        with suppress(Refusal):
            fits[model.id] = active if model.id == project.active else fit(model.spec, project.table)
    return [model for model in project.models if model.id in fits], contest(list(fits.values()), active)


def with_search(table: Table, spec: Spec, kind: SearchKind) -> Spec:
    """The search's result, unless it does worse on new rows than the model that it began with."""
    found = searched(draw_sample(table, start := spec.before_search), kind)
    if not found.search:
        return found
    fits = [fit(one, table) for one in (start, found)]
    old, new = contest(fits, fits[1]).contenders
    is_worse = new.rank == Rank.WORSE or (kind == SearchKind.IMPROVE and new.error > old.error)
    return start if is_worse else found


@dataclass(frozen=True, eq=False)
class Offer:
    aim: Aim
    current: Contender
    candidate: Contender


def better_models(current: Fitted) -> list[Offer]:
    """The candidates that earn their place against the current model, on the same folds."""
    table, own = current.sample.table, current.sample.spec
    start = replace(own.before_search, penalty=None)
    sample, specs = draw_sample(table, start, current.sample.used), []
    for aim, kind in ((Aim.SIMPLER, SearchKind.SELECT), (Aim.RICHER, SearchKind.IMPROVE)):
        if (found := searched(sample, kind)).search:
            specs.append((aim, found))
    is_shaky = not current.is_unique or current.analysis.overlaps or len(sample) < 15 * sample.terms.unknowns
    if is_shaky and sample.terms.unknowns > 2:
        specs += [(Aim.STEADIER, replace(start, penalty=Penalty(kind))) for kind in PenaltyKind]
    offers: dict[Aim, Offer] = {}
    for done, (aim, spec) in enumerate(specs):
        if replace(spec, automatic=own.automatic) == own:
            continue
        with suppress(Refusal), stage(done / len(specs)):
            # On the candidate's folds: streaks that its curves explain were no sign of an order.
            fitted = fit(spec, table)
            old, new = contest([current, fitted], fitted if aim == Aim.RICHER else current).contenders
            # In a tie the simpler model wins.
            is_good = new.rank == Rank.BEST or (new.rank == Rank.TIE and new.error < _TIE_SHARES[aim] * old.error)
            is_good &= new.error < fitted.analysis.validation.of_the_mean or (
                aim == Aim.STEADIER and not current.is_unique
            )
            if is_good and (aim not in offers or new.error < offers[aim].candidate.error):
                offers[aim] = Offer(aim, old, new)
    return list(offers.values())
