"""Which column of a file is which of those read from it before: by name, and by the cells where names can't tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.hashes import BLANK_HASH, Hashes, cell_hashes
from linreg_gui.data.names import without_brackets
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded

_STAND_IN = re.compile(r"column \d+( \(\d+\))?")
_REPEAT_NUMBER = re.compile(r" \(\d+\)$")

_COMPARED_ROWS, _VOTING_COLUMNS, _PROFILED_ROWS = 100, 20, 1000
_LARGEST_SHIFT = 2000
"""Of rows added at the top, that is found even where no value is rare enough to mark its row."""
_MOST_PAIRS = 1_000_000
"""Of columns to compare one by one. In a wider table only those that agree in every cell are told by them."""
_SAME_CELLS, _FEWEST_TELLING_CELLS = 0.8, 3
"""A column is the same but for a few corrections if this share of its cells agree, and there are enough of them."""
_ALIKE = 0.1
"""The least overlap of two columns' ranges or categories that counts as a likeness."""
_SAME_NAME_BONUS = 0.5
"""More than the likeness of two samples of one quantity varies, so that chance doesn't move a column."""


@dataclass(frozen=True)
class ColumnMatch:
    old_keys: dict[int, int]
    """By the key of the new column. One that is absent is new to the file."""
    guessed: frozenset[int]
    """The new columns that neither their name nor their cells prove to be the old ones."""


def has_stand_in_name(column: Column) -> bool:
    return _STAND_IN.fullmatch(folded(column.name_in_source)) is not None


def match_columns(old: Table, new: Table, has_same_grid: bool) -> ColumnMatch:
    """The surest evidence comes first, and each later kind sees only the columns that are left.

    With `has_same_grid`, both were read from the very same cells, so that a column's place in them tells.
    """
    old_keys: dict[int, int] = {}
    if has_same_grid:
        old_keys |= _by_unique_label(old.columns, _place_in_sheet, new.columns, _place_in_sheet)

    def unmatched() -> tuple[list[Column], list[Column]]:
        taken = set(old_keys.values())
        return (
            [column for column in old.columns if column.key not in taken],
            [column for column in new.columns if column.key not in old_keys],
        )

    old_headings, new_headings = _headings(old), _headings(new)
    old_counts, new_counts = Counter(old_headings.values()), Counter(new_headings.values())
    unclear = {""} | {heading for heading, count in (old_counts | new_counts).items() if count > 1}

    def by_name(old_name: Callable[[Column], str], new_name: Callable[[Column], str]) -> dict[int, int]:
        olds, news = unmatched()
        return _by_unique_label(olds, old_name, [c for c in news if new_headings[c.key] not in unclear], new_name)

    old_keys |= by_name(_name_in_file, _name_in_file)
    old_keys |= by_name(lambda column: folded(column.name), _name_in_file)
    old_keys |= _by_cells(old, new, *unmatched())
    guesses = by_name(_name_without_unit, _name_without_unit)
    old_keys |= guesses

    olds, news = unmatched()
    for heading in unclear & {old_headings[column.key] for column in olds}:
        proven = [(old.column(old_keys[key]), new.column(key)) for key in old_keys if new_headings[key] == heading]
        names_hold = old_counts[heading] == new_counts[heading] and all(_has_same_name(*pair) for pair in proven)
        old_group = [column for column in olds if old_headings[column.key] == heading]
        new_group = [column for column in news if new_headings[column.key] == heading]
        for old_column, new_column in _by_likeness(old_group, new_group, names_hold, is_new_data=not proven):
            old_keys[new_column.key] = old_column.key
            if not (names_hold and _has_same_name(old_column, new_column)):
                guesses[new_column.key] = old_column.key
    return ColumnMatch(old_keys, frozenset(guesses))


def _place_in_sheet(column: Column) -> str:
    return str(column.place.column) if column.place else ""


def _name_in_file(column: Column) -> str:
    return folded(column.name_in_source)


def _name_without_unit(column: Column) -> str:
    return without_brackets(_name_in_file(column))


def _has_same_name(old: Column, new: Column) -> bool:
    return _name_in_file(old) == _name_in_file(new)


def _headings(table: Table) -> dict[int, str]:
    """What the file wrote above each column, before blank and repeated names were made distinct."""
    names = {column.key: _name_in_file(column) for column in table.columns}
    written, headings = set(names.values()), {}
    for column in table.columns:
        first = _REPEAT_NUMBER.sub("", names[column.key])
        if has_stand_in_name(column):
            headings[column.key] = ""
        else:
            headings[column.key] = first if first in written else names[column.key]
    return headings


def _by_unique_label(
    olds: Iterable[Column], old_name: Callable[[Column], str], news: Iterable[Column], new_name: Callable[[Column], str]
) -> dict[int, int]:
    bearers: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for column in olds:
        bearers[old_name(column)][0].append(column.key)
    for column in news:
        bearers[new_name(column)][1].append(column.key)
    return {new[0]: old[0] for name, (old, new) in bearers.items() if name and len(old) == len(new) == 1}


def _by_cells(old: Table, new: Table, olds: Sequence[Column], news: Sequence[Column]) -> dict[int, int]:
    """Two columns are the same if their cells agree, and agree better than with any other."""
    if not (olds and news):
        return {}
    old_rows = old.file_order[:_COMPARED_ROWS]
    # Rows may have been added at the end or at the start, or have moved.
    from_top = np.arange(len(old_rows))
    voters = np.array([cell_hashes(column.cells.take(old_rows)) for column in old.columns[:_VOTING_COLUMNS]])
    shifts = {0, len(new) - len(old), _likeliest_shift(voters, new)}
    alignments = np.array([*(from_top + shift for shift in sorted(shifts, key=abs)), _voted_rows(voters, new)])
    old_cells = np.array([cell_hashes(_as_read(column).take(old_rows)) for column in olds])
    is_there = (alignments >= 0) & (alignments < len(new))
    new_cells = np.array([cell_hashes(column.cells)[np.where(is_there, alignments, 0)] for column in news])
    samples = [(old_cells[:, rows], new_cells[:, way, rows]) for way, rows in enumerate(is_there) if rows.any()]
    if len(olds) * len(news) > _MOST_PAIRS:
        return max((_by_equal_cells(olds, news, *sample) for sample in samples), key=len)
    agreement = max((_agreement(*sample) for sample in samples), key=lambda shares: shares.max(axis=1).sum())
    is_best_new = agreement == agreement.max(axis=1, keepdims=True)
    is_best_old = agreement == agreement.max(axis=0)
    is_alone = (is_best_new.sum(axis=1, keepdims=True) == 1) & (is_best_old.sum(axis=0) == 1)
    pairs = np.argwhere(is_best_new & is_best_old & is_alone & (agreement >= _SAME_CELLS))
    return {news[new_place].key: olds[old_place].key for old_place, new_place in pairs}


def _by_equal_cells(
    olds: Sequence[Column], news: Sequence[Column], old_cells: Hashes, new_cells: Hashes
) -> dict[int, int]:
    old_marks = {column.key: cells.tobytes().hex() for column, cells in zip(olds, old_cells, strict=True)}
    new_marks = {column.key: cells.tobytes().hex() for column, cells in zip(news, new_cells, strict=True)}
    return _by_unique_label(olds, lambda column: old_marks[column.key], news, lambda column: new_marks[column.key])


def _as_read(column: Column) -> Cells:
    """Without the type that the user chose, which the new columns don't have yet."""
    return retype(column.cells, column.format)[0] if column.format.chosen else column.cells


def _likeliest_shift(old_cells: Hashes, new: Table) -> int:
    """By how many rows the table's first ones have moved down: where their columns find the most equal cells."""
    count = old_cells.shape[1]
    heads = np.array([cell_hashes(c.cells.take(slice(_LARGEST_SHIFT))) for c in new.columns[:_VOTING_COLUMNS]])
    windows = sliding_window_view(np.pad(heads, [(0, 0), (count, count)], constant_values=BLANK_HASH), count, axis=1)
    equal_cells = np.sum([(windows == cells).sum(axis=2).max(axis=0) for cells in old_cells], axis=0)
    return int(equal_cells.argmax()) - count


def _voted_rows(old_cells: Hashes, new: Table) -> Rows:
    """Where the table's first rows are now, or −1. Each value that occurs once in a new column votes for its row."""
    votes = [Counter[int]() for _ in range(old_cells.shape[1])]
    for column in new.columns[:_VOTING_COLUMNS]:
        checkpoint()
        values, rows, counts = np.unique(cell_hashes(column.cells), return_index=True, return_counts=True)
        places = np.minimum(values.searchsorted(old_cells), len(values) - 1)
        for position, row in np.argwhere((values[places] == old_cells) & (counts[places] == 1)):
            votes[row][rows[places[position, row]]] += 1
    return np.array([max(tally, key=tally.__getitem__, default=-1) for tally in votes])


def _agreement(old_cells: Hashes, new_cells: Hashes) -> Array:
    """For each old and each new column, the share of equal cells. A column's usual value is like too many others."""
    shares = np.zeros((len(old_cells), len(new_cells)))
    for place, cells in enumerate(old_cells):
        checkpoint()
        values, counts = np.unique(cells, return_counts=True)
        usual = values[counts.argmax()]
        is_telling = (cells != usual) | (new_cells != usual) | (counts.max() == 1)
        telling = is_telling.sum(axis=1)
        equal = ((new_cells == cells) & is_telling).sum(axis=1)
        np.divide(equal, telling, out=shares[place], where=telling >= _FEWEST_TELLING_CELLS)
    return shares


@dataclass(frozen=True)
class _Profile:
    """What a column's values are like, which lasts when the values themselves are new."""

    kind: Kind
    name: str
    low: float
    high: float
    categories: frozenset[int]

    @classmethod
    def of(cls, column: Column) -> "_Profile":
        cells = column.cells.take(slice(None, None, max(1, len(column.cells) // _PROFILED_ROWS)))
        numbers = cells.numbers[~np.isnan(cells.numbers)]
        low, high = np.quantile(numbers, [0.1, 0.9]).tolist() if len(numbers) else (0.0, 0.0)
        categories = frozenset(cell_hashes(cells).tolist() if column.kind == Kind.TEXT else ())
        return cls(column.kind, _name_in_file(column), low, high, categories)

    def likeness(self, other: "_Profile") -> float:
        """From 0 to 1."""
        if self.kind != other.kind:
            return 0.0
        if self.kind == Kind.TEXT:
            return len(self.categories & other.categories) / len(self.categories | other.categories)
        span = max(self.high, other.high) - min(self.low, other.low)
        return max(0.0, min(self.high, other.high) - max(self.low, other.low)) / span if span else 1.0


def _by_likeness(
    olds: Sequence[Column], news: Sequence[Column], names_hold: bool, is_new_data: bool
) -> list[tuple[Column, Column]]:
    """The pairs that are most alike in all, without changing the columns' order."""

    def score(old: _Profile, new: _Profile) -> float:
        likeness = old.likeness(new)
        if names_hold and old.name == new.name:
            return likeness + _SAME_NAME_BONUS
        if likeness >= _ALIKE:
            return likeness
        # Dates and serial numbers go on from where they stopped.
        return _ALIKE / 2 if is_new_data and old.kind == new.kind else 0.0

    if len(olds) * len(news) > _MOST_PAIRS:
        return list(zip(olds, news, strict=False))
    new_profiles = [_Profile.of(column) for column in news]
    best = np.zeros((len(olds) + 1, len(news) + 1))
    for place, profile in enumerate(map(_Profile.of, olds)):
        checkpoint()
        paired = best[place, :-1] + [score(profile, other) for other in new_profiles]
        best[place + 1, 1:] = np.maximum.accumulate(np.maximum(best[place, 1:], paired))

    pairs, old_end, new_end = [], len(olds), len(news)
    while old_end and new_end:
        if best[old_end, new_end] == best[old_end, new_end - 1]:
            new_end -= 1
        elif best[old_end, new_end] == best[old_end - 1, new_end]:
            old_end -= 1
        else:
            old_end, new_end = old_end - 1, new_end - 1
            pairs.append((olds[old_end], news[new_end]))
    return pairs
