"""A monthly series with a peak in December, planned rows, and a column of remarks."""

import numpy as np
import pandas as pd

from linreg_gui.export.section_text import section_text
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.results import compute
from linreg_gui.wording.column_brief import briefly
from linreg_gui.wording.sections.future import future_section
from linreg_gui.wording.verdict import doubts
from tests.helpers import as_csv, project_with

MONTHS = pd.date_range("2023-01-01", periods=42, freq="MS")
SALES = (800 + 6 * np.arange(42) + 250 * (MONTHS.month == 12) + np.random.default_rng(0).normal(0, 20, 42)).round()
TABLE = as_csv(Date=MONTHS.strftime("%Y-%m-%d"), Sales=[*SALES[:36], *[""] * 6], Plan=[""] * 36 + ["x"] * 6)
BY_MONTH = "--column", "Season=MONTH([Date])", "--categories", "Season", "--features", "Date", "Season"


def forecast_text(*options):
    fitted = compute(project_with(TABLE, "--target", "Sales", *options)).exact
    return section_text(future_section(fitted, next_periods(fitted, {}, 12)))


def test_the_season_comes_before_doubts_that_do_not_bear_on_the_fit():
    first, *_ = doubts(compute(project_with(TABLE, "--target", "Sales", "--features", "Date")))
    assert first.headline.startswith("A seasonal pattern is left")


def test_a_forecast_says_so_while_it_lacks_the_season():
    assert "seasonal pattern" in forecast_text("--features", "Date")
    assert "seasonal pattern" not in forecast_text(*BY_MONTH)


def test_the_highest_month_has_its_name():
    fitted = compute(project_with(TABLE, "--target", "Sales", *BY_MONTH)).exact
    *_, season = fitted.analysis.columns.values()
    assert "highest for December" in " ".join(briefly(fitted, season))


def test_a_question_about_the_dates_that_order_the_rows_comes_before_a_failed_check():
    random = np.random.default_rng(0)
    days, x = [f"{month:02}/{day:02}/2023" for month in range(1, 13) for day in range(1, 6)], random.uniform(1, 10, 60)
    table = as_csv(Date=days, x=x.round(1), y=(x**2 + random.normal(size=60)).round(1))

    def first_doubt(*options):
        return doubts(compute(project_with(table, "--target", "y", "--features", "x", *options)))[0].headline

    assert "Date" in first_doubt("--time", "Date", "--errors", "time")
    assert "Date" not in first_doubt("--errors", "classical")
