"""A project's sources and steps in words, and the preview of a step that is being made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.notices import NoticeKind, Refusal
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.reshaping import STEP_NAMES
from linreg_gui.data.table import Column, Table
from linreg_gui.project.combining.lookup import Match, linked_columns, matched
from linreg_gui.project.combining.notices import (
    PARTS_NOT_SUMMED,
    REPEATS_DIFFER,
    ROWS_REPEATED,
    step_notices,
)
from linreg_gui.project.combining.periods import year_span
from linreg_gui.project.combining.steps import Append, Combine, DateMatch, Grain, Lookup, Summary, TableStep
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.changing import plan_lookup, plan_summary
from linreg_gui.project.sources.questions import ColumnQuestion, RowsRequest, UnitQuestion
from linreg_gui.project.sources.replay import stage_of, stages
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.reloading import plan_lines

COMBINE_NAMES = {
    Combine.SUM: later("Sum"),
    Combine.MEAN: later("Mean"),
    Combine.COUNT: later("Count"),
    Combine.MIN: later("Smallest"),
    Combine.MAX: later("Largest"),
}
GRAIN_NAMES = {
    Grain.DAY: later("Day"),
    Grain.WEEK: later("Week, from Monday"),
    Grain.MONTH: later("Month"),
    Grain.QUARTER: later("Quarter"),
    Grain.HALF_YEAR: later("Half year"),
    Grain.YEAR: later("Year"),
}
DATE_MATCH_NAMES = {
    DateMatch.PERIOD: later("By the period that the dates show"),
    DateMatch.SAME: later("The same date only"),
    DateMatch.DAY: later("Day"),
    DateMatch.WEEK: later("Week"),
    DateMatch.WEEK_BEGINNING: later("A week begins on its date"),
    DateMatch.WEEK_ENDING: later("A week ends on its date"),
    DateMatch.MONTH: later("Month"),
    DateMatch.QUARTER: later("Quarter"),
    DateMatch.HALF_YEAR: later("Half year"),
    DateMatch.YEAR: later("Calendar year"),
    DateMatch.FISCAL_YEAR: later("Fiscal year"),
}
EXAMPLE_YEAR = 2024
_USUAL_YEAR_SHIFTS = (0, 3, -9, -6, -3)
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _ROWS_OF_EACH_SOURCE = 50, 20, 3


@dataclass(frozen=True)
class Preview:
    headline: str
    remarks: Sequence[str] = ()
    listing: Listing | None = None
    plan: Plan | None = None
    """None while something is still to be chosen."""
    has_repeats: bool = False
    has_unsummed_parts: bool = False
    questions: Sequence[ColumnQuestion | UnitQuestion] = ()
    match: Match | None = None


def lookup_preview(
    project: Project, step: TableStep, names: Sequence[str], ways: Mapping[str, Combine] | None = None
) -> Preview:
    lookup = step.action
    assert isinstance(lookup, Lookup)
    match = matched(stage_of(project, step.id).table, step.table, lookup)
    count = int(match.counted.sum())
    headline = tr("{matched} of {count} rows matched", matched=count - int(match.is_unmatched.sum()), count=count)
    if question := match.question(step.title):
        if match.is_year_unclear:
            return Preview(tr("Are the years calendar or fiscal ones? Choose when a year begins."), match=match)
        return Preview(headline, [question.text], has_repeats=True, match=match)
    plan = plan_lookup(project, step, names, ways)
    table = stage_of(plan.after, step.id).table
    columns = [*(table.column(pair.ours) for pair in lookup.keys), *linked_columns(table, step.id)]
    preview = _preview(headline, plan, [step.id], _listing(table, columns, np.arange(min(len(table), _PREVIEW_ROWS))))
    return replace(preview, has_repeats=bool(match.repeated_keys), match=match)


def period_name(lookup: Lookup) -> str:
    """Of the period that was decided, or empty."""
    if lookup.grain == Grain.YEAR:
        return tr(DATE_MATCH_NAMES[DateMatch.FISCAL_YEAR if lookup.anchor else DateMatch.YEAR])
    if lookup.grain == Grain.WEEK:
        return tr(DATE_MATCH_NAMES[DateMatch.WEEK])
    return tr(GRAIN_NAMES[lookup.grain]) if lookup.grain else ""


def year_choices() -> list[tuple[int, str]]:
    """Each `year_shift`, with the days that it gives `EXAMPLE_YEAR`."""
    shifts = dict.fromkeys([*_USUAL_YEAR_SHIFTS, *range(-11, 12)])
    return [(shift, " – ".join(year_span(EXAMPLE_YEAR, shift))) for shift in shifts]


def rows_preview(request: RowsRequest, unread: Sequence[str], unticked: Sequence[str]) -> Preview:
    questions = request.questions()
    if any(isinstance(question, UnitQuestion) and question.chosen is None for question in questions):
        return Preview(tr("The units may differ. Choose what the values mean."), questions=questions)
    try:
        plan = request.plan()
    except Refusal as refusal:
        return Preview("", [refusal.notice.text], questions=questions)
    ids = [step.id for step in request.steps]
    table = stage_of(plan.after, ids[0]).table
    sources = table.origins.sources if table.origins else np.zeros(len(table))
    earlier = np.flatnonzero(~np.isin(sources, ids))
    firsts = [np.flatnonzero(sources == source)[:_ROWS_OF_EACH_SOURCE] for source in ids]
    rows = np.concatenate([earlier[-_ROWS_OF_EACH_SOURCE:], *firsts])
    added = len(table) - len(earlier)
    headline = trn(
        "{count} row is added to {earlier}", "{count} rows are added to {earlier}", added, earlier=len(earlier)
    )
    preview = _preview(headline, plan, ids, _listing(table, table.columns, rows))
    preview = replace(preview, has_repeats=_says(plan, ids, ROWS_REPEATED), questions=questions)
    alike = [step for step in plan.after.steps if step.id in ids and step.id not in sources]
    if not request.changed and (unclear := [step.title for step in alike if _says(plan, [step.id], REPEATS_DIFFER)]):
        return _question_about_near_copies(preview, unclear)
    return replace(preview, remarks=[*_choice_remarks(request, unread, unticked), *preview.remarks])


def _question_about_near_copies(preview: Preview, sources: Sequence[str]) -> Preview:
    """Nothing of them would be added, and the data can't tell a corrected copy from a month with few changes."""
    question = tr("Only a few values differ in {sources}. Is that another period?", sources=list(sources))
    advice = tr(
        "If it is, tick “Also add the rows that repeat earlier ones”. If it is a corrected copy, untick it in the list."
    )
    return replace(preview, headline=question, remarks=[advice], plan=None)


def _choice_remarks(request: RowsRequest, unread: Sequence[str], unticked: Sequence[str]) -> list[str]:
    remarks = []
    if unticked:
        remarks.append(tr("Not ticked, and so not added: {sheets}.", sheets=list(unticked)))
    if unread:
        remarks.append(tr("No table could be read from {sheets}.", sheets=list(unread)))
    if renamed := [f"{theirs} → {ours} ({source})" for source, theirs, ours in request.renamed()]:
        remarks.append(tr("These columns were matched only by their likeness, so check them: {pairs}.", pairs=renamed))
    return remarks


def summary_preview(project: Project, summary: Summary, step_id: int | None) -> Preview:
    plan = plan_summary(project, summary, step_id)
    step = next((step for step in plan.after.steps if step.id == step_id), plan.after.steps[-1])
    place = plan.after.steps.index(step)
    table = next(stage.table for stage in stages(plan.after) if len(stage.steps) > place)
    headline = tr("{before} rows become {after}", before=int(step.table.kept.sum()), after=len(table))
    listing = _listing(table, table.columns, np.arange(min(len(table), _PREVIEW_ROWS)))
    preview = _preview(headline, plan, [step.id], listing)
    remarks = [*_dropped_lines(project, step.table, table), *preview.remarks]
    if step_id is None and project.spec.filter and plan.after.spec.filter:
        remarks.append(tr("The filter then applies to the summarised rows, not to those that go into them."))
    return replace(preview, remarks=remarks)


def _dropped_lines(project: Project, before: Table, after: Table) -> list[str]:
    used = {key for model in project.models for key in model.spec.keys}
    dropped = [column for column in before.columns if column.key not in after.positions]
    # After a summary, a column of the model may have the key that an earlier one had.
    of_models = [c.name for c in dropped if c.key in used and project.table.names.get(c.key) == c.name]
    lines = []
    if of_models:
        lines.append(tr("A model uses {columns}, which the summary leaves out.", columns=of_models))
    if others := [column.name for column in dropped if column.name not in of_models]:
        lines.append(tr("Left out of the summary: {columns}.", columns=others))
    return lines


def _preview(headline: str, plan: Plan, ids: Sequence[int], listing: Listing) -> Preview:
    notices = step_notices([step for step in plan.after.steps if step.id in ids])
    remarks = [*plan_lines(plan), *(notice.text for notice in sorted(notices, key=lambda notice: notice.severity.rank))]
    return Preview(headline, remarks, listing, plan, has_unsummed_parts=_says(plan, ids, PARTS_NOT_SUMMED))


def _says(plan: Plan, ids: Sequence[int], kind: NoticeKind) -> bool:
    return any(notice.kind is kind for step in plan.after.steps if step.id in ids for notice in step.notices)


def _listing(table: Table, columns: Sequence[Column], rows: Rows) -> Listing:
    columns = columns[:_PREVIEW_COLUMNS]
    lines = [[table.row_label(row), *(column.shown(row) for column in columns)] for row in rows.tolist()]
    return Listing("", [tr("Row"), *(column.name for column in columns)], lines)


def column_choices(question: ColumnQuestion) -> list[tuple[str, str]]:
    ours = [(column.name_in_source, f"→ {column.name}") for column in question.ours]
    is_new = question.chosen and all(question.chosen != name for name, _ in ours)
    return [(question.chosen if is_new else question.new_name, tr("A new column")), ("", tr("Leave out")), *ours]


def unit_choices(question: UnitQuestion) -> tuple[str, list[tuple[float, str]]]:
    written = question.theirs.cells.written(question.example_row)
    name = tr(
        "“{example}” in {column} of {source}", example=written, column=question.theirs.name, source=question.source
    )
    meanings = [
        (float(factor), tr("means {amount}", amount=question.ours.unit.amount(question.value * factor)))
        for factor in question.factors
    ]
    return name, [(0.0, tr("Choose what it means…")), *meanings]


def figure_choices(column: Column) -> list[tuple[str, str]]:
    names = dict(COMBINE_NAMES)
    if column.kind != Kind.NUMBER:
        # The mean of texts is the one that they share.
        names = {Combine.MEAN: later("The value that its rows share"), Combine.COUNT: names[Combine.COUNT]}
    if column.kind == Kind.DATE:
        names |= {Combine.MIN: later("Earliest"), Combine.MAX: later("Latest")}
    return [("", tr("Leave out")), *((how.value, tr(name)) for how, name in names.items())]


def swap_lines(plan: Plan, filter_leaves_nothing: bool) -> list[str]:
    lines, after = [], plan.after
    if filter_leaves_nothing and after.spec.filter:
        formula = formula_text(after.spec.filter, after.table)
        lines.append(tr("The filter, {formula}, leaves none of its rows, so there would be no fit.", formula=formula))
    remaining = {step.id for step in after.steps}
    if gone := [step.title for step in plan.before.steps if step.id not in remaining]:
        lines.append(tr("The rows that were added from {sources} go with the old data.", sources=gone))
    old_tables = [step.table for step in plan.before.steps]
    unread = [step.title for step in after.steps if step.source and step.table in old_tables]
    if staying := [title for title in unread if title not in plan.sheets.stale]:
        lines.append(tr("The values from {sources} stay as they are.", sources=staying))
    return [*lines, *plan_lines(plan)]


def _with_its_way(column: Column, lookup: Lookup) -> str:
    way = lookup.way_of(column.key)
    return f"{column.name} ({tr(COMBINE_NAMES[way])})" if way else column.name


def step_line(project: Project, step: TableStep) -> str:
    table, action = stage_of(project, step.id).table, step.action
    match action:
        case Lookup():
            columns = [_with_its_way(column, action) for column in linked_columns(table, step.id)]
            keys = [table.names[pair.ours] for pair in action.keys if pair.ours in table.names]
            if action.grain not in (None, Grain.DAY) and period_name(action) not in keys:
                keys.append(period_name(action))
            return tr("Columns from {source}, by {keys}: {columns}", source=step.title, keys=keys, columns=columns)
        case Append():
            count = int(np.count_nonzero(table.origins.sources == step.id)) if table.origins else 0
            return trn("{count} row from {source}", "{count} rows from {source}", count, source=step.title)
        case Summary():
            keys = [table.names[key] for key in action.keys]
            if action.grain:
                keys.append(tr(GRAIN_NAMES[action.grain]))
            return tr("Summarised by {keys}", keys=keys)
        case _:
            return tr(STEP_NAMES[action.kind])
