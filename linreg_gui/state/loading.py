"""Getting a project ready to open. It runs on a worker, and leaves the open one alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project, project_from
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.reading import read_again, read_origin
from linreg_gui.project.sources.replay import plan_sources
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
    reading, origin = read_origin(origin.source, origin.options)
    project = project_from(reading, origin.name, origin.options)
    loaded = Loaded(replace(project, origin=origin, as_read=project.table))
    try:
        draw_sample(project.table, project.spec)
    except Refusal as refusal:
        return replace(loaded, unfit=refusal.notice)
    return loaded


def reload_source(
    project: Project, source: Path | Clip | None, options: ReadOptions, further: Mapping[int, Path] | None = None
) -> Plan:
    """`further` has the files of the steps, by id. Any other step keeps the table that it has."""
    first = read_again(source, options, project.source.edition + 1) if source else None
    replacements = {}
    for step in project.steps:
        if step.source and further and (path := further.get(step.id)):
            replacements[step.id] = read_again(path, step.source.chosen, 0).step(step.id, step.action)
    return plan_sources(project, first, replacements)
