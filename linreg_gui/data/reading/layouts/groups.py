"""A label that is written once for its group, or on a row of its own; and rows that are there twice."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.reshaping import blank_or_ditto, duplicate_of, heading_rows, row_keys
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.roles.traits import identifies_these_rows
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.vocabulary import REMARK, heading_of
from linreg_gui.data.words import means_missing

_SAMPLED_LABELS, _LONGEST_LABEL = 200, 40
_SEARCHED_COLUMNS, _LEADING_COLUMNS = 60, 4
# Labels are written once if this share of the rows has none, and this share of the groups has several rows.
_UNLABELLED_SHARE, _GROUPED_SHARE = 0.45, 0.7
# Groups are alike in size if the largest is at most this many times the smallest.
_SIZE_RATIO = 3

_PROBES, _LONG = 64, 50_000
_ID_COLUMNS, _TELLING_COLUMNS = 3, 20
# Duplicates are asked about from a run of this length on, if this share of them stands in runs.
_SUSPECT_RUN, _IN_RUNS_SHARE = 3, 0.6
# They are left out from a run of this length on, which depends on whether a column tells most rows apart.
_SURE_RUN, _SURE_RUN_IN_DESIGN, _DISTINCT_SHARE = 5, 100, 0.6


def _headings(table: Table, _: str) -> Proposal | None:
    rows = heading_rows(table)
    if len(rows := rows[table.left_out[rows] == LeftOut.NO]) < 2:
        return None
    texts = [
        "".join(column.cells.written(row) for column in table.columns[:2]) for row in rows[:_SAMPLED_LABELS].tolist()
    ]
    sizes = np.diff(rows, append=len(table)) - 1
    if len(set(texts)) < len(texts) or np.median(sizes) < 2 or any(map(means_missing, texts)):
        return None
    # A name without figures may just be a case that nobody measured.
    is_sure = bool(rows[0] == 0 and sizes.min() >= 1)
    if not is_sure and table.columns[0].kind == Kind.TEXT:
        return None
    return Proposal(Step(StepKind.HEADINGS), is_sure, {"example": texts[0]})


def _sections(table: Table, title: str) -> Proposal | None:
    if not len(rows := np.flatnonzero(table.left_out == LeftOut.HEADING)):
        return None
    second = "".join(column.cells.written(int(rows[0])) for column in table.columns)
    return Proposal(
        Step(StepKind.HEADINGS, title=title), False, {"example": second, "row": str(table.row_numbers[rows[0]])}
    )


def _labels_once(table: Table, _: str) -> Proposal | None:
    """In the leading columns: the first row has a label, no label follows itself, and most rows have none."""
    kept = table.left_out == LeftOut.NO
    sure: list[Column] = []
    doubtful: list[Column] = []
    for position, column in enumerate(table.columns[:_SEARCHED_COLUMNS]):
        if not np.isnan(column.cells.numbers).any():
            continue
        gaps = blank_or_ditto(column)[kept]
        if not gaps.any() or gaps[0]:
            continue
        has_ditto_marks = (gaps & column.cells.filled[kept]).any()
        if has_ditto_marks:
            sure.append(column)
        elif _is_leading(table, position, sure + doubtful) and _names_groups(column, kept, gaps):
            sizes = _group_sizes(gaps)
            if position == 0 or sure or doubtful or sizes.max() <= _SIZE_RATIO * sizes.min():
                sure.append(column)
            else:
                doubtful.append(column)
    if not (columns := sure or doubtful):
        return None
    return Proposal(step_on(StepKind.FILL_DOWN, columns), bool(sure), {"columns": [column.name for column in columns]})


def _is_leading(table: Table, position: int, labels: list[Column]) -> bool:
    """No figures stand before it, but for the first column and other labels, and something stands after it."""
    if position >= min(_LEADING_COLUMNS, len(table.columns) - 1):
        return False
    label_keys = {column.key for column in labels}
    return all(column.kind != Kind.NUMBER or column.key in label_keys for column in table.columns[1:position])


def _group_sizes(gaps: Mask) -> Rows:
    return np.diff(np.flatnonzero(~gaps), append=len(gaps))


def _names_groups(column: Column, kept: Mask, gaps: Mask) -> bool:
    """`gaps` tells which of the kept rows have no label."""
    if gaps.mean() < _UNLABELLED_SHARE or heading_of(column.name).mentions(REMARK):
        return False
    rows = np.flatnonzero(kept)[~gaps]
    numbers = column.cells.numbers[rows]
    if column.kind == Kind.NUMBER and not ((np.diff(numbers) > 0).all() and (numbers == np.rint(numbers)).all()):
        return False
    labels = [column.cells.written(row) for row in rows[:_SAMPLED_LABELS].tolist()]
    if len(labels) < 2 or max(map(len, labels)) > _LONGEST_LABEL:
        return False
    always_change = all(label != following for label, following in pairwise(labels))
    return always_change and bool(np.mean(_group_sizes(gaps) > 1) >= _GROUPED_SHARE)


def _pasted_twice(table: Table, _: str) -> Proposal | None:
    """Rows may agree by chance. Whole runs don't, nor do rows with their ids."""
    if len(table) > _LONG and not _probes_recur(table.columns):
        return None
    first = duplicate_of(table)
    repeats = np.flatnonzero(first != np.arange(len(table)))
    if not len(repeats):
        return None
    in_run = (np.diff(repeats) == 1) & (np.diff(first[repeats]) == 1)
    longest_run = int(np.diff(np.flatnonzero(np.concatenate([[True], ~in_run, [True]]))).max())
    originals = table.left_out == LeftOut.NO
    originals[repeats] = False
    has_ids = any(identifies_these_rows(column, originals) for column in table.columns[:_ID_COLUMNS])
    has_runs = longest_run >= _SUSPECT_RUN and in_run.sum() >= _IN_RUNS_SHARE * len(repeats)
    if not (has_ids or has_runs):
        return None
    # A designed experiment repeats its runs too, but then no column tells its rows apart.
    is_varied = any(_tells_rows_apart(column, originals) for column in table.columns[:_TELLING_COLUMNS])
    is_sure = has_ids or longest_run >= (_SURE_RUN if is_varied else _SURE_RUN_IN_DESIGN)
    return Proposal(Step(StepKind.DUPLICATES), is_sure, {"count": len(repeats), "rows": table.cite(repeats)})


def _probes_recur(columns: Sequence[Column]) -> bool:
    """Whether some evenly spaced rows are there again, which is quicker to tell than to sort them all."""
    is_probe = np.zeros(len(columns[0].cells), dtype=bool)
    is_probe[:: len(is_probe) // _PROBES] = True
    # The outer columns rule most rows out, which spares a pass over the others.
    outer_keys = row_keys([columns[0], columns[-1]])
    rows = np.flatnonzero(np.isin(outer_keys, outer_keys[is_probe]))
    keys = row_keys([replace(column, cells=column.cells.take(rows)) for column in columns])
    return bool(np.isin(keys, keys[is_probe[rows]]).sum() > _PROBES + 1)


def _tells_rows_apart(column: Column, rows: Mask) -> bool:
    return bool(len(np.unique(row_keys([column])[rows])) > _DISTINCT_SHARE * rows.sum())


HEADINGS = LayoutRule(
    proposed(
        "headings",
        later("Heading rows such as “{example}” were turned into a column of groups."),
        later("Rows such as “{example}” look like headings for the rows below them."),
    ),
    _headings,
)
_SECOND_SECTION = later(
    "A second section, “{example}”, begins in row {row} under the same header. Check that it belongs to this table."
)
SECTIONS = LayoutRule(proposed("sections", _SECOND_SECTION, _SECOND_SECTION), _sections)
LABELS_ONCE = LayoutRule(
    proposed(
        "labels_once",
        later("In {columns}, a label is written once for its group, and was filled down."),
        later("In {columns}, a label may be written once for its group. If so, fill it down."),
    ),
    _labels_once,
)
PASTED_TWICE = LayoutRule(
    proposed(
        "pasted_twice",
        "",
        later("{count} rows ({rows}) are duplicates of earlier rows, and may have been pasted twice."),
    ),
    _pasted_twice,
)
