"""The solver lab with a yes/no target."""

import numpy as np

from tests.helpers import as_csv
from tests.ui.solvers.test_lab import open_lesson


def test_a_yes_no_target_has_its_own_lesson_landscape_and_race(user):
    random = np.random.default_rng(0)
    age, bill = random.normal([[40], [70]], [[9], [20]], (2, 200)).round(1)
    left = np.where(random.logistic(size=200) < (bill - 70) / 20 - (age - 40) / 10, "yes", "no")
    user.open(as_csv(Age=age, Bill=bill, Left=left))
    user.menu("question_newton")
    assert "Newton's method reaches the answer in 5 steps" in user.screen()
    user.press_button("Add these runs to mine")
    user.go("Solvers", "Landscape")
    user.bot.waitUntil(lambda: len(user.see("Cost landscape, scaled").trails) == 2)
    assert "can't settle above" in user.screen()
    open_lesson(user)
    assert "The S-curve" in user.screen() and user.see("Your rows, and the curve that predicts them")
