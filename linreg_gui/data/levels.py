"""A column as categories."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.rules.months import in_month_order
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded, tidy

NO_LEVEL = -1


@dataclass(frozen=True, eq=False)
class Levels:
    names: tuple[str, ...]
    """In sorted order, or that of the months, each in its most common spelling."""
    of_rows: Rows
    """Each row's place in `names`, or NO_LEVEL."""

    def counts(self, rows: Mask | slice = slice(None)) -> Rows:
        return np.bincount(self.of_rows[rows] + 1, minlength=len(self.names) + 1)[1:]

    def among(self, rows: Mask) -> "Levels":
        """Only the levels that occur in these rows."""
        present = np.flatnonzero(self.counts(rows))
        return self.renamed(tuple(self.names[level] for level in present))

    def renamed(self, names: tuple[str, ...]) -> "Levels":
        """Matched to another list of levels, however each is spelled."""
        places = {folded(name): place for place, name in enumerate(names)}
        moved = [places.get(folded(name), NO_LEVEL) for name in self.names]
        return Levels(names, np.array([*moved, NO_LEVEL])[self.of_rows])


def levels_of(column: Column, most: int = 20 * MOST_LEVELS) -> Levels | None:
    """None when there are more than `most` different cells."""
    cells = column.cells
    is_text = column.kind == Kind.TEXT
    from_number = ~np.isnan(cells.numbers)
    values, value_places = np.unique(cells.numbers[from_number], return_inverse=True)
    counts = cells.text_counts() if is_text else np.zeros(0, dtype=np.intp)
    if len(values) + np.count_nonzero(counts) > most:
        return None
    spelled = [(date_text if column.kind == Kind.DATE else numerals.plain)(value) for value in values.tolist()]
    if is_text:
        names, of_codes, of_values = _text_levels(column, counts, spelled)
        of_rows = of_codes[cells.all_codes]
        of_rows[from_number] = of_values[value_places]
        return Levels(names, of_rows)
    of_rows = np.full(len(cells), NO_LEVEL)
    of_rows[from_number] = value_places
    return Levels(tuple(spelled), of_rows)


def _text_levels(column: Column, counts: Rows, spelled: list[str]) -> tuple[tuple[str, ...], Rows, Rows]:
    """The levels' names, the level of each of the column's texts, and that of each of its `spelled` numbers."""
    cells = column.cells
    common_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    keys = {code: folded(cells.texts[code]) for code in common_first if not column.is_no_level(cells.texts[code])}
    spellings: dict[str, str] = {}
    for key, text in [*((key, cells.texts[code]) for code, key in keys.items()), *zip(spelled, spelled, strict=True)]:
        spellings.setdefault(key, tidy(text))
    spellings.pop("", None)
    places = {key: place for place, key in enumerate(in_month_order(column, sorted(spellings)))}
    of_codes = np.full(len(cells.texts) + 1, NO_LEVEL)
    of_codes[list(keys)] = [places.get(key, NO_LEVEL) for key in keys.values()]
    of_values = np.array([places[text] for text in spelled], dtype=np.intp)
    return tuple(spellings[key] for key in places), of_codes, of_values


def all_levels(column: Column) -> Levels:
    """However many there are."""
    levels = levels_of(column, most=len(column.cells))
    assert levels is not None
    return levels


def level_values(levels: Levels) -> Array:
    return np.where(levels.of_rows == NO_LEVEL, np.nan, levels.of_rows)


def can_be_target(column: Column) -> bool:
    """Numbers, dates, or a text with two levels. Its spellings tell, which spares a pass over the rows."""
    if column.kind != Kind.TEXT:
        return True
    texts = column.cells.texts
    return len(texts) <= 200 and len({folded(text) for text in texts if not column.is_no_level(text)} - {""}) == 2
