"""What may not be exported, and where not."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linreg_gui.base.notices import NoticeKind, Refusal, RunCommand, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.words import folded

EXPORT_WORKBOOK = RunCommand("workbook", later("Export workbook…"))
WOULD_OVERWRITE_SOURCE = NoticeKind(
    "would_overwrite_source",
    Severity.REFUSAL,
    later("“{path}” is the file that your data came from, which Linreg never replaces. Choose another name."),
)
WOULD_OVERWRITE_NAMESAKE = NoticeKind(
    "would_overwrite_namesake",
    Severity.REFUSAL,
    later(
        "“{path}” has the name of the file that this table came from, which Linreg never replaces. Choose another name."
    ),
)
UNKNOWN_FORMAT = NoticeKind(
    "unknown_format", Severity.REFUSAL, later("“{path}” has no known suffix. Use one of {suffixes}.")
)
NOT_READY = NoticeKind(
    "not_ready", Severity.REFUSAL, later("There is no finished result to export yet. Wait for the runs, or press Stop.")
)
PAGE_NOT_READY = NoticeKind("page_not_ready", Severity.REFUSAL, later("This page has no answer to copy yet."))
DIVERGED_EXPORT = NoticeKind(
    "diverged_export",
    Severity.REFUSAL,
    later(
        "A run that diverged has no coefficients to export. Scale the features or use a safe rate, or select the "
        "exact run."
    ),
)


def require_not_source(path: Path, sources: Iterable[Path], *source_names: str) -> None:
    """A project keeps its sources' names but not their folders, so any file of such a name may be a source."""
    with suppress(OSError, ValueError):
        if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
            raise Refusal(WOULD_OVERWRITE_SOURCE(path=str(path)))
        if path.exists() and {folded(path.name), folded(path.resolve().name)} & set(map(folded, source_names)):
            raise Refusal(WOULD_OVERWRITE_NAMESAKE(path=str(path)))
