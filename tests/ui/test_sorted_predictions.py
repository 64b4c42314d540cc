"""Another file's rows can come with the highest chance first."""

import csv

import pytest
from PySide6.QtCore import QPoint, Qt

from linreg_gui.ui.predict.other_file import PREVIEW_ROWS, OtherFileDialog
from tests.export.test_families import ANSWERS, X
from tests.helpers import as_csv

# The likeliest rows lie beyond the preview, and the first has no prediction.
XS = ["?", *(at // 2 / 25 for at in range(PREVIEW_ROWS + 50))]
OTHER = as_csv(name=[f"00{at}" for at in range(len(XS))], x=XS)


def dialog_for(user, csv_file, target):
    user.open(as_csv(x=X, y=target))
    user.go("Predict")
    user.press_button("Predict for another file…", csv_file(OTHER, "other.csv"))
    return user.window.findChild(OtherFileDialog)


@pytest.mark.parametrize("is_sorted", [False, True])
def test_the_preview_and_the_saved_file_have_the_chosen_order(user, qtbot, csv_file, is_sorted):
    dialog = dialog_for(user, csv_file, ANSWERS)
    places = list(range(len(XS)))
    if is_sorted:
        qtbot.mouseClick(dialog.by_chance, Qt.MouseButton.LeftButton, pos=QPoint(8, dialog.by_chance.height() // 2))
        user.settle()
        places = [*sorted(places[1:], key=lambda at: -XS[at]), 0]
    previewed = [row[:2] for row in dialog.preview.model().listing.rows]
    assert previewed == [[str(at + 2), f"00{at}"] for at in places[:PREVIEW_ROWS]]
    user.press_button("Save…", user.folder / "out.csv")
    _, *rows = csv.reader((user.folder / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == [f"00{at}" for at in places]
    chances = [float(row[2]) for row in rows if row[2]]
    assert len(chances) == len(XS) - 1 and chances == sorted(chances, reverse=is_sorted)


def test_an_amount_has_no_chance_to_sort_by(user, csv_file):
    assert not dialog_for(user, csv_file, X**2).by_chance.isVisible()
