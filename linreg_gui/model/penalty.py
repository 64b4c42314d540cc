"""What ridge and lasso add to the cost."""

from dataclasses import dataclass
from enum import StrEnum, auto

from linreg_gui.base.arrays import Array


class PenaltyKind(StrEnum):
    RIDGE = auto()
    LASSO = auto()


@dataclass(frozen=True)
class Penalty:
    kind: PenaltyKind
    strength: float | None = None
    """λ, on θ in standard scaling. In a Spec, None leaves it to cross-validation."""

    def cost(self, theta: Array) -> float:
        """Of θ in standard scaling, without the intercept."""
        size = theta @ theta / 2 if self.kind == PenaltyKind.RIDGE else abs(theta).sum()
        return float((self.strength or 0) * size)
