"""Formulas and filters keep their meaning in other files, in later periods, and after cleaning."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data.cleaning import filled, replaced
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.table import LeftOut
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.predicting.other_file import predict_file
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.exploring import explore
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.conditions import one_of
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.named_levels import with_levels_merged
from tests.helpers import as_csv, fit_of, flats, project_with, values

N = np.arange(48)
MONTHS = [f"{2020 + n // 12}-{n % 12 + 1}-01" for n in N]
ADS, NOTES = N * N % 17, np.resize(["late", "", "ok"], 48)


def predicted(fitted, text):
    return predict_file(fitted, read_pasted(text).table).predictions.value


def test_a_left_out_month_does_not_shift_the_season():
    sales = 100 + 10 * (N % 12) ** 2
    project = project_with(
        as_csv(Date=MONTHS, y=sales), "--target", "y", "--column", "L=LAG([y],12,[Date])", "--features", "L"
    )
    project = project.with_table(
        replace(project.table, left_out=np.where(N == 45, LeftOut.BY_USER, 0).astype(np.uint8))
    )
    np.testing.assert_allclose(next_periods(compute(project).exact, {}, 12).predictions.value, sales[:12])


def test_a_lag_in_another_file_goes_on_from_the_table():
    data = {"Date": MONTHS, "Ads": ADS, "y": 5 + 2 * np.roll(ADS, 1)}
    fitted = fit_of(data, "--target", "y", "--column", "P=LAG([Ads],1,[Date])", "--features", "P")
    assert predicted(fitted, "Date,Ads\n2024-01-01,30\n2024-02-01,1\n") == pytest.approx([5 + 2 * ADS[-1], 65])


def test_a_formula_sees_texts_that_the_model_has_not():
    data = {"Note": NOTES, "Code": [f"{'AB'[n % 2]}{n}x" for n in N], "y": 30 + 50 * (NOTES == "") + 7 * (N % 2)}
    fitted = fit_of(data, "--column", "N=ISBLANK([Note])", "--column", "P=LEFT([Code],1)", "--features", "N", "P")
    assert predicted(fitted, "Note,Code,n\nlost,A999x,1\n,B777x,2\n") == pytest.approx([30, 87])


def test_blanks_as_a_category_carry_over():
    project = project_with(as_csv(Note=NOTES, x=ADS, y=ADS + 50 * (NOTES == "")), "--features", "Note", "x")
    fitted = compute(project.with_table(filled(project.table, 0, "(blank)"))).exact
    assert predicted(fitted, "Note,x\n,1\nok,2\n") == pytest.approx([51, 2])


def test_formulas_and_filters_follow_a_renamed_category():
    project = project_with(as_csv(**flats()), "--column", 'N=IF([Ward]="north",1,0)', "--where", '"West"<>[Ward]')
    renamed = with_levels_merged(with_levels_merged(project, 2, ["North"], "Kita"), 2, ["West"], "Nishi")
    assert values(renamed.table)["N"] == values(project.table)["N"]
    assert len(compute(renamed).sample) == 20 == explore(renamed.table, 3, renamed.spec.filter).target.counts.sum()


@pytest.mark.parametrize("ticks", [(0, 1, 1), (1, 1, 0), (0, 0, 1), (1, 0, 0)])
def test_ticks_keep_just_what_they_name(ticks):
    table = project_with(as_csv(Note=NOTES, y=N)).table
    kept = evaluated(parse_formula(one_of(table.column(0), ["late", "ok"], ticks), table), table) > 0
    assert set(NOTES[kept]) == {name for name, tick in zip(["late", "ok", ""], ticks, strict=True) if tick}


def test_groups_do_not_differ_for_lacking_the_reference_level():
    level = np.array([*np.resize(["a", "b", "c"], 24), *np.resize(["b", "c"], 24)])
    data = {"G": np.repeat(["g", "h"], 24), "C": level, "x": ADS, "y": ADS * (1 + 9 * (level == "b")) + N % 5}
    groups = compute(project_with(as_csv(**data), "--features", "C", "x", "--product", "C", "x", "--by", "G")).groups
    assert not (groups.p < 0.05).any()


def test_months_are_not_offered_twice():
    fitted = fit_of({"Date": MONTHS, "Season": [f"M{chr(97 + n % 12)}" for n in N], "y": N + ADS}, "--target", "y")
    assert "Add months" not in [fix.label for fix in time_offers(fitted.sample)]


def test_whole_numbers_stay_exact_and_whole_cells_can_be_replaced():
    table = project_with("k,y\nA,1\nmall,2\n").table
    formula = "MOD(526301100123457,2)+(400000000000001=400000000000002)*10"
    assert evaluated(parse_formula(formula, table), table)[0] == 1
    assert values(replaced(table, [0], "a", "North", whole=True))["k"] == ["North", "mall"]


def test_each_series_goes_on_from_its_own_last_inputs():
    size = np.repeat([1000, 10], 24) + N % 24
    data = {"Date": MONTHS[:24] * 2, "Firm": np.repeat(["big", "small"], 24), "Size": size, "y": 2 * size + ADS % 2}
    fitted = fit_of(data, "--target", "y", "--features", "Size")
    assert [next_periods(fitted, {}, 1, firm).predictions.value[0] for firm in ("big", "small")] == pytest.approx(
        [2046, 66], abs=1
    )
