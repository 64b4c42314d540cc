"""The cost plot states its lesson, and agrees with the timeline."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.state.view import Across
from linreg_gui.ui.kit.theme import DARK, LIGHT
from linreg_gui.ui.plots.cost_axes import Progress
from tests.helpers import as_csv, flats, results_of

DATA = {name: flats()[name] for name in ("Area", "Age", "Price")}
TEXT = as_csv(**DATA)


def make_runs(user, *settings):
    user.open(TEXT)
    for chosen in settings:
        user.document.run(chosen)
        user.settle()
    user.end_replay()
    user.go("Solvers", "Compare")
    return user.see("Cost of each run")


def labels_of(plot):
    return {placed.label.name: placed.label.details for placed in plot.end_labels.placed if placed.label.name}


def test_each_curve_is_labelled_with_what_differs_and_how_it_ended(user):
    plot = make_runs(user, SolverSettings("gd", rate=0.01), SolverSettings("gd", rate=5))
    automatic, slow, _ = (run.iterations for _, run in user.document.results.lab.descents)
    assert labels_of(plot) == {
        "automatic α": f"{automatic} steps",
        "α 0.01": f"too small, {slow:,} steps",
        "α 5": "too large, diverged",
    }


def test_the_labels_of_twelve_runs_stay_apart_and_inside_the_plot(user):
    rates = [SolverSettings("gd", rate=rate) for rate in (0.01, 0.03, 0.1, 0.3, 5)]
    plot = make_runs(user, *rates, *(SolverSettings(solver, limit=40) for solver in list(ITERATIVE)[1:]))
    user.press_button("To the end")
    plot.toggle_size()
    user.settle()
    boxes = [placed.box for placed in plot.end_labels.placed]
    assert len(labels_of(plot)) == 12
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    assert all(plot.view.rect().contains(box) for box in boxes)


def test_the_normal_equation_races_in_work_and_time_but_has_no_steps(user):
    plot = make_runs(user)
    assert "Normal equation" not in [*labels_of(plot), *(name for _, name in plot.legend_entries())]
    user.choose(user.see("Horizontal axis"), "Passes over the data")
    xs, ys = plot.exact_curve.getData()
    prices = np.array(DATA["Price"], dtype=float)
    work = (30 * 3**2 + 3**3) / (30 * 3)
    np.testing.assert_allclose(xs, [0, work, work])
    np.testing.assert_allclose(ys, [np.mean(prices**2) / 2] * 2 + [user.document.results.lab.minimum_cost])
    assert labels_of(plot)["Normal equation"] == "the work of 3 steps"
    user.choose(user.see("Horizontal axis"), "Time (ms)")
    assert labels_of(plot)["Normal equation"].endswith("s")


def test_the_timeline_the_axis_the_labels_and_the_read_out_have_one_unit(user):
    plot = make_runs(user, SolverSettings("sgd", limit=60))
    trail = plot.trails[1]
    assert trail.xs[-1] == 60 and "Pass 60 of 60" in user.screen()
    assert plot.axes["bottom"].labelText.startswith("Passes")
    assert all(details.endswith("passes") for details in labels_of(plot).values())
    plot.scene().sigMouseMoved.emit(plot.view.mapViewToScene(QPointF(trail.xs[-1], trail.ys[-1])))
    assert "Pass 60:" in plot.heading


def test_a_diverged_run_shows_its_predictions_going_astray(user):
    make_runs(user, SolverSettings("gd", ScalingKind.NONE, rate=0.1))
    plot = user.see("Predictions")
    x = np.column_stack([np.ones(30), DATA["Area"], DATA["Age"]])
    np.testing.assert_allclose(plot.ys, x @ (0.1 * x.T @ DATA["Price"] / 30))
    bottom, top = plot.view.viewRange()[1]
    assert bottom < plot.ys.min() < plot.ys.max() < top
    assert "Step 1: already this far off" in plot.heading


def test_tab_reaches_every_control_of_the_timeline_and_the_focus_shows(user):
    make_runs(user)
    user.window.activateWindow()
    names = ["To the start", "Step back", "Play or pause", "Step forward", "To the end", "Timeline", "Playback speed"]
    controls = [user.see(name) for name in names]
    unfocused = [control.grab().toImage() for control in controls]
    controls[0].setFocus(Qt.FocusReason.TabFocusReason)
    user.bot.waitUntil(controls[0].hasFocus)
    for control, before in zip(controls, unfocused, strict=True):
        assert QApplication.focusWidget() is control and control.grab().toImage() != before
        user.key(Qt.Key.Key_Tab)


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_twelve_runs_and_the_exact_one_have_colours_of_their_own(colours):
    shades = [np.array(QColor(colours.run_colour(run_id)).getRgb()[:3]) for run_id in range(13)]
    assert min(np.linalg.norm(first - second) for first, second in combinations(shades, 2)) > 40


def test_lasso_is_timed_under_its_own_name_and_has_no_count_of_work(user):
    user.open(TEXT)
    user.go("Model")
    user.option("Penalty", "Lasso")
    user.go("Solvers", "Compare")
    plot = user.see("Cost of each run")
    user.choose(user.see("Horizontal axis"), "Passes over the data")
    assert list(labels_of(plot)) == ["Gradient descent"] and not plot.exact_curve.isVisible()
    user.choose(user.see("Horizontal axis"), "Time (ms)")
    assert set(labels_of(plot)) == {"Exact lasso", "Gradient descent"}


def test_a_long_pass_over_the_rows_is_left_off_the_time_axis():
    lab = results_of(TEXT).lab
    vars(lab._problem).update(pass_seconds=5.0, _surfaces={})
    slow = lab.with_runs({kept.settings: lab.made(kept.settings) for kept in lab.model.runs})
    progress, descent = Progress(slow, Across.TIME), slow.descents[0][1]
    x = progress.coordinates()
    end = 10 ** x.of_runs[0][-1] if x.is_log else x.of_runs[0][-1]
    assert end == pytest.approx(1000 * (descent.seconds - 5))
    assert progress.name.endswith("5 s") and progress.amount(descent).startswith("5 s + ")
