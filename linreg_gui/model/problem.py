"""A cost with its known minimum: what all runs on the same data share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from time import perf_counter

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import Design
from linreg_gui.model.moments import Moments
from linreg_gui.model.scaling import Scaling, ScalingKind, make_scaling
from linreg_gui.model.surfaces.base import Surface


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem(ABC):
    design: Design
    moments: Moments
    pass_seconds: float
    """The pass over the data, which every solver would need if it ran alone."""
    solve_seconds: float
    _scalings: dict[ScalingKind, Scaling] = field(default_factory=dict)
    _surfaces: dict[ScalingKind, tuple[Surface, float]] = field(default_factory=dict)

    @property
    @abstractmethod
    def minimum_cost(self) -> float: ...

    @property
    @abstractmethod
    def start_cost(self) -> float:
        """At θ = 0."""

    @property
    def has_minimum(self) -> bool:
        """Otherwise `minimum_cost` is only neared, and `coefficients` are what is given in place of a minimum."""
        return True

    @property
    def exact_cost(self) -> float:
        """At `coefficients`."""
        return self.minimum_cost

    @property
    def eta_unit(self) -> float:
        """A large change in Xθ."""
        return self.moments.y_sd

    @property
    def sketch(self) -> "Problem":
        """One like it whose steps are cheap enough to follow a drag."""
        return self

    @property
    def direct_seconds(self) -> float:
        """What the exact solver needs, after the pass over the data, for an answer as good as a run's."""
        return self.solve_seconds

    @abstractmethod
    def coefficients(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Array:
        """At the minimum, in the data's own units. The scaling matters only where it is not unique."""

    @abstractmethod
    def _surface(self, scaling: Scaling, minimum: Array) -> Surface: ...

    def scaling(self, kind: ScalingKind) -> Scaling:
        if kind not in self._scalings:
            self._scalings[kind] = make_scaling(kind, self.design, self.moments)
        return self._scalings[kind]

    def surface(self, scaling: ScalingKind) -> Surface:
        return self.timed_surface(scaling)[0]

    def timed_surface(self, kind: ScalingKind) -> tuple[Surface, float]:
        """With the seconds that it took to set up, the pass over the data included."""
        if kind not in self._surfaces:
            coefficients = self.coefficients(kind)
            started = perf_counter()
            scaling = self.scaling(kind)
            surface = self._surface(scaling, scaling.to_scaled(coefficients))
            self._surfaces[kind] = surface, self.pass_seconds + perf_counter() - started
        return self._surfaces[kind]
