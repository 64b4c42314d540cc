"""What a question and its answer are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linreg_gui.base.notices import Fix
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.wording.charts.base import Picture


@dataclass(frozen=True, eq=False)
class Answer:
    headline: str
    reasons: Sequence[str]
    picture: Picture | None
    beside: Picture | None = None
    """The other half of a picture that compares two things."""
    fixes: Sequence[Fix] = ()


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    answer: Callable[[Bench], Answer]

    @property
    def command(self) -> str:
        return f"question_{self.name}"
