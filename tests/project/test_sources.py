"""What the user has done stays through changing a step, Reload, saving, and another file."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.cli.command import main
from linreg_gui.data import edits
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.fitting.results import project_notices
from linreg_gui.project.combining.steps import Append, ColumnPair, Combine, Figure
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.reloading.edited import Edits
from linreg_gui.project.reloading.plan import ColumnFates, RowFates
from linreg_gui.project.reshaping import with_step
from linreg_gui.project.sources.changing import plan_changed_rows, plan_removal, plan_summary
from linreg_gui.project.sources.swapping import plan_swap
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.state.loading import reload_source
from linreg_gui.wording.reloading import plan_lines
from tests.helpers import codes, contents, project_of, refusal_of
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

SAVED = Path(__file__).parent / "saved"
HEADER = "Shop,Ads,Sales\n"
APRIL = "A,1,11\nB,2,25\nC,3,31\nA,4,47\nB,5,52\n"
MAY = "C,6,68\nA,7,71\nB,8,89\nC,9,93\n"
SHOPS = "Shop,Area\nA,100\nB,250\nC,300\n"


@pytest.fixture
def project(tmp_path):
    april = opened(written(tmp_path, "april.csv", HEADER + APRIL))
    with_areas = with_lookup(april, written(tmp_path, "shops.csv", SHOPS), "Shop")
    return with_rows(with_areas, written(tmp_path, "may.csv", HEADER + MAY))


def leave_out(project, sales):
    return edited(project, edits.set_left_out, np.array([cells(project, "Sales").index(sales)]), True)


def left_out(project):
    return [sales for sales, kept in zip(cells(project, "Sales"), project.table.kept, strict=True) if not kept]


def with_column(project, name, formula):
    return edited(project, with_formula, name, parse_formula(formula, project.table))


def reopened(project, folder):
    save_project(project, folder / "p.linreg")
    return load_project(folder / "p.linreg")


def test_looked_up_cells_follow_their_keys_into_added_and_edited_rows(project):
    project = edited(with_column(project, "Twice", "[Area]*2"), edits.put, 0, 0, [["c"], ["Z"]])
    assert cells(project, "Area") == [300, "", 300, 100, 250, 300, 100, 250, 300]
    assert cells(project, "Twice")[:2] == [600, ""]
    assert "keys_unmatched" in codes(project_notices(project))
    assert "keys_unmatched" not in codes(project_notices(edited(project, edits.put, 1, 0, [["B"]])))


def test_a_lookup_keeps_its_key_and_goes_with_its_last_column(project):
    assert refusal_of(edited, project, edits.delete_columns, {0}).code == "step_needs_column"
    assert len(edited(project, edits.delete_columns, {3}).steps) == 1
    own = edited(edited(project, edits.unlink, key_of(project, "Area")), edits.put, 0, 3, [[5]])
    assert cells(reloaded(own).after, "Area")[:2] == [5, 250]


def test_a_notice_cites_the_source_and_its_row_after_sorting(project):
    project = leave_out(edited(project, edits.sort, key_of(project, "Sales"), True), 71)
    assert "You left out row 4 (may.csv, row 3)." in [notice.text for notice in project_notices(project)]


@pytest.mark.parametrize("is_reopened", [False, True])
def test_reload_reads_every_source_and_keeps_left_out_rows(project, tmp_path, is_reopened):
    project = leave_out(leave_out(with_column(project, "Twice", "[Area]*2"), 25), 89)
    written(tmp_path, "april.csv", HEADER + "C,0.5,3\n" + APRIL)
    written(tmp_path, "may.csv", HEADER + "B,2,25\n" + MAY)
    written(tmp_path, "shops.csv", SHOPS.replace("300", "333"))
    files = {step.id: step.origin.path for step in project.steps}
    if is_reopened:
        project = reopened(project, tmp_path)
    plan = reload_source(project, tmp_path / "april.csv", project.source.chosen, files)
    assert np.flatnonzero(~plan.after.table.kept).tolist() == [2, 9]
    assert cells(plan.after, "Twice")[0] == 666
    assert plan.after.spec == project.spec
    assert (plan.edits, plan.rows, plan.columns) == (Edits(is_unknown=is_reopened), RowFates(), ColumnFates())


def test_removing_one_source_keeps_the_edits_of_the_others(project, tmp_path):
    project = with_rows(project, written(tmp_path, "june.csv", HEADER + APRIL + MAY + "A,10,104\nB,11,118\n"))
    assert len(project.table) == 11
    project = edited(edited(leave_out(project, 118), edits.put, 9, 1, [[10.5]]), edits.put, 5, 1, [[6.5]])
    project = edited(edited(project, edits.put, 0, 1, [[1.5]]), edits.sort, key_of(project, "Sales"), True)
    plan = plan_removal(project, project.steps[1].id)
    # June's file has May's rows too, which are now taken from there.
    assert sorted(cells(plan.after, "Ads")) == [1.5, 2, 3, 4, 5, 6, 7, 8, 9, 10.5, 11]
    assert left_out(plan.after) == [118]
    assert plan_lines(plan) == ["1 cell that you changed is discarded."]
    assert reloaded(plan.after).edits.cells == 2


def test_matching_a_column_another_way_keeps_the_cells_that_were_typed(project, tmp_path):
    project = with_rows(project, written(tmp_path, "june.csv", "Shop,Spend,Sales\nA,10,104\nB,11,118\n"))
    project, step = edited(project, edits.put, 9, 1, [[77]]), project.steps[-1]
    changed = plan_changed_rows(project, step.id, replace(step, action=Append((ColumnPair("Spend", "Ads"),)))).after
    assert cells(changed, "Ads")[-2:] == [77, 11]
    assert list(changed.table.names.values()) == ["Shop", "Ads", "Sales", "Area"]


def test_a_summary_is_made_again_with_formulas_and_left_out_rows(project, tmp_path):
    before = leave_out(with_column(project, "Twice", "[Ads]*2"), 47)
    project = with_summary(before, ["Shop"], Sales=Combine.SUM, Twice=Combine.SUM, Area=Combine.MEAN)
    assert (cells(project, "Sales"), cells(project, "Twice")) == ([82, 166, 192], [16, 30, 36])
    assert contents(plan_removal(project, project.steps[-1].id).after.table) == contents(before.table)
    project = leave_out(project, 166)
    written(tmp_path, "may.csv", HEADER + MAY + "A,1,1000\n")
    after = reloaded(project).after
    assert (cells(after, "Sales"), cells(after, "Twice"), left_out(after)) == ([1082, 166, 192], [18, 30, 36], [166])
    later = with_rows(project, written(tmp_path, "june.csv", HEADER + "C,1,8\nD,2,9\n"))
    assert (cells(later, "Sales"), left_out(later)) == ([82, 166, 200, 9], [166])
    assert cells(plan_removal(project, project.steps[1].id).after, "Sales") == [11, 77, 31]
    step = project.steps[-1]
    largest = replace(step.action, figures=(Figure(key_of(before, "Sales"), Combine.MAX),))
    assert cells(plan_summary(project, largest, step.id).after, "Sales") == [71, 89, 93]


def test_a_combined_table_that_was_reshaped_is_reshaped_again(project, tmp_path):
    project = with_step(project, Reshape(Step(StepKind.UNPIVOT, ("Shop",))))
    assert len(project.table) == 27
    written(tmp_path, "may.csv", HEADER + MAY + "A,1,1000\n")
    assert len(reloaded(project).after.table) == 30


def test_another_file_keeps_the_model_and_the_lookup_and_replaces_all_rows(project, tmp_path):
    project = with_column(project, "Twice", "[Area]*2")
    project = project.with_spec(replace(project.spec, filter=parse_formula("[Ads]>1", project.table)))
    july = workbook(
        tmp_path / "july.xlsx",
        Notes=[["a", "b"], [1, 2], [3, 5], [4, 9]],
        July=[["Sales", "Shop", "Ads"], [5, "B", 1], [9, "C", 2], [7, "A", 4]],
    )
    after = plan_swap(project, july).after
    assert (cells(after, "Twice"), after.spec, len(after.steps)) == ([500, 600, 200], project.spec, 1)


def test_a_lookup_in_the_same_workbook_follows_to_the_new_one(tmp_path, capsys):
    def book(name, areas):
        rows = [["Shop", "Sales"], *(["ABC"[at % 3], 2 * areas[at % 3] + at % 2] for at in range(12))]
        return str(workbook(tmp_path / name, Sales=rows, Shops=[["Shop", "Area"], *zip("ABC", areas, strict=True)]))

    april, may, saved = book("april.xlsx", [10, 20, 40]), book("may.xlsx", [7, 3, 90]), str(tmp_path / "p.linreg")
    lookup = ["--lookup", april, "--lookup-sheet", "Shops", "--on", "Shop", "--target", "Sales", "--features", "Area"]
    assert main(["fit", april, *lookup, "--export", saved]) == 0
    capsys.readouterr()
    assert main(["fit", saved, "--data", may, "--json"]) == 0
    assert [entry["estimate"] for entry in json.loads(capsys.readouterr().out)["coefficients"]] == pytest.approx(
        [0.5, 2]
    )


@pytest.mark.parametrize("name", ["april.csv", "shops.csv", "may.csv"])
def test_no_export_replaces_a_source(project, tmp_path, name):
    save_project(project, tmp_path / "p.linreg")
    april, shops, may, saved = (str(tmp_path / file) for file in ("april.csv", "shops.csv", "may.csv", "p.linreg"))
    before, export = (tmp_path / name).read_text(), ["--export", str(tmp_path / name)]
    assert main(["fit", april, "--lookup", shops, "--on", "Shop", "--append", may, *export]) == 2
    assert main(["fit", saved, *export]) == 2
    assert (tmp_path / name).read_text() == before


def test_the_command_line_adds_repeated_rows_when_told_to(project, tmp_path, capsys):
    april = str(tmp_path / "april.csv")
    for options, rows in (([], 5), (["--as-written", "rows_repeated"], 10)):
        main(["fit", april, "--append", april, "--features", "Ads", "--json", *options])
        assert json.loads(capsys.readouterr().out)["rows_used"] == rows


def test_a_table_without_a_file_keeps_its_cells_when_its_lookup_is_reloaded(tmp_path):
    project = with_lookup(project_of(HEADER + APRIL), written(tmp_path, "shops.csv", SHOPS), "Shop")
    project = edited(project, edits.put, 0, 1, [[1.5]])
    files = {project.steps[0].id: written(tmp_path, "shops.csv", SHOPS.replace("100", "111"))}
    plan = reload_source(project, None, project.source.chosen, files)
    assert (cells(plan.after, "Ads")[0], cells(plan.after, "Area")[0], plan_lines(plan)) == (1.5, 111, [])


def test_a_project_with_steps_is_version_3_and_works_without_its_sources(project, tmp_path):
    for path in tmp_path.glob("*.csv"):
        path.unlink()
    loaded = reopened(project, tmp_path)
    with zipfile.ZipFile(tmp_path / "p.linreg") as archive:
        assert json.loads(archive.read("project.json"))["version"] == 3
    assert contents(loaded.table) == contents(project.table)
    assert cells(edited(loaded, edits.put, 0, 0, [["B"]]), "Area")[0] == 250
    assert len(plan_removal(loaded, loaded.steps[1].id).after.table) == 5


@pytest.mark.parametrize("path", sorted(SAVED.glob("version-[12]*.linreg")), ids=lambda path: path.stem)
def test_an_earlier_project_has_one_source_and_takes_more(path, tmp_path):
    project = load_project(path)
    assert (project.steps, project.table.origins) == ((), None)
    column = next(column for column in project.table.columns if not column.formula and column.kind == "number")
    number = np.nanmedian(column.cells.numbers)
    more = with_rows(project, written(tmp_path, "more.csv", f'"{column.name}",Extra\n{number},1\n{number},2\n'))
    assert len(reopened(more, tmp_path).table) == len(project.table) + 2
    assert contents(plan_removal(more, more.steps[0].id).after.table) == contents(project.table)
