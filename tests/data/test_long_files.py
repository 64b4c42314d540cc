"""A cell has the same value wherever it stands, although the bulk of a long file is parsed another way."""

import csv
import io
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.data.reading import delimited
from linreg_gui.data.reading.files import read_file, read_pasted
from tests.helpers import values

AWKWARD = [
    *["9007199254740993", "-9007199254740993", "+9007199254740993", " 9007199254740993", "9007199254740992"],
    *["18446744073709551615", "123456789012345678901234567890", "9007199254740993.0", "6.02e23", "9" * 310],
    *["0.30000000000000004", "0.1234567890123456789012", "123456789.123456789", "2.2250738585072011e-308"],
    *["007", "00", "-012", "01.50", "+5", "-0", "5.", ".5", "1e5", "1E+05", "1.e3", "1e400", "-1e400", "1e-400"],
    *["inf", "-inf", "Infinity", "+INF", "nan", "NaN", "NA", "null", "None", "#DIV/0!", "True", "False", "true"],
    *["0x1F", "1_000", "1d5", "1e", "-", ".", "--5", "５", "٣", "5%", "$5", "(5)", "12:30", "2024-01-05", "'5"],
    *[" 5", "5 ", "  2.5  ", "\t5", "\u00a05", "\u30005", " word", "word ", "", " ", "1 234", "1'234"],
    *["1,5", "1,234", "1.234", "1.234,5", "1,234.5", "0,30000000000000004", "1,5e3"],
]
HEADS = {"whole": "{}", "point": "{}.25", "comma": "{},25", "word": "w{}"}
HEAD_ROWS = 30


def table_text(head, tail, separator):
    cells = [HEADS[head].format(row) for row in range(HEAD_ROWS)] + tail
    text = io.StringIO()
    rows = [(row, cell, row % 7) for row, cell in enumerate(cells)]
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([("n", "x", "y"), *rows])
    return text.getvalue()


def assert_read_alike(text):
    as_short = read_pasted(text).table
    with patch.multiple(delimited, HEAD_ROWS=HEAD_ROWS, _HEAD_OF_LONG_FILE=HEAD_ROWS):
        as_long = read_pasted(text).table
    assert values(as_long) == values(as_short)


@pytest.mark.parametrize(("head", "separator"), [("whole", ","), ("whole", ";"), ("point", ","), ("comma", ";")])
def test_each_awkward_cell_reads_alike(head, separator):
    for cell in AWKWARD:
        for tail in ([cell], [cell, ""], [cell] * 50 + ["1.50", "1.234", "+5"]):
            assert_read_alike(table_text(head, tail, separator))


@given(
    head=st.sampled_from(list(HEADS)),
    cells=st.lists(st.sampled_from(AWKWARD) | st.floats().map(repr) | st.integers().map(str), min_size=1, max_size=6),
    repeats=st.sampled_from([1, 20]),
    separator=st.sampled_from(",;\t"),
)
def test_mixed_awkward_cells_read_alike(head, cells, repeats, separator):
    assert_read_alike(table_text(head, cells * repeats, separator))


def test_an_id_late_in_a_long_file_keeps_its_digits(csv_file):
    text = table_text("whole", [*map(str, range(3000)), "9007199254740993"], ",")
    assert values(read_file(csv_file(text)).table)["x"][-1] == "9007199254740993"


def test_dressed_numbers_read_the_same_in_bulk(tmp_path):
    amounts = np.random.default_rng(0).integers(1000, 10**7, 9000)
    texts = [f"¥{amount:,}" for amount in amounts]
    texts[5000:5020] = ["¥1,2３4"] * 10 + ["¥1,2５4"] * 10
    texts[8000:8003] = ["", "ask the head office in Osaka", "▲¥5"]
    (path := tmp_path / "t.csv").write_text(
        "a,y\n" + "".join(f'"{text}",{n % 7}\n' for n, text in enumerate(texts)), "utf-8"
    )
    expected = amounts.tolist()
    expected[5000:5020], expected[8000:8003] = [1234] * 10 + [1254] * 10, ["", texts[8001], -5]
    assert values(read_file(path).table)["a"] == expected
