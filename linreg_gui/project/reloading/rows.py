"""Finding the rows of one version of a table in another, by their cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, blank_cells, joined
from linreg_gui.data.hashes import Hashes, cell_hashes, row_hashes
from linreg_gui.data.table import Table

NO_ROW = -1
Pair = tuple[Cells, Cells]
"""One column in the old version and in the new."""

_SAME_DATA = 0.5
"""The share of the rows that must be found before the versions count as the same data. Chance finds far fewer."""
_LASTING = 0.8
"""A column that still has this share of its values can tell the rows apart when another was rewritten."""
_SAMPLED_ROWS = 200


@dataclass(frozen=True, eq=False)
class RowMatch:
    places: Rows
    """For each old row its place in the new version, or NO_ROW."""
    is_changed: Mask
    """For each old row, whether it was found although some of its cells differ."""

    @classmethod
    def unmoved(cls, count: int) -> "RowMatch":
        return cls(np.arange(count), np.zeros(count, dtype=bool))

    @classmethod
    def nothing(cls, count: int) -> "RowMatch":
        return cls(np.full(count, NO_ROW), np.zeros(count, dtype=bool))

    @property
    def is_found(self) -> Mask:
        return self.places != NO_ROW

    def then(self, later: "RowMatch") -> "RowMatch":
        """Through two versions. Only the changes of the later step count."""
        return RowMatch(np.append(later.places, NO_ROW)[self.places], np.append(later.is_changed, False)[self.places])

    def carried(self, cells: Cells, new_count: int) -> Cells:
        """Cells of the old version, each at its row's new place. The other rows are blank."""
        sources = np.full(new_count, len(cells))
        sources[self.places[self.is_found]] = np.flatnonzero(self.is_found)
        return joined([cells, blank_cells(1)]).take(sources).without_unused_texts()


def match_rows(pairs: Sequence[Pair], file_order: Rows) -> RowMatch:
    """`file_order` is that of the old version, which the user may have sorted."""
    if not pairs:
        return RowMatch.nothing(len(file_order))
    enough = _SAME_DATA * min(map(len, pairs[0]))
    match = _match_by(pairs, pairs, file_order, enough)
    if match.is_found.sum() < enough:
        lasting = [pair for pair in pairs if _keeps_its_values(*pair)]
        if 0 < len(lasting) < len(pairs):
            second = _match_by(lasting, pairs, file_order, enough)
            return second if second.is_found.sum() >= enough else match
    return match


def match_rows_of(old: Table, new: Table, pairs: Sequence[Pair]) -> RowMatch:
    """A row is looked for in its own source, and only then among the rows that are left of the others."""
    if old.origins is None or new.origins is None:
        return match_rows(pairs, old.file_order)
    match, file_order = RowMatch.nothing(len(old)), old.file_order
    is_taken = np.zeros(len(new), dtype=bool)

    def search(is_old: Mask, is_new: Mask) -> None:
        old_rows, new_rows = file_order[is_old[file_order]], np.flatnonzero(is_new)
        if len(old_rows) and len(new_rows):
            parts = [(old_cells.take(old_rows), new_cells.take(new_rows)) for old_cells, new_cells in pairs]
            part = match_rows(parts, np.arange(len(old_rows)))
            places = new_rows[part.places[part.is_found]]
            match.places[old_rows[part.is_found]] = places
            match.is_changed[old_rows] = part.is_changed
            is_taken[places] = True

    for source in np.unique(old.origins.sources).tolist():
        search(old.origins.sources == source, new.origins.sources == source)
    search(~match.is_found, ~is_taken)
    return match


def _match_by(telling: Sequence[Pair], pairs: Sequence[Pair], file_order: Rows, enough: float) -> RowMatch:
    old_keys, new_keys = (row_hashes(side) for side in zip(*telling, strict=True))
    places = np.empty(len(file_order), dtype=np.intp)
    places[file_order] = _with_gaps_filled(_equal_rows(old_keys[file_order], new_keys, enough), len(new_keys))

    differing = np.zeros(len(places), dtype=np.int32)
    for old, new in pairs:
        checkpoint()
        differing += cell_hashes(old) != cell_hashes(new)[places]
    is_found = (places != NO_ROW) & (2 * differing <= len(pairs))
    if is_found.sum() < enough:
        is_found &= differing == 0
    return RowMatch(np.where(is_found, places, NO_ROW), is_found & (differing > 0))


def _equal_rows(old_keys: Hashes, new_keys: Hashes, enough: float) -> Rows:
    """Of rows that are all alike, the first goes to the first. If some of them are gone, none can be told."""
    if np.array_equal(old_keys, new_keys[: len(old_keys)]):
        return np.arange(len(old_keys))
    old_order, new_order = np.argsort(old_keys, kind="stable"), np.argsort(new_keys, kind="stable")
    old_sorted, new_sorted = old_keys[old_order], new_keys[new_order]
    old_start, new_start = old_sorted.searchsorted(old_sorted), new_sorted.searchsorted(old_sorted)
    old_count = old_sorted.searchsorted(old_sorted, "right") - old_start
    new_count = new_sorted.searchsorted(old_sorted, "right") - new_start
    is_there = new_count >= old_count
    places = np.full(len(old_keys), NO_ROW)
    places[old_order[is_there]] = new_order[(new_start + np.arange(len(old_keys)) - old_start)[is_there]]

    # Where columns have few values, other data hold equal rows by chance. Such a row doesn't bring its neighbour along.
    is_trusted = _moves_with_a_neighbour(places)
    if (is_as_frequent := old_count == new_count).sum() >= enough:
        is_trusted[old_order[is_as_frequent]] = True
    return np.where(is_trusted, places, NO_ROW)


def _moves_with_a_neighbour(places: Rows) -> Mask:
    rows = np.flatnonzero(places != NO_ROW)
    as_previous = np.diff(places[rows] - rows, prepend=0) == 0
    moves = np.zeros(len(places), dtype=bool)
    moves[rows[as_previous]] = True
    moves[rows[:-1][as_previous[1:]]] = True
    return moves


def _with_gaps_filled(places: Rows, new_count: int) -> Rows:
    """A row between two that have moved alike has moved with them. The table's end may have grown."""
    anchors, gaps = np.flatnonzero(places != NO_ROW), np.flatnonzero(places == NO_ROW)
    shifts = np.concatenate([[0], places[anchors] - anchors, [new_count - len(places)]])
    shifts[-1] = min(shifts[-2:])
    above = anchors.searchsorted(gaps)
    is_enclosed = shifts[above] == shifts[above + 1]
    gaps, proposed = gaps[is_enclosed], (gaps + shifts[above])[is_enclosed]
    claims = np.bincount(np.concatenate([places[anchors], proposed]))
    is_free = claims[proposed] == 1
    filled = places.copy()
    filled[gaps[is_free]] = proposed[is_free]
    return filled


def _keeps_its_values(old: Cells, new: Cells) -> bool:
    checkpoint()
    sample = cell_hashes(old)[:: max(1, len(old) // _SAMPLED_ROWS)]
    return bool(np.isin(sample, cell_hashes(new)).mean() >= _LASTING)
