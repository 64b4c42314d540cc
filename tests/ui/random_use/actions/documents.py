"""Opening, and starting the app again."""

from PySide6.QtWidgets import QApplication

from linreg_gui.ui.shell.idle import build_when_idle
from linreg_gui.ui.shell.session import Session
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.tables import AWKWARD, ORDINARY, RICHEST, WORKBOOK


@action(1)
def open_ordinary(hands):
    hands.open(hands.tables[hands.rng.choice([*ORDINARY, RICHEST, WORKBOOK])])


@action(0.5)
def open_awkward(hands):
    hands.open(hands.tables[hands.rng.choice(list(AWKWARD))])


@action(0.2)
def restart(hands):
    """Close in the middle of a run."""
    hands.window.finish_typing()
    hands.settle()
    hands.command("run")
    new_window(hands.user)
    build_when_idle(hands.window)


def new_window(user):
    user.window.may_close = True
    assert user.window.close()
    user.window.deleteLater()
    user.session.deleteLater()
    user.session = Session(QApplication.instance())
    user.document = user.session.document
