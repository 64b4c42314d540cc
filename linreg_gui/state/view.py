"""How the user has set the window up. It outlives the window, which a change of theme or language replaces."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from linreg_gui.data.edits import Area
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.project import Project

Extent = tuple[tuple[float, float], tuple[float, float]]


class Across(StrEnum):
    """What the cost is plotted against."""

    ITERATIONS = auto()
    PASSES = auto()
    TIME = auto()


@dataclass(frozen=True)
class CostView:
    across: Across = Across.ITERATIONS
    log: bool = False
    above_minimum: bool = False


@dataclass(frozen=True)
class Zoom:
    shown: Extent
    home: Extent
    """It holds only while the plot's full extent stays this."""


@dataclass(frozen=True)
class Selection:
    cell: tuple[int, int] = (0, 0)
    areas: tuple[Area, ...] = ()


@dataclass
class ViewSettings:
    cost: CostView = CostView()
    zooms: dict[str, Zoom] = field(default_factory=dict)
    selection: Selection = Selection()
    column_widths: dict[int, int] = field(default_factory=dict)
    """By key."""
    iteration: float = math.inf
    """The moment on the timeline; infinite while it rests at the end, wherever that is."""
    typed: dict[Feature, tuple[float, str]] = field(default_factory=dict)
    """The values in Predict, each with its text."""
    controls: dict[str, Any] = field(default_factory=dict)
    """The value of each box, tab or scroll bar, by a name that the window gives it."""

    def start_over(self, project: Project) -> None:
        """Forget what belonged to another table."""
        self.cost = replace(self.cost, above_minimum=project.model.comparison is not None)
        self.selection, self.iteration = Selection(), math.inf
        for remembered in (self.zooms, self.column_widths, self.typed):
            remembered.clear()

    def typed_point(self, sample: Sample) -> dict[int, float]:
        """What was typed stays through a refit, as long as it still means the same."""
        return {one.key: value for one, (value, _) in self.typed.items() if sample.terms.features.get(one.key) == one}
