"""What a scan finds in a workbook of any format."""

import struct
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.limits import MOST_UNPACKED_BYTES
from linreg_gui.data.reading.ranges import column_letters

WORKBOOK_TOO_LARGE = NoticeKind(
    "workbook_too_large",
    Severity.REFUSAL,
    later("The workbook unpacks to more than {limit} MB, which is the limit. Save the sheet as CSV."),
)
STRAY_CELL = NoticeKind(
    "stray_cell",
    Severity.REFUSAL,
    later(
        "The sheet “{sheet}” reaches as far as {cell} but is nearly all empty, which is past the limit. Delete the "
        "stray cell, or copy the table to a new sheet."
    ),
)
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    StopIteration,
    ElementTree.ParseError,
    ValueError,
    struct.error,
)
SPARSE_AREA, _SPARSE_SHARE = 2_000_000, 0.01


@dataclass
class Extras:
    """Rows and columns count from 0."""

    unsaved: set[tuple[int, int]] = field(default_factory=set)
    """The formulas without a value."""
    hidden_rows: list[int] = field(default_factory=list)
    struck_rows: set[int] = field(default_factory=set)
    units: dict[int, str] = field(default_factory=dict)
    """By column, the currency or % that its cell format shows."""
    merges: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


def check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise Refusal(WORKBOOK_TOO_LARGE(limit=MOST_UNPACKED_BYTES // 1_000_000))
    require_memory(3 * size)


def check_extent(sheet: str, filled: int, rows: Collection[int], columns: Collection[int]) -> None:
    """The reader allots every cell between the corners, so a sheet that is large and nearly all empty is refused."""
    area = filled and (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    if area > SPARSE_AREA and filled < _SPARSE_SHARE * area:
        raise Refusal(STRAY_CELL(sheet=sheet, cell=f"{column_letters(max(columns))}{max(rows) + 1}"))
