"""Whole numbers that stand together may be doses or people. What the other columns do along them tells which."""

import numpy as np
import pytest

from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.estimators.contest import compare_models, shared_tests
from linreg_gui.fitting.estimators.entry import fit
from tests.helpers import as_csv, fit_of, project_of


def picked(**columns):
    project = project_of(as_csv(**columns))
    return [project.table.names[key] for key in project.spec.keys]


@pytest.mark.parametrize("seed", range(5))
def test_a_dose_stays_a_feature_beside_a_column_that_is_bands_of_it(seed):
    dose = np.repeat(np.arange(1, 11), 3)
    harvest = (3 * dose + np.random.default_rng(seed).normal(size=30)).round(2)
    assert "Fertiliser" in picked(Fertiliser=dose, Field=np.where(dose > 5, "B", "A"), Yield=harvest)


def volunteers(numbers, seed):
    random, people = np.random.default_rng(seed), np.repeat(np.arange(len(numbers)), 8)
    treated = (random.permutation(len(numbers)) % 2)[people]
    score = 2 * random.normal(size=len(numbers))[people] + random.normal(size=len(people))
    return {"Q7": np.array(numbers)[people], "treated": treated, "Score": score.round(2)}


@pytest.mark.parametrize("numbers", [[*range(1, 7), *range(8, 18)], [308, 309, *range(330, 372, 3)], [*range(1, 9)]])
def test_subjects_are_found_with_gaps_in_their_numbers_and_when_there_are_only_eight(numbers):
    kinds = [fit_of(volunteers(numbers, seed)).analysis.errors.kind for seed in range(10)]
    assert kinds.count("cluster") >= 9


def test_a_missed_curve_along_a_sorted_amount_is_no_grouping():
    age = np.repeat(np.arange(23, 60, 2), 5)
    pay = (-((age - 45.0) ** 2) / 20 + np.random.default_rng(0).normal(size=len(age))).round(2)
    assert not fit_of({"Q7": age, "Pay": pay}).analysis.dependence.groupings


def test_sales_are_the_target_although_they_are_units_times_price():
    random = np.random.default_rng(0)
    heat, units, price = random.integers(5, 35, 40), random.integers(20, 90, 40), random.integers(100, 200, 40)
    project = project_of(as_csv(気温=heat, 数量=units, 単価=price, 売上=units * price))
    assert project.table.names[project.spec.target] == "売上"


def test_models_can_be_compared_when_one_is_grouped_by_a_year_and_a_month_together():
    random, months = np.random.default_rng(0), np.repeat(np.arange(36), 5)
    x = random.normal(size=180).round(2)
    y = (x + 3 * random.normal(size=36)[months] + random.normal(size=180)).round(2)
    project = project_of(as_csv(Year=2020 + months // 12, Month=1 + months % 12, x=x, y=y))
    project = project.with_new_model(project.spec.without_columns({0, 1}), "Plain")
    fits = [fit(model.spec, project.table) for model in project.models]
    assert len(compare_models(project, fits[1])[0]) == 2 and shared_tests(fits).kind == "cluster"


@pytest.mark.parametrize("is_constant_within", [True, False])
def test_a_level_for_each_subject_is_offered_only_where_the_features_keep_an_effect(is_constant_within):
    rng = np.random.default_rng(5)
    subjects = np.repeat(np.arange(12), 6)
    dose = rng.uniform(1, 9, 12)[subjects] if is_constant_within else rng.uniform(1, 9, len(subjects))
    response = dose + 3 * rng.normal(size=12)[subjects] + rng.normal(size=len(subjects))
    columns = {"subject": [f"S{at}" for at in subjects], "dose": dose.round(2), "response": response.round(2)}
    fitted = fit_of(columns, "--features", "dose")
    (finding,) = (outcome.finding for outcome in checklist(fitted) if outcome.check.code == "dependent_rows")
    assert finding.fired
    assert ("Add subject" in [fix.label for fix in finding.fixes]) != is_constant_within
