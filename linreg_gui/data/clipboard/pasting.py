"""Pasting into a table. A first row of names must not shift the values down, and a first value must not be lost."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.clipboard.clip import NOTHING_TO_PASTE, Block, Clip, is_value
from linreg_gui.data.entering import emptied
from linreg_gui.data.formats import Kind
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded, means_missing

_SAMPLED_ROWS, _SAMPLED_COLUMNS = 50, 50


def begins_with_names(clip: Clip, table: Table, row: int, position: int) -> bool | None:
    """None when only the user can tell."""
    if clip.own_names is not None or len(clip.rows) < 2:
        return bool(clip.own_names)
    first, below = clip.rows[0], clip.rows[1:_SAMPLED_ROWS]
    columns = table.columns[position : position + len(first)]
    is_words = any(first) and not any(map(is_value, first))
    over_values = is_words and any(
        _heads_values(first[at], [line[at] for line in below if at < len(line)]) for at in range(len(first))
    )
    height = _filled_height(table)
    is_one_longer = row == 0 and len(clip.rows) == height + 1
    if [folded(_text(cell)) for cell in first] == [folded(column.name) for column in columns]:
        return over_values or is_one_longer or len(first) > 1 or (is_words and columns[0].kind != Kind.TEXT)
    if row == 0 and not any(column.cells.filled.any() for column in columns):
        if len(clip.rows) == height:
            return None if over_values else False
        if over_values or (is_one_longer and is_words):
            return True
        return None if is_one_longer or (is_words and first not in below) else False
    return None if over_values or (is_one_longer and is_words) else False


def paste(table: Table, clip: Clip, areas: Sequence[edits.Area], with_names: bool) -> Table:
    row, position = areas[0][0].start, areas[0][1].start
    if with_names:
        return _paste_with_names(table, clip, row, position)
    if not clip.rows:
        raise Refusal(NOTHING_TO_PASTE())
    if len(clip.rows) == len(clip.rows[0]) == 1 and row < len(table):
        return edits.fill(table, areas, clip.rows[0][0])
    return edits.put(table, row, position, clip.rows)


def _paste_with_names(table: Table, clip: Clip, row: int, position: int) -> Table:
    names, block = [_text(cell) for cell in clip.rows[0]], clip.rows[1:]
    covered = slice(position, position + len(names))
    if row == 0:
        # A column that is overwritten whole must not lend its unit to the new values.
        with_units = (column for column in table.columns[covered] if column.unit.symbol)
        overwritten = (column for column in with_units if not column.cells.filled[len(block) :].any())
        table = table.with_columns(*map(emptied, overwritten))
    if not clip.own_names and (ordered := _in_tables_order(table, position, names, block)) is not None:
        return edits.put(table, row, position, ordered)
    in_use = {column.key for column in table.columns[covered] if column.cells.filled.any()}
    pasted = edits.put(table, row, position, block)
    replaces_columns = row == 0 and not clip.own_names
    new_names = {
        column.key: name
        for column, name in zip(pasted.columns[position:], names, strict=False)
        if name.strip() and (replaces_columns or column.key not in in_use)
    }
    return _renamed(pasted, new_names)


def _in_tables_order(table: Table, position: int, names: list[str], block: Block) -> Block | None:
    """None unless the names are those of the columns from `position` on, in any order."""
    positions = {folded(column.name): at for at, column in enumerate(table.columns)}
    places = [positions.get(folded(name), -1) - position for name in names]
    if sorted(places) != list(range(len(names))):
        return None
    order = np.argsort(places).tolist()
    return [[line[at] if at < len(line) else "" for at in order] for line in block]


def _renamed(table: Table, names: dict[int, str]) -> Table:
    taken = (column.name for column in table.columns if column.key not in names)
    distinct = distinct_names(list(names.values()), taken)
    return table.with_columns(*(table.column(key).named(name) for key, name in zip(names, distinct, strict=True)))


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else numerals.plain(cell)


def _heads_values(top: str | float, below: list[str | float]) -> bool:
    filled = [cell for cell in below if cell != ""]
    is_name = top == "x" or not (top == "" or means_missing(_text(top)))
    return is_name and 2 * sum(map(is_value, filled)) > len(filled)


def _filled_height(table: Table) -> int:
    """Blank rows at the end don't count."""
    masks = (column.cells.filled for column in table.columns[:_SAMPLED_COLUMNS])
    ends = (len(table) - int(filled[::-1].argmax()) for filled in masks if filled.any())
    return max(ends, default=0)
