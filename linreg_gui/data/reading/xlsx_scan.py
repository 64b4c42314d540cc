"""What the workbook reader can't tell, or would learn too late: sizes, stray cells, formulas never calculated."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.limits import MOST_UNPACKED_BYTES
from linreg_gui.data.reading.ranges import column_position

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
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_STYLED = re.compile(rb'<(?:\w+:)?c r="[A-Z]+(\d+)" s="(\d+)"[^>]*(?<!/)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, StopIteration, ElementTree.ParseError, ValueError)
_ANY_FORMULA = re.compile(rb"[<:]f[ >]")
# The reader allots every cell between the corners, so a sheet that is large and nearly all empty is refused.
_SPARSE_AREA, _SPARSE_SHARE, _SPARSE_BYTES = 2_000_000, 0.01, 40_000_000


def check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise Refusal(WORKBOOK_TOO_LARGE(limit=MOST_UNPACKED_BYTES // 1_000_000))
    require_memory(3 * size)


@dataclass
class Extras:
    """Rows and columns count from 0."""

    unsaved: set[tuple[int, int]] = field(default_factory=set)
    """The formulas without a value."""
    hidden_rows: list[int] = field(default_factory=list)
    struck_rows: set[int] = field(default_factory=set)
    merges: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


def scan_sheet(path: Path, sheet: str) -> Extras:
    """Refuses a sheet with a far stray cell. Whether a file is damaged is for the workbook reader to say."""
    extras = Extras()
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        members = {member.filename.lower().replace("\\", "/"): member for member in archive.infolist()}
        if "content.xml" in members:
            _scan_open_document(archive, sheet, extras)
            return extras
        workbook = archive.read(members["xl/workbook.xml"])
        part = members[_sheet_part(archive.read(members["xl/_rels/workbook.xml.rels"]), workbook, sheet).lower()]
        if part.file_size < _SPARSE_BYTES:
            _check_extent(archive, part)
        # Programs that can't calculate store a zero, and ask the spreadsheet to recalculate when it opens.
        placeholder = b"0" if re.search(rb'fullCalcOnLoad="(1|true)"', workbook) else None
        struck = _struck_styles(archive.read(members["xl/styles.xml"]) if "xl/styles.xml" in members else b"")
        for block in _blocks(archive, part):
            if struck:
                extras.struck_rows.update(int(row) - 1 for row, style in _STYLED.findall(block) if int(style) in struck)
            for match in _FORMULA.finditer(block) if _ANY_FORMULA.search(block) else ():
                if (not match[3] and b't="str"' not in match[0]) or (placeholder and match[3] == placeholder):
                    extras.unsaved.add(_place(match[1], match[2]))
            if b'hidden="1"' in block or b'hidden="true"' in block:
                extras.hidden_rows += [int(row) - 1 for row in _HIDDEN_ROW.findall(block)]
    return extras


def _struck_styles(styles: bytes) -> set[int]:
    if b"strike" not in styles:
        return set()
    root = ElementTree.fromstring(styles)
    fonts = [
        any(one.get("val", "1") in ("1", "true") for one in font.iterfind("{*}strike"))
        for font in root.iterfind("{*}fonts/*")
    ]
    return {
        at for at, style in enumerate(root.iterfind("{*}cellXfs/*")) if any(fonts[int(style.get("fontId", 0)) :][:1])
    }


def _scan_open_document(archive: zipfile.ZipFile, sheet: str, extras: Extras) -> None:
    content = archive.read("content.xml")
    if not re.search(rb"number-rows-spanned|visibility=", content):
        return
    row, is_wanted = 0, False
    for event, node in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        if event == "start" and node.tag == _TABLE + "table":
            row, is_wanted = 0, node.get(_TABLE + "name") == sheet
        elif event == "end" and node.tag == _TABLE + "table-row":
            checkpoint()
            count, position = int(node.get(_TABLE + "number-rows-repeated", 1)), 0
            if is_wanted and node.get(_TABLE + "visibility") in ("collapse", "filter"):
                extras.hidden_rows += range(row, row + min(count, 100_000))
            for cell in node if is_wanted else ():
                if (height := int(cell.get(_TABLE + "number-rows-spanned", 1))) > 1:
                    extras.merges.append(((row, position), (row + height - 1, position)))
                position += int(cell.get(_TABLE + "number-columns-repeated", 1))
            row += count
            node.clear()


def _sheet_part(relations: bytes, workbook: bytes, sheet: str) -> str:
    entry = next(node for node in ElementTree.fromstring(workbook).iterfind(".//{*}sheet") if node.get("name") == sheet)
    link = next(value for name, value in entry.attrib.items() if name.endswith("}id"))
    links = ElementTree.fromstring(relations)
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
    return int(row) - 1, column_position(letters.decode())
