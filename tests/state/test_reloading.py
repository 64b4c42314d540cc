"""The same analysis on next month's file."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from linreg_gui.data import edits
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.fitting.results import compute
from linreg_gui.project.origin import Origin
from linreg_gui.state.loading import load_origin, reload_source
from linreg_gui.wording.reloading import plan_lines
from linreg_gui.wording.terms import term_names
from tests.helpers import as_csv, project_with

RNG = np.random.default_rng(0)
DATA = {
    "Region": np.array(["North", "South", "West"] * 10),
    "Ads": RNG.integers(20, 90, 30),
    "Staff": RNG.integers(2, 9, 30),
    "Sales": RNG.integers(200, 900, 30),
}
OPTIONS = "--column", "Each=[Ads]/[Staff]", "--target", "Sales", "--features", "Region", "Each", "--where", "[Staff]>2"


def again(tmp_path, data, project=None):
    (path := tmp_path / "t.csv").write_text(as_csv(**data))
    project = project or project_with(as_csv(**DATA), *OPTIONS)
    plan = reload_source(project, path, project.source.chosen)
    return plan.after, plan_lines(replace(plan, edits=replace(plan.edits, is_unknown=False)))


def renamed(old, new, data=DATA):
    return {new if name == old else name: values for name, values in data.items()}


@pytest.mark.parametrize("name", DATA)
def test_a_column_that_the_file_has_renamed_is_known_by_its_cells(tmp_path, name):
    before = project_with(as_csv(**DATA), *OPTIONS)
    longer = {name: np.append(values, values[:4]) for name, values in DATA.items()}
    project, lines = again(tmp_path, renamed(name, "New", longer), before.with_table(edits.sort(before.table, 1, True)))
    assert (project.spec, lines) == (before.spec, []) and "New" in project.table.names.values()


def test_a_column_is_known_by_the_name_that_it_was_given(tmp_path):
    before = project_with(as_csv(**DATA), *OPTIONS)
    data = renamed("Staff", "Heads") | {"Heads": DATA["Staff"][::-1]}
    project, lines = again(tmp_path, data, before.with_table(edits.rename(before.table, 2, "Heads")))
    assert (project.spec, lines) == (before.spec, [])


@pytest.mark.parametrize(
    ("name", "said"), [("Staff", ["no column Staff,", "discarded: Each", "filter"]), ("Sales", ["Sales", "afresh"])]
)
def test_all_that_goes_with_a_column_is_said(tmp_path, name, said):
    _, lines = again(tmp_path, renamed(name, "Other") | {"Other": DATA[name][::-1]})
    assert all(part in line for part, line in zip(said, lines, strict=True))


def test_a_new_category_leaves_the_reference_level(tmp_path):
    project, _ = again(tmp_path, DATA | {"Region": np.append(DATA["Region"][:24], ["East"] * 6)})
    assert "Region = East (vs North)" in term_names(compute(project).sample.terms)


def test_the_only_sheet_may_be_renamed(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    for row in (["x", "y"], [1, 3], [4, 5], [2, 9]):
        book.active.append(row)
    book.save(path)
    project = load_origin(Origin(path, options := ReadOptions(sheet="Sheet"))).project
    book.active.title = "March"
    book.save(path)
    assert reload_source(project, path, options).after.source.understood.sheet == "March"
