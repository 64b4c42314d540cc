"""Getting a project ready to open. It runs on a worker, and leaves the open one alone."""

from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.files import UNKNOWN_SHEET, read_file
from linreg_gui.data.reading.source import Reading, ReadOptions, file_stamp
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project, Source, project_from
from linreg_gui.project.reloading.plan import Plan, plan_reload
from linreg_gui.project.storage.file import fingerprint, load_project
from linreg_gui.state.origin import ProjectFile


@dataclass(frozen=True)
class Loaded:
    project: Project
    file: ProjectFile | None = None
    unfit: Notice | None = None
    """Why it gives no result as it stands."""


def load_project_file(path: Path) -> Loaded:
    file = ProjectFile(path, fingerprint(path))
    return Loaded(load_project(path), file=file)


def load_origin(origin: Origin) -> Loaded:
    reading, origin = _read(origin.source, origin.options)
    project = project_from(reading, origin.name, origin.options)
    loaded = Loaded(replace(project, origin=origin, as_read=project.table))
    try:
        draw_sample(project.table, project.spec)
    except Refusal as refusal:
        return replace(loaded, unfit=refusal.notice)
    return loaded


def reload_source(project: Project, source: Path | Clip, options: ReadOptions) -> Plan:
    try:
        reading, origin = _read(source, options)
    except Refusal as refusal:
        if refusal.notice.kind is not UNKNOWN_SHEET or len(refusal.notice.params["sheets"]) > 1:
            raise
        # The only sheet has been renamed.
        options = replace(options, sheet=None)
        reading, origin = _read(source, options)
    described = Source.of(reading, origin.name, options, project.source.edition + 1)
    return plan_reload(project, reading, origin, described)


def _read(source: Path | Clip, options: ReadOptions) -> tuple[Reading, Origin]:
    if isinstance(source, Path):
        stamp = file_stamp(source)
        reading = read_file(source, options)
    else:
        stamp = None
        reading = source.as_table(options)
    with_sheet = replace(options, sheet=reading.understood.sheet)
    return reading, Origin(source, with_sheet, reading.sheets, stamp, reading.outline)
