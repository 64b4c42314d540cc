"""Another file's rows, kept to be predicted, and how the user has matched them to the project's table."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from linreg_gui.base.notices import Notice
from linreg_gui.data.names import distinct_names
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
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    """From reading it."""

    def counterparts(self, table: Table) -> dict[int, int]:
        """By the keys of `table`, those of the file's columns that stand for them: as matched, or else by name."""
        matched = {
            match.key: match.other_key
            for match in self.matches.headings
            if match.key in table.positions and match.other_key is not None and match.other_key in self.table.positions
        }
        free = {folded(name): key for key, name in self.table.names.items() if key not in matched.values()}
        by_name = {key: free[folded(name)] for key, name in table.names.items() if folded(name) in free}
        return by_name | matched

    def named_like(self, table: Table) -> Table:
        """The file's table, in which the counterparts, and no other columns, bear the names that `table` has."""
        names = {other_key: table.names[key] for key, other_key in self.counterparts(table).items()}
        others = {key: name for key, name in self.table.names.items() if key not in names}
        names |= zip(others, distinct_names(list(others.values()), table.names.values()), strict=True)
        renamed = (column for column in self.table.columns if folded(column.name) != folded(names[column.key]))
        return self.table.with_columns(*(column.named(names[column.key]) for column in renamed))

    def following(self, before: Table, after: Table) -> "OtherRows":
        """A renamed column keeps its counterpart. A deleted one loses its matches, since its key may be used again."""
        renamed = (
            HeadingMatch(key, other_key)
            for key, other_key in self.counterparts(before).items()
            if key in after.names and folded(after.names[key]) != folded(before.names[key])
        )
        given: list[HeadingMatch | LevelMatch | UnitMatch] = [*self.matches.headings, *renamed]
        given += [*self.matches.levels, *self.matches.units]
        matches = Matches().updated(*(match for match in given if match.key in after.positions))
        return self if matches == self.matches else replace(self, matches=matches)

    def with_levels_renamed(self, key: int, names: Collection[str], new: str) -> "OtherRows":
        """What the file writes for any of these levels now stands for the new one."""
        old_names = set(map(folded, names))
        given = [match for match in self.matches.levels if match.key == key and match.level]
        followed = (replace(match, level=new) for match in given if folded(match.level) in old_names)
        spoken_for = {folded(new), *(folded(match.written) for match in given)}
        by_name = (LevelMatch(key, name, new) for name in names if folded(name) not in spoken_for)
        return replace(self, matches=self.matches.updated(*followed, *by_name))

    def trimmed(self, table: Table, needed_keys: set[int]) -> "OtherRows":
        """With only the columns that name its rows or stand for one of `table`.

        While a needed column is still to be matched, any of them may be it.
        """
        matched = self.counterparts(table)
        if not (needed_keys and needed_keys <= matched.keys()):
            return self
        kept = {*self.naming_keys, *matched.values()}
        columns = tuple(column for column in self.table.columns if column.key in kept)
        return replace(self, table=replace(self.table, columns=columns))
