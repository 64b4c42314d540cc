import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base import numerals
from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits, search
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.project.undo import UndoHistory
from tests.helpers import as_csv, contents, flats, project_of, refusal_of, values

TYPED = ["", "7", "-2.5", "1,234.5", "42%", "abc", "North", "2024-01-05", "=1+1", "<b>x", "東京", "1e300", "007", " "]
RENTS = ["8.5万円", "9万円", "10万5000円", "125000円", "7万円", "11万円"]
PRICES = ["$200K", "$1.2M", "$300K", "$450K", "$2M", "$900K"]


def random_edit(rng, table):
    row, position = rng.randrange(len(table)), rng.randrange(len(table.columns))
    key, some_rows = table.columns[position].key, np.array([rng.random() < 0.15 for _ in range(len(table))])
    area = [(range(row, min(row + 3, len(table))), range(position, min(position + 2, len(table.columns))))]
    block = [rng.choices(TYPED, k=rng.randint(1, 3)) for _ in range(rng.randint(1, 4))]
    edit = rng.choice(
        [
            lambda: edits.put(table, row, position, block),
            lambda: edits.fill(table, area, rng.choice(TYPED)),
            lambda: edits.fill_down(table, area),
            lambda: edits.insert_rows(table, row, 2),
            lambda: edits.delete_rows(table, some_rows),
            lambda: edits.insert_columns(table, position, 1),
            lambda: edits.delete_columns(table, {position}),
            lambda: edits.rename(table, key, rng.choice(TYPED)),
            lambda: edits.set_kind(table, key, rng.choice(list(Kind))),
            lambda: edits.set_left_out(table, some_rows, rng.random() < 0.7),
            lambda: edits.sort(table, key, rng.random() < 0.5),
        ]
    )
    with suppress(Refusal):
        return edit()
    return table


@given(st.integers(0, 2**32))
def test_random_edits_undo_and_redo_to_identical_tables(seed):
    rng, history, project = random.Random(seed), UndoHistory(), project_of(as_csv(**flats(8)))
    seen = [contents(project.table)]
    for _ in range(25):
        before, project = project, project.with_table(random_edit(rng, project.table))
        history.record(before, project)
        seen.append(contents(project.table))
    for expected in reversed(seen[:-1]):
        project = history.undo(project)
        assert contents(project.table) == expected
    for expected in seen[1:]:
        project = history.redo(project)
        assert contents(project.table) == expected


def table_of(text):
    return read_pasted(text).table


def test_paste_grows_the_table_and_types_new_columns():
    table = edits.put(table_of("a,b\n1,2\n3,4\n"), 1, 1, [["5", "x"], ["6", "y"]])
    assert values(table) == {"a": [1, 3, ""], "b": [2, 5, 6], "Column 3": ["", "x", "y"]}
    assert [column.kind for column in table.columns] == ["number", "number", "text"]


def test_typing_follows_the_users_locale_not_the_files():
    table = table_of("a;b\n1,5;2\n2,5;4\n")
    assert values(edits.put(table, 0, 0, [["1,234"]]))["a"][0] == 1234
    numerals.set_marks(",", ".")
    assert values(edits.put(table, 0, 0, [["1,234"]]))["a"][0] == 1.234
    assert table.columns[0].shown(0) == "1,5"


def test_sorting_keeps_rows_whole_with_blanks_last():
    table = edits.set_left_out(table_of("a,b\n2,x\n,Z\n10,y\n1,w\n"), np.array([0]), True)
    ordered = edits.sort(table, 0, descending=True)
    assert (values(ordered), ordered.left_out.tolist()) == (
        {"a": [10, 2, 1, ""], "b": ["y", "x", "w", "Z"]},
        [0, 1, 0, 0],
    )
    assert values(edits.sort(table, 1, descending=False))["b"] == ["w", "x", "y", "Z"]


def test_changing_the_type_back_and_forth_loses_nothing():
    table = table_of("a,b\n1.10,1\nask,2\n$3,3\n")
    as_text = edits.set_kind(table, 0, "text")
    assert values(as_text)["a"] == ["1.10", "ask", "$3"]
    assert values(edits.set_kind(as_text, 0, "number"))["a"] == [1.1, "ask", 3]


def test_a_name_must_be_new():
    assert refusal_of(edits.rename, table_of("a,b\n1,2\n"), 0, " B").code == "name_taken"


def test_find_goes_on_in_reading_order_and_wraps():
    table = table_of("a,b\n5,Tokyo\n7,kyoto\n5,Osaka\n")
    assert search.next_cell(table, (0, 1), search.containing("KYO")) == (1, 1)
    assert search.next_cell(table, (2, 0), search.containing("5.0")) == (0, 0)
    assert search.next_cell(table, (0, 0), search.containing("Nara")) is None


@pytest.mark.parametrize(
    ("heading", "cells", "typed", "meant"),
    [
        ("Rate (%)", ["0.05", "0.1", "0.29"], "6%", None),
        ("Rate (%)", ["0.5", "0.1", "0.9"], "1.2", 1.2),
        ("時給(円/時)", ["1000", "1200", "1100"], "1400円", 1400),
        ("価格(円・税込)", ["1000", "1200", "1100"], "1400円", 1400),
        ("Price ($/m)", ["3", "9", "4"], "$5", 5),
        ("Price (in €)", ["3", "9", "4"], "5 €", 5),
        ("Price (in €)", ["3", "9", "4"], "$5", None),
        ("家賃(万円/月)", ["3", "9", "4"], "75000円", 7.5),
        ("Rate (%)", ["5", "10", "29"], "60%", 60),
        ("家賃", RENTS, "$750", None),
        ("家賃", RENTS, "€75,000", None),
        ("家賃", RENTS, "7万5000円", 7.5),
        ("Price", PRICES, "€300K", None),
        ("Price", PRICES, "$400K", 400_000),
        ("Sales ($000)", ["50", "60", "80"], "$75,000", 75),
        ("Sales ($000)", ["50", "60", "80"], "75", 75),
    ],
)
def test_what_is_typed_follows_the_column_or_is_marked(heading, cells, typed, meant):
    table = project_of(as_csv(**{heading: cells, "y": np.arange(len(cells)) ** 2})).table
    assert table.columns[0].kind == Kind.NUMBER
    np.testing.assert_equal(edits.put(table, 0, 0, [[typed]]).columns[0].cells.numbers[0], meant or np.nan)
