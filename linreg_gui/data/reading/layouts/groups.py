"""A label that is written once for its group, or on a row of its own; and rows that are there twice."""

import re
from itertools import pairwise

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import is_identifier
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.reshaping import blank_or_ditto, duplicate_of, heading_rows, row_keys
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.table import LeftOut, Table
from linreg_gui.data.words import folded, means_missing

_PROBES, _LONG = 64, 50_000


def _headings(table: Table, _: str) -> Proposal | None:
    rows = heading_rows(table)
    if len(rows := rows[table.left_out[rows] == LeftOut.NO]) < 2:
        return None
    texts = ["".join(column.cells.written(row) for column in table.columns[:2]) for row in rows[:200].tolist()]
    sizes = np.diff(rows, append=len(table)) - 1
    if len(set(texts)) < len(texts) or np.median(sizes) < 2 or any(map(means_missing, texts)):
        return None
    # A name without figures may just be a case that nobody measured.
    is_sure = bool(rows[0] == 0 and sizes.min() >= 1)
    return (
        Proposal(Step(StepKind.HEADINGS), is_sure, {"example": texts[0]})
        if is_sure or table.columns[0].kind != Kind.TEXT
        else None
    )


def _sections(table: Table, title: str) -> Proposal | None:
    if not len(rows := np.flatnonzero(table.left_out == LeftOut.HEADING)):
        return None
    second = "".join(column.cells.written(int(rows[0])) for column in table.columns)
    return Proposal(
        Step(StepKind.HEADINGS, title=title), False, {"example": second, "row": str(table.row_numbers[rows[0]])}
    )


def _labels_once(table: Table, _: str) -> Proposal | None:
    """In the leading columns: the first row has a label, no label follows itself, and most rows have none."""
    found, kept = [], table.left_out == LeftOut.NO
    for position, column in enumerate(table.columns[:60]):
        if not np.isnan(column.cells.numbers).any() or not (gaps := blank_or_ditto(column)[kept]).any() or gaps[0]:
            continue
        if (gaps & column.cells.filled[kept]).any():
            found.append((column, True))
        elif position < 4 and gaps.mean() >= 0.45 and position < len(table.columns) - 1:
            starts = np.flatnonzero(~gaps)
            labels = [column.cells.written(row) for row in np.flatnonzero(kept)[starts[:200]].tolist()]
            sizes, values = np.diff(starts, append=len(gaps)), column.cells.numbers[kept][starts]
            is_label = column.kind != Kind.NUMBER or bool(
                (np.diff(values) > 0).all() and (values == np.rint(values)).all()
            )
            is_leading = all(
                one.kind != Kind.NUMBER or any(one is done for done, _ in found) for one in table.columns[1:position]
            )
            is_grouped = (
                len(labels) > 1 and all(one != other for one, other in pairwise(labels)) and np.mean(sizes > 1) >= 0.7
            )
            if (
                is_label
                and is_leading
                and is_grouped
                and max(map(len, labels)) <= 40
                and not _REMARKS.search(folded(column.name))
            ):
                found.append((column, position == 0 or bool(found) or sizes.max() <= 3 * sizes.min()))
    columns = [column for column, is_sure in found if is_sure] or [column for column, _ in found]
    facts = {"columns": [column.name for column in columns]}
    return (
        Proposal(step_on(StepKind.FILL_DOWN, columns), any(is_sure for _, is_sure in found), facts) if found else None
    )


def _pasted_twice(table: Table, _: str) -> Proposal | None:
    """Rows may agree by chance. Whole runs don't, nor do rows with their ids."""
    if len(table) > _LONG:
        keys = row_keys([table.columns[0], table.columns[-1]])
        if np.isin(keys, keys[:: len(table) // _PROBES]).sum() <= _PROBES + 1:
            return None
        keys = row_keys(table.columns)
        if np.isin(keys, keys[:: len(table) // _PROBES]).sum() <= _PROBES + 1:
            return None
    first = duplicate_of(table)
    repeats = np.flatnonzero(first != np.arange(len(table)))
    if not len(repeats):
        return None
    in_run = (np.diff(repeats) == 1) & (np.diff(first[repeats]) == 1)
    longest = 1 + int(np.diff(np.flatnonzero(np.concatenate([[True], ~in_run, [True]]))).max() - 1)
    originals = table.left_out == LeftOut.NO
    originals[repeats] = False
    has_ids = any(is_identifier(column, originals) for column in table.columns[:3])
    if not (has_ids or (longest >= 3 and in_run.sum() >= 0.6 * len(repeats))):
        return None
    # A designed experiment repeats its runs too, but then no column tells its rows apart.
    is_varied = any(
        len(np.unique(row_keys([column])[originals])) > 0.6 * originals.sum() for column in table.columns[:20]
    )
    return Proposal(
        Step(StepKind.DUPLICATES),
        has_ids or longest >= (5 if is_varied else 100),
        {"count": len(repeats), "rows": table.cite(repeats)},
    )


_REMARKS = re.compile("note|comment|remark|memo|bemerk|備考|メモ|コメント")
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
