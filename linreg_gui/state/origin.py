"""Where the open project came from, and where it is saved."""

from dataclasses import dataclass
from pathlib import Path

from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.source import ReadOptions


@dataclass(frozen=True)
class Origin:
    """Where a table was read from, so that it can be read again another way."""

    source: Path | Clip
    """A file, or what was pasted."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    """Only what the user set."""
    sheets: tuple[str, ...] = ()


@dataclass(eq=False)
class ProjectFile:
    path: Path
    fingerprint: str | None
    """Of what was last read from it or written to it; the worker that saves sets it."""
