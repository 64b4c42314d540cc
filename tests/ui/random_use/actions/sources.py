"""Further sheets and files, and the steps that they make."""

from PySide6.QtWidgets import QDialog

from tests.ui.random_use.actions.anywhere import confirm, play_in_dialog
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import on_top, require
from tests.ui.random_use.tables import write_lookup, write_similar


def _confirm_step(hands, fewest_moves=0):
    before = hands.project.steps
    play_in_dialog(hands, hands.rng.choice([fewest_moves, fewest_moves, 2]))
    confirm(hands)
    require(not on_top(QDialog) and hands.project.steps != before)


@action(1.5)
def look_up(hands):
    hands.go("sources")
    hands.command_with("add_columns", write_lookup(hands.document.table, hands.user.folder / "staff.csv", hands.rng))
    _confirm_step(hands)


@action(1.5)
def add_rows(hands):
    hands.go("sources")
    path = hands.user.folder / hands.rng.choice(["may.csv", "june.csv"])
    hands.command_with("add_rows", write_similar(hands.document.table, path, hands.rng, hands.rng.random() < 0.2))
    _confirm_step(hands)


@action(0.8)
def summarise(hands):
    hands.go("sources")
    hands.command_with("summarise", None)
    _confirm_step(hands)


@action(0.8)
def use_with_another_file(hands):
    hands.go("sources")
    before = hands.project.source
    hands.command_with("use_with", write_similar(hands.document.table, hands.user.folder / "next.csv", hands.rng))
    require(hands.project.source != before)


def _go_to_steps(hands):
    if not hands.project.steps:
        hands.rng.choice([look_up, add_rows, summarise])(hands)
    hands.go("sources")


@action(1.2)
def change_step(hands):
    _go_to_steps(hands)
    hands.press("Change…")
    hands.settle()
    _confirm_step(hands, fewest_moves=1)


@action(1.2)
def remove_step(hands):
    _go_to_steps(hands)
    before = hands.project.steps
    with hands.answers.going_ahead():
        hands.press("Remove")
        hands.settle()
    require(hands.project.steps != before)
