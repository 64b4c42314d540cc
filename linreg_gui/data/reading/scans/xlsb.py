"""Scanning the records of a sheet of a binary workbook, as [MS-XLSB] describes them."""

import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent
from linreg_gui.data.reading.scans.parts import linked_part, read_part

_WHOLE = struct.Struct("<I")
_ROW, _SHEET = 0, 156
# Numbers, errors, truth values and texts, typed or calculated.
_CELLS = range(2, 12)
_HIDDEN = 0x10


def scan_xlsb(path: Path, sheet: str) -> Extras | None:
    with suppress(IndexError, *DAMAGE), zipfile.ZipFile(path) as archive:
        book = read_part(archive, "xl/workbook.bin")
        entries = (_texts(book, at + 8) for kind, at in _records(book) if kind == _SHEET)
        link = next(link for link, name in entries if name == sheet)
        return _sheet(archive.read(linked_part(archive, "workbook.bin", link)), sheet)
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


def _texts(stream: bytes, at: int) -> list[str]:
    """A sheet's link and its name."""
    texts = []
    for _ in range(2):
        start, at = at + 4, at + 4 + 2 * _WHOLE.unpack_from(stream, at)[0]
        texts.append(stream[start:at].decode("utf-16-le"))
    return texts


def _sheet(stream: bytes, name: str) -> Extras:
    extras, filled, row, rows, columns = Extras(), 0, 0, set[int](), set[int]()
    for kind, at in _records(stream):
        if kind in _CELLS:
            filled += 1
            rows.add(row)
            columns.add(_WHOLE.unpack_from(stream, at)[0])
        elif kind == _ROW:
            checkpoint()
            row = _WHOLE.unpack_from(stream, at)[0]
            extras.hidden_rows += [row] * bool(stream[at + 11] & _HIDDEN)
    check_extent(name, filled, rows, columns)
    return extras
