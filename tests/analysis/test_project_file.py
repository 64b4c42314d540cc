import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.analysis.choices import Feature
from linreg_gui.analysis.messages import message
from linreg_gui.analysis.project_file import load_project, save_project
from linreg_gui.analysis.results import compute
from linreg_gui.data.table import LeftOut
from linreg_gui.model.run import Settings
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.notices import Refusal
from tests.data.test_edits import random_edit
from tests.helpers import as_csv, contents, flats, project_of, refusal_of, values
from tests.oracle import digits, exact_fit

VERSION_1 = Path(__file__).parent / "version-1.linreg"


def everything(project):
    notices = [message(notice) for notice in (*project.source.notices, *project.passed_over)]
    source = project.source.name, project.source.understood, notices
    return contents(project.table), project.choices, project.runs, project.selected, project.comparison, source


@given(st.integers(0, 2**32), st.text())
def test_random_projects_reopen_identically(tmp_path, seed, name):
    rng, project = random.Random(seed), project_of("Title\n" + as_csv(id=range(8), **flats(8)))
    for _ in range(12):
        project = project.with_table(random_edit(rng, project.table))
    table = project.table
    keys = [column.key for column in table.columns]
    features = [Feature(key, rng.randint(1, 10), rng.random() < 0.5, rng.random() < 0.5, name) for key in keys[::2]]
    choices = project.choices.with_features(table, *features).with_product(table, keys[0], keys[-1])
    project = project.with_choices(choices).with_run(Settings(rng.choice(SOLVERS), "range", rng.random(), 7, "step"))
    project = project.with_changed_run(replace(project.runs[1], name=name, visible=False))
    save_project(project, tmp_path / "p.linreg")
    assert everything(load_project(tmp_path / "p.linreg")) == everything(project)


def test_version_1_opens_whole():
    """The fixture is frozen: every later release must pass this as it stands."""
    project = load_project(VERSION_1)
    found = values(project.table)
    assert list(found) == ["Day", "面積", "Ward", "Price"]
    assert [column[2] for column in found.values()] == ["2024-01-03", "ask Sam", "West", 2210]
    assert project.table.left_out.tolist() == [LeftOut.BY_USER, *[0] * 11, LeftOut.SUMMARY]
    assert project.table.columns[1].form.unit == "㎡"
    assert [(run.name, run.settings.solver, run.visible) for run in project.runs] == [
        ("", "normal", True), ("", "gd", True), ("", "gd", True), ("", "gd", True), ("Careful", "momentum", False),
    ]  # fmt: skip
    assert (project.run(project.selected).settings, project.comparison.kind) == (
        Settings("momentum", "range", 0.5, 90_000),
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
                assert refusal.code in ("damaged_project", "not_enough_memory")


def test_a_newer_version_is_named_as_such(tmp_path):
    with zipfile.ZipFile(tmp_path / "n.linreg", "w") as archive:
        archive.writestr("project.json", json.dumps({"format": "linreg-project", "version": 999}))
    assert refusal_of(load_project, tmp_path / "n.linreg").code == "newer_project"
