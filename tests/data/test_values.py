"""Numbers, dates and categories as people type them."""

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.data.cells import Cells, blank_cells, joined, text_cells
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.formats import ColumnFormat
from linreg_gui.data.levels import levels_of
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.table import Column
from linreg_gui.data.typed_values import typed_value
from linreg_gui.data.units import Peers, unit_named
from tests.helpers import codes, values


def read_column(*cells, separator="\t", beside="1"):
    table = read_pasted(f"v{separator}w\n" + "".join(f"{cell}{separator}{beside}\n" for cell in cells)).table
    return table, values(table)["v"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "22,25", "1.234,5"], [1.5, 22.25, 1234.5]),
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7]),
        (["1 234,5", "1\xa0000", "1\u202f000\u202f000"], [1234.5, 1000, 1e6]),
        (["1'234.5", "2’000"], [1234.5, 2000]),
        (["$1,200.50", "-$3", "$ (4.00)", "($5)"], [1200.5, -3, -4, -5]),
        (["12,50 €", "3 €", "4"], [12.5, 3, 4]),
        (["\\1,200,000", "¥300", "￥400"], [1.2e6, 300, 400]),
        (["55.3%", "42 %", "7％"], [0.553, 0.42, 0.07]),
        (["(300)", "▲300", "△300", "−300", "300-", "+300"], [-300] * 5 + [300]),
        (["１２．５", "－３", "1e-3"], [12.5, -3, 0.001]),
        (["65㎡", "70 ㎡", "80"], [65, 70, 80]),
        (['="12"', "7,-", "3"], [12, 7, 3]),
        (["1:30", "0:45", "12:00"], [1.5, 0.75, 12]),
        (["12,34,567.5", "1"], [1234567.5, 1]),
    ],
)
def test_numbers_as_typed(cells, expected):
    assert read_column(*cells)[1] == expected


@pytest.mark.parametrize(
    "odd", ["-", "?", "...", "n/a", "#DIV/0!", "ask Sam", "inf", "1e999", "10²", "12abc", "2,5", "5%"]
)
def test_an_odd_cell_keeps_its_text_and_the_column_its_type(odd):
    table, found = read_column("1.5", odd, "2.5", "4")
    assert (table.columns[0].kind, found) == ("number", [1.5, odd, 2.5, 4])


def test_a_value_in_another_unit_is_not_taken_at_face_value():
    assert read_column(*["2 kg"] * 5, "500 g")[1][-1] == 0.5
    assert read_column("3万", "4万", "9000")[1] == [3, 4, "9000"]
    assert read_column("42%", "17%", "35", "0")[1] == [0.42, 0.17, 0.35, 0]


@pytest.mark.parametrize(
    "cells",
    [["S1", "S2", "S3"], ["1K", "2K", "3K"], ["1", "2", "Control"] * 3, ["00123", "00456", "10001"], ["1st", "2nd"]],
)
def test_codes_stay_text(cells):
    assert read_column(*cells)[0].columns[0].kind == "text"


def test_another_column_settles_the_decimal_mark():
    for beside, expected in (("0,5", [1234, 2500]), ("0.5", [1.234, 2.5])):
        table, found = read_column("1.234", "2.500", separator=";", beside=beside)
        assert (found, table_notices(table)) == (expected, [])


def test_a_truly_ambiguous_mark_is_said_and_can_be_switched():
    table, found = read_column("1.234", "2.500", separator=";")
    (doubt,) = table_notices(table)
    assert (doubt.code, doubt.params["taken"], doubt.params["other"]) == ("ambiguous_decimal", "1.234", "1234")
    switched = edits.settle(table, 0, other_way=True)
    assert (found, values(switched)["v"], table_notices(switched)) == ([1.234, 2.5], [1234, 2500], [])


@pytest.mark.parametrize(
    "spelling",
    ["2024/1/5", "2024-01-05", "2024年1月5日", "05.01.2024", "令和6年1月5日", "R6.1.5", "5 Jan 2024", "January 5, 2024",
     "２０２４／１／５", "2024/1/5(金)", "2024-01-05T09:00:00+09:00"],
)  # fmt: skip
def test_dates_count_in_days_as_excel_does(spelling):
    assert read_column(spelling, spelling)[0].columns[0].cells.numbers.tolist() == [45296, 45296]


def test_day_and_month_order_is_proven_by_the_column_or_else_said():
    assert read_column("01/02/2024", "13/02/2024")[1] == ["2024-02-01", "2024-02-13"]
    assert read_column("01/02/2024", "01/13/2024")[1] == ["2024-01-02", "2024-01-13"]
    table, _ = read_column("01/02/2024", "03/04/2024")
    assert codes(table_notices(table)) == ["ambiguous_dates"]
    assert values(edits.settle(table, 0, other_way=True))["v"] == ["2024-02-01", "2024-04-03"]


def test_levels_that_differ_only_in_form_are_one_and_na_is_a_level():
    table, _ = read_column("Café", "café ", "ＣＡＦÉ", "Cafe\u0301", "Café", "NA", "None", "#N/A")
    levels = levels_of(table.columns[0])
    assert (levels.names, levels.of_rows.tolist()) == (("Café", "NA", "None"), [0, 0, 0, 0, 0, 1, 2, -1])


def test_two_digit_years_may_come_first():
    table, found = read_column(*(f"24/04/{day:02}" for day in range(1, 31)))
    assert (found[-1], codes(table_notices(table))) == ("2024-04-30", ["ambiguous_dates"])


@pytest.mark.parametrize("spelling", ["2024.{}", "2024{:02}", "2024{:02}01", "01/{:02}/2024", "2024/{}/1 午前0:00"])
def test_months_written_like_numbers_are_dates(spelling):
    cells = [spelling.replace("2024", str(year)).format(month) for year in (2023, 2024) for month in range(1, 13)]
    assert read_column(*cells)[1][12:] == [f"2024-{month:02}-01" for month in range(1, 13)]


def test_measurements_near_2000_are_not_dates():
    assert read_column(*(f"2024.{tenth}" for tenth in range(10)))[0].columns[0].kind == "number"


def test_a_stray_number_among_dates_is_not_a_day_in_1900():
    cells = joined(
        [text_cells(["2024-01-05", "2024-01-06"]), Cells(np.array([5.0, 45300.0])), text_cells(["2024-01-07"])]
    )
    assert np.nan_to_num(retype(cells, ColumnFormat())[0].numbers).tolist() == [45296, 45297, 0, 45300, 45298]


def test_plain_hundreds_show_that_a_mark_is_for_thousands():
    assert read_column("600", "950", "1.150", separator=";")[1] == [600, 950, 1150]


@pytest.mark.parametrize(
    ("text", "unit", "meant"),
    [
        ("75,000円", "万円", 7.5),
        ("7.5万", "万円", 7.5),
        ("1.2億円", "万円", 12_000),
        ("5万円", "¥", 50_000),
        ("300円", "¥", 300),
        ("$5", "", 5),
        ("$5", "¥", np.nan),
        ("$5", "kg", np.nan),
        ("5万円", "", np.nan),
        ("5g", "kg", 0.005),
        ("5 ml", "kg", np.nan),
        ("5%", "kg", np.nan),
        ("20", "%", 0.2),
        ("0.5", "%", 0.005),
    ],
)
def test_a_typed_unit_is_converted_or_refused_but_never_dropped(text, unit, meant):
    np.testing.assert_equal(unit_named(unit).read(text, Peers()), meant)


@pytest.mark.parametrize(
    ("text", "heading", "meant"),
    [
        ("75,000円", "家賃（万円）", 7.5),
        ("7.5", "家賃(万円)", 7.5),
        ("15%", "Rate (%)", 15),
        ("15", "Rate (%)", 15),
        ("$5", "Cost (net)", 5),
        ("3kg", "Mass [kg]", 3),
    ],
)
def test_a_unit_in_the_heading_counts_for_what_is_typed(text, heading, meant):
    assert typed_value(Column(0, heading, blank_cells(3)), text) == meant
