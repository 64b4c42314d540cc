"""What each column is taken to be."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data import edits, label_values, vocabulary
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.roles import automatic_role, possible_roles, role_of
from linreg_gui.data.roles.headings import is_private
from linreg_gui.data.roles.places import time_column
from linreg_gui.data.vocabulary import heading_of
from tests.helpers import as_csv

ROWS = np.arange(48)
AMOUNTS = np.random.default_rng(0).integers(100, 9000, 48)


def table_of(**columns):
    return read_pasted(as_csv(**columns)).table


def roles_in(table):
    return {column.name: role_of(table, column) for column in table.columns}


@pytest.mark.parametrize(
    "heading",
    [
        "Rent",
        "SalePrice",
        "sale_prices",
        "USDPrice",
        "price2",
        "Wages",
        "Kaltmiete",
        "月間売上高",
        "販売台数",
        "ＰＲＩＣＥ",
    ],
)
def test_a_word_is_found_however_it_is_joined_on(heading):
    assert heading_of(heading).mentions(vocabulary.OUTCOME)


@pytest.mark.parametrize(
    "heading", ["Current", "Operating hours", "Downloads", "Sewage", "Costume", "販売店", "消費者"]
)
def test_a_word_is_not_found_inside_another(heading):
    assert not heading_of(heading).mentions(vocabulary.OUTCOME)


@pytest.mark.parametrize(
    ("heading", "values", "role"),
    [
        ("Obs", ROWS + 1, Role.ID),
        ("Village", ROWS + 1, Role.ID),
        ("Age", ROWS + 1, Role.MEASURE),
        ("Doses", ROWS + 1, Role.MEASURE),
        ("customerId", 10 * AMOUNTS, Role.ID),
        ("ユーザーid", 10 * AMOUNTS, Role.ID),
        ("PID", 10_000 + AMOUNTS, Role.ID),
        ("PAID", 10_000 + AMOUNTS, Role.MEASURE),
        ("Customer ID", AMOUNTS / 8, Role.MEASURE),
        ("Subject", ROWS // 4, Role.GROUP),
        ("StoreNo", ROWS % 6, Role.GROUP),
        ("SubClass", ROWS % 6, Role.MEASURE),
        ("passengerClass", ROWS % 3, Role.MEASURE),
        ("Stores", ROWS % 6, Role.MEASURE),
        ("店舗名", np.resize(list("abcd"), 48), Role.GROUP),
        ("Colour", np.resize(list("abcd"), 48), Role.CATEGORY),
        ("Who", [f"{a}{b}" for a in "abcdef" for b in "stuvwxyz"], Role.ID),
        ("Year", 1970 + ROWS, Role.TIME),
        ("Years", ROWS % 12, Role.MEASURE),
        ("Month", ROWS % 12 + 1, Role.MEASURE),
        ("When", np.datetime64("2020-01-01") + ROWS, Role.TIME),
        ("DateOfBirth", np.datetime64("1980-01-01") + ROWS, Role.MEASURE),
        ("Reborn on", np.datetime64("1980-01-01") + ROWS, Role.TIME),
        ("Rain quality", 8 - (ROWS == 3), Role.FLAG),
    ],
)
def test_values_decide_and_the_heading_breaks_a_tie(heading, values, role):
    assert roles_in(table_of(Rain=AMOUNTS / 10, **{heading: values}))[heading] == role


def test_a_month_beside_a_year_is_a_part_of_the_date():
    roles = roles_in(table_of(Year=2020 + ROWS // 12, Month=ROWS % 12 + 1, Sales=AMOUNTS))
    assert roles == {"Year": Role.TIME, "Month": Role.DATE_PART, "Sales": Role.MEASURE}


def test_a_hotel_is_no_telephone_and_memory_no_memo():
    table = table_of(Hotel=ROWS, Memory=ROWS, メモリ=ROWS, Notes=ROWS, homePhone=ROWS, 電話番号=ROWS)
    assert [is_private(column) for column in table.columns] == [False, False, False, True, True, True]


def test_a_choice_comes_first_and_sleeps_under_another_type():
    table = table_of(Year=1970 + ROWS, Step=2 * ROWS, Sales=AMOUNTS)
    table = table.with_columns(replace(table.columns[1], role=Role.TIME))
    assert roles_in(table) == {"Year": Role.MEASURE, "Step": Role.TIME, "Sales": Role.MEASURE}
    assert automatic_role(table, table.columns[1]) == Role.MEASURE
    assert time_column(edits.set_kind(table, 1, Kind.TEXT)).name == "Year"
    assert Role.DATE_PART in possible_roles(table.columns[0])
    assert Role.DATE_PART not in possible_roles(table.columns[2])


def test_a_role_follows_edits_and_only_the_edited_column_is_looked_at_again(monkeypatch):
    table = table_of(Obs=ROWS + 1, Area=AMOUNTS, Sales=AMOUNTS[::-1])
    assert roles_in(table)["Obs"] == Role.ID
    looks, count_rows = [], label_values.count_rows
    monkeypatch.setattr(label_values, "count_rows", lambda values: looks.append(values[0]) or count_rows(values))
    edited = edits.put(table, 0, 0, [["700"]])
    assert roles_in(edited)["Obs"] == Role.MEASURE
    assert looks == [700]
    assert roles_in(edits.set_left_out(edits.put(table, 47, 0, [["700"]]), np.array([47]), True))["Obs"] == Role.ID
    assert roles_in(edits.rename(table, 0, "Age"))["Age"] == Role.MEASURE
