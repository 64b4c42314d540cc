"""The kind of standard errors that suits the data, and the tests that follow from it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Role
from linreg_gui.fitting.conclusions.dependence import Dependence
from linreg_gui.fitting.conclusions.row_order import Order
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.covariance import Covariance, classical, cosines, dropped, hc3, jackknife
from linreg_gui.model.design import Design
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import Inference, critical_t, infer, with_errors, without_tests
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

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error * factor, self.low * factor, self.high * factor)


@dataclass(frozen=True, eq=False)
class Changes:
    """Each row's change from the one before, fitted on the terms' changes. Arrays follow the model's coefficients."""

    is_tested: Mask
    """Not the intercept, the time itself, or the label of the series."""
    slopes: Array
    """NaN where untested, or not determined."""
    whitened: Array
    """Each slope as a combination of the whitened coefficients of that fit."""
    covariances: Sequence[Covariance]
    before: Rows
    after: Rows
    residuals: Array
    """Of that fit: one for each pair of rows."""

    def margins(self, combinations: Array, places: list[int]) -> Array:
        """Half the interval of each combination of these slopes."""
        return _widest_margins(self.covariances, combinations @ self.whitened[places])[1]

    def coefficient(self, at: int) -> Estimate:
        return self.estimate(np.eye(1, len(self.slopes), at)[0])

    def estimate(self, combination: Array) -> Estimate:
        taken = np.flatnonzero(combination)
        value = float(combination[taken] @ self.slopes[taken])
        if math.isnan(value):
            return Estimate(math.nan)
        (error,), (margin,) = _widest_margins(self.covariances, (combination @ self.whitened)[None])
        return Estimate(value, float(error), value - float(margin), value + float(margin))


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
    changes: Changes | None = None
    """What `inference` has the t and p of, where the changes are tested."""

    def margins(self, directions: Array) -> tuple[Array, Array]:
        """The standard errors of combinations of the whitened coefficients, and the half-widths of their intervals."""
        if not self.covariances:
            return np.full(len(directions), np.nan), np.full(len(directions), np.nan)
        return _widest_margins(self.covariances, directions)


def _widest_margins(covariances: Sequence[Covariance], directions: Array) -> tuple[Array, Array]:
    errors = np.array([covariance.errors(directions) for covariance in covariances])
    margins = errors * np.array([critical_t(covariance.degrees) for covariance in covariances])[:, None]
    widest = margins.argmax(axis=0), np.arange(len(directions))
    return errors[widest], margins[widest]


def choose_errors(
    sample: Sample,
    system: LeastSquares,
    plain: Inference,
    dependence: Dependence,
    influence: Influence,
    is_uneven: bool,
) -> Errors:
    spec, solution, space = sample.spec, system.solution, system.solution.space
    if not spec.has_tests:
        return Errors(ErrorKind.CLASSICAL, without_tests(plain), (), lambda _: math.nan)
    if not isinstance(space, ColumnSpace):
        return Errors(ErrorKind.CLASSICAL, plain, (), lambda _: math.nan)
    kind = _wanted_kind(sample, dependence, is_uneven)
    textbook = classical(space, solution)
    as_in_textbook = Errors(ErrorKind.CLASSICAL, plain, [textbook], textbook.test)
    if kind == ErrorKind.CLASSICAL or not solution.residual_ss:
        return as_in_textbook
    estimates = np.where(solution.determined, space.coefficients, np.nan)
    if kind == ErrorKind.HC3:
        covariances = [hc3(space, solution, influence.left_out_errors)]
        if sample.family.predicts_a_chance and _has_unanimous_level(sample):
            covariances.append(textbook)
        errors = _robust(kind, plain, estimates, covariances)
        is_wanted = sample.needs_robust_errors or spec.errors == kind
        return errors if is_wanted or _matters(sample, errors, plain, textbook) else as_in_textbook
    if kind == ErrorKind.CLUSTER:
        if not dependence.groupings or dependence.groupings[0].count < 2:
            raise Refusal(NO_GROUP_COLUMN())
        jackknives = [jackknife(space, solution, grouping.codes) for grouping in dependence.groupings]
        errors = _robust(kind, plain, estimates, [covariance for covariance, _ in jackknives])
        return replace(errors, group_errors=jackknives[0][1])
    order = dependence.order or _order_of_file(sample)
    if kind == ErrorKind.CHANGES and (changes := _of_changes(sample, system, plain, order)):
        return changes
    return _in_time(system, space, plain, order.periods, order.before, order.after)


def _in_time(
    system: LeastSquares, space: ColumnSpace, plain: Inference, periods: Rows, before: Rows, after: Rows
) -> Errors:
    """The fit absorbs the errors of the few rows on which a step or an event rests, so the cosines see too little of
    them. The classical error is the floor.
    """

    def test(coefficients: Sequence[int]) -> float:
        allowing_for_streaks = _test_in_time(system, streaky, before, after, coefficients)
        return float(np.maximum(allowing_for_streaks, textbook.test(coefficients)))

    solution = system.solution
    streaky, textbook = cosines(space, solution, periods), classical(space, solution)
    estimates = np.where(solution.determined, space.coefficients, np.nan)
    return replace(_robust(ErrorKind.TIME, plain, estimates, [streaky, textbook]), test=test)


def _wanted_kind(sample: Sample, dependence: Dependence, is_uneven: bool) -> ErrorKind:
    if sample.spec.errors != ErrorKind.AUTO:
        return sample.spec.errors
    if dependence.kind:
        return dependence.kind
    return ErrorKind.HC3 if sample.needs_robust_errors or is_uneven else ErrorKind.CLASSICAL


def _order_of_file(sample: Sample) -> Order:
    rows = sample.file_order
    return Order(None, None, np.argsort(rows), rows[:-1], rows[1:])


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
    spans = (
        dropped(textbook.space, coefficients)[0]
        for coefficients in sample.terms.of_column.values()
        if len(coefficients) > 1
    )
    largest = (np.linalg.eigvalsh(span.T @ robust.covariances[0].meat @ span).max(initial=0) for span in spans)
    return any(variance > _NOTABLY_LARGER**2 * textbook.meat for variance in largest)


def _robust(kind: ErrorKind, plain: Inference, estimates: Array, covariances: Sequence[Covariance]) -> Errors:
    """Each coefficient takes the widest of the covariances' intervals, and the largest of their p-values."""

    def inference_by(covariance: Covariance) -> Inference:
        errors = np.where(np.isfinite(estimates), covariance.errors(covariance.space.expanded), np.nan)
        return with_errors(plain, estimates, errors, covariance.degrees)

    def test(coefficients: Sequence[int]) -> float:
        return float(np.max([covariance.test(coefficients) for covariance in covariances]))

    inferences = list(map(inference_by, covariances))
    widest = np.argmax([inference.high - inference.low for inference in inferences], axis=0)
    p = np.max([inference.p for inference in inferences], axis=0)
    errors = np.choose(widest, [inference.std_errors for inference in inferences])
    degrees = np.array([covariance.degrees for covariance in covariances])[widest]
    return Errors(kind, with_errors(plain, estimates, errors, degrees, p), covariances, test)


def _test_in_time(
    system: LeastSquares, covariance: Covariance, before: Rows, after: Rows, coefficients: Sequence[int]
) -> float:
    """More terms than the cosines can judge take the classical F, on each row less r times the row before."""
    if len(coefficients) <= covariance.degrees:
        return covariance.test(coefficients)
    design, residuals = system.design, system.solution.residuals
    autocorrelation = float(residuals[before] @ residuals[after] / (residuals @ residuals))
    if len(before) <= design.unknowns:
        return math.nan
    solution = solve(_differenced(design, before, after, autocorrelation, design.intercept)).solution
    return (
        classical(solution.space, solution).test(coefficients) if isinstance(solution.space, ColumnSpace) else math.nan
    )


def _differenced(
    design: Design, before: Rows, after: Rows, autocorrelation: float, intercept: bool, columns: Any = slice(None)
) -> Design:
    require_memory(24 * len(after) * design.features)
    x = (design.x[after] - autocorrelation * design.x[before])[:, columns]
    weights = None if design.weights is None else design.weights[after] / design.weights[after].mean()
    return Design(x, design.y[after] - autocorrelation * design.y[before], intercept, weights=weights)


def _of_changes(sample: Sample, system: LeastSquares, plain: Inference, order: Order) -> Errors | None:
    """Changes on changes. The time itself, and what never changes within a series, can't be tested so."""
    design = system.design
    untested = {(key,) for key in order.keys}
    columns = [at for at, term in enumerate(sample.terms.expressions) if term.keys not in untested]
    if not columns:
        return None
    changes = solve(_differenced(design, order.before, order.after, 1, True, columns))
    if not isinstance(space := changes.solution.space, ColumnSpace) or not changes.solution.residual_ss:
        return None
    periods = np.unique(order.periods[order.after], return_inverse=True)[1]
    pairs = np.flatnonzero(order.after[:-1] == order.before[1:])
    errors = _in_time(changes, space, infer(changes), periods, pairs, pairs + 1)
    # From each tested coefficient to its place in the fit of changes, which always has an intercept.
    first_slope = int(sample.terms.intercept)
    places = {first_slope + column: place for place, column in enumerate(columns, 1)}
    is_tested = np.isin(np.arange(design.unknowns), list(places))
    unknown, slopes, t, p = np.full((4, design.unknowns), np.nan)
    slopes[is_tested] = np.where(changes.solution.determined, space.coefficients, np.nan)[1:]
    t[is_tested], p[is_tested] = errors.inference.t[1:], errors.inference.p[1:]
    whitened = np.zeros((design.unknowns, space.expanded.shape[1]))
    whitened[is_tested] = space.expanded[1:]

    def test(coefficients: Sequence[int]) -> float:
        tested = [places[at] for at in coefficients if at in places]
        return errors.test(tested) if tested else math.nan

    inference = replace(with_errors(plain, unknown, unknown, 1, p), t=t)
    residuals = changes.solution.residuals
    tested = Changes(is_tested, slopes, whitened, errors.covariances, order.before, order.after, residuals)
    return Errors(ErrorKind.CHANGES, inference, (), test, changes=tested)
