import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base.notices import Refusal
from linreg_gui.data.table import LeftOut, Place
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample import drawing
from linreg_gui.fitting.sample.terms import bind
from linreg_gui.model.run import SolverSettings, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project.formulas.columns import recomputed
from linreg_gui.project.spec import Categories
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from linreg_gui.wording.terms import term_names
from tests.data.test_edits import random_edit
from tests.helpers import as_csv, contents, flats, log_of, product_of, project_of, refusal_of, values
from tests.oracle import digits, exact_fit

SAVED = Path(__file__).parent / "saved"
VERSION_1 = SAVED / "version-1.linreg"


def everything(project):
    source = project.source
    return contents(project.table), project.models, project.active, source


@given(st.integers(0, 2**32), st.text())
def test_random_projects_reopen_identically(tmp_path, seed, name):
    rng, project = random.Random(seed), project_of("Title\n" + as_csv(id=range(8), **flats(8)))
    for _ in range(12):
        project = project.with_table(random_edit(rng, project.table))
    table = project.table
    keys = [column.key for column in table.columns]
    spec = project.spec.with_terms(table, product_of(keys[0], keys[-1]), *(log_of(key) for key in keys[1::2]))
    spec = spec.with_categories(table, Categories(keys[0], rng.random() < 0.5, name))
    spec = spec.with_degree(table, keys[-1], rng.randint(1, 10)).with_target(table, rng.choice(keys))
    settings = SolverSettings(rng.choice(SOLVERS), ScalingKind.RANGE, rng.random(), 7, StopRule.STEP)
    model = project.with_spec(spec).with_run(settings).model
    second = replace(model.with_changed_run(replace(model.runs[1], name=name, visible=False)), id=4, name=name)
    project = replace(project, models=(project.model, second), active=rng.choice([0, 4]))
    save_project(project, tmp_path / "p.linreg")
    assert everything(load_project(tmp_path / "p.linreg")) == everything(project)


def test_version_1_opens_whole():
    """The fixture is frozen: every later release must pass this as it stands."""
    project = load_project(VERSION_1)
    found = values(project.table)
    assert list(found) == ["Day", "面積", "Ward", "Price"]
    assert [column[2] for column in found.values()] == ["2024-01-03", "ask Sam", "West", 2210]
    assert project.table.left_out.tolist() == [LeftOut.BY_USER, *[0] * 11, LeftOut.SUMMARY]
    assert project.table.columns[1].format.unit == "㎡"
    assert [(run.name, run.settings.solver, run.visible) for run in project.model.runs] == [
        ("", "normal", True), ("", "gd", True), ("", "gd", True), ("", "gd", True), ("Careful", "momentum", False),
    ]  # fmt: skip
    assert (project.model.run(project.model.selected).settings, project.model.comparison.kind) == (
        SolverSettings("momentum", "range", 0.5, 90_000),
        "scalings",
    )
    used = [1, *range(3, 12)]
    area, east = (
        np.array([found["面積"][row] for row in used]),
        np.array([found["Ward"][row] == "East" for row in used]),
    )
    expected = exact_fit(np.column_stack([area, area**2, east, area * east]), [found["Price"][row] for row in used])[0]
    assert digits(compute(project).exact.coefficients, expected) >= 13


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    whole, expected = VERSION_1.read_bytes(), everything(load_project(VERSION_1))
    for start in range(0, len(whole), 7):
        for damaged in (whole[:start], whole[:start] + bytes([whole[start] ^ 0x55]) + whole[start + 1 :]):
            (tmp_path / "d.linreg").write_bytes(damaged)
            try:
                assert everything(load_project(tmp_path / "d.linreg")) == expected
            except Refusal as refusal:
                assert refusal.notice.code in ("damaged_project", "not_enough_memory")


def test_a_newer_version_is_named_as_such(tmp_path):
    with zipfile.ZipFile(tmp_path / "n.linreg", "w") as archive:
        archive.writestr("project.json", json.dumps({"format": "linreg-project", "version": 999}))
    assert refusal_of(load_project, tmp_path / "n.linreg").code == "newer_project"


def without_first_level(spec, features):
    return replace(bind(replace(spec, intercept=True), features), intercept=False)


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["version-1-japanese", "version-1-curves"])
def test_a_released_project_gives_the_table_and_fit_that_it_was_saved_with(tmp_path, monkeypatch, name, saved_again):
    expected, project = json.loads((SAVED / f"{name}.json").read_text("utf-8")), load_project(SAVED / f"{name}.linreg")
    if saved_again:
        save_project(project, tmp_path / "p.linreg")
        project = load_project(tmp_path / "p.linreg")
    table, results = project.table, compute(project)
    if not project.spec.intercept:
        # The first category has since got its first level. Without that, the fit is the one that was saved.
        assert term_names(results.sample.terms)[7:9] == ["Group = p", "Group = q"]
        monkeypatch.setattr(drawing, "bind", without_first_level)
        results = compute(project)
    assert {c.name: [c.kind, values(table)[c.name]] for c in table.columns} == expected["columns"]
    assert (table.row_numbers.tolist(), table.left_out.tolist()) == (expected["row_numbers"], expected["left_out"])
    assert (term_names(results.sample.terms), project.model.selected) == (expected["terms"], expected["selected"])
    assert [notice.text for notice in (*project.source.notices, *project.model.passed_over)] == expected["notices"]
    for (kept, run), (*facts, coefficients) in zip(results.lab.runs, expected["runs"], strict=True):
        assert [kept.name, kept.visible, kept.settings.solver, kept.settings.scaling, run.status] == facts
        assert coefficients is None or digits(run.coefficients, coefficients) >= (13 if run.status == "exact" else 6)


def test_version_2_opens_whole():
    """Frozen too. Whatever fields are added later, it must give this."""
    project = load_project(SAVED / "version-2.linreg")
    assert [(model.name, len(model.runs)) for model in project.models] == [("", 3), ("By advertising", 2)]
    assert term_names(compute(project).sample.terms) == ["(intercept)", "列3", "列3²"]
    restored = compute(project.with_spec(project.spec.with_target(project.table, 6)))
    assert term_names(restored.sample.terms) == ["(intercept)", "列3", "列3²", "ln(広告)"]
    assert (project.table.column(2).neutral_name, project.table.column(4).place) == (
        "Column 3",
        Place(4, False, True, ("不明",)),
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"terms"', '"where": 1, "terms"'),
        ('"power"', '"spline"'),
        ('"cg"', '"annealing"'),
        ('"skipped_above"', '"not_yet_invented"'),
    ],
)
def test_what_a_later_version_added_is_refused_and_not_ignored(tmp_path, old, new):
    with zipfile.ZipFile(SAVED / "version-2.linreg") as source, zipfile.ZipFile(tmp_path / "n.linreg", "w") as later:
        for name in source.namelist():
            later.writestr(name, source.read(name).replace(old.encode(), new.encode()))
    assert refusal_of(load_project, tmp_path / "n.linreg").code == "newer_project"


EVERY_FIELD = SAVED / "version-2-every-field.linreg"


def test_the_frozen_project_gives_its_table_and_fits_and_saves_as_it_was(tmp_path):
    project, expected = load_project(EVERY_FIELD), json.loads(EVERY_FIELD.with_suffix(".json").read_text("utf-8"))
    assert values(project.with_table(recomputed(project.table, None)).table) == expected["values"]
    for model, coefficients in enumerate(expected["coefficients"]):
        assert digits(compute(replace(project, active=model)).exact.coefficients, coefficients) >= 9
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(EVERY_FIELD)
