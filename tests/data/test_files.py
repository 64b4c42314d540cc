"""Whole files, as programs save them."""

import csv
import datetime
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base.i18n import set_language
from linreg_gui.base.notices import Refusal
from linreg_gui.data import limits
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.reading import bulk
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import LeftOut
from tests.helpers import codes, refusal_of, values
from tests.shared import CASES, needs_cases

WIDE_DIGITS = str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")
STYLES = {
    "plain": lambda text: text,
    "brackets": lambda text: f"({text[1:]})" if text[0] == "-" else text,
    "triangle": lambda text: text.replace("-", "▲"),
    "yen": lambda text: text + "円",
    "wide": lambda text: text.translate(WIDE_DIGITS),
}


@given(
    seed=st.integers(0, 2**32),
    rows=st.sampled_from([6, 40, 2300]),
    marks=st.sampled_from(
        [(",", ".", ""), (",", ".", ","), (";", ",", "."), (";", ",", " "), ("\t", ".", "'"), ("|", ",", "")]
    ),
    styles=st.lists(st.sampled_from(list(STYLES)), min_size=2, max_size=4),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp932"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["売上の集計（架空の数字です）"]], [["タイトル"], []]]),
    below=st.sampled_from([[], [[], ["注：数字はすべて架空"]]]),
)
def test_random_tables_read_back_the_same(
    tmp_path, monkeypatch, seed, rows, marks, styles, encoding, line_end, quoting, above, below
):
    monkeypatch.setattr(bulk, "BLOCK_CHARACTERS", 10_000)
    # A few Shift_JIS letters can be told from Cyrillic only with the language as a hint.
    set_language("ja" if encoding == "cp932" else "en")
    rng, (separator, decimal, group) = np.random.default_rng(seed), marks
    expected = {
        "お店の名前": rng.choice(["東京", "大阪, 北", 'say "hi"', "二行の\n名前"][: 2 + seed % 3], rows).tolist()
    }
    written = [expected["お店の名前"]]
    for place, style in enumerate(styles):
        numbers = (rng.normal(size=rows) * 10 ** rng.integers(1, 7)).round(2).tolist()
        texts = [STYLES[style](f"{value:,.2f}".translate({44: group, 46: decimal})) for value in numbers]
        odd = int(rng.integers(1, rows - 1))
        numbers[odd] = texts[odd] = ["", "?", "ask Sam", "-"][place]
        expected[f"売上高その{place}"] = numbers
        written.append(texts)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerows([*above, list(expected), *zip(*written, strict=True), *below])
    (tmp_path / "t.csv").write_bytes(text.getvalue().replace("\n", line_end).encode(encoding))
    table = read_file(tmp_path / "t.csv").table
    assert values(table) == expected
    assert set(codes(table_notices(table))) <= {"dash_zero"}


def test_what_comes_late_in_a_long_file_is_noticed(csv_file, monkeypatch):
    monkeypatch.setattr(bulk, "BLOCK_CHARACTERS", 10_000)
    rows = "".join(f"{row % 900};{row % 7}\n" for row in range(5000))
    reading = read_file(
        csv_file("a;b\n" + rows + "1.000;2,5\na;b\n1;2;3\n" + rows + "売上の注記です\n", encoding="cp932")
    )
    table = reading.table
    assert [column.value(5000) for column in table.columns[:2]] == [1000, 2.5]
    assert table.cite(table.left_out == LeftOut.TOO_WIDE) == [5004]
    assert codes(reading.notices) == ["skipped_below", "skipped_repeated_header"]
    late_quote = read_file(csv_file("a;b\n" + rows + '"1;2\n' + rows))
    assert (len(late_quote.table), codes(late_quote.notices)[0]) == (10_001, "literal_quotes")


def test_codes_keep_their_zeros_however_late_they_come(csv_file):
    text = "store,y\n" + "".join(f"{code},{row % 7}\n" for code in ("101", "012") for row in range(1500))
    assert set(values(read_file(csv_file(text)).table)["store"]) == {"101", "012"}


def save_workbook(path, sheets, **options):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd", **options}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                sheet.write_row(row + 2, 1, cells)
    return path


@pytest.mark.parametrize("date_1904", [False, True])
def test_a_workbook_opens_at_its_first_sheet_of_data(tmp_path, date_1904):
    data = [["Day", "Sales"], [datetime.date(2024, 1, 5), 3], [datetime.date(2024, 1, 6), "1,200.5"]]
    path = save_workbook(
        tmp_path / "b.xlsx",
        {"Cover": [["Notes"], ["Read me"]], "Data": data, "More": [["a"], [1]]},
        date_1904=date_1904,
    )
    reading = read_file(path)
    assert values(reading.table) == {"Day": ["2024-01-05", "2024-01-06"], "Sales": [3, 1200.5]}
    assert (reading.understood.sheet, reading.understood.header_row, reading.table.row_numbers.tolist()) == (
        "Data",
        3,
        [4, 5],
    )
    assert values(read_file(path, ReadOptions(sheet="more")).table) == {"a": [1]}
    assert refusal_of(read_file, path, ReadOptions(sheet="Nope")).code == "unknown_sheet"


def test_a_label_merged_down_belongs_to_each_row(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Region", "Sales"], ["East", 1], [None, 2], ["West", 4], [None, 9]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "m.xlsx")
    assert values(read_file(tmp_path / "m.xlsx").table)["Region"] == ["East", "East", "West", ""]


def test_formulas_that_were_never_calculated_are_not_read_as_zero(tmp_path):
    rows = [["a", "b", "c"], [1, 5, "=B4*2"], [2, 7, "=B5*2"]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "empty.xlsx")
    for path in (tmp_path / "empty.xlsx", save_workbook(tmp_path / "zeros.xlsx", {"S": rows})):
        reading = read_file(path)
        assert (codes(reading.notices), values(reading.table)["c"]) == (["formulas_not_saved"], ["#N/A", "#N/A"])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        (b"a,b\n", "no_rows"),
        (b"<html><table><tr><td>1</td></tr></table></html>", "web_page"),
        (b"%PDF-1.7\n1 0 obj", "not_a_table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "not_a_table"),
        (b"PK\x03\x04 cut short", "damaged_workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged_workbook"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, content, code):
    (tmp_path / "f.xls").write_bytes(content)
    assert refusal_of(read_file, tmp_path / "f.xls").code == code


def test_a_wrong_encoding_is_said_not_garbled_in_silence(csv_file):
    path = csv_file("売上,利益\n1,2\n", encoding="cp932")
    assert "undecoded_bytes" in codes(read_file(path, ReadOptions(encoding="utf-8")).notices)
    assert list(values(read_file(path, ReadOptions(encoding="cp932")).table)) == ["売上", "利益"]


def test_damage_anywhere_in_a_workbook_is_a_refusal_or_harmless(tmp_path):
    whole = save_workbook(tmp_path / "w.xlsx", {"S": [["a", "b"], [1, 2], [3, 5]]}).read_bytes()
    for start in range(4, len(whole), 61):
        (tmp_path / "d.xlsx").write_bytes(whole[:start] + b"\xff" * 4 + whole[start + 4 :])
        try:
            assert values(read_file(tmp_path / "d.xlsx").table) == {"a": [1, 3], "b": [2, 5]}
        except Refusal as refusal:
            assert refusal.notice.code in ("damaged_workbook", "workbook_too_large", "password")


def stray_cell(path, row=1_048_575, column=16_383):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [1, 2])
        sheet.write(row, column, "x")


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/big.xml", "w") as part,
    ):
        for _ in range(limits.MOST_UNPACKED_BYTES // 10**7 + 1):
            part.write(bytes(10**7))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are set with Linux's resource limits")
@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda path: path.write_bytes(b"1,2\n" * 10_002_000), "too_many_rows"),
        (lambda path: path.write_bytes((b"1," * 16_384 + b"1\n") * 3), "too_many_columns"),
        (lambda path: path.write_bytes((b"1," * 999 + b"1\n") * 300 + b"1\n" * 210_000), "too_many_cells"),
        (stray_cell, "stray_cell"),
        (lambda path: stray_cell(path, column=80), "stray_cell"),
        (zip_bomb, "workbook_too_large"),
    ],
)
def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time(tmp_path, make, code):
    make(tmp_path / "big")
    capped = (
        "import os, resource, sys; os.environ['OPENBLAS_NUM_THREADS'] = '1';"
        "resource.setrlimit(resource.RLIMIT_DATA, (500 << 20,) * 2); resource.setrlimit(resource.RLIMIT_CPU, (10, 10));"
        "from linreg_gui.cli.command import main; sys.exit(main(['fit', sys.argv[1], '--json']))"
    )
    done = subprocess.run([sys.executable, "-c", capped, tmp_path / "big"], capture_output=True, text=True, check=False)
    assert (done.returncode, f'"{code}"' in done.stdout) == (2, True), done.stdout + done.stderr


@needs_cases
def test_every_public_file_opens_as_described():
    with (CASES / "public" / "SOURCES.tsv").open(encoding="utf-8") as file:
        sources = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert sources
    for source in sources:
        path, shape = CASES / "public" / source["file"], source["data_rows_x_columns"]
        if shape == "-":
            assert refusal_of(read_file, path).code == "password"
            continue
        reading = read_file(path)
        rows, columns = map(int, shape.split()[0].split("x"))
        assert (len(reading.table), len(reading.table.columns)) == (rows, columns + ("fields" in shape)), path.name
        assert str(reading.understood.header_row or "none") == source["header_row_1based"], path.name


def test_iso_2022_jp_is_read_and_a_stray_byte_marks_only_its_cell(tmp_path, csv_file):
    assert values(read_file(csv_file("売上,y\n1,2\n3,5\n", encoding="iso2022_jp")).table) == {
        "売上": [1, 3],
        "y": [2, 5],
    }
    (path := tmp_path / "stray.csv").write_bytes("売上,y\n1,2\n3,5\n".encode() + b"4\xff,6\n")
    assert values(read_file(path, ReadOptions(encoding="utf-8")).table)["売上"] == [1, 3, "4\ufffd"]


def test_a_letter_that_comes_late_in_a_long_file_decides_its_encoding(csv_file):
    text = "Town,y\n" + "".join(f"Paris,{n}\n" for n in range(50_000)) + "Besançon,1\nNîmes,2\n"
    assert read_file(csv_file(text, encoding="cp1252")).table.columns[0].value(50_000) == "Besançon"
