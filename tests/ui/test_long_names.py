"""A survey, whose columns are whole questions that differ in one word."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QListView, QPushButton, QStyleOptionViewItem

from linreg_gui.export.section_text import section_text
from linreg_gui.ui.data.glances import Glances
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.report.chapters import report_section
from tests.helpers import as_csv

QUESTION = "How satisfied are you on the whole with the {} of the place where you are living (1 to 10)"
SIZE, NOISE = QUESTION.format("size"), QUESTION.format("noise")
RENT = "How much would you be willing to pay each month in rent for your present home"


def open_survey(user, overlap=0.0):
    rng = np.random.default_rng(0)
    size, noise = rng.uniform(1, 10, (2, 80))
    noise = overlap * size + (1 - overlap) * noise
    rent = 4000 + 600 * size + 300 * noise + rng.normal(0, 300, 80)
    user.open(as_csv(**{SIZE: size.round(2), NOISE: noise.round(2), RENT: rent.round()}))


def test_no_page_spells_out_a_long_name_or_shows_two_alike(user):
    open_survey(user)
    assert all(word in user.see(name).text() for word in ("size", "noise") for name in ("Verdict", "Equation"))
    listing = user.see("Coefficients", ListingView)
    assert "size" in listing.drawn_text(1, 0) and "noise" in listing.drawn_text(2, 0)
    pages = {"Model": ["Explain"], "Predict": ["What if", "Why this number?", "Contributions", "From a result"]}
    for workspace, titles in pages.items():
        for title in titles:
            user.go(workspace, title)
            shown = [label.text() for label in user.visible(QLabel) if "How " in label.text()]
            assert shown and not any(name in text for name in (SIZE, NOISE, RENT) for text in shown), title
            assert len(set(shown)) == len(shown), title


def test_the_lists_of_columns_tell_them_apart(user):
    open_survey(user)
    features, option = user.see("From (features)", QListView), QStyleOptionViewItem()
    features.itemDelegate().initStyleOption(option, features.model().index(1))
    assert "noise" in option.text and NOISE not in option.text
    user.go("Data", "Explore")
    (glances,) = user.window.findChildren(Glances)
    assert "How satisfied…noise of…" in [glances.index(row, 0).data() for row in range(3)]


def test_two_buttons_tell_which_column_they_drop(user):
    open_survey(user, overlap=0.95)
    user.go("Model", "Check")
    drops = sorted(button.text() for button in user.visible(QPushButton) if button.text().startswith("Drop"))
    assert len(drops) == 2 and "noise" in drops[0] and "size" in drops[1]


def test_the_report_has_short_names_in_its_sentences_and_whole_ones_in_its_tables(user):
    open_survey(user)
    report = report_section(user.document.fresh)
    verdict = section_text(report.parts["verdict"])
    assert "size" in verdict and SIZE not in verdict
    assert SIZE in section_text(report.parts["statistics"]) and SIZE in section_text(report.parts["equation"])


def test_categories_that_differ_at_their_ends_are_told_apart_in_the_table(user):
    offices = [f"Greater Metropolitan Corporate Sales and Marketing Division - {side}" for side in ("North", "South")]
    user.open(as_csv(Office=offices * 6, Calls=np.arange(12) ** 2 % 7, Sales=np.arange(12) ** 2 % 17))
    painter, office = user.table.itemDelegate(), user.document.table.columns[0]
    north, south = (painter.drawn_text(row, office, QRect(0, 0, 200, 20)) for row in range(2))
    assert north.endswith("North") and south.endswith("South") and north.startswith("Greater")


def test_a_long_heading_leaves_room_for_the_other_columns(qtbot):
    view = ListingView("Periods")
    qtbot.addWidget(view)
    view.resize(600, 200)
    view.show_listing(Listing("", ["Month", SIZE, NOISE], [["May", 1.5, 2.5]]))
    view.show()
    size, noise = (view.model().headerData(place, Qt.Orientation.Horizontal) for place in (1, 2))
    assert "size" in size and "noise" in noise and view.horizontalHeader().length() <= 600


def test_undo_reaches_the_window_from_the_box_of_the_target(user):
    open_survey(user)
    before, box = user.document.project.spec.target, user.see("Predict (target)", QComboBox)
    user.choose(box, SIZE)
    box.setFocus()
    assert user.document.project.spec.target != before
    user.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert user.document.project.spec.target == before
