"""The tabs show the right numbers and follow the user."""

import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage

from linreg_gui.fitting import experiment
from linreg_gui.model.run import SolverSettings
from linreg_gui.ui.predict.other_file import OtherFileDialog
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
    tab, rate = user.space.compare, user.document.results.lab.featured[1].rate
    for button in (tab.timeline.first, *[tab.timeline.forward] * 3, tab.timeline.back):
        user.click(button)
    thetas = textbook(2, rate)
    np.testing.assert_allclose(tab.view.cost.trails[0].behind.getData(), [[0, 1, 2], [*map(cost, thetas)]])
    assert tab.view.cost.minimum.value() == pytest.approx(cost(np.linalg.lstsq(SCALED, Y)[0]))
    np.testing.assert_allclose([tab.view.predictions.xs, tab.view.predictions.ys], [Y, SCALED @ thetas[2]])
    user.press_button("Landscape")
    np.testing.assert_allclose(tab.view.scaled.trails[0].behind.getData(), thetas[:, 1:].T, atol=1e-9)
    user.press_button("Coefficients")
    np.testing.assert_allclose([row[2] for row in tab.view.table.listing.rows[1:]], thetas[2, 1:] / X.std(0, ddof=1))
    assert tab.view.table.model().remark(1, 2)
    user.click(tab.timeline.play)
    user.bot.waitUntil(lambda: not user.space.playback.is_playing, timeout=20_000)
    assert not tab.view.table.model().remark(1, 2)


def test_one_feature_shows_the_fitted_line(user):
    user.open(as_csv(Age=X[:, 1], Price=Y))
    xs, ys = user.space.compare.view.predictions.line.getData()
    np.testing.assert_allclose(ys, np.polyval(exact_fit(X[:, 1:], Y)[0][::-1], xs), rtol=1e-5)


def test_contours_join_equal_costs_and_scaling_rounds_the_valley(user):
    user.open(TEXT)
    user.press_button("Landscape")
    view, best = user.space.compare.view, np.linalg.lstsq(SCALED, Y)[0]
    ring = np.array(view.scaled.contours.getData())[:, :241].T
    assert np.ptp([cost([best[0], *point]) for point in ring]) < 1e-9 * cost([best[0], *ring[0]])
    assert float(view.unscaled.note.toPlainText().split()[1]) > 20
    assert view.scaled.note.toPlainText() == "Scaled: a round bowl"
    assert "(intercept)" in view.slice_note.text()


def test_comparing_scalings_ends_with_a_sentence_from_the_runs(user):
    user.open(TEXT)
    user.space.solver.compare_menu.popup(QPoint())
    user.pick("The three scalings")
    user.space.playback.seek(10**9)
    runs, tab = [run for _, run in user.document.results.lab.descents], user.space.compare
    assert (
        tab.conclusion.text()
        == f"With scaling, descent needed {runs[0].iterations} steps; without it, 100,000 steps were not enough."
    )
    ends = [10 ** np.ravel(trail.dot.getData()) for trail in tab.view.cost.trails]
    np.testing.assert_allclose(ends, [[run.iterations, run.excess] for run in runs])


def test_a_diverging_rate_does_not_flatten_the_others(user):
    user.open(TEXT)
    user.menu("compare_rates")
    view = user.space.compare.view
    user.click(view.above, QPoint(6, 10))
    assert [run.status for _, run in user.document.results.lab.descents] == ["converged"] * 4 + ["diverged"]
    assert view.cost.view.viewRange()[1][1] < 3 * cost(np.zeros(3))
    assert "it diverged" in user.space.compare.conclusion.text()


def test_all_solvers_against_time_with_values_on_hover(user):
    user.open(TEXT)
    user.menu("compare_solvers")
    user.space.playback.seek(10**9)
    view = user.space.compare.view
    user.choose(view.across, "Time (ms)")
    runs = [run for _, run in user.document.results.lab.descents]
    assert len(runs) == 6 and all(run.history.seconds[0] >= 1e-6 for run in runs)
    user.choose(view.across, "Passes over the data")
    trail = view.cost.trails[2]
    view.cost.scene().sigMouseMoved.emit(view.cost.view.mapViewToScene(QPointF(trail.xs[-1], trail.ys[-1])))
    assert view.cost.readout.toPlainText().startswith("Conjugate gradient\nIteration 3")


def test_runs_are_selected_hidden_renamed_recalled_rerun_and_deleted(user):
    user.open(TEXT)
    solver, runs = user.space.solver, user.space.compare.runs
    user.choose(solver.solver, "Momentum")
    user.press_button("Run")
    user.click(runs.viewport(), runs.visualItemRect(runs.item(1)).center())
    assert user.space.result.heading.text() == "Result: Gradient descent"
    runs.setFocus()
    user.key(Qt.Key.Key_Space)
    assert len(user.space.compare.view.cost.trails) == 1
    user.answers.append("<b>Mine")
    user.key(Qt.Key.Key_F2)
    user.press_button("Selected run")
    user.pick("Load its settings")
    assert (solver.settings, runs.item(1).text()) == (SolverSettings("gd"), "<b>Mine")
    user.click_cell(0, 2)
    user.type("0\n")
    for _, run in user.document.results.lab.runs:
        np.testing.assert_allclose(run.coefficients, exact_fit(X, np.append(0, Y[1:]))[0], rtol=1e-6)
    runs.setFocus()
    user.key(Qt.Key.Key_Delete)
    assert [kept.settings.solver for kept in user.document.project.model.runs] == ["normal", "momentum"]
    user.menu("undo")
    assert (user.document.project.model.runs[-1].name, user.document.table.columns[2].value(0)) == ("<b>Mine", 0)
    user.menu("redo")
    assert len(user.document.project.model.runs) == 2


def test_dragging_the_rate_slider_redraws_one_trial_run(user):
    user.open(TEXT)
    slider = user.space.solver.slider
    slider.setSliderDown(True)
    for place, status in ((100, "converged"), (140, "converged"), (155, "diverged")):
        slider.setSliderPosition(place)
        user.bot.waitUntil(lambda: bool(user.document.finished) and user.document.results.lab.run.rate == slider.rate)
        assert user.document.results.lab.run.status == status
        assert user.space.compare.view.cost.trails[1].history is user.document.results.lab.run.history
    assert len(user.document.project.model.runs) == 3


def test_plots_zoom_reset_and_save(user):
    user.open(TEXT)
    plot = user.space.compare.view.cost
    home = plot.view.viewRange()
    plot.view.scaleBy((0.2, 0.2))
    for item, answers in (
        ("Reset zoom", []),
        ("Save as PNG…", [user.folder / "p.png"]),
        ("Save as SVG…", [user.folder / "p.svg"]),
    ):
        user.answers.extend(answers)
        plot._offer(QPoint())
        user.pick(item)
    assert plot.view.viewRange() == home
    assert QImage(str(user.folder / "p.png")).size() == plot.size() * 2
    assert {"Cost J", "Iterations", "Gradient descent"} <= {
        text.strip() for text in ElementTree.parse(user.folder / "p.svg").getroot().itertext()
    }


def test_a_point_and_its_row_select_each_other_and_leaving_it_out_can_be_undone(user):
    user.open(as_csv(Size=X[:, 0], Age=X[:, 1], Price=Y + 9000 * (np.arange(30) == 11)))
    user.menu("tab_3")
    check = user.space.check
    assert [one.check.code for one in check.checks if one.finding.fired] == ["influence"]
    plot = check.scatter
    user.click(plot.viewport(), plot.mapFromScene(plot.view.mapViewToScene(QPointF(plot.xs[11], plot.ys[11]))))
    assert user.space.table.current_cell[0] == 11
    user.press_button("Leave out row 13")
    np.testing.assert_allclose(
        user.document.results.lab.run.coefficients, exact_fit(np.delete(X, 11, 0), np.delete(Y, 11))[0]
    )
    user.menu("undo")
    user.click_cell(4, 0)
    assert np.ravel(plot.ring.getData()).tolist() == [plot.xs[4], plot.ys[4]]


def test_the_prediction_form_and_another_file(user, csv_file):
    user.open(TEXT)
    user.menu("tab_4")
    tab, theta = user.space.predict, exact_fit(X, Y)[0]
    user.fill_in(tab.rows[0].field, "90000")
    tab.rows[1].slider.setValue(0)
    user.settle()
    assert tab.value.text() == f"{theta @ [1, 90000, X[:, 1].min()]:,.0f}"
    assert "Outside the data: Size" in tab.remarks.text()
    user.fill_in(tab.rows[0].field, "big")
    assert (tab.value.text(), "Size" in tab.remarks.text()) == ("–", True)
    user.press_button("Predict for another file…", csv_file("age,size\n10,1500\n20,1800\n"))
    user.press_button("Save…", user.folder / "out.csv")
    assert float((user.folder / "out.csv").read_text("utf-8-sig").splitlines()[1].split(",")[2]) == pytest.approx(
        theta @ [1, 1500, 10]
    )
    assert not any(dialog.isVisible() for dialog in user.window.findChildren(OtherFileDialog))


def test_how_it_works_uses_the_users_numbers_and_its_experiment_can_be_cancelled(user, monkeypatch):
    user.open(TEXT)
    user.menu("tab_5")
    tab = user.space.how_it_works
    user.click(tab.timeline.first)
    assert f"{Y.sum():,.0f}" in tab.text.toPlainText() and "about 297 operations" in tab.text.toPlainText()
    assert f"{-Y.mean():,.0f}".replace("-", "−") in tab.step.toPlainText()
    tab.time_button.click()
    user.click(tab.time_button)
    assert len(tab.timings.curves[0].getData()[0]) < len(experiment.FEATURE_COUNTS)
    monkeypatch.setattr(experiment, "FEATURE_COUNTS", (10, 30))
    user.click(tab.time_button)
    np.testing.assert_allclose(10 ** tab.timings.curves[1].getData()[0], [10, 30])


def test_the_html_report_is_self_contained(user):
    user.open(TEXT + "100,,5\n")
    user.menu("html", user.folder / "r.html")
    page = (user.folder / "r.html").read_text("utf-8")
    assert page.count('src="') == page.count('src="data:image/png') == 6
    assert "Row 32 is not used." in page and "flats.csv" in page and str(user.folder) not in page


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_the_pdf_report_holds_japanese_text(user):
    user.open(TEXT.replace("Price", "販売価格"))
    user.menu("pdf", user.folder / "r.pdf")
    text = subprocess.run(["pdftotext", user.folder / "r.pdf", "-"], capture_output=True, check=True).stdout.decode()
    assert "販売価格" in unicodedata.normalize("NFKC", text) and "Analysis of variance" in text
