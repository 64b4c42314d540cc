"""A table that is typed cell by cell ends up as the same cells would in a file."""

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.data.days import date_text
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.formats import Kind
from linreg_gui.data.profile import profile
from linreg_gui.fitting.sample.exploring import explore
from linreg_gui.project.project import blank_project
from tests.helpers import as_csv, codes, project_of


def typed(names, rows, names_in_first_row=False):
    project = blank_project()
    for at, name in enumerate(() if names_in_first_row else names):
        project = project.with_table(edits.rename(project.table, project.table.columns[at].key, name))
    for row, cells in enumerate([names] * names_in_first_row + list(rows)):
        for at, text in enumerate(cells):
            project = project.with_table(edits.put(project.table, row, at, [[str(text)]]))
    return project.with_table(edits.promote_first_row(project.table)) if names_in_first_row else project


def used(project):
    return [project.table.names[key] for key in project.spec.keys]


@pytest.mark.parametrize("names_in_first_row", [False, True])
@pytest.mark.parametrize(
    ("texts", "meant"),
    [
        (["1%", "5%", "15", "20%"], [0.01, 0.05, 0.15, 0.2]),
        (["$10", "$14", "$15", "€19"], [10, 14, 15, np.nan]),
        (["160cm", "171cm", "155cm", "180cm"], [160, 171, 155, 180]),
        (["6万円", "7.5万円", "80000円", "9万円"], [6, 7.5, 8, 9]),
    ],
)
def test_a_column_takes_the_unit_that_is_typed_into_it(texts, meant, names_in_first_row):
    column = typed(["a"], zip(texts), names_in_first_row).table.columns[0]
    np.testing.assert_array_equal(column.cells.numbers[:4], meant)


def test_what_looked_like_amounts_keeps_its_spelling_as_text():
    table = typed(["Shop"], zip(["3号店", "5号店"])).table
    assert [edits.set_kind(table, 0, Kind.TEXT).columns[0].value(row) for row in (0, 1)] == ["3号店", "5号店"]


@pytest.mark.parametrize("names_in_first_row", [False, True])
@pytest.mark.parametrize(
    ("texts", "meant", "is_doubtful"),
    [
        ("1/4 8/4 15/4 22/4", "04-01 04-08 04-15 04-22", False),
        ("1/4 1/5 1/13 1/14", "01-04 01-05 01-13 01-14", False),
        ("1/1 2/1 3/1 4/1", "01-01 02-01 03-01 04-01", True),
    ],
)
def test_typed_dates_have_one_order(texts, meant, is_doubtful, names_in_first_row):
    def days(table):
        return " ".join(date_text(day)[5:] for day in table.columns[0].cells.numbers[:4])

    table = typed(["Date"], ([f"{text}/2024"] for text in texts.split()), names_in_first_row).table
    assert (days(table), codes(table_notices(table))) == (meant, ["ambiguous_dates"] * is_doubtful)
    if is_doubtful:
        assert days(edits.settle(table, 0, other_way=True)) == "01-01 01-02 01-03 01-04"


def test_rows_to_predict_leave_the_target_as_it_is():
    rows = [(1, 3), (2, 5), (4, 8), (7, 15), *((x, "") for x in range(8, 20))]
    assert used(typed(["Dose", "Growth"], rows)) == ["Dose", "Growth"]
    assert used(project_of(as_csv(Ads=[row[0] for row in rows], Sales=[row[1] for row in rows]))) == ["Ads", "Sales"]


def test_a_feature_that_goes_on_counting_stays_but_a_numbering_does_not():
    rows = [(1, 7, 50), (2, 6, 55), (3, 8, 68), (4, 5, 66), (5, 7, 80)]
    project = typed(names := ["Fertiliser", "Water", "Yield"], rows)
    assert used(project) == used(project.with_table(edits.sort(project.table, 1, False))) == names
    project = typed(["No.", "Water", "Yield"], rows)
    assert used(project) == used(project.with_table(edits.sort(project.table, 1, False))) == names[1:]


def test_spare_rows_are_no_blanks():
    table = typed(["x", "y"], [(1, 3), ("", 5), (4, 8)]).table
    assert [profile(column, table).blanks for column in table.columns[:2]] == [1, 0]
    assert {one.column.name: one.blanks for one in explore(table, 1).glances[:2]} == {"x": 1, "y": 0}


def test_names_alone_can_be_made_the_header():
    table = edits.put(blank_project().table, 0, 0, [["x", "y"]])
    assert codes(table_notices(table)) == ["names_in_first_row"]


@pytest.mark.parametrize(
    ("heading", "texts", "meant"),
    [
        ("家賃(万円)", ["75000円", "8", "80000円"], [7.5, 8, 8]),
        ("Price ($k)", ["$250,000", "300", "410"], [np.nan, 300, 410]),
        ("Salt (%)", ["1%", "5%", "15"], [0.01, 0.05, 0.15]),
        ("a", ["5k", "800", "1200"], [np.nan, 800, 1200]),
        ("a", ["$1,200", "$900", "2.125"], [1200, 900, 2.125]),
        *((f"Sales ({unit})", ["3", "5", "$5000"], [3, 5, np.nan]) for unit in ("$, millions", "$MM")),
        *(
            (f"Sales ({unit})", ["3", "5", "$5000"], [3, 5, 5])
            for unit in ("USD, thousands", "kUSD", "$/kg, thousands")
        ),
        ("Sales ($, millions)", ["3", "5", "$4"], [3, 5, 4]),
    ],
)
def test_a_heading_that_states_a_scale_outranks_the_first_cell(heading, texts, meant):
    table = typed([heading], zip(texts)).table
    np.testing.assert_array_equal(table.columns[0].cells.numbers[:3], meant)
    assert not table.columns[0].format.doubt


@pytest.mark.parametrize("slip", ["2024-04-31", "tbd", "?"])
def test_a_slip_among_typed_dates_is_marked_alone(slip):
    column = typed(["Date"], zip(["2024-01-05", "2024-02-05", "2024-03-05", slip])).table.columns[0]
    assert [column.value(row) for row in range(4)] == ["2024-01-05", "2024-02-05", "2024-03-05", slip]


def test_an_order_that_was_proven_stays():
    table = typed(["Date"], zip(["1/4/2024", "2/4/2024", "13/4/2024"])).table
    read = project_of("Date,y\n1/4/2024,3\n2/4/2024,5\n13/4/2024,4\n").table
    for before in (table, read):
        column = edits.put(before, 0, 0, [["1/4/2024"], ["2/4/2024"], ["3/4/2024"]]).columns[0]
        assert [column.value(row) for row in range(3)] == ["2024-04-01", "2024-04-02", "2024-04-03"]


def test_a_first_unit_can_be_corrected():
    table = edits.put(edits.put(typed(["a"], [["$5"]]).table, 0, 0, [["€5"]]), 1, 0, [["€6"]])
    assert (table.columns[0].format.unit, table.columns[0].cells.numbers[:2].tolist()) == ("€", [5, 6])


def test_a_long_numbering_and_figures_beside_the_table_stay_out_of_the_model():
    rows = [(number, number * 7 % 11, 40 + number * 5 % 17) for number in range(1, 16)]
    project = typed(["Student", "Hours", "Score"], rows)
    assert used(project) == used(project.with_table(edits.put(project.table, 0, 3, [["5"], ["9"], ["4"]])))
    assert used(project) == ["Hours", "Score"]
    _, ads, sales = zip(*rows, strict=True)
    assert used(project_of(as_csv(Ads=ads, Sales=sales, Target=[90, 70, 85, 60, *[""] * 11]))) == ["Ads", "Sales"]
