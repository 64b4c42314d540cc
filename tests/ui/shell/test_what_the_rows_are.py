"""The line under the toolbar says what the rows are, and a click changes it."""

from linreg_gui.ui.shell.source_bar import SourceBar
from tests.fitting.test_what_the_rows_are import NOISE, STREAKS, SUBJECTS, X, in_parts
from tests.helpers import as_csv


def told(user):
    (bar,) = user.visible(SourceBar)
    return bar.rows_are.text() if bar.rows_are.isVisible() else None


def say(user, *path):
    (bar,) = user.visible(SourceBar)
    user.click(bar.rows_are)
    user.pick(*path)


def errors(user):
    return user.document.fresh.exact.analysis.errors.kind


def test_groups_are_told_and_can_be_denied_named_and_left_to_linreg(user):
    user.open(as_csv(**SUBJECTS))
    assert told(user) == "12 groups by Q7, 8 rows each"
    say(user, "Separate cases")
    assert (told(user), errors(user) == "cluster") == ("Separate cases, as you chose", False)
    say(user, "Grouped by", "Q7")
    assert (told(user), errors(user)) == ("12 groups by Q7, 8 rows each", "cluster")
    user.menu("undo")
    say(user, "Automatic")
    assert told(user) == "12 groups by Q7, 8 rows each"


def test_the_question_stands_beside_the_result_and_one_click_answers_it(user):
    user.open(as_csv(**STREAKS))
    assert "Are the rows in time order?" in user.screen()
    assert "x" in user.equation
    user.press_button("Yes, in time order")
    assert told(user) == "In time order, as you chose"
    assert "Are the rows in time order?" not in user.screen()
    user.menu("reload")
    assert told(user) == "In time order, as you chose"


def test_separate_cases_say_nothing_and_can_be_overruled_under_options(user):
    user.open(as_csv(x=X, y=X + NOISE))
    assert told(user) is None
    user.go("Model")
    user.option("The rows are", "In time order")
    assert told(user) == "In time order, as you chose"


def test_every_page_follows_a_year_and_its_quarters(user):
    user.open(as_csv(**in_parts("Quarter", 4)))
    assert told(user) == "96 quarters in order"
    assert {"Over time", "Next periods"} <= set(user.every_page())
