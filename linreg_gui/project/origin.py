"""Where a table was read from. None of it goes into a project file."""

from dataclasses import dataclass
from pathlib import Path

from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.outline import Outline
from linreg_gui.data.reading.source import ReadOptions


@dataclass(frozen=True)
class Origin:
    """What it takes to read a table again, perhaps another way."""

    source: Path | Clip
    """A file, or what was pasted."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    """Only what the user set."""
    sheets: tuple[str, ...] = ()
    stamp: object = None
    """The file's, from just before it was read."""
    outline: Outline | None = None

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def name(self) -> str:
        """Empty for a pasted table."""
        return self.path.name if self.path else ""
