"""Ten times the sources, cases or report sections, in the window. It has a process of its own."""

import json
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from linreg_gui.project.cases import case_of_row
from linreg_gui.project.report import Report
from linreg_gui.ui.kit import prompts
from linreg_gui.wording.topics.cases import ask_what_if
from tests.benchmarks import tables
from tests.benchmarks.features import Bench

_ROWS = 10_000


def with_files(bench, paths):
    prompts.files_to_open = lambda *_: paths
    bench.time("read the files", bench.window.commands.actions["add_rows"].trigger)
    bench.confirm("add the rows")
    assert len(bench.document.table) == _ROWS * (1 + len(paths))
    bench.command("sources")
    bench.command("save")
    bench.command("reload")


def with_cases(bench, cases):
    bench.time("keep the cases", partial(bench.document.change, lambda project: replace(project, cases=cases)))
    bench.command("what_if")


def with_sections(bench, cases):
    report = Report(tuple(ask_what_if(case).as_stored() for case in cases))
    bench.time("add the sections", partial(bench.document.change, lambda project: replace(project, report=report)))
    bench.command("report")
    bench.confirm("save the report")
    bench.command("workbook")


def cases_of(bench, count):
    table, keys = bench.document.table, bench.document.fresh.sample.inputs.features
    return tuple(case_of_row(table, row, keys, f"Case {row}") for row in range(count))


def main(folder, what, count):
    folder, count = Path(folder), int(count)
    bench = Bench(folder)
    bench.time("open", partial(bench.window.opener.open_file, tables.write_customers(folder / "first.csv", _ROWS)))
    del bench.times["open"]
    if what == "sources":
        with_files(bench, [tables.write_customers(folder / f"{at}.csv", _ROWS, seed=10 + at) for at in range(count)])
    else:
        (with_cases if what == "cases" else with_sections)(bench, cases_of(bench, count))
    print(json.dumps(bench.times), flush=True)
    bench.session.finish()
    os._exit(0)
