"""What is pasted arrives whole, and where it was meant to go."""

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication

from tests.helpers import values

SMALL = "a,b,y\n3,x,7\n1,z,2\n2,x,6\n"
EXCEL = """<?xml version="1.0"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Styles><Style ss:ID="p"><NumberFormat ss:Format="0%"/></Style></Styles>
<Worksheet ss:Name="S"><Table>{}</Table></Worksheet></Workbook>\0"""


def row(*cells, more=""):
    made = (f'<Cell {extra}><Data ss:Type="{kind}">{value}</Data></Cell>' for kind, value, extra in cells)
    return f"<Row {more}>{''.join(made)}</Row>"


def number(value, extra=""):
    return "Number", value, extra


def copy(text, *rows):
    mime = QMimeData()
    mime.setText(text)
    if rows:
        mime.setData('application/x-qt-windows-mime;value="XML Spreadsheet"', EXCEL.format("".join(rows)).encode())
    QGuiApplication.clipboard().setMimeData(mime)


def table(user):
    return values(user.document.table)


def test_excels_own_flavour_gives_every_digit(user):
    copy(
        "Day\tTook\tShare\ty\r\n5-Jan\t1:30\t20%\t1.2\r\n9-Jan\t30:00\t1%\t###\r\n2-Feb\t0:10\t\t7.0\r\n",
        row(*(("String", name, "") for name in ("Day", "Took", "Share", "y"))),
        row(
            ("DateTime", "2024-01-05T00:00:00.000", ""),
            ("DateTime", "1899-12-31T01:30:00.000", ""),
            number(0.2034, 'ss:StyleID="p"'),
            number(1.234),
        ),
        row(
            ("DateTime", "2024-01-09T00:00:00.000", ""),
            ("DateTime", "1900-01-01T06:00:00.000", ""),
            number(0.01234, 'ss:StyleID="p"'),
            number("1.2345678901234567E+20"),
        ),
        row(
            ("DateTime", "2024-02-02T00:00:00.000", ""),
            ("DateTime", "1899-12-31T00:15:00.000", ""),
            number(7.001, 'ss:Index="4"'),
        ),
    )
    user.menu("paste")
    assert table(user) == {
        "Day": ["2024-01-05", "2024-01-09", "2024-02-02"],
        "Took": [1.5, 30, 0.25],
        "Share": [0.2034, 0.01234, ""],
        "y": [1.234, 1.2345678901234567e20, 7.001],
    }
    assert "ambiguous" not in user.screen()


def test_cells_from_excel_keep_their_digits_and_leave_filtered_rows_behind(user):
    user.open(SMALL)
    copy("0.33\r\n0.67\r\n", row(number(1 / 3)), row(number(99), more='ss:Hidden="1"'), row(number(2 / 3)))
    user.menu("paste")
    assert table(user)["a"] == [1 / 3, 2 / 3, 2]
    copy("8\r\n9\r\n", "<Row>")
    user.menu("paste")
    assert table(user)["a"] == [8, 9, 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,200\n3,400\n950\n", {"Column 1": [1200, 3400, 950]}),
        ("1,200\r\n3,400\r\n", {"Column 1": [1200, 3400]}),
        ("Price, yen\n1,200\n3,400\n", {"Price, yen": [1200, 3400]}),
        ("Size\n30 m2\n45 m2\n", {"Size": [30, 45]}),
        ("Name\nSmith, Jo\nDoe, Al\n", {"Name": ["Smith, Jo", "Doe, Al"]}),
        ("a,b\n1,200\n3,400\n", {"a": [1, 3], "b": [200, 400]}),
        ("2104,399900\n1600,329900\n", {"Column 1": [2104, 1600], "Column 2": [399900, 329900]}),
        ("1,a\n2,b\n3,c\n", {"Column 1": [1, 2, 3], "Column 2": ["a", "b", "c"]}),
        ('"w"\t"y"\n"a"\t"1"\n"b"\t"2"\n', {"w": ["a", "b"], "y": [1, 2]}),
        ('w\ty\n"\nfoo"\t4\n"a\tb\nc"\t5\n', {"w": ["\nfoo", "a\tb\nc"], "y": [4, 5]}),
        ("x y\n1 2\n3 5\n", {"x": [1, 3], "y": [2, 5]}),
        ('w\ty\nA\t1\n"\t2\n"\t4\n', {"w": ["A"] * 3, "y": [1, 2, 4]}),
    ],
)
def test_text_is_split_only_where_it_is_a_table(user, text, expected):
    copy(text)
    user.menu("paste")
    assert table(user) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"\n"\nq\n', ['"', '"', "q"]),
        ('"\t1\r\n"\t2\r\n', ['"', '"', "x"]),
        ('"big\t1\nbad"\t2\n', ['"big', 'bad"', "x"]),
        ('"two\nlines"\n"so called"\n"5"" pipe"\n', ["two\nlines", '"so called"', '5" pipe']),
        ("y\nn\ny\n", ["y", "n", "y"]),
        ("b\na\nb\n", ["b", "a", "b"]),
    ],
)
def test_every_pasted_value_lands_in_its_own_row(user, text, expected):
    user.open(SMALL)
    user.click_cell(0, 1)
    copy(text)
    user.menu("paste")
    assert table(user)["b"] == expected


@pytest.mark.parametrize("cells", [[4, 5, 6], ["p", "q", "p"]])
def test_a_column_pasted_with_a_new_header_takes_it_as_its_name(user, cells):
    user.open(SMALL)
    user.menu("insert_left")
    copy("\n".join(map(str, ["New", *cells])))
    user.menu("paste")
    assert table(user) == {"New": cells, "a": [3, 1, 2], "b": ["x", "z", "x"], "y": [7, 2, 6]}


@pytest.mark.parametrize(
    ("answer", "name", "expected"), [("names", "New", [4, 5, 6]), ("cells", "a", ["New", 4, 5, 6])]
)
def test_over_a_filled_column_it_asks(user, answer, name, expected):
    user.open(SMALL)
    copy("New\n4\n5\n6\n")
    user.menu("paste", answer)
    assert table(user)[name] == expected


@pytest.mark.parametrize(("text", "answers"), [("a\tb\ty\n8\tq\t9\n", []), ("y\ta\tb\n9\t8\tq\n", ["names"])])
def test_the_tables_own_names_are_not_data_and_put_each_value_in_its_column(user, text, answers):
    user.open(SMALL)
    user.click_cell(2, 0)
    copy(text)
    user.menu("paste", *answers)
    assert table(user) == {"a": [3, 1, 8], "b": ["x", "z", "q"], "y": [7, 2, 9]}


def test_a_whole_column_copied_within_the_table_keeps_its_rows(user):
    user.open(SMALL)
    user.click_cell(0, 0)
    user.click_cell(2, 0, Qt.KeyboardModifier.ShiftModifier)
    user.menu("copy")
    user.click_cell(0, 2)
    user.menu("paste")
    assert table(user)["y"] == [3, 1, 2]
