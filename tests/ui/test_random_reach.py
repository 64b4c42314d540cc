"""The random driver reaches what it claims to. A new command must be driven, or excused in `random_use/commands.py`."""

import pytest

from linreg_gui.model.families import FAMILIES
from linreg_gui.wording.family_names import FAMILY_NAMES
from tests.calc import needs_calc
from tests.ui.random_use.actions import ACTIONS
from tests.ui.random_use.actions.model import pick_option
from tests.ui.random_use.commands import EXCUSED, driven_commands
from tests.ui.random_use.driver import COMMAND, Driver, Step
from tests.ui.random_use.tables import AMOUNT, COUNT, RICHEST, YES_OR_NO

_ATTEMPTS = 12


@pytest.fixture
def driver(user, monkeypatch):
    made = Driver(user, monkeypatch)
    made.hands.open(made.hands.tables[RICHEST])
    return made


def reaches(driver, name):
    """From where the last step has left the window, or else from any page with the table as it was."""
    for seed in range(1, _ATTEMPTS):
        if driver.take(Step(name, seed)):
            return True
        driver.hands.open(driver.hands.tables[RICHEST])
        driver.take(Step("page", seed))
    return False


def entries_of(menu):
    for entry in menu.actions():
        if entry.menu():
            yield from entries_of(entry.menu())
        elif not entry.isSeparator():
            yield entry


def test_every_command_is_driven_or_excused(driver):
    window = driver.hands.window
    commands = window.commands.actions
    assert [entry.text() for entry in entries_of(window.menuBar()) if entry not in commands.values()] == []
    assert set(EXCUSED) <= set(commands)
    assert [name for name in driven_commands(window) if not reaches(driver, COMMAND + name)] == []


def test_every_action_reaches_its_control(driver):
    assert [name for name in ACTIONS if not reaches(driver, name)] == []


@needs_calc
def test_every_family_is_the_same_on_screen_in_the_project_and_in_the_workbook(driver):
    hands = driver.hands
    hands.open(hands.tables["customers.csv"])
    targets = {"linear": AMOUNT, "log": AMOUNT, "poisson": COUNT, "logistic": YES_OR_NO, "linear_chance": YES_OR_NO}
    assert set(targets) == set(FAMILIES)
    for family, target in targets.items():
        hands.predict(target)
        pick_option(hands, "Kind of model", FAMILY_NAMES[family])
        for name in ("predict_file", "keep_case", "what_if"):
            driver.take(Step(name, len(driver.taken)))
            hands.settle()
            hands.page().toggle_in_report()
        assert driver.take(Step("hand_over", 0))
        assert driver.checks.compared[f"workbook, {family}"] == 1
    assert driver.checks.workbooks.recalculate() == 3 * len(targets)
