"""What an export is, and what it may ask for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Protocol

from linreg_gui.base.notices import Fix, Refusal
from linreg_gui.base.phrases import later
from linreg_gui.export.guard import DIVERGED_EXPORT
from linreg_gui.export.pages import Figure
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.wording.report.chapters import Chapter


class Need(StrEnum):
    """What only a window can hand in."""

    REPORT_FIGURES = auto()
    LAB_FIGURES = auto()
    FIRST_CELL = auto()
    """Where the table stands in the user's sheet, unless its file tells."""


class Renderer(Protocol):
    """These run on a worker."""

    def figures(self) -> Sequence[Figure]: ...

    def run_line(self, run_id: int) -> Figure:
        """A piece of the run's line, for a legend."""

    def pdf(self, html: str, title: str, one_page: bool = False) -> bytes: ...

    def png(self, html: str) -> bytes: ...


@dataclass(frozen=True)
class Inputs:
    results: Results
    point: Mapping[int, float] = field(default_factory=dict)
    """What the user has typed into Predict."""
    chapters: Sequence[Chapter] | None = None
    """What the renderer's figures were drawn for."""
    renderer: Renderer | None = None
    first_cell: str | None = None


@dataclass(frozen=True)
class Copied:
    text: str
    directions: str = ""
    """What to do with it, if that is not obvious."""
    offers: Sequence[Fix] = ()


Writer = Callable[[Inputs, Path], None]


@dataclass(frozen=True)
class Export:
    """A file, with a writer for each suffix; or text for the clipboard."""

    name: str
    title: str
    """In the Export menu; an export without one is for the command line, or a choice within another."""
    writers: Mapping[str, Writer] = field(default_factory=dict)
    copier: Callable[[Inputs], Copied] | None = None
    file_word: str = later("Results")
    """Ends the suggested file name."""
    shortcut: str = ""
    needs: tuple[Need, ...] = ()
    takes_diverged: bool = False

    def is_possible(self, results: Results) -> bool:
        return self.takes_diverged or results.lab.run.status != Status.DIVERGED

    def write(self, inputs: Inputs, path: Path) -> None:
        self._require_possible(inputs)
        self.writers[path.suffix.lower()](inputs, path)

    def copy(self, inputs: Inputs) -> Copied:
        assert self.copier is not None
        self._require_possible(inputs)
        return self.copier(inputs)

    def _require_possible(self, inputs: Inputs) -> None:
        if not self.is_possible(inputs.results):
            raise Refusal(DIVERGED_EXPORT())
