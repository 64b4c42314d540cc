"""What may be exported."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linreg_gui.analysis.results import Results
from linreg_gui.data.words import folded
from linreg_gui.notices import Refusal


def require_exportable(results: Results) -> None:
    if results.run.status == "diverged":
        raise Refusal("diverged_export")


def require_not_source(path: Path, sources: Iterable[Path], source_name: str = "") -> None:
    """A project keeps its source's name but not its folder, so any file of that name may be the source."""
    with suppress(OSError, ValueError):
        if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
            raise Refusal("would_overwrite_source", path=str(path))
        if path.exists() and folded(source_name) in (folded(path.name), folded(path.resolve().name)):
            raise Refusal("would_overwrite_namesake", path=str(path))
