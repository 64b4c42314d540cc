"""The landscapes show each run where it walked, and their starts can be moved."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from linreg_gui.model.run import SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.ui.plots.clipping import clipped_line, clipped_shape, cut_off, is_inside
from linreg_gui.ui.plots.landscape import LandscapePlot
from tests.helpers import as_csv, flats
from tests.landscapes import lab_of, random_table

DATA = flats()
TEXT = as_csv(Size=DATA["Area"] * 30, Age=DATA["Age"], Price=DATA["Price"])
LEFT = Qt.MouseButton.LeftButton
BOX = (-1, 1), (-1, 1)


def landscapes(user, *runs):
    user.open(TEXT)
    user.go("Solvers", "Landscape")
    for settings in runs:
        user.document.run(settings)
        user.settle()
    user.end_replay()
    return user.see("Cost landscape, unscaled"), user.see("Cost landscape, scaled")


def starts(user):
    return [kept.settings.start for kept in user.document.project.model.runs]


def number_in(text):
    return float(re.search(r"([\d,.]+) times", text)[1].replace(",", ""))


def test_an_unscaled_run_zigzags_in_its_own_panel_which_says_how_it_is_stretched(user):
    unscaled, scaled = landscapes(user)
    assert (len(unscaled.trails), len(scaled.trails)) == (0, 1)
    user.press_button("Run gradient descent here")
    user.end_replay()
    assert (len(unscaled.trails), len(scaled.trails)) == (1, 1)
    trail, inset = unscaled.trails[0], unscaled.magnifier
    sides = np.sign(trail.ys[:10] - unscaled.landscape.minimum[1])
    assert (sides[1:] == -sides[:-1]).all()
    pixel_width, pixel_height = unscaled.view.viewPixelSize()
    assert number_in(unscaled.labels.footnote) == pytest.approx(pixel_width / pixel_height, rel=0.01)
    step = trail.xs[1] - trail.xs[0]
    pixels_in_inset = step / np.ptp(inset.magnified[0]) * inset.area().width()
    assert pixels_in_inset > 8
    assert number_in(inset.caption) == pytest.approx(pixels_in_inset / (step / pixel_width), rel=0.06)
    assert scaled.magnifier.magnified is None
    assert not scaled.labels.footnote


def test_a_third_scaling_gets_a_panel_of_its_own(user):
    _, scaled = landscapes(user, SolverSettings("gd", ScalingKind.RANGE))
    assert len(scaled.trails) == len(user.see("Cost landscape, scaled by range").trails) == 1


def test_a_diverged_run_is_joined_up_only_at_first(user):
    _, scaled = landscapes(user)
    user.document.run(SolverSettings("gd", rate=1.002 * user.document.results.lab.descents[0][1].stable_rate))
    user.settle()
    user.end_replay()
    assert user.document.results.lab.run.status == Status.DIVERGED
    assert 2 <= len(scaled.trails[1].behind.getData()[0]) < 12


def test_dragging_moves_the_curves_at_once_and_reworks_the_runs_in_place(user):
    user.open(TEXT)
    user.go("Solvers", "Compare")
    plot, cost = user.see("Cost landscape"), user.see("Cost of each run")
    handle, first_cost, view = user.see("Starting point"), cost.trails[0].ys[0], plot.view.viewRange()
    origin, middle = handle.pos(), handle.rect().center()
    user.bot.mousePress(handle, LEFT, pos=middle)
    for _ in range(3):
        user.bot.mouseMove(handle, middle + QPoint(10, -5))
    assert handle.pos() - origin == QPoint(30, -15)
    assert plot.trails[0].xs[0] > 0 < plot.trails[0].ys[0]
    assert cost.trails[0].ys[0] != first_cost
    assert plot.view.viewRange() == view
    drawn = plot.trails[0].xs[0], plot.trails[0].ys[0]
    user.bot.mouseRelease(handle, LEFT, pos=middle)
    user.settle()
    _, start = starts(user)
    np.testing.assert_allclose(plot.landscape.place(np.array(start)), drawn)
    assert user.document.finished.lab.descents[0][1].status == Status.CONVERGED


def test_the_keyboard_moves_only_that_surfaces_start_and_puts_it_back(user):
    _, scaled = landscapes(user, SolverSettings("adam"), SolverSettings("gd", ScalingKind.NONE, limit=50))
    scaled.setFocus()
    user.key(Qt.Key.Key_Tab)
    assert scaled.handles[0].hasFocus()
    for back in (lambda: user.key(Qt.Key.Key_0), lambda: user.press_button("Start from zero again")):
        user.key(Qt.Key.Key_Right)
        user.bot.waitUntil(lambda: any(starts(user)))
        user.settle()
        _, descent, adam, unscaled = starts(user)
        assert descent == adam != unscaled == ()
        back()
        assert starts(user) == [()] * 4


def test_the_user_can_choose_two_coefficients_as_the_axes(user):
    unscaled, _ = landscapes(user)
    user.see("Choose the axes").click()
    assert [unscaled.axes[side].labelText for side in ("bottom", "left")] == ["θ  Size", "θ  Age"]
    user.see("Choose the axes").click()
    assert unscaled.axes["bottom"].labelText.startswith("Flattest")


def test_a_plot_of_any_lab_labels_the_line_of_answers_and_has_no_grip(qtbot):
    plot = LandscapePlot()
    qtbot.addWidget(plot)
    plot.show_lab(lab_of(*random_table(4, 5), SolverSettings("adam")), ScalingKind.STANDARD, (1, 2))
    plot.show_moment(np.inf)
    plot.grab()
    places = {callout.text: callout.place for callout in plot.labels.callouts}
    np.testing.assert_allclose(places["Gradient descent"], places["The best answer nearest to zero"], atol=1e-4)
    assert places["Adam"][1] == pytest.approx(plot.answers.value(), rel=1e-4)
    assert places["Every point on this line fits equally well"][1] == plot.answers.value()
    assert not plot.handles


def test_a_line_leaves_a_box_and_comes_back_in_its_true_directions():
    points = np.array([[0, 10, 0], [0, 5, 0.5]])
    np.testing.assert_allclose(cut_off(points, BOX), [[0, 1, 0], [0, 0.5, 0.5]])
    np.testing.assert_allclose(clipped_line(points, BOX), [[0, 1, np.nan, 1, 0], [0, 0.5, np.nan, 0.95, 0.5]])
    np.testing.assert_allclose(clipped_line(np.array([[0, 0.5], [0, np.inf]]), BOX)[:, 1], [0, 1], atol=1e-9)


def test_a_shape_keeps_its_part_in_the_box():
    x, y = corners = clipped_shape(np.array([[-9.0, 9, 9], [-9, 9, -9]]), BOX)
    assert is_inside(corners, BOX).all()
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(2)


def test_moving_a_start_can_be_undone_and_leaves_no_twins(user):
    user.open(TEXT)
    model = user.document.project.model.with_run(SolverSettings("gd", start=(1.0, 2.0, 3.0)))
    user.document.set_runs(model.with_changed_run(replace(model.selected_run, name="Mine")))
    user.go("Solvers", "Landscape")

    def descents():
        return sorted((kept.name, kept.settings.start) for kept in user.document.project.model.runs[1:])

    user.press_button("Start from zero again")
    assert descents() == [("Mine", ())]
    user.menu("undo")
    assert descents() == [("", ()), ("Mine", (1.0, 2.0, 3.0))]
    user.menu("redo")
    assert descents() == [("Mine", ())]
