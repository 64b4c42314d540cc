"""Using whichever control is in sight, so that a new one is reached before it has an action of its own."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QSlider,
)

from linreg_gui.state.view import Page
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.pages import PARTS
from tests.data.test_edits import TYPED
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import OutOfReach, on_top, require

_FORMULAS = ["[Ads]*2", "LN([Sales])", "LAG([Sales],1)", "[Ads]>3", "[a]/[b]", "IF("]
FIELD_TEXTS = [*TYPED, *map(str, range(9)), *_FORMULAS, "A1:C9"]
_MOST_MOVES_IN_DIALOGS = 8


@action(10)
def page(hands):
    hands.command(hands.rng.choice([*Page, *(part for parts in PARTS.values() for part in parts)]))


@action(16)
def button(hands):
    hands.click(hands.any(QAbstractButton))


@action(6)
def combo(hands):
    hands.choose(hands.any(QComboBox))


@action(4)
def field(hands):
    line = hands.any(QLineEdit)
    require(not line.isReadOnly())
    hands.fill_in(line, hands.rng.choice(FIELD_TEXTS))
    hands.bot.keyClick(line, Qt.Key.Key_Tab if on_top(QDialog) else Qt.Key.Key_Return)


@action(2)
def slider(hands):
    hands.slide(hands.any(QSlider))


@action(5)
def item(hands):
    """A click into a list, a table or a plot."""
    view = hands.any(QAbstractScrollArea)
    area = view.viewport()
    where = QPoint(hands.rng.choice([10, hands.rng.randrange(area.width() + 1)]), hands.rng.randrange(120))
    hands.bot.mouseClick(area, Qt.MouseButton.LeftButton, pos=where)
    if isinstance(view, ListingView) and hands.rng.random() < 0.3:
        hands.bot.mouseDClick(area, Qt.MouseButton.LeftButton, pos=where)


@action(2)
def right_click(hands):
    area = hands.any(QAbstractScrollArea).viewport()
    where = area.rect().center()
    QApplication.sendEvent(area, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, where, area.mapToGlobal(where)))
    require(on_top(QMenu))


def confirm(hands):
    hands.bot.keyClick(require(on_top(QDialog)), Qt.Key.Key_Return)


def play_in_dialog(hands, moves):
    """Without leaving it."""
    for _ in range(moves):
        require(on_top(QDialog))
        with suppress(OutOfReach):
            hands.rng.choice([combo, item, field])(hands)
        hands.settle()


def work_through_dialogs(hands):
    """And menus. None is open afterwards."""
    for _ in range(_MOST_MOVES_IN_DIALOGS):
        with suppress(OutOfReach):
            if on_top(QMenu):
                hands.pick()
            elif on_top(QDialog):
                hands.rng.choice([field, field, combo, item, button, confirm])(hands)
                hands.settle()
            else:
                return
    hands.close_dialogs()
