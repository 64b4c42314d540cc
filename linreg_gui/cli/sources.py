"""The options that swap the data, add rows and look columns up."""

import argparse
from dataclasses import replace
from pathlib import Path

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.cli.choices import read_options
from linreg_gui.cli.options import BAD_ARGUMENTS
from linreg_gui.data.names import find_columns
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.lookup import offered_columns
from linreg_gui.project.combining.notices import ROWS_REPEATED
from linreg_gui.project.combining.steps import Append, DateMatch, KeyPair, Lookup, next_id
from linreg_gui.project.project import Project, is_project_file
from linreg_gui.project.reloading.edited import Edits
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.changing import plan_lookup, plan_rows
from linreg_gui.project.sources.reading import read_source, shaped_like
from linreg_gui.project.sources.replay import stages
from linreg_gui.project.sources.swapping import plan_swap
from linreg_gui.wording.reloading import plan_lines

DATA_LACKS_COLUMNS = NoticeKind(
    "data_lacks_columns",
    Severity.REFUSAL,
    later("{source} lacks {columns}, which the model needs. Give the columns the same names as in the project."),
)
DATA_DIFFER = NoticeKind("data_differ", Severity.WARNING, later("With the other data: {text}"))


def with_sources(project: Project, options: argparse.Namespace) -> tuple[Project, list[Notice]]:
    """With what the window would have asked about."""
    _check(options)
    notices = []
    if options.data:
        how = read_options(options)
        plan = plan_swap(project, options.data, None if how == ReadOptions() else how)
        if missing := [name for stage in (*plan.earlier, plan) for name in stage.columns.missing]:
            raise Refusal(DATA_LACKS_COLUMNS(source=options.data.name, columns=missing))
        project, notices = plan.after, _notices(plan)
    if options.append:
        plan = _plan_rows(project, options.append, Append(keeps_repeats=ROWS_REPEATED.code in options.as_written))
        project, notices = plan.after, notices + _notices(plan)
    if options.lookup:
        project = _with_lookup(project, options)
    return project, notices


def _check(options: argparse.Namespace) -> None:
    if options.data and not is_project_file(options.file):
        raise Refusal(BAD_ARGUMENTS(reason=tr("--data needs a project")))
    if bool(options.lookup) != bool(options.on):
        raise Refusal(BAD_ARGUMENTS(reason=tr("--lookup and --on go together")))
    if not options.lookup and (options.lookup_sheet or options.combine or options.match_dates or options.sum_parts):
        raise Refusal(
            BAD_ARGUMENTS(reason=tr("--lookup-sheet, --combine, --match-dates and --sum-parts need --lookup"))
        )
    if (options.year_begins or options.year_ends) and not options.lookup:
        raise Refusal(BAD_ARGUMENTS(reason=tr("--year-begins and --year-ends need --lookup")))


def _notices(plan: Plan) -> list[Notice]:
    """That the old cells give way is what was asked for."""
    earlier = tuple(replace(stage, edits=Edits()) for stage in plan.earlier)
    return [DATA_DIFFER(text=line) for line in plan_lines(replace(plan, edits=Edits(), earlier=earlier))]


def _plan_rows(project: Project, paths: list[Path], append: Append) -> Plan:
    first = stages(project)[0]
    files = [shaped_like(read_source(path, ReadOptions()), first.source, first.table) for path in paths]
    return plan_rows(project, [read.step(key, append) for key, read in enumerate(files, next_id(project.steps))])


def _with_lookup(project: Project, options: argparse.Namespace) -> Project:
    read = read_source(options.lookup, ReadOptions(options.lookup_sheet))
    ways = {find_columns(read.table, [name])[0].name_in_source: way for name, way in options.combine if name}
    lookup = Lookup(
        tuple(_key_pair(key, project.table, read.table) for key in options.on),
        dict(options.combine).get(""),
        DateMatch(options.match_dates or DateMatch.PERIOD),
        options.sum_parts,
        year_shift=_year_shift(options),
    )
    names = offered_columns(read.table, lookup)
    if ways and lookup.combine is None:
        if others := [name for name in names if name not in ways]:
            raise Refusal(BAD_ARGUMENTS(reason=tr("--combine has no way for {columns}", columns=others)))
        lookup = replace(lookup, combine=ways[names[0]])
    return plan_lookup(project, read.step(next_id(project.steps), lookup), names, ways).after


def _year_shift(options: argparse.Namespace) -> int | None:
    if options.year_begins:
        return int(options.year_begins) - 1
    return int(options.year_ends) - 12 if options.year_ends else None


def _key_pair(key: str, table: Table, other: Table) -> KeyPair:
    """A column's own name may have an = in it."""
    ours, equals, theirs = key.partition("=")
    if not equals or folded(key) in map(folded, table.names.values()):
        ours = theirs = key
    return KeyPair(find_columns(table, [ours])[0].key, find_columns(other, [theirs])[0].name_in_source)
