"""Version 3 is frozen. Every later release must give these values for its fixture, which is never regenerated."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.base.notices import NOTICE_KINDS
from linreg_gui.data import edits
from linreg_gui.data.rules import CELL_RULES
from linreg_gui.data.table import LeftOut
from linreg_gui.fitting.predicting.row_choice import RowsFrom, chosen_rows
from linreg_gui.fitting.results import compute
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project.expressions import NODES
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.expressions.operations import FUNCTIONS, OPERATIONS
from linreg_gui.project.formulas.columns import recomputed
from linreg_gui.project.sources.changing import plan_removal
from linreg_gui.project.sources.replay import plan_sources
from linreg_gui.project.storage import version_2
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from linreg_gui.wording.report.answers import answers_to
from linreg_gui.wording.topics import TOPICS
from tests.helpers import values
from tests.project.stored_types import description_of, parts_of, storable, used_in
from tests.sources import cells, edited, numbers

SAVED = Path(__file__).parent / "saved"
EVERY_FIELD = SAVED / "version-3-every-field.linreg"
DOCUMENT = Path(__file__).parents[2] / "docs" / "project-format.md"
NEVER_STORED = {("Type", "date")}
"""A formula can have a date for its result, but writes none as a constant."""


@pytest.fixture(scope="module", params=["as frozen", "saved again"])
def project(request, tmp_path_factory):
    if request.param == "as frozen":
        return load_project(EVERY_FIELD)
    path = tmp_path_factory.mktemp("frozen") / "again.linreg"
    save_project(load_project(EVERY_FIELD), path)
    return load_project(path)


def results_of(project, name):
    return compute(replace(project, active=next(model.id for model in project.models if model.name == name)))


def design(project, *columns):
    return np.column_stack([np.ones(len(project.table)), *columns])


def plain_design(project):
    shops = np.array(cells(project, "Shop"))
    return design(project, numbers(project, "Ads"), numbers(project, "Price"), shops == "A", shops == "C")


def test_the_fixtures_use_all_that_can_be_stored():
    """Whatever is added later needs a further fixture, named as these are."""
    descriptions = tuple(map(description_of, SAVED.glob("version-*-every-field*.linreg")))
    assert storable() - used_in(descriptions) == NEVER_STORED
    parts = list(parts_of(descriptions))
    models = [model for description in descriptions for model in description.models]
    assert {part.tag for part in parts if isinstance(part, Expression)} == set(NODES)
    assert {part.name for part in parts if isinstance(part, Call)} == set(OPERATIONS)
    assert {model.spec.family for model in models} == set(FAMILIES)
    assert {run.settings.solver for model in models for run in model.runs} == set(SOLVERS)
    assert {asked.topic for description in descriptions for asked in description.report.added} == set(TOPICS)


def test_the_document_names_all_that_can_be_stored():
    named = set(re.findall(r"`([^`\n]+)`", DOCUMENT.read_text("utf-8")))
    names = {name for _, name in storable()}.union(NODES, FUNCTIONS, FAMILIES, SOLVERS, TOPICS, CELL_RULES)
    assert names - named == set()


def test_a_stored_notice_keeps_its_code_and_needs_no_further_parameter():
    """Otherwise a project that holds it would be refused."""
    load_project(EVERY_FIELD)
    frozen = json.loads((SAVED / "version-3-notices.json").read_text("utf-8"))
    assert version_2.NAMES["code"] | version_2.NAMES["rule"] <= frozen.keys()
    for code, parameters in frozen.items():
        kind = NOTICE_KINDS[code]
        assert set(re.findall(r"\{(\w+)", f"{kind.words} {kind.question}")) <= set(parameters), code


def test_it_saves_as_it_was(project, tmp_path):
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(EVERY_FIELD)


def test_its_tables_open_whole(project):
    assert (len(project.table), project.source.title, project.source.title_unit) == (36, "shops.xlsx [2024]", "千円")
    assert cells(project, "Date")[2:4] == ["2024-01-01", "2024-02-01"]
    assert cells(project, "Shop")[:4] == ["A", "B", "C", "A"]
    assert (cells(project, "Ads")[:3], cells(project, "Price")[:3]) == ([21, 26, 24], [35, 31.5, 32.5])
    assert (cells(project, "Sales")[:3], sum(cells(project, "Sales"))) == ([446, 579, 601], 18311)
    assert project.steps[1].table.row_label(61) == "65 (late.csv, row 4)"
    assert {reason for step in project.steps for reason in step.table.left_out} == set(LeftOut)


# The sources have 1, 2, 4, 8, 16 and 32 for 1 and 3 January, 1 and 4 February, 1 May and 1 November.
FIRST_SIX_MONTHS = {
    "Same": [1, 4, "", "", 16, ""],
    "Daily": [1, 4, "", "", 16, ""],
    "Weekly": [1 + 2, 4 + 8, "", "", 16, ""],
    "Week from": [2, 8, "", "", 16, ""],
    "Week to": [1, 4, "", "", 16, ""],
    "Count": [4, 4, "", "", 2, ""],
    "Quarterly": [15 / 4] * 3 + [16] * 3,
    "Half-yearly": [31] * 6,
    "Yearly": [63] * 6,
    "Budget": [10 + 20] * 3 + [40 + 80] * 3,
    "Cap": [2] * 3 + [4] * 3,
    "Floor": [1234] * 6,
    "Busy": ["no", "yes", "no", "no", "no", "no"],
    "Before": ["", 21, 36, 29, 6, 13],
    "Rows before": ["", "", 21, 36, 29, 6],
    "Label": ["A-3", "A-6", "A-7", "A-3", "A-5", "A-8"],
}


def test_its_lookups_and_formulas_mean_what_they_did(project):
    assert {name: cells(project, name)[:18:3] for name in FIRST_SIX_MONTHS} == FIRST_SIX_MONTHS
    assert values(recomputed(project.table, None)) == values(project.table)
    assert values(plan_sources(project, None, {}).after.table) == values(project.table)
    moved = edited(project, edits.put, 0, 0, [["2024-05-01"]])
    assert [cells(moved, name)[0] for name in ("Same", "Quarterly", "Budget", "Cap")] == [16, 16, 120, 4]


def test_its_steps_can_be_taken_apart(project):
    formulas = {place for place, column in enumerate(project.table.columns) if column.formula}
    project, rows = edited(project, edits.delete_columns, formulas), {}
    while project.steps:
        step = project.steps[-1]
        project = plan_removal(project, step.id).after
        rows[type(step.action).__name__] = int(project.table.kept.sum())
    assert rows == {"Lookup": 36, "Summary": 72, "Step": 72, "Append": 60}


@pytest.mark.parametrize(
    ("name", "coefficients"),
    [
        ("Plain", [450.151331, 8.683365, -3.630244, -58.286843, 64.831252]),
        ("Log", [5.96343, 0.018522, -0.004032]),
        ("Logistic", [-5.317601, 0.233289]),
        ("Poisson", [1.297969, 0.018984]),
        ("Chance", [-0.17756, 0.042765, -0.007572]),
        ("Shop A", [402.589234, 8.569808, -3.874599]),
        ("Changes", [422.750899, 9.155518, -3.20924]),
        ("By group", [13.482838, 5.460697]),
        ("Ridge", [437.67658, 5.64693, -1.404548]),
        ("Lasso", [404.866823, 8.528809, -2.216167, 0]),
    ],
)
def test_its_models_give_their_fits(project, name, coefficients):
    assert results_of(project, name).exact.coefficients == pytest.approx(coefficients, abs=1e-6)


def test_its_terms_mean_what_they_did(project):
    ads, price, visits, month = (numbers(project, name) for name in ("Ads", "Price", "Visits", "Month"))
    curves = [ads, ads**2, np.log(price), np.log1p(visits), np.sqrt(month), np.maximum(price - 40, 0), ads > 20]
    x = design(project, *curves, (price.clip(30, 50) - 40) * (np.array(cells(project, "Shop")) == "C"))
    expected = np.linalg.lstsq(x, numbers(project, "Sales"))[0]
    np.testing.assert_allclose(results_of(project, "Curves").exact.coefficients, expected)


def test_its_families_mean_what_they_did(project):
    x = design(project, numbers(project, "Ads"))
    log_odds, log_counts = (x @ results_of(project, name).exact.coefficients for name in ("Logistic", "Poisson"))
    # At the maximum of the likelihood, the misses are orthogonal to every term.
    np.testing.assert_allclose((1 / (1 + np.exp(-log_odds)) - (numbers(project, "Sales") > 520)) @ x, 0, atol=1e-7)
    np.testing.assert_allclose((np.exp(log_counts) - numbers(project, "Visits")) @ x, 0, atol=1e-7)


def test_its_runs_cases_and_other_rows_open_whole(project):
    run = project.model.selected_run
    assert (run.name, run.settings.carry, run.settings.start) == ("Two steps", 0.5, (0, -20, 12.5))
    assert results_of(project, "Shop A").sample.spec.rows_are == "in-order"
    assert [case.name for case in project.cases] == ["January", "Push"]
    assert [given.level or given.number for given in project.cases[0].inputs] == [21, 35, "A", 45292, 100]
    theta = np.linalg.lstsq(plain_design(project), numbers(project, "Sales"))[0]
    chosen = chosen_rows(compute(project).exact, project.other_rows, RowsFrom.OTHER_FILE, project.steps)
    assert chosen.new.expected == pytest.approx([[1, 10, 40, 1, 0], [1, 30, 35, 0, 1], [1, 20, 30, 0, 0]] @ theta)


def test_its_report_answers_every_question(project):
    report = project.report
    assert (report.title, report.note) == ("Three shops, 2024", "Invented figures. 架空の数値です。")
    keys = [asked.key for asked in report.added]
    assert (report.order, report.ticks) == ((keys[1], keys[0]), {"plots": False, keys[2]: False})
    answers = {answer.asked.topic: answer for answer in answers_to(list(report.added), compute(project))}
    assert [topic for topic, answer in answers.items() if answer.results is None] == []
    gap = np.linalg.lstsq(plain_design(project), numbers(project, "Sales"))[0] @ [0, -20, 15, 0, -1]
    assert answers["compared_cases"].section.parts["case_results"].rows[1][2] == pytest.approx(gap)
