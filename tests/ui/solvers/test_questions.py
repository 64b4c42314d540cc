"""Solvers opens on the questions, and each click answers one."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from linreg_gui.fitting.lab import experiment
from linreg_gui.model.run import SolverSettings
from linreg_gui.ui.plots.base import Plot
from linreg_gui.wording.questions import QUESTIONS
from tests.helpers import as_csv, flats
from tests.ui.solvers.test_lab import TEXT, X, Y, open_lesson

SWEEP = "Steps needed at each step size"


@pytest.mark.parametrize("text", [TEXT, as_csv(Area=flats()["Area"], Price=flats()["Price"])], ids=["two", "one"])
def test_each_question_has_a_headline_over_its_picture_and_changes_none_of_the_users_runs(user, text):
    user.open(text)
    model = user.document.project.model
    user.go("Solvers")
    assert "On this computer the normal equation took" in user.screen()
    headlines = set()
    for question in QUESTIONS:
        user.press_button(question.title)
        user.window.workspace.copy()
        title, headline = [line for line in QApplication.clipboard().text().splitlines() if line][:2]
        assert title == question.title and headline in user.screen() and user.visible(Plot)
        headlines.add(headline)
    assert len(headlines) == len(QUESTIONS) and user.document.project.model == model


def test_a_click_on_the_curve_of_step_sizes_makes_that_run_and_so_do_the_keys(user):
    user.open(TEXT)
    user.menu("question_rates")
    plot = user.see(SWEEP)
    xs, ys = plot.curve.getData()
    user.click(plot.viewport(), plot.mapFromScene(plot.view.mapViewToScene(QPointF(xs[2], ys[2]))))
    run = user.document.results.lab.run
    assert [run.rate, run.iterations] == pytest.approx([10 ** xs[2], 10 ** ys[2]])
    assert user.see("Step size (learning rate α)").text() == str(run.rate) and user.see(SWEEP)
    plot.setFocus()
    user.key(Qt.Key.Key_Left)
    user.key(Qt.Key.Key_Return)
    assert user.document.results.lab.run.rate == pytest.approx(10 ** xs[ys.argmin() - 1])


def test_a_questions_runs_join_the_users_in_the_colours_that_they_had(user):
    user.open(TEXT)
    user.menu("question_solvers")
    colours = [trail.behind.opts["pen"].color() for trail in user.visible(Plot)[0].trails]
    user.press_button("Add these runs to mine")
    assert [trail.behind.opts["pen"].color() for trail in user.see("Cost of each run").trails] == colours
    assert len(colours) == 7 and "Conjugate gradient, in 3 steps" in user.screen()


def test_a_run_of_ones_own_comes_into_sight(user):
    user.open(TEXT)
    user.go("Solvers")
    user.choose(user.see("Solver"), "Momentum")
    user.press_button("Run")
    assert len(user.see("Cost of each run").trails) == 2


def test_the_answer_follows_the_data_and_the_question_outlives_a_change_of_theme(user):
    user.open(TEXT)
    user.menu("question_scalings")
    user.switch("theme_dark")
    assert "Scaling lets descent finish" in user.screen()
    user.open(as_csv(Size=X[:, 0] / 1000, Age=X[:, 1] / 10, Price=Y), "b.csv")
    user.go("Solvers")
    steps = user.document.results.lab.made(SolverSettings("gd", "none")).iterations
    assert f"against {steps:,} steps unscaled" in user.screen()


def test_the_arrow_keys_go_from_question_to_question(user):
    user.open(TEXT)
    user.menu("solvers")
    user.key(Qt.Key.Key_Right)
    assert "Newton's method reaches the answer in 1 step." in user.screen()
    for key, place in [(Qt.Key.Key_Right, 2), (Qt.Key.Key_Right, 3), (Qt.Key.Key_Right, 4), (Qt.Key.Key_Left, 3)]:
        user.key(key)
        focused = user.window.focusWidget()
        assert focused.text() == QUESTIONS[place].title and focused.isChecked()


def test_both_methods_are_timed_and_what_is_estimated_is_marked(user, monkeypatch):
    monkeypatch.setattr(experiment, "FEATURE_COUNTS", (10, 30))
    experiment.time_methods.cache_clear()
    user.open(TEXT)
    open_lesson(user)
    user.press_button("Time both methods")
    experiment.time_methods.cache_clear()
    plot = user.see("Time against the number of features")
    np.testing.assert_allclose(10 ** plot.curves[1].getData()[0], [10, 30])
    np.testing.assert_allclose(10 ** plot.estimates[1].getData()[0], [30, 1_000_000])
    assert "The dotted lines are estimates" in user.screen() and "8 TB" in user.screen()
