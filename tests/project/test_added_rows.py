"""Added rows in other units, under other names, and among rows that the table has already."""

import numpy as np
import pandas as pd
import pytest

from linreg_gui.base.i18n import set_language
from linreg_gui.data.fixes import LeaveOut
from linreg_gui.fitting.results import project_notices
from linreg_gui.project.combining.steps import Append
from linreg_gui.project.sources.offers import row_offers
from linreg_gui.project.sources.questions import Answers, RowsRequest, UnitQuestion
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import codes, refusal_of
from tests.sources import cells, opened, reloaded, with_rows, written


def shops(folder, name, heading, sales, title=""):
    rows = (
        f"{shop},{10 + len(name) + 4 * at},{sold}\n" for at, (shop, sold) in enumerate(zip("ABC", sales, strict=True))
    )
    return written(folder, name, f"{title}店舗,客数,{heading}\n" + "".join(rows))


def request_for(project, *paths):
    return RowsRequest(project, row_offers(project, paths).tables, Append(), Answers())


def with_likeliest_units(project, *paths):
    request = request_for(project, *paths)
    answers = request.answers
    for question in request.questions():
        if isinstance(question, UnitQuestion) and question.chosen is None:
            answers = answers.with_factor(question, question.factors[0])
    return RowsRequest(project, request.reads, Append(), answers).plan().after


@pytest.mark.parametrize(
    ("our_title", "our_heading", "their_title", "their_heading", "scale"),
    [
        ("（単位：千円）,,\n", "売上", "（単位：円）,,\n", "売上", 1000),
        ("売上表,,単位：万円\n,,\n", "売上", "売上表,,単位：千円\n,,\n", "売上", 10),
        ("", "売上（万円）", "（単位：千円）,,\n", "売上", 10),
        ("", "売上（千円）", "", "売上", 1000),
        ("", "売上", "", "売上（円）", 1000),
        ("", "売上", "", "売上（千円）", 0.001),
        ("", "売上", "", "売上", 10_000),
    ],
)
def test_numbers_in_another_unit_are_asked_about(tmp_path, our_title, our_heading, their_title, their_heading, scale):
    ours, theirs = [200_000, 310_000, 450_000], [210_000, 330_000, 470_000]
    project = opened(shops(tmp_path, "a.csv", our_heading, ours, our_title))
    path = shops(tmp_path, "may.csv", their_heading, [round(sold * scale) for sold in theirs], their_title)
    save_project(project, tmp_path / "p.linreg")
    assert refusal_of(with_rows, load_project(tmp_path / "p.linreg"), path).code == "unit_in_doubt"
    after = with_likeliest_units(project, path)
    for made in (after, reloaded(after).after):
        assert cells(made, "@3") == ours + theirs
        assert cells(made, "客数") == [15, 19, 23, 17, 21, 25]


def test_a_month_that_is_merely_larger_is_not_asked_about(tmp_path):
    project = opened(shops(tmp_path, "a.csv", "売上", [200, 310, 450]))
    assert cells(with_rows(project, shops(tmp_path, "b.csv", "売上", [9000, 21000, 30000])), "売上")[3] == 9000


def daily():
    rng = np.random.default_rng(0)
    dates = pd.date_range("2024-01-01", periods=60).strftime("%Y-%m-%d")
    return pd.DataFrame({"Date": dates, "Sales": rng.integers(100, 9999, 60), "Memo": rng.choice(list("xyz"), 60)})


def added(folder, first, second):
    paths = [written(folder, name, frame.to_csv(index=False)) for name, frame in (("a.csv", first), ("b.csv", second))]
    return with_rows(opened(paths[0]), paths[1])


def without(rows, *gone):
    return [row for row in rows if row not in gone]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        *((range(31), without(range(60), gone)) for gone in (0, 14, 28, 30)),
        *((without(range(31), late), range(60)) for late in (1, 14, 29)),
        (without(range(31), 5), without(range(60), 20)),
        (range(31), without(range(15, 60), 22)),
        (range(31), range(59, -1, -1)),
        (range(31), np.random.default_rng(0).permutation(60)),
    ],
)
def test_a_cumulative_file_adds_each_day_once(tmp_path, earlier, later):
    first, second = daily().iloc[list(earlier)], daily().iloc[list(later)]
    project, expected = added(tmp_path, first, second), pd.concat([first, second]).drop_duplicates()
    assert (cells(project, "Date"), cells(project, "Sales")) == (list(expected.Date), list(expected.Sales))
    assert "rows_repeated" in codes(project_notices(project))


@pytest.mark.parametrize("direction", [1, -1])
def test_a_correction_beside_a_deleted_row_is_not_another_day(tmp_path, direction):
    later = daily().drop(index=14)
    later.loc[20, "Sales"] = 1
    project = added(tmp_path, daily()[:31], later[::direction])
    assert sorted(cells(project, "Sales")) == sorted(daily().Sales)
    assert "repeats_differ" in codes(project_notices(project))


def test_the_cells_tell_a_renamed_column_from_another_one(tmp_path):
    renamed = daily().rename(columns={"Memo": "Notes"})
    assert cells(added(tmp_path, daily()[:31], renamed), "Sales") == list(daily().Sales)
    other = added(tmp_path, daily()[:31], renamed.assign(Notes="ok"))
    assert len(other.table) == 91
    assert "rows_may_repeat" in codes(project_notices(other))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("values", "earlier", "later"), [(2, 12, 200), (3, 30, 30), (5, 20, 600), (4, 300, 10)])
def test_earlier_rows_that_come_again_by_chance_are_added(tmp_path, seed, values, earlier, later):
    rows = pd.DataFrame(np.random.default_rng(seed).integers(0, values, (earlier + later, 3)), columns=list("abc"))
    assert len(added(tmp_path, rows[:earlier], rows[earlier:]).table) == earlier + later


@pytest.mark.parametrize(
    ("ours", "theirs", "matches"),
    [
        ("店舗,売上\nA,1\nB,5\nC,3", "店舗名,売上\nC,7\nB,9\nA,8\nD,2", [("店舗名", "店舗")]),
        ("店舗,売上\nA,1\nB,5\nC,3", "売上,店舗名\n7,C\n9,B\n8,A", [("店舗名", "店舗")]),
        ("店舗,売上\nA,1\nB,5\nC,3", "担当,売上\nX,7\nY,9\nZ,8", []),
        ("店舗,売上\nA,1\nB,5\nC,3", "店舗,広告費\nA,5\nB,3\nC,1", []),
        ("Married,y\nyes,1\nno,5\nno,3", "Unmarried,y\nno,7\nyes,9\nno,8", []),
    ],
)
def test_the_categories_tell_a_renamed_column(tmp_path, ours, theirs, matches):
    request = request_for(opened(written(tmp_path, "a.csv", ours)), written(tmp_path, "b.csv", theirs))
    assert [names[1:] for names in request.renamed()] == matches
    assert len(request.plan().after.table.columns) == 3 - len(matches)


def test_a_japanese_notice_counts_the_row_before_it_names_the_source(tmp_path):
    table = added(tmp_path, daily()[:31], daily()[31:]).table
    set_language("ja")
    assert "35行目〔b.csvの4行目〕" in LeaveOut((33,), tuple(table.cite(np.array([33])))).label
