"""How the user has set the window up. It outlives the window, which a change of theme or language replaces."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from linreg_gui.data.edits import Area
from linreg_gui.fitting.estimators.candidates import Offer
from linreg_gui.fitting.lab.default_pair import default_pair
from linreg_gui.fitting.lab.race import Across
from linreg_gui.fitting.predicting.future import FutureCell
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Terms
from linreg_gui.project.project import Project

Extent = tuple[tuple[float, float], tuple[float, float]]

_LASTING_CONTROLS = {
    "as in excel",
    "explore view",
    "find",
    "finding",
    "lesson step",
    "question",
    "read as",
    "replace with",
    "replacing",
}


def outlives_project(control: str) -> bool:
    """Tabs and tools stay as they are. Any other control is about one table, and starts afresh with the next."""
    return control in _LASTING_CONTROLS or control.split()[-1] == "tab" or control.startswith("solver/")


class Page(StrEnum):
    OVERVIEW = auto()
    DATA = auto()
    MODEL = auto()
    PREDICT = auto()
    SOLVERS = auto()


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
    page: Page = Page.OVERVIEW
    cost: CostView = CostView()
    landscape: tuple[object, tuple[int, int]] | None = None
    """The two coefficients on its axes, with the terms that they were chosen among. None leaves the axes to it."""
    speed: float = 1.0
    is_frozen: bool = False
    """Whether the table's first column stays in sight."""
    shows_predicted: bool = False
    """Whether Predicted and Difference stand beside the table."""
    zooms: dict[str, Zoom] = field(default_factory=dict)
    selection: Selection = Selection()
    column_widths: dict[int, int] = field(default_factory=dict)
    """By key."""
    iteration: float = math.inf
    """The moment on the timeline; infinite while it rests at the end, wherever that is."""
    typed: dict[Hashable, tuple[float, str]] = field(default_factory=dict)
    """The values in Predict, each with its text, by the feature's `meaning`."""
    future_inputs: dict[FutureCell, str] = field(default_factory=dict)
    """What was typed in Next periods, for periods that the table has no row for."""
    controls: dict[str, Any] = field(default_factory=dict)
    """The value of each box, tab or scroll bar, by a name that the window gives it."""

    offers: tuple[Project | None, Sequence["Offer"]] = (None, ())
    """What Find a better model came up with, and for which project."""
    dialogs: list[Callable[[], object]] = field(default_factory=list)
    """For each dialog that is open, what opens it again."""

    def start_over(self, project: Project) -> None:
        """Forget what belonged to another table."""
        self.cost = replace(self.cost, above_minimum=project.model.comparison is not None)
        self.selection = Selection()
        self.shows_predicted = False
        self.iteration = math.inf
        for name in [name for name in self.controls if not outlives_project(name)]:
            del self.controls[name]
        for remembered in (self.zooms, self.column_widths, self.typed, self.future_inputs):
            remembered.clear()

    def landscape_pair(self, terms: Terms) -> tuple[int, int]:
        """The pair that the user chose for these terms, or else the two that suit a landscape best."""
        if self.landscape and self.has_chosen_landscape(terms):
            return self.landscape[1]
        return default_pair(terms)

    def has_chosen_landscape(self, terms: Terms) -> bool:
        return self.landscape is not None and self.landscape[0] == (terms.expressions, terms.intercept)

    def choose_landscape(self, terms: Terms, pair: tuple[int, int]) -> None:
        self.landscape = (terms.expressions, terms.intercept), pair

    def typed_point(self, sample: Sample) -> dict[int, float]:
        """What was typed stays through a refit, as long as it still means the same."""
        features = sample.inputs.features.values()
        return {feature.key: self.typed[feature.meaning][0] for feature in features if feature.meaning in self.typed}
