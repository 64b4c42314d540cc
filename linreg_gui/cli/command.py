"""`linreg fit`: the window's analysis from the command line. It never loads Qt."""

import argparse
import gc
import io
import json
import locale
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from linreg_gui.base import numerals, region
from linreg_gui.base.i18n import set_language
from linreg_gui.base.memory import keep_freed_memory
from linreg_gui.base.notices import UNEXPECTED, Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.cli.choices import as_chosen, opened
from linreg_gui.cli.options import make_parser
from linreg_gui.cli.sources import with_sources
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.two_readings import with_options_named
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.summary import notice_entries, summary_json
from linreg_gui.fitting.estimators.candidates import SEARCH_FOUND_NOTHING
from linreg_gui.fitting.estimators.trials import is_quick_to_try, try_fixes
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted, unit_doubts
from linreg_gui.fitting.results import Results, compute, project_notices
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.project import Project
from linreg_gui.project.sources.new_rows import with_looked_up_columns
from linreg_gui.wording.predictions import unit_question

if TYPE_CHECKING:
    from linreg_gui.cli.exporting import Exporter

# Exit statuses.
_FINISHED = 0
_UNFINISHED = 1
_REFUSED = 2

OUTPUT_FAILED = NoticeKind(
    "output_failed",
    Severity.REFUSAL,
    later("The result could not be printed ({reason}). Free some space, or send it elsewhere."),
)

UNIT_UNCLEAR = NoticeKind(
    "unit_unclear",
    Severity.REFUSAL,
    later("{question} Write the column as it is in the fitted table, or predict in the window, which asks."),
)


def run() -> int:
    """The entry point. In a process this short the cycle collector only costs time, most of it at exit."""
    gc.disable()
    keep_freed_memory()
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
    project = None
    try:
        options = make_parser().parse_args(arguments)
        exporter = _exporter(options) if options.export else None
        project = opened(options)
        if exporter:
            exporter.spare_sources_of(project)
        project, remarks = with_sources(project, options)
        return _fit(as_chosen(project, options), exporter, options, remarks)
    except Refusal as refusal:
        return _refuse(refusal.notice, project, "--json" in arguments)
    except Exception as error:
        return _refuse(UNEXPECTED(reason=repr(error)), None, "--json" in arguments)


def _exporter(options: argparse.Namespace) -> "Exporter":
    """Imported only when it is asked for: loading code is most of the time that a small file takes."""
    from linreg_gui.cli.exporting import Exporter

    return Exporter(options)


def _fit(project: Project, exporter: "Exporter | None", options: argparse.Namespace, remarks: list[Notice]) -> int:
    # Only a workbook lists the other kept runs; nothing else waits for them.
    alone = project.with_model(replace(project.model, runs=(project.model.selected_run,)))
    results = compute(project if exporter and exporter.lists_all_runs else alone).for_project(project)
    if options.search and not project.spec.search:
        remarks = [*remarks, SEARCH_FOUND_NOTHING()]
    results = replace(results, remarks=tuple(remarks))
    if is_quick_to_try(results.exact):
        try_fixes(results.exact)
    predictions = _predicted(results, options.predict) if options.predict else None
    if exporter and (refusal := exporter.write(results)):
        _say(refusal.text, sys.stderr)
    for entry in notice_entries(results, predictions):
        _say(" ".join(entry["message"].split()), sys.stderr)
    summary = summary_json(results, predictions) if options.json else plain_text(results, predictions)
    if error := _say(summary, sys.stdout):
        if isinstance(error, BrokenPipeError):
            return _REFUSED
        raise Refusal(OUTPUT_FAILED(reason=error.strerror))
    return _FINISHED if results.lab.run.is_finished else _UNFINISHED


def _predicted(results: Results, path: Path) -> NewRows:
    reading = read_file(path)
    looked_up = with_looked_up_columns(OtherRows(path.name, reading.table), results.sample.table, results.project.steps)
    table = read_like_fitted(results.sample, looked_up.other.table)
    if doubts := unit_doubts(results.sample, table):
        raise Refusal(UNIT_UNCLEAR(question=unit_question(doubts[0])[0]))
    predictions = predict_file(results.fitted, table)
    notices = [*looked_up.notices, *predictions.notices, *table_notices(table), *reading.notices]
    return replace(predictions, notices=notices, is_partly_covered=looked_up.is_partly_covered)


def _refuse(refusal: Notice, project: Project | None, as_json: bool) -> int:
    """What was noticed in the file may be the cause."""
    notices = project_notices(project) if project else []
    for notice in (*notices, refusal):
        _say(with_options_named(notice), sys.stderr)
    if as_json:
        answer: dict[str, object] = {"error": _entry(refusal)}
        if notices:
            answer["notices"] = [_entry(notice) for notice in notices]
        _say(json.dumps(answer, ensure_ascii=False), sys.stdout)
    return _REFUSED


def _entry(notice: Notice) -> dict[str, str]:
    return {"code": notice.code, "message": with_options_named(notice)}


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

    # Windows sets no variable for it, and calls its locale "Japanese_Japan".
    locale_name = default_locale("LC_MESSAGES") or locale.setlocale(locale.LC_CTYPE)
    set_language(locale_name[:2].lower())
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
        conventions = locale.localeconv()
        locale.setlocale(locale.LC_NUMERIC, "C")
        numerals.set_marks(str(conventions["decimal_point"]), str(conventions["thousands_sep"] or ","))
        locale.setlocale(locale.LC_TIME, "")
        region.set_date_order(region.TELLING_DAY.strftime("%x"))
        locale.setlocale(locale.LC_TIME, "C")
