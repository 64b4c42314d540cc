"""The kind of standard errors that suits the data, and the tests that follow from it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Role
from linreg_gui.fitting.conclusions.dependence import Dependence, Order
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.covariance import Covariance, classical, cosines, dropped, hc3, jackknife
from linreg_gui.model.design import Design
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import Inference, critical_t, p_of, with_errors, without_tests
from linreg_gui.model.least_squares import LeastSquares, solve
from linreg_gui.project.fixes import SetOption
from linreg_gui.project.roles import Unname
from linreg_gui.project.spec import ErrorKind

_NOTABLY_LARGER = 1.2
NO_GROUP_COLUMN = NoticeKind(
    "no_group_column",
    Severity.REFUSAL,
    later(
        "Clustered errors need a column with two or more groups. Name the column that tells which rows belong together."
    ),
    lambda _: [
        SetOption("errors", ErrorKind.AUTO, later("Choose the errors automatically")),
        Unname(Role.GROUP, later("Name no group column")),
    ],
)


@dataclass(frozen=True)
class Estimate:
    """A linear combination of the coefficients, with its 95% interval."""

    value: float
    error: float = math.nan
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True, eq=False)
class Errors:
    kind: ErrorKind
    inference: Inference
    covariances: Sequence[Covariance]
    """Of several, each figure takes the one that claims least. There is none for changes, or without tests."""
    test: Callable[[Sequence[int]], float]
    """The p-value of these coefficients all being zero."""
    group_errors: Array | None = None
    """Each row's error had its whole group not been fitted."""

    def margins(self, directions: Array) -> tuple[Array, Array]:
        """The standard errors of combinations of the whitened coefficients, and the half-widths of their intervals."""
        if not self.covariances:
            return np.full(len(directions), np.nan), np.full(len(directions), np.nan)
        errors = np.array([one.errors(directions) for one in self.covariances])
        margins = errors * np.array([critical_t(one.degrees) for one in self.covariances])[:, None]
        widest = margins.argmax(axis=0), np.arange(len(directions))
        return errors[widest], margins[widest]


def choose_errors(
    sample: Sample, system: LeastSquares, plain: Inference, dependence: Dependence, found: Influence, is_uneven: bool
) -> Errors:
    spec, solution, space = sample.spec, system.solution, system.solution.space
    if not spec.has_tests:
        return Errors(ErrorKind.CLASSICAL, without_tests(plain), (), lambda _: math.nan)
    if not isinstance(space, ColumnSpace):
        return Errors(ErrorKind.CLASSICAL, plain, (), lambda _: math.nan)
    is_always_robust = sample.needs_robust_errors
    automatic = dependence.kind or (ErrorKind.HC3 if is_always_robust or is_uneven else ErrorKind.CLASSICAL)
    kind = (
        ErrorKind.CLASSICAL if not solution.residual_ss else automatic if spec.errors == ErrorKind.AUTO else spec.errors
    )
    textbook = classical(space, solution)
    as_in_textbook = Errors(ErrorKind.CLASSICAL, plain, [textbook], textbook.test)
    if kind == ErrorKind.CLASSICAL:
        return as_in_textbook
    estimates = np.where(solution.determined, space.coefficients, np.nan)
    if kind == ErrorKind.HC3:
        floor = [textbook] * (sample.family.predicts_a_chance and _has_unanimous_level(sample))
        errors = _robust(kind, plain, estimates, [hc3(space, solution, found.left_out_errors), *floor])
        is_wanted = is_always_robust or spec.errors == kind
        return errors if is_wanted or _matters(sample, errors, plain, textbook) else as_in_textbook
    if kind == ErrorKind.CLUSTER:
        if not dependence.groupings or dependence.groupings[0].count < 2:
            raise Refusal(NO_GROUP_COLUMN())
        covariances, left_out = zip(
            *(jackknife(space, solution, one.codes) for one in dependence.groupings), strict=True
        )
        return replace(_robust(kind, plain, estimates, covariances), group_errors=left_out[0])
    order = dependence.order or Order(
        None, None, np.argsort(sample.file_order), sample.file_order[:-1], sample.file_order[1:]
    )
    if kind == ErrorKind.CHANGES and (changes := _of_changes(sample, system, plain, order)):
        return changes
    covariance = cosines(space, solution, order.periods)
    errors = _robust(ErrorKind.TIME, plain, estimates, [covariance])
    return replace(errors, test=partial(_test_in_time, system, covariance, order.before, order.after))


def _has_unanimous_level(sample: Sample) -> bool:
    """A group that all gave one answer shows no scatter, which HC3 would take for certainty."""
    for key in sample.terms.features:
        values = sample.feature_values(key)
        if sample.terms.features[key].is_category or np.isin(values, (0, 1)).all():
            counts, ayes = (np.bincount(values.astype(np.intp), weights) for weights in (None, sample.y))
            if ((counts > 0) & ((ayes == 0) | (ayes == counts))).any():
                return True
    return False


def _matters(sample: Sample, robust: Errors, plain: Inference, textbook: Covariance) -> bool:
    """Whether some slope's error is notably larger. Any mixture of a column's terms counts, so the reference level
    doesn't.
    """
    with np.errstate(invalid="ignore"):
        if (robust.inference.std_errors > _NOTABLY_LARGER * plain.std_errors)[int(sample.terms.intercept) :].any():
            return True
    spans = (dropped(textbook.space, own)[0] for own in sample.terms.of_column.values() if len(own) > 1)
    largest = (np.linalg.eigvalsh(span.T @ robust.covariances[0].meat @ span).max(initial=0) for span in spans)
    return any(variance > _NOTABLY_LARGER**2 * textbook.meat for variance in largest)


def _robust(kind: ErrorKind, plain: Inference, estimates: Array, covariances: Sequence[Covariance]) -> Errors:
    each = [
        with_errors(plain, estimates, one.errors(one.space.expanded) + 0 * estimates, one.degrees)
        for one in covariances
    ]
    weakest = np.argmax([one.p for one in each], axis=0)
    errors, degrees = (
        np.choose(weakest, [one.std_errors for one in each]),
        np.array([one.degrees for one in covariances])[weakest],
    )
    inference = with_errors(plain, estimates, errors, degrees)
    return Errors(kind, inference, covariances, lambda at: float(np.max([one.test(at) for one in covariances])))


def _test_in_time(
    system: LeastSquares, covariance: Covariance, before: Rows, after: Rows, coefficients: Sequence[int]
) -> float:
    """More terms than the cosines can judge take the classical F, on each row less r times the row before."""
    if len(coefficients) <= covariance.degrees:
        return covariance.test(coefficients)
    design, residuals = system.design, system.solution.residuals
    memory = float(residuals[before] @ residuals[after] / (residuals @ residuals))
    if len(before) <= design.unknowns:
        return math.nan
    solution = solve(_differenced(design, before, after, memory, design.intercept)).solution
    return (
        classical(solution.space, solution).test(coefficients) if isinstance(solution.space, ColumnSpace) else math.nan
    )


def _differenced(
    design: Design, before: Rows, after: Rows, memory: float, intercept: bool, columns: Any = slice(None)
) -> Design:
    require_memory(24 * len(after) * design.features)
    x = (design.x[after] - memory * design.x[before])[:, columns]
    weights = None if design.weights is None else design.weights[after] / design.weights[after].mean()
    return Design(x, design.y[after] - memory * design.y[before], intercept, weights=weights)


def _of_changes(sample: Sample, system: LeastSquares, plain: Inference, order: Order) -> Errors | None:
    """Changes on changes. The time itself, and what never changes within a series, can't be tested so."""
    design, ones = system.design, int(sample.terms.intercept)
    untested = {(one.key,) for one in (order.column, order.series) if one}
    columns = [at for at, term in enumerate(sample.terms.expressions) if term.keys not in untested]
    if not columns:
        return None
    changes = solve(_differenced(design, order.before, order.after, 1, True, columns))
    if not isinstance(space := changes.solution.space, ColumnSpace) or not changes.solution.residual_ss:
        return None
    periods = np.unique(order.periods[order.after], return_inverse=True)[1]
    covariance, places = (
        cosines(space, changes.solution, periods),
        {at + ones: new for new, at in enumerate(columns, 1)},
    )
    pairs = np.flatnonzero(order.after[:-1] == order.before[1:])
    none, p = np.full((2, design.unknowns), np.nan)
    with np.errstate(all="ignore"):
        t = np.where(changes.solution.determined, space.coefficients, np.nan) / covariance.errors(space.expanded)
    p[list(places)] = p_of(t[1:], covariance.degrees)

    def test(coefficients: Sequence[int]) -> float:
        own = [places[at] for at in coefficients if at in places]
        return _test_in_time(changes, covariance, pairs, pairs + 1, own) if own else math.nan

    inference = with_errors(plain, none, none, 1, p)
    return Errors(
        ErrorKind.CHANGES,
        replace(inference, t=np.append(np.nan, t)[[places.get(at, -1) + 1 for at in range(len(p))]]),
        (),
        test,
    )
