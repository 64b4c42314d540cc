"""Getting a project ready to open. It runs on a worker, and leaves the open one alone."""

from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.reading import read_file
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.project.project import Project, project_from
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
    reading = read_file(source, origin.options) if isinstance(source, Path) else source.as_table(origin.options)
    options = replace(origin.options, sheet=reading.understood.sheet)
    project = project_from(reading, source.name if isinstance(source, Path) else "", options)
    loaded = Loaded(project, Origin(source, options, reading.sheets))
    try:
        draw_sample(project.table, project.spec)
    except Refusal as refusal:
        return replace(loaded, unfit=refusal.notice)
    return loaded
