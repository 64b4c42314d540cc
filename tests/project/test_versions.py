"""The version that a project is saved as, and the refusal of files that can't be opened whole."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from linreg_gui.data.formats import Guess, Role
from linreg_gui.data.reading.source import SourceKind
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.cases import Case
from linreg_gui.project.defaults import NOT_PICKED_GROUP
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.for_zeros import SquareRoot
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.report import Report
from linreg_gui.project.spec import RowsAre
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import project_of, refusal_of
from tests.project.stored_types import plain_data_of

SAVED = Path(__file__).parent / "saved"
EVERY_FIELD = SAVED / "version-3-every-field.linreg"


def saved_version(project, folder):
    save_project(project, folder / "p.linreg")
    return plain_data_of(folder / "p.linreg")["version"]


def with_spec(project, **changes):
    return project.with_spec(replace(project.spec, **changes))


def with_first_column(project, **changes):
    return replace(project, table=project.table.with_columns(replace(project.table.columns[0], **changes)))


NEW_IN_VERSION_3 = {
    "role": lambda p: with_first_column(p, role=Role.MEASURE),
    "rule": lambda p: with_first_column(p, format=replace(p.table.columns[0].format, guesses=(Guess("seasons", ""),))),
    "family": lambda p: with_spec(p, family="poisson"),
    "rows_are": lambda p: with_spec(p, rows_are=RowsAre.SEPARATE),
    "term": lambda p: with_spec(p, terms=(SquareRoot(Variable(0)),)),
    "function": lambda p: with_spec(p, filter=parse_formula("LAGROWS([x], 1)>0", p.table)),
    "solver": lambda p: p.with_run(SolverSettings("newton")),
    "carry": lambda p: p.with_run(SolverSettings("momentum", carry=0.0)),
    "start": lambda p: p.with_run(SolverSettings("gd", start=(1.0,))),
    "has_been_run": lambda p: p.with_model(replace(p.model, has_been_run=True)),
    "notice": lambda p: p.with_model(replace(p.model, passed_over=(NOT_PICKED_GROUP(columns=["x"]),))),
    "cases": lambda p: replace(p, cases=(Case("A"),)),
    "report": lambda p: replace(p, report=Report(title="A")),
    "other_rows": lambda p: replace(p, other_rows=OtherRows("new.csv", p.table)),
    "title_unit": lambda p: replace(p, source=replace(p.source, title_unit="千円")),
    "kind": lambda p: replace(p, source=replace(p.source, kind=SourceKind.WORKBOOK)),
}


@pytest.mark.parametrize("name", NEW_IN_VERSION_3)
def test_what_version_2_does_not_know_is_saved_as_version_3(tmp_path, name):
    project = project_of("x,y\n1,2\n2,5\n4,7\n")
    assert saved_version(with_spec(project, family="log"), tmp_path) == 2
    assert saved_version(NEW_IN_VERSION_3[name](project), tmp_path) == 3


@pytest.mark.parametrize("path", sorted(SAVED.glob("version-[12]*.linreg")), ids=lambda path: path.stem)
def test_an_earlier_project_stays_version_2_unless_its_formulas_have_changed(tmp_path, path):
    assert saved_version(load_project(path), tmp_path) == (3 if path.stem.endswith("gap-and-ticks") else 2)


def refusal_with(folder, old, new):
    """Of the fixture, with a passage of its description replaced."""
    description = json.dumps(plain_data_of(EVERY_FIELD))
    assert old in description
    with zipfile.ZipFile(EVERY_FIELD) as source, zipfile.ZipFile(folder / "p.linreg", "w") as changed:
        for name in source.namelist():
            changed.writestr(name, description.replace(old, new) if name == "project.json" else source.read(name))
    return refusal_of(load_project, folder / "p.linreg").code


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 3', '"version": 4'),
        ('"summary"', '"sampling"'),
        ('"keeps_repeats"', '"sorts_rows"'),
        ('"combine": "max"', '"combine": "median"'),
        ('"grain": "week"', '"grain": "hour"'),
        ('"role": "flag"', '"role": "offset"'),
        ('"errors": "changes"', '"errors": "bootstrap"'),
        ('"kind": "ridge"', '"kind": "elastic_net"'),
        ('"LOG10"', '"LOG2"'),
        ('"poisson"', '"gamma"'),
        ('"keys_unmatched"', '"keys_guessed"'),
        ('"mixed_units"', '"roman_numerals"'),
    ],
)
def test_what_a_later_version_could_add_is_refused_as_newer(tmp_path, old, new):
    assert refusal_with(tmp_path, old, new) == "newer_project"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 3', '"version": 0'),
        ('"other_rows": {"table": 0', '"other_rows": {"table": -15'),
        ('"id": 1, "table": 1', '"id": 1, "table": -1'),
        ('"id": 1, "table": 1', '"id": 1, "table": 99'),
        ('"id": 5, "table"', '"id": 4, "table"'),
        ('"link": {"step": 4', '"link": {"step": 1'),
        ('"ours": 0', '"ours": 99'),
        ('"factor": 100.0', '"factor": NaN'),
        ('"factor": 0.0001', '"factor": Infinity'),
        ('"name": "Dropped", "inputs"', '"name": "Dropped", "values"'),
        ('"code": "blocks_beside", "params": {', '"code": "keys_unmatched", "params": {'),
    ],
)
def test_a_description_that_contradicts_itself_is_refused_as_damaged(tmp_path, old, new):
    assert refusal_with(tmp_path, old, new) == "damaged_project"


@pytest.mark.parametrize("member", [b"tables/2/arrival", b"tables/2/row_sources"])
def test_a_member_whose_name_is_damaged_does_not_pass_for_absent(tmp_path, member):
    before, _, after = EVERY_FIELD.read_bytes().rpartition(member)
    (tmp_path / "p.linreg").write_bytes(before + member[:-1] + b"#" + after)
    assert refusal_of(load_project, tmp_path / "p.linreg").code == "damaged_project"
