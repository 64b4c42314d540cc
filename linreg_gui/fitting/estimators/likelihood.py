"""The fit by maximum likelihood, for a family whose cost no formula minimises."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import Notice
from linreg_gui.data.label_values import is_whole
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions, Recipe
from linreg_gui.fitting.conclusions.likelihood import LikelihoodAnalysis
from linreg_gui.fitting.conclusions.separation import separation_notice
from linreg_gui.fitting.conclusions.validation import Folds, Scheme
from linreg_gui.fitting.estimators.least_squares import LeastSquaresFit
from linreg_gui.fitting.estimators.run_fit import RunFit
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.model.counts import CountSpread
from linreg_gui.model.design import TINY, Design
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.families.base import Family
from linreg_gui.model.inference import critical_t
from linreg_gui.model.likelihood.newton import best_fit
from linreg_gui.model.likelihood.problem import Likelihood, problem_of
from linreg_gui.model.likelihood.strength import strength_path
from linreg_gui.model.likelihood.working import WorkingFit, mean_cost, pearson_residuals
from linreg_gui.model.moments import Moments
from linreg_gui.model.run import Run, Status
from linreg_gui.model.strength import StrengthPath
from linreg_gui.project.expressions.base import Values


@dataclass(frozen=True, eq=False)
class LikelihoodFit(LeastSquaresFit):
    """At the maximum, the weighted least squares of Newton's last step is the fit, and has its standard errors."""

    system: WorkingFit
    analysis_kind = LikelihoodAnalysis

    @classmethod
    def suits(cls, family: Family) -> bool:
        return not family.is_quadratic

    @classmethod
    def _solved(cls, sample: Sample, design: Design, moments: Moments | None) -> WorkingFit:
        return best_fit(design, sample.family, require_memory)

    @classmethod
    def _strength_path(cls, sample: Sample, design: Design, folds: Folds) -> StrengthPath:
        assert sample.spec.penalty is not None
        is_forward = folds.scheme == Scheme.FORWARD
        return strength_path(design, sample.family, sample.spec.penalty.kind, folds.of_rows, is_forward)

    @cached_property
    def problem(self) -> Likelihood:
        return problem_of(self.system)

    def reached_by(self, run: Run) -> Fitted:
        return _LikelihoodRunFit(self.sample, self, run)

    @property
    def residuals(self) -> Array:
        return self.system.pearson_residuals

    @cached_property
    def mean_squared_error(self) -> float:
        has_error = self.system.solution.residual_ss or self.system.firth
        return self.sample.mean(self.errors**2) if has_error else 0.0

    @cached_property
    def notices(self) -> Sequence[Notice]:
        separated = [separation_notice(self.sample, self.system)] if self.system.firth else []
        return [*separated, *super().notices]

    def predict_by(self, answer: Answer, values: Values) -> Predictions:
        predictions = super().predict_by(answer, values)
        if (spread := self._count_spread) is None:
            return replace(predictions, low=predictions.mean_low, high=predictions.mean_high)
        variances = self.reliability.variances(values.get(WEIGHT, math.nan)) if self.reliability else 1.0
        with np.errstate(all="ignore"):
            mean_margin = np.log(predictions.mean_high / predictions.value)
        means = predictions.determined_value
        low, high = spread.interval(means, mean_margin, variances)
        return replace(predictions, low=np.fmin(low, predictions.mean_low), high=np.fmax(high, predictions.mean_high))

    def recipe_of(self, answer: Answer, with_interval: bool) -> Recipe:
        return replace(super().recipe_of(answer, with_interval), count_spread=self._count_spread)

    @cached_property
    def _count_spread(self) -> CountSpread | None:
        """None where one row has no interval."""
        fit = self.system
        degrees = fit.data.observations - fit.solution.parameters
        if not self.sample.family.has_row_interval or degrees <= 0:
            return None
        dispersion = max(fit.dispersion, TINY) * self.analysis.widening**2
        return CountSpread(dispersion, float(critical_t(degrees)), is_whole(self.sample.actual))

    @cached_property
    def _margin(self) -> float:
        """No scatter is added on the scale of the fit."""
        return 0.0

    @cached_property
    def _spread(self) -> None:
        return None


@dataclass(frozen=True, eq=False)
class _LikelihoodRunFit(RunFit):
    exact: LikelihoodFit

    @cached_property
    def residuals(self) -> Array:
        if self.run.status == Status.EXACT:
            return self.exact.residuals
        return pearson_residuals(self.sample.family, self.fitted_values, self.sample.y)

    @property
    def mean_squared_error(self) -> float:
        if self.run.is_finished:
            return self.exact.mean_squared_error
        return self.sample.mean(self.errors**2)

    @property
    def r2(self) -> float:
        fit = self.exact.system
        if self.run.is_finished:
            return self.exact.r2
        return 1 - mean_cost(fit.data, fit.family, self.fitted_values) / fit.null_cost
