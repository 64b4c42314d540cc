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
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QListView,
    QPushButton,
    QSlider,
    QSpinBox,
    QSplitter,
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
    "Word",
    "PowerPoint",
    "Predict",
    "English",
    "Language",
    "pinv",
    "theta",
    "max",
    "min",
    "Esc",
    "Ctrl",
}


def test_nothing_is_left_in_english_after_switching_to_japanese(user):
    user.switch("language_ja")
    user.menu("sample_rents")
    texts = {action.text() for action in user.window.menuBar().findChildren(QAction)}
    for _ in user.every_page():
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
    user.switch("language_system")
    user.click_cell(1, 0)
    user.type("2,5\n")
    assert values(user.document.table)["a"] == [1, 2.5, 4]
    assert user.equation == "y = −2.666,08 + 2.666,5 × a"
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("ja_JP"))
    user.switch("language_system")
    assert "3行中3行を使用" in user.screen()


def test_the_dark_theme_reaches_the_plots_and_keeps_the_work(user):
    user.open()
    user.type("77\n")
    user.switch("theme_dark")
    assert user.window.palette().color(QPalette.ColorRole.Window).name() == DARK.window
    assert user.see("Cost of each run").grab().toImage().pixelColor(3, 30).name() == DARK.base
    assert user.window.isWindowModified()
    user.menu("undo")
    assert not user.window.isWindowModified()


def test_every_control_has_an_accessible_name(user):
    user.open()
    for _ in user.every_page():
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
    user.visible(QPushButton)[0].setFocus()
    user.key(Qt.Key.Key_O, control)
    while not user.see("Predict (target)").hasFocus():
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
        "read",
        "quit",
        "theme",
        "language",
        "more",
        "manual",
        "about",
    }
    user.open()
    assert user.window.commands.actions.keys() - enabled() == {"undo", "redo", "stop"}


def test_the_layout_is_remembered(user):
    user.open()
    splitter = user.visible(QSplitter)[-1]
    splitter.moveSplitter(420, 1)
    share = splitter.sizes()[0] / sum(splitter.sizes())
    user.switch("theme_light")
    sizes = user.visible(QSplitter)[-1].sizes()
    assert sizes[0] / sum(sizes) == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize(("language", "word"), [("en", "Gradient descent"), ("ja", "最急降下法")])
def test_the_manual_opens_offline(user, language, word):
    user.switch(f"language_{language}")
    user.menu("manual")
    dialog = user.window.findChild(ManualDialog)
    assert word in dialog.pages.toPlainText()
    dialog.close()


@pytest.mark.parametrize("action", ["theme_dark", "language_ja"])
def test_a_change_of_theme_or_language_loses_nothing(user, action, csv_file):
    def state():
        table = user.table
        cells = table.areas, table.current_cell, table.verticalScrollBar().value(), table.columnWidth(1)
        fields = [user.see(name).text() for name in ("Step size (learning rate α)", "Find in the table")]
        feature = user.see("From (features)", QListView).currentIndex().row()
        zoom = user.see("Cost of each run").view.viewRange()
        return cells, fields, feature, zoom, user.see("Solver").currentData(), len(user.visible(QDialog))

    user.open()
    user.go("Predict")
    user.fill_in(user.see("Area", QLineEdit), "77.50")
    predicted = user.see("Prediction").text()
    user.go("Solvers", "Compare")
    user.press_button("Step back")
    moment = user.see("Timeline").value()
    user.go("Overview")
    user.menu("find")
    user.type("West")
    user.see("From (features)", QListView).setCurrentIndex(user.see("From (features)", QListView).model().index(1))
    user.table.scrollToBottom()
    user.click_cell(20, 0)
    user.click_cell(22, 2, Qt.KeyboardModifier.ShiftModifier)
    user.table.setColumnWidth(1, 201)
    user.choose(user.see("Solver"), "Momentum")
    user.fill_in(user.see("Step size (learning rate α)"), "0.25")
    user.scroll(user.see("Cost of each run"))
    user.menu("manual")
    before = state()
    user.switch(action)
    user.bot.waitUntil(lambda: len(user.visible(QDialog)) == 1)
    assert state() == before
    for dialog in user.visible(QDialog):
        dialog.close()
    user.go("Solvers", "Compare")
    assert user.see("Timeline").value() == moment
    user.go("Predict")
    assert (user.see("Area", QLineEdit).text(), user.see("Prediction").text()) == ("77.50", predicted)
