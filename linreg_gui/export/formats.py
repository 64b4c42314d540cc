"""The export formats, by suffix."""

from collections.abc import Callable
from pathlib import Path

from linreg_gui.analysis.project import SUFFIX
from linreg_gui.analysis.project_file import save_project
from linreg_gui.analysis.results import Results
from linreg_gui.export.coefficients import write_coefficients_csv
from linreg_gui.export.summary import write_json
from linreg_gui.export.workbook import write_workbook
from linreg_gui.notices import Refusal

Writer = Callable[[Results, Path], None]

WRITERS: dict[str, Writer] = {
    ".csv": write_coefficients_csv,
    ".json": write_json,
    ".xlsx": write_workbook,
    SUFFIX: lambda results, path: save_project(results.project, path),
}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise Refusal("unknown_format", path=str(path), suffixes=list(WRITERS))
    return WRITERS[path.suffix.lower()]
