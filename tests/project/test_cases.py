"""Kept cases outlive the model and the table that they were made with."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.data.formats import Kind
from linreg_gui.export.section_text import section_text
from linreg_gui.fitting.predicting.cases import case_at, point_of
from linreg_gui.fitting.predicting.contributions import contributions
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.project.cases import Case, CaseInput
from linreg_gui.project.named_levels import with_levels_merged
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from linreg_gui.wording.sections.why import MOST_STEPS
from linreg_gui.wording.topics import TOPICS
from linreg_gui.wording.topics.cases import ask_contributions, ask_to_compare, ask_what_if, ask_why, ask_why_of_row
from tests.helpers import as_csv, flats, project_with, refusal_of

FROZEN = Path(__file__).parent / "saved" / "version-3-cases.linreg"
AREA, AGE, WARD = 0, 1, 2


def with_cases(*options):
    project = project_with(as_csv(**flats()), *options)
    fitted = compute(project).exact
    points = {"Small": {AREA: 30, AGE: 10, WARD: 0}, "Large": {AREA: 80, AGE: 10, WARD: 2}}
    return replace(project, cases=tuple(case_at(fitted, name, point) for name, point in points.items()))


def answer(project, asked):
    """By way of JSON, as from a project file."""
    return TOPICS[asked.topic].answer(compute(project), json.loads(json.dumps(asked.details)))


def test_the_frozen_project_has_its_cases_and_saves_as_it_was(tmp_path):
    project = load_project(FROZEN)
    large = (CaseInput(AREA, number=80), CaseInput(AGE, number=10), CaseInput(WARD, Kind.TEXT, level="West"))
    assert project.cases[1] == Case("Large", large)
    data = flats()
    x = np.column_stack([np.ones(30), data["Area"], data["Age"], data["Ward"] == "North", data["Ward"] == "West"])
    gap = np.linalg.lstsq(x, data["Price"])[0] @ [0, 50, 0, 0, 1]
    assert answer(project, ask_to_compare(project.cases)).parts["case_results"].rows[1][2] == pytest.approx(gap)
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(FROZEN)


def test_a_case_without_a_finite_value_is_damage(tmp_path):
    with zipfile.ZipFile(FROZEN) as source, zipfile.ZipFile(tmp_path / "d.linreg", "w") as damaged:
        for name in source.namelist():
            damaged.writestr(name, source.read(name).replace(b'"number": 80.0', b'"number": NaN'))
    assert refusal_of(load_project, tmp_path / "d.linreg").code == "damaged_project"


def test_a_level_is_found_by_its_name_and_follows_a_new_one():
    project = with_levels_merged(with_cases(), WARD, ["West"], "Bay")
    fitted = compute(project).exact
    assert fitted.sample.inputs.features[WARD].levels == ("Bay", "East", "North")
    assert [point_of(fitted, case).point[WARD] for case in project.cases] == [1, 0]


def test_a_number_stays_the_same_when_its_column_becomes_a_category():
    text = as_csv(rooms=np.resize([2, 3, 5], 30), y=np.arange(30.0) % 7)
    as_number, as_category = (compute(project_with(text, *more)).exact for more in ((), ("--categories", "rooms")))
    assert point_of(as_category, case_at(as_number, "", {0: 5})).point == {0: 2}
    assert point_of(as_number, case_at(as_category, "", {0: 1})).point == {0: 3}


def test_a_missing_input_or_level_gives_no_number_and_says_why():
    cases = with_cases("--features", "Area", "Ward").cases
    project = project_with(as_csv(**flats()), "--where", 'Ward<>"West"')
    section = answer(project, ask_to_compare(cases))
    assert np.isnan([row[1] for row in section.parts["case_results"].rows]).all()
    assert "Small: There is no value for Age, which this model needs." in section.sentences()
    assert "No fitted row has Ward = West." in section_text(section)
    for asked in (ask_what_if(cases[0]), ask_why(cases[0])):
        assert "There is no value for Age" in section_text(answer(project, asked))


def test_a_value_in_another_unit_is_not_taken():
    grams, kilograms = (as_csv(w=[f"{n} {unit}" for n in range(1, 9)], y=np.arange(8) % 3) for unit in ("g", "kg"))
    case = case_at(compute(project_with(grams, "--target", "y")).exact, "A", {0: 4})
    assert "the unit of w has changed" in section_text(answer(project_with(kilograms, "--target", "y"), ask_why(case)))


def test_a_new_column_does_not_inherit_the_value_of_a_deleted_one():
    project = with_cases()
    table = replace(project.table, columns=tuple(column for column in project.table.columns if column.key != AGE))
    assert [given.key for given in project.with_table(table).cases[0].inputs] == [AREA, WARD]


def test_a_question_keeps_its_values():
    project = with_cases()
    asked = ask_why(project.cases[0])
    assert section_text(answer(replace(project, cases=()), asked)) == section_text(answer(project, asked))


def test_a_row_is_followed_through_sorting_and_is_not_mistaken_for_its_neighbour():
    project = with_cases()
    asked = ask_why_of_row(compute(project).sample, 4)
    actual = f"Its actual Price is {flats()['Price'][4]:.0f}."
    for table in (project.table, edits.sort(project.table, AREA, False)):
        assert actual in [said.replace(",", "") for said in answer(project.with_table(table), asked).sentences()]
    shifted = project.with_table(edits.insert_rows(project.table, 0, 1))
    assert "The row has changed or moved since" in section_text(answer(shifted, asked))


def test_small_bars_fold_and_still_add_up():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(120, 30)).round(3)
    data = {f"x{at}": x[:, at] for at in range(30)} | {"y": x @ np.arange(30) + rng.normal(size=120)}
    project = project_with(as_csv(**data), "--target", "y")
    results = compute(project)
    waterfall = answer(project, ask_why_of_row(results.sample, 3)).pictures()[0].chart
    assert len(waterfall.steps) == MOST_STEPS and waterfall.names[-2] == "19 other columns"
    assert waterfall.totals[[0, -1]] == pytest.approx([data["y"].mean(), results.exact.fitted_values[3]])


def test_contributions_say_where_zero_is_outside_the_data_or_has_no_value():
    project = with_cases("--log", "Age")
    text = section_text(answer(project, ask_contributions([AREA, AGE])))
    assert f"Zero lies outside the data for Area ({flats()['Area'].min()} to {flats()['Area'].max()})." in text
    assert "no value at zero for Age" in text and f"Age (against {flats()['Age'].min()})" in text
    assert answer(project_with(as_csv(**flats()), "--features", "Ward"), ask_contributions([AREA])) is None


def test_the_steps_of_a_chance_come_in_an_order_that_stays_above_zero():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(400, 3)).round(2)
    yes = rng.binomial(1, 1 / (1 + np.exp(1 - x.sum(axis=1))))
    project = project_with(as_csv(a=x[:, 0], b=x[:, 1], c=x[:, 2], y=yes), "--target", "y", "--family", "logistic")
    case = case_at(compute(project).exact, "A", {0: -2.5, 1: -2.5, 2: 1.5})
    waterfall = answer(project, ask_why(case)).pictures()[0].chart
    assert waterfall.start + waterfall.steps[waterfall.steps < 0].sum() < 0 <= waterfall.totals.min()


def test_a_case_keeps_the_weight_that_its_interval_is_for():
    options = ("--features", "Area", "--weights", "Age", "--weights-are", "reliability")
    fitted = compute(project_with(as_csv(**flats()), *options)).exact
    point = {AREA: 50, WEIGHT: 30}
    assert point_of(fitted, case_at(fitted, "A", point)).point == point


def test_survey_weights_do_not_change_what_the_rows_add_up_to():
    project = project_with(as_csv(**flats()), "--features", "Area", "--weights", "Age", "--weights-are", "survey")
    slope, intercept = np.polyfit(flats()["Area"], flats()["Price"], 1, w=np.sqrt(flats()["Age"]))
    shares = contributions(compute(project).exact, [AREA])
    assert shares.columns[0].total.estimate.value == pytest.approx(slope * flats()["Area"].sum())
    assert shares.predicted == pytest.approx((intercept + slope * flats()["Area"]).sum())


@pytest.mark.parametrize("is_yes_no", [False, True])
@pytest.mark.parametrize(("first", "second"), [(-90, -80), (-90, 15), (15, -90), (12, 15)])
def test_a_difference_from_a_held_prediction_has_no_interval_and_says_why(is_yes_no, first, second):
    x = np.arange(1, 41)
    sold = (x + 9 * (x % 3) > 25).astype(int) if is_yes_no else 3 * x + x % 5
    project = project_with(as_csv(x=x, Sales=sold), "--target", "Sales", "--family", "linear", "--errors", "hc3")
    cases = [case_at(compute(project).exact, name, {0: at}) for name, at in (("A", first), ("B", second))]
    section, is_held = answer(project, ask_to_compare(cases)), min(first, second) < 0
    assert np.isnan(section.parts["case_results"].rows[1][2:]).tolist() == [False, is_held, is_held]
    assert ("The data allow" in section_text(section)) != is_held
    assert ("The difference for B has no interval" in section_text(section)) == is_held
