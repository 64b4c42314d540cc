"""Scanning the records of a sheet of a binary workbook, as [MS-XLSB] describes them."""

import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent
from linreg_gui.data.reading.scans.parts import linked_part, read_part
from linreg_gui.data.reading.scans.units import TOP_ROWS, column_units, style_units

_WHOLE, _SHORT = struct.Struct("<I"), struct.Struct("<H")
_ROW, _FORMAT, _STYLE, _SHEET, _CELL_STYLES_BEGIN = 0, 44, 47, 156, 617
# Numbers, errors, truth values and texts, typed or calculated.
_CELLS = range(2, 12)
# A short number, a number, and a formula that gives one.
_NUMBERS = (2, 5, 9)
_HIDDEN, _STYLE_BITS = 0x10, 0xFFFFFF


def scan_xlsb(path: Path, sheet: str) -> Extras | None:
    with suppress(IndexError, *DAMAGE), zipfile.ZipFile(path) as archive:
        book = read_part(archive, "xl/workbook.bin")
        entries = (_texts(book, at + 8, 2) for kind, at in _records(book) if kind == _SHEET)
        link = next(link for link, name in entries if name == sheet)
        units = _style_units(read_part(archive, "xl/styles.bin"))
        return _sheet(archive.read(linked_part(archive, "workbook.bin", link)), sheet, units)
    return None


def _records(stream: bytes) -> Iterator[tuple[int, int]]:
    """The kind and place of each. Kind and size are written seven bits to a byte."""
    at, end = 0, len(stream)
    while at < end:
        kind, size = stream[at], stream[at + 1]
        if kind | size < 0x80:
            at += 2
        else:
            kind, at = _short_number(stream, at)
            size, at = _short_number(stream, at)
        yield kind, at
        at += size


def _short_number(stream: bytes, at: int) -> tuple[int, int]:
    length = next(length for length in range(1, 5) if length == 4 or stream[at + length - 1] < 0x80)
    return sum((stream[at + place] & 0x7F) << 7 * place for place in range(length)), at + length


def _texts(stream: bytes, at: int, count: int) -> list[str]:
    texts = []
    for _ in range(count):
        start, at = at + 4, at + 4 + 2 * _WHOLE.unpack_from(stream, at)[0]
        texts.append(stream[start:at].decode("utf-16-le"))
    return texts


def _style_units(stream: bytes) -> dict[int, str]:
    codes, format_numbers = {}, list[int]()
    for kind, at in _records(stream):
        if kind == _FORMAT:
            codes[_SHORT.unpack_from(stream, at)[0]] = _texts(stream, at + 2, 1)[0]
        elif kind == _CELL_STYLES_BEGIN:
            # The named styles came first, in records of the same kind.
            format_numbers.clear()
        elif kind == _STYLE:
            format_numbers.append(_SHORT.unpack_from(stream, at + 2)[0])
    return style_units(format_numbers, codes)


def _sheet(stream: bytes, name: str, units: dict[int, str]) -> Extras:
    extras, filled, row, rows, columns = Extras(), 0, 0, set[int](), set[int]()
    numbers = []
    for kind, at in _records(stream):
        if kind in _CELLS:
            filled += 1
            rows.add(row)
            columns.add(column := _WHOLE.unpack_from(stream, at)[0])
            if units and kind in _NUMBERS and len(rows) <= TOP_ROWS:
                style = _WHOLE.unpack_from(stream, at + 4)[0] & _STYLE_BITS
                numbers.append((column, units.get(style, "")))
        elif kind == _ROW:
            checkpoint()
            row = _WHOLE.unpack_from(stream, at)[0]
            if stream[at + 11] & _HIDDEN:
                extras.hidden_rows.append(row)
    check_extent(name, filled, rows, columns)
    extras.units = column_units(numbers)
    return extras
