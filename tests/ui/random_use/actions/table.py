"""Working in the table."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QTableView

from tests.data.test_edits import TYPED
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import require


def table_view(hands):
    hands.command(hands.rng.choice(["overview", "table"]))
    return hands.window.workspace.sheet.table


def go_to_any_cell(hands):
    view, table = table_view(hands), hands.document.table
    view.go_to(hands.rng.randrange(len(table)), hands.rng.randrange(len(table.columns)))
    return view


@action(10)
def type_in_cell(hands):
    view = go_to_any_cell(hands)
    hands.bot.keyClick(view, Qt.Key.Key_F2)
    editor = require(view.indexWidget(view.currentIndex()))
    editor.setText(hands.rng.choice([*TYPED, *map(str, range(20))]))
    hands.bot.keyClick(editor, hands.rng.choice([Qt.Key.Key_Return, Qt.Key.Key_Tab, Qt.Key.Key_Escape]))


@action(3)
def select(hands):
    area = table_view(hands).viewport()
    for modifier in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
        where = QPoint(hands.rng.randrange(400), hands.rng.randrange(150))
        hands.bot.mouseClick(area, Qt.MouseButton.LeftButton, modifier, where)


@action(4)
def column_menu(hands):
    view, position = table_view(hands), hands.rng.randrange(len(hands.document.table.columns))
    view.scrollTo(view.model().index(0, position))
    header = view.header
    arrow = QPoint(header.sectionViewportPosition(position) + header.sectionSize(position) - 12, 10)
    hands.bot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=arrow)
    hands.pick()


@action(1.5)
def give_role(hands):
    hands.column_menu(hands.rng.randrange(len(hands.document.table.columns)))
    hands.pick("This column holds")


@action(1.5)
def sort_by_prediction(hands):
    hands.go("table")
    hands.column_menu(hands.document.table.positions[require(hands.document.fresh).sample.target.key])
    hands.pick(hands.rng.choice(["Furthest below its prediction first", "Furthest above its prediction first"]))
    hands.settle()
    header = hands.any(QTableView, "Predicted and Difference").horizontalHeader()
    heading = QPoint(header.sectionViewportPosition(hands.rng.randrange(2)) + 10, 10)
    hands.bot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=heading)
