"""A number has the digits that its standard error warrants, and a column's decimal marks stand in line."""

import math
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base import digits, numerals
from linreg_gui.export.delimited import as_cells
from linreg_gui.export.number_formats import format_for
from linreg_gui.export.pages import formatted_table, html_table
from linreg_gui.wording.coefficients import coefficient_listing, side_by_side_listing
from linreg_gui.wording.listing import Agreeing, Listing, Measured, Probability, Statistic, lacking_tails, shown
from tests.helpers import as_csv, flats, results_of

ERRORS = st.builds(lambda digit, power: digit * 10.0**power, st.floats(1, 10), st.integers(-200, 200))
QUOTIENTS = st.floats(-1e6, 1e6)


def read(text):
    return Decimal(text.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (14088.2, 3456, "14,088"),
        (535.058, 4.21, "535.1"),
        (2, 0.0123, "2.000"),
        (1.23456, 0.0996, "1.23"),
        (-0.0003, 0.5, "0.00"),
        (-1.23456e-9, 4.2e-11, "−1.235e-9"),
        (1.23456e20, 4.2e18, "1.235e20"),
        (7.2e-6, 1.9e-5, "7e-6"),
        (2e-7, 1.9e-5, "0.0e-5"),
        (2.5, 0, "2.5"),
        (2.5, 1e-16, "2.50000000000"),
        (535.058, math.nan, "535.1"),
        (0, math.nan, "0"),
        (0.9999987, math.nan, "0.9999987"),
        (math.inf, 1, "–"),
    ],
)
def test_known_numbers(value, error, text):
    assert shown(Measured(value, error)) == text


@given(QUOTIENTS, ERRORS)
def test_rounding_loses_little_of_the_error_and_keeps_no_decimal_that_it_swamps(quotient, error):
    value = Measured(quotient * error, error)
    number = read(shown(value))
    assert abs(float(number) - value) <= 0.0503 * error
    last_place = number.as_tuple().exponent
    assert last_place == 0 or 10.0**last_place >= error / 100
    assert not (number == 0 and number.is_signed())


@given(st.floats(), st.floats(min_value=0) | st.just(math.nan))
def test_any_float_is_shown_briefly_and_copied_whole(value, error):
    assert len(shown(Measured(value, error))) < 25
    if math.isfinite(value):
        assert float(as_cells([[Measured(value, error)]])) == value
        assert format_for(Measured(value, error))


@given(st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(1e-3, 1e4)), min_size=1), st.sampled_from([".,", ",."]))
def test_decimal_marks_stand_in_line(pairs, marks):
    numerals.set_marks(*marks)
    values = [*(Measured(*pair) for pair in pairs), 1234, Probability(1e-9), Statistic(-2.5)]
    gaps = lacking_tails(Listing("", ["x"], [[value] for value in values]))
    texts = [shown(value) + " " * len(gap) for value, (gap,) in zip(values, gaps, strict=True)]
    wholes = [text.rstrip().partition(marks[0])[0] for text in texts]
    assert len({len(text) - len(whole) for text, whole in zip(texts, wholes, strict=True)}) == 1


def test_more_digits_reach_the_workbook_and_leave_a_solvers_six_alone():
    value = Measured(535.058123, 4.21)
    assert format_for(value) == "#,##0.0"
    digits.setting.wants_more = True
    assert (shown(value), format_for(value), shown(float(value))) == ("535.0581", "#,##0.0000", "535.058")


def test_overview_and_statistics_show_a_coefficient_alike():
    results = results_of(as_csv(**flats()))
    overview, statistics = side_by_side_listing(results.lab), coefficient_listing(results)
    assert overview.headings == ["Term", "Coefficient", "Std. error", "p", "Descent"]
    for short, full in zip(overview.rows, statistics.rows, strict=True):
        assert list(map(shown, short[:3])) == list(map(shown, full[:3]))
        assert isinstance(short[-1], Agreeing) and short[-1] == pytest.approx(short[1], rel=1e-4)


def test_html_aligns_by_padding_and_leaves_the_numbers_bare():
    listing = Listing("", ["", "x"], [["a", Measured(12.34, 0.5)], ["b", Measured(1234.5, 50)]])
    assert re.search(r'padding:3px 19px[^>]*">1,234</td>', html_table(listing))
    assert re.search(r'padding:2pt 18.5pt[^>]*">1,234</td>', formatted_table(listing))


def test_a_long_listing_folds_into_tables_of_one_width():
    parts = Listing("", list("nabcde"), [list("nabcde")], fold=3).folded()
    assert ["".join(part.headings) for part in parts] == ["nab", "ncd", "ne"]
