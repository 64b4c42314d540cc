"""What a rule for cells is. It takes a whole column, and leaves every cell its text, so that it can be undone."""

import math
import re
from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Facts, Fix, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.parsing.numbers import NUMBER, NumberReadings, is_number, number_and_symbol
from linreg_gui.data.table import Column
from linreg_gui.data.vocabulary import Heading, heading_of
from linreg_gui.data.words import means_missing, narrowed

_MOST_TEXTS, _UNEXPLAINED_SHARE = 3000, 0.15


@dataclass(frozen=True)
class Decide(Fix):
    """Settles a rule's guess in these columns."""

    keys: tuple[int, ...]
    rule: str
    standing: Standing
    words: str
    way: str | None = None
    """None keeps the way that the rule suggested."""

    @property
    def label(self) -> str:
        return tr(self.words)


@dataclass(frozen=True)
class Evidence:
    example: str
    is_sure: bool = True
    way: str = ""
    goes_without_saying: bool = False
    """No cell is read differently, so there is nothing for the user to confirm."""

    @property
    def standing(self) -> Standing:
        if self.goes_without_saying:
            return Standing.CONFIRMED
        return Standing.TAKEN if self.is_sure else Standing.ASKED


class Seen:
    """A column as the rules judge it: by its counted rows, and of very many different texts by some."""

    def __init__(self, column: Column, counted: Mask) -> None:
        self.column, self.counted, self.kind, self.unit = column, counted, column.kind, column.format.unit

    @property
    def heading(self) -> Heading:
        """With what the other header rows say."""
        return heading_of(f"{self.column.name} {self.column.caption}")

    @cached_property
    def texts(self) -> Counter[str]:
        return self.unread | self._tally(self.counted)

    @cached_property
    def unread(self) -> Counter[str]:
        cells = self.column.cells
        return self._tally(self.counted & np.isnan(cells.numbers)) if cells.texts else Counter()

    @cached_property
    def words(self) -> Counter[str]:
        """The unread texts that don't just say that a value is missing."""
        return Counter({text: count for text, count in self.unread.items() if not means_missing(text)})

    @cached_property
    def numbers(self) -> Array:
        numbers = self.column.cells.numbers
        known = self.counted & ~np.isnan(numbers)
        return numbers if known.all() else numbers[known]

    @cached_property
    def bare(self) -> Array:
        """The numbers that have no text."""
        cells = self.column.cells
        return cells.numbers[self.counted & ~np.isnan(cells.numbers) & ~cells.has_text]

    @cached_property
    def in_order(self) -> list[str]:
        """The first rows."""
        cells = self.column.cells
        return [
            narrowed(cells.written(row)) for row in np.flatnonzero(self.counted & cells.filled)[:_MOST_TEXTS].tolist()
        ]

    def matching(self, pattern: re.Pattern[str]) -> Counter[str]:
        return Counter({text: count for text, count in self.texts.items() if pattern.fullmatch(text)})

    def explains(self, texts: Container[str]) -> bool:
        """Whether these and the plain numbers are nearly all that the column holds."""
        others = sum(count for text, count in self.words.items() if text not in texts and not is_number(text))
        return others <= _UNEXPLAINED_SHARE * (self.texts.total() + len(self.bare))

    def _tally(self, rows: Mask) -> Counter[str]:
        cells, tally = self.column.cells, Counter[str]()
        counts = cells.text_counts(rows)
        codes = np.flatnonzero(counts)
        for code in codes[:: len(codes) // _MOST_TEXTS + 1].tolist():
            tally[narrowed(cells.texts[code])] += int(counts[code])
        return tally


@dataclass(frozen=True)
class CellRule:
    notice: NoticeKind
    evidence: Callable[[Seen], Evidence | None]
    read: Callable[[Column, str], Column]
    """The column as it reads in the given way."""
    reads_while_asking: bool = False
    """Its first way is the cautious one, and holds until the user has answered."""
    reads_numbers: bool = False
    """It holds for a plain number that is typed later, too."""
    reads_typed: bool = True
    """False where the column's unit reads a typed text just as well."""
    yields_to: tuple[str, ...] = ()
    """Where the user has turned one of these rules down, this one would bring its reading back."""

    @property
    def name(self) -> str:
        return self.notice.code


def guessed(
    code: str,
    words: str = "",
    question: str = "",
    ways: Mapping[str | None, str] | None = None,
    undo: str = later("Read as written"),
    more: Callable[[Facts], list[Fix]] = lambda _: [],
) -> NoticeKind:
    """A rule's notice. Its words may use {columns}, {example}, {value} and {way}. `ways` are a question's buttons."""

    def fixes(facts: Facts) -> list[Fix]:
        decide = partial(Decide, tuple(facts["keys"]), code)
        if not facts["is_asked"]:
            return [decide(Standing.CONFIRMED, later("That's right")), decide(Standing.DECLINED, undo)]
        offers = [decide(Standing.CONFIRMED, label, way) for way, label in (ways or {}).items()]
        return [*offers, *more(facts), decide(Standing.DECLINED, undo)]

    return NoticeKind(code, Severity.WARNING, words or question, fixes, question)


def as_kind(column: Column, kind: Kind) -> Column:
    if column.kind == kind:
        return column
    cells, form = retype(column.cells, column.format, kind)
    return replace(column, cells=cells, format=replace(form, chosen=False, guesses=column.format.guesses))


def with_values(
    column: Column, read: Callable[[str], float | None], kind: Kind = Kind.NUMBER, unit: str | None = None
) -> Column:
    """`read` gives None for a text that it leaves to the ordinary reading."""
    column = as_kind(column, kind)
    checkpoint()
    readings = [read(narrowed(text)) for text in column.cells.texts]
    is_read = np.array([*(value is not None for value in readings), False])[codes := column.cells.all_codes]
    values = np.array([*(math.nan if value is None else value for value in readings), math.nan])
    return with_numbers(column, np.where(is_read, values[codes], column.cells.numbers), unit)


def with_numbers(column: Column, numbers: Array, unit: str | None = None) -> Column:
    """A bare number that changes keeps its spelling as its text."""
    cells = column.cells.spelled_out(numbers != column.cells.numbers)
    form = column.format if unit is None else replace(column.format, unit=unit, doubt="")
    return replace(column, cells=Cells(numbers, cells.codes, cells.texts), format=form)


def mark_inside(column: Column) -> str:
    """The decimal mark that the numbers inside a column's texts together show."""
    parts = re.findall(NUMBER, " ".join(map(narrowed, column.cells.texts[:_MOST_TEXTS])))
    return NumberReadings.of(parts).proven_mark(np.ones(len(parts), dtype=np.intp)) or column.format.decimal


def amount_reader(column: Column) -> Callable[[str], float]:
    mark = mark_inside(column)
    return lambda text: number_and_symbol(text, mark)[0]


def commonest(tally: Counter[str]) -> str:
    return tally.most_common(1)[0][0]
