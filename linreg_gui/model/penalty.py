"""What ridge and lasso add to the cost."""

from dataclasses import dataclass
from enum import StrEnum, auto


class PenaltyKind(StrEnum):
    RIDGE = auto()
    LASSO = auto()


@dataclass(frozen=True)
class Penalty:
    kind: PenaltyKind
    strength: float | None = None
    """λ, on θ in standard scaling. In a Spec, None leaves it to cross-validation."""
