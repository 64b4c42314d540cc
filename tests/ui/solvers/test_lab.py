"""The solver lab shows the right numbers, and moves as one."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QPushButton

from tests.helpers import as_csv, flats
from tests.oracle import exact_fit

DATA = flats()
X, Y = np.column_stack([DATA["Area"] * 30, DATA["Age"]]).astype(float), DATA["Price"]
TEXT = as_csv(Size=X[:, 0], Age=X[:, 1], Price=Y)
SCALED = np.column_stack([np.ones(30), (X - X.mean(0)) / X.std(0, ddof=1)])


def textbook(steps, rate):
    thetas = [np.zeros(3)]
    for _ in range(steps):
        thetas.append(thetas[-1] - rate * SCALED.T @ (SCALED @ thetas[-1] - Y) / 30)
    return np.array(thetas)


def cost(theta):
    return np.mean((SCALED @ theta - Y) ** 2) / 2


def test_the_timeline_moves_cost_predictions_path_and_coefficients_together(user):
    user.open(TEXT)
    user.go("Solvers", "Compare")
    for name in ("To the start", *["Step forward"] * 3, "Step back"):
        user.press_button(name)
    thetas = textbook(2, user.document.results.lab.featured[1].rate)
    falling, predictions = user.see("Cost of each run"), user.see("Predictions")
    np.testing.assert_allclose(falling.trails[0].behind.getData(), [[0, 1, 2], [*map(cost, thetas)]])
    assert falling.minimum.value() == pytest.approx(cost(np.linalg.lstsq(SCALED, Y)[0]))
    np.testing.assert_allclose([predictions.xs, predictions.ys], [Y, SCALED @ thetas[2]])
    np.testing.assert_allclose(user.see("Cost landscape").trails[0].behind.getData(), thetas[:, 1:].T, atol=1e-9)
    user.go("Coefficients")
    table = user.see("Coefficients of each run")
    np.testing.assert_allclose([row[2] for row in table.listing.rows[1:]], thetas[2, 1:] / X.std(0, ddof=1))
    assert table.model().remark(1, 2)
    user.choose(user.see("Playback speed"), "4×")
    user.press_button("Play or pause")
    user.bot.waitUntil(lambda: not table.model().remark(1, 2), timeout=20_000)


def test_contours_join_equal_costs_and_scaling_rounds_the_valley(user):
    user.open(TEXT)
    user.go("Solvers", "Landscape")
    scaled, best = user.see("Cost landscape, scaled"), np.linalg.lstsq(SCALED, Y)[0]
    ring = scaled.shading.rings[0].T
    assert np.ptp([cost([best[0], *point]) for point in ring]) < 1e-9 * cost([best[0], *ring[0]])
    assert float(user.see("Cost landscape, unscaled").heading.split()[3].replace(",", "")) > 20
    assert scaled.heading == "Scaled: a round bowl"


def test_comparing_scalings_ends_with_a_sentence_from_the_runs(user):
    user.open(TEXT)
    next(b for b in user.visible(QPushButton) if b.text() == "Compare").menu().popup(QPoint())
    user.pick("The three scalings")
    user.end_replay()
    runs = [run for _, run in user.document.results.lab.descents]
    assert f"it needs {runs[0].iterations} steps. Without it, even 100,000 steps are not enough" in user.screen()
    ends = [10 ** np.array(trail.dot.pos().toTuple()) for trail in user.see("Cost of each run").trails]
    np.testing.assert_allclose(ends, [[run.iterations, run.excess] for run in runs])


def test_a_diverging_rate_does_not_flatten_the_others(user):
    user.open(TEXT)
    user.menu("compare_rates")
    user.go("Solvers", "Compare")
    user.click(user.see("Above the minimum"), QPoint(6, 10))
    assert [run.status for _, run in user.document.results.lab.descents] == ["converged"] * 4 + ["diverged"]
    assert user.see("Cost of each run").view.viewRange()[1][1] < 3 * cost(np.zeros(3))
    assert "it diverges" in user.screen()


def test_all_solvers_against_time_with_values_on_hover(user):
    user.open(TEXT)
    user.menu("compare_solvers")
    user.end_replay()
    user.go("Solvers", "Compare")
    across, plot = user.see("Horizontal axis"), user.see("Cost of each run")
    user.choose(across, "Time (ms)")
    runs = [run for _, run in user.document.results.lab.descents]
    assert len(runs) == 7 and all(run.history.seconds[0] >= 1e-6 for run in runs)
    user.choose(across, "Passes over the data")
    trail = plot.trails[2]
    plot.scene().sigMouseMoved.emit(plot.view.mapViewToScene(QPointF(trail.xs[-1], trail.ys[-1])))
    assert re.fullmatch("Conjugate gradient · Pass 3: .* above the minimum", plot.heading)


def test_runs_are_selected_hidden_renamed_recalled_rerun_and_deleted(user):
    user.open(TEXT)
    solver, runs = user.see("Solver"), user.see("Runs")
    user.choose(solver, "Momentum")
    user.press_button("Run")
    user.click(runs.viewport(), runs.visualItemRect(runs.item(1)).center())
    assert "Result: Gradient descent" in user.screen()
    runs.setFocus()
    user.key(Qt.Key.Key_Space)
    assert len(user.see("Cost of each run").trails) == 1
    user.answers.append("<b>Mine")
    user.key(Qt.Key.Key_F2)
    user.press_button("Manage")
    user.pick("Load its settings")
    assert (solver.currentText(), runs.item(1).text()) == ("Gradient descent", "<b>Mine")
    user.click_cell(0, 2)
    user.type("0\n")
    for _, run in user.document.results.lab.runs:
        np.testing.assert_allclose(run.coefficients, exact_fit(X, np.append(0, Y[1:]))[0], rtol=1e-6)
    runs.setFocus()
    user.key(Qt.Key.Key_Delete)
    assert [kept.settings.solver for kept in user.document.project.model.runs] == ["normal", "momentum"]
    user.menu("undo")
    assert (user.document.project.model.runs[1].name, user.document.table.columns[2].value(0)) == ("<b>Mine", 0)
    user.menu("redo")
    assert len(user.document.project.model.runs) == 2


def test_dragging_the_rate_slider_redraws_one_trial_run(user):
    user.open(TEXT)
    user.go("Solvers", "Compare")
    slider = user.see("Learning rate slider")
    slider.setSliderDown(True)
    for place, status in ((100, "converged"), (140, "converged"), (155, "diverged")):
        slider.setSliderPosition(place)
        user.bot.waitUntil(lambda: bool(user.document.finished) and user.document.results.lab.run.rate == slider.rate)
        assert user.document.results.lab.run.status == status
        assert user.see("Cost of each run").trails[1].history is user.document.results.lab.run.history
    assert len(user.document.project.model.runs) == 3


def open_lesson(user):
    user.go("Solvers", "How it works")
    user.bot.waitUntil(lambda: "Which to use" in user.screen())


def test_how_it_works_opens_on_the_first_step_with_the_users_numbers(user):
    user.open(TEXT)
    open_lesson(user)
    assert "about 297 operations" in user.screen() and "pinv(X'*X)*X'*y" in user.screen()
    rate = user.document.results.lab.featured[1].rate
    for step in (1, 2):
        rows = user.see("The current step").listing.rows
        np.testing.assert_allclose([row[-1] for row in rows], textbook(step, rate)[-1])
        user.see("Step").stepUp()
    contents = user.see("Contents")
    user.click(contents.viewport(), contents.visualItemRect(contents.item(8)).center())
    assert not next(one for one in user.visible(QLabel) if one.text().startswith("9. ")).visibleRegion().isEmpty()
    user.press_button("See it diverge")
    assert "diverged after" in user.screen() and user.see("Cost of each run")


def test_the_unscaled_shortest_answer_is_that_of_pinv(user):
    user.menu("sample_exam_scores")
    sample = user.document.results.sample
    user.press_button("Show the unscaled one (pinv)")
    expected = np.linalg.pinv(np.column_stack([np.ones(len(sample)), sample.block(slice(None))])) @ sample.y
    np.testing.assert_allclose([row[1] for row in user.coefficients], expected)


def test_two_runs_side_by_side_and_all_cleared_in_one_step(user):
    user.open(TEXT)
    user.go("Solvers", "Side by side")
    user.choose(user.see("Stop rule"), "Small steps")
    user.fill_in(user.see("Small means below"), "5\n")
    moves = np.abs(np.diff(textbook(99, user.document.results.lab.run.rate), axis=0)).max(axis=1)
    assert f"A reached the exact answer; B stopped after {(moves < 5).argmax() + 1} steps" in user.screen()
    facts = user.see("Settings and outcome")
    assert [row[0] for at, row in enumerate(facts.listing.rows) if facts.model().remark(at, 1) or row[0] == "Time"] == [
        "Stop rule",
        "Status",
        "Iterations",
        "Time",
        "Cost J",
    ]
    user.menu("clear_runs")
    assert user.see("Runs").count() == 1
    user.menu("undo")
    assert user.see("Runs").count() == 3


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_the_comparison_is_handed_in_on_one_page(user):
    user.open(TEXT)
    user.go("Solvers", "Compare")
    user.menu("compare_solvers")
    for name in ("c.pdf", "c.png"):
        user.press_button("Export this comparison…", user.folder / name)
    text = subprocess.run(["pdftotext", user.folder / "c.pdf", "-"], capture_output=True, check=True).stdout.decode()
    assert text.count("\f") == 1 and "Conjugate gradient" in text
    assert QImage(str(user.folder / "c.png")).height() > 1500
