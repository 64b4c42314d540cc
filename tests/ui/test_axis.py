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


def labels_between(low, high, is_log=False):
    """Of all levels, from the lowest up."""
    axis, labels = Axis("left"), {}
    axis.set_log(is_log)
    for spacing, values in axis.tickValues(low, high, 300)[:2]:
        labels |= zip(values, axis.tickStrings(values, 1, spacing), strict=True)
    return [labels[value] for value in sorted(labels) if low <= value <= high]


@pytest.mark.parametrize(
    ("low", "high", "is_log", "some_labels"),
    [
        (4000, 12_500, False, {"5,000", "10,000"}),
        (-12_000, 6000, False, {"−10,000", "5,000"}),
        (1995, 2021, False, {"2000", "2020"}),
        (0, 1.05e6, False, {"0.5M", "1M"}),
        (0, 2.1e-4, False, {"0.0001", "0.0002"}),
        (1.9, 4.2, True, {"100", "1,000", "10,000"}),
        (2.9, 6.2, True, {"1K", "100K", "1M"}),
        (-6.2, 2.2, True, {"1e-6", "1e-2", "1", "1e2"}),
    ],
)
def test_an_axis_has_one_style_of_number(qapp, low, high, is_log, some_labels):
    assert some_labels <= set(labels_between(low, high, is_log))


@pytest.mark.parametrize(("low", "high", "sign"), [(6e5, 1.5e6, "M"), (0, 2.2e9, "B"), (-3e11, 1.1e12, "T")])
def test_one_unit_serves_the_whole_axis(qapp, low, high, sign):
    labels = [label for label in labels_between(low, high) if label != "0"]
    assert len(set(labels)) == len(labels) > 1 and all(label.endswith(sign) for label in labels)
