"""Columns of a further file that have no namesake in the table, but are surely enough one of its columns."""

from collections.abc import Sequence

from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import levels_of
from linreg_gui.data.likeness import likely_heading
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.lookup import their_column
from linreg_gui.project.combining.pairing import paired
from linreg_gui.project.combining.steps import ColumnPair

_FEWEST_SHARED_LEVELS = 3
"""Yes and no are also the levels of a column that asks the opposite."""
_SHARED_OF_FEWER = 0.8
"""Of the side that has fewer levels, since a shop may open or close."""


def likely_pairs(ours: Sequence[Column], other: Table, given: Sequence[ColumnPair] = ()) -> list[ColumnPair]:
    """The `given` ones, the namesakes, and those that are spelt nearly so or hold the same categories."""
    typed = [column for column in ours if not column.is_derived]
    names = {column.name_in_source for column in typed}
    pairs = paired(ours, other, given)
    likely = [*given, *(pair for pair in pairs if pair not in given and pair.ours in names)]
    taken = {pair.ours for pair in likely}
    free = [column for column in typed if column.name_in_source not in taken]
    left_over = []
    for theirs in (their_column(other, pair.theirs) for pair in pairs if pair.ours and pair not in likely):
        if (place := likely_heading(theirs.name_in_source, [column.name for column in free])) is None:
            left_over.append(theirs)
        else:
            likely.append(ColumnPair(theirs.name_in_source, free.pop(place).name_in_source))
    in_place = dict(enumerate(typed))
    for theirs in left_over:
        rival = free[0] if len(free) == len(left_over) == 1 else in_place.get(other.positions[theirs.key])
        if rival in free and _have_same_levels(rival, theirs):
            likely.append(ColumnPair(theirs.name_in_source, rival.name_in_source))
    return likely


def has_most_columns(other: Table, table: Table) -> bool:
    """Whether most of the columns of each are the other's."""
    typed_count = sum(not column.is_derived for column in table.columns)
    return 2 * len(likely_pairs(table.columns, other)) > max(len(other.columns), typed_count)


def _have_same_levels(ours: Column, theirs: Column) -> bool:
    """Numbers don't tell: sales and spending may well be of one size."""
    if not ours.kind == theirs.kind == Kind.TEXT:
        return False
    our_levels, their_levels = levels_of(ours), levels_of(theirs)
    if our_levels is None or their_levels is None:
        return False
    shared = len(set(map(folded, our_levels.names)) & set(map(folded, their_levels.names)))
    return shared >= max(_FEWEST_SHARED_LEVELS, _SHARED_OF_FEWER * min(len(our_levels.names), len(their_levels.names)))
