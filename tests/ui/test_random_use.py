"""Seeded random use of the real window. docs/development.md tells how to make it longer, or replay a failure."""

import os
import random
from collections import Counter

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.app import release_memory
from tests.helpers import values
from tests.ui.random_use import RandomUse, Step

ACTIONS = int(os.environ.get("LINREG_RANDOM_ACTIONS", "400"))


def test_random_use(user, monkeypatch, qtbot):
    use, rng = RandomUse(user, monkeypatch), random.Random(int(os.environ.get("LINREG_RANDOM_SEED", "0")))
    replayed = [Step.parse(word) for word in os.environ.get("LINREG_RANDOM_REPLAY", "").split()]
    sizes, at_first = [], len(QApplication.allWidgets())
    with qtbot.captureExceptions() as raised:
        try:
            for done, step in enumerate(replayed or (use.next_step(rng) for _ in range(ACTIONS)), 1):
                use.take(step)
                if raised:
                    raise raised[0][1]
                if done % (ACTIONS // 10) == 0:
                    # Tests run without the timer from which the app does this.
                    release_memory()
                    sizes.append((psutil.Process().memory_info().rss >> 20, len(QApplication.allWidgets())))
        except BaseException:
            print(f"LINREG_RANDOM_REPLAY='{' '.join(map(str, use.taken))}'")
            raise
    print("MB and widgets:", sizes, "results compared:", use.compared)
    if not replayed:
        assert use.compared > ACTIONS / 20
        assert min(size for size, _ in sizes[-3:]) < max(size for size, _ in sizes[:5]) + 80
        # A window with every page and form built has about 3,000.
        assert min(count for _, count in sizes[-3:]) < 3500
        use.restart()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        release_memory()
        left = Counter(type(widget.window()).__name__ for widget in QApplication.allWidgets())
        assert left.total() < at_first + 100, left


def test_the_printed_sequence_leads_to_the_same_project(user, monkeypatch):
    def end_of(steps):
        use = RandomUse(user, monkeypatch)
        use.start_afresh()
        for step in steps(use):
            use.take(step)
        use.check()
        return " ".join(map(str, use.taken)), values(user.document.table), user.document.project.spec

    rng = random.Random(3)
    printed, *first = end_of(lambda use: (use.next_step(rng)._replace(waits=True) for _ in range(40)))
    assert end_of(lambda _: map(Step.parse, printed.split())) == (printed, *first)
