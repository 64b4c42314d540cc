"""The candidates for a better model."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from weakref import WeakKeyDictionary

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import stage
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.contest import Contender, Rank, contest
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.estimators.search import searched
from linreg_gui.fitting.sample import Sample, draw_sample
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.spec import SearchKind, Spec

SEARCH_FOUND_NOTHING = NoticeKind(
    "search_found_nothing",
    Severity.REMARK,
    later(
        "The search kept the model that it began with. It only drops or reshapes the columns in use, and only on "
        "strong evidence, so a fix that a check offers may still predict better."
    ),
)


class Aim(StrEnum):
    SIMPLER = auto()
    RICHER = auto()
    STEADIER = auto()


# In a tie the simpler model wins: a candidate's error must be below this share of the current one.
_TIE_SHARES = {Aim.SIMPLER: 1.02, Aim.RICHER: 0.95, Aim.STEADIER: 1.0}
# Most of a chance's error is the luck of each row, which no model removes.
_TIE_SHARES_OF_CHANCE = _TIE_SHARES | {Aim.RICHER: 0.99}
# With fewer rows for each term, a penalty is worth trying.
_AMPLE_ROWS_PER_TERM = 15
_CHANGES_BY_SEARCH: WeakKeyDictionary[Sample, float] = WeakKeyDictionary()


def with_search(table: Table, spec: Spec, kind: SearchKind) -> Spec:
    """The search's result, unless it does worse on new rows than the model that it began with."""
    start = spec.before_search
    result = searched(draw_sample(table, start), kind)
    if not result.search:
        return result
    fits = [fit(start, table), fit(result, table)]
    old, new = contest(fits, fits[1]).contenders
    is_worse = new.rank in (Rank.WORSE, Rank.PERHAPS_WORSE) or (kind == SearchKind.IMPROVE and new.error > old.error)
    return start if is_worse else result


def change_by_search(fitted: Fitted) -> float:
    """In the error on new rows, as a share of that of the model that the search began with. 0 if it can't be told."""
    sample = fitted.sample
    if sample not in _CHANGES_BY_SEARCH:
        change = 0.0
        with suppress(Refusal):
            old, new = contest([fit(sample.spec.before_search, sample.table), fitted], fitted).contenders
            if old.error > 0 and new.error > 0:
                change = new.error / old.error - 1
        _CHANGES_BY_SEARCH[sample] = change
    return _CHANGES_BY_SEARCH[sample]


@dataclass(frozen=True, eq=False)
class Offer:
    aim: Aim
    current: Contender
    candidate: Contender


def better_models(current: Fitted) -> list[Offer]:
    """The candidates that earn their place against the current model, on the same rows."""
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
    tie_shares = _TIE_SHARES_OF_CHANCE if old.fitted.sample.family.predicts_a_chance else _TIE_SHARES
    wins_tie = new.rank == Rank.TIE and new.error < tie_shares[offer.aim] * old.error
    beats_guessing = new.error < new.fitted.analysis.validation.of_the_mean
    makes_answer_unique = offer.aim == Aim.STEADIER and not old.fitted.is_unique
    return (new.rank in (Rank.BEST, Rank.PERHAPS_BEST) or wins_tie) and (beats_guessing or makes_answer_unique)
