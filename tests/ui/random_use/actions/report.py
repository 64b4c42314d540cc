"""Putting answers into the report, and arranging it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget

from linreg_gui.state.view import Page
from linreg_gui.ui.kit.page_menu import report_command
from linreg_gui.ui.kit.pages import PARTS
from tests.data.test_edits import TYPED
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import require

PAGES_WITH_ANSWERS = ["explore", *PARTS[Page.MODEL], *PARTS[Page.PREDICT], "questions"]


def _go_to_an_answer(hands):
    """The one in sight, if there is one."""
    hands.settle()
    hands.close_dialogs()
    if hands.window.workspace.visible_section_page() is None or hands.rng.random() < 0.5:
        hands.go(*PAGES_WITH_ANSWERS)
    # The buttons under a page follow it at the next turn of the event loop.
    hands.settle()


@action(6)
def toggle_in_report(hands):
    _go_to_an_answer(hands)
    before = hands.project.report
    hands.press(report_command(bool(hands.page().is_in_report())))
    require(hands.project.report != before)


@action(0.7)
def copy_answer(hands):
    _go_to_an_answer(hands)
    hands.press("Copy the answer")


@action(0.7)
def arrange_report(hands):
    hands.go("overview")
    before = hands.project.report
    hands.command_with("report", None)
    sections = hands.any(QListWidget, "Sections")
    for _ in range(2):
        hands.click_item(sections)
        hands.press("Move up", "Move down", "Remove")
    hands.bot.keyClick(sections, Qt.Key.Key_Space)
    hands.fill_in(hands.any(QLineEdit, "Title"), hands.rng.choice(TYPED))
    hands.press("Close", "Close", "Save…", "Save with the Excel workbook…")
    require(hands.project.report.order != before.order)
