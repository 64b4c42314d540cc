"""Every notice can really come about, and reads as a whole sentence in each language.

A scenario runs in an empty folder, and returns notices or raises a refusal.
"""

import ast
import datetime
import errno
import importlib
import io
import json
import os
import pkgutil
import re
import zipfile
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import openpyxl
import pytest

import linreg_gui
from linreg_gui.base.i18n import LANGUAGES, set_language
from linreg_gui.base.notices import NOTICE_KINDS, Refusal
from linreg_gui.cli import command as cli
from linreg_gui.data import edits
from linreg_gui.data.cleaning import filled, replaced
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.clipboard.pasting import paste
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.reshaping import reshaped
from linreg_gui.data.reading.source import ReadOptions, Step, StepKind, file_stamp
from linreg_gui.data.rules.leftovers import NOT_UNDERSTOOD
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.coefficients import COEFFICIENT_CELLS
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.export.predicted_file import PredictedFile
from linreg_gui.export.table_file import write_table
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.results import compute, project_notices
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.for_zeros import SquareRoot
from linreg_gui.project.expressions.shifted import Shifted
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.project import blank_project, project_from
from linreg_gui.project.spec import WeightKind, Weights
from linreg_gui.project.storage.file import load_project, save_project
from tests.data.awkward import CELLS, LAYOUTS, LEFT_OUT, column_text
from tests.helpers import as_csv, fit_of, flats, log_of, powers_of, project_of, project_with, results_of
from tests.project.test_looking_back import SAVED_BEFORE
from tests.source_notices import SOURCE_SCENARIOS
from tests.state import Gate, heard, opened, settle

LINE = "x,y\n1,2\n2,5\n4,7\n9,20\n"
SHOPS = "Shop,Staff,Sales\nA,3,120\nB,5,260\nC,4,170\nD,8,410\nE,2,90\n"
WARDS = "Ward,x,y\nEast,1,2\nWest,2,5\nEast,4,7\nWest,9,20\nEast,6,11\nWest,3,9\n"
ANSWERS = "x,y\n" + "1,no\n2,yes\n4,no\n9,yes\n" * 3
DATA = flats()
ROWS = [["x", "y"], [1, 2], [2, 5], [4, 7], [9, 20]]


def file(content, name="data.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def xlsx(*sheets, merge=None, **cells):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for address, value in cells.items():
        book.active[address] = value
    if merge:
        book.active.merge_cells(merge)
    book.save("data.xlsx")
    return Path("data.xlsx")


def marked():
    book = openpyxl.load_workbook(path := xlsx(ROWS))
    book.active.row_dimensions[3].hidden, book.active["A4"].font = True, openpyxl.styles.Font(strike=True)
    book.save(path)
    return path


def zipped(name, members):
    with zipfile.ZipFile(name, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return Path(name)


def project(source, **options):
    path = source if isinstance(source, Path) else file(source)
    return project_from(read_file(path, ReadOptions(**options)), path.name)


def read(source, **options):
    return project_notices(project(source, **options))


def table(text=LINE):
    return project_of(text).table


def fit(text, *terms, **changes):
    return results_of(text, *terms, **changes).notices


def edited(start, change):
    return project_notices(start.with_table(change(start.table)))


def save(name, text=LINE):
    write_table(table(text), Path(name))


def formula(source, first_cell=None):
    EXCEL_FORMULA.copy(Inputs(compute(project(source)), first_cell=first_cell))


def formula_after_overwriting():
    start = project(LINE)
    EXCEL_FORMULA.copy(Inputs(compute(start.with_table(edits.put(start.table, 0, 0, [[3], [1], [8], [6]])))))


def predict_changed_file():
    predicted = PredictedFile(path := file(LINE), file_stamp(path), read_file(path))
    file(LINE + "5,6\n")
    predicted.write(Path("out.csv"))


def saved():
    save_project(project(LINE), Path("p.linreg"))
    return Path("p.linreg")


def from_later_version():
    with zipfile.ZipFile(saved()) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = next(name for name in members if name.endswith(".json") and "/" not in name)
    return zipped("p.linreg", members | {name: json.dumps(json.loads(members[name]) | {"version": 999})})


def command(*options, source=None, output=None):
    """The command line only prints, so the notice is picked up on its way there."""
    with patch.object(cli, "_refuse", wraps=cli._refuse) as refuse, redirect_stdout(output or io.StringIO()):
        assert cli.main(["fit", str(source or file(LINE)), *options]) == 2
    return [refuse.call_args.args[0]]


def print_to_full_disk():
    with file("", "out.txt").open("w") as output, patch.object(output, "write", failing(errno.ENOSPC)):
        return command(output=output)


def failing(cause):
    def fail(*_):
        raise OSError(cause, os.strerror(cause)) if isinstance(cause, int) else cause

    return fail


def given(name, value, scenario):
    """With a lower limit, or a system that fails."""
    return patch(name, value)(lambda: scenario())


def in_document(action):
    with opened(project_of(LINE)) as document:
        refused = heard(document.refused)
        with Gate() as gate:
            action(document, gate)
        settle(document.workers)
        return [*refused, *filter(None, [document.refusal])]


def slow_sort(document, gate):
    document.edit_in_background(gate.before(lambda table: edits.sort(table, 0, True)))
    return document


def cancel(document):
    for lane in document.workers.busy_lanes:
        lane.cancel()


def cancel_fit(document, gate):
    with patch("linreg_gui.state.document.compute", gate.before(compute)):
        document.edit(lambda table: edits.sort(table, 0, True))
        assert gate.reached.wait(60)
    cancel(document)


def with_little_memory():
    with patch("psutil.virtual_memory", lambda: SimpleNamespace(available=1e7)):
        edits.insert_rows(table(), 0, 9_000_000)


def search_without_a_find():
    with patch.object(cli, "notice_entries", wraps=cli.notice_entries) as entries, redirect_stdout(io.StringIO()):
        cli.main(["fit", str(file(LINE)), "--improve"])
    return entries.call_args.args[0].notices


SCENARIOS = {
    **SOURCE_SCENARIOS,
    # Files that can't be read
    "file_missing": lambda: read(Path("absent.csv")),
    "not_a_file": lambda: read(Path.cwd()),
    "unreadable": given("pathlib.Path.open", failing(errno.EACCES), lambda: read(Path("data.csv"))),
    "empty_file": lambda: read(""),
    "no_rows": lambda: read("x,y\n"),
    "not_a_table": lambda: read("%PDF-1.7\n1 0 obj\n"),
    "web_page": lambda: read("<html><table><tr><td>1</td></tr></table></html>"),
    "undecoded_bytes": lambda: read("面積,y\n1,2\n".encode("shift_jis"), encoding="utf-8"),
    "unknown_encoding": lambda: read(LINE, encoding="klingon"),
    "unclosed_quote": lambda: read(LINE + '"5,6\n7,8\n', declined=("literal_quotes",)),
    "header_too_wide": lambda: read("Shop,Price, yen,Sales\nA,3,20\nB,5,31\nC,4,27\n"),
    "mostly_too_wide": lambda: read("Staff,Sales\n3,1,200\n4,2,500\n3,1,800\n"),
    "too_many_rows": given("linreg_gui.data.limits.MOST_ROWS", 3, lambda: read(LINE)),
    "too_many_columns": given("linreg_gui.data.limits.MOST_COLUMNS", 2, lambda: read(SHOPS)),
    "too_many_cells": given("linreg_gui.data.limits.MOST_CELLS", 7, lambda: read(LINE)),
    "damaged_workbook": lambda: read(xlsx(ROWS).read_bytes()[:500]),
    "password": lambda: read(b"\xd0\xcf\x11\xe0" + bytes(508) + "EncryptedPackage".encode("utf-16-le")),
    "unknown_sheet": lambda: read(xlsx(ROWS), sheet="Other"),
    "stray_cell": lambda: read(xlsx(ROWS, ZZ90000=1)),
    "sheet_too_large": given(
        "linreg_gui.data.reading.workbook.check_xlsx_extent", lambda *_: None, lambda: read(xlsx(ROWS, XFD1000000=1))
    ),
    "workbook_too_large": given("linreg_gui.data.reading.scans.base.MOST_UNPACKED_BYTES", 9, lambda: read(xlsx(ROWS))),
    "damaged_project": lambda: load_project(file(saved().read_bytes()[:200], "p.linreg")),
    "newer_project": lambda: load_project(from_later_version()),
    # How a file was understood
    "later_sheet": lambda: read(xlsx([["Cover"]], ROWS)),
    "formulas_not_saved": lambda: read(xlsx(ROWS, B3="=A3*2")),
    "skipped_above": lambda: read("Our shops\n\n" + SHOPS),
    "skipped_below": lambda: read(SHOPS + "\nSource: invented\n"),
    "skipped_repeated_header": lambda: read(LINE + LINE),
    "excel_output": lambda: read(xlsx([*ROWS, [], [None, "x", "y"], ["x", 1], ["y", 0.98, 1]])),
    "only_output": lambda: read(",x,y\nx,1,\ny,0.98,1\n"),
    "rows_apart": lambda: read(SHOPS + "\n,0.2,0.7\n,0.1,0.4\n"),
    "several_tables": lambda: read(SHOPS + "\nCosts,low,low\nRent,6,300\nFuel,7,350\n"),
    "rows_joined": lambda: read(SHOPS + "\n,6,300\n,7,350\n"),
    "no_header": lambda: read("1,2\n2,5\n4,7\n"),
    "header_rows": lambda: read(LINE.replace("x,y", "Length,Weight\n(cm),(kg)")),
    "row_names": lambda: read(SHOPS.removeprefix("Shop,")),
    "unnamed_last_column": lambda: read(SHOPS.replace("Sales", "")),
    "repeated_names": lambda: read(SHOPS.replace("Sales", "Staff")),
    "ambiguous_decimal": lambda: read("x\ty\n1.234\t1\n2.500\t5\n4.125\t7\n"),
    "ambiguous_dates": lambda: read("x,y\n01/02/2020,1\n03/07/2020,5\n05/11/2020,7\n"),
    "summary_rows": lambda: read(SHOPS + "Total,22,1050\n"),
    "rows_too_wide": lambda: read(SHOPS + "F,7,1,234\n"),
    "other_table": lambda: read(SHOPS + "\nCity,Rain,Sun\nX,1,2\nY,3,4\n"),
    "search_found_nothing": search_without_a_find,
    "not_picked_calculated": lambda: read(
        as_csv(a=[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8], b=[n * n for n in range(20, 44, 2)], Price=range(20, 44, 2))
    ),
    "not_picked_id": lambda: read("id,x,y\n1,5,2\n2,3,5\n3,8,7\n"),
    "not_picked_group": lambda: project_notices(project_with("g,x,y\na,5,2\na,3,5\nb,8,7\nb,1,1\n", "--cluster", "g")),
    "not_picked_text": lambda: read(SHOPS),
    "not_picked_constant": lambda: read("c,x,y\n7,5,2\n7,3,5\n7,8,7\n"),
    "not_picked_sparse": lambda: read("s,x,y\n7,5,2\n,3,5\n,8,7\n,9,9\n"),
    # Edits
    "last_column": lambda: edits.delete_columns(table(), {0, 1}),
    "blank_name": lambda: edits.rename(table(), 0, " "),
    "name_taken": lambda: edits.rename(table(), 0, "Y"),
    "nothing_to_paste": lambda: paste(table(), Clip(""), [(range(1), range(1))], with_names=False),
    "left_out_by_user": lambda: edited(project(LINE), lambda table: edits.set_left_out(table, [0, 2], True)),
    "names_in_first_row": lambda: edited(blank_project(), lambda table: edits.put(table, 0, 0, ROWS)),
    "not_enough_memory": with_little_memory,
    "out_of_memory": lambda: in_document(lambda document, _: document.edit(failing(MemoryError()))),
    "still_editing": lambda: in_document(lambda document, gate: slow_sort(document, gate).redo()),
    "cancelled": lambda: in_document(lambda document, gate: cancel(slow_sort(document, gate))),
    # Models that can't be fitted
    "blank_table": lambda: compute(blank_project()),
    "no_numeric_column": lambda: fit("Name,Town\nAnn,Rome\nBob,Oslo\n"),
    "no_target": lambda: compute((start := project(LINE)).with_spec(replace(start.spec, target=None))),
    "target_is_text": lambda: fit(SHOPS, target=0),
    "constant_target": lambda: fit("x,y\n1,5\n2,5\n4,5\n"),
    "no_features": lambda: fit("y\n2\n5\n7\n"),
    "too_few_rows": lambda: fit("x,y\n1,2\n"),
    "too_few_complete_rows": lambda: fit("x,y\n1,2\n,5\n3,\n", log_of(0)),
    "too_many_levels": given("linreg_gui.fitting.sample.drawing.MOST_LEVELS", 1, lambda: fit(WARDS)),
    "too_many_terms": given("linreg_gui.fitting.sample.terms.MOST_TERMS", 1, lambda: fit(WARDS)),
    "log_not_positive": lambda: fit(LINE + "0,1\n", log_of(0)),
    "out_of_range": lambda: fit(LINE + "1e200,3\n"),
    "fit_cancelled": lambda: in_document(cancel_fit),
    # Findings
    "rows_skipped": lambda: fit(LINE + "oops,3\n5,11\n"),
    "unknown_samples": lambda: fit(LINE + ",3\n5,11\n"),
    "unreadable_cell": lambda: fit(LINE + "oops,3\n5,11\n"),
    "rows_predicted": lambda: fit(LINE + "3,\n5,\n"),
    "predicted_outside": lambda: fit(LINE + "30,\n"),
    "single_level": lambda: fit(WARDS.replace("West", "East") + "West,,4\n"),
    "similar_levels": lambda: fit(WARDS + "West.,5,8\n"),
    "order_unknown": lambda: fit_of({"x": [3, 1, 4, 1, 5] * 8, "y": [*range(20), *range(20, 0, -1)]}).notices,
    "few_groups": lambda: (
        fit_of(
            {"Ward": sorted("abc" * 4), "x": [3, 1, 4] * 4, "y": [1, 2, 1, 3, 31, 32, 30, 33, 12, 11, 13, 11]},
            "--features",
            "x",
        ).notices
    ),
    "absent_level": lambda: fit_of(DATA, "--where", '[Ward]<>"Wset"').notices,
    "predicted_in_order": lambda: (
        fit_of(
            "t,y\n1,3\n2,1\n3,4\n4,2\n5,\n6,\n", "--column", "z=LAG([y],1,[t])", "--target", "y", "--features", "z"
        ).notices
    ),
    "lag_changed": lambda: load_project(SAVED_BEFORE).source.notices,
    "isblank_changed": lambda: load_project(SAVED_BEFORE).source.notices,
    "periods_skipped": lambda: (
        fit_of(
            {"t": [1, 2, 3, 4, 6, 7], "y": [3, 1, 4, 1, 5, 9]},
            "--column",
            "z=LAG([y],1,[t])",
            "--target",
            "y",
            "--features",
            "z",
        ).notices
    ),
    "leak": lambda: fit(as_csv(Area=DATA["Area"], Net=DATA["Price"] * 0.9 + DATA["Age"] % 2, Price=DATA["Price"])),
    "formula_leak": lambda: compute(project_with(LINE, "--column", "z=[y]*[x]")).notices,
    "target_from_features": lambda: (
        compute(project_with(LINE, "--column", "z=[y]/[x]", "--target", "z", "--features", "x", "y")).notices
    ),
    "more_terms_than_rows": lambda: fit(LINE, powers_of(0, 5)),
    "pinv_answer": lambda: fit(LINE, powers_of(0, 5), settings=SolverSettings(scaling=ScalingKind.NONE)),
    "no_degrees_of_freedom": lambda: fit(LINE, powers_of(0, 3)),
    "dependent_columns": lambda: fit("a,b,y\n1,2,2\n2,4,5\n4,8,7\n9,18,20\n"),
    "nearly_dependent": lambda: fit("a,b,y\n1,2,2\n2,4.0001,5\n4,8,7\n9,18,20\n5,10,9\n"),
    "constant_column": lambda: fit("c,x,y\n7,1,2\n7,2,5\n7,4,7\n7,9,20\n8,,3\n"),
    "perfect_fit": lambda: fit("x,y\n1,3\n2,5\n4,9\n"),
    # Predicting for another file
    "missing_columns": lambda: predict_file(results_of(WARDS).exact, table()),
    "unknown_levels": lambda: predict_file(results_of(WARDS).exact, table(WARDS + "North,3,4\n")).notices,
    "actuals_unclear": lambda: (
        predict_file(results_of("x,y\n1,3%\n2,5%\n4,9.5%\n").exact, table("x,y\n1,3\n3,7\n")).notices
    ),
    "rows_not_predicted": lambda: predict_file(results_of(LINE).exact, table(LINE + ",3\n5,11\n")).notices,
    "unit_differs": lambda: read_like_fitted(
        results_of("x,y\n1 kg,2\n2 kg,5\n4 kg,7\n").sample, table("x,y\n3 ml,1\n5 ml,2\n")
    ),
    "file_changed": predict_changed_file,
    # Exports
    "folder_missing": lambda: save("absent/out.csv"),
    "unwritable": given("os.fsync", failing(errno.EIO), lambda: save("out.csv")),
    "disk_full": given("os.fsync", failing(errno.ENOSPC), lambda: save("out.csv")),
    "file_locked": given("os.replace", failing(errno.EACCES), lambda: save("out.csv")),
    "unknown_format": lambda: save("out.doc"),
    "text_too_long": lambda: save("out.xlsx", WARDS + "w" * 40_000 + ",1,2\n"),
    "too_wide_for_excel": given("linreg_gui.export.sheets.EXCEL_COLUMNS", 1, lambda: save("out.xlsx")),
    "diverged_export": lambda: COEFFICIENT_CELLS.copy(Inputs(results_of(LINE, settings=SolverSettings("gd", rate=9)))),
    "term_undefined": lambda: fit(LINE, SquareRoot(Shifted(Variable(0), 3))),
    "bad_cell_address": lambda: formula(LINE, first_cell="top left"),
    "formula_column_absent": formula_after_overwriting,
    "formula_cell_differs": lambda: formula("x;y\n1,5;2\n2,25;5\n4,5;7\n"),
    "formula_merged": lambda: formula(xlsx([["w", "y"], ["a", 2], ["a", 5], ["b", 7], ["b", 9]], merge="A2:A3")),
    "formula_text_too_long": lambda: formula(WARDS.replace("West", "w" * 300)),
    "formula_too_long": lambda: formula(as_csv(**flats(120) | {"Ward": [f"{'w' * 99}{n % 40}" for n in range(120)]})),
    # Awkward sheets
    **{code: partial(read, column_text(cells, name)) for code, name, cells, _ in CELLS},
    **{code: partial(read, text) for code, text, _ in LAYOUTS},
    **{code: partial(read, text) for code, text in LEFT_OUT.items()},
    "day_fractions": lambda: read(xlsx([["t", "y"], [datetime.time(9), 1], [datetime.time(7), 4], [0.25, 2]])),
    "hidden_rows": lambda: read(marked()),
    "struck_rows": lambda: read(marked()),
    "hidden_left_out": lambda: read(marked(), leave_out_hidden=True),
    "bad_range": lambda: read(LINE, cells="Z9:Z10"),
    "bad_date_pattern": lambda: NOT_UNDERSTOOD.read(table().columns[0], "YYYY"),
    "nothing_to_reshape": lambda: reshaped(table(), Step(StepKind.HEADINGS)),
    "step_skipped": lambda: read(LINE, steps=(Step(StepKind.HEADINGS),)),
    "not_picked_parts": lambda: read(
        as_csv(a=DATA["Area"], b=DATA["Age"], c=DATA["Price"], y=DATA["Area"] + DATA["Age"])
    ),
    "not_picked_flag": lambda: read(as_csv(t=DATA["Area"], t_quality=8 - (DATA["Age"] < 5), y=DATA["Price"])),
    # Formulas, filters, weights and groups
    "formula_syntax": lambda: parse_formula("1 $ 2", table()),
    "formula_unfinished": lambda: parse_formula("(1+", table()),
    "formula_limit": lambda: parse_formula("-" * 100 + "1", table()),
    "formula_unknown_column": lambda: parse_formula("[z]", table()),
    "formula_unknown_function": lambda: parse_formula("LOG(2)", table()),
    "formula_arguments": lambda: parse_formula("LN(1, 2)", table()),
    "formula_type": lambda: parse_formula("[Ward]*2", table(WARDS)),
    "formula_lag_steps": lambda: parse_formula("LAG([x], [y])", table()),
    "formula_circle": lambda: with_formula(table(), "x", parse_formula("[x]+1", table()), 0),
    "formula_needs_column": lambda: edited(
        project_with(LINE, "--column", "z=[x]"), lambda table: edits.delete_columns(table, {0})
    ),
    "computed_column": lambda: edits.put(project_with(LINE, "--column", "z=[x]").table, 0, 2, [[1]]),
    "nothing_to_replace": lambda: replaced(table(), [0], "q", "r"),
    "bad_filling": lambda: filled(table(), 0, "many"),
    "filter_leaves_nothing": lambda: command("--where", "[x]>100"),
    "log_target_not_positive": lambda: fit(LINE + "3,0\n", family="log"),
    "negative_count": lambda: fit(LINE + "3,-1\n", family="poisson"),
    "more_than_two_answers": lambda: fit(LINE, family="logistic"),
    "stray_answer": lambda: command("--target", "y", source=file(ANSWERS + "5,maybe\n")),
    "answers_are_no_amounts": lambda: command("--target", "y", "--family", "poisson", source=file(ANSWERS)),
    "one_answer": lambda: command("--target", "y", "--where", '[y]="no"', source=file(ANSWERS)),
    "line_for_two_answers": lambda: fit(ANSWERS, family="linear"),
    "separated": lambda: fit("x,y\n1,0\n2,0\n4,0\n7,1\n9,1\n12,1\n"),
    "separated_zeros": lambda: fit("Ward,y\nEast,0\nWest,2\nEast,0\nWest,5\nEast,0\nWest,3\n", family="poisson"),
    "bad_weights": lambda: fit(LINE + "-3,1\n", weights=Weights(0, WeightKind.SURVEY)),
    "weight_assumed": lambda: fit(
        "x,w,y\n1,1,2\n2,4,5\n4,1,7\n9,2,20\n3,,\n", without=[Variable(1)], weights=Weights(1, WeightKind.RELIABILITY)
    ),
    "no_group_column": lambda: command("--errors", "cluster"),
    "too_many_groups": given("linreg_gui.fitting.estimators.groups.MOST_GROUPS", 1, lambda: fit(WARDS, by=0)),
    "too_many_terms_to_search": given(
        "linreg_gui.fitting.estimators.search.MOST_SEARCHED", 1, lambda: command("--improve")
    ),
    # The command line
    "unit_unclear": lambda: command(
        "--predict", str(file("x\n20\n", "new.csv")), source=file("x,y\n10%,2\n25%,5\n40%,7\n")
    ),
    "bad_arguments": lambda: command("--degree", "many"),
    "unknown_column": lambda: command("--target", "z"),
    "target_as_feature": lambda: command("--target", "y", "--features", "y"),
    "would_overwrite_source": lambda: command("--export", "data.csv"),
    "would_overwrite_namesake": lambda: command("--export", "data.csv", source=saved()),
    "output_failed": print_to_full_disk,
    "unexpected": given("linreg_gui.cli.command.compute", failing(ZeroDivisionError()), command),
}
IN_THE_WINDOW = {
    "changed_meanwhile": "test_editing_while_a_step_is_prepared",
    "no_marked_cells": "test_looking_for_a_marked_cell_in_a_clean_table",
    "bad_threshold": "test_a_threshold_that_is_no_number",
    "nothing_to_read_again": "test_reading_a_sample_another_way",
    "bad_strength": "test_a_strength_that_is_no_number",
    "bad_rate": "test_a_learning_rate_that_is_no_number",
    "bad_beta": "test_a_beta_that_momentum_cannot_use",
    "too_much_to_copy": "test_copying_more_than_the_clipboard_takes",
    "not_ready": "test_exporting_while_a_typed_value_is_not_yet_fitted",
    "page_not_ready": "test_copying_a_page_that_has_no_answer",
    "autosave_failed": "test_an_autosave_that_cannot_be_written_warns_until_it_can",
    "changed_on_disk": "test_saving_over_a_project_that_was_changed_elsewhere_asks_first",
}


@pytest.mark.parametrize("code", SCENARIOS)
def test_a_notice_arrives_and_is_worded_in_each_language(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        arrived = {notice.code: notice for notice in SCENARIOS[code]()}
    except Refusal as refusal:
        arrived = {refusal.notice.code: refusal.notice}
    assert code in arrived
    worded = []
    for language in LANGUAGES:
        set_language(language)
        worded.append([arrived[code].text, *(fix.label for fix in arrived[code].fixes)])
    for versions in zip(*worded, strict=True):
        assert len(set(versions)) == len(LANGUAGES)
        assert all(text.strip() and not re.search(r"\{\w*\}", text) for text in versions), versions


def test_every_kind_has_a_case():
    for module in pkgutil.walk_packages(linreg_gui.__path__, "linreg_gui."):
        if module.name.split(".")[1] != "ui":
            importlib.import_module(module.name)
    assert sorted([*SCENARIOS, *IN_THE_WINDOW]) == sorted(NOTICE_KINDS)
    source = ast.parse((Path(__file__).parent / "ui" / "shell" / "test_window_notices.py").read_text(encoding="utf-8"))
    assert set(IN_THE_WINDOW.values()) <= {node.name for node in source.body if isinstance(node, ast.FunctionDef)}
