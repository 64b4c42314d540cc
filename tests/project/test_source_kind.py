"""A project keeps the kind of its source, also one from before that was stated."""

from dataclasses import replace
from pathlib import Path

import pytest

from linreg_gui.data.reading.source import ReadOptions, SourceKind
from linreg_gui.project.project import blank_project
from linreg_gui.project.source import Source
from linreg_gui.project.storage.file import load_project, save_project


@pytest.mark.parametrize("kind", SourceKind)
@pytest.mark.parametrize("understood", [ReadOptions(), ReadOptions(sheet="May"), ReadOptions(encoding="utf-8")])
def test_the_kind_is_saved_whatever_the_options(tmp_path, kind, understood):
    save_project(replace(blank_project(), source=Source("a", understood, kind=kind)), tmp_path / "p.linreg")
    assert load_project(tmp_path / "p.linreg").source.kind == kind


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("version-1", SourceKind.PASTED),
        ("version-2", SourceKind.PASTED),
        ("version-2-every-field", SourceKind.WORKBOOK),
    ],
)
def test_an_earlier_project_has_the_kind_that_it_was_treated_as(name, kind):
    assert load_project(Path(__file__).parent / "saved" / f"{name}.linreg").source.kind == kind
