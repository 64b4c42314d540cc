"""Lookups, summaries and added rows, against pandas."""

from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from linreg_gui.data import limits
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.fitting.results import project_notices
from linreg_gui.project.combining import blocks
from linreg_gui.project.combining.proposals import proposed_keys
from linreg_gui.project.combining.steps import Combine, DateMatch, Grain
from linreg_gui.project.sources.reading import read_source
from tests.helpers import codes, refusal_of
from tests.sources import cells, numbers, opened, with_lookup, with_rows, with_summary, written

SEEDS = range(6)


def saved(folder, name, frame):
    return written(folder, name, frame.to_csv(index=False))


def said(project, code):
    return next(notice.text for notice in project_notices(project) if notice.code == code)


def sales(rng, rows):
    return pd.DataFrame(
        {
            "Shop": [f"Shop {letter}" for letter in rng.choice(list("ABCDEF"), rows)],
            "Item": rng.integers(1, 5, rows),
            "Sales": rng.uniform(10, 99, rows).round(2),
        }
    )


def days(first, last, step="D"):
    dates = pd.date_range(first, last, freq=step)
    return pd.DataFrame({"Date": dates, "Rain": np.random.default_rng(0).uniform(3, 9, len(dates)).round(1)})


def months(first, count, step="MS"):
    return pd.DataFrame({"Month": pd.date_range(first, periods=count, freq=step), "Gas": 50 + np.arange(count) ** 2})


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lookup_is_a_left_merge_however_the_keys_are_written(tmp_path, seed):
    rng = np.random.default_rng(seed)
    ours, theirs = sales(rng, 80), sales(rng, 25).drop_duplicates(["Shop", "Item"]).rename(columns={"Sales": "Area"})
    spellings = [str.upper, lambda text: f" {text} ", lambda text: text.replace("S", "Ｓ").replace(" ", "  ")]
    spelt = theirs.assign(
        Shop=[rng.choice(spellings)(shop) for shop in theirs.Shop], Item=theirs.Item.map("{:03}".format)
    )
    project = with_lookup(opened(saved(tmp_path, "a.csv", ours)), saved(tmp_path, "b.csv", spelt), "Shop", "Item")
    expected = ours.merge(theirs, how="left")
    np.testing.assert_array_equal(numbers(project, "Area"), expected.Area)
    assert said(project, "keys_unmatched").startswith(f"{expected.Area.isna().sum()} rows have no match")


@pytest.mark.parametrize("how", Combine)
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_combined_rows_and_summaries_are_those_of_groupby(tmp_path, seed, how):
    rng = np.random.default_rng(seed)
    ours, theirs = sales(rng, 40), sales(rng, 60).rename(columns={"Sales": "Ads"})
    theirs.loc[rng.choice(60, 8), "Ads"] = np.nan
    grouped = theirs.groupby(["Shop", "Item"]).Ads
    expected = (grouped.sum(min_count=1) if how == Combine.SUM else grouped.agg(how.value)).reset_index()
    path = saved(tmp_path, "b.csv", theirs)
    project = with_lookup(opened(saved(tmp_path, "a.csv", ours)), path, "Shop", "Item", combine=how)
    np.testing.assert_allclose(numbers(project, "Ads"), ours.merge(expected, how="left").Ads)
    summary = with_summary(opened(path), ["Shop", "Item"], Ads=how)
    made = pd.DataFrame(
        {"Shop": cells(summary, "Shop"), "Item": cells(summary, "Item"), "Ads": numbers(summary, "Ads")}
    )
    pd.testing.assert_frame_equal(made.sort_values(["Shop", "Item"], ignore_index=True), expected, check_dtype=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_added_rows_are_those_of_concat(tmp_path, seed):
    rng = np.random.default_rng(seed)
    parts = [sales(rng, int(rng.integers(5, 30))) for _ in range(4)]
    parts[2] = parts[2].drop(columns="Item").assign(Staff=7.5)
    # Scattered equal rows are data.
    parts[3].iloc[[0, 3]] = parts[0].iloc[[2, 1]].to_numpy()
    files = [
        part[rng.permutation(part.columns)].rename(columns=str.upper if at else str) for at, part in enumerate(parts)
    ]
    paths = [saved(tmp_path, f"{at}.csv", part) for at, part in enumerate(files)]
    project, expected = with_rows(opened(paths[0]), *paths[1:], label_column="From"), pd.concat(parts)
    assert cells(project, "Shop") == list(expected.Shop)
    for name in ("Item", "Sales", "Staff"):
        np.testing.assert_array_equal(numbers(project, name), expected[name])
    assert cells(project, "From") == [path.name for path, part in zip(paths, parts, strict=True) for _ in part.index]


@pytest.mark.parametrize(
    ("taken", "new"),
    [
        (range(30), range(20, 30)),
        (range(12, 30), range(20, 30)),
        ([*range(20, 30), *range(20)], range(20, 30)),
        (range(20), []),
    ],
)
def test_a_block_of_earlier_rows_is_not_added_again(tmp_path, taken, new):
    rows = sales(np.random.default_rng(1), 30)
    project = with_rows(opened(saved(tmp_path, "a.csv", rows[:20])), saved(tmp_path, "b.csv", rows.iloc[list(taken)]))
    assert list(numbers(project, "Sales")) == list(rows.Sales.iloc[[*range(20), *new]])
    assert f"repeats {len(taken) - len(new)} earlier rows" in said(project, "rows_repeated")


def test_among_many_files_only_those_with_a_row_in_common_are_compared(tmp_path, monkeypatch):
    rows = sales(np.random.default_rng(1), 200)
    parts = [rows[start : start + 20] for start in range(0, 180, 20)] + [rows.iloc[[*range(60, 80), *range(180, 200)]]]
    first, *further = (saved(tmp_path, f"{place}.csv", part) for place, part in enumerate(parts))
    compare = Mock(wraps=blocks.repeated_block)
    monkeypatch.setattr(blocks, "repeated_block", compare)
    project = with_rows(opened(first), *further)
    assert list(numbers(project, "Sales")) == list(rows.Sales)
    assert compare.call_count == 1


def test_a_short_file_is_repeated_too_but_the_same_shops_with_other_figures_are_not(tmp_path):
    project = opened(written(tmp_path, "a.csv", "Shop,April\nA,1\nB,5\nC,3\n"))
    assert len(with_rows(project, written(tmp_path, "b.csv", "Shop,April\nA,1\nB,5\nC,3\nD,4\n")).table) == 4
    shops = sales(np.random.default_rng(0), 20)
    project = opened(saved(tmp_path, "a.csv", shops))
    may = shops.drop(columns="Sales").assign(May=shops.Sales + 1)
    assert len(with_rows(project, saved(tmp_path, "b.csv", may)).table) == 40


def test_a_repeated_block_with_a_correction_is_found_and_the_row_is_named(tmp_path):
    rows = sales(np.random.default_rng(1), 30)
    project = opened(saved(tmp_path, "a.csv", rows[:20]))
    rows.loc[4, "Sales"] = 1.5
    path = saved(tmp_path, "b.csv", rows)
    assert len(with_rows(project, path).table) == 30
    assert "there: 6." in said(with_rows(project, path), "repeats_differ")
    assert len(with_rows(project, path, keeps_repeats=True).table) == 50


@pytest.mark.parametrize("seed", SEEDS)
def test_rows_of_few_values_that_are_equal_by_chance_are_all_added(tmp_path, seed):
    rng = np.random.default_rng(seed)
    first, second = (pd.DataFrame(rng.integers(0, 2, (30, 2)), columns=["a", "b"]) for _ in range(2))
    second[:3] = first[-3:].to_numpy()
    assert len(with_rows(opened(saved(tmp_path, "a.csv", first)), saved(tmp_path, "b.csv", second)).table) == 60


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("Rent\n8.8万円\n7万円", 'Rent\n"97,000円"\n"61,000円"', [8.8, 7, 9.7, 6.1]),
        ("Rent (万円)\n8.8\n7", "Rent (円)\n97000\n61000", [8.8, 7, 9.7, 6.1]),
        ("Share\n20%\n30%", "Share (%)\n25\n35", [0.2, 0.3, 0.25, 0.35]),
        (
            "Day\n04/13/2024\n04/14/2024",
            "Day\n05/01/2024\n05/02/2024",
            ["2024-04-13", "2024-04-14", "2024-05-01", "2024-05-02"],
        ),
        (
            "Day\n04/13/2024\n04/14/2024",
            "Day\n01/05/2024\n22/05/2024",
            ["2024-04-13", "2024-04-14", "2024-05-01", "2024-05-22"],
        ),
        (
            "Day\n01/04/2024\n03/02/2024",
            "Day\n01/05/2024\n22/05/2024",
            ["2024-04-01", "2024-02-03", "2024-05-01", "2024-05-22"],
        ),
        (
            "Day\n01/04/2024\n03/02/2024",
            "Day\n05/01/2024\n05/22/2024",
            ["2024-01-04", "2024-03-02", "2024-05-01", "2024-05-22"],
        ),
        ("Month\n1\n1", "Month\n12\n12", [1, 1, 12, 12]),
    ],
)
def test_units_and_date_orders_are_reconciled(tmp_path, ours, theirs, expected):
    def file(name, text, start):
        return written(
            tmp_path, name, "\n".join(f"{line},{at + start if at else 'y'}" for at, line in enumerate(text.split("\n")))
        )

    project = with_rows(opened(file("a.csv", ours, 10)), file("b.csv", theirs, 20))
    assert cells(project, "@1") == expected


def test_the_limits_hold_for_the_combined_table(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    project, more = opened(saved(tmp_path, "a.csv", sales(rng, 20))), saved(tmp_path, "b.csv", sales(rng, 20))
    monkeypatch.setattr(limits, "MOST_CELLS", 70)
    assert refusal_of(with_rows, project, more).code == "too_many_cells"
    assert refusal_of(with_lookup, project, more, "Shop", "Item").code == "too_many_cells"


@pytest.mark.parametrize("step", ["MS", "ME"])
def test_days_meet_months_and_a_month_that_lacks_days_gets_no_sum(tmp_path, step):
    weather = days("2023-01-01", "2023-06-20").drop(index=70)
    project, path = opened(saved(tmp_path, "a.csv", months("2023-01-01", 7, step))), saved(tmp_path, "b.csv", weather)
    by_month = weather.groupby(weather.Date.dt.month).Rain
    assert refusal_of(with_lookup, project, path, "Month=Date").code == "keys_repeat"
    summed = with_lookup(project, path, "Month=Date", combine=Combine.SUM)
    np.testing.assert_allclose(numbers(summed, "Rain"), by_month.sum().drop([3, 6]).reindex(range(1, 8)))
    assert "2023-03, 2023-06" in said(summed, "parts_not_summed")
    averaged = with_lookup(project, path, "Month=Date", combine=Combine.MEAN)
    np.testing.assert_allclose(numbers(averaged, "Rain"), by_month.mean().reindex(range(1, 8)))
    assert "2023-03, 2023-06" in said(averaged, "partly_covered")
    summary = with_summary(opened(path), ["Date"], Grain.MONTH, Rain=Combine.SUM)
    np.testing.assert_allclose(numbers(summary, "Rain"), numbers(summed, "Rain")[:6])
    np.testing.assert_allclose(
        numbers(with_summary(opened(path), ["Date"], Grain.MONTH, True, Rain=Combine.SUM), "Rain"), by_month.sum()
    )


@pytest.mark.parametrize(
    ("step", "grain", "period"), [("B", Grain.MONTH, "M"), ("h", Grain.WEEK, "W"), ("MS", Grain.QUARTER, "Q")]
)
def test_whole_periods_of_working_days_hours_or_months_are_summed(tmp_path, step, grain, period):
    rows = days("2024-01-01", "2024-06-30 23:00", step)
    summary = with_summary(opened(saved(tmp_path, "a.csv", rows)), ["Date"], grain, Rain=Combine.SUM)
    np.testing.assert_allclose(numbers(summary, "Rain"), rows.groupby(rows.Date.dt.to_period(period)).Rain.sum())


def test_a_shop_whose_days_end_early_gets_no_sum_for_that_month(tmp_path):
    rows = pd.concat(
        [days("2024-01-01", "2024-02-29").assign(Shop="A"), days("2024-01-01", "2024-02-10").assign(Shop="B")]
    )
    summary = with_summary(opened(saved(tmp_path, "a.csv", rows)), ["Shop", "Date"], Grain.MONTH, Rain=Combine.COUNT)
    assert cells(summary, "Rain") == [31, 29, 31, ""]
    assert "B / 2024-02" in said(summary, "parts_not_summed")


@pytest.mark.parametrize("weekday", ["W-MON", "W-SUN"])
def test_the_span_of_the_days_tells_whether_a_week_begins_or_ends_on_its_date(tmp_path, weekday):
    weather = days("2024-01-01", "2024-02-04")
    project, path = (
        opened(saved(tmp_path, "a.csv", months("2024-01-01", 5, weekday))),
        saved(tmp_path, "b.csv", weather),
    )
    summed = with_lookup(project, path, "Month=Date", combine=Combine.SUM)
    np.testing.assert_allclose(numbers(summed, "Rain"), weather.Rain.to_numpy().reshape(5, 7).sum(axis=1))
    on_the_day = with_lookup(project, path, "Month=Date", dates=DateMatch.SAME)
    np.testing.assert_allclose(numbers(on_the_day, "Rain"), weather.Rain[0 if weekday == "W-MON" else 6 :: 7])


@pytest.mark.parametrize(
    "theirs",
    ["2024年1月,5\n2024年2月,7", "01/01/2024,5\n02/01/2024,7", "Jan 2024,5\nFeb 2024,7", "20240131,5\n20240229,7"],
)
def test_each_day_takes_its_months_value_however_that_is_written(tmp_path, theirs):
    project = opened(saved(tmp_path, "a.csv", days("2024-01-30", "2024-02-02")))
    project = with_lookup(project, written(tmp_path, "b.csv", f"When,Price\n{theirs}\n"), "Date=When")
    assert cells(project, "Price") == [5, 5, 7, 7]


def test_long_serial_numbers_and_blank_keys_match_nothing_else(tmp_path):
    ours = written(tmp_path, "a.csv", "Id,y\n12345678901234567890,1\n12345678901234567891,2\n,3\n")
    theirs = written(tmp_path, "b.csv", "Id,x\n12345678901234567891,5\n,6\n7,8\n")
    assert cells(with_lookup(opened(ours), theirs, "Id"), "x") == ["", 5, ""]


def test_a_total_row_is_neither_matched_nor_missed(tmp_path):
    ours = written(tmp_path, "a.csv", "Shop,y\nA,1\nB,2\nC,4\nTotal,7\n")
    project = with_lookup(opened(ours), written(tmp_path, "b.csv", "Shop,x\nA,5\nB,6\nC,9\nTotal,20\n"), "Shop")
    assert cells(project, "x") == [5, 6, 9, ""]
    assert "keys_unmatched" not in codes(project_notices(project))


def test_the_key_is_proposed_from_the_values(tmp_path):
    rng = np.random.default_rng(0)
    ours = sales(rng, 60).assign(Staff=rng.integers(1, 4, 60))
    theirs = ours[["Shop", "Item"]].drop_duplicates().set_axis(["Store", "Product"], axis=1)
    theirs = theirs.assign(Price=rng.integers(100, 900, len(theirs)))
    other = read_source(saved(tmp_path, "b.csv", theirs), ReadOptions()).table
    keys = proposed_keys(opened(saved(tmp_path, "a.csv", ours)).table, other).keys
    assert [(pair.ours, pair.theirs) for pair in keys] == [(0, "Store"), (1, "Product")]
