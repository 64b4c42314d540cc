"""A solver's settings, and how its run ended."""

from dataclasses import dataclass

from linreg_gui.model.design import Array
from linreg_gui.model.history import History

STOP_RULES = ("accurate", "step")
MOST_ITERATIONS = 100_000_000


@dataclass(frozen=True)
class Settings:
    solver: str = "normal"
    scaling: str = "standard"
    rate: float | None = None
    """None is automatic."""
    limit: int | None = None
    """None is the solver's default."""
    stop: str = "accurate"


@dataclass(frozen=True, eq=False)
class Run:
    settings: Settings
    status: str
    """`exact`, `converged`, `stopped` or `diverged`; `running` for a snapshot."""
    coefficients: Array
    """In the data's own units; NaN when the run diverged."""
    minimum_cost: float
    excess: float
    seconds: float
    iterations: int = 0
    reason: str = ""
    """Why it stopped: `limit`, `step`, `stalled` or `user`."""
    rate: float | None = None
    stable_rate: float | None = None
    history: History | None = None
    updates_per_iteration: int = 1

    @property
    def cost(self) -> float:
        return self.minimum_cost + self.excess

    @property
    def is_finished(self) -> bool:
        """It reached the least-squares answer."""
        return self.status in ("exact", "converged")
