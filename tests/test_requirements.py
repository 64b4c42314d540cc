"""The oldest versions that the project accepts."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement


def test_xlsxwriter_versions_that_lose_the_17th_digit_are_excluded():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = next(found for found in map(Requirement, project["dependencies"]) if found.name == "XlsxWriter").specifier
    assert not list(allowed.filter(["3.1.9", "3.2.0"]))
