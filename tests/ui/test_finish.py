"""Language, theme, keyboard and accessibility."""

import json
import re

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QSlider,
    QSpinBox,
    QTextBrowser,
    QWidget,
)

from linreg_gui.ui.kit.theme import DARK
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.shell.manual import ManualDialog
from tests.helpers import values

SAME_IN_JAPANESE = {
    "Linreg",
    "Excel",
    "CSV",
    "xlsx",
    "JSON",
    "PDF",
    "HTML",
    "LaTeX",
    "RMSE",
    "VIF",
    "Adam",
    "Predict",
    "English",
    "Language",
}


def switch(user, action):
    old = user.window
    user.window.commands.actions[action].trigger()
    user.bot.waitUntil(lambda: user.window is not old)
    user.settle()


def visit_every_view(user):
    for place in range(6):
        user.menu(f"tab_{place}")
        yield
    user.menu("tab_0")
    for choice in user.space.compare.view_buttons.buttons():
        user.click(choice)
        yield


def test_nothing_is_left_in_english_after_switching_to_japanese(user):
    switch(user, "language_ja")
    user.menu("sample_rents")
    texts = {action.text() for action in user.window.menuBar().findChildren(QAction)}
    for _ in visit_every_view(user):
        for widget in user.window.findChildren(QWidget):
            if widget.isVisible():
                texts |= {widget.accessibleName(), re.sub("<.*?>", "", widget.toolTip())}
                texts |= {widget.text()} if isinstance(widget, QLabel | QAbstractButton) else set()
                texts |= {widget.toPlainText()} if isinstance(widget, QTextBrowser) else set()
    assert not set(re.findall("[A-Za-z]{3,}", " ".join(texts))) - SAME_IN_JAPANESE
    qt_dialog = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert qt_dialog.buttons()[0].text().startswith("キャンセル")


def test_language_and_numbers_follow_the_system(user, monkeypatch):
    user.open("a,y\n1,1000.5\n3,2000\n4,9000\n")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    switch(user, "language_system")
    user.click_cell(1, 0)
    user.type("2,5\n")
    assert values(user.document.table)["a"] == [1, 2.5, 4]
    assert user.space.result.equation.text().replace("\xa0", " ") == "y = −2.666,08 + 2.666,5 × a"
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("ja_JP"))
    switch(user, "language_system")
    assert user.space.result.heading.text() == "結果：正規方程式"


def test_the_dark_theme_reaches_the_plots_and_keeps_the_work(user):
    user.open()
    user.type("77\n")
    switch(user, "theme_dark")
    assert user.window.palette().color(QPalette.ColorRole.Window).name() == DARK.window
    assert user.space.compare.view.cost.image().pixelColor(1, 1).name() == DARK.base
    assert user.window.isWindowModified()
    user.menu("undo")
    assert not user.window.isWindowModified()


def test_every_control_has_an_accessible_name(user):
    user.open()
    for _ in visit_every_view(user):
        for widget in user.window.findChildren(QWidget):
            is_control = isinstance(
                widget, QAbstractButton | QComboBox | QLineEdit | QSlider | QSpinBox | QAbstractItemView | Plot
            )
            is_part = isinstance(widget.parent(), QSpinBox | QAbstractItemView)
            if is_control and widget.isVisible() and not is_part:
                assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget


def test_the_main_job_by_keyboard_alone(user):
    control = Qt.KeyboardModifier.ControlModifier
    (user.folder / "k.csv").write_text("a,b,y\n1,5,3\n2,1,5\n4,4,9\n7,0,16\n")
    user.answers.append(user.folder / "k.csv")
    user.window.welcome.buttons[0].setFocus()
    user.key(Qt.Key.Key_O, control)
    for _ in range(3):
        user.key(Qt.Key.Key_F6)
    user.type("\t")
    user.key(Qt.Key.Key_Space)
    user.key(Qt.Key.Key_F5)
    user.answers.append(user.folder / "k.json")
    user.key(Qt.Key.Key_E, control | Qt.KeyboardModifier.ShiftModifier)
    summary = json.loads((user.folder / "k.json").read_text())
    assert (summary["solver"], [term["term"] for term in summary["coefficients"]]) == ("gd", ["(intercept)", "b"])


def test_actions_are_enabled_only_when_they_can_work(user):
    def enabled():
        return {name for name, action in user.window.commands.actions.items() if action.isEnabled()}

    assert {name.split("_")[0] for name in enabled()} == {
        "blank",
        "open",
        "sample",
        "paste",
        "quit",
        "theme",
        "language",
        "manual",
        "about",
    }
    user.open()
    assert user.window.commands.actions.keys() - enabled() == {"undo", "redo", "stop"}


def test_the_layout_is_remembered(user):
    user.open()
    splitter = user.space.result.parent()
    splitter.moveSplitter(420, 1)
    share = splitter.sizes()[0] / sum(splitter.sizes())
    switch(user, "theme_light")
    user.window.resize(1366, 740)
    user.settle()
    sizes = user.space.result.parent().sizes()
    assert sizes[0] / sum(sizes) == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize(("language", "word"), [("en", "Gradient descent"), ("ja", "最急降下法")])
def test_the_manual_opens_offline(user, language, word):
    switch(user, f"language_{language}")
    user.menu("manual")
    dialog = user.window.findChild(ManualDialog)
    assert word in dialog.pages.toPlainText()
    dialog.close()


@pytest.mark.parametrize("action", ["theme_dark", "language_ja"])
def test_a_change_of_theme_or_language_loses_nothing(user, action):
    def state():
        space, cost = user.space, user.space.compare.view.cost
        table = (
            space.table.areas,
            space.table.current_cell,
            space.table.verticalScrollBar().value(),
            space.table.columnWidth(1),
        )
        return table, cost.view.viewRange(), space.solver.settings, space.compare.timeline.slider.value()

    user.open()
    user.menu("tab_4")
    user.fill_in(user.space.predict.rows[0].field, "77.50")
    predicted = user.space.predict.value.text()
    user.menu("tab_0")
    user.click_cell(20, 0)
    user.click_cell(22, 2, Qt.KeyboardModifier.ShiftModifier)
    user.space.table.setColumnWidth(1, 201)
    user.choose(user.space.solver.solver, "Momentum")
    user.fill_in(user.space.solver.rate, "0.25")
    user.click(user.space.compare.timeline.back)
    user.scroll(user.space.compare.view.cost)
    before = state()
    switch(user, action)
    assert state() == before
    user.menu("tab_4")
    assert (user.space.predict.rows[0].field.text(), user.space.predict.value.text()) == ("77.50", predicted)
