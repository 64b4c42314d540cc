"""Ordinary least squares: the exact fit, and what one of the solvers' runs made of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Table
from linreg_gui.fitting.findings import fit_notices, sample_notices
from linreg_gui.fitting.fitted import Fitted, PredictedRows, Predictions, Summand
from linreg_gui.fitting.sample import NO_FEATURES, Sample, draw_sample
from linreg_gui.model.design import blocks
from linreg_gui.model.diagnostics import Influence, curve_test, influence
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.inference import Inference, infer, intervals
from linreg_gui.model.least_squares import LARGEST, LeastSquares, OutOfRange, solve
from linreg_gui.model.run import Run, Status
from linreg_gui.project.expressions.base import Values
from linreg_gui.project.expressions.power import power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.expressions.shifted import Shifted
from linreg_gui.project.spec import Spec

OUT_OF_RANGE = NoticeKind(
    "out_of_range",
    Severity.REFUSAL,
    later("The values of “{column}” are too large or too small to calculate with (beyond 1e±100). Change its unit."),
)
# Terms that cancel by more than this factor would leave a spreadsheet with too few digits.
_MOST_CANCELLING = 1e6


def fit_least_squares(table: Table, spec: Spec, among: Mask | None = None) -> "LeastSquaresFit":
    sample = draw_sample(table, spec, among)
    try:
        system = solve(sample.design())
    except OutOfRange as error:
        name = sample.target.name if error.column is None else sample.terms.label(error.column)
        raise Refusal(OUT_OF_RANGE(column=name)) from None
    if system.solution.rank == 0:
        raise Refusal(NO_FEATURES(column=sample.target.name))
    return LeastSquaresFit(sample, system)


@dataclass(frozen=True, eq=False)
class LeastSquaresFit(Fitted):
    """Of several equally good answers, the shortest in standard scaling."""

    sample: Sample
    system: LeastSquares

    @property
    def coefficients(self) -> Array:
        return self.system.answer().coefficients

    @property
    def determined(self) -> Mask:
        return self.system.solution.determined

    @cached_property
    def inference(self) -> Inference:
        return infer(self.system)

    @property
    def residuals(self) -> Array:
        return self.system.solution.residuals

    @property
    def mean_squared_error(self) -> float:
        return 2 * self.system.minimum_cost

    @property
    def r2(self) -> float:
        return self.inference.r2

    @cached_property
    def influence(self) -> Influence:
        return influence(self.system)

    @cached_property
    def notices(self) -> Sequence[Notice]:
        return [*sample_notices(self), *fit_notices(self, self.system.solution.dependencies)]

    @property
    def summands(self) -> list[Summand]:
        return self.summands_of(self.system.answer())

    def curvature(self, along: Array) -> tuple[float, float]:
        return curve_test(self.system, along)

    def predict_values(self, values: Values) -> Predictions:
        return self.predict_by(self.system.answer(), values)

    def predict_by(self, answer: Answer, values: Values) -> Predictions:
        terms, count = self.sample.terms, len(next(iter(values.values())))
        value, confidence, prediction, leverage = np.full((4, count), np.nan)
        determined = np.zeros(count, dtype=bool)
        for rows in blocks(count, len(terms.expressions), cells=1 << 20):
            x = terms.block(values, rows)
            usable = (np.abs(x) < LARGEST).all(axis=1)
            for given in values.values():
                usable &= ~np.isnan(given[rows])
            at, margins = rows.start + np.flatnonzero(usable), intervals(self.system, self.inference, x[usable])
            value[at], determined[at], leverage[at] = answer.predict(x[usable]), margins.determined, margins.leverage
            confidence[at], prediction[at] = margins.confidence, margins.prediction
        return Predictions(value, confidence, prediction, determined, leverage)

    def summands_of(self, answer: Answer) -> list[Summand]:
        """As shown, unless the terms cancel too much. Then the columns are centred first, as in the solver."""
        terms, moments, ones = self.sample.terms.expressions, self.system.moments, int(self.sample.terms.intercept)
        size = np.abs(answer.coefficients[ones:]) @ np.hypot(moments.mean, moments.sd)
        weights, expressions = answer.coefficients, list(terms)
        if size > _MOST_CANCELLING * moments.y_sd:
            weights = answer.weights
            for at in range(len(terms)):
                parts = tuple(Shifted(terms[of], by) if by else terms[of] for of, by in answer.basis.factors(at))
                expressions[at] = power(parts[0], len(parts)) if len(set(parts)) == 1 else Product(parts)
        return list(map(Summand, weights.tolist(), [*[None] * ones, *expressions]))


@dataclass(frozen=True, eq=False)
class RunFit(Fitted):
    """A run's own coefficients. Only a run that reached the answer has inference."""

    sample: Sample
    exact: LeastSquaresFit
    run: Run

    @property
    def coefficients(self) -> Array:
        return self.run.coefficients

    @property
    def determined(self) -> Mask:
        return self.exact.determined

    @property
    def inference(self) -> Inference | None:
        return self.exact.inference if self.run.is_finished else None

    @cached_property
    def residuals(self) -> Array:
        if self.run.status == Status.EXACT:
            return self.exact.residuals
        parts = blocks(len(self.sample), len(self.coefficients), cells=1 << 20)
        return self.sample.y - np.concatenate([self._answer.predict(self.sample.block(rows)) for rows in parts])

    @property
    def mean_squared_error(self) -> float:
        return math.nan if self.run.status == Status.DIVERGED else 2 * self.run.cost

    @property
    def r2(self) -> float:
        if self.run.status == Status.DIVERGED:
            return math.nan
        return self.exact.r2 - 2 * len(self.sample) * self.run.excess / self.exact.system.total_ss

    @property
    def influence(self) -> Influence:
        return self.exact.influence

    @property
    def notices(self) -> Sequence[Notice]:
        return self.exact.notices

    @cached_property
    def predicted_rows(self) -> PredictedRows:
        """As the table shows them, whichever run is selected."""
        return self.exact.predicted_rows

    @property
    def summands(self) -> list[Summand]:
        return self.exact.summands_of(self._answer) if self.run.status == Status.EXACT else super().summands

    def curvature(self, along: Array) -> tuple[float, float]:
        return self.exact.curvature(along)

    def predict_values(self, values: Values) -> Predictions:
        found = self.exact.predict_by(self._answer, values)
        unknown = np.full_like(found.value, np.nan)
        return found if self.run.is_finished else replace(found, confidence=unknown, prediction=unknown)

    @property
    def _answer(self) -> Answer:
        if self.run.status == Status.EXACT:
            return self.exact.system.answer(self.run.settings.scaling)
        terms = self.sample.terms
        return Answer(
            self.coefficients, Basis(np.zeros(len(terms.expressions)), terms.intercept, {}), self.coefficients
        )
