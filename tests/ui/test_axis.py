import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.data.parsing.dates import read_date
from linreg_gui.ui.plots.axis import Axis
from linreg_gui.wording.notation import Notation


@pytest.mark.parametrize(
    ("first", "last", "omitted"), [("2021-01-15", "2021-11-20", "-01"), ("1961-03-05", "2024-08-09", "-01-01")]
)
def test_dates_are_marked_where_months_and_years_begin(qapp, first, last, omitted):
    axis, (low, high) = Axis("bottom"), (read_date(text)[2] for text in (first, last))
    axis.set_notation(Notation.DATES)
    ((spacing, days),) = axis.tickValues(low, high, 800)
    labels = axis.tickStrings(days, 1, spacing)
    assert 3 <= len(labels) <= 11 and [read_date(text + omitted)[2] for text in labels] == days
    assert low <= min(days) and max(days) <= high


@given(st.floats(-1e5, 1e5), st.floats(1e-3, 1e5), st.integers(100, 1200))
def test_each_label_is_the_value_at_its_tick(qapp, low, span, size):
    axis = Axis("left")
    for spacing, values in axis.tickValues(low, low + span, size)[:2]:
        labels = axis.tickStrings(values, 1, spacing)
        read = [float(text.replace("−", "-").replace(",", "")) for text in labels]
        assert read == pytest.approx(values, rel=0, abs=1e-3 * spacing)
