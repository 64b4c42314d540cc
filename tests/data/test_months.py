"""Months without a year are categories, in their own order."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.roles.places import date_part_columns
from linreg_gui.data.rules import decided, guess_notices
from tests.helpers import as_csv, project_of

JAPANESE = [f"{month}月" for month in range(1, 13)]
ENGLISH = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
FISCAL = JAPANESE[3:] + JAPANESE[:3]
SALES = np.random.default_rng(0).normal(100, 9, 36).round(1)


def project_by(months, **more):
    return project_of(as_csv(**more, When=months, Sales=SALES[: len(months)]))


@pytest.mark.parametrize("months", [JAPANESE, FISCAL, ENGLISH, ENGLISH[6:] + ENGLISH[:6]])
def test_months_are_categories_in_the_order_of_their_year(months):
    project = project_by(months * 3)
    column = project.table.columns[0]
    assert project.spec.is_category(column) and column.key in project.spec.features
    assert list(all_levels(column).names) == months


def test_shuffled_months_are_in_calendar_order_without_a_notice():
    table = project_by(np.random.default_rng(1).permutation(ENGLISH * 3)).table
    assert list(all_levels(table.columns[0]).names) == ENGLISH and not guess_notices(table)


def test_one_calendar_year_is_a_stretch_of_time_and_one_fiscal_year_shows_no_trend():
    assert project_by(JAPANESE).table.columns[0].kind == Kind.NUMBER
    assert not project_by(FISCAL).spec.features


def test_the_user_can_have_the_numbers_back():
    table = project_by(FISCAL * 3).table
    (notice,) = guess_notices(table)
    assert decided(table, notice.fixes[-1]).columns[0].cells.numbers[:2].tolist() == [4, 5]


def test_beside_a_year_they_are_categories_and_still_make_a_date():
    project = project_of(as_csv(年度=np.repeat([2021, 2022, 2023], 12), 月=FISCAL * 3, 売上=SALES))
    assert project.spec.is_category(project.table.columns[1]) and len(date_part_columns(project.table)) == 2


def test_a_column_that_was_saved_without_the_rule_keeps_its_reference_level():
    column = project_by(ENGLISH * 3).table.columns[0]
    saved = replace(column, format=replace(column.format, guesses=()))
    assert list(all_levels(saved).names) == sorted(ENGLISH)
