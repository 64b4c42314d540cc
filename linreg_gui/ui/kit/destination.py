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
    """Where to write. Never over the file that the table came from, nor over any of the further `sources`."""
    kinds = {suffix: tr(_KIND_NAMES.get(suffix, suffix[1:].upper())) for suffix in suffixes}
    known = document.source_path
    protected = [*sources, known] if known else list(sources)
    while path := prompts.file_to_save(parent, title, stem, kinds, variant):
        # Where the source's place is not known, any file of its name may be it.
        namesake = "" if known and known.exists() else document.project.source.name
        try:
            require_not_source(path, protected, namesake)
        except Refusal as refusal:
            if not prompts.ask(parent, refusal.notice.text, {"other": tr("Choose another name")}):
                return None
            continue
        question = tr("“{name}” exists already. Replace it?", name=path.name)
        if not os.path.lexists(path) or prompts.ask(parent, question, {"replace": tr("Replace")}):
            return path
    return None
