"""Models side by side: which predicts new rows best, and their tests under one kind of standard errors."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Refusal
from linreg_gui.data.formats import Role
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme, folds_for
from linreg_gui.fitting.estimators.entry import fit, validate
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.model.search import is_clearly_better
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project
from linreg_gui.project.spec import ErrorKind

_FEWEST_COMPARED = 3
# Errors further apart than this ratio are never called a tie, however unsure the difference is.
_WIDEST_TIE = 1.05
_MOST_CAUTIOUS_FIRST = ErrorKind.CHANGES, ErrorKind.CLUSTER, ErrorKind.TIME, ErrorKind.HC3, ErrorKind.CLASSICAL


class Rank(StrEnum):
    BEST = auto()
    PERHAPS_BEST = auto()
    """Well ahead, but by a difference that may be chance."""
    TIE = auto()
    PERHAPS_WORSE = auto()
    WORSE = auto()
    APART = auto()
    """It predicts another target, or has too few rows in common."""


@dataclass(frozen=True, eq=False)
class Contender:
    """Its two figures are on the rows that all contenders predict, and serve only to compare them."""

    fitted: Fitted
    rank: Rank
    error: float = math.nan
    median: float = math.nan

    @property
    def stated_error(self) -> float:
        """The model's one error on new rows, as every page shows it."""
        return self.fitted.analysis.validation.error


@dataclass(frozen=True, eq=False)
class Contest:
    contenders: list[Contender]
    rows: int
    scheme: Scheme

    @property
    def mixes_units(self) -> bool:
        """As a chance and a line through the answers 0 and 100 do."""
        return len({_unit(contender.fitted) for contender in self.contenders if contender.rank != Rank.APART}) > 1

    @property
    def goes_by_stated_errors(self) -> bool:
        ranked = (contender for contender in self.contenders if contender.rank != Rank.APART)
        return all(math.isclose(contender.error, contender.stated_error) for contender in ranked)


def contest(fits: Sequence[Fitted], lead: Fitted) -> Contest:
    """All that have the target of `lead`. Unless all were validated alike, they are validated again on its folds."""
    rivals = [fitted for fitted in fits if fitted.sample.target is lead.sample.target]
    if all(_is_validated_alike(fitted, lead) for fitted in rivals):
        errors = {fitted: fitted.analysis.validation.errors for fitted in rivals}
        scheme, weights = lead.analysis.validation.scheme, lead.sample.weights
    else:
        errors, scheme, weights = _validated_on_shared_rows(rivals, lead)
    errors = {fitted: by_row * (_unit(fitted) / _unit(lead)) for fitted, by_row in errors.items()}
    is_predicted = np.isfinite(sum(errors.values(), np.zeros(1)))
    rows, ranked = int(is_predicted.sum()), {}
    if errors and rows >= _FEWEST_COMPARED:
        scale = 1 if weights is None else np.sqrt(weights[is_predicted] / weights[is_predicted].mean())
        ranked = _ranked({fitted: by_row[is_predicted] * scale for fitted, by_row in errors.items()})
    return Contest([ranked.get(fitted, Contender(fitted, Rank.APART)) for fitted in fits], rows, scheme)


def _unit(fitted: Fitted) -> float:
    """Of its errors, in the target's. For a chance that is the gap between the two numbers that are the answers."""
    no, yes = fitted.sample.answer_numbers
    return abs(yes - no)


def _is_validated_alike(fitted: Fitted, lead: Fitted) -> bool:
    if not np.array_equal(fitted.sample.used, lead.sample.used):
        return False
    scheme = lead.analysis.validation.scheme
    if fitted.analysis.validation.scheme != scheme:
        return False
    return scheme != Scheme.GROUPS or _group_key(fitted) == _group_key(lead)


def _group_key(fitted: Fitted) -> int | None:
    groupings = fitted.analysis.dependence.groupings
    return groupings[0].column.key if groupings else None


def _validated_on_shared_rows(fits: Sequence[Fitted], lead: Fitted) -> tuple[dict[Fitted, Array], Scheme, Array | None]:
    """Each one's errors on the rows that all of them use, the kind of folds, and the weights of those rows."""
    shared = np.logical_and.reduce([fitted.sample.used for fitted in (lead, *fits)])
    is_shared = shared[lead.sample.rows]
    folds = folds_for(lead.sample, lead.analysis.dependence)
    folds = replace(folds, of_rows=folds.of_rows[is_shared])
    errors = {}
    for fitted in fits:
        spec = fitted.sample.spec
        with suppress(Refusal):
            errors[fitted] = validate(spec, draw_sample(fitted.sample.table, spec, shared), folds).errors
    weights = lead.sample.weights
    return errors, folds.scheme, None if weights is None else weights[is_shared]


@np.errstate(over="ignore", invalid="ignore")
def _ranked(errors: dict[Fitted, Array]) -> dict[Fitted, Contender]:
    """A model of logarithms can miss a far row by more than can be squared."""
    sizes = {fitted: float(np.sqrt(np.mean(by_row**2))) for fitted, by_row in errors.items()}
    best = min(sizes, key=sizes.__getitem__)
    ranks = {}
    for fitted in errors.keys() - {best}:
        if is_clearly_better(errors[best], errors[fitted]):
            ranks[fitted] = Rank.WORSE
        else:
            ranks[fitted] = Rank.TIE if sizes[fitted] <= _WIDEST_TIE * sizes[best] else Rank.PERHAPS_WORSE
    if Rank.TIE in ranks.values():
        ranks[best] = Rank.TIE
    else:
        ranks[best] = Rank.PERHAPS_BEST if Rank.PERHAPS_WORSE in ranks.values() else Rank.BEST
    return {
        fitted: Contender(fitted, ranks[fitted], sizes[fitted], float(np.median(np.abs(by_row))))
        for fitted, by_row in errors.items()
    }


def compare_models(project: Project, active: Fitted) -> tuple[list[Model], Contest]:
    """The models that can be fitted, and how they fare."""
    fits = {}
    for model in project.models:
        with suppress(Refusal):
            fits[model.id] = active if model.id == project.active else fit(model.spec, project.table)
    return [model for model in project.models if model.id in fits], contest(list(fits.values()), active)


@dataclass(frozen=True, eq=False)
class SharedTests:
    """Under different kinds of errors, a p-value could move between two models for that reason alone."""

    kind: ErrorKind
    errors: dict[Fitted, Errors]
    """Of each model that can have this kind."""
    is_chosen: bool = False
    """By the user, for the table."""
    grouped_by: str = ""
    """The column, for clustered errors."""
    entered_later: str = ""
    """A category by which a smaller model is clustered on its own pages, though not here: a larger model holds it."""


def shared_tests(fits: Sequence[Fitted], chosen: ErrorKind = ErrorKind.AUTO) -> SharedTests | None:
    """Unless one is chosen, under the most cautious kind that any model needs. None if none of them has tests."""
    tested = [fitted for fitted in fits if fitted.sample.spec.has_tests]
    if not tested:
        return None
    is_chosen = chosen != ErrorKind.AUTO
    omitted = {fitted: name for fitted in tested if (name := _merely_omitted(fitted, tested))}
    deciding = [fitted for fitted in tested if fitted not in omitted]
    neediest = min(deciding, key=lambda fitted: _MOST_CAUTIOUS_FIRST.index(fitted.analysis.errors.kind))
    kind, shared = chosen if is_chosen else neediest.analysis.errors.kind, {}
    for fitted in tested:
        with suppress(Refusal):
            errors = _with_errors(kind, neediest, fitted).analysis.errors
            if errors.kind == kind:
                shared[fitted] = errors
    groupings = neediest.analysis.dependence.groupings if kind == ErrorKind.CLUSTER else ()
    grouped_by = groupings[0].column.name if groupings else ""
    return SharedTests(kind, shared, is_chosen, grouped_by, next(iter(omitted.values()), ""))


def _merely_omitted(fitted: Fitted, fits: Sequence[Fitted]) -> str:
    """The name of the category that it is clustered by only because it leaves that to a larger model, if there is one.

    Subjects, and groups that the user asked for, stay a reason to cluster.
    """
    sample, table, key = fitted.sample, fitted.sample.table, _group_key(fitted)
    is_automatic = sample.spec.errors == ErrorKind.AUTO and sample.spec.named_column(table, Role.GROUP) is None
    if not is_automatic or fitted.analysis.errors.kind != ErrorKind.CLUSTER or key is None:
        return ""
    for larger in (other.sample for other in fits):
        feature = larger.terms.features.get(key)
        is_larger = larger.target is sample.target and larger.terms.unknowns > sample.terms.unknowns
        if is_larger and feature and feature.is_category and not traits_of(table, table.column(key)).is_subject:
            return feature.name
    return ""


def _with_errors(kind: ErrorKind, neediest: Fitted, fitted: Fitted) -> Fitted:
    sample = fitted.sample
    if kind == ErrorKind.CLUSTER and _group_key(fitted) != _group_key(neediest):
        # Groups that several columns make together can't be named, and must be found again.
        named = _group_key(neediest) if _group_key(neediest) in sample.table.positions else None
        return fit(replace(sample.spec, errors=kind, cluster=named), sample.table)
    if fitted.analysis.errors.kind != kind:
        return fit(replace(sample.spec, errors=kind), sample.table)
    return fitted
