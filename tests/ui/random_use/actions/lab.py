"""The solvers' lab."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider

from linreg_gui.model.run import DESCENT
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.plots.start_handle import StartHandle
from linreg_gui.ui.solvers.rate_slider import RateSlider
from linreg_gui.wording.questions import QUESTIONS
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import require

_START_KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_0]


def _choose_solver(hands, name):
    hands.go("compare", "landscape")
    solvers = hands.any(QComboBox, "Solver")
    hands.choose(solvers, solvers.findData(name))
    hands.settle()


@action(1)
def follow_up_question(hands):
    """With a button under its answer, such as the one that adds its runs."""
    hands.go(*(question.command for question in QUESTIONS))
    reasons = hands.usable(MessageLine, within=hands.page())
    offers = [offer for reason in reasons for offer in hands.usable(QAbstractButton, within=reason)]
    hands.rng.choice(require(offers)).click()


@action(1.5)
def drag_start(hands):
    hands.go("compare", "landscape")
    handle = hands.any(StartHandle)
    hands.bot.mousePress(handle, Qt.MouseButton.LeftButton)
    for _ in range(2):
        hands.bot.mouseMove(handle, QPoint(hands.rng.randint(-60, 60), hands.rng.randint(-60, 60)))
    hands.bot.mouseRelease(handle, Qt.MouseButton.LeftButton)
    require(any(run.settings.start for run in hands.project.model.runs))


@action(1)
def nudge_start(hands):
    hands.go("compare", "landscape")
    hands.bot.keyClick(hands.any(StartHandle), hands.rng.choice(_START_KEYS))


@action(1)
def slide_momentum(hands):
    _choose_solver(hands, "momentum")
    hands.slide(hands.any(QSlider, "Momentum slider"))


@action(1)
def slide_step_size(hands):
    _choose_solver(hands, hands.rng.choice([DESCENT, "momentum", "adam"]))
    hands.slide(hands.any(RateSlider))
