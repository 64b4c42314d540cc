"""Keeping and comparing cases, asking why, and contributions, with the mouse and the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QTabBar

from linreg_gui.state.explaining import explain_point
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.charts import new_plot
from linreg_gui.wording.charts.base import Bars
from linreg_gui.wording.charts.numbers import chart_listing
from linreg_gui.wording.report.answers import ticked_answers
from linreg_gui.wording.topics import TOPICS
from tests.helpers import as_csv, flats, flats_matrix

SLOPES = np.linalg.lstsq(np.column_stack([np.ones(30), flats_matrix(flats())]), flats()["Price"])[0][1:]


def page_of(user):
    (page,) = user.visible(SectionPage)
    return page


def reported(user):
    asked = page_of(user).question()
    return TOPICS[asked.topic].answer(user.document.fresh, asked.details)


def compared(user):
    return user.see("Cases compared", ListingView).listing.rows


def select_case(user, place):
    listing = user.see("Cases compared", ListingView)
    user.click(listing.viewport(), listing.visualRect(listing.model().index(place, 0)).center())


def type_two_cases(user):
    user.open()
    user.go("Predict")
    user.type("40")
    assert not user.visible(ListingView)
    user.press_button("Keep this case")
    user.type("70")


def test_the_form_is_compared_with_a_kept_case_at_once(user):
    type_two_cases(user)
    first, second = compared(user)
    assert (first[0], second[0]) == ("Case A", "Case B") and len(user.document.project.cases) == 1
    assert second[2] == pytest.approx(30 * SLOPES[0]) and second[3] < second[2] < second[4]
    assert reported(user).parts["case_results"].rows[1] == second
    assert "Case B is what the form shows" in user.screen()


def test_cases_are_recalled_renamed_reordered_removed_and_brought_back(user):
    type_two_cases(user)
    user.press_button("Keep this case")
    user.press_button("Rename…", "Large")
    user.press_button("Make it the base")
    assert [row[0] for row in compared(user)] == ["Large", "Case A"]
    assert compared(user)[1][2] == pytest.approx(-30 * SLOPES[0])
    select_case(user, 1)
    user.press_button("Recall")
    assert user.see("Area", QLineEdit).text() == "40"
    user.press_button("Remove")
    user.press_button("Remove")
    assert not user.visible(ListingView) and reported(user).title == "What if"
    user.menu("undo")
    user.menu("undo")
    assert [row[0] for row in compared(user)] == ["Large", "Case A"]


def test_a_case_survives_reload_and_can_be_completed_for_a_larger_model(user):
    user.open()
    whole = user.document.project.spec
    user.document.choose(whole.without_terms(whole.terms[1]))
    user.go("Predict")
    user.type("40")
    user.press_button("Keep this case")
    (user.folder / "flats.csv").write_text(as_csv(**dict(reversed(flats(36).items()))))
    user.answers.append("reload")
    user.window.commands.actions["reload"].trigger()
    user.settle()
    assert len(user.document.table) == 36
    assert ["Area", 40] in [row[:2] for row in user.see("The inputs of the cases", ListingView).listing.rows]
    user.document.choose(whole)
    user.settle()
    assert "There is no value for Age" in user.screen() and np.isnan(compared(user)[0][1])
    user.press_button("Recall")
    user.press_button("Update")
    assert "There is no value" not in user.screen() and np.isfinite(compared(user)[0][1])


def test_a_row_is_explained_from_its_menu_and_so_are_the_form_and_any_point(user):
    user.open()
    user.click_cell(4, 0)
    user.table.menu_wanted.emit(QPoint())
    user.pick("Why this row's prediction?")

    def adds(area):
        steps = {row[0]: row[1] for row in user.see("What each column adds", ListingView).listing.rows}
        return steps[f"Area = {area}"] == pytest.approx(SLOPES[0] * (area - flats()["Area"].mean()))

    assert adds(flats()["Area"][4])
    assert reported(user).sentences() == page_of(user).section.sentences()
    user.go("What if")
    user.fill_in(user.see("Area", QLineEdit), "55")
    user.press_button("Why this number?")
    assert adds(55)
    explain_point(user.document, "Listing 7", {0: 90, 1: 5, 2: 1})
    user.settle()
    assert adds(90) and "for Listing 7" in user.screen()
    user.choose(user.see("Explain the prediction for", QComboBox), "The values in What if")
    assert adds(55)


def test_contributions_follow_the_ticks_and_are_absent_without_numbers(user):
    user.open()
    user.go("Predict", "Contributions")
    totals = {row[0]: row[1] for row in user.see("Contributions", ListingView).listing.rows}
    assert totals["Area"] == pytest.approx(SLOPES[0] * flats()["Area"].sum())
    assert "Without Area, the straight line gives some rows an impossible value" in user.screen()
    columns = user.see("Columns to compare with zero", QListWidget)
    columns.setCurrentRow(0)
    columns.setFocus()
    user.key(Qt.Key.Key_Space)
    assert [row[0] for row in reported(user).parts["totals"].rows] == ["Age"]
    columns.setCurrentRow(1)
    user.key(Qt.Key.Key_Space)
    assert "Tick a column" in user.screen() and page_of(user).question() is None
    user.go("What if")
    spec = user.document.project.spec
    user.document.choose(spec.without_terms(*spec.terms[:2]))
    user.settle()
    tabs = user.see("Ways to predict", QTabBar)
    assert "Contributions" not in [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]


def test_the_new_charts_can_be_drawn_and_listed_away_from_the_window(user):
    days = (np.datetime64("2024-01-01") + np.arange(30)).astype(str)
    user.open(as_csv(Day=days, **flats()))
    pictures = []
    for tab in ("Why this number?", "Contributions"):
        user.go("Predict", tab)
        pictures += [picture for picture in reported(user).pictures() if not isinstance(picture.chart, Bars)]
    waterfall, over_time = chart_listing("", pictures[0].chart), chart_listing("", pictures[1].chart.traced(1000))
    assert waterfall.rows[0][2] == pytest.approx(flats()["Price"].mean())
    assert over_time.headings[0] == "Day" and len(over_time.rows) == 30
    for picture in pictures:
        plot = new_plot(picture, LIGHT)
        assert plot.copy(LIGHT).content.keys() == plot.content.keys() != set()


def test_the_report_and_the_waterfall_follow_an_updated_case(user):
    type_two_cases(user)
    user.press_button("Keep this case")
    user.press_button("Add to the report")
    user.press_button("Explain it")
    user.go("What if")
    user.fill_in(user.see("Area", QLineEdit), "25")
    select_case(user, 1)
    user.press_button("Update")
    (answer,) = ticked_answers(user.document.fresh)
    assert answer.section.parts["case_results"].rows[1][2] == pytest.approx(-15 * SLOPES[0])
    assert page_of(user).is_in_report()
    user.go("Why this number?")
    assert "Area = 25" in [row[0] for row in user.see("What each column adds", ListingView).listing.rows]


def test_the_hidden_explanation_follows_a_case_that_is_renamed_and_updated(user):
    type_two_cases(user)
    user.press_button("Keep this case")
    user.press_button("Explain it")
    user.go("What if")
    select_case(user, 1)
    user.press_button("Rename…", "Studio")
    user.fill_in(user.see("Area", QLineEdit), "25")
    select_case(user, 1)
    user.press_button("Update")
    user.go("Why this number?")
    names = [row[0] for row in user.see("What each column adds", ListingView).listing.rows]
    assert "Area = 25" in names and names[-1] == "Studio"


def test_the_report_follows_a_single_case(user):
    type_two_cases(user)
    user.press_button("Recall")
    user.press_button("Add to the report")
    user.press_button("Rename…", "Studio")
    assert ticked_answers(user.document.fresh)[0].section.title == "What if: Studio"
    user.press_button("Remove")
    assert "Studio has been removed" in " ".join(ticked_answers(user.document.fresh)[0].section.sentences())
