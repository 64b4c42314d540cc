"""Seasons, fiscal years and periods that have no row."""

import numpy as np
import pandas as pd
import pytest

from linreg_gui.data.days import date_text
from linreg_gui.fitting.checks import checklist
from linreg_gui.fitting.suggestions import suggestions
from tests.helpers import as_csv, fit_of, project_of, results_of

MONTHS = pd.date_range("2020-04-01", periods=48, freq="MS")
NOISE = np.random.default_rng(0).normal(size=48).round(3)


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("FY", np.arange(48)[::-1]),
        ("FY", np.arange(12)),
        ("年度", np.lexsort((MONTHS.month, np.arange(48) // 12))),
    ],
)
def test_a_fiscal_year_in_any_order(name, order):
    text = as_csv(**{name: 2020 + order // 12, "Month": MONTHS.month[order], "Day": 1 + order % 5, "y": NOISE[order]})
    words, fix = suggestions(results_of(text).exact)[0]
    dates = map(date_text, fix.edited(project_of(text)).table.columns[-1].cells.numbers)
    assert "begin in month 4" in words and list(dates) == [f"{MONTHS[at]:%Y-%m}-0{1 + at % 5}" for at in order]


@pytest.mark.parametrize(
    ("calendar", "is_left"), [(MONTHS.strftime("%b"), False), (np.where(MONTHS.month.isin([7, 8]), "yes", "no"), True)]
)
def test_only_a_column_that_tells_every_month_apart_settles_the_season(calendar, is_left):
    fit = results_of(as_csv(Date=MONTHS.strftime("%Y-%m"), Kind=calendar, y=NOISE + 20 * (MONTHS.month == 12))).exact
    assert any(one.check.code == "season" and one.finding.fired for one in checklist(fit)) == is_left


@pytest.mark.parametrize(
    ("times", "first"),
    [
        (np.delete(MONTHS.strftime("%Y-%m-%d"), range(9, 25)), "2021-01-01"),
        (np.delete(np.arange(20), 3) / 10, "0.3"),
        ([10 * year + quarter for year in range(2018, 2024) for quarter in (1, 2, 3, 4)], None),
        (pd.bdate_range("2024-01-01", periods=40).strftime("%Y-%m-%d"), None),
    ],
)
def test_skipped_periods(times, first):
    options = "--column", "z=LAG([y],1,[t])", "--target", "y", "--features", "z"
    notices = fit_of({"t": times, "y": NOISE[: len(times)]}, *options).notices
    found = [one.text.split()[2].rstrip(".,") for one in notices if one.code == "periods_skipped"]
    assert found == [first] * bool(first)


def test_a_store_stays_a_feature_beside_its_size():
    text = as_csv(Store=np.repeat(list("ABCD"), 12), Seats=np.repeat([20, 35, 50, 64], 12), Sales=NOISE)
    assert list(project_of(text).spec.features) == [0, 1]
