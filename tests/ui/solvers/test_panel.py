"""Momentum's β and the starting point, in the solver panel."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from linreg_gui.model.run import SolverSettings
from linreg_gui.ui.solvers import trial
from tests.helpers import as_csv, flats

DATA = flats()
TEXT = as_csv(Area=DATA["Area"], Age=DATA["Age"], Price=DATA["Price"])
ELSEWHERE = SolverSettings("momentum", carry=0.5, start=(0.0, 300.0, -40.0))
AWAY = "The next run starts from a point that you chose."


def with_momentum(user):
    user.open(TEXT)
    user.go("Solvers")
    user.choose(user.see("Solver"), "Momentum")


def selected(user):
    return user.document.project.model.selected_run.settings


def test_beta_is_there_only_for_momentum_and_never_on_overview(user):
    with_momentum(user)
    field, slider = user.see("Momentum (β)"), user.see("Momentum slider")
    user.fill_in(field, "0.25")
    user.go("Overview")
    assert not field.isVisible() and not slider.isVisible() and "β 0.25" in user.screen()
    user.go("Solvers")
    user.choose(user.see("Solver"), "Gradient descent")
    assert not field.isVisible() and not slider.isVisible()
    user.press_button("Run")
    assert selected(user) == SolverSettings("gd")


def test_the_stable_limit_follows_a_typed_beta(user):
    with_momentum(user)
    steepest = np.linalg.eigvalsh(np.corrcoef(DATA["Area"], DATA["Age"]) * 29 / 30).max(initial=1)
    for carry in (0, 0.9):
        user.fill_in(user.see("Momentum (β)"), f"{carry}\n")
        assert user.document.results.lab.run.carry == carry
        limit = float(user.screen().split("stable below ")[1].split()[0])
        assert limit == float(f"{2 * (1 + carry) / steepest:.3g}")


def test_the_keyboard_reaches_both_sliders_and_reworks_one_run(user):
    with_momentum(user)
    user.see("Step size (learning rate α)").setFocus()
    unfocused = {slider: slider.grab().toImage().pixel(20, 0) for slider in user.visible(QSlider)}
    for name in ("Learning rate slider", "Momentum (β)", "Momentum slider"):
        user.key(Qt.Key.Key_Tab)
        control = user.see(name)
        assert control.hasFocus()
        assert control.grab().toImage().pixel(20, 0) != unfocused.get(control)
    for key, carry in ((Qt.Key.Key_End, 0.999), (Qt.Key.Key_Home, 0), (Qt.Key.Key_PageUp, 0.369)):
        user.key(key)
        user.bot.waitUntil(lambda carry=carry: bool(user.document.finished) and selected(user).carry == carry)
        assert user.document.results.lab.run.carry == carry
    assert len(user.document.project.model.runs) == 3


def test_a_dragged_run_never_leaves_the_plots_and_ends_where_the_slider_does(user, monkeypatch):
    monkeypatch.setattr(trial, "_PATIENCE_MILLISECONDS", 60_000)
    with_momentum(user)
    slider, complete = user.see("Momentum slider"), []
    user.document.results_changed.connect(lambda: complete.append(user.document.finished is not None))
    slider.setSliderDown(True)
    for place in (20, 30, 50):
        slider.setSliderPosition(place)
    user.bot.waitUntil(lambda: selected(user).carry == 0.9)
    assert complete and all(complete)


def test_a_slow_run_is_left_to_the_document(user, monkeypatch):
    monkeypatch.setattr(trial, "_PATIENCE_MILLISECONDS", 0)
    with_momentum(user)
    user.see("Momentum slider").setValue(50)
    user.bot.waitUntil(lambda: bool(user.document.finished) and user.document.results.lab.run.carry == 0.9)


def test_loaded_settings_keep_their_start_and_beta_until_the_way_back_is_taken(user):
    with_momentum(user)
    assert AWAY not in user.screen()
    user.document.run(ELSEWHERE)
    user.settle()
    user.press_button("Manage")
    user.pick("Load its settings")
    user.switch("theme_dark")
    user.press_button("Run")
    assert selected(user) == ELSEWHERE and AWAY in user.screen()
    user.press_button("Start at zero")
    user.press_button("Run")
    assert selected(user) == SolverSettings("momentum", carry=0.5) and AWAY not in user.screen()


def test_a_start_belongs_to_its_scaling_and_its_table(user):
    with_momentum(user)
    user.document.settings_recalled.emit(ELSEWHERE)
    user.choose(user.see("Scaling"), "Range")
    user.press_button("Run")
    assert selected(user).start == () and AWAY not in user.screen()
    user.open(name="other.csv")
    user.press_button("Run")
    assert selected(user) == SolverSettings("gd")
