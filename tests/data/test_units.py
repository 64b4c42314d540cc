"""A text has one value, whichever way it comes in, and retyping what a cell shows changes nothing."""

import datetime
import math
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base import numerals, region
from linreg_gui.data import edits
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.clipboard.pasting import paste
from linreg_gui.data.days import date_text
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.number_style import NumberStyle
from linreg_gui.data.reading.files import read_file, read_pasted
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.predicting.other_file import read_like_fitted, unit_doubts
from linreg_gui.fitting.results import compute
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.project import project_from
from tests.data.test_typing import typed

AMERICA, BRITAIN, JAPAN = "11/22/33", "22/11/2033", "2033/11/22"


def tabbed(heading, texts):
    return f"{heading}\ty\n" + "".join(f"{text}\t{3 + row * row % 11}\n" for row, text in enumerate(texts))


def table_of(heading, texts):
    return read_pasted(tabbed(heading, texts), ReadOptions(header_row=1)).table


def sample_of(heading, texts):
    project = project_from(read_pasted(tabbed(heading, texts), ReadOptions(header_row=1)), "test")
    return compute(project.with_spec(replace(project.spec, target=1, terms=(Variable(0),)))).sample


def by_every_way(heading, cells, text):
    table, last = table_of(heading, cells), len(cells)
    at_the_end = [(range(last, last + 1), range(1))]
    tables = {
        "file": table_of(heading, [*cells, text]),
        "typed": edits.put(table, last, 0, [[text]]),
        "pasted": paste(table, Clip(f"{text}\n{text}\n", from_spreadsheet=True), at_the_end, with_names=False),
        "typed from scratch": typed([heading], zip([*cells, text])).table,
        "predicted file": read_like_fitted(sample_of(heading, cells), table_of(heading, [text] * (last + 1))),
        "predicted among others": read_like_fitted(sample_of(heading, cells), table_of(heading, [*cells, text])),
    }
    values = {way: float(table.columns[0].cells.numbers[last]) for way, table in tables.items()}
    return values | {"asked": typed_value(table.columns[0], text)}


RENTS = ["7", "8", "6.5", "9"]
TIMES = ["49:53", "1:08:28", "52:10", "1:01:00"]


@pytest.mark.parametrize(
    ("heading", "cells", "text", "meant"),
    [
        *(
            (heading, RENTS, "75000円", 7.5)
            for heading in (
                "家賃【万円】",
                "家賃 万円",
                "家賃_万円",
                "家賃(万円)",
                "家賃万円",
                "家賃（単位：万円、税込）",
            )
        ),
        ("家賃(万円/月)", RENTS, "¥82,000", 8.2),
        ("価格(万円)", ["9000", "8000", "9500"], "1億1,200万円", 11_200),
        ("家賃", [f"{rent}万円" for rent in RENTS], "80000円", 8),
        ("人口(千人)", ["120", "80", "95"], "1500人", 1.5),
        ("来客", ["1200", "800", "950"], "1500人", 1500),
        ("Weight (kg)", ["2", "1.5", "3"], "500 g", 0.5),
        ("weight_kg", ["2", "1.5", "3"], "1 lb", 0.45359237),
        ("Height in cm", ["160", "171", "155"], "5'11\"", 180.34),
        ("Weight", ["2 kg", "1.5 kg", "3 kg"], "500 g", 0.5),
        ("Area", ["20㎡", "35㎡", "41㎡"], "30 m2", 30),
        ("Duration (min)", ["45", "62", "30"], "1h 30m", 90),
        ("Price ($k)", ["300", "410", "280"], "$1.2M", 1200),
        ("Time", TIMES, "49:35", (49 * 60 + 35) / 3600),
        ("Time", TIMES, "1:02:03", 3723 / 3600),
        ("Start", ["9:30", "14:15", "8:00"], "2:45 PM", 14.75),
        ("Rate", ["6%", "7%", "9%"], "5.5%", 0.055),
        ("Rate (%)", ["6", "7", "9"], "5.5%", 5.5),
        (
            "Quarter",
            ["2015Q1", "2015Q2", "2015Q3"],
            "2016Q1",
            (datetime.date(2016, 1, 1) - datetime.date(1899, 12, 30)).days,
        ),
    ],
)
def test_a_text_has_one_value(heading, cells, text, meant):
    values = by_every_way(heading, cells, text)
    if heading == "Quarter":
        # A table that is typed from scratch has no rule for quarters, and keeps them as labels.
        assert math.isnan(values.pop("typed from scratch"))
    assert values == pytest.approx(dict.fromkeys(values, meant), rel=1e-13)


GRAMS = {"mg": 1e-3, "g": 1, "kg": 1e3, "t": 1e6}
YEN = {"円": 1, "千円": 1e3, "万円": 1e4, "百万円": 1e6, "億円": 1e8}


@given(
    st.data(),
    st.sampled_from([GRAMS, YEN]),
    st.sampled_from(["a ({})", "a [{}]", "量【{}】", "a_{}", "a, {}"]),
    st.integers(1, 999),
)
def test_any_unit_is_brought_to_the_headings(data, sizes, pattern, number):
    stated, written = (data.draw(st.sampled_from(list(sizes))) for _ in range(2))
    values = by_every_way(pattern.format(stated), ["12", "45", "30", "27"], f"{number}{written}")
    assert values == pytest.approx(dict.fromkeys(values, number * sizes[written] / sizes[stated]), rel=1e-13)


@pytest.mark.parametrize(
    ("heading", "cells", "text"),
    [
        ("Weight (kg)", ["2", "1.5", "3", "4", "2.5"], "5 ml"),
        ("Price", ["$10", "$14", "$15", "$12", "$11"], "€19"),
        ("Price", ["$1.2K", "$3M", "$15K", "$2K", "$4K", "$9K"], "€19K"),
        ("Score", ["5", "6", "8", "9"], "7%"),
        ("Rent", RENTS, "75000円"),
        ("Rate (%)", ["0.5", "0.6", "0.8", "0.9"], "6%"),
    ],
)
def test_what_is_in_a_foreign_unit_is_marked_every_way(heading, cells, text):
    table = table_of(heading, cells)
    tables = table_of(heading, [*cells, text]), edits.put(table, len(cells), 0, [[text]])
    assert [table.columns[0].value(len(cells)) for table in tables] == [text, text]
    assert math.isnan(typed_value(table.columns[0], text))


def test_money_far_above_bare_numbers_is_marked():
    column = table_of("Rent", RENTS).columns[0]
    assert math.isnan(typed_value(column, "75000円")) and typed_value(column, "¥8") == 8


@pytest.mark.parametrize("names_in_first_row", [False, True])
@pytest.mark.parametrize(
    ("heading", "texts", "meant"),
    [
        ("Weight (kg)", ["500 g", "2 kg", "1.5"], [0.5, 2, 1.5]),
        ("Rate", ["5", "6%", "7%"], [0.05, 0.06, 0.07]),
        ("Rate", ["5.5", "6%", "7"], [0.055, 0.06, 0.07]),
        ("Rate", ["0.05", "6%", "0.07"], [0.05, 0.06, 0.07]),
        ("Time", ["49:30", "52:30", "1:30:00"], [0.825, 0.875, 1.5]),
        ("Time", ["1:30:00", "49:30", "52:30"], [1.5, 0.825, 0.875]),
    ],
)
def test_the_order_of_typing_does_not_matter(heading, texts, meant, names_in_first_row):
    column = typed([heading], zip(texts), names_in_first_row).table.columns[0]
    assert column.cells.numbers[:3].tolist() == pytest.approx(meant)


@given(
    st.sampled_from(["{}", "{}%", "{}‰", "${}", "{}万円", "{} kg"]),
    st.sampled_from(["a", "a (%)", "a (kg)", "額(千円)"]),
    st.lists(st.decimals(-99_999, 99_999, places=2), min_size=3, max_size=6),
    st.sampled_from([(".", ","), (",", ".")]),
)
def test_retyping_what_a_cell_shows_leaves_its_value(spelling, heading, numbers, marks):
    numerals.set_marks(*marks)
    table = table_of(heading, [spelling.format(number) for number in numbers])
    column = table.columns[0]
    for row, value in enumerate(column.cells.numbers.tolist()):
        painted = next(NumberStyle.of(column.cells, column.unit).texts(value))
        for text in (column.editable(row), column.shown(row), painted):
            assert edits.put(table, row, 0, [[text]]).columns[0].cells.numbers[row] == value, text


@pytest.mark.parametrize("cells", [TIMES, ["平成7年", "平成9年", "令和2年"], ["13/2/48", "1/3/51", "20/4/66"]])
def test_retyping_leaves_what_a_rule_has_read(cells):
    table = table_of("Born", cells)
    for row in range(len(cells)):
        for text in (table.columns[0].editable(row), cells[row]):
            assert edits.put(table, row, 0, [[text]]).columns[0].value(row) == table.columns[0].value(row)


ISO = ["2024-01-05", "2024-02-20", "2024-03-11"]


@pytest.mark.parametrize(
    ("system", "cells", "text", "meant"),
    [
        (AMERICA, ISO, "2/3/2024", "2024-02-03"),
        (BRITAIN, ISO, "2/3/2024", "2024-03-02"),
        (JAPAN, ISO, "24/02/03", "2024-02-03"),
        (JAPAN, ISO, "24/2/3", "2024-02-03"),
        (BRITAIN, ISO, "24/02/03", "2024-02-03"),
        (JAPAN, ISO, "13/2/2024", "2024-02-13"),
        (JAPAN, ISO, "2/3/2024", None),
        (AMERICA, ["5/1/2024", "20/2/2024", "11/3/2024"], "2/3/2024", "2024-03-02"),
        (BRITAIN, ["1/5/2024", "2/20/2024", "3/11/2024"], "2/3/2024", "2024-02-03"),
    ],
)
def test_a_typed_date_follows_its_column_or_else_the_region(system, cells, text, meant):
    region.set_date_order(system)
    column = edits.put(table_of("Date", cells), 1, 0, [[text]]).columns[0]
    assert column.value(1) == (meant or text)


def test_a_predicted_files_dates_follow_the_fitted_ones():
    sample = sample_of("Date", ["5/1/2024", "20/2/2024", "11/3/2024"])
    other = read_like_fitted(sample, table_of("Date", ["2/4/2024", "3/4/2024"]))
    assert [date_text(day) for day in other.columns[0].cells.numbers] == ["2024-04-02", "2024-04-03"]


def test_a_bare_number_for_a_scaled_column_is_asked_about_unless_the_heading_tells():
    cells = [f"{rent}万円" for rent in RENTS]
    for heading, asked in (("家賃", [(1e-4, 1)]), ("家賃(万円)", [])):
        sample = sample_of(heading, cells)
        other = read_like_fitted(sample, table_of(heading, ["80000", "75000"]))
        assert [doubt.factors for doubt in unit_doubts(sample, other)] == asked


def test_a_long_file_is_converted_as_a_short_one(csv_file):
    yen = np.arange(60_000, 90_000)
    path = csv_file("家賃(万円),y\n" + "".join(f"{amount}円,{amount % 7}\n" for amount in yen))
    np.testing.assert_array_equal(read_file(path).table.columns[0].cells.numbers, yen / 10_000)


def test_a_time_word_that_says_when_is_no_unit():
    for heading in ("Sleep per day", "Sleep last week", "Sleep/day"):
        assert table_of(heading, ["7 h", "8 h", "6 h"]).columns[0].cells.numbers.tolist() == [7, 8, 6]


@pytest.mark.parametrize(("cells", "said"), [(TIMES, "“49:53” was read as 0.8313889"), (["5", "6%", "7%"], "as 5%")])
def test_a_notice_stays_true_when_its_example_is_typed_over(cells, said):
    (notice,) = table_notices(edits.put(table_of("a", cells), 0, 0, [[cells[1]]]))
    assert said in notice.text


def test_a_converted_column_goes_on_converting():
    table = edits.put(table_of("家賃【万円】", [*RENTS, "75000円"]), 0, 0, [["82000円"]])
    assert table.columns[0].value(0) == 8.2


@pytest.mark.parametrize(
    ("number_format", "text", "meant"),
    [
        ('#,##0"人"', "1500人", 1500),
        ('#,##0"人"', "1.5千人", 1500),
        ('0.0" kg"', "500 g", 0.5),
        ('0.0"万円";"▲"0.0"万円"', "75000円", 7.5),
        ('0"席"', "40席", 40),
        ('#,##0,"千円"', "12", 12),
    ],
)
def test_a_unit_that_a_workbook_shows_counts(tmp_path, number_format, text, meant):
    book = openpyxl.Workbook()
    for row in (["a", "y"], [7, 1], [9, 4], [12, 3]):
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = number_format
    book.save(tmp_path / "t.xlsx")
    column = read_file(tmp_path / "t.xlsx").table.columns[0]
    assert typed_value(column, text) == meant
    assert bool(column.unit.symbol) == (',"' not in number_format)


@pytest.mark.parametrize(
    ("heading", "cells", "formula", "meant"),
    [
        ("a", ["○", "", "○", ""], '[a]="○"', [1, 0, 1, 0]),
        ("a (kg)", ["0.2", "3", "0.9", "-1"], '"500 g"<[a (kg)]', [0, 1, 1, 0]),
        ("a", ["5%", "-3%", "1%", "-9%"], '[a]>"-4%"', [1, 1, 1, 0]),
    ],
)
def test_a_text_in_a_formula_has_the_value_that_it_has_in_the_column(heading, cells, formula, meant):
    table = table_of(heading, cells)
    assert evaluated(parse_formula(formula, table), table).tolist() == meant


@pytest.mark.parametrize("stored", [5, 0.05])
def test_a_workbooks_bare_number_among_written_percentages(tmp_path, stored):
    book = openpyxl.Workbook()
    for row in (["a", "y"], [stored, 1], ["6%", 4], ["7%", 3]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_file(tmp_path / "t.xlsx").table.columns[0].cells.numbers.tolist() == [0.05, 0.06, 0.07]
