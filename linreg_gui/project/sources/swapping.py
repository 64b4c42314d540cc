"""Using a project with another file in place of its data."""

import re
from dataclasses import replace
from pathlib import Path

from linreg_gui.base.notices import Refusal
from linreg_gui.data.reading.files import UNKNOWN_SHEET
from linreg_gui.data.reading.source import ReadOptions, SourceKind
from linreg_gui.data.reading.workbook import is_workbook
from linreg_gui.project.combining.steps import Append, TableStep, last_stage
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.meanings import wanted_rows
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.source import Source
from linreg_gui.project.sources.reading import ReadSource, read_sheets, read_source, shaped_like, shared_names
from linreg_gui.project.sources.replay import plan_sources, stages

_LAST_ROW = re.compile(r"(?<=[A-Za-z])\$?\d+$")
_SIGNATURE_BYTES = 8


def plan_swap(project: Project, path: Path, options: ReadOptions | None = None) -> Plan:
    """The rows that were added from other files go with the old data. Lookups in other files stay."""
    first_stage = stages(project)[0]
    first = read_source(path, options) if options else _read_in_place_of(first_stage, path)
    first = replace(first, source=replace(first.source, edition=project.source.edition + 1))
    replacements: dict[int, TableStep | None] = {}
    for step in project.steps:
        if step.source and (same_sheet := _same_sheet(step.source, project.source, first)):
            replacements[step.id] = same_sheet.step(step.id, step.action)
        elif isinstance(step.action, Append) and step in first_stage.steps[last_stage(first_stage.steps) :]:
            replacements[step.id] = None
    # Other read options would count as another reading of the same file, for which a model is picked afresh.
    unchanged = replace(project, source=replace(project.source, chosen=first.source.chosen))
    return replace(plan_sources(unchanged, first, replacements), before=project)


def filter_leaves_nothing(project: Project) -> bool:
    return project.spec.filter is not None and not wanted_rows(project.table, project.spec).any()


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
    sheets = [shaped_like(sheet, old, stage.table) for sheet in read_sheets(path).tables]
    return max(sheets, key=lambda sheet: shared_names(sheet.table, [stage.table]))


def _kind_of(path: Path) -> SourceKind | None:
    try:
        with path.open("rb") as file:
            return SourceKind.WORKBOOK if is_workbook(file.read(_SIGNATURE_BYTES)) else SourceKind.TEXT_FILE
    except OSError:
        return None


def _same_sheet(source: Source, old_first: Source, first: ReadSource) -> ReadSource | None:
    """A further sheet of the old workbook, in the new one."""
    sheet, origin = source.understood.sheet, first.origin
    is_another_sheet = origin and sheet in origin.sheets and sheet != first.source.understood.sheet
    if origin and is_another_sheet and source.name == old_first.name:
        return read_source(origin.source, source.chosen)
    return None
