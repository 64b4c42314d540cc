import pytest

from linreg_gui.data.parsing.dates import read_date
from linreg_gui.ui.plots.axis import Axis


@pytest.mark.parametrize(
    ("first", "last", "ending"), [("2021-01-15", "2021-11-20", "-01"), ("1961-03-05", "2024-08-09", "-01-01")]
)
def test_dates_are_marked_where_months_and_years_begin(qapp, first, last, ending):
    axis, (low, high) = Axis("bottom"), (read_date(text)[2] for text in (first, last))
    axis.shows_dates = True
    ((spacing, days),) = axis.tickValues(low, high, 800)
    labels = axis.tickStrings(days, 1, spacing)
    assert 3 <= len(labels) <= 8 and all(text.endswith(ending) and first <= text <= last for text in labels)
