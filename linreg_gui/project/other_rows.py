"""Another file's rows, kept to be predicted, and how the user has matched them to the project's table."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from linreg_gui.data.reading.source import Reading
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded


@dataclass(frozen=True)
class HeadingMatch:
    key: int
    """Of the project's column."""
    other_key: int | None
    """Of the file's; None if the user says that it has none."""


@dataclass(frozen=True)
class LevelMatch:
    key: int
    written: str
    """As the file has it."""
    level: str
    """Empty if the user says that it is none of the model's."""


@dataclass(frozen=True)
class UnitMatch:
    key: int
    other_key: int
    factor: float
    """What the file's values are multiplied by."""


@dataclass(frozen=True)
class Matches:
    headings: tuple[HeadingMatch, ...] = ()
    levels: tuple[LevelMatch, ...] = ()
    units: tuple[UnitMatch, ...] = ()

    def updated(self, *answers: HeadingMatch | LevelMatch | UnitMatch) -> "Matches":
        """An answer takes the place of an earlier one to the same question."""
        given = (*self.headings, *self.levels, *self.units, *answers)
        headings = {match.key: match for match in given if isinstance(match, HeadingMatch)}
        levels = {(match.key, folded(match.written)): match for match in given if isinstance(match, LevelMatch)}
        units = {match.key: match for match in given if isinstance(match, UnitMatch)}
        return Matches(tuple(headings.values()), tuple(levels.values()), tuple(units.values()))


@dataclass(frozen=True, eq=False)
class OpenedFile:
    """From which a saved copy takes every cell as it was written."""

    path: Path
    stamp: object
    reading: Reading


@dataclass(frozen=True)
class OtherRows:
    name: str
    """The file's, without its folder."""
    table: Table
    naming_keys: tuple[int, ...] = ()
    """Of the columns that tell a reader which row is which."""
    matches: Matches = Matches()
    opened: OpenedFile | None = field(default=None, compare=False)
    """It is not saved."""

    def trimmed(self, table: Table, needed_keys: set[int]) -> "OtherRows":
        """With only the columns that name its rows or stand for one of `table`.

        While a needed column is still to be matched, any of them may be it.
        """
        other_keys = {folded(name): key for key, name in self.table.names.items()}
        matched = {key: other_keys[folded(name)] for key, name in table.names.items() if folded(name) in other_keys}
        matched |= {match.key: match.other_key for match in self.matches.headings if match.other_key is not None}
        if not (needed_keys and needed_keys <= matched.keys()):
            return self
        kept = {*self.naming_keys, *matched.values()}
        columns = tuple(column for column in self.table.columns if column.key in kept)
        return replace(self, table=replace(self.table, columns=columns))
