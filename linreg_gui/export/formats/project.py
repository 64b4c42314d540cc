"""The project itself. The window has Save for that."""

from linreg_gui.export.formats.base import Export
from linreg_gui.project.project import SUFFIX
from linreg_gui.project.storage.file import save_project

PROJECT = Export(
    "project", "", {SUFFIX: lambda inputs, path: save_project(inputs.results.project, path)}, takes_diverged=True
)
