"""Every export, in the order of the window's menu."""

from pathlib import Path

from linreg_gui.base.notices import Refusal
from linreg_gui.base.registry import instances_in
from linreg_gui.export.formats.base import Export
from linreg_gui.export.guard import UNKNOWN_FORMAT

EXPORTS = instances_in(
    __name__,
    Export,
    "workbook",
    "coefficients",
    "report",
    "comparison",
    "project",
    "equation",
    "excel_formula",
)


def export_for(path: Path) -> Export:
    """The command line goes by the suffix alone: the first export that has it, and needs nothing from a window."""
    by_suffix: dict[str, Export] = {}
    for export in EXPORTS:
        if not export.needs:
            for suffix in export.writers:
                by_suffix.setdefault(suffix, export)
    if path.suffix.lower() not in by_suffix:
        raise Refusal(UNKNOWN_FORMAT(path=str(path), suffixes=sorted(by_suffix)))
    return by_suffix[path.suffix.lower()]
