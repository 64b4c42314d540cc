"""What the workbook reader can't tell, or would learn too late: sizes, stray cells, formulas never calculated."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.limits import MOST_UNPACKED_BYTES

WORKBOOK_TOO_LARGE = NoticeKind(
    "workbook_too_large",
    Severity.REFUSAL,
    later("The workbook unpacks to more than {limit} MB, which is the limit. Save the sheet as CSV."),
)
STRAY_CELL = NoticeKind(
    "stray_cell",
    Severity.REFUSAL,
    later(
        "The sheet reaches as far as {cell} but is nearly all empty, which is past the limit. Delete the stray cell, "
        "or copy the table to a new sheet."
    ),
)


_CELL = rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,8})"[^>]*(?<!/)>\s*'
_FILLED = re.compile(_CELL + rb"<(?:\w+:)?(?:v|is|f)\b")
_FORMULA = re.compile(_CELL + rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v>([^<]*))?")
_ANY_FORMULA = re.compile(rb"[<:]f[ >]")
# The reader allots every cell between the corners, so a sheet that is large and nearly all empty is refused.
_SPARSE_AREA, _SPARSE_SHARE, _SPARSE_BYTES = 2_000_000, 0.01, 40_000_000


def check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise Refusal(WORKBOOK_TOO_LARGE(limit=MOST_UNPACKED_BYTES // 1_000_000))
    require_memory(3 * size)


def scan_sheet(path: Path, sheet: str) -> set[tuple[int, int]]:
    """Refuse a sheet with a far stray cell. Returns the row and column of each formula without a saved value."""
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return set()
        workbook = archive.read("xl/workbook.xml")
        part = archive.getinfo(_sheet_part(archive, workbook, sheet))
        if part.file_size < _SPARSE_BYTES:
            _check_extent(archive, part)
        unsaved, zeros, calculated = set(), set(), False
        for block in filter(_ANY_FORMULA.search, _blocks(archive, part)):
            for match in _FORMULA.finditer(block):
                place = _place(match[1], match[2])
                if not match[3] and b't="str"' not in match[0]:
                    unsaved.add(place)
                elif match[3] == b"0":
                    zeros.add(place)
                else:
                    calculated = True
    # Programs that can't calculate store a zero, and ask the spreadsheet to recalculate when it opens.
    placeholders = not calculated and re.search(rb'fullCalcOnLoad="(1|true)"', workbook)
    return unsaved | zeros if placeholders else unsaved


def _sheet_part(archive: zipfile.ZipFile, workbook: bytes, sheet: str) -> str:
    entry = next(node for node in ElementTree.fromstring(workbook).iterfind(".//{*}sheet") if node.get("name") == sheet)
    link = next(value for name, value in entry.attrib.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(node.attrib["Target"] for node in links if node.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _blocks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as file:
        rest = b""
        while block := file.read(1 << 19):
            checkpoint()
            whole, _, rest = (rest + block).rpartition(b"row>")
            yield whole


def _check_extent(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    count, rows, columns = 0, set[int](), set[bytes]()
    for block in _blocks(archive, part):
        found = _FILLED.findall(block)
        count += len(found)
        columns.update(letters for letters, _ in found)
        rows.update(int(row) for _, row in found)
    if not count:
        return
    positions = {_place(letters, b"1")[1]: letters.decode() for letters in columns}
    area = (max(rows) - min(rows) + 1) * (max(positions) - min(positions) + 1)
    if area > _SPARSE_AREA and count < _SPARSE_SHARE * area:
        raise Refusal(STRAY_CELL(cell=f"{positions[max(positions)]}{max(rows)}"))


def _place(letters: bytes, row: bytes) -> tuple[int, int]:
    column = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(row) - 1, column - 1
