"""Choosing the steps and taking them. Each has a seed of its own, so that a sequence can be replayed."""

import re
from collections import Counter
from typing import NamedTuple

from linreg_gui.ui.kit import preferences
from tests.ui.random_use import checks, waiting
from tests.ui.random_use.actions import ACTIONS, WEIGHTS
from tests.ui.random_use.actions.anywhere import work_through_dialogs
from tests.ui.random_use.actions.documents import new_window, open_ordinary
from tests.ui.random_use.commands import driven_commands, give_command
from tests.ui.random_use.hands import Hands, OutOfReach
from tests.ui.random_use.tables import RICHEST

COMMAND = "command/"
_WEIGHTS = {**WEIGHTS, **checks.WEIGHTS, COMMAND: 26}
_SHARE_THAT_HURRY = 0.4
# Painting takes half of the time, so the window is painted during one step in so many.
_STEPS_PER_PAINTED = 6


class Step(NamedTuple):
    name: str
    seed: int
    waits: bool = True
    """Until the background work is done. A step that found none waits when it is replayed."""

    def __str__(self):
        return f"{self.name}{':' if self.waits else '!'}{self.seed}"

    @classmethod
    def parse(cls, word):
        name, seed = re.split("[:!]", word)
        return cls(name, int(seed), ":" in word)


class Driver:
    def __init__(self, user, monkeypatch):
        self.hands = Hands(user, monkeypatch)
        self.checks = checks.Checks(self.hands)
        self.taken, self.reached = [], Counter()

    def start_afresh(self):
        # An earlier sequence may have folded the solver panel away, and so changed which buttons there are.
        preferences.remember("layout/solvers", "shown")
        new_window(self.hands.user)
        self.hands.open(self.hands.tables[RICHEST])

    def random_steps(self, rng):
        """The seed decides all but which of them overlap. Every command comes once before any comes twice."""
        commands = []
        while True:
            (name,) = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
            if name == COMMAND:
                if not commands:
                    commands = driven_commands(self.hands.window)
                    rng.shuffle(commands)
                name += commands.pop()
            hurries = rng.random() < _SHARE_THAT_HURRY
            yield Step(name, rng.randrange(10_000), not (hurries and waiting.is_busy(self.hands.user)))

    def take(self, step):
        """Whether it reached what it was after."""
        hands = self.hands
        self.taken.append(step)
        self.checks.step = len(self.taken)
        is_painted = step.seed % _STEPS_PER_PAINTED == 0
        hands.window.setUpdatesEnabled(False)
        if step.waits:
            hands.settle()
        hands.window.setUpdatesEnabled(is_painted)
        hands.rng.seed(step.seed)
        hands.answers.rng.seed(step.seed)
        work_through_dialogs(hands)
        if not hands.document.is_open:
            open_ordinary(hands)
        has_reached = self._act(step.name)
        work_through_dialogs(hands)
        waiting.pass_events()
        if hands.document.is_open and not is_painted:
            # A replay moves every plot at each turn of the event loop.
            hands.user.end_replay()
        self.reached[step.name] += has_reached
        return has_reached

    def _act(self, name):
        try:
            if name.startswith(COMMAND):
                give_command(self.hands, name.removeprefix(COMMAND))
            elif name in checks.WEIGHTS:
                getattr(self.checks, name)()
            else:
                ACTIONS[name](self.hands)
        except OutOfReach:
            return False
        return True
