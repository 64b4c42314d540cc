"""Scanning the records of an Excel 97 workbook, as [MS-XLS] describes them."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import olefile

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent

_PAIR = struct.Struct("<HH")
_BEGIN, _END, _SHEET, _ROW, _NUMBERS = 0x809, 0x00A, 0x085, 0x208, 0x0BD
# A formula, a shared text, a number, a text, a truth value or error, and a short number.
_CELLS = {0x006, 0x0FD, 0x203, 0x204, 0x205, 0x27E}
_HIDDEN = 0x20


def scan_xls(path: Path) -> dict[str, Extras]:
    """Every sheet, since the reader loads them all when it opens the file."""
    sheets = {}
    with suppress(OSError, IndexError, *DAMAGE), olefile.OleFileIO(path) as file:
        stream = file.openstream("Workbook").read()
        for at in [at for kind, at, _ in _records(stream, 0) if kind == _SHEET]:
            start, _, letters, is_wide = struct.unpack_from("<IHBB", stream, at)
            name = stream[at + 8 : at + 8 + letters * (1 + is_wide)].decode("utf-16-le" if is_wide else "latin-1")
            sheets[name] = _sheet(stream, start, name)
    return sheets


def _records(stream: bytes, at: int) -> Iterator[tuple[int, int, int]]:
    """The kind, place and size of each. A chart inside a sheet has a beginning and an end of its own."""
    depth = 0
    while True:
        kind, size = _PAIR.unpack_from(stream, at)
        if not (depth := depth + (kind == _BEGIN) - (kind == _END)):
            return
        yield kind, at + 4, size
        at += 4 + size


def _sheet(stream: bytes, start: int, name: str) -> Extras:
    extras, filled, rows, columns = Extras(), 0, set[int](), set[int]()
    for kind, at, size in _records(stream, start):
        if kind in _CELLS or kind == _NUMBERS:
            (row, column), count = _PAIR.unpack_from(stream, at), size // 6 - 1 if kind == _NUMBERS else 1
            filled += count
            rows.add(row)
            columns.update((column, column + count - 1))
        elif kind == _ROW:
            checkpoint()
            extras.hidden_rows += [_PAIR.unpack_from(stream, at)[0]] * bool(stream[at + 12] & _HIDDEN)
    check_extent(name, filled, rows, columns)
    return extras
