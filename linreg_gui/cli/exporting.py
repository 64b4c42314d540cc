"""The option `--export`."""

import argparse
from pathlib import Path

from linreg_gui.base.notices import Notice
from linreg_gui.export.formats import export_for
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.workbook import LIGHT_WORKBOOK, WORKBOOK
from linreg_gui.export.guard import DIVERGED_EXPORT, require_not_source
from linreg_gui.fitting.results import Results
from linreg_gui.project.project import Project, is_project_file


class Exporter:
    """It may replace the project file that was read, but no file of data."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._path: Path = options.export
        self._reads_a_project = is_project_file(options.file)
        export = export_for(self._path)
        self._export = LIGHT_WORKBOOK if options.without_data and export is WORKBOOK else export
        sources = [options.data, *options.append, options.lookup, options.predict]
        if not self._reads_a_project:
            sources.append(options.file)
        require_not_source(self._path, [path for path in sources if path])

    @property
    def lists_all_runs(self) -> bool:
        return self._export in (WORKBOOK, LIGHT_WORKBOOK)

    def spare_sources_of(self, project: Project) -> None:
        if self._reads_a_project:
            require_not_source(self._path, [], *(source.name for source in project.sources))

    def write(self, results: Results) -> Notice | None:
        """Or else says why not."""
        if not self._export.is_possible(results):
            return DIVERGED_EXPORT()
        self._export.write(Inputs(results), self._path)
        return None
