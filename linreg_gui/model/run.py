"""A solver's settings, and how its run ended."""

from dataclasses import dataclass
from enum import StrEnum, auto

from linreg_gui.base.arrays import Array
from linreg_gui.model.history import History
from linreg_gui.model.scaling import ScalingKind

EXACT_SOLVER, DESCENT, NEWTON = "normal", "gd", "newton"
SMALL_STEP = 1e-3
USUAL_LIMIT, MOST_ITERATIONS = 100_000, 100_000_000


class StopRule(StrEnum):
    ACCURATE = auto()
    STEP = auto()


class Status(StrEnum):
    EXACT = auto()
    CONVERGED = auto()
    STOPPED = auto()
    DIVERGED = auto()
    RUNNING = auto()
    """A snapshot."""


class Ending(StrEnum):
    """Why an iterative run ended."""

    DIVERGED = auto()
    ACCURATE = auto()
    STEP = auto()
    STALLED = auto()
    LIMIT = auto()
    USER = auto()
    UNSUITED = auto()
    """The solver can't do lasso."""
    SWINGING = auto()
    """It goes back and forth, without settling or blowing up."""
    NO_MINIMUM = auto()
    """It reached its limit on a cost that falls for ever."""


@dataclass(frozen=True)
class SolverSettings:
    solver: str = EXACT_SOLVER
    scaling: ScalingKind = ScalingKind.STANDARD
    rate: float | None = None
    """None is automatic."""
    limit: int | None = None
    """None is the solver's default."""
    stop: StopRule = StopRule.ACCURATE
    threshold: float = SMALL_STEP
    """The `step` rule stops when no θ moves by this much."""
    carry: float | None = None
    """Momentum's β: the share of its speed that it keeps. None is automatic."""
    start: tuple[float, ...] = ()
    """Scaled θ at the first step. Coefficients that it has no value for start at zero."""

    @property
    def is_exact(self) -> bool:
        return self.solver == EXACT_SOLVER


@dataclass(frozen=True, eq=False)
class Run:
    settings: SolverSettings
    status: Status
    coefficients: Array
    """In the data's own units; NaN when the run diverged."""
    minimum_cost: float
    excess: float
    seconds: float
    iterations: int = 0
    reason: Ending | None = None
    """Only for a run that stopped."""
    rate: float | None = None
    stable_rate: float | None = None
    """Above it a run can't settle. Only on a quadratic cost is every rate below it sure to."""
    history: History | None = None
    updates_per_iteration: int = 1
    carry: float | None = None
    passes_per_iteration: float = 1
    """An iteration's work by the textbook's count, in steps of plain descent."""
    steepest_on_the_way: float | None = None
    """Only where the cost's curvature varies: the larger of those at zero and at the minimum."""

    @property
    def is_on_quadratic_cost(self) -> bool:
        return self.steepest_on_the_way is None

    @property
    def work(self) -> float:
        return self.iterations * self.passes_per_iteration

    @property
    def has_overshot(self) -> bool:
        return self.status == Status.DIVERGED or self.reason == Ending.SWINGING

    @property
    def cost(self) -> float:
        return self.minimum_cost + self.excess

    @property
    def is_finished(self) -> bool:
        """It reached the exact answer."""
        return self.status in (Status.EXACT, Status.CONVERGED)
