"""The steps that reshape a table. The rules of `layouts` and the user's commands both go through them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, blank_cells, joined, text_cells
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import UNKNOWN_COLUMN, distinct_names, neutral_names
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.reading.headers import corner_names
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.reading.summaries import summary_rows
from linreg_gui.data.reading.summaries.labels import is_summary_word
from linreg_gui.data.reading.typed import typed_table
from linreg_gui.data.rules import read_by, with_guesses
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded, is_ditto

NOTHING_TO_RESHAPE = NoticeKind(
    "nothing_to_reshape", Severity.REFUSAL, later("“{step}” finds nothing to do in this table. {advice}")
)
STEP_NAMES = {
    StepKind.TRANSPOSE: later("Transpose"),
    StepKind.UNPIVOT: later("Unpivot"),
    StepKind.PIVOT: later("Pivot"),
    StepKind.STACK: later("Stack blocks"),
    StepKind.FILL_DOWN: later("Fill blanks down"),
    StepKind.HEADINGS: later("Headings into a column"),
    StepKind.DUPLICATES: later("Remove duplicates"),
    StepKind.SET_ASIDE: later("Set the other table aside"),
}
_ADVICE = {
    StepKind.UNPIVOT: later("Select the two or more columns whose names are values, such as years."),
    StepKind.PIVOT: later("Select two columns: the one with the variables' names, and the one with their values."),
    StepKind.STACK: later("Select the columns of the first block; the blocks to its right must be as wide."),
    StepKind.FILL_DOWN: later("Select a column that has blanks or ditto marks under its labels."),
    StepKind.HEADINGS: later("A heading is a row with a single text in it."),
}
_LONGEST_DITTO, _COLUMNS_TELLING_BLANK = 4, 50


@dataclass(frozen=True)
class Reshape(Fix):
    step: Step
    answers: str = ""
    """The code of the notice that asked for it."""

    @property
    def label(self) -> str:
        return tr(STEP_NAMES[self.step.kind])


def reshaped(table: Table, step: Step) -> Table:
    by_name = {folded(column.name_in_source): column for column in table.columns}
    if missing := [name for name in step.columns if folded(name) not in by_name]:
        raise Refusal(UNKNOWN_COLUMN(name=missing[0], columns=list(table.names.values())))
    chosen = [by_name[folded(name)] for name in step.columns]
    has_values = any(column.cells.filled.any() for column in table.columns)
    changed = _STEPS[step.kind](table, chosen, step.title) if has_values else None
    if changed is None or not len(changed):
        advice = tr(_ADVICE[step.kind]) if step.kind in _ADVICE else ""
        raise Refusal(NOTHING_TO_RESHAPE(step=tr(STEP_NAMES[step.kind]), advice=advice))
    return changed


def _filled_rows(columns: Sequence[Column]) -> Mask:
    return np.asarray(np.logical_or.reduce([column.cells.filled for column in columns]))


def _heading(column: Column) -> str:
    """Empty for a column that was only numbered."""
    return "" if column.neutral_name else column.name


def heading_rows(table: Table) -> Rows:
    """The rows that hold one word and nothing else."""
    columns = table.columns
    if len(columns) < 2:
        return np.empty(0, dtype=np.intp)
    worded = [column.cells.text_rows[np.isnan(column.cells.numbers[column.cells.text_rows])] for column in columns[:2]]
    rows = np.union1d(*(words[np.isnan(columns[-1].cells.numbers[words])] for words in worded))
    rows = np.union1d(rows[table.left_out[rows] == LeftOut.NO], np.flatnonzero(table.left_out == LeftOut.HEADING))
    if len(rows):
        rows = rows[sum(column.cells.take(rows).filled.astype(int) for column in columns) == 1]
    return rows


def duplicate_of(table: Table) -> Rows:
    """For each row the first that is just like it, which is mostly the row itself."""
    keys = row_keys(table.columns)
    # A row that is left out is made unlike any other.
    left_out = np.flatnonzero(table.left_out != LeftOut.NO)
    keys[left_out] += left_out.astype(np.uint64)
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    blank = ~_filled_rows(table.columns[:_COLUMNS_TELLING_BLANK])
    return np.where(blank, np.arange(len(table)), firsts[places])


def row_keys(columns: Sequence[Column]) -> NDArray[np.uint64]:
    """Equal for equal rows, and for others only by a chance of 2⁻⁶⁴."""
    keys = np.zeros(len(columns[0].cells), dtype=np.uint64)
    for column in columns:
        checkpoint()
        bits = (column.cells.numbers + 0.0).view(np.uint64)
        if (unread := np.isnan(column.cells.numbers)).any():
            places: dict[str, int] = {}
            codes = np.array(
                [*(places.setdefault(text, len(places) + 1) for text in column.cells.texts), 0], dtype=np.uint64
            )
            bits = np.where(unread, codes[column.cells.all_codes], bits)
        keys = (keys ^ bits ^ (bits >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def _rebuilt(old: Table, names: Sequence[str], columns: Sequence[Cells]) -> Table:
    """Its cells have moved, so it no longer stands anywhere in the sheet."""
    rows, mark = len(columns[0]), Counter(column.format.decimal for column in old.columns).most_common(1)[0][0]
    first_key, neutral = max(old.positions) + 1, neutral_names(names)
    named = enumerate(zip(distinct_names(names), columns, strict=True))
    made = tuple(Column(first_key + at, name, joined([cells]), neutral_name=neutral[at]) for at, (name, cells) in named)
    habits = Habits(None, "," if mark == "." else ";", mark)
    return typed_table(Table(made, np.arange(2, rows + 2), np.zeros(rows, dtype=np.uint8)), habits)


def _written(column: Column) -> Cells:
    """Bare day numbers would no longer be known for dates."""
    cells = column.cells.as_written()
    if column.kind == Kind.DATE and len(bare := np.flatnonzero(~np.isnan(cells.numbers))):
        return cells.replaced(bare, text_cells(map(date_text, cells.numbers[bare].tolist())))
    return cells


def _transposed(table: Table, _: list[Column], __: str) -> Table | None:
    first, *others = table.columns
    check_size(len(others), len(table) + 1)
    if not others:
        return None
    rows = np.flatnonzero(_filled_rows(table.columns))
    cells, names = joined([_written(column) for column in others]), [first.cells.written(row) for row in rows.tolist()]
    cells = replace(cells, codes=cells.all_codes)
    columns = [
        Cells(cells.numbers[row :: len(table)], cells.all_codes[row :: len(table)], cells.texts).without_unused_texts()
        for row in rows.tolist()
    ]
    if not all(column.neutral_name for column in others):
        names.insert(0, "" if first.neutral_name else corner_names(first.name + " ")[-1])
        columns.insert(0, text_cells(column.name for column in others))
    return _rebuilt(table, names, columns)


def _unpivoted(table: Table, staying: list[Column], _: str) -> Table | None:
    gathered = [column for column in table.columns if column not in staying and not is_summary_word(column.name)]
    rows = np.flatnonzero(table.left_out == LeftOut.NO)
    check_size(len(rows) * len(gathered), len(staying) + 2)
    if len(gathered) < 2 or not len(rows):
        return None
    across, down = np.tile(np.arange(len(gathered)), len(rows)), np.repeat(np.arange(len(rows)), len(gathered))
    values = joined([_written(column).take(rows) for column in gathered]).take(across * len(rows) + down)
    names = [*map(_heading, staying), gathered[0].caption, ""]
    if staying and len(corner := corner_names(staying[-1].name)) == 2:
        names[-3:-1] = corner
    columns = [
        *(_written(column).take(rows[down]) for column in staying),
        text_cells(column.name for column in gathered).take(across),
        values,
    ]
    return _rebuilt(table, names, [cells.take(values.filled) for cells in columns])


def _pivoted(table: Table, pair: list[Column], _: str) -> Table | None:
    """The other columns tell the records apart; without any, the first name's return begins the next."""
    if len(pair) != 2 or not len(rows := np.flatnonzero((table.left_out == LeftOut.NO) & pair[0].cells.filled)):
        return None
    others, names = [column for column in table.columns if column not in pair], row_keys(pair[:1])[rows]
    across, name_rows = _in_order_of_appearance(names)
    down, record_rows = _in_order_of_appearance(row_keys(others)[rows] if others else np.cumsum(across == 0))
    check_size(len(record_rows), len(name_rows))
    sources = np.full((len(name_rows), len(record_rows)), len(table))
    sources[across, down] = rows
    if len(name_rows) < 2 or (sources < len(table)).sum() < len(rows):
        return None
    values = joined([_written(pair[1]), blank_cells(1)])
    headings = [*map(_heading, others), *map(pair[0].cells.written, rows[name_rows].tolist())]
    staying = [_written(column).take(rows[record_rows]) for column in others]
    return _rebuilt(table, headings, [*staying, *map(values.take, sources)])


def _in_order_of_appearance(keys: NDArray[Any]) -> tuple[Rows, Rows]:
    """Each key's number, and where each number first occurs."""
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[places], np.sort(firsts)


def _stacked(table: Table, first_block: list[Column], _: str) -> Table | None:
    if not first_block:
        return None
    start, width = table.positions[first_block[0].key], len(first_block)
    blocks = [table.columns[at : at + width] for at in range(start, len(table.columns), width)]
    if len(blocks) < 2 or len(blocks[-1]) != width:
        return None
    kept = table.left_out == LeftOut.NO
    rows = [np.flatnonzero(kept & _filled_rows(block)) for block in blocks]
    columns = [_written(column).take(np.concatenate(rows)) for column in table.columns[:start]]
    for at in range(width):
        parts = [_written(block[at]).take(filled) for block, filled in zip(blocks, rows, strict=True)]
        columns.append(joined(parts))
    names, titles = [column.name for column in table.columns[: start + width]], block_titles(blocks)
    if all(titles):
        names[start:] = [name.removeprefix(titles[0]).strip() for name in names[start:]]
        names.insert(0, "")
        columns.insert(0, text_cells(titles).take(np.repeat(np.arange(len(rows)), list(map(len, rows)))))
    return _rebuilt(table, names, columns)


def block_titles(blocks: Sequence[Sequence[Column]]) -> list[str]:
    """The words that a row above the header has put before each block's names, if they tell the blocks apart."""
    titles = [_shared_words([column.name for column in block]) for block in blocks]
    return titles if len(set(titles)) == len(blocks) and len(blocks[0]) > 1 else [""] * len(blocks)


def _shared_words(names: list[str]) -> str:
    places = zip(*(name.split()[:-1] for name in names), strict=False)
    return " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, places))


def blank_or_ditto(column: Column) -> Mask:
    cells = column.cells
    is_mark = np.array([*(len(text) <= _LONGEST_DITTO and is_ditto(text) for text in cells.texts), False])
    return ~cells.filled | is_mark[cells.all_codes] if is_mark.any() else ~cells.filled


def _filled_down(table: Table, columns: list[Column], _: str) -> Table | None:
    """Where a column has ditto marks, only those are filled: its blanks then mean something else."""
    changed, kept = [], table.left_out == LeftOut.NO
    has_values = _filled_rows(table.columns)
    for column in columns:
        gaps = blank_or_ditto(column)
        dittos = gaps & column.cells.filled
        wanted = (dittos if dittos.any() else gaps) & has_values & kept
        above = np.maximum.accumulate(np.where(gaps | ~kept, 0, np.arange(len(table))))
        if wanted.any():
            filled = replace(
                column, cells=column.cells.as_written().take(np.where(wanted, above, np.arange(len(table))))
            )
            filled = with_guesses(read_by(replace(filled, format=replace(filled.format, guesses=())), ()), kept)
            changed.append(replace(filled, place=column.place and replace(column.place, is_merged=True)))
    return table.with_columns(*changed) if changed else None


def _headings_as_column(table: Table, _: list[Column], title: str) -> Table | None:
    if not len(rows := heading_rows(table)):
        return None
    titles = [title, *("".join(column.cells.written(row) for column in table.columns[:2]) for row in rows.tolist())]
    labels = text_cells(titles).take(np.searchsorted(rows, np.arange(len(table)), side="right"))
    name = distinct_names([tr("Group")], table.names.values())[0]
    added = Column(max(table.positions) + 1, name, labels, ColumnFormat(Kind.TEXT), neutral_name="Group")
    kept = np.delete(np.arange(len(table)), rows)
    columns = [
        replace(column, cells=column.cells.take(kept).without_unused_texts()) for column in (added, *table.columns)
    ]
    counted = table.left_out[kept] == LeftOut.NO
    # The headings may have made their column look like text.
    columns[:3] = [
        column if column.format.chosen else with_guesses(read_by(column, ()), counted) for column in columns[:3]
    ]
    return Table(tuple(columns), table.row_numbers[kept], table.left_out[kept]) if len(kept) else None


def _without_duplicates(table: Table, _: list[Column], __: str) -> Table | None:
    repeats = duplicate_of(table) != np.arange(len(table))
    if not repeats.any():
        return None
    return replace(table, left_out=np.where(repeats, LeftOut.DUPLICATE, table.left_out).astype(np.uint8))


def _set_aside(table: Table, other: list[Column], _: str) -> Table | None:
    columns = [column for column in table.columns if column not in other]
    if not columns:
        return None
    return with_only(replace(table, columns=tuple(columns)), np.flatnonzero(_filled_rows(columns)))


def with_only(table: Table, rows: Rows) -> Table:
    """Its totals are sought again, since what has gone may have hidden them."""
    columns = [replace(column, cells=column.cells.take(rows)) for column in table.columns]
    left_out = np.where(table.left_out[rows] == LeftOut.SUMMARY, LeftOut.NO, table.left_out[rows]).astype(np.uint8)
    left_out[summary_rows(columns, left_out == LeftOut.NO)] = LeftOut.SUMMARY
    return Table(tuple(columns), table.row_numbers[rows], left_out)


_STEPS: dict[StepKind, Callable[[Table, list[Column], str], Table | None]] = {
    StepKind.TRANSPOSE: _transposed,
    StepKind.UNPIVOT: _unpivoted,
    StepKind.PIVOT: _pivoted,
    StepKind.STACK: _stacked,
    StepKind.FILL_DOWN: _filled_down,
    StepKind.HEADINGS: _headings_as_column,
    StepKind.DUPLICATES: _without_duplicates,
    StepKind.SET_ASIDE: _set_aside,
}
