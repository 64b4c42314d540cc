"""A file, a sheet or a pasted table that a project's cells came from."""

from dataclasses import dataclass, field

from linreg_gui.base.notices import Notice
from linreg_gui.data.reading.source import Reading, ReadOptions, SourceKind


@dataclass(frozen=True)
class Source:
    name: str = ""
    """The file's name without its folder, which would tell too much in a file that is handed on."""
    understood: ReadOptions = field(default_factory=ReadOptions)
    notices: tuple[Notice, ...] = ()
    chosen: ReadOptions = field(default_factory=ReadOptions)
    """The options that the user set, with which to read it again."""
    edition: int = 0
    """Counts the Reloads."""
    kind: SourceKind = SourceKind.PASTED
    title_unit: str = ""

    @classmethod
    def of(cls, reading: Reading, name: str, chosen: ReadOptions, edition: int = 0) -> "Source":
        return cls(name, reading.understood, reading.notices, chosen, edition, reading.kind, reading.title_unit)

    @property
    def title(self) -> str:
        """With its sheet, if it has one."""
        return f"{self.name} [{self.understood.sheet}]" if self.understood.sheet else self.name
