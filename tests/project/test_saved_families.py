"""A project keeps its family, and one from before the families keeps its straight line."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from linreg_gui.data import edits
from linreg_gui.export.summary import summary_json
from linreg_gui.fitting.results import compute
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.wording.fit_figures import r2_text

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
