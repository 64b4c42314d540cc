"""`linreg fit`: the window's analysis from the command line. It never loads Qt."""

import argparse
import gc
import io
import json
import locale
import math
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, TextIO

from linreg_gui import __version__
from linreg_gui.base import numerals
from linreg_gui.base.i18n import set_language, tr
from linreg_gui.base.notices import UNEXPECTED, Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.names import find_columns
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.reading.text_file import ALIGNED, SPACES
from linreg_gui.data.table import Column
from linreg_gui.export.formats import export_for
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.export.guard import DIVERGED_EXPORT, require_not_source
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.summary import notice_entries, summary_json
from linreg_gui.fitting.results import compute
from linreg_gui.model.run import MOST_ITERATIONS, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project.defaults import default_spec
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import HIGHEST_DEGREE, power
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.project.project import Project, is_project_file, project_from
from linreg_gui.project.spec import Spec
from linreg_gui.project.storage.file import load_project

TARGET_AS_FEATURE = NoticeKind(
    "target_as_feature",
    Severity.REFUSAL,
    later("“{column}” is the column to predict, so it can't be a feature too. Remove it from the features."),
)
BAD_ARGUMENTS = NoticeKind(
    "bad_arguments", Severity.REFUSAL, later("The command was not understood: {reason}. See “linreg fit --help”.")
)
OUTPUT_FAILED = NoticeKind(
    "output_failed",
    Severity.REFUSAL,
    later("The result could not be printed ({reason}). Free some space, or send it elsewhere."),
)


_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": SPACES, " ": SPACES, SPACES: SPACES}


def run() -> int:
    """The entry point. In a process this short the cycle collector only costs time, most of it at exit."""
    gc.disable()
    # Unwinding removes the draft of an export that is under way.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    _follow_locale()
    try:
        return _fit(_parser().parse_args(arguments))
    except Refusal as refusal:
        return _refuse(refusal.notice, "--json" in arguments)
    except Exception as error:
        return _refuse(UNEXPECTED(reason=repr(error)), "--json" in arguments)


def _fit(options: argparse.Namespace) -> int:
    export = export_for(options.export) if options.export else None
    if export and not is_project_file(options.file):
        require_not_source(options.export, [options.file])
    project = _with_run(_with_spec(_open(options), options), options)
    if export and is_project_file(options.file):
        require_not_source(options.export, [], project.source.name)
    # Only a workbook lists the other kept runs; nothing else waits for them.
    alone = project.with_model(replace(project.model, runs=(project.model.selected_run,)))
    results = compute(project if export is WORKBOOK else alone).for_project(project)
    if export and export.is_possible(results):
        export.write(Inputs(results), options.export)
    elif export:
        _say(DIVERGED_EXPORT().text, sys.stderr)
    for entry in notice_entries(results):
        _say(" ".join(entry["message"].split()), sys.stderr)
    if error := _say(summary_json(results) if options.json else plain_text(results), sys.stdout):
        if isinstance(error, BrokenPipeError):
            return 2
        raise Refusal(OUTPUT_FAILED(reason=error.strerror))
    return 0 if results.lab.run.is_finished else 1


def _open(options: argparse.Namespace) -> Project:
    if is_project_file(options.file):
        return load_project(options.file)
    how = ReadOptions(
        options.sheet,
        options.header_row,
        options.encoding,
        options.separator,
        options.decimal,
        options.range,
        leave_out_hidden=options.skip_hidden,
        declined=tuple(options.as_written),
    )
    return project_from(read_file(options.file, how), options.file.name, how)


def _with_spec(project: Project, options: argparse.Namespace) -> Project:
    table, spec, passed_over = project.table, project.spec, project.model.passed_over
    named = dict.fromkeys(column.key for column in find_columns(table, options.features or []))
    target = find_columns(table, [options.target])[0].key if options.target is not None else spec.target
    if options.target is None and target in named:
        others = [c.key for c in table.columns if c.kind == Kind.NUMBER and c.key not in named and c.cells.filled.any()]
        target = others[-1] if others else target
    if target is not None and target in named:
        raise Refusal(TARGET_AS_FEATURE(column=table.column(target).name))
    if named:
        spec, passed_over = replace(spec, target=target, automatic=False, set_aside=()), ()
    elif target != spec.target:
        picked, passed_over = default_spec(table, target)
        spec = replace(picked, intercept=spec.intercept)
    keys = named or spec.features
    terms = [term for key in keys for term in _own_terms(spec, table.column(key), options.degree)]
    terms += [term for term in spec.terms if len(term.keys) > 1 and all(key in keys for key in term.keys)]
    spec = replace(spec, terms=tuple(terms), intercept=spec.intercept and not options.no_intercept)
    return project.with_model(replace(project.model, spec=spec.suited_to(table), passed_over=passed_over))


def _own_terms(spec: Spec, column: Column, degree: int | None) -> list[Expression]:
    plain = Variable(column.key)
    terms = spec.features.get(column.key) or [plain]
    if not degree or spec.is_category(column):
        return terms
    return [*(power(plain, n) for n in range(1, degree + 1)), *(term for term in terms if term.factors[0] != plain)]


def _with_run(project: Project, options: argparse.Namespace) -> Project:
    given = {
        name: value
        for name in ("solver", "scaling", "rate", "limit", "stop", "threshold")
        if (value := getattr(options, name))
    }
    if not given:
        return project
    for name, kind in (("scaling", ScalingKind), ("stop", StopRule)):
        given |= {name: kind(given[name])} if name in given else {}
    start = project.model.run(EXACT_RUN) if options.solver else project.model.selected_run
    return project.with_run(replace(start.settings, **given))


def _refuse(refusal: Notice, as_json: bool) -> int:
    _say(refusal.text, sys.stderr)
    if as_json:
        _say(json.dumps({"error": {"code": refusal.code, "message": refusal.text}}, ensure_ascii=False), sys.stdout)
    return 2


def _say(text: str, stream: TextIO) -> OSError | None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # What is left in the buffer would fail again at exit, and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


def _follow_locale() -> None:
    from babel import default_locale

    set_language((default_locale("LC_MESSAGES") or "en")[:2])
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
        conventions = locale.localeconv()
        locale.setlocale(locale.LC_NUMERIC, "C")
        numerals.set_marks(str(conventions["decimal_point"]), str(conventions["thousands_sep"] or ","))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(BAD_ARGUMENTS(reason=message))


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(tr("give a whole number from {low} to {high}", low=low, high=high))
        return int(text)

    return parse


def _rate(text: str) -> float | None:
    rate = typed_number(text, ".")
    if text != "auto" and not 0 < rate < math.inf:
        raise argparse.ArgumentTypeError(tr("give a number above 0"))
    return None if text == "auto" else rate


def _separator(text: str) -> str:
    separator = _SEPARATORS.get(text.lower(), text)
    if separator not in (SPACES, ALIGNED) and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n'):
        raise argparse.ArgumentTypeError(tr("give one character, “tab” or “spaces”"))
    return separator


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg", description=tr("Multiple linear regression on your own spreadsheet"))
    parser.add_argument("--version", action="version", version=__version__)
    fit = parser.add_subparsers(required=True, metavar="fit").add_parser("fit", help=tr("fit a model to a file"))
    add = fit.add_argument
    add("file", type=Path, metavar="FILE", help=tr("a spreadsheet, a text file or a project"))
    add("--target", metavar="COL", help=tr("the column to predict: its name, or @3 for the third"))
    add("--features", metavar="COL", nargs="+", help=tr("the columns to predict it from"))
    add(
        "--degree", metavar="N", type=_whole_number(1, HIGHEST_DEGREE), help=tr("powers 1 to N of each numeric feature")
    )
    add("--no-intercept", action="store_true")
    add("--solver", choices=SOLVERS)
    add("--scaling", choices=[kind.value for kind in ScalingKind])
    add("--learning-rate", dest="rate", metavar="A", type=_rate)
    add("--max-iterations", dest="limit", metavar="N", type=_whole_number(1, MOST_ITERATIONS))
    add("--stop", choices=[rule.value for rule in StopRule])
    add("--step-threshold", dest="threshold", metavar="T", type=_rate)
    add("--sheet", metavar="NAME")
    add("--header-row", metavar="N", type=_whole_number(0, 1_000_000), help=tr("0 for no header"))
    add("--separator", type=_separator, help=tr("give one character, “tab” or “spaces”"))
    add("--range", metavar="A3:F40", help=tr("the cells that hold the table"))
    add("--skip-hidden", action="store_true", help=tr("leave out the rows that are hidden in the sheet"))
    add(
        "--as-written", metavar="CODE", nargs="+", default=[], help=tr("turn down the readings with these notice codes")
    )
    add("--encoding", metavar="NAME")
    add("--decimal", choices=(".", ","), metavar=".|,")
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--export", metavar="PATH", type=Path, help=".csv, .json, .xlsx, .linreg")
    return parser
