"""What New rows keeps when another file or another project is opened."""

from linreg_gui.export.section_text import section_text
from linreg_gui.ui.predict.new_rows import NewRowsPage
from tests.helpers import as_csv, flats

LISTINGS = "Area,Age,Ward\n50,3,East\n80,4,West\n"


def test_an_answer_in_the_report_is_not_replaced_or_removed_unasked(user):
    user.open()
    first, second = user.folder / "march.csv", user.folder / "april.csv"
    for path in (first, second):
        path.write_text(LISTINGS)
    user.menu("other_file", first)
    user.press_button("Add to the report")
    user.menu("other_file", second, None)
    assert "march.csv" in user.asked[-1] and "april.csv" in user.asked[-1]
    user.press_button("Remove the file", None)
    page = user.window.findChild(NewRowsPage)
    assert page.section.title == "Predictions for new rows (march.csv)"
    user.menu("other_file", second, "replace")
    assert page.section.title == "Predictions for new rows (april.csv)"


def test_the_next_project_starts_with_fresh_controls(user):
    with_blanks = as_csv(**flats()) + "30,20,East,\n90,5,North,\n"
    user.open(with_blanks)
    user.go("Predict", "New rows")
    user.choose(user.see("Order of the rows"), "Highest prediction first")
    user.go("Model", "Models")
    user.choose(user.see("Beside each coefficient"), "95% interval")
    user.open(with_blanks, "other.csv")
    user.go("Predict", "New rows")
    assert user.window.findChild(NewRowsPage).question().details["order"] == "as_given"
    user.go("Model", "Models")
    assert user.see("Beside each coefficient").currentText() == "Standard error"


def test_what_was_noticed_in_the_file_is_still_said_after_reopening(user):
    user.open()
    (user.folder / "march.csv").write_text("Listings for March\n\n" + LISTINGS)
    user.menu("other_file", user.folder / "march.csv")
    page = user.window.findChild(NewRowsPage)
    before = section_text(page.section)
    user.menu("save", user.folder / "flats.linreg")
    user.menu("open", user.folder / "flats.linreg")
    user.go("Predict", "New rows")
    assert "taken as a title" in before and section_text(page.section) == before
