"""Scanning an OpenDocument workbook."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent
from linreg_gui.data.reading.scans.ods_units import TABLE, ods_units
from linreg_gui.data.reading.scans.parts import read_part

_MARKS = (b"number-rows-spanned", b"visibility=")
# One element may stand for all the unused rows of a sheet.
_MOST_HIDDEN_IN_RUN = 100_000
_MANY_ROWS = re.compile(rb'rows-repeated="\d{3}')
_AFTER_MANY_COLUMNS = re.compile(rb'columns-repeated="\d{2,}"/><[^>]*value-type')


def scan_ods(path: Path) -> dict[str, Extras]:
    """Every sheet, since the reader loads them all when it opens the file."""
    sheets: dict[str, Extras] = {}
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        content = archive.read("content.xml")
        has_gap = _MANY_ROWS.search(content, 0, content.rfind(b"value-type")) or _AFTER_MANY_COLUMNS.search(content)
        if has_gap or any(mark in content for mark in _MARKS):
            sheets = _sheets(content)
        for name, units in ods_units(content, read_part(archive, "styles.xml")).items():
            sheets.setdefault(name, Extras()).units = units
    return sheets


@dataclass
class _SheetScan:
    extras: Extras = field(default_factory=Extras)
    next_row: int = 0
    filled: int = 0
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)

    def add_row(self, node: ElementTree.Element) -> None:
        row, position, count = self.next_row, 0, int(node.get(TABLE + "number-rows-repeated", 1))
        if node.get(TABLE + "visibility") in ("collapse", "filter"):
            self.extras.hidden_rows += range(row, row + min(count, _MOST_HIDDEN_IN_RUN))
        for cell in node:
            width = int(cell.get(TABLE + "number-columns-repeated", 1))
            if (height := int(cell.get(TABLE + "number-rows-spanned", 1))) > 1:
                self.extras.merges.append(((row, position), (row + height - 1, position)))
            if any(name.endswith("value-type") for name in cell.attrib):
                self.filled += count * width
                self.rows.update((row, row + count - 1))
                self.columns.update((position, position + width - 1))
            position += width
        self.next_row += count


def _sheets(content: bytes) -> dict[str, Extras]:
    sheets, scan = {}, _SheetScan()
    for _, node in ElementTree.iterparse(io.BytesIO(content)):
        if node.tag == TABLE + "table-row":
            checkpoint()
            scan.add_row(node)
            node.clear()
        elif node.tag == TABLE + "table":
            name = node.get(TABLE + "name", "")
            check_extent(name, scan.filled, scan.rows, scan.columns)
            sheets[name] = scan.extras
            scan = _SheetScan()
    return sheets
