"""Added rows in other units, under other names, and among rows that the table has already."""

import pytest

from linreg_gui.project.combining.steps import Append
from linreg_gui.project.sources.offers import row_offers
from linreg_gui.project.sources.questions import Answers, RowsRequest, UnitQuestion
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import refusal_of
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
