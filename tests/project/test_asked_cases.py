"""The report's questions follow the cases and the models that they were asked of."""

from dataclasses import replace

import pytest

from linreg_gui.export.section_text import section_text
from linreg_gui.fitting.results import compute
from linreg_gui.project.cases import Case, CaseInput
from linreg_gui.project.named_levels import with_levels_merged
from linreg_gui.project.report import Asked, Report
from linreg_gui.project.steps import with_steps
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.wording.report.answers import answers_to
from linreg_gui.wording.topics.cases import ask_to_compare, ask_what_if, ask_why
from tests.project.test_cases import AGE, AREA, WARD, with_cases


def questions(cases):
    return ask_to_compare(cases), ask_what_if(cases[1]), ask_why(cases[1])


def reported(project):
    return [section_text(answer.section) for answer in answers_to(list(project.report.added), compute(project))]


@pytest.fixture
def project():
    project = with_cases()
    return replace(project, report=Report(questions(project.cases)))


def test_questions_follow_an_update_and_a_new_name_and_keep_their_places_and_ticks(project):
    keys = [asked.key for asked in project.report.added]
    project = replace(project, report=replace(project.report, order=tuple(keys[::-1]), ticks={keys[1]: False}))
    large = project.cases[1]
    project = project.with_case_replaced(large, large.updated_from(Case("", (CaseInput(AREA, number=25.0),))))
    project = project.with_case_replaced(project.cases[1], replace(project.cases[1], name="Studio"))
    keys = [asked.key for asked in questions(project.cases)]
    assert project.report == Report(questions(project.cases), tuple(keys[::-1]), {keys[1]: False})


def test_a_case_that_was_not_kept_stays_as_its_values_and_is_told_from_its_namesake(project):
    small, large = project.cases
    unkept = replace(small, name="Large")
    project = replace(project, report=Report(questions([small, unkept])))
    project = project.with_case_replaced(large, large.updated_from(Case("", (CaseInput(AREA, number=25.0),))))
    assert project.report.added == questions([small, unkept])
    assert all("Large here is what the form showed" in text for text in reported(project))


def test_a_removed_case_says_so_also_after_saving(project, tmp_path):
    save_project(project.without_case(project.cases[1]), tmp_path / "p.linreg")
    for before, after in zip(reported(project), reported(load_project(tmp_path / "p.linreg")), strict=True):
        assert "removed" not in before and "Large has been removed from the kept cases" in after


@pytest.mark.parametrize("are_kept", [True, False])
def test_questions_follow_merged_levels_and_deleted_columns(project, are_kept):
    table = replace(project.table, columns=tuple(column for column in project.table.columns if column.key != AGE))

    def changed(project):
        return with_levels_merged(project.with_table(table), WARD, ["West"], "Bay")

    asking = project if are_kept else replace(project, cases=())
    assert changed(asking).report.added == questions(changed(project).cases) != project.report.added


def test_a_nested_model_does_not_inherit_the_section_of_a_deleted_one():
    project = with_cases()
    project = project.with_new_model(project.spec, "Gone")
    project = replace(project, report=Report((Asked("explain", model=project.active),))).without_model(project.active)
    (text,) = reported(with_steps(project, {AREA: 0, AGE: 1, WARD: 2}))
    assert "has been deleted" in text
