"""Scanning an OpenDocument workbook."""

import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent
from linreg_gui.data.reading.scans.ods_units import TABLE, ods_units
from linreg_gui.data.reading.scans.parts import read_part

_MARKS = (b"number-rows-spanned", b"visibility=")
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


def _sheets(content: bytes) -> dict[str, Extras]:
    sheets, extras, row, filled, rows, columns = {}, Extras(), 0, 0, set[int](), set[int]()
    for _, node in ElementTree.iterparse(io.BytesIO(content)):
        if node.tag == TABLE + "table-row":
            checkpoint()
            count, position = int(node.get(TABLE + "number-rows-repeated", 1)), 0
            if node.get(TABLE + "visibility") in ("collapse", "filter"):
                extras.hidden_rows += range(row, row + min(count, 100_000))
            for cell in node:
                width = int(cell.get(TABLE + "number-columns-repeated", 1))
                if (height := int(cell.get(TABLE + "number-rows-spanned", 1))) > 1:
                    extras.merges.append(((row, position), (row + height - 1, position)))
                if any(name.endswith("value-type") for name in cell.attrib):
                    filled += count * width
                    rows.update((row, row + count - 1))
                    columns.update((position, position + width - 1))
                position += width
            row += count
            node.clear()
        elif node.tag == TABLE + "table":
            check_extent(name := node.get(TABLE + "name", ""), filled, rows, columns)
            sheets[name], extras, row, filled, rows, columns = extras, Extras(), 0, 0, set(), set()
    return sheets
