"""Choosing between a line, logistic and Poisson regression, and what follows from it in the window."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.for_zeros import LogOfOnePlus, SquareRoot
from linreg_gui.project.reloading.meanings import OtherAnswers, changes_of_meaning
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.ui.plots.forecast import ForecastPlot
from linreg_gui.ui.predict.periods_view import PeriodsView
from linreg_gui.wording.listing import Share
from tests.helpers import as_csv, project_of, project_with

RNG = np.random.default_rng(0)
DOSE = RNG.uniform(0, 10, 80).round(2)
CURED = (RNG.random(80) < 1 / (1 + np.exp(5 - DOSE))).astype(int)
VISITS = RNG.poisson(np.exp(DOSE / 2 - 2))


def family(user):
    return user.document.fresh.sample.family.name


def test_a_saved_line_for_yes_and_no_stays_until_the_offer_is_taken(user):
    project = project_of(as_csv(Dose=DOSE, Cured=CURED))
    save_project(project.with_spec(replace(project.spec, family="linear")), user.folder / "old.linreg")
    user.menu("open", user.folder / "old.linreg")
    assert family(user) == "linear_chance"
    user.press_button("Use logistic regression")
    assert family(user) == "logistic"
    user.go("Model")
    user.option("Kind of model", "Straight line for the chance")
    user.go("Overview")
    assert family(user) == "linear_chance" and "suits chances better" not in user.screen()


def test_the_logarithm_of_counts_with_zeros_leads_to_poisson(user):
    user.open(as_csv(Dose=DOSE, Visits=VISITS))
    user.go("Model")
    user.option("Kind of model", "Straight line for the target's logarithm")
    user.go("Overview")
    user.press_button("Use Poisson regression")
    assert family(user) == "poisson"


def test_the_other_of_two_numbers_can_be_predicted_and_stays_so_on_reload(user):
    user.open(as_csv(Dose=DOSE, Outcome=CURED + 1))
    before = user.document.fresh.exact.coefficients
    user.go("Model")
    user.option("Predict the chance of “1”")
    assert user.document.fresh.exact.coefficients == pytest.approx(-before)
    (user.folder / "flats.csv").write_text(as_csv(Dose=DOSE, Outcome=CURED + 1) + "3,1\n", encoding="utf-8")
    user.menu("reload")
    assert len(user.document.table) == 81 and user.document.fresh.sample.answers == ("2", "1")


def test_a_reload_that_changes_which_number_is_yes_says_so():
    from_file = project_with(as_csv(Dose=DOSE, Cured=CURED), "--target", "Cured")
    recoded = project_with(as_csv(Dose=DOSE, Cured=2 - CURED), "--target", "Cured")
    assert changes_of_meaning(from_file, recoded) == (OtherAnswers("Cured", ("0", "1"), ("1", "2")),)


@pytest.mark.parametrize(("answers", "third", "named"), [(["no", "yes"], "maybe", "row 4"), ([0, 1], "7", "7")])
def test_a_third_answer_that_is_typed_in_is_named(user, answers, third, named):
    user.open(as_csv(Dose=DOSE, Cured=np.take(answers, CURED)))
    user.go("Data")
    user.click_cell(2, 1)
    user.type(third + "\n")
    assert third in user.document.refusal.text and named in user.document.refusal.text
    user.menu("undo")
    assert family(user) == "logistic"


def test_from_a_result_finds_the_dose_for_a_chance(user):
    user.open(as_csv(Dose=DOSE, Cured=CURED))
    intercept, slope = user.document.fresh.exact.coefficients
    user.go("Predict", "From a result")
    user.fill_in(user.see("Result wanted"), "50%")
    assert float(user.see("Value found").text()) == pytest.approx(-intercept / slope, rel=1e-4)
    assert "For this chance (95%)" in user.screen()
    user.fill_in(user.see("Result wanted"), "100%")
    assert "always above 0% and below 100%" in user.screen()


def test_a_square_root_is_added_from_the_menu(user):
    user.open(as_csv(Visits=VISITS, Price=(np.sqrt(VISITS) + DOSE).round(2)))
    user.add_term("Square root", "Visits", "Use only √(Visits)")
    assert "√(Visits)" in user.equation and len(user.document.fresh.sample) == 80


def test_the_next_periods_of_yes_and_no_are_chances(user):
    days = (np.datetime64("2024-01-01") + np.arange(80)).astype(str)
    user.document.open(project_with(as_csv(Date=days, Rain=np.take(["no", "yes"], CURED)), "--target", "Rain"))
    user.settle()
    user.go("Predict", "Next periods")
    (view,) = user.visible(PeriodsView)
    assert view.listing.headings[1] == "Chance of Rain = yes"
    assert all(0 < low < chance < high < 1 for _, chance, low, high in view.listing.rows)
    (plot,) = user.visible(ForecastPlot)
    assert not plot.past.isVisible() and plot.answers.getData()[1].tolist() == CURED.tolist()


def test_the_new_kinds_of_term_and_a_chosen_line_are_saved(tmp_path):
    project = project_with(as_csv(Dose=DOSE, Cured=CURED), "--target", "Cured", "--family", "linear")
    spec = project.spec.with_terms(project.table, SquareRoot(Variable(0)), LogOfOnePlus(Variable(0)))
    save_project(project.with_spec(spec), tmp_path / "saved.linreg")
    assert load_project(tmp_path / "saved.linreg").spec == spec and spec.family == "linear_chance"


def test_another_files_chances_are_shown_as_percentages(user):
    user.open(as_csv(Dose=DOSE, Cured=CURED))
    (user.folder / "new.csv").write_text("Name,Dose\nA,5\nB,\n", encoding="utf-8")
    user.menu("other_file", user.folder / "new.csv")
    predicted = user.see("New rows").listing.rows[0][2:5]
    assert all(isinstance(figure, Share) for figure in predicted)
    assert predicted[0] == pytest.approx(user.document.fresh.exact.predict_point({0: 5}).value[0])
