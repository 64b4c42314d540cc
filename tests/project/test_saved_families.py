"""A project keeps its family, and one from before the families keeps its straight line."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.export.summary import summary_json
from linreg_gui.fitting.results import compute
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from linreg_gui.wording.fit_figures import r2_text
from tests.helpers import values

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_yes_no_project_keeps_its_line_and_figures(version, tmp_path):
    """Each release saved its file, and gave the figures beside it. The first had only classical errors."""
    expected = json.loads((SAVED / f"version-{version}-yes-no.json").read_text("utf-8"))
    save_project(load_project(SAVED / f"version-{version}-yes-no.linreg"), tmp_path / "again.linreg")
    results = compute(load_project(tmp_path / "again.linreg"))
    summary = json.loads(summary_json(results))
    assert summary["family"] == "linear" and r2_text(results.fitted).startswith("R² = ")
    for given, released in zip(summary["coefficients"], expected.pop("coefficients"), strict=True):
        assert {key: given[key] for key in released} == pytest.approx(released, rel=1e-9)
    assert {key: summary[key] for key in expected} == pytest.approx(expected, rel=1e-9)


def test_a_typed_table_keeps_its_line_through_the_next_edit(tmp_path):
    project = load_project(SAVED / "version-2-yes-no.linreg")
    typed = project.with_model(replace(project.model, spec=replace(project.spec, automatic=True)))
    save_project(typed, tmp_path / "typed.linreg")
    opened = load_project(tmp_path / "typed.linreg")
    edited = opened.with_table(edits.rename(opened.table, 1, "Years"))
    assert (edited.spec.family, edited.spec.target) == ("linear", project.spec.target)


def test_the_frozen_families_open_and_save_as_they_were(tmp_path):
    path = SAVED / "version-2-families.linreg"
    project = load_project(path)
    assert [model.spec.family for model in project.models] == ["logistic", "poisson"]
    columns = values(project.table)
    x = np.column_stack([np.ones(40), columns["Dose"], columns["Age"]])
    chances, counts = (x @ compute(replace(project, active=model.id)).exact.coefficients for model in project.models)
    # At the maximum of the likelihood, the misses are orthogonal to every term.
    np.testing.assert_allclose((1 / (1 + np.exp(-chances)) - columns["Cured"]) @ x, 0, atol=1e-8)
    np.testing.assert_allclose((np.exp(counts) - columns["Visits"]) @ x, 0, atol=1e-8)
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(path)
