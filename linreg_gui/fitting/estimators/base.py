"""What an estimator is."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Self

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Folds, Validation
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.exact.solution import ExactPath
from linreg_gui.model.families.base import Family
from linreg_gui.model.problem import Problem
from linreg_gui.model.run import Run
from linreg_gui.project.expressions.base import Values
from linreg_gui.project.spec import Spec


class Refits(NamedTuple):
    """How a fit's analysis gets other fits, whichever estimator they need."""

    fit: Callable[[Spec, Table, Mask], "ExactFit"]
    cross_validate: Callable[[Spec, Sample, Folds], Validation]


class ExactFit(Fitted):
    """A fit at the minimum of its cost. Each subclass is an estimator."""

    @classmethod
    @abstractmethod
    def suits(cls, family: Family) -> bool: ...

    @classmethod
    @abstractmethod
    def estimate(cls, sample: Sample, refits: Refits, is_part: bool) -> Self:
        """Of a part, such as a fold or a group, nothing is shown but its result."""

    @property
    @abstractmethod
    def problem(self) -> Problem:
        """What the solvers work on."""

    @property
    @abstractmethod
    def path(self) -> ExactPath: ...

    @abstractmethod
    def predict_means(self, values: Values) -> Array:
        """Without intervals, which need the whole analysis."""

    @abstractmethod
    def reached_by(self, run: Run) -> Fitted:
        """The same sample with a run's own coefficients."""
