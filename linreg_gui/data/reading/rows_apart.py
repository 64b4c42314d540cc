"""Figures under a blank row: more of the table, or something that was worked out beneath it?"""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.notices import Dismiss, ReadAgain, read_as, undoable
from linreg_gui.data.reading.reshaping import with_only
from linreg_gui.data.reading.two_readings import ShowBoth
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import means_missing


def _answers(facts: Facts) -> list[Fix]:
    keep = ReadAgain(later("Keep"), ROWS_APART.code)
    leave_out = ReadAgain(later("Leave them out"), ROWS_JOINED.code)
    spans = tuple((first, last) for first, last in facts["spans"])
    return [ShowBoth(ROWS_JOINED(**facts).text, keep, leave_out, spans), leave_out, keep]


ROWS_APART = NoticeKind(
    "rows_apart",
    Severity.WARNING,
    later_n(
        "Row {rows}, under a blank row, is unlike the table and was not read as data.",
        "{count} rows ({rows}) under a blank row are unlike the table, and were not read as data.",
    ),
    undoable("rows_apart"),
)
ROWS_JOINED = NoticeKind(
    "rows_joined",
    Severity.QUESTION,
    later_n(
        "Row {rows}, under a blank row, is unlike the rows above. Does it belong to the table?",
        "{count} rows ({rows}) under a blank row are unlike the rows above. Do they belong to the table?",
    ),
    _answers,
)
SEVERAL_TABLES = NoticeKind(
    "several_tables",
    Severity.WARNING,
    later(
        "Row {row}, under a blank row, has words where the table has numbers. If the sheet holds several tables, "
        "choose one of them."
    ),
    lambda facts: [*read_as(facts), Dismiss("several_tables")],
)

_MOST_BLOCKS, _COMPARED_ROWS, _COMPARED_COLUMNS = 30, 1000, 50
_FEWEST_ROWS_ABOVE = 3
# A column that has a value in this share of the rows is one that every row of the table fills.
_FULL_SHARE = 0.8
# Figures of another size lie outside the column's range, and are typically this many times as large or small.
_OTHER_SIZE = 5
# Rows keep the table's proportions if the ratio of two columns stays within this factor of what it was.
_SAME_PROPORTION = 1.5
# A block that is this many times as long as the rows above may be the table itself.
_MUCH_LONGER = 2


class _Verdict(Enum):
    ALIKE = auto()
    DOUBTFUL = auto()
    UNLIKE = auto()


def several_tables_notices(table: Table, starts: Rows, declined: Container[str]) -> list[Notice]:
    """About the first block that is fitted, although it begins with what may be a header."""
    if SEVERAL_TABLES.code in declined or not len(starts):
        return []
    rows = np.flatnonzero(np.isin(table.row_numbers, starts[:_MOST_BLOCKS]) & table.kept)
    numeric = [column.cells for column in table.columns[:_COMPARED_COLUMNS] if column.kind == Kind.NUMBER]
    for row in rows.tolist():
        words = [text for cells in numeric if (text := cells.text(row)) and not means_missing(text)]
        if len(words) > 1 and all(np.isnan(cells.numbers[row]) for cells in numeric):
            return [SEVERAL_TABLES(row=str(table.row_numbers[row]))]
    return []


def without_rows_apart(
    table: Table, starts: Rows, headers: Rows, declined: Container[str]
) -> tuple[Table, list[Notice]]:
    """`starts` are the numbers of the rows that follow a blank one, and `headers` of those that repeat the header."""
    starts = np.setdiff1d(starts, headers)
    if ROWS_APART.code in declined or not len(starts) or len(starts) > _MOST_BLOCKS:
        return table, []
    starts = np.union1d(starts, headers)
    blocks = np.split(np.arange(len(table)), np.searchsorted(table.row_numbers, starts))
    blocks = [kept for rows in blocks if len(kept := rows[table.left_out[rows] == LeftOut.NO])]
    verdicts = _verdicts(table, blocks, headers)
    unlike = [rows for rows, verdict in zip(blocks, verdicts, strict=True) if verdict == _Verdict.UNLIKE]
    doubtful = [rows for rows, verdict in zip(blocks, verdicts, strict=True) if verdict == _Verdict.DOUBTFUL]
    if ROWS_JOINED.code in declined:
        unlike, doubtful = unlike + doubtful, []
    notices = [_notice(kind, table, rows) for kind, rows in ((ROWS_APART, unlike), (ROWS_JOINED, doubtful)) if rows]
    return _without(table, np.concatenate(unlike)) if unlike else table, notices


def _verdicts(table: Table, blocks: list[Rows], headers: Rows) -> list[_Verdict]:
    """Each block is compared with the rows since the last header."""
    verdicts, above = [], np.empty(0, dtype=np.intp)
    sections = np.searchsorted(headers, [table.row_numbers[rows[0]] for rows in blocks])
    for rows, has_header in zip(blocks, np.diff(sections, prepend=0) > 0, strict=True):
        verdict = _Verdict.ALIKE
        if has_header:
            above = above[:0]
        if len(above) >= _FEWEST_ROWS_ABOVE:
            verdict = _verdict(table, above[-_COMPARED_ROWS:], rows[:_COMPARED_ROWS], is_last=rows is blocks[-1])
        if verdict == _Verdict.ALIKE:
            above = np.concatenate([above, rows])
        verdicts.append(verdict)
    return verdicts


def _verdict(table: Table, above: Rows, block: Rows, is_last: bool) -> _Verdict:
    """Its shape and the size of its figures each raise a doubt, and together they settle it."""
    columns = table.columns[:_COMPARED_COLUMNS]
    full = [column for column in columns if _has_value(column, above).mean() >= _FULL_SHARE]
    if not full:
        return _Verdict.ALIKE
    lacks_first_column = not _has_value(full[0], block).any()
    spills_over = any(
        column.neutral_name and _has_number(column, block) and not _has_value(column, above).any() for column in columns
    )
    shared = [column for column in full if column.kind == Kind.NUMBER and _has_value(column, block).any()]
    resized = sum(_is_other_size(column.cells.numbers[above], column.cells.numbers[block]) for column in shared)
    is_other_size = 2 * resized > len(shared)
    if is_other_size and (lacks_first_column or spills_over):
        may_be_data = len(block) >= _MUCH_LONGER * len(above) or _keeps_proportions(shared, above, block)
        return _Verdict.DOUBTFUL if may_be_data else _Verdict.UNLIKE
    filled_share = np.mean([_has_value(column, block).mean() for column in full])
    is_patchy = filled_share < 0.5 or (filled_share < _FULL_SHARE and resized > 0)
    is_short = 2 * len(block) < len(above)
    if lacks_first_column or is_patchy or (is_other_size and (is_last or is_short)):
        return _Verdict.DOUBTFUL
    return _Verdict.ALIKE


def _keeps_proportions(columns: list[Column], above: Rows, block: Rows) -> bool:
    """As a higher dose does with its response."""
    if len(columns) < 2:
        return False
    with np.errstate(all="ignore"):
        usual, ratios = (columns[-1].cells.numbers[rows] / columns[-2].cells.numbers[rows] for rows in (above, block))
        if not np.isfinite(usual).any():
            return False
        changes = ratios / np.median(usual[np.isfinite(usual)])
    return bool(((changes > 1 / _SAME_PROPORTION) & (changes < _SAME_PROPORTION)).all())


def _has_number(column: Column, rows: Rows) -> bool:
    return not np.isnan(column.cells.numbers[rows]).all()


def _has_value(column: Column, rows: Rows) -> Mask:
    cells = column.cells.take(rows)
    return cells.filled if column.kind == Kind.TEXT else ~np.isnan(cells.numbers)


def _is_other_size(above: Array, block: Array) -> bool:
    above, block = above[~np.isnan(above)], block[~np.isnan(block)]
    if ((block >= above.min()) & (block <= above.max())).mean() > 0.5:
        return False
    smaller, larger = sorted(float(np.median(np.abs(values))) for values in (above, block))
    return larger > _OTHER_SIZE * smaller


def _notice(kind: NoticeKind, table: Table, blocks: list[Rows]) -> Notice:
    rows = np.sort(np.concatenate(blocks))
    spans = [table.row_numbers[block[[0, -1]]].tolist() for block in blocks]
    return kind(count=len(rows), rows=table.cite(rows), spans=spans)


def _without(table: Table, rows: Rows) -> Table:
    """Also without the unnamed columns that only these rows used."""
    staying = np.delete(np.arange(len(table)), rows)
    columns = [column for column in table.columns if not column.neutral_name or column.cells.filled[staying].any()]
    return with_only(replace(table, columns=tuple(columns)), staying)
