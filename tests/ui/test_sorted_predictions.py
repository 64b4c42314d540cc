"""Another file's rows can come with the highest chance first."""

import csv

import pytest

from linreg_gui.ui.predict import new_rows
from tests.export.test_families import ANSWERS, X
from tests.helpers import as_csv

LISTED_ROWS = 200
# The likeliest rows lie beyond the list, and the first has no prediction.
XS = ["?", *(at // 2 / 25 for at in range(LISTED_ROWS + 50))]
OTHER = as_csv(name=[f"00{at}" for at in range(len(XS))], x=XS)


def open_other(user, csv_file, target):
    user.open(as_csv(x=X, y=target))
    user.go("Predict")
    user.press_button("Predict for another file…", csv_file(OTHER, "other.csv"))


@pytest.mark.parametrize("is_sorted", [False, True])
def test_the_list_and_the_saved_file_have_the_chosen_order(user, monkeypatch, csv_file, is_sorted):
    monkeypatch.setattr(new_rows, "MOST_LISTED_ROWS", LISTED_ROWS)
    open_other(user, csv_file, ANSWERS)
    places = list(range(len(XS)))
    if is_sorted:
        user.choose(user.see("Order of the rows"), "Highest chance first")
        places = [*sorted(places[1:], key=lambda at: -XS[at]), 0]
    previewed = [list(row[:2]) for row in user.see("New rows").listing.rows]
    assert previewed == [[str(at + 2), f"00{at}"] for at in places[:LISTED_ROWS]]
    user.press_button("Save…", user.folder / "out.csv")
    _, *rows = csv.reader((user.folder / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == [f"00{at}" for at in places]
    chances = [float(row[2]) for row in rows if row[2]]
    assert len(chances) == len(XS) - 1 and chances == sorted(chances, reverse=is_sorted)


def test_an_amount_has_no_chance_to_sort_by(user, csv_file):
    open_other(user, csv_file, X**2)
    assert user.see("Order of the rows").findText("Highest chance first") < 0
