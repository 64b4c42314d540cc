"""What an installed copy needs."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement


def test_xlsxwriter_versions_that_lose_the_17th_digit_are_excluded():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = next(found for found in map(Requirement, project["dependencies"]) if found.name == "XlsxWriter").specifier
    assert not list(allowed.filter(["3.1.9", "3.2.0"]))


def test_the_wheel_has_every_package():
    root = Path(__file__).resolve().parents[1]
    listed = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    present = {".".join(path.parent.relative_to(root).parts) for path in (root / "linreg_gui").rglob("__init__.py")}
    assert set(listed) == present | {"linreg_gui.docs", "linreg_gui.resources"}
