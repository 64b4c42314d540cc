"""The exact fit: ordinary, weighted or penalised least squares."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import ClassVar, Self, cast

import numpy as np

from linreg_gui.base.arrays import LARGEST, Array, Mask, Rows
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.analysis import ExactAnalysis
from linreg_gui.fitting.conclusions.dependence import find_dependence
from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.conclusions.findings import fit_notices, sample_notices
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions, Recipe, Summand, in_target_units
from linreg_gui.fitting.conclusions.row_notices import row_notices
from linreg_gui.fitting.conclusions.validation import Folds, Scheme, folds_for, splits_its_counts, with_counts_split
from linreg_gui.fitting.estimators.base import ExactFit, Refits
from linreg_gui.fitting.estimators.run_fit import AtMinimum, RunFit
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import SHIFT
from linreg_gui.fitting.sample.refusals import NO_FEATURES
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import Answer, ExactPath
from linreg_gui.model.families.base import Family
from linreg_gui.model.inference import Inference
from linreg_gui.model.least_squares import LeastSquares, OutOfRange, measured, rough_residuals, solve
from linreg_gui.model.moments import Moments
from linreg_gui.model.problem import Problem
from linreg_gui.model.run import Run
from linreg_gui.model.spread import Spread
from linreg_gui.model.strength import StrengthPath, strength_path
from linreg_gui.project.expressions.base import Expression, Values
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
# A fitted row must not lie outside the data by rounding.
_LEVERAGE_SLACK = 1e-6


def _row_count(values: Values) -> int:
    return len(next(iter(values.values())))


@dataclass(frozen=True, eq=False)
class LeastSquaresFit(ExactFit, AtMinimum):
    """Of several equally good answers, the shortest in standard scaling."""

    sample: Sample
    system: LeastSquares
    refits: Refits
    strengths: StrengthPath | None = None
    analysis_kind: ClassVar[type[ExactAnalysis]] = ExactAnalysis

    @classmethod
    def suits(cls, family: Family) -> bool:
        return family.is_quadratic

    @classmethod
    def estimate(cls, sample: Sample, refits: Refits, is_part: bool) -> Self:
        design = replace(sample.design(), penalty=sample.spec.penalty)
        try:
            # Its errors are squared in the target's units, too.
            if not sample.family.fits_target_units and sample.actual.max() >= LARGEST:
                raise OutOfRange(None)
            moments = measured(design) if design.penalty else None
            design, strengths = cls._with_strength(sample, design, moments, is_part)
            system = cls._solved(sample, design, moments)
        except OutOfRange as error:
            name = sample.target.name if error.column is None else sample.terms.label(error.column)
            raise Refusal(OUT_OF_RANGE(column=name)) from None
        if system.solution.rank == 0:
            raise Refusal(NO_FEATURES(column=sample.target.name))
        return cls(sample, system, refits, strengths)

    @classmethod
    def _solved(cls, sample: Sample, design: Design, moments: Moments | None) -> LeastSquares:
        return solve(design, moments)

    @classmethod
    def _with_strength(
        cls, sample: Sample, design: Design, moments: Moments | None, is_part: bool
    ) -> tuple[Design, StrengthPath | None]:
        """With the penalty, at the strength that was given or else that cross-validation picks."""
        penalty = sample.spec.penalty
        if penalty is None or (penalty.strength and is_part):
            return design, None
        folds = folds_for(sample, find_dependence(sample, rough_residuals(design, moments)))
        if splits_its_counts(sample, folds.scheme):
            split, of_rows = with_counts_split(design, sample.counts)
            strengths = cls._strength_path(sample, split, replace(folds, of_rows=of_rows))
        else:
            strengths = cls._strength_path(sample, design, folds)
        return replace(design, penalty=replace(penalty, strength=penalty.strength or strengths.chosen)), strengths

    @classmethod
    def _strength_path(cls, sample: Sample, design: Design, folds: Folds) -> StrengthPath:
        assert sample.spec.penalty is not None
        return strength_path(design, sample.spec.penalty.kind, folds.of_rows, folds.scheme == Scheme.FORWARD)

    @property
    def problem(self) -> Problem:
        return self.system

    @property
    def path(self) -> ExactPath:
        return self.system.solution.path

    def reached_by(self, run: Run) -> Fitted:
        return RunFit(self.sample, self, run)

    @property
    def coefficients(self) -> Array:
        return self.system.answer().coefficients

    @property
    def determined(self) -> Mask:
        return self.system.solution.determined

    @cached_property
    def analysis(self) -> ExactAnalysis:
        def refit(spec: Spec, rows: Mask) -> ExactAnalysis:
            return cast(ExactAnalysis, refits.fit(spec, sample.table, rows).analysis)

        # Nothing here refers to the fit itself, which would then wait for the collector.
        sample, refits = self.sample, self.refits
        in_units = partial(in_target_units, sample.family, self.smearing)
        cross_validate = partial(refits.cross_validate, sample.spec, sample)
        return self.analysis_kind(sample, self.system, in_units, refit, cross_validate, self.strengths)

    @property
    def inference(self) -> Inference:
        return self.analysis.errors.inference

    @property
    def classical(self) -> Inference:
        return self.analysis.classical if self.sample.spec.has_tests else self.inference

    @property
    def residuals(self) -> Array:
        return self.system.solution.residuals

    @property
    def fitted_values(self) -> Array:
        return self.system.linear_predictor

    @property
    def mean_squared_error(self) -> float:
        return self.system.solution.residual_ss / len(self.sample)

    @property
    def r2(self) -> float:
        return max(1 - self.system.unexplained_share, 0.0)

    @property
    def influence(self) -> Influence:
        return self.analysis.influence

    @cached_property
    def notices(self) -> Sequence[Notice]:
        return [
            *row_notices(self),
            *sample_notices(self),
            *fit_notices(self, self.system.solution.dependencies),
            *self._weight_notices(),
        ]

    def _weight_notices(self) -> list[Notice]:
        if self.reliability is None:
            return []
        table, predicted = self.sample.table, self.predicted_rows
        has_interval = np.zeros(len(table), dtype=bool)
        has_interval[predicted.rows] = np.isfinite(predicted.low)
        return self.reliability.notices(table, self.table_weights()[WEIGHT], has_interval)

    @property
    def summands(self) -> list[Summand]:
        return self.summands_of(self.system.answer())

    def predict_values(self, values: Values) -> Predictions:
        return self.predict_by(self.system.answer(), values)

    def predict_means(self, values: Values) -> Array:
        means = np.full(_row_count(values), np.nan)
        for at, x in self._usable_rows(values):
            means[at] = self.system.answer().predict(x)
        return self.in_units(means)

    def predict_by(self, answer: Answer, values: Values) -> Predictions:
        values = dict(values)
        weights, shifts = values.pop(WEIGHT, math.nan), values.pop(SHIFT, 0.0)
        count = _row_count(values)
        eta, leverage, mean_margin, least_margin = np.full((4, count), np.nan)
        scatter = np.full((2, count), np.nan)
        determined = np.zeros(count, dtype=bool)
        for at, x in self._usable_rows(values):
            eta[at] = answer.predict(x)
            leverage[at], determined[at] = self.system.solution.space.reach(x)
            scatter[:, at] = self._scatter(x)
            mean_margin[at], least_margin[at] = self._mean_margins(x)
        eta += shifts
        if self.reliability:
            # The row's own scatter goes with its weight, and the doubt about the line does not.
            scatter *= np.sqrt(self.reliability.variances(weights))
        below, above = np.hypot(scatter, self._margin * np.sqrt(leverage * self._leverage_share))
        centre = np.where(determined, eta, np.nan)
        low, high = self.in_units(centre - below, is_mean=False), self.in_units(centre + above, is_mean=False)
        # One row is never known better than the mean of many like it.
        highest_low, lowest_high = self.in_units(centre - least_margin), self.in_units(centre + least_margin)
        floored = partial(np.maximum, self.sample.least_prediction)
        return Predictions(
            value=floored(self.in_units(eta)),
            low=floored(np.where(highest_low < low, highest_low, low)),
            high=floored(np.where(lowest_high > high, lowest_high, high)),
            mean_low=floored(self.in_units(centre - mean_margin)),
            mean_high=floored(self.in_units(centre + mean_margin)),
            determined=determined,
            outside=self.sample.lies_outside(values) | (leverage > self._largest_leverage),
            held=self.sample.lies_outside(values, self.sample.terms.limits),
        )

    def _scatter(self, x: Array) -> Array | float:
        """How far a row would lie below and above the line, if that were known exactly. On the scale of the fit."""
        space = self.system.solution.space
        if self._spread and isinstance(space, ColumnSpace):
            return np.outer([-self._spread.low, self._spread.high], self._spread.at(space.basis.evaluate(x)))
        return self._margin

    def _mean_margins(self, x: Array) -> tuple[Array | float, Array | float]:
        """Half the interval of the mean; and the same, but with what is known of it where a part is not."""
        space = self.system.solution.space
        if not isinstance(space, ColumnSpace):
            return math.nan, math.nan
        directions = space.whitened(x).T
        margins = self.analysis.errors.margins(directions)[1]
        known_part, is_unknown = margins.copy(), np.isnan(margins)
        known_part[is_unknown] = self._estimable_errors.margins(directions[is_unknown])[1]
        return margins, known_part

    @cached_property
    def _estimable_errors(self) -> Errors:
        """They pass over what rests on a single row or group."""
        errors = self.analysis.errors
        return replace(errors, covariances=[replace(covariance, blind=None) for covariance in errors.covariances])

    @property
    def _leverage_share(self) -> float:
        """Under counts, a leverage is shared by the repeats of a row."""
        return self.system.design.rows / self.system.design.observations

    @cached_property
    def _largest_leverage(self) -> float:
        """That any fitted row would have as a new row, whose weight doesn't count."""
        design = self.system.design
        unweighted = self.influence.leverage * design.repeats / design.weighted(np.ones(design.rows))
        return (1 + _LEVERAGE_SLACK) * float(unweighted.max())

    def _usable_rows(self, values: Values) -> Iterator[tuple[Rows, Array]]:
        terms = self.sample.terms
        values = terms.held(values)
        for rows in blocks(_row_count(values), len(terms.expressions), cells=1 << 20):
            x = terms.block(values, rows)
            usable = (np.abs(x) < LARGEST).all(axis=1)
            for given in values.values():
                usable &= ~np.isnan(given[rows])
            yield rows.start + np.flatnonzero(usable), x[usable]

    def summands_of(self, answer: Answer) -> list[Summand]:
        """As shown, unless the terms cancel too much. Then the columns are centred first, as in the solver."""
        terms, moments = self.sample.terms, self.system.moments
        size = np.abs(answer.coefficients[int(terms.intercept) :]) @ np.hypot(moments.mean, moments.sd)
        if size > _MOST_CANCELLING * moments.y_sd:
            return list(map(Summand, answer.weights.tolist(), self._centred_terms(answer.basis)))
        return list(map(Summand, answer.coefficients.tolist(), map(terms.of_coefficient, range(terms.unknowns))))

    @property
    def recipe(self) -> Recipe:
        return self.recipe_of(self.system.answer(), with_interval=True)

    def recipe_of(self, answer: Answer, with_interval: bool) -> Recipe:
        space = self.system.solution.space
        freedom = space.freedom if isinstance(space, ColumnSpace) else None
        bare = Recipe(self._centred_terms(answer.basis), answer.weights, freedom=freedom)
        if not (with_interval and isinstance(space, ColumnSpace) and math.isfinite(self._margin)):
            return bare
        return replace(
            bare,
            whitening=space.whitening,
            furthest=self._largest_leverage,
            margin=self._margin,
            share=self._leverage_share,
            spread=self._spread,
            covariances=self._estimable_errors.covariances,
        )

    def _centred_terms(self, basis: Basis) -> list[Expression | None]:
        terms = self.sample.terms.expressions
        centred: list[Expression | None] = [None] if self.sample.terms.intercept else []
        for at in range(len(terms)):
            parts = tuple(
                Shifted(terms[factor], shift) if shift else terms[factor] for factor, shift in basis.factors(at)
            )
            centred.append(power(parts[0], len(parts)) if len(set(parts)) == 1 else Product(parts))
        return centred

    @cached_property
    def _margin(self) -> float:
        return self.analysis.classical.critical_t * self.analysis.classical.residual_sd * self.analysis.widening

    @cached_property
    def _spread(self) -> Spread | None:
        spread, widening = self.analysis.spread, self.analysis.widening
        if spread is None:
            return None
        return replace(spread, low=spread.low * widening, high=spread.high * widening)
