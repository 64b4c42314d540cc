"""The window's commands. Each is driven, unless it is excused here."""

from PySide6.QtGui import QGuiApplication

from tests.ui.random_use.tables import ORDINARY

EXCUSED = {
    "quit": "It would end the run. The action `restart` closes the window.",
    "about": "Its message box waits for a real mouse.",
}
# What makes a command possible that seldom is.
_LEAD_UPS = {"undo": ["insert_above"], "redo": ["insert_above", "undo"], "stop": ["run"], "clear_runs": ["run"]}
_COPIED = ["", "5", "1\t2\n3\tq\n", '"', ORDINARY["flats.csv"]]


def driven_commands(window):
    return [str(name) for name in window.commands.actions if name not in EXCUSED]


def give_command(hands, name):
    QGuiApplication.clipboard().setText(hands.rng.choice(_COPIED))
    if not hands.window.commands.actions[name].isEnabled():
        for earlier in _LEAD_UPS.get(name, ()):
            hands.command(earlier)
    hands.command(name)
