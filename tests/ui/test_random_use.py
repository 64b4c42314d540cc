"""Seeded random use of the real window. docs/development.md tells how to make it longer, or replay a failure."""

import faulthandler
import os
import random
from collections import Counter
from itertools import islice

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.app import release_memory
from tests.calc import HAS_CALC
from tests.helpers import values
from tests.ui.random_use import waiting
from tests.ui.random_use.actions.documents import new_window
from tests.ui.random_use.driver import Driver, Step
from tests.ui.random_use.tables import RICHEST

ACTIONS = int(os.environ.get("LINREG_RANDOM_ACTIONS", "250"))
SEED = int(os.environ.get("LINREG_RANDOM_SEED", "0"))
REPLAYED = [Step.parse(word) for word in os.environ.get("LINREG_RANDOM_REPLAY", "").split()]


def test_random_use(user, monkeypatch, qtbot):
    # A long run would pass for a hung test.
    faulthandler.cancel_dump_traceback_later()
    driver, sizes, at_first = Driver(user, monkeypatch), [], len(QApplication.allWidgets())
    with qtbot.captureExceptions() as raised:
        try:
            driver.hands.open(driver.hands.tables[RICHEST])
            for done, step in enumerate(REPLAYED or islice(driver.random_steps(random.Random(SEED)), ACTIONS), 1):
                driver.take(step)
                if raised:
                    raise raised[0][1]
                if done % (ACTIONS // 10) == 0:
                    # Tests run without the timer from which the app does this.
                    release_memory()
                    sizes.append((psutil.Process().memory_info().rss >> 20, len(QApplication.allWidgets())))
            if HAS_CALC:
                print("Recalculated predictions and bounds:", driver.checks.workbooks.recalculate())
        except BaseException:
            print(f"LINREG_RANDOM_REPLAY='{' '.join(map(str, driver.taken))}'")
            raise
    print("MB and widgets:", sizes)
    print("Compared:", dict(driver.checks.compared))
    print("Tried, and never reached:", [name for name, count in driver.reached.items() if not count])
    if not REPLAYED:
        assert driver.checks.compared["result"] > ACTIONS / 20
        assert min(size for size, _ in sizes[-3:]) < max(size for size, _ in sizes[:5]) + 80
        # A window with every page and form built has up to 3,900.
        assert min(count for _, count in sizes[-3:]) < 4400
        driver.hands.settle()
        new_window(user)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        release_memory()
        left = Counter(type(widget.window()).__name__ for widget in QApplication.allWidgets())
        assert left.total() < at_first + 100, left


def test_the_printed_sequence_leads_to_the_same_project(user, monkeypatch):
    # A run that was stopped has other buttons than one that has ended.
    monkeypatch.setattr(waiting, "PATIENCE_WITH_RUNS", 30)
    monkeypatch.setattr(waiting, "PATIENCE_WITH_QUESTIONS", 30)

    def end_of(steps):
        driver = Driver(user, monkeypatch)
        driver.start_afresh()
        for step in steps(driver):
            driver.take(step)
        driver.hands.settle()
        return " ".join(map(str, driver.taken)), values(user.document.table), user.document.project.spec

    def patient_steps(driver):
        return (step._replace(waits=True) for step in islice(driver.random_steps(random.Random(3)), 25))

    printed, *first = end_of(patient_steps)
    assert end_of(lambda _: map(Step.parse, printed.split())) == (printed, *first)
