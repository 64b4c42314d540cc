"""The pages of Predict."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QSlider, QTableView

from linreg_gui.ui.predict.backwards import BackwardsPage
from linreg_gui.ui.predict.form import InputRow
from linreg_gui.ui.predict.future import FuturePage
from linreg_gui.ui.predict.match_picker import MatchPicker
from tests.ui.random_use.actions.anywhere import FIELD_TEXTS, confirm, play_in_dialog
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.actions.table import go_to_any_cell
from tests.ui.random_use.hands import require
from tests.ui.random_use.tables import write_similar


@action(3)
def what_if(hands):
    hands.go("what_if")
    line = hands.any(InputRow)
    if isinstance(line.field, QLineEdit) and hands.rng.random() < 0.3:
        hands.fill_in(line.field, hands.rng.choice(FIELD_TEXTS))
    elif slider := line.findChild(QSlider):
        hands.slide(slider)
    else:
        hands.choose(line.field)


@action(2.5)
def keep_case(hands):
    what_if(hands)
    before = hands.project.cases
    hands.press("Keep this case")
    require(hands.project.cases != before)


@action(2.5)
def manage_case(hands):
    if not hands.project.cases:
        keep_case(hands)
    hands.go("what_if")
    hands.click_item(hands.any(QTableView, "Cases compared"))
    hands.press("Recall", "Update", "Rename…", "Remove", "Make it the base", "Explain it")


@action(1)
def explain_case(hands):
    hands.go("why")
    hands.choose(hands.any(QComboBox, "Explain the prediction for"))


@action(1)
def explain_row(hands):
    go_to_any_cell(hands)
    hands.command("why_row")


@action(1.5)
def tick_contribution(hands):
    hands.go("contributions")
    columns = hands.any(QListWidget, within=hands.page())
    columns.setCurrentRow(hands.rng.randrange(require(columns.count())))
    hands.bot.keyClick(columns, Qt.Key.Key_Space)


def _predict_file(hands, respelt):
    hands.go("new_rows")
    path = write_similar(hands.document.table, hands.user.folder / "new rows.csv", hands.rng, respelt)
    hands.command_with("other_file", path)
    require(hands.project.other_rows)


@action(1.5)
def predict_file(hands):
    _predict_file(hands, respelt=False)


@action(1.5)
def match_new_rows(hands):
    _predict_file(hands, respelt=True)
    # The levels are asked about once the headings are matched.
    for _ in range(2):
        for box in hands.usable(QComboBox, within=hands.any(MatchPicker)):
            if hands.rng.random() < 0.2:
                hands.choose(box)
        hands.press("Use these matches")
        hands.settle()
        if not hands.usable(MatchPicker):
            return


@action(1)
def filter_for_new_rows(hands):
    hands.go("new_rows")
    hands.command("filter")
    play_in_dialog(hands, 3)
    confirm(hands)
    require(hands.project.spec.filter)


@action(2)
def use_new_rows(hands):
    if not hands.project.other_rows:
        predict_file(hands)
    hands.go("new_rows")
    hands.choose(hands.any(QComboBox, hands.rng.choice(["Rows to predict", "Order of the rows"])))
    hands.settle()
    hands.click_item(hands.any(QTableView, "New rows"))
    hands.press("Why this number?", "Save…", "Matches…", "Remove the file")


@action(1)
def read_back(hands):
    hands.go("backwards")
    actual = require(hands.document.fresh).sample.actual
    page = hands.window.workspace.visible_section_page()
    require(isinstance(page, BackwardsPage) and page.results)
    hands.fill_in(page.result, f"{hands.rng.choice(actual.tolist()) * 0.9:g}")


@action(1)
def plan_period(hands):
    hands.go("future")
    require(isinstance(hands.page(), FuturePage))
    periods = hands.page().listing
    hands.click_item(periods, column=periods.model().columnCount() - 1, twice=True)
    editor = require(periods.indexWidget(periods.currentIndex()))
    if isinstance(editor, QLineEdit):
        editor.setText(hands.rng.choice(FIELD_TEXTS))
    if hands.rng.random() < 0.8:
        hands.bot.keyClick(editor, Qt.Key.Key_Return)
