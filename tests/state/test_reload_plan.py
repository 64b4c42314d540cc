"""What a Reload keeps, and that its question names all the rest."""

import gc
import re
import weakref
from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.base.i18n import all_of
from linreg_gui.data import edits
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.table import LeftOut
from linreg_gui.fitting.results import compute
from linreg_gui.project import undo
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import blank_project
from linreg_gui.project.reloading import columns as matching
from linreg_gui.project.reshaping import with_step
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.state.loading import load_origin, reload_source
from linreg_gui.state.origin import ProjectFile
from linreg_gui.wording.reloading import plan_lines
from tests.helpers import flats, values
from tests.state import opened, settle

DATA = flats()
NAMES = list(DATA)
ROWS = [list(row) for row in zip(*(cells.tolist() for cells in DATA.values()), strict=True)]
MORE = [list(row) for row in zip(*(cells.tolist() for cells in flats(seed=1).values()), strict=True)]
NOTES = [f"n{row}" for row in range(30)]


class Files:
    """One source file that is written again and again. The project may be saved and reopened before each Reload."""

    def __init__(self, folder, reopens):
        self.path, self.reopens = folder / "t.csv", reopens

    def write(self, rows, names):
        self.path.write_text("".join(",".join(map(str, row)) + "\n" for row in [names, *rows] if row), encoding="utf-8")

    def open(self, rows=ROWS, names=NAMES):
        self.write(rows, names)
        return load_origin(Origin(self.path)).project

    def reload(self, project, rows=ROWS, names=NAMES):
        if self.reopens:
            save_project(project, saved := self.path.with_suffix(".linreg"))
            project = load_project(saved)
        self.write(rows, names)
        plan = reload_source(project, self.path, project.source.chosen)
        assert plan.edits.is_unknown == self.reopens
        return plan.after, "\n".join(plan_lines(plan)[self.reopens :])


@pytest.fixture(params=["open", "reopened"])
def files(request, tmp_path):
    return Files(tmp_path, request.param == "reopened")


@pytest.fixture
def live(tmp_path):
    return Files(tmp_path, False)


def edit(project, change, *arguments):
    return project.with_table(change(project.table, *arguments))


def with_column(project, name, cells):
    project = edit(project, edits.put, 0, len(project.table.columns), [[cell] for cell in cells])
    return edit(project, edits.rename, project.table.columns[-1].key, name)


def with_computed(project, name, formula):
    return edit(project, with_formula, name, parse_formula(formula, project.table))


def with_filter(project, formula):
    return project.with_spec(replace(project.spec, filter=parse_formula(formula, project.table)))


def leaving_out(project, *rows):
    return edit(project, edits.set_left_out, np.array(rows), True)


def left_out(project):
    return np.flatnonzero(project.table.left_out == LeftOut.BY_USER).tolist()


def cells_of(project, key):
    return values(project.table)[project.table.names[key]]


def test_an_added_column_stays_when_the_file_gains_its_name(files):
    before = with_column(files.open(), "Note", NOTES)
    longer = [[*row, "theirs"] for row in [MORE[0], *ROWS]]
    project, said = files.reload(before, longer, [*NAMES, "Note"])
    assert cells_of(project, 4) == values(project.table)["Note"] == ["", *NOTES]
    assert values(project.table)["Note (2)"] == ["theirs"] * 31 and "Note → Note (2)" in said
    again, said = files.reload(project, longer, [*NAMES, "Note"])
    assert (values(again.table), said) == (values(project.table), "")


def test_a_computed_column_keeps_its_name_and_formula(files):
    before = with_computed(files.open(), "Twice", "2*[Area]")
    project, _ = files.reload(before, [[*row, at % 7] for at, row in enumerate(MORE)], [*NAMES, "Twice"])
    assert values(project.table)["Twice"] == [2 * row[0] for row in MORE]


@pytest.mark.parametrize("names", [NAMES, None])
def test_an_added_column_is_not_the_deleted_one_whose_key_it_got(files, names):
    before = with_column(edit(files.open(names=names), edits.delete_columns, {3}), "Mine", NOTES)
    project, _ = files.reload(before, names=names)
    assert values(project.table)["Mine"] == NOTES and DATA["Price"].tolist() in values(project.table).values()


def test_an_added_column_says_what_it_loses(files):
    before = with_column(files.open(), "Note", NOTES)
    project, said = files.reload(before, ROWS[1:])
    assert values(project.table)["Note"] == NOTES[1:] and "entered in Note is discarded" in said
    project, said = files.reload(before, MORE)
    assert "Note" not in values(project.table) and "not found in the file: Note" in said


@pytest.mark.parametrize("names", [None, ["x", "x", "x", "x"]])
@pytest.mark.parametrize("order", ["same", "appended", "prepended", "shuffled"])
def test_a_new_first_column_moves_no_name_onto_other_cells(files, names, order):
    before = edit(files.open(names=names), edits.rename, 1, "Age")
    shuffled = [ROWS[at] for at in np.random.default_rng(0).permutation(30)]
    rows = {"same": ROWS, "appended": ROWS + MORE, "prepended": MORE + ROWS, "shuffled": shuffled}[order]
    project, said = files.reload(before, [[at % 11, *row] for at, row in enumerate(rows)], names and ["x", *names])
    assert [cells_of(project, key) for key in range(4)] == [list(cells) for cells in zip(*rows, strict=True)]
    assert project.spec == before.spec and project.table.names[1] == "Age"
    assert "have moved" in said and "likeness" not in said


def test_a_moved_column_is_said_by_the_name_that_it_gets(files):
    before = edit(files.open(names=None), edits.put, 0, 4, [["mine"]])
    project, said = files.reload(before, [[at % 11, *row] for at, row in enumerate(ROWS)], None)
    assert values(project.table)["Column 5"][0] == "mine" and "Column 4 → Column 5 (2)" in said
    assert values(project.table)["Column 5 (2)"] == DATA["Price"].tolist()


def test_columns_of_zeros_and_ones_are_told_apart(files):
    flags = np.random.default_rng(2).integers(0, 2, (30, 3)).tolist()
    before = files.open([[a, b, row[3]] for (a, b, _), row in zip(flags, ROWS, strict=True)], None)
    project, _ = files.reload(before, [[c, b, a, row[3]] for (a, b, c), row in zip(flags, ROWS, strict=True)], None)
    assert [cells_of(project, key) for key in range(3)] == list(values(before.table).values())


def test_columns_without_rare_values_are_told_apart_though_rows_came_and_went(files):
    rows = np.random.default_rng(3).integers(1, 6, (400, 4)).tolist()
    before = files.open([row[1:] for row in rows[7:350]], None)
    project, said = files.reload(before, rows, None)
    assert [cells_of(project, key) for key in range(3)] == np.transpose(rows)[1:].tolist() and "likeness" not in said


def test_a_column_read_as_text_is_still_known_by_its_cells(files):
    before = edit(files.open(names=None), edits.set_kind, 1, Kind.TEXT)
    project, said = files.reload(before, [[at % 11, *row] for at, row in enumerate(ROWS)], None)
    assert cells_of(project, 1) == cells_of(before, 1) and "likeness" not in said


def test_new_data_without_a_header_keep_their_places_unasked(files):
    project, said = files.reload(files.open(names=None), MORE, None)
    assert ([cells_of(project, key)[0] for key in range(4)], said) == (MORE[0], "")


def test_new_data_with_a_new_first_column_are_matched_by_likeness_and_that_is_said(files):
    project, said = files.reload(files.open(names=None), [[9000 + at, *row] for at, row in enumerate(MORE)], None)
    assert [cells_of(project, key)[0] for key in range(4)] == MORE[0] and "likeness, so check them" in said


def test_a_very_wide_table_follows_its_cells_too(live, monkeypatch):
    monkeypatch.setattr(matching, "_MOST_PAIRS", 3)
    project, _ = live.reload(live.open(names=None), [[at % 11, *row] for at, row in enumerate(ROWS)], None)
    assert [cells_of(project, key)[0] for key in range(4)] == ROWS[0]


@pytest.mark.parametrize("seed", range(25))
def test_a_left_out_row_is_followed_or_named(files, seed):
    rng = np.random.default_rng(seed)
    chosen = rng.choice(30, 4, replace=False).tolist()
    before = leaving_out(files.open(), *chosen)
    if rng.random() < 0.5:
        before = edit(before, edits.insert_rows, int(rng.integers(30)), 1)
    if rng.random() < 0.5:
        before = edit(before, edits.sort, 1, True)
    rows = [row for row in ROWS if rng.random() > 0.15]
    for row in MORE[: rng.integers(6)]:
        rows.insert(rng.integers(len(rows)), row)
    if rng.random() < 0.3:
        rows.sort()
    project, said = files.reload(before, rows)
    staying = [ROWS[at] for at in chosen if ROWS[at] in rows]
    assert left_out(project) == sorted(map(rows.index, staying))
    gone = {ROWS[at][3] for at in chosen if ROWS[at] not in rows}
    numbers = [str(before.table.row_numbers[at]) for at in left_out(before) if cells_of(before, 3)[at] in gone]
    assert re.findall(r"(?m)(?:^Row|lost: rows) (\d+(?:(?:,| and) \d+)*)", said) == ([all_of(numbers)] if gone else [])


def test_a_left_out_row_that_the_file_has_corrected_is_named(files):
    project, said = files.reload(leaving_out(files.open(), 4), [*ROWS[:4], [*ROWS[4][:3], 1], *ROWS[5:], *MORE])
    assert left_out(project) == [4] and "Row 6, which you left out or brought back, stays so" in said


def test_rows_are_followed_through_a_rewritten_column(files):
    project, _ = files.reload(leaving_out(files.open(), 4), [[*row[:3], row[3] / 1000] for row in ROWS[::-1]])
    assert left_out(project) == [25]


def test_other_data_inherit_no_left_out_row_by_chance(files):
    first, second = np.random.default_rng(0).integers(1, 4, (2, 60, 3)).tolist()
    project, said = files.reload(leaving_out(files.open(first, [*"aby"]), 20, 40), second, [*"aby"])
    assert left_out(project) == [] and "is lost: rows 22 and 42." in said


def test_a_left_out_twin_that_the_file_has_dropped_leaves_the_other_in(files):
    project, _ = files.reload(leaving_out(files.open([*ROWS[:5], *ROWS[4:]]), 4))
    assert left_out(project) == []


def test_a_row_that_was_brought_back_stays_in(live):
    rows = [[row[2] + str(at), row[0], row[3]] for at, row in enumerate(ROWS)]
    rows.append(["Total", DATA["Area"].sum(), DATA["Price"].sum()])
    before = live.open(rows, names := ["Shop", "Area", "Price"])
    assert before.table.left_out[30] == LeftOut.SUMMARY
    project, said = live.reload(edit(before, edits.set_left_out, np.array([30]), False), rows, names)
    assert (project.table.left_out.any(), said) == (False, "")


def test_each_kind_of_edit_is_said_beside_the_others(live):
    before = leaving_out(edit(live.open(), edits.put, 7, 0, [["1"]]), 7)
    before = edit(edit(before, edits.insert_rows, 2, 1), edits.sort, 3, False)
    project, said = live.reload(before)
    assert all(part in said for part in ("1 cell that you changed", "Rows that you added", "file's order"))
    assert left_out(project) == [7] and values(project.table)["Area"] == DATA["Area"].tolist()


def test_an_edit_before_a_reshaping_step_is_said_as_that(live):
    rows, names = [["A", 5, 7, 6], ["B", 4, 8, 9], ["C", 7, 5, 8]], ["Town", "p", "q", "r"]
    before = with_step(
        edit(live.open(rows, names), edits.put, 1, 1, [["3"]]), Reshape(Step(StepKind.UNPIVOT, ("Town",)))
    )
    assert live.reload(before, rows, names)[1] == "1 cell that you changed is discarded."


def deals(won, lost):
    return [[row[0], row[1], won if row[0] + row[1] > 80 else lost] for row in ROWS], ["Area", "Age", "Deal"]


@pytest.mark.parametrize("labels", [("Accepted", "Lost"), ("Won", "Zero"), ("Accepted", "Rejected")])
def test_another_label_for_yes_or_no_is_said_and_flips_no_sign(files, labels):
    before = files.open(*deals("Won", "Lost"))
    before = before.with_spec(before.spec.with_target(before.table, 2).with_degree(before.table, 0, 1))
    project, said = files.reload(before, *deals(*labels))
    assert compute(project).sample.y.tolist() == [float(row[0] + row[1] > 80) for row in ROWS]
    assert f"“{labels[0]}” now counts as 1 and “{labels[1]}” as 0. Before, “Won” was 1" in said


def with_ward(old, new):
    return [[*row[:2], new if row[2] == old else row[2], row[3]] for row in ROWS]


def test_a_renamed_reference_level_stays_the_reference(files):
    project, said = files.reload(files.open(), with_ward("East", "Ost"))
    assert project.spec.categories_of(2).reference == "Ost" and "“Ost”, in place of “East”" in said


@pytest.mark.parametrize("formula", ['[Ward]<>"West"', 'LEFT([Ward],1)<>"W"'])
@pytest.mark.parametrize("use", [with_filter, lambda project, formula: with_computed(project, "Rest", formula)])
def test_a_renamed_level_that_a_rule_uses_is_said(files, use, formula):
    _, said = files.reload(use(files.open(), formula), with_ward("West", "Ouest"))
    assert "Ward no longer has “West”, and now has “Ouest”" in said


@pytest.mark.parametrize(
    ("heading", "written", "expected"),
    [
        ("Area", lambda area: f"{1000 * area} g", "Area was in “kg”, and is now in “g”. The numbers in filters"),
        ("Area", lambda area: 1000 * area, "A typical value of Area was"),
        ("Area (g)", lambda area: 1000 * area, "Area (g) was in “kg”, and is now in “g”"),
        ("Area", lambda area: "big" if area > 50 else "small", "Area now holds text."),
    ],
)
def test_another_unit_of_a_filtered_column_is_said(files, heading, written, expected):
    before = with_filter(files.open([[f"{row[0]} kg", *row[1:]] for row in ROWS]), "[Area]>40")
    project, said = files.reload(before, [[written(row[0]), *row[1:]] for row in ROWS], [heading, *NAMES[1:]])
    assert expected in said and project.spec.filter == before.spec.filter


def test_more_of_the_same_is_reloaded_without_a_question(files):
    before = with_filter(with_computed(leaving_out(files.open(), 3), "Each", "[Price]/[Area]"), '[Ward]<>"West"')
    project, said = files.reload(before, ROWS + MORE)
    assert (project.spec, left_out(project), said) == (before.spec, [3], "")


def test_no_reloaded_table_outlives_its_undo_step(live, monkeypatch):
    monkeypatch.setattr(undo, "MOST_BYTES", 1)
    with opened(blank_project()) as document:
        document.open(live.open(), ProjectFile(live.path.with_suffix(".linreg"), None))
        held = []
        for _ in range(5):
            held.append(weakref.ref(document.table.columns[0].cells))
            assert document.reload(reload_source(document.project, live.path, document.project.source.chosen))
            settle(document.workers)
        gc.collect()
        assert [cells() is not None for cells in held] == [False] * 4 + [True] and document.is_modified


def test_a_plan_is_not_applied_to_other_work(live):
    with opened(live.open()) as document:
        plan = reload_source(document.project, live.path, document.project.source.chosen)
        document.edit(lambda table: edits.put(table, 0, 0, [["1"]]))
        assert not document.reload(plan) and values(document.table)["Area"][0] == 1
