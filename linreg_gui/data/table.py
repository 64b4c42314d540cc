"""The typed table. It is never changed in place: an edit makes a new one that shares the untouched columns."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.i18n import MOST_CITED, tr
from linreg_gui.data.cells import Cells
from linreg_gui.data.days import date_text
from linreg_gui.data.expression import Expression
from linreg_gui.data.formats import ColumnFormat, Kind, Role
from linreg_gui.data.parsing.dates import depend_on_order
from linreg_gui.data.parsing.numbers import is_number
from linreg_gui.data.short_names import ShortNames
from linreg_gui.data.units import DATES, PLAIN, Peers, Unit, unit_named, unit_stated
from linreg_gui.data.words import is_no_level

_MOST_PEERS = 1000
FIRST_SOURCE, NO_SOURCE = 0, -1
"""A row that was typed has no source. A further source has the id of the step that added its rows."""


class LeftOut(IntEnum):
    """Why a row is kept out of the fit. Project files store these numbers."""

    NO = 0
    BY_USER = 1
    SUMMARY = 2
    TOO_WIDE = 3
    OTHER_TABLE = 4
    DUPLICATE = 5
    HEADING = 6
    COMMENT = 7
    HIDDEN = 8


@dataclass(frozen=True)
class Place:
    """Where a column stands in the sheet that it was read from."""

    column: int
    """Counted from 0."""
    is_merged: bool = False
    """Some of its labels are merged over several rows, so the sheet's lower cells are empty."""
    is_edited: bool = False
    unread: tuple[str, ...] = ()
    """Some cells that could not be read and were then typed over. The sheet still has them."""


@dataclass(frozen=True)
class Link:
    """Where a column is looked up."""

    step: int
    column: str
    """As the other table names it."""


@dataclass(frozen=True, eq=False)
class RowOrigins:
    """Each row's source and its row there, in a table that has rows of several. It follows the row through edits."""

    sources: NDArray[np.int32]
    numbers: NDArray[np.int64]
    names: Mapping[int, str]
    """Of the further sources."""

    def take(self, rows: Rows | Mask | slice) -> "RowOrigins":
        return RowOrigins(self.sources[rows], self.numbers[rows], self.names)

    def with_typed_rows(self, at: int, count: int) -> "RowOrigins":
        sources = np.insert(self.sources, at, np.full(count, NO_SOURCE))
        return RowOrigins(sources, np.insert(self.numbers, at, np.zeros(count)), self.names)


@dataclass(frozen=True, eq=False)
class Column:
    key: int
    """Stays the same through renaming and moving."""
    name: str
    cells: Cells
    format: ColumnFormat = field(default_factory=ColumnFormat)
    caption: str = ""
    """What other header rows said about it, such as its unit."""
    place: Place | None = None
    neutral_name: str = ""
    """Of a column that has no name of its own: its stand-in name in English, whatever the app's language."""
    source_name: str = ""
    """What it was called before it was first renamed, by which Reload finds it."""
    formula: Expression | None = None
    """From which its cells are computed."""
    role: Role | None = None
    """Only the one that the user chose. Ask `roles.role_of` what the column is."""
    link: Link | None = None

    @property
    def is_derived(self) -> bool:
        """Its cells follow from those of other columns."""
        return self.formula is not None or self.link is not None

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @property
    def name_in_source(self) -> str:
        return self.source_name or self.neutral_name or self.name

    @property
    def has_name_in_first_cell(self) -> bool:
        """As in a blank table, before "Use as column names"."""
        return bool(self.neutral_name and self.cells.text(0)) and not is_number(self.cells.text(0))

    @cached_property
    def stated_unit(self) -> Unit:
        """What its heading says, whatever its cells say."""
        heading = self.cells.text(0) if self.has_name_in_first_cell else self.name
        return unit_stated(heading, self.caption and f"({self.caption})")

    @property
    def unit(self) -> Unit:
        if self.kind != Kind.NUMBER:
            return DATES if self.kind == Kind.DATE else PLAIN
        name = self.format.unit or self.format.styled_unit
        return unit_named(name) if name else self.stated_unit

    @cached_property
    def peers(self) -> Peers:
        values = self.cells.numbers[~np.isnan(self.cells.numbers)]
        return Peers(
            self.format.decimal,
            values[:: len(values) // _MOST_PEERS + 1],
            self.format.order if self._dates_show_an_order() else None,
            f"{self.name} {self.caption}",
        )

    def _dates_show_an_order(self) -> bool:
        form, texts = self.format, self.cells.texts
        if form.kind != Kind.DATE:
            return False
        is_decided = form.doubt or form.settled == Kind.DATE
        return bool(is_decided or depend_on_order(texts[:: len(texts) // _MOST_PEERS + 1]).any())

    def is_no_level(self, text: str) -> bool:
        return is_no_level(text) or text.strip() in self.format.no_levels

    def named(self, name: str) -> "Column":
        if name == self.name:
            return self
        return replace(self, name=name, neutral_name="", source_name=self.name_in_source)

    def value(self, row: int) -> float | str:
        """What to save or copy: a number, or text ("" when blank)."""
        number = float(self.cells.numbers[row])
        if self.kind == Kind.TEXT or math.isnan(number):
            return self.cells.written(row)
        if self.kind == Kind.DATE:
            return date_text(number)
        # A long serial number has more digits than a float keeps.
        return self.cells.text(row) if abs(number) >= 2**53 and self.cells.text(row).isdigit() else number

    def shown(self, row: int) -> str:
        value = self.value(row)
        return value if isinstance(value, str) else self.unit.shown(value)

    def editable(self, row: int) -> str:
        value = self.value(row)
        return value if isinstance(value, str) else self.unit.editable(value)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: NDArray[np.int64]
    """As shown beside the rows and cited in notices: the file's own, until rows are moved, added or deleted."""
    left_out: NDArray[np.uint8]
    arrival: Rows | None = None
    """Once the rows have been sorted, where each stood in the file."""
    origins: RowOrigins | None = None

    def __len__(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def positions(self) -> dict[int, int]:
        return {column.key: position for position, column in enumerate(self.columns)}

    @cached_property
    def names(self) -> dict[int, str]:
        return {column.key: column.name for column in self.columns}

    @property
    def neutral_names(self) -> dict[int, str]:
        """The same in every language, for scripts."""
        return {column.key: column.neutral_name or column.name for column in self.columns}

    @cached_property
    def short_names(self) -> ShortNames:
        return ShortNames(self.names.values())

    @cached_property
    def kept(self) -> Mask:
        """The rows that are not left out. It is shared, and can't be written to."""
        kept: Mask = self.left_out == LeftOut.NO
        kept.flags.writeable = False
        return kept

    @property
    def file_order(self) -> Rows:
        """The rows as they stood before any sorting."""
        return np.arange(len(self)) if self.arrival is None else np.argsort(self.arrival)

    @property
    def places_in_file(self) -> Rows:
        """Where each row stood before any sorting."""
        return np.arange(len(self)) if self.arrival is None else self.arrival

    def empty_among(self, candidates: Mask) -> Mask:
        """The rows without a single filled cell."""
        rows = np.flatnonzero(candidates)
        for column in self.columns:
            if not len(rows):
                break
            rows = rows[~column.cells.take(rows).filled]
        empty = np.zeros(len(self), dtype=bool)
        empty[rows] = True
        return empty

    def column(self, key: int) -> Column:
        return self.columns[self.positions[key]]

    def with_columns(self, *changed: Column) -> "Table":
        by_key = {column.key: column for column in changed}
        return replace(self, columns=tuple(by_key.get(column.key, column) for column in self.columns))

    def without_derived_columns(self) -> "Table":
        if not any(column.is_derived for column in self.columns):
            return self
        return replace(self, columns=tuple(column for column in self.columns if not column.is_derived))

    def shares_cells_with(self, before: "Table", keys: Iterable[int]) -> bool:
        """Whether no edit has touched these columns since."""
        return all(key in before.positions and before.column(key).cells is self.column(key).cells for key in keys)

    def take(self, rows: Rows) -> "Table":
        """The rows keep their numbers."""
        columns = tuple(replace(column, cells=column.cells.take(rows)) for column in self.columns)
        arrival = None if self.arrival is None else self.arrival[rows]
        origins = self.origins.take(rows) if self.origins else None
        return Table(columns, self.row_numbers[rows], self.left_out[rows], arrival, origins)

    def row_label(self, row: int) -> str:
        """Its number, and where to find it if it came from a further source."""
        number, origins = str(self.row_numbers[row]), self.origins
        if origins is None or (source := origins.names.get(int(origins.sources[row]))) is None:
            return number
        return tr("{number} ({source}, row {there})", number=number, source=source, there=str(origins.numbers[row]))

    def cite(self, rows: Mask | Rows) -> list[int | str]:
        """The first few rows, for a notice."""
        if self.origins is None:
            return list(self.row_numbers[rows][:MOST_CITED].tolist())
        return [self.row_label(row) for row in np.arange(len(self))[rows][:MOST_CITED].tolist()]
