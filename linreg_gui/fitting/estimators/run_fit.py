"""What one of the solvers' runs made of a least-squares fit."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Notice
from linreg_gui.fitting.conclusions.fitted import Analysis, Fitted, PredictedRows, Predictions, Recipe, Summand
from linreg_gui.fitting.conclusions.uniqueness import when_unscaled
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.design import blocks
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.inference import Inference
from linreg_gui.model.least_squares import LeastSquares
from linreg_gui.model.run import Run, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.base import Values


class AtMinimum(Fitted):
    """What a run borrows from the least-squares fit that it is heading for."""

    system: LeastSquares

    @abstractmethod
    def predict_by(self, answer: Answer, values: Values) -> Predictions: ...

    @abstractmethod
    def summands_of(self, answer: Answer) -> list[Summand]: ...

    @abstractmethod
    def recipe_of(self, answer: Answer, with_interval: bool) -> Recipe: ...


@dataclass(frozen=True, eq=False)
class RunFit(Fitted):
    """A run's own coefficients. Only a run that reached the answer has inference."""

    sample: Sample
    exact: AtMinimum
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
        return self.sample.y - self.fitted_values

    @cached_property
    def fitted_values(self) -> Array:
        if self.run.status == Status.EXACT:
            return self.exact.fitted_values
        parts = blocks(len(self.sample), len(self.coefficients), cells=1 << 20)
        return np.concatenate([self._answer.predict(self.sample.block(rows)) for rows in parts])

    @property
    def mean_squared_error(self) -> float:
        if self.run.status == Status.DIVERGED:
            return math.nan
        return self.sample.mean(self.residuals**2) if self.sample.spec.penalty else 2 * self.run.cost

    @cached_property
    def rmse(self) -> float:
        return self.exact.rmse if self.run.status == Status.EXACT else super().rmse

    @cached_property
    def smearing(self) -> float | None:
        """The exact answer's, by which its predictions are made."""
        return self.exact.smearing

    @property
    def r2(self) -> float:
        if self.run.status == Status.DIVERGED:
            return math.nan
        # Without a penalty the cost is half the mean squared error, and its excess has more digits.
        if self.sample.spec.penalty:
            excess = self.mean_squared_error - self.exact.mean_squared_error
        else:
            excess = 2 * self.run.excess
        return self.exact.r2 - len(self.sample) * excess / self.exact.system.total_ss

    @property
    def influence(self) -> Influence:
        return self.exact.influence

    @property
    def notices(self) -> Sequence[Notice]:
        if self.run.settings.scaling == ScalingKind.NONE:
            return [when_unscaled(notice) for notice in self.exact.notices]
        return self.exact.notices

    @cached_property
    def predicted_rows(self) -> PredictedRows:
        """As the table shows them, whichever run is selected."""
        return self.exact.predicted_rows

    @property
    def summands(self) -> list[Summand]:
        return self.exact.summands_of(self._answer) if self.run.status == Status.EXACT else super().summands

    @property
    def classical(self) -> Inference | None:
        return self.exact.classical if self.run.is_finished else None

    @property
    def analysis(self) -> Analysis:
        return self.exact.analysis

    @property
    def recipe(self) -> Recipe:
        """A converged run's interval needs the centred terms of the exact answer, so its own is put in those."""
        if self.run.status == Status.CONVERGED:
            exact = self.exact.system.answer()
            weights = exact.weights + exact.basis.contract(self.coefficients - exact.coefficients)
            return replace(self.exact.recipe, weights=weights)
        return self.exact.recipe_of(self._answer, with_interval=self.run.is_finished)

    def predict_values(self, values: Values) -> Predictions:
        predictions = self.exact.predict_by(self._answer, values)
        if self.run.is_finished:
            return predictions
        unknown = np.full_like(predictions.value, np.nan)
        return replace(predictions, low=unknown, high=unknown, mean_low=unknown, mean_high=unknown)

    @property
    def _answer(self) -> Answer:
        if self.run.status == Status.EXACT:
            return self.exact.system.answer(self.run.settings.scaling)
        terms = self.sample.terms
        uncentred = Basis(np.zeros(len(terms.expressions)), terms.intercept, {})
        return Answer(self.coefficients, uncentred, self.coefficients)
