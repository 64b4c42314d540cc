"""Lines of a text file that have more fields than its header, or fewer."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells
from linreg_gui.data.doubts import ROWS_TOO_WIDE
from linreg_gui.data.reading.body import Body
from linreg_gui.data.reading.headers import Header
from linreg_gui.data.reading.notices import declinable_or_read_as, read_as
from linreg_gui.data.reading.reasons import SKIPPED_ABOVE
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.table import LeftOut

MOSTLY_TOO_WIDE = NoticeKind(
    "mostly_too_wide",
    Severity.REFUSAL,
    later(
        "Most rows ({rows}) have more fields than the header's {fields}. A comma inside numbers may be splitting "
        "them: choose another separator or header row, or save the file as xlsx."
    ),
    read_as,
)
ROW_NAMES = NoticeKind(
    "row_names",
    Severity.WARNING,
    later("The header is one field short, so the first column was taken as row names."),
    declinable_or_read_as("row_names"),
)
HEADER_TOO_WIDE = NoticeKind(
    "header_too_wide",
    Severity.WARNING,
    later(
        "The header has {names} names, but the rows have values for only {fields}. If a separator inside a name has "
        "split it, the names after it stand over the wrong columns: rename them."
    ),
)

# Once one of these is turned down, every field stays under the name that stands over it.
_READINGS_BY_FIELDS = {kind.code for kind in (ROW_NAMES, MOSTLY_TOO_WIDE, ROWS_TOO_WIDE, SKIPPED_ABOVE)}
_SAMPLED_ROW_NAMES = 1000
# A subset keeps the numbers that its rows had in the whole.
_MOST_NUMBERS_PER_ROW = 3


def match_fields(header: Header, body: Body, grid: Grid, declined: Collection[str]) -> tuple[Header, list[Notice]]:
    """Leaves out the rows that are too wide, or moves the names over a column of row names."""
    field_counts = grid.field_counts
    if header.row is None or header.row >= len(field_counts) or _READINGS_BY_FIELDS.intersection(declined):
        return header, []
    fields, notices = field_counts[header.row], []
    too_wide = _wider_than(body.columns, fields) & (body.left_out == LeftOut.NO)
    if too_wide.all() and _holds_row_names(body.columns, fields, grid.may_split_numbers):
        header = replace(header, names=["", *header.names[:-1]], captions=["", *header.captions[:-1]])
        notices.append(ROW_NAMES())
    elif too_wide.mean() > 0.5:
        raise Refusal(MOSTLY_TOO_WIDE(rows=body.row_numbers[too_wide][:MOST_CITED].tolist(), fields=fields))
    else:
        body.left_out[too_wide] = LeftOut.TOO_WIDE

    counted_rows = body.rows[body.rows < len(field_counts)].tolist()
    longest = max((field_counts[row] for row in counted_rows), default=fields)
    if any(header.names[longest:fields]) and not _wider_than(body.columns, longest).any():
        notices.append(HEADER_TOO_WIDE(names=sum(map(bool, header.names)), fields=longest))
    return header, notices


def _wider_than(columns: list[Cells], fields: int) -> Mask:
    wider = np.zeros(len(columns[0]), dtype=bool)
    for cells in columns[fields:]:
        wider |= cells.filled
    return wider


def _holds_row_names(columns: list[Cells], fields: int, may_split_numbers: bool) -> bool:
    """R writes no heading over its row names, which are all different. Between commas they must count, or be words."""
    if _wider_than(columns, fields + 1).any():
        return False
    labels = [columns[0].written(row) for row in range(min(len(columns[0]), _SAMPLED_ROW_NAMES))]
    if not may_split_numbers:
        return len(set(labels)) == len(labels) and all(labels)
    if all(label.isdecimal() for label in labels):
        numbers = [int(label) for label in labels]
        return numbers == sorted(set(numbers)) and numbers[-1] <= _MOST_NUMBERS_PER_ROW * len(numbers)
    return len(set(labels)) == len(labels) and all(label[:1].isalpha() for label in labels)
