"""Choosing the model, and reading it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QListView, QSlider, QTableView

from linreg_gui.fitting.estimators.trials import tried_fixes
from tests.ui.random_use.actions.registry import action
from tests.ui.random_use.hands import require
from tests.ui.random_use.tables import AMOUNT, COUNT, YES_OR_NO


def pick_option(hands, *path):
    hands.command("statistics")
    hands.press("Options")
    hands.pick(*path)


@action(3)
def tick_feature(hands):
    hands.command("overview")
    features = hands.any(QListView, "From (features)")
    features.setCurrentIndex(features.model().index(hands.rng.randrange(features.model().rowCount() + 1)))
    hands.bot.keyClick(features, Qt.Key.Key_Space)


@action(4)
def add_term(hands):
    hands.command("overview")
    hands.press("Add terms")
    hands.pick()


@action(4)
def option(hands):
    pick_option(hands)


@action(4)
def kind_of_model(hands):
    hands.predict(hands.rng.choice([YES_OR_NO, COUNT, AMOUNT]))
    pick_option(hands, "Kind of model")


@action(1.5)
def say_what_rows_are(hands):
    hands.settle()
    hands.close_dialogs()
    link = hands.window.source_bar.rows_are
    require(link.isVisible())
    link.click()
    hands.pick()


@action(2)
def follow_tried_advice(hands):
    hands.go("overview", "check", "explain")
    labels = {fix.label for fix, _ in tried_fixes(require(hands.document.fresh).exact)}
    offers = [offer for offer in hands.usable(QAbstractButton) if offer.text().startswith(tuple(labels))]
    hands.rng.choice(require(offers)).click()


@action(1.5)
def move_threshold(hands):
    hands.predict(YES_OR_NO)
    hands.go("ranking")
    hands.slide(hands.any(QSlider, "Threshold"))


@action(1)
def nest_models(hands):
    hands.go("models")
    before = hands.project.models
    hands.press("Nested models…")
    columns = hands.any(QTableView, "Columns of each model")
    for step in range(2):
        hands.click_item(columns, column=step)
    hands.press("Build the models")
    require(hands.project.models != before)


@action(1)
def switch_model(hands):
    hands.go("models")
    hands.click_item(hands.any(QListView, "Models"))


@action(0.7)
def take_better_model(hands):
    hands.settle()
    hands.command("improve")
    hands.go("models")
    hands.press("Use this model")
