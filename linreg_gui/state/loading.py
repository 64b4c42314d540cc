"""Getting a project ready to open. It runs on a worker, and leaves the open one alone."""

from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import file_stamp
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.project.project import Project, project_from
from linreg_gui.project.reloading import Losses, losses, reloaded
from linreg_gui.project.storage.file import fingerprint, load_project
from linreg_gui.state.origin import Origin, ProjectFile


@dataclass(frozen=True)
class Loaded:
    project: Project
    origin: Origin | None = None
    file: ProjectFile | None = None
    unfit: Notice | None = None
    """Why it gives no result as it stands."""


def load_project_file(path: Path) -> Loaded:
    file = ProjectFile(path, fingerprint(path))
    return Loaded(load_project(path), file=file)


def load_origin(origin: Origin) -> Loaded:
    source = origin.source
    stamp = file_stamp(source) if isinstance(source, Path) else None
    reading = read_file(source, origin.options) if isinstance(source, Path) else source.as_table(origin.options)
    options = replace(origin.options, sheet=reading.understood.sheet)
    project = project_from(reading, source.name if isinstance(source, Path) else "", options)
    loaded = Loaded(project, Origin(source, options, reading.sheets, stamp))
    try:
        draw_sample(project.table, project.spec)
    except Refusal as refusal:
        return replace(loaded, unfit=refusal.notice)
    return loaded


@dataclass(frozen=True)
class Reloaded:
    project: Project
    origin: Origin
    losses: Losses


def reload_file(project: Project, as_read: Table | None, path: Path) -> Reloaded:
    stamp, reading = file_stamp(path), read_file(path, project.source.chosen)
    new = reloaded(replace(project, source=replace(project.source, name=path.name)), reading)
    return Reloaded(
        new, Origin(path, project.source.chosen, reading.sheets, stamp), losses(project, as_read, new.table)
    )
