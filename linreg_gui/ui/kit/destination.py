"""Asking where to write."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.base.phrases import later
from linreg_gui.export.guard import require_not_source
from linreg_gui.project.project import SUFFIX
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts

_KIND_NAMES = {".xlsx": later("Excel workbook"), SUFFIX: later("Linreg project")}


def choose_destination(
    document: Document,
    parent: QWidget,
    title: str,
    stem: str,
    suffixes: Iterable[str],
    *sources: Path,
    variant: prompts.Variant | None = None,
) -> Path | None:
    """Where to write. Never over a file that the table came from, nor over any of the further `sources`."""
    kinds = {suffix: tr(_KIND_NAMES.get(suffix, suffix[1:].upper())) for suffix in suffixes}
    project = document.project
    paths = [
        document.source_path,
        *(step.origin.path if step.origin else None for step in project.steps if step.source),
    ]
    protected = [*sources, *filter(None, paths)]
    while path := prompts.file_to_save(parent, title, stem, kinds, variant):
        # Where a source's place is not known, any file of its name may be it.
        placed = zip(project.sources, paths, strict=True)
        namesakes = [source.name for source, known in placed if not (known and known.exists())]
        try:
            require_not_source(path, protected, *namesakes)
        except Refusal as refusal:
            if not prompts.ask(parent, refusal.notice.text, {"other": tr("Choose another name")}):
                return None
            continue
        question = tr("“{name}” exists already. Replace it?", name=path.name)
        if not os.path.lexists(path) or prompts.ask(parent, question, {"replace": tr("Replace")}):
            return path
    return None
