"""Where a project's source files are. A project file keeps their names, but not their folders."""

from pathlib import Path

from linreg_gui.data.reading.source import SourceKind, file_stamp
from linreg_gui.project.combining.steps import TableStep
from linreg_gui.state.document import Document


def has_source_file(document: Document) -> bool:
    return document.is_open and any(source.kind != SourceKind.PASTED for source in document.project.sources)


def first_source_file(document: Document) -> Path | None:
    name, known = document.project.source.name, document.source_path
    if known and known.name != name:
        # It is that of a source that has since been removed or swapped.
        return _existing(_beside(document.path, name), _beside(known, name))
    return _existing(known, _beside(document.path, name))


def step_file(document: Document, step: TableStep, first: Path | None) -> Path | None:
    """Where it was read, or else beside the first source or the project, unless another source is called the same."""
    assert step.source is not None
    if step.origin and (known := _existing(step.origin.path)):
        return known
    if sum(source.title == step.title for source in document.project.sources) > 1:
        return None
    return _existing(_beside(first, step.source.name), _beside(document.path, step.source.name))


def _beside(path: Path | None, name: str) -> Path | None:
    return path.parent / Path(name).name if path and name else None


def _existing(*paths: Path | None) -> Path | None:
    return next((path for path in paths if path and file_stamp(path)), None)
