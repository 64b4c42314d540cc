"""Binary workbooks. No library writes them, so the records are put together here, and Calc vouches for them."""

import struct
import zipfile

import openpyxl
import pytest

from linreg_gui.base.notices import Refusal
from linreg_gui.data.reading.files import read_file
from tests.calc import converted, needs_calc
from tests.helpers import values

SCHEMAS = "http://schemas.openxmlformats.org"
NAME = "long heading " * 9 + "a"
ROWS = {at: dict(enumerate(row)) for at, row in enumerate([(NAME, "y"), (1, 3), (2, 5), (7, 4), (4, 9), (6, 8)])}


def record(kind, body=b""):
    def short(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + short(number >> 7)

    return short(kind) + short(len(body)) + body


def text(words):
    return struct.pack("<I", len(words)) + words.encode("utf-16-le")


def cell(column, value, style=0):
    place = struct.pack("<II", column, style)
    if value is None:
        return record(1, place)
    return record(6, place + text(value)) if isinstance(value, str) else record(5, place + struct.pack("<d", value))


def links(**targets):
    entries = "".join(
        f'<Relationship Id="rId{at}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{entries}</Relationships>'


def styles_part(format_numbers):
    """A named style, and then a cell style for each format."""

    def listed(begin, records):
        return record(begin, struct.pack("<I", len(records))) + b"".join(records) + record(begin + 1)

    def style(parent, number):
        return record(47, struct.pack("<5H4BH", parent, number, 0, 0, 0, 0, 0, 0, 0, 1))

    codes = listed(615, [record(44, struct.pack("<H", 164) + text('#,##0"円"'))])
    cell_styles = listed(617, [style(0, number) for number in format_numbers])
    return record(278) + codes + listed(626, [style(0xFFFF, 0)]) + cell_styles + record(279)


def xlsb(path, rows, hidden=(), formats=()):
    """`formats` are the numbers of the columns' formats."""
    body = b"".join(
        record(0, struct.pack("<IIHBBBI", row, 0, 300, 0, 16 * (row in hidden), 0, 0))
        + b"".join(cell(column, value, column + 1 if formats else 0) for column, value in cells.items())
        for row, cells in rows.items()
    )
    corners = struct.pack("<4I", 0, max(rows), 0, max(map(max, rows.values())))
    entry = record(156, struct.pack("<II", 0, 1) + text("rId1") + text("メモ"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="bin" '
            'ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/></Types>',
        )
        archive.writestr("_rels/.rels", links(officeDocument="xl/workbook.bin"))
        archive.writestr("xl/_rels/workbook.bin.rels", links(worksheet="worksheets/sheet1.bin", styles="styles.bin"))
        archive.writestr("xl/styles.bin", styles_part([0, *formats]))
        book = record(131) + record(143) + entry + record(144) + record(157, bytes(26)) + record(132)
        archive.writestr("xl/workbook.bin", book)
        sheet = record(129) + record(148, corners) + record(145) + body + record(146) + record(130)
        archive.writestr("xl/worksheets/sheet1.bin", sheet)
    return path


@needs_calc
def test_the_hidden_rows_are_those_that_calc_hides(tmp_path):
    path = xlsb(tmp_path / "t.xlsb", ROWS, hidden=[3, 4])
    sheet, reading = openpyxl.load_workbook(converted(path)).active, read_file(path)
    hidden = [row for row, one in sheet.row_dimensions.items() if one.hidden]
    assert [(notice.code, notice.params["rows"]) for notice in reading.notices] == [("hidden_rows", hidden)]
    assert values(reading.table) == {name: list(rest) for name, *rest in sheet.iter_cols(values_only=True)}


@needs_calc
def test_the_units_are_those_that_calc_shows(tmp_path):
    path = xlsb(tmp_path / "t.xlsb", ROWS, formats=[9, 164])
    shown = [cell.number_format for cell in openpyxl.load_workbook(converted(path)).active[2]]
    assert "%" in shown[0] and "円" in shown[1]
    assert [column.unit.symbol for column in read_file(path).table.columns] == ["%", "円"]


def test_a_far_cell_is_refused_but_a_far_colour_is_not(tmp_path):
    with pytest.raises(Refusal) as refused:
        read_file(xlsb(tmp_path / "t.xlsb", ROWS | {59_999: {255: 1}}))
    assert refused.value.notice.params == {"sheet": "メモ", "cell": "IV60000"}
    assert len(read_file(xlsb(tmp_path / "u.xlsb", ROWS | {59_999: {255: None}})).table) == 5
