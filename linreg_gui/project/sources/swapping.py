"""Using a project with another file in place of its data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from linreg_gui.base.notices import Refusal
from linreg_gui.data.reading.files import UNKNOWN_SHEET
from linreg_gui.data.reading.source import ReadOptions, SourceKind
from linreg_gui.data.reading.workbook import is_workbook
from linreg_gui.project.combining.steps import TableStep
from linreg_gui.project.filtering import filtered_rows
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.plan import Plan, SheetFates
from linreg_gui.project.sources.counterparts import by_similarity, sheet_of, sheets_like
from linreg_gui.project.sources.reading import ReadSource, read_sheets, read_source
from linreg_gui.project.sources.replay import appends_of, plan_sources, stages

_LAST_ROW = re.compile(r"(?<=[A-Za-z])\$?\d+$")
_SIGNATURE_BYTES = 8


def plan_swap(project: Project, path: Path, options: ReadOptions | None = None) -> Plan:
    """The rows that were added from other files go with the old data. Lookups in other files stay."""
    first_stage = stages(project)[0]
    first = read_source(path, options) if options else _read_in_place_of(first_stage, path)
    first = replace(first, source=replace(first.source, edition=project.source.edition + 1))
    own = [step for step in project.steps if step.source and step.source.name == project.source.name]
    spare = _spare_sheets(path, first, own)
    reads = _counterparts(project, own, first, spare)
    replacements: dict[int, TableStep | None] = {step.id: None for step in appends_of(first_stage)}
    replacements |= {step.id: reads[step.id].step(step.id, step.action) for step in own if step.id in reads}
    sheets = SheetFates(
        replaced=_replaced_sheets(project, own, first, reads, has_choice=bool(spare)),
        stale=tuple(step.title for step in own if step.id not in replacements),
        unused=_unused_sheets(project, first, reads, spare),
    )
    # Other read options would count as another reading of the same file, for which a model is picked afresh.
    unchanged = replace(project, source=replace(project.source, chosen=first.source.chosen))
    return replace(plan_sources(unchanged, first, replacements), before=project, sheets=sheets)


def filter_leaves_nothing(project: Project) -> bool:
    return project.spec.filter is not None and not filtered_rows(project.table, project.spec).any()


def _read_in_place_of(stage: Project, path: Path) -> ReadSource:
    """As the old file was read, if it is of the same kind and has that sheet; or else its most similar sheet."""
    old = stage.source
    if _kind_of(path) == old.kind:
        # Next month has another number of rows.
        cells = (
            _LAST_ROW.sub("", old.chosen.cells) if old.chosen.cells and ":" in old.chosen.cells else old.chosen.cells
        )
        try:
            return read_source(path, replace(old.chosen, sheet=old.understood.sheet, cells=cells))
        except Refusal as refusal:
            if refusal.notice.kind is not UNKNOWN_SHEET:
                raise
    return by_similarity(read_sheets(path).tables, old, stage.table)[0]


def _kind_of(path: Path) -> SourceKind | None:
    try:
        with path.open("rb") as file:
            return SourceKind.WORKBOOK if is_workbook(file.read(_SIGNATURE_BYTES)) else SourceKind.TEXT_FILE
    except OSError:
        return None


def _spare_sheets(path: Path, first: ReadSource, own: Sequence[TableStep]) -> list[ReadSource]:
    """Those of the new workbook that nothing takes by name."""
    if first.origin is None or len(first.origin.sheets) < 2:
        return []
    taken = {sheet_of(first.source), *(sheet_of(step.source) for step in own if step.source)}
    return read_sheets(path, skipped=taken).tables


def _counterparts(
    project: Project, own: Sequence[TableStep], first: ReadSource, spare: Sequence[ReadSource]
) -> dict[int, ReadSource]:
    """By the id of each step that uses the old workbook: the new one's sheet of that name, or else of its columns."""
    if first.origin is None or not first.origin.sheets:
        return {}
    names, successors = first.origin.sheets, {sheet_of(project.source): sheet_of(first.source)}
    reads = {}
    for step, source in ((step, step.source) for step in own if step.source):
        old_name = sheet_of(source)
        if old_name in names and old_name not in successors.values():
            successors.setdefault(old_name, old_name)
        free = [sheet for sheet in spare if sheet_of(sheet.source) not in successors.values()]
        if old_name in successors:
            reads[step.id] = read_source(first.origin.source, replace(source.chosen, sheet=successors[old_name]))
        elif alike := sheets_like(free, source, step.table):
            reads[step.id], successors[old_name] = alike[0], sheet_of(alike[0].source)
    stacked = [step.id for step in appends_of(stages(project)[0]) if step.id in reads]
    if any(old_name != name for old_name, name in successors.items()):
        # February to April follow one another, though only March keeps its name from January to March.
        in_order = sorted((reads[step_id] for step_id in stacked), key=lambda read: names.index(sheet_of(read.source)))
        reads |= zip(stacked, in_order, strict=True)
    return reads


def _replaced_sheets(
    project: Project, own: Sequence[TableStep], first: ReadSource, reads: Mapping[int, ReadSource], has_choice: bool
) -> tuple[tuple[str, str], ...]:
    pairs = [(project.source, first.source)] if has_choice else []
    pairs += [(step.source, reads[step.id].source) for step in own if step.source and step.id in reads]
    return tuple(dict.fromkeys((old.title, new.title) for old, new in pairs if sheet_of(old) != sheet_of(new)))


def _unused_sheets(
    project: Project, first: ReadSource, reads: Mapping[int, ReadSource], spare: Sequence[ReadSource]
) -> tuple[str, ...]:
    """Not those that the old workbook had too, since the user has passed them over before."""
    known = {*(sheet_of(read.source) for read in reads.values()), *(project.origin.sheets if project.origin else ())}
    unused = [sheet for sheet in spare if sheet_of(sheet.source) not in known]
    return tuple(sheet.source.title for sheet in sheets_like(unused, first.source, first.table))
