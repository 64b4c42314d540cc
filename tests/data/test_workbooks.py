"""What only a workbook's cells can hold."""

import struct
import subprocess
import zipfile
from functools import partial

import numpy as np
import pytest
import xlsxwriter

from linreg_gui.base.notices import Refusal
from linreg_gui.data.reading.files import read_file, read_pasted
from linreg_gui.data.reading.scans.xls import scan_xls
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.export.number_formats import column_format
from linreg_gui.export.table_file import write_table
from tests.calc import needs_calc
from tests.helpers import values


def written(path, fill):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a", "y"])
        sheet.write_column(1, 1, [3, 5, 4, 9, 8])
        fill(book, sheet)
    return path


def saved_as(path, kind):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", path.parent, path], check=True)
    return path.with_suffix(f".{kind}")


@pytest.mark.parametrize(
    ("style", "days"),
    [("[h]:mm:ss.00", [0.25, 9.69 / 86_400, 1.25, -0.1, 1]), ("h:mm", [0.25, 0.5, 1, 0.75, 0.125])],
)
def test_times_keep_their_fractions_and_their_sign(tmp_path, style, days):
    path = written(
        tmp_path / "t.xlsx", lambda book, sheet: sheet.write_column(1, 0, days, book.add_format({"num_format": style}))
    )
    assert values(read_file(path).table)["a"] == pytest.approx(24 * np.array(days))


def test_a_general_cell_among_times_is_a_part_of_a_day(tmp_path):
    def fill(book, sheet):
        sheet.write_column(1, 0, [0.5, 0.375, 0.75, 0.125], book.add_format({"num_format": "h:mm"}))
        sheet.write(5, 0, 0.25)

    assert values(read_file(written(tmp_path / "t.xlsx", fill)).table)["a"] == [12, 9, 18, 3, 6]


@needs_calc
def test_ods_has_merged_cells_durations_and_hidden_rows_too(tmp_path):
    def fill(book, sheet):
        sheet.merge_range("A2:A4", "North")
        sheet.merge_range("A5:A6", "South")
        sheet.write_column(0, 2, ["took", 0.25, 1, 1.25, -0.5, 0.5], book.add_format({"num_format": "[h]:mm:ss"}))
        sheet.set_row(3, None, None, {"hidden": True})

    reading = read_file(saved_as(written(tmp_path / "t.xlsx", fill), "ods"), ReadOptions(declined=("labels_once",)))
    assert values(reading.table) == {
        "a": ["North"] * 3 + ["South"] * 2,
        "y": [3, 5, 4, 9, 8],
        "took": [6, 24, 30, -12, 12],
    }
    assert [notice.params["rows"] for notice in reading.notices] == [[4]]


def test_a_placeholder_zero_is_no_value_beside_a_formula_that_has_one(tmp_path):
    def fill(_, sheet):
        sheet.write_column(1, 0, [1, 2, 7])
        sheet.write_formula(4, 0, "=B5*2", None, 18)
        sheet.write_formula(5, 0, "=B6*2")

    assert values(read_file(written(tmp_path / "t.xlsx", fill)).table)["a"] == [1, 2, 7, 18, "#N/A"]


def test_a_sheet_part_in_another_letter_case_is_read(tmp_path):
    path = written(tmp_path / "t.xlsx", lambda _, sheet: sheet.write_column(1, 0, [1, 2, 7, 4, 6]))
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(tmp_path / "u.xlsx", "w") as renamed:
        for name in source.namelist():
            renamed.writestr(name.replace("sheet1", "Sheet1"), source.read(name))
    assert values(read_file(tmp_path / "u.xlsx").table) == values(read_file(path).table)


def test_dates_before_1900_survive_saving(tmp_path):
    table = read_pasted("d,y\n1850-03-01,1\n1900-01-15,4\n1950-06-01,2\n").table
    write_table(table, tmp_path / "t.xlsx")
    assert values(read_file(tmp_path / "t.xlsx").table) == values(table)


@needs_calc
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_a_far_cell_is_refused_in_every_format_but_a_far_colour_is_not(tmp_path, kind):
    def fill(book, sheet, far):
        sheet.write_column(1, 0, [1, 2, 7, 4, 6])
        sheet.set_row(3, None, None, {"hidden": True})
        book.add_worksheet("メモ").write_column(0, 0, ["a", "b"])
        book.worksheets()[1].write("IV60000", far, book.add_format({"bg_color": "red"}))

    with pytest.raises(Refusal) as refused:
        read_file(saved_as(written(tmp_path / "t.xlsx", partial(fill, far=1)), kind))
    assert refused.value.notice.params == {"sheet": "メモ", "cell": "IV60000"}
    reading = read_file(saved_as(written(tmp_path / "u.xlsx", partial(fill, far=None)), kind))
    assert [(notice.code, notice.params["rows"]) for notice in reading.notices] == [("hidden_rows", [4])]


def test_a_far_cell_is_refused_beside_a_large_table_too(tmp_path):
    def fill(_, sheet):
        sheet.write_column(1, 0, range(80_000))
        sheet.write("ZZ80000", 1)

    with pytest.raises(Refusal, match="ZZ80001"):
        read_file(written(tmp_path / "t.xlsx", fill))


FORMAT_UNITS = [
    ('"¥"#,##0', "¥"),
    ("[$€-407]#,##0", "€"),
    ('#,##0"円"', "円"),
    ('#,##0"円";[Red]-#,##0;"-"', "円"),
    ('"$"#,##0', "$"),
    ("0.0%", "%"),
    ("0.00%", "%"),
    ("0%;[Red]-0%", "%"),
    *[(style, "") for style in ('0"%"', '#,##0,"千円"', "[$-411]0", "0.00")],
]


@pytest.mark.parametrize(("style", "unit"), [*FORMAT_UNITS, ("$#,##0", "$")])
def test_a_cell_format_gives_the_unit_that_is_shown(tmp_path, style, unit):
    path = written(
        tmp_path / "t.xlsx",
        lambda book, sheet: sheet.write_column(1, 0, [1, 2, 7, 4, 6], book.add_format({"num_format": style})),
    )
    table = read_file(path).table
    assert [one.unit.symbol for one in table.columns] == [unit, ""] and values(table)["a"] == [1, 2, 7, 4, 6]
    assert unit in column_format(table.columns[0])


@needs_calc
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_the_older_formats_give_the_same_units_on_every_sheet(tmp_path, kind):
    styles, units = zip(*FORMAT_UNITS, strict=True)
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for name, order, height in (("long", styles, 3000), ("裏 & 表", styles[::-1], 6)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 1, [f"c{at}" for at in range(len(order))])
            for at, style in enumerate(order, 1):
                # Equal neighbours are written once in ods; one cell of another format is outvoted.
                sheet.write_column(1, at, np.arange(height) * 3 % 7, book.add_format({"num_format": style}))
                sheet.write(1, at, 4, book.add_format({"num_format": "0%"}))
    path = saved_as(tmp_path / "t.xlsx", kind)
    for name, expected in (("long", units), ("裏 & 表", units[::-1])):
        assert tuple(column.unit.symbol for column in read_file(path, ReadOptions(name)).table.columns) == expected


@needs_calc
def test_the_scan_of_an_xls_whose_sectors_run_in_a_circle_ends(tmp_path):
    path = saved_as(written(tmp_path / "t.xlsx", lambda *_: None), "xls")
    content = bytearray(path.read_bytes())
    (table_of_short_sectors,) = struct.unpack_from("<I", content, 60)
    struct.pack_into("<I", content, 512 * (table_of_short_sectors + 1) + 4, 0)
    path.write_bytes(content)
    assert scan_xls(path) == {}


@needs_calc
def test_xls_has_struck_rows_too(tmp_path):
    def fill(book, sheet):
        sheet.write_column(1, 0, [1, 2, 7, 4, 6])
        sheet.write(3, 0, 7, book.add_format({"font_strikeout": True}))

    reading = read_file(saved_as(written(tmp_path / "t.xlsx", fill), "xls"))
    assert [(notice.code, notice.params["rows"]) for notice in reading.notices] == [("struck_rows", [4])]
