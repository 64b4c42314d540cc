"""Sheets of another workbook, renamed columns, and removing what other steps stand on."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.project.combining.lookup import offered_columns
from linreg_gui.project.combining.steps import Append, ColumnPair, Combine, KeyPair, Lookup
from linreg_gui.project.sources.changing import plan_first_removal, plan_lookup, plan_removal, plan_rows, plan_summary
from linreg_gui.project.sources.reading import read_sheets
from linreg_gui.project.sources.swapping import plan_swap
from linreg_gui.wording.reloading import plan_lines
from linreg_gui.wording.sources import swap_lines
from tests.helpers import refusal_of
from tests.project.test_sources import APRIL, HEADER, MAY, SHOPS, leave_out, left_out, reopened
from tests.sources import (
    cells,
    edited,
    key_of,
    opened,
    reloaded,
    with_lookup,
    with_rows,
    with_summary,
    workbook,
    written,
)

JUNE = "A,10,104\nB,11,118\n"


def sheet(heading, start):
    return [["店舗", heading], *([shop, start + at**2] for at, shop in enumerate("ABCD"))]


def figures(*starts):
    return [start + at**2 for start in starts for at in range(4)]


@pytest.fixture
def with_spending(tmp_path):
    path = workbook(tmp_path / "apr.xlsx", **{"4月売上": sheet("売上", 400), "4月広告": sheet("広告費", 40)})
    read, lookup = read_sheets(path).tables[1], Lookup((KeyPair(0, "店舗"),))
    return plan_lookup(opened(path), read.step(1, lookup), offered_columns(read.table, lookup)).after


@pytest.fixture
def april(tmp_path):
    return opened(written(tmp_path, "april.csv", HEADER + APRIL))


def test_a_lookup_goes_to_the_new_workbooks_sheet_of_the_same_columns(with_spending, tmp_path):
    sheets = {"予算": sheet("売上", 900), "5月広告": sheet("広告費", 50), "5月売上": sheet("売上", 500)}
    plan = plan_swap(with_spending, workbook(tmp_path / "may.xlsx", **sheets))
    assert (cells(plan.after, "売上"), cells(plan.after, "広告費")) == (figures(500), figures(50))
    assert "apr.xlsx [4月広告] → may.xlsx [5月広告]" in " ".join(plan_lines(plan))


def test_what_stays_from_the_old_data_is_named(with_spending, tmp_path):
    project = with_lookup(with_spending, written(tmp_path, "shops.csv", SHOPS), "店舗=Shop")
    plan = plan_swap(project, workbook(tmp_path / "may.xlsx", **{"5月売上": sheet("売上", 500)}))
    assert swap_lines(plan, False) == [
        "The values from shops.csv stay as they are.",
        "The new file has nothing like apr.xlsx [4月広告], so those old values stay in use.",
    ]


@pytest.mark.parametrize(
    ("months", "taken", "unused"),
    [((1, 2, 3, 4), (1, 2, 3), 4), ((2, 3, 4, 5), (2, 3, 4), 5), ((4, 5, 6, 7), (4, 5, 6), 7)],
)
def test_stacked_sheets_are_taken_in_order_and_one_that_is_left_over_is_named(tmp_path, months, taken, unused):
    def book(name, months):
        return workbook(tmp_path / name, **{f"{month}月": sheet("売上", 100 * month) for month in months})

    old = book("old.xlsx", (1, 2, 3))
    steps = [read.step(at, Append()) for at, read in enumerate(read_sheets(old).tables[1:], 1)]
    plan = plan_swap(plan_rows(opened(old), steps).after, book("new.xlsx", months))
    assert cells(plan.after, "売上") == figures(*(100 * month for month in taken))
    assert f"the same: new.xlsx [{unused}月]." in " ".join(plan_lines(plan))


@pytest.mark.parametrize(
    ("old", "new", "scale", "said"),
    [
        ("Shop,Area", "Shop,Floor", 1, "Area → Floor"),
        ("Shop,Area", "Store,Area", 1, ""),
        ("Shop,Rent (千円)", "Shop,Rent (円)", 1000, "was in “千円”, and is now in “円”"),
    ],
)
def test_reload_follows_a_column_that_was_renamed_in_a_lookups_file(april, tmp_path, old, new, scale, said):
    def shops(header, scale):
        return written(tmp_path, "shops.csv", f"{header}\nA,{100 * scale}\nB,{250 * scale}\nC,{300 * scale}\n")

    project = with_lookup(april, shops(old, 1), "Shop")
    shops(new, scale)
    plan = reloaded(project)
    assert said in " ".join(plan_lines(plan))
    again = reloaded(plan.after)
    assert (plan_lines(again), again.after.spec) == ([], project.spec)
    for after in (plan.after, again.after, edited(reopened(plan.after, tmp_path), edits.put, 0, 0, [["a"]])):
        assert cells(after, new.split(",")[1]) == [scale * area for area in (100, 250, 300, 100, 250)]


def test_a_column_that_a_lookups_file_has_lost_is_refused_with_the_files_name(april, tmp_path):
    project = with_lookup(april, written(tmp_path, "shops.csv", SHOPS), "Shop")
    written(tmp_path, "shops.csv", "Shop,Boss\nA,Kim\nB,Lee\nC,Ito\n")
    assert refusal_of(reloaded, project).text.startswith("shops.csv has no column “Area”")


@pytest.mark.parametrize(
    "typed", [[], ["1 cell that you changed in Sales is discarded, since the table is made again."]]
)
def test_a_reopened_summary_knows_its_edits(april, tmp_path, typed):
    project = with_summary(april, ["Shop"], Ads=Combine.SUM, Sales=Combine.SUM)
    if typed:
        project = edited(project, edits.put, 0, 2, [[77777]])
    read = read_sheets(written(tmp_path, "may.csv", HEADER + MAY)).tables[0]
    plan = plan_rows(reopened(project, tmp_path), [read.step(2, Append())])
    assert (cells(plan.after, "Sales"), plan_lines(plan)) == ([129, 166, 192], typed)


def test_changing_a_summary_speaks_of_no_file(april):
    project = leave_out(with_summary(april, ["Shop"], Sales=Combine.SUM), 77)
    step = project.steps[0]
    lines = plan_lines(plan_summary(project, replace(step.action, keys=(key_of(april, "Ads"),)), step.id))
    assert any("choice is lost" in line for line in lines)
    assert not any("file" in line for line in lines)


def test_a_deleted_record_of_the_sources_stays_away_until_it_is_asked_for(april, tmp_path):
    may, june = written(tmp_path, "may.csv", HEADER + MAY), written(tmp_path, "june.csv", HEADER + JUNE)
    project = edited(with_rows(april, may, june, label_column="From"), edits.delete_columns, {3})
    removed = plan_removal(project, project.steps[1].id).after
    for after in (removed, reloaded(project).after, reloaded(removed).after, with_rows(project, june)):
        assert list(after.table.names.values()) == ["Shop", "Ads", "Sales"]
    again = reloaded(with_rows(removed, june, label_column="From")).after
    assert (len(again.table.columns), cells(again, "From")[::5]) == (4, ["april.csv", "may.csv", "june.csv"])


@pytest.mark.parametrize("is_reopened", [False, True])
def test_the_next_source_takes_the_place_of_the_first_with_its_edits(april, tmp_path, is_reopened):
    may = written(tmp_path, "may.csv", "Sales,Ads,Shop\n68,6,C\n71,7,A\n89,8,B\n93,9,C\n")
    project = with_lookup(april, written(tmp_path, "shops.csv", SHOPS), "Shop")
    project = with_rows(project, may, written(tmp_path, "june.csv", HEADER + JUNE))
    project = edited(leave_out(leave_out(project, 25), 89), edits.put, 5, 1, [[6.5]])
    plan = plan_first_removal(reopened(project, tmp_path) if is_reopened else project)
    after = plan.after
    assert (cells(after, "Ads"), left_out(after), plan_lines(plan)) == ([6.5, 7, 8, 9, 10, 11], [89], [])
    assert [source.name for source in after.sources] == ["may.csv", "shops.csv", "june.csv"]
    assert (after.spec, after.table.cite(np.array([0, 5]))) == (project.spec, ["2", "7 (june.csv, row 3)"])
    if not is_reopened:
        again = reloaded(after)
        assert (cells(again.after, "Ads"), left_out(again.after), again.edits.cells) == ([6, 7, 8, 9, 10, 11], [89], 1)


def test_without_the_first_source_the_others_follow_the_next_ones_names_and_repeats(april, tmp_path):
    may = written(tmp_path, "may.csv", "Store,Ads,Sales\n" + APRIL + MAY)
    project = with_rows(april, may, pairs=(ColumnPair("Store", "Shop"),))
    project = leave_out(with_rows(project, written(tmp_path, "june.csv", HEADER + JUNE)), 89)
    after = plan_first_removal(project).after
    for made in (after, reloaded(after).after):
        assert (cells(made, "Ads"), "".join(cells(made, "Store"))) == (list(range(1, 12)), "ABCABCABCAB")
        assert (left_out(made), made.spec.keys) == ([89], project.spec.keys)


def test_a_summary_is_removed_from_under_a_lookup_and_another_summary(april, tmp_path):
    project = with_summary(april, ["Shop"], Ads=Combine.MAX)
    project = with_lookup(project, written(tmp_path, "shops.csv", SHOPS), "Shop")
    after = plan_removal(project, project.steps[0].id).after
    assert (cells(after, "Sales"), cells(after, "Area")) == ([11, 25, 31, 47, 52], [100, 250, 300, 100, 250])
    project = with_summary(project, ["Shop"], Ads=Combine.SUM, Area=Combine.SUM)
    after = plan_removal(project, project.steps[0].id).after
    assert (cells(after, "Ads"), cells(after, "Area")) == ([5, 7, 3], [200, 500, 300])
