"""The period by which dates are matched, the way of each column, and the lookups of a predicted file."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg_gui.cli.command import main
from linreg_gui.data import edits
from linreg_gui.export.predicted_file import write_predicted
from linreg_gui.fitting.predicting.row_choice import RowOrder, RowsFrom, chosen_rows, read_other_rows
from linreg_gui.fitting.results import compute, project_notices
from linreg_gui.project.combining.steps import Combine, DateMatch, Grain
from linreg_gui.project.combining.summary_proposal import proposed_summary
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.sources.swapping import plan_swap
from linreg_gui.project.storage.file import load_project, save_project
from tests.helpers import codes, refusal_of
from tests.sources import cells, edited, numbers, opened, reloaded, with_lookup, with_summary, written

DAYS = pd.date_range("2023-01-01", "2024-12-31")
RAIN = pd.Series(np.random.default_rng(0).uniform(1, 9, len(DAYS)).round(1), DAYS.rename("When"), name="Rain")
MONTHLY = RAIN.resample("MS").sum()
FIRSTS = [f"2024-0{month}-01" for month in range(1, 7)]


def keyed(folder, name, keys, heading="When", column="Bill", values=None):
    values = values or [100 + 7 * place**2 for place in range(len(keys))]
    rows = "".join(f"{key},{value}\n" for key, value in zip(keys, values, strict=True))
    return written(folder, name, f"{heading},{column}\n{rows}")


def with_rain(folder, keys, rain=RAIN, heading="When", combine=Combine.SUM, **options):
    project, weather = opened(keyed(folder, "a.csv", keys, heading)), written(folder, "rain.csv", rain.to_csv())
    return with_lookup(project, weather, f"{heading}=When", combine=combine, **options)


def budgets(folder, ours, theirs, heading="Period", **options):
    path = keyed(folder, "b.csv", theirs, heading, "Budget", [11, 25, 32][: len(theirs)])
    return cells(with_lookup(opened(keyed(folder, "a.csv", ours)), path, f"When={heading}", **options), "Budget")


def rain_in(*spans):
    return [RAIN[first:last].sum() for first, last in spans]


def test_dates_out_of_rhythm_change_no_other_row_on_edit_reload_or_swap(tmp_path):
    save_project(with_rain(tmp_path, FIRSTS), tmp_path / "p.linreg")
    odd = [*FIRSTS[:3], "2024-03-09", "2024-03-17", "2024-06-15"]
    typed = edited(load_project(tmp_path / "p.linreg"), edits.put, 3, 0, [[key] for key in odd[3:]])
    project = with_rain(tmp_path, FIRSTS)
    keyed(tmp_path, "a.csv", odd)
    swapped = plan_swap(project, keyed(tmp_path, "next.csv", odd)).after
    for changed in (typed, reloaded(project).after, swapped):
        np.testing.assert_allclose(numbers(changed, "Rain"), MONTHLY[[f"{day[:7]}-01" for day in odd]])
        assert "matched_by_period" in codes(project_notices(changed))


def test_one_late_entry_does_not_decide_the_period(tmp_path):
    project = with_rain(tmp_path, [*FIRSTS, "2024-06-15"])
    np.testing.assert_allclose(numbers(project, "Rain"), MONTHLY[[*FIRSTS, FIRSTS[-1]]])


def test_months_in_place_of_days_are_pointed_out(tmp_path):
    project = with_rain(tmp_path, DAYS[:9].strftime("%F"))
    assert not {"periods_longer", "matched_by_period"} & set(codes(project_notices(project)))
    assert "periods_longer" in codes(project_notices(plan_swap(project, keyed(tmp_path, "m.csv", FIRSTS)).after))


@pytest.mark.parametrize(
    ("keys", "spans"),
    [
        (["2023-04", "2024-04"], [("2023-04", "2023-04"), ("2024-04", "2024-04")]),
        (["Jan 2024", "Apr 2024", "Jul 2024"], [(month, month) for month in ("2024-01", "2024-04", "2024-07")]),
        (["2024Q1", "2024Q2"], [("2024-01", "2024-03"), ("2024-04", "2024-06")]),
        (["2023Q2", "2024Q2"], [("2023-04", "2023-06"), ("2024-04", "2024-06")]),
        (["2023年度Q1", "2023年度Q4"], [("2023-04", "2023-06"), ("2024-01", "2024-03")]),
        (["2024H1", "2024H2"], [("2024-01", "2024-06"), ("2024-07", "2024-12")]),
        (["2024-W02", "2024-W09"], [("2024-01-08", "2024-01-14"), ("2024-02-26", "2024-03-03")]),
        (["2024-01-08", "2024-01-15"], [("2024-01-08", "2024-01-14"), ("2024-01-15", "2024-01-21")]),
        (["2023", "2024"], [("2023", "2023"), ("2024", "2024")]),
    ],
)
def test_the_cells_say_which_period_they_stand_for(tmp_path, keys, spans):
    np.testing.assert_allclose(numbers(with_rain(tmp_path, keys), "Rain"), rain_in(*spans))


def test_a_month_without_a_campaign_gets_none_and_a_quarter_no_sum_of_one_month(tmp_path):
    campaigns = ["2024-01", "2024-04", "2024-07"]
    assert budgets(tmp_path, FIRSTS, campaigns) == [11, "", "", 25, "", ""]
    assert budgets(tmp_path, ["2024Q1", "2024Q2"], campaigns, combine=Combine.SUM) == ["", ""]


@pytest.mark.parametrize(
    ("dates", "period"),
    [("day", "D"), ("week", "W"), ("month", "M"), ("quarter", "Q"), ("year", "Y"), ("fiscal-year", "Y-MAR")],
)
def test_the_period_can_be_chosen(tmp_path, dates, period):
    keys = ["2023-05-09", "2023-11-23", "2024-02-02"]
    expected = RAIN.groupby(DAYS.to_period(period)).sum()[pd.PeriodIndex(keys, freq=period)]
    np.testing.assert_allclose(numbers(with_rain(tmp_path, keys, dates=DateMatch(dates)), "Rain"), expected)


@pytest.mark.parametrize(
    ("heading", "years"),
    [
        ("Period", ["2022年度", "2023年度", "2024年度"]),
        ("Period", ["令和4年度", "令和5年度", "令和6年度"]),
        ("年度", [2022, 2023, 2024]),
        ("会計年度", [2022, 2023, 2024]),
        ("Period", ["2022-04-01", "2023-04-01", "2024-04-01"]),
        ("Period", ["2023-03-31", "2024-03-31", "2025-03-31"]),
    ],
)
@pytest.mark.parametrize(
    "ours", [["2023年03月", "2024年03月", "2024年04月"], ["2023-03-31", "2024-03-31", "2025-03-31"]]
)
def test_a_japanese_fiscal_year_runs_from_april(tmp_path, ours, heading, years):
    assert budgets(tmp_path, ours, years, heading) == [11, 25, 32]


FISCAL_MONTHS = list(pd.period_range("2023-04", "2024-03", freq="M"))


@pytest.mark.parametrize(
    ("ours", "years", "shift", "expected"),
    [
        (["2023-09", "2024-03", "2024-04"], ["FY2022", "FY2023", "FY2024"], 3, [25, 25, 32]),
        (["2023-09", "2023-10", "2024-04"], ["FY22", "FY23", "FY24"], -3, [25, 32, 32]),
        (["2023-06", "2023-07", "2024-07"], ["2022/23", "2023/24", "2024/25"], -6, [11, 25, 32]),
        (FISCAL_MONTHS, [2022, 2023, 2024], 0, [25] * 9 + [32] * 3),
        (FISCAL_MONTHS, [2022, 2023, 2024], 3, [25] * 12),
        (["2023-03-31", "2024-03-31"], [2022, 2023, 2024], 3, [11, 25]),
        (["2023-03-31", "2024-03-31"], ["2022-01-01", "2023-01-01", "2024-01-01"], 0, [25, 32]),
        (["2024Q1", "2024Q2"], ["2022年度", "2023年度", "2024年度"], 3, [25, 32]),
    ],
)
def test_where_the_start_of_the_year_is_unclear_it_is_asked_for(tmp_path, ours, years, shift, expected):
    assert refusal_of(budgets, tmp_path, ours, years).code == "year_unclear"
    assert budgets(tmp_path, ours, years, year_shift=shift) == expected


def test_fiscal_quarters_meet_their_namesakes_without_a_question(tmp_path):
    assert budgets(tmp_path, ["FY2024Q4", "FY2024Q1"], ["FY2024 Q1", "FY2024 Q4"]) == [25, 11]


def test_weeks_that_are_summed_into_months_are_warned_of(tmp_path):
    weekly = RAIN.resample("W-MON").sum().round(1)
    project = with_rain(tmp_path, FIRSTS, weekly)
    np.testing.assert_allclose(numbers(project, "Rain"), weekly.resample("MS").sum()[FIRSTS])
    summary = with_summary(opened(tmp_path / "rain.csv"), ["When"], Grain.MONTH, Rain=Combine.SUM)
    assert all("weeks_not_split" in codes(project_notices(made)) for made in (project, summary))
    assert "weeks_not_split" not in codes(project_notices(with_rain(tmp_path, FIRSTS, weekly, combine=Combine.MEAN)))


def test_whole_numbers_and_names_match_however_they_are_spaced(tmp_path):
    ours = keyed(tmp_path, "a.csv", ["1.0", "2.00", "A1", "山田 太郎", "B 7", "C1 23", "1.10"])
    theirs = keyed(tmp_path, "b.csv", ["1", "2", "A1", "山田太郎", "b7", "C12 3", "1.1"], column="x", values=range(7))
    assert cells(with_lookup(opened(ours), theirs, "When"), "x") == [0, 1, 2, 3, 4, "", ""]


def predicted(project, path):
    results = compute(project.with_spec(replace(project.spec, target=1, terms=(Variable(2),))))
    other = project.other_rows or read_other_rows(path, results.sample, None)
    return chosen_rows(results.exact, other, RowsFrom.OTHER_FILE, project.steps)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_predicted_file_goes_by_the_projects_period(tmp_path, count):
    mondays = pd.date_range("2024-01-01", periods=20, freq="7D").strftime("%F")
    later = mondays[14::2][:count]
    chosen = predicted(with_rain(tmp_path, mondays[:12]), keyed(tmp_path, "new.csv", later, column="Note"))
    weekly = RAIN.resample("W-MON", closed="left", label="left").sum()
    np.testing.assert_allclose(chosen.other.table.columns[-1].cells.numbers, weekly[later])


def test_a_single_quarter_can_be_predicted(tmp_path):
    project = with_rain(tmp_path, [f"{year}Q{quarter}" for year in (2023, 2024) for quarter in (1, 2, 3)])
    chosen = predicted(project, keyed(tmp_path, "new.csv", ["2024Q4"], column="Note"))
    np.testing.assert_allclose(chosen.other.table.columns[-1].cells.numbers, rain_in(("2024-10", "2024-12")))


def test_a_predicted_file_is_told_of_a_partly_covered_month_until_reload_brings_the_rest(tmp_path):
    project = with_rain(tmp_path, FIRSTS, RAIN[:"2024-08-03"], combine=Combine.MEAN)
    path = keyed(tmp_path, "new.csv", ["2024-07", "2024-08"], column="Note")
    chosen = predicted(project, path)
    assert "2024-08" in next(notice.text for notice in chosen.new.notices if notice.code == "partly_covered")
    write_predicted(chosen, RowOrder.AS_GIVEN, tmp_path / "out.csv")
    assert ["only a part" in str(remark) for remark in pd.read_csv(tmp_path / "out.csv").Remark] == [False, True]

    project = replace(project, other_rows=read_other_rows(path, compute(project).sample, None))
    save_project(project, tmp_path / "p.linreg")
    assert "partly_covered" in codes(predicted(load_project(tmp_path / "p.linreg"), path).new.notices)
    written(tmp_path, "rain.csv", RAIN.to_csv())
    chosen = predicted(reloaded(project).after, path)
    assert "partly_covered" not in codes(chosen.new.notices)
    assert chosen.other.table.columns[-1].cells.numbers[1] == pytest.approx(RAIN["2024-08"].mean())


def test_each_column_has_its_own_way_also_after_reload_and_in_a_predicted_file(tmp_path):
    weather = RAIN.to_frame().assign(Temp=RAIN.to_numpy()[::-1])
    expected = weather.resample("MS").agg({"Rain": "sum", "Temp": "mean"})
    project = reloaded(with_rain(tmp_path, FIRSTS, weather, ways={"Temp": Combine.MEAN})).after
    for name in expected:
        np.testing.assert_allclose(numbers(project, name), expected[name][FIRSTS])
    table = predicted(project, keyed(tmp_path, "new.csv", ["2024-09"], column="Note")).other.table
    assert [column.value(0) for column in table.columns[-2:]] == pytest.approx(list(expected.loc["2024-09-01"]))


def test_the_command_line_takes_the_period_and_the_ways_and_tells_of_a_predicted_file(tmp_path, capsys):
    def fit(*options):
        files = [str(tmp_path / "a.csv"), "--lookup", str(tmp_path / "rain.csv"), "--on", "When"]
        main(["fit", *files, "--target", "Bill", "--features", "Rain", "--json", *options])
        return json.loads(capsys.readouterr().out)

    def slope(*options):
        return fit(*options)["coefficients"][1]["estimate"]

    keyed(tmp_path, "a.csv", ["2024-01-09", "2024-02-23", "2024-03-02"], values=[5, 9, 4])
    written(tmp_path, "rain.csv", RAIN[:"2024-08-03"].to_csv())
    means = RAIN.resample("MS").mean()[FIRSTS[:3]]
    by_month = "--match-dates", "month", "--combine", "sum", "--combine", "Rain=mean"
    assert slope(*by_month) == pytest.approx(np.polyfit(means, [5, 9, 4], 1)[0])
    new = keyed(tmp_path, "new.csv", ["2024-08-01"], column="Note")
    assert "partly_covered" in [notice["code"] for notice in fit(*by_month, "--predict", str(new))["notices"]]

    keyed(tmp_path, "a.csv", ["2023-09", "2023-10", "2024-10"], values=[5, 9, 4])
    keyed(tmp_path, "rain.csv", ["FY2023", "FY2024", "FY2025"], column="Rain", values=[2, 3, 7])
    assert fit()["error"]["code"] == "year_unclear"
    assert slope("--year-ends", "9") == pytest.approx(np.polyfit([2, 3, 7], [5, 9, 4], 1)[0])
    assert slope("--year-begins", "4") == pytest.approx(np.polyfit([2, 2, 3], [5, 9, 4], 1)[0])


def test_a_summary_is_proposed_to_sum_only_what_adds_up(tmp_path):
    rng = np.random.default_rng(0)
    shops = rng.integers(0, 4, 60)
    frame = pd.DataFrame({"Date": DAYS[:60], "Shop": np.array(list("ABCD"))[shops], "Floor space": 55.5 + 31 * shops})
    for name in ("Price", "平均気温", "Total price", "Sales"):
        frame[name] = rng.uniform(10, 99, 60).round(2)
    table = opened(written(tmp_path, "a.csv", frame.to_csv(index=False))).table
    figures = proposed_summary(table).figures
    assert [table.names[figure.key] for figure in figures if figure.combine == Combine.SUM] == ["Total price", "Sales"]
    assert len(figures) == 5
