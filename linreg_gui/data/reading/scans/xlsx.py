"""Scanning a sheet of an xlsx workbook. Whether a file is damaged is for the workbook reader to say."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.ranges import column_position
from linreg_gui.data.reading.scans.base import DAMAGE, SPARSE_AREA, Extras, check_extent
from linreg_gui.data.reading.scans.parts import linked_part, read_part
from linreg_gui.data.reading.scans.units import column_units, style_units

_CELL = rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,8})"[^>]*(?<!/)>\s*'
_FILLED = re.compile(_CELL + rb"<(?:\w+:)?(?:v|is|f)\b")
_FORMULA = re.compile(_CELL + rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v>([^<]*))?")
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_STYLED = re.compile(rb'<(?:\w+:)?c r="[A-Z]+(\d+)" s="(\d+)"[^>]*(?<!/)>')
_ANY_CELL = re.compile(rb'<(?:\w+:)?c(?=[ />])(?: r="([A-Z]+)\d+")?(?: s="(\d+)")?(?: t="n")?([^>]*)>')
_ANY_FORMULA = re.compile(rb"<f[ >]"), re.compile(rb":f[ >]")
_DIMENSION = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,8})"')
# What a filled cell takes in the sheet's part, at least and at most.
_CELL_BYTES = range(4, 400)
_OPENING_BYTES, _BLOCK_BYTES = 4096, 1 << 19


def check_xlsx_extent(path: Path, sheet: str) -> None:
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        part = _sheet_part(archive, sheet)
        with archive.open(part) as file:
            corner = _DIMENSION.search(file.read(_OPENING_BYTES))
        # Counting a large sheet's cells takes long, so its own word is taken where its size bears that out.
        area = corner and int(corner[2]) * (column_position(corner[1].decode()) + 1)
        if area and part.file_size > SPARSE_AREA and part.file_size // area in _CELL_BYTES:
            return
        filled, rows, columns = 0, set[int](), set[bytes]()
        for block in _blocks(archive, part):
            if cells := _FILLED.findall(block):
                filled += len(cells)
                columns.update(letters for letters, _ in cells)
                rows.update(int(row) - 1 for _, row in (cells[0], cells[-1]))
        check_extent(sheet, filled, rows, [column_position(letters.decode()) for letters in columns])


def scan_xlsx(path: Path, sheet: str) -> Extras:
    extras = Extras()
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        # Programs that can't calculate store a zero, and ask the spreadsheet to recalculate when it opens.
        placeholder = b"0" if re.search(rb'fullCalcOnLoad="(1|true)"', read_part(archive, "xl/workbook.xml")) else None
        styles = ElementTree.fromstring(read_part(archive, "xl/styles.xml") or b"<none/>")
        struck = _struck_styles(styles)
        for done, block in enumerate(_blocks(archive, _sheet_part(archive, sheet))):
            if not done:
                extras.units = _units(styles, block)
            if struck:
                extras.struck_rows.update(int(row) - 1 for row, style in _STYLED.findall(block) if int(style) in struck)
            extras.unsaved.update(_unsaved_formulas(block, placeholder))
            if b'hidden="1"' in block or b'hidden="true"' in block:
                extras.hidden_rows += [int(row) - 1 for row in _HIDDEN_ROW.findall(block)]
    return extras


def number_formats(path: Path, sheet: str) -> dict[int, str | int]:
    """By column, the format of most of its first numbers: its code, or the number of one that Excel has built in."""
    with suppress(*DAMAGE, IndexError), zipfile.ZipFile(path) as archive:
        styles = ElementTree.fromstring(read_part(archive, "xl/styles.xml") or b"<none/>")
        codes, numbers = _format_codes(styles), _format_numbers(styles)
        tallies: dict[int, Counter[int]] = defaultdict(Counter)
        for column, style in _numbers(next(_blocks(archive, _sheet_part(archive, sheet)))):
            tallies[column][numbers[style]] += 1
        commonest = {column: tally.most_common(1)[0][0] for column, tally in tallies.items()}
        return {column: codes.get(number, number) for column, number in commonest.items() if number}
    return {}


def _format_codes(styles: ElementTree.Element) -> dict[int, str]:
    return {int(form.get("numFmtId", 0)): form.get("formatCode", "") for form in styles.iterfind("{*}numFmts/*")}


def _format_numbers(styles: ElementTree.Element) -> list[int]:
    """Of each cell style."""
    return [int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/*")]


def _unsaved_formulas(block: bytes, placeholder: bytes | None) -> Iterator[tuple[int, int]]:
    """The row and the column of each."""
    # These searches are far quicker than the one for whole cells.
    if b"f" not in block or not any(tag.search(block) for tag in _ANY_FORMULA):
        return
    for cell in _FORMULA.finditer(block):
        letters, row, value = cell.groups()
        is_missing = not value and b't="str"' not in cell[0]
        if is_missing or (placeholder and value == placeholder):
            yield int(row) - 1, column_position(letters.decode())


def _units(styles: ElementTree.Element, block: bytes) -> dict[int, str]:
    """What most of each column's first numbers show."""
    units = style_units(_format_numbers(styles), _format_codes(styles))
    if not units:
        return {}
    return column_units((column, units.get(style, "")) for column, style in _numbers(block))


def _numbers(block: bytes) -> Iterator[tuple[int, int]]:
    """The column and the style of each."""
    for row in block.split(b"row>"):
        column = -1
        for letters, style, not_a_number in _ANY_CELL.findall(row):
            # A cell without an address follows the one before it.
            column = column_position(letters.decode()) if letters else column + 1
            if not not_a_number:
                yield column, int(style or 0)


def _struck_styles(root: ElementTree.Element) -> set[int]:
    struck_fonts = set()
    for at, font in enumerate(root.iterfind("{*}fonts/*")):
        if any(strike.get("val", "1") in ("1", "true") for strike in font.iterfind("{*}strike")):
            struck_fonts.add(at)
    styles = enumerate(root.iterfind("{*}cellXfs/*"))
    return {at for at, style in styles if int(style.get("fontId", 0)) in struck_fonts}


def _sheet_part(archive: zipfile.ZipFile, sheet: str) -> zipfile.ZipInfo:
    workbook = ElementTree.fromstring(read_part(archive, "xl/workbook.xml"))
    entry = next(node for node in workbook.iterfind(".//{*}sheet") if node.get("name") == sheet)
    link = next(value for name, value in entry.attrib.items() if name.endswith("}id"))
    return linked_part(archive, "workbook.xml", link)


def _blocks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as file:
        rest = b""
        while block := file.read(_BLOCK_BYTES):
            checkpoint()
            whole, _, rest = (rest + block).rpartition(b"row>")
            yield whole
