"""A run's history, thinned to bounded memory: every early step, then steps ever further apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Array

_FEWEST_FRAMES, _MOST_FRAMES = 6, 1500
_MOST_NUMBERS = 2_000_000
# The gap to the next frame, as a share of the iterations so far.
_FIRST_SPACING = 1 / 150


@dataclass(frozen=True, eq=False)
class History:
    iterations: NDArray[np.int64]
    seconds: Array
    excess: Array
    """The cost above its minimum."""
    thetas: Array
    """Scaled θ, one row per frame."""

    def frame_at(self, iteration: float) -> int:
        """The last kept frame that is not after `iteration`."""
        return max(int(np.searchsorted(self.iterations, iteration, side="right")) - 1, 0)


class Costs(Protocol):
    """Of consecutive steps. Only those that are asked for need be worked out."""

    def __getitem__(self, index: int, /) -> float: ...


class _Frame(NamedTuple):
    iteration: int
    seconds: float
    excess: float
    point: Array


class Recorder:
    def __init__(self, unknowns: int) -> None:
        self._capacity = int(np.clip(_MOST_NUMBERS // unknowns, _FEWEST_FRAMES, _MOST_FRAMES))
        self._frames: list[_Frame] = []
        self._latest: list[_Frame] = []
        self._due, self._spacing = 0, _FIRST_SPACING

    def add(self, first: int, seconds: Array, excess: Costs, points: Array) -> None:
        """Offer consecutive iterations, starting with number `first`."""
        while (index := self._due - first) < len(points):
            self._frames.append(_Frame(self._due, seconds[index], excess[index], points[index].copy()))
            self._due += max(1, int(self._due * self._spacing))
            if len(self._frames) >= self._capacity:
                self._frames, self._spacing = self._frames[::2], 2 * self._spacing
        last = first + len(points) - 1
        is_kept = self._frames[-1].iteration == last
        self._latest = [] if is_kept else [_Frame(last, seconds[-1], excess[len(points) - 1], points[-1].copy())]

    @property
    def last_point(self) -> Array:
        return (self._latest or self._frames)[-1].point

    def history(self, lift: Callable[[Array], Array]) -> History:
        iterations, seconds, excess, points = map(np.array, zip(*self._frames, *self._latest, strict=True))
        return History(iterations, seconds, excess, lift(points))
