"""What only looks like a unit converts nothing, and a conversion that the column doesn't bear out is marked."""

import math

import pytest

from linreg_gui.data import edits
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.predicting.other_file import read_like_fitted, unit_doubts
from tests.data.test_typing import typed
from tests.data.test_units import sample_of, table_of

NUMBERS = [50, 80, 60, 45]
FALSE_UNITS = [
    ("Sodium per 100 g", "{} mg"),
    ("Sodium/100 g", "{} mg"),
    ("Sleep last 7 days", "{} h"),
    ("Time 5 km", "{}m"),
    ("Cases per 1 million", "{}人"),
    ("人口10万人", "{}人"),
    ("Salary (M)", "${}"),
    ("価格(B)", "{}円"),
    ("pos_y", "{}m"),
    ("Box H", "{}m"),
    ("労働時間(週)", "{}時間"),
    ("Study time (day)", "{} min"),
    ("売上(千葉)", "{}万"),
]


@pytest.mark.parametrize(("heading", "spelling"), FALSE_UNITS)
def test_a_clean_column_is_left_as_it_is(heading, spelling):
    table = table_of(heading, map(spelling.format, NUMBERS))
    assert table.columns[0].cells.numbers.tolist() == NUMBERS and not table_notices(table)


@pytest.mark.parametrize(("heading", "spelling"), FALSE_UNITS)
def test_a_typed_amount_is_not_converted_to_a_false_unit(heading, spelling):
    value = typed_value(table_of(heading, NUMBERS).columns[0], spelling.format(55))
    assert value == 55 or math.isnan(value)


@pytest.mark.parametrize(
    ("heading", "text", "meant"),
    [
        ("Harvest 2023 kg", "55000 g", 55),
        ("売上2023万円", "550000円", 55),
        ("height_m", "5500 cm", 55),
        ("Users (M)", "55M", 55),
        ("世帯数(千世帯)", "55000世帯", 55),
        ("生産量(万トン)", "550000トン", 55),
        ("入院(日)", "8週間", 56),
        ("Stay (days)", "48 h", 2),
    ],
)
def test_a_true_unit_still_converts(heading, text, meant):
    assert typed_value(table_of(heading, NUMBERS).columns[0], text) == meant


@pytest.mark.parametrize("heading", ["来客(千葉)", "来客 万博", "来客(B)"])
def test_a_false_unit_does_not_refuse_a_predicted_file(heading):
    other = read_like_fitted(sample_of(heading, NUMBERS), table_of(heading, ["55人", "65人"]))
    assert other.columns[0].cells.numbers.tolist() == [55, 65]


PRICES = ["1億2000万円", "9000万円", "8000万円", "7000万円", "6000万円", "5000万円"]


@pytest.mark.parametrize(
    ("cells", "others", "meant"),
    [
        (PRICES, ["8000万円", "7000万円"], [8000, 7000]),
        (PRICES, ["1億500万円", "70000000円"], [10_500, 7000]),
        (["$5K", "$6M", "$7K", "$9K", "$4K", "$8K"], ["$5K", "$6K"], [5000, 6000]),
        (["5", "6*", "7", "8", "9", "10", "11*", "12"], ["5", "6"], [5, 6]),
        (["1:08.5", "0:59.25", "2:00.0", "1:30.5"], ["1:05", "1:10"], [65, 70]),
    ],
)
def test_a_file_is_predicted_where_a_rule_read_the_fitted_column(cells, others, meant):
    assert read_like_fitted(sample_of("a", cells), table_of("a", others)).columns[0].cells.numbers.tolist() == meant


def test_bare_numbers_for_amounts_in_ten_thousands_are_asked_about():
    sample = sample_of("価格", PRICES)
    other = read_like_fitted(sample, table_of("価格", ["8000", "7000"]))
    assert other.columns[0].cells.numbers.tolist() == [8000, 7000]
    assert [doubt.factors for doubt in unit_doubts(sample, other)] == [(1, 1e-4)]


def test_money_typed_far_above_bare_numbers_is_marked():
    assert typed(["家賃"], zip(["7", "8", "6.5", "75000円"])).table.columns[0].value(3) == "75000円"


@pytest.mark.parametrize("odd", ["999", "-99", "2024"])
def test_a_code_among_percentages_is_no_percentage(odd):
    assert table_of("Rate", ["5%", "6%", odd, "8%", "12%"]).columns[0].value(2) == odd


def test_minutes_typed_among_times_that_may_be_minutes_are_marked():
    assert edits.put(table_of("Lap", ["5:30", "6:10", "7:00"]), 0, 0, [["6 min"]]).columns[0].value(0) == "6 min"
    assert typed_value(table_of("Sleep", ["5:30", "6:10", "7:00"]).columns[0], "390 min") == 6.5


def test_the_notice_cites_a_cell_that_was_converted():
    (notice,) = table_notices(table_of("徒歩(分)", ["5分", "6分", "1時間", "9分"]))
    assert "“1時間” was read as 60" in notice.text
