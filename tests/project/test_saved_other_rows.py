"""Another file's rows in a project file."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.fitting.predicting.row_choice import RowsFrom, chosen_rows
from linreg_gui.fitting.results import compute
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import contents, project_of

SAVED = Path(__file__).parent / "saved"


def test_a_frozen_project_predicts_its_other_rows_under_their_matches():
    project = load_project(SAVED / "version-3-other-rows.linreg")
    design = [[1, 0.1, 0], [1, 0.2, 1], [1, 0.3, 0], [1, 0.4, 1], [1, 0.5, 0]]
    theta = np.linalg.lstsq(design, [21, 51, 61, 91, 102])[0]
    chosen = chosen_rows(compute(project).exact, project.other_rows, RowsFrom.OTHER_FILE)
    assert chosen.new.expected == pytest.approx([theta @ [1, 0.25, 1], theta @ [1, 0.35, 0], np.nan], nan_ok=True)
    assert (project.other_rows.name, chosen.total.actual, chosen.names[0].name) == ("listings.csv", 133, "Name")


def test_an_earlier_project_has_no_other_rows():
    assert load_project(SAVED / "version-2.linreg").other_rows is None


def test_every_column_is_kept_while_one_is_still_to_be_matched(tmp_path):
    other = OtherRows("new.csv", project_of("Size,Note\n3,a\n4,b\n").table)
    save_project(replace(project_of("x,y\n1,2\n2,5\n4,7\n"), other_rows=other), tmp_path / "p.linreg")
    assert contents(load_project(tmp_path / "p.linreg").other_rows.table) == contents(other.table)
