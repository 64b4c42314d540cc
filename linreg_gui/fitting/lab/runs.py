"""The solvers' side of a fit: the runs, and the cost surface that they walk on."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.base import ExactFit
from linreg_gui.fitting.estimators.groups import Groups
from linreg_gui.fitting.lab.landscape import Landscape, Pair, landscape_of_answers, landscape_of_bowl, landscape_of_pair
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.descent import run_solver, tolerance
from linreg_gui.model.design import predictions
from linreg_gui.model.exact.solution import ExactPath
from linreg_gui.model.problem import Problem
from linreg_gui.model.run import Run, SolverSettings, Status
from linreg_gui.model.scaling import Scaling, ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.expressions.base import Values
from linreg_gui.project.model import KeptRun, Model

Entry = tuple[KeptRun, Run]


@dataclass(frozen=True)
class Rates:
    automatic: float
    stable: float | None
    carry: float | None
    """The β that the stable rate holds for."""
    is_sure: bool = True
    """Every rate below the stable one settles, which takes a quadratic cost."""


@dataclass(frozen=True, eq=False)
class Lab:
    """The solver views see a fit only through this."""

    model: Model
    _fit: ExactFit
    by_settings: Mapping[SolverSettings, Run]
    """Runs on this sample only. A kept run that is missing here has yet to be made."""
    groups: Groups | None = None
    _landscapes: dict[tuple[ScalingKind, Pair, bool], Landscape] = field(default_factory=dict)
    """Those that don't depend on the runs. Every Lab of this fit shares them."""

    @property
    def sample(self) -> Sample:
        return self._fit.sample

    @property
    def runs(self) -> list[Entry]:
        return [
            (kept, self.by_settings[kept.settings]) for kept in self.model.runs if kept.settings in self.by_settings
        ]

    @property
    def is_complete(self) -> bool:
        made = (self.by_settings.get(kept.settings) for kept in self.model.runs)
        return all(run is not None and run.status != Status.RUNNING for run in made)

    @property
    def run(self) -> Run:
        """The selected run; the exact one while that has not begun."""
        return self.by_settings.get(self.model.selected_run.settings) or self._exact_run

    @property
    def descents(self) -> list[Entry]:
        """The iterative runs that are shown."""
        return [(kept, run) for kept, run in self.runs if kept.visible and run.history is not None]

    def descents_on(self, scaling: ScalingKind) -> list[Entry]:
        """Those that walked this scaling's surface."""
        return [(kept, run) for kept, run in self.descents if run.settings.scaling == scaling]

    @property
    def featured(self) -> Entry | None:
        """The iterative run that stands beside the exact one: the selected run, or else the first that is shown."""
        selected = [(kept, run) for kept, run in self.runs if kept.id == self.model.selected and run.history]
        return next(iter(selected + self.descents), None)

    @cached_property
    def exact(self) -> Fitted:
        """In the selected run's scaling, which matters when the answer is not unique."""
        return self._fit.reached_by(self._exact_run)

    @cached_property
    def fitted(self) -> Fitted:
        """What the selected run reached."""
        return self._fit.reached_by(self.run)

    @property
    def exact_path(self) -> ExactPath:
        return self._fit.path

    @property
    def minimum_cost(self) -> float:
        return self._problem.minimum_cost

    @property
    def has_minimum(self) -> bool:
        """Otherwise the cost only nears `minimum_cost`, and the exact answer is Firth's."""
        return self._problem.has_minimum

    @property
    def start_cost(self) -> float:
        return self._problem.start_cost

    @property
    def pass_seconds(self) -> float:
        """The pass over the rows with which every solver's time begins."""
        return self._problem.pass_seconds

    def made(self, settings: SolverSettings, watch: Callable[[Run], None] | None = None) -> Run:
        return run_solver(self._problem, settings, watch)

    def sketched(self, settings: SolverSettings) -> Run:
        """Where steps are dear, on the sample of the rows that the landscape is drawn from. It then has no ending."""
        sketch = self._problem.sketch
        run = run_solver(sketch, settings)
        return run if sketch is self._problem else replace(run, status=Status.RUNNING, reason=None)

    def with_runs(self, runs: Mapping[SolverSettings, Run]) -> "Lab":
        return replace(self, by_settings=dict(runs))

    def scaling(self, kind: ScalingKind) -> Scaling:
        return self._problem.scaling(kind)

    def exact_coefficients(self, scaling: ScalingKind) -> Array:
        return self._problem.coefficients(scaling)

    def tolerance(self, exact: Array) -> Array:
        """How far from these coefficients a converged run may be."""
        return tolerance(self._problem, exact)

    def rates(self, solver: str, scaling: ScalingKind, carry: float | None = None) -> Rates:
        automatic = ITERATIVE[solver](self._problem.surface(scaling), None, carry)
        carry = automatic.carry if automatic.takes_carry else None
        return Rates(automatic.rate, automatic.stable_rate(), carry, automatic.surface.is_quadratic)

    def slope(self, scaling: ScalingKind, theta: Array) -> Array:
        return self._problem.surface(scaling).gradient(theta)

    def cost_at(self, scaling: ScalingKind, thetas: Array) -> Array:
        return self.minimum_cost + self._problem.surface(scaling).excess(thetas)

    def elongation(self, scaling: ScalingKind) -> float:
        """How many times longer than wide the whole bowl is, in the directions that the data determine."""
        surface = self._problem.surface(scaling)
        return math.sqrt(surface.steepest_at_minimum / surface.flattest)

    def textbook_steps(self, scaling: ScalingKind, rate: float, count: int) -> Array:
        """θ of plain gradient descent, from the start through `count` steps."""
        thetas: list[Array] = [np.zeros(self.sample.terms.unknowns)]
        with np.errstate(all="ignore"):
            for _ in range(count):
                checkpoint()
                stepped = thetas[-1] - rate * self.slope(scaling, thetas[-1])
                thetas.append(self._problem.surface(scaling).shrink(stepped, rate))
        return np.array(thetas)

    def normal_equation(self, scaling: ScalingKind, count: int) -> tuple[Array, Array, Array]:
        """The first `count` rows and columns of the scaled XᵀX, and as many entries of θ and of Xᵀy."""
        surface, rows = self._problem.surface(scaling), len(self.sample)
        gram = rows * surface.curvature(surface.minimum, np.eye(count, self.sample.terms.unknowns))[:, :count]
        return gram, surface.minimum[:count], -rows * surface.gradient(surface.origin)[:count]

    def landscape(self, scaling: ScalingKind, pair: Pair, by_pair: bool = False) -> Landscape:
        """The view that tells most, which is over the pair of coefficients only if that does, or with `by_pair`."""
        surface = self._problem.surface(scaling)
        if not (by_pair or surface.has_one_minimum or surface.lasso is not None):
            return landscape_of_answers(surface, [run for _, run in self.descents_on(scaling)]).surveyed()
        return self.bowl(scaling, pair, by_pair)

    def bowl(self, scaling: ScalingKind, pair: Pair, by_pair: bool = False) -> Landscape:
        """Where many answers are equally good, its shape in the directions that the data determine."""
        surface, key = self._problem.surface(scaling), (scaling, pair, by_pair)
        if key not in self._landscapes:
            landscape = landscape_of_pair(surface, pair) if by_pair else landscape_of_bowl(surface, pair)
            self._landscapes[key] = landscape.surveyed()
        return self._landscapes[key]

    def coefficient_path(self, run: Run, frames: slice | int = slice(None)) -> Array:
        """Kept frames of a run in the data's own units."""
        assert run.history is not None
        with np.errstate(all="ignore"):
            return self.scaling(run.settings.scaling).to_original(run.history.thetas[frames])

    def coefficients_at(self, run: Run, iteration: float) -> Array:
        return self.coefficient_path(run, run.history.frame_at(iteration)) if run.history else run.coefficients

    def predictor(self, rows: slice | Values) -> Callable[[Array], Array]:
        """Turns any coefficients into predictions, for a few of the sample's rows or for given values."""
        x = np.asfortranarray(self.sample.block(rows) if isinstance(rows, slice) else self.sample.terms.block(rows))
        return np.errstate(all="ignore")(lambda coefficients: self._fit.in_units(predictions(x, coefficients)))

    @property
    def _problem(self) -> Problem:
        return self._fit.problem

    @cached_property
    def _exact_run(self) -> Run:
        settings = SolverSettings(scaling=self.model.selected_run.settings.scaling)
        return self.by_settings.get(settings) or self.made(settings)
