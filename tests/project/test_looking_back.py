"""LAG over gaps, ISBLANK among ticks, and the projects that were saved before either held."""

import json
import zipfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.results import compute
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import codes, fit_of, project_with, values

YEARS = "Year,Ads,Joined,Sales\n2010,1,x,5\n2011,2,,9\n2012,3,x,4\n2014,4,,8\n2015,5,x,6\n2016,6,,13\n"
SAVED_BEFORE = Path(__file__).parent / "saved" / "version-2-gap-and-ticks.linreg"


def result(formula, text=YEARS):
    return values(project_with(text, "--column", f"z={formula}").table)["z"]


def test_lag_is_blank_after_a_missing_year_and_lagrows_is_not():
    assert result("LAG([Ads],1,[Year])") == ["", 1, 2, "", 4, 5]
    assert result("LAG([Ads],2,[Year])") == ["", "", 1, 3, "", 4]
    assert result("LAG(LAG([Ads],1,[Year]),1,[Year])") == ["", "", 1, "", "", 4]
    assert result("LAGROWS([Ads],1,[Year])") == result("LAG([Ads],1)") == ["", 1, 2, 3, 4, 5]


@pytest.mark.parametrize("tick", ["x", "1", "○"])
@pytest.mark.parametrize("formula", ["ISBLANK([Joined])", '[Joined]=""'])
def test_a_blank_among_ticks_is_blank(tick, formula):
    assert result(formula, YEARS.replace("x", tick)) == [0, 1, 0, 1, 0, 1]


def test_a_typed_zero_is_not_blank():
    project = project_with(YEARS, "--column", "z=ISBLANK([Joined])")
    assert values(project.with_table(edits.put(project.table, 1, 2, [["0"]])).table)["z"] == [0, 0, 0, 1, 0, 1]


def test_a_blank_among_ticks_is_blank_in_what_if_and_in_another_file():
    fitted = fit_of(YEARS, "--column", "z=ISBLANK([Joined])", "--target", "Sales", "--features", "z")
    assert [fitted.predict_point({2: value}).value[0] for value in (0, 1)] == pytest.approx([10, 5])
    other = read_like_fitted(fitted.sample, read_pasted("Joined,n\n,1\nx,2\n").table)
    assert predict_file(fitted, other).predictions.value == pytest.approx([10, 5])


def test_nested_ifs_read_each_column_once():
    formula, table = "[Sales]", project_with(YEARS).table
    for level in range(12):
        formula = f'IF([Ads]={level + 5},"",{formula})'
    with patch.object(Variable, "evaluate", autospec=True, side_effect=Variable.evaluate) as read:
        np.testing.assert_array_equal(evaluated(parse_formula(formula, table), table), [5, 9, 4, 8, np.nan, np.nan])
    assert read.call_count == 13


def test_a_project_whose_formulas_give_other_values_now_says_so():
    """It has the columns Before = LAG([Ads],1,[Year]) and Out = ISBLANK([Joined]), and a filter with a LAG."""
    project = load_project(SAVED_BEFORE)
    assert values(project.table)["Before"] == ["", 1, 2, "", 4, 5] and values(project.table)["Out"] == [0, 1] * 3
    changed = {notice.code: notice.params.get("formulas") for notice in compute(project).notices}
    assert changed["lag_changed"] == ["Before", "LAG([Sales], 1, [Year])>0"] and changed["isblank_changed"] == ["Out"]


@pytest.mark.parametrize(
    ("formula", "version"),
    [("LAG([Ads],1,[Year])", 3), ("LAGROWS([Ads],1)", 3), ("ISBLANK([Joined])", 3), ("LAG([Year],1,[Ads])", 2)],
)
def test_a_project_is_kept_from_releases_that_would_read_it_otherwise(tmp_path, formula, version):
    save_project(project_with(YEARS, "--column", f"z={formula}"), path := tmp_path / "p.linreg")
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("project.json"))["version"] == version
    assert not {"lag_changed", "isblank_changed"} & set(codes(load_project(path).source.notices))
