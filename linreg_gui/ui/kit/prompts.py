"""Modal questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from linreg_gui.base.atomic import safe_stem
from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit import preferences

_ROLE = QMessageBox.ButtonRole


def ask(parent: QWidget, question: str, answers: Mapping[str, str], cancel: str = "") -> str | None:
    """The key of the chosen answer, the first being the default; None for `cancel`."""
    box = QMessageBox(QMessageBox.Icon.Question, "Linreg", "", QMessageBox.StandardButton.NoButton, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = {
        key: box.addButton(text, _ROLE.DestructiveRole if at else _ROLE.AcceptRole)
        for at, (key, text) in enumerate(answers.items())
    }
    box.addButton(cancel or tr("Cancel"), _ROLE.RejectRole)
    box.setDefaultButton(next(iter(buttons.values())))
    box.exec()
    box.deleteLater()
    return next((key for key, button in buttons.items() if button is box.clickedButton()), None)


def ask_text(parent: QWidget, title: str, prompt: str, text: str) -> str | None:
    typed, accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return typed if accepted else None


def ask_which(parent: QWidget, title: str, items: Sequence[str]) -> int | None:
    chosen, accepted = QInputDialog.getItem(parent, title, title, items, editable=False)
    return list(items).index(chosen) if accepted else None


def file_to_open(parent: QWidget, title: str) -> Path | None:
    return next(iter(_existing_files(parent, title, QFileDialog.FileMode.ExistingFile)), None)


def files_to_open(parent: QWidget, title: str) -> list[Path]:
    return _existing_files(parent, title, QFileDialog.FileMode.ExistingFiles)


def _existing_files(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> list[Path]:
    suffixes = ("csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods", "data", "dat", "linreg")
    patterns = " ".join(f"*.{suffix}" for suffix in suffixes)
    dialog = _file_dialog(parent, title, f"{tr('Spreadsheets and projects')} ({patterns});;{tr('All files')} (*)")
    dialog.setFileMode(mode)
    return [_noted(Path(name)) for name in dialog.selectedFiles()] if _answered(dialog) else []


@dataclass
class Variant:
    """A second file type with the first one's suffix."""

    name: str
    is_chosen: bool = False
    """The dialog opens with this, and leaves the user's choice here."""


def file_to_save(
    parent: QWidget, title: str, stem: str, kinds: Mapping[str, str], variant: Variant | None = None
) -> Path | None:
    """`kinds` names each suffix. It is for the caller to ask before replacing a file."""
    default_suffix = next(iter(kinds))
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    variant_filter = f"{variant.name} (*{default_suffix})" if variant else ""
    dialog = _file_dialog(parent, title, ";;".join(filter(None, [*filters, variant_filter])))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    if variant and variant.is_chosen:
        dialog.selectNameFilter(variant_filter)
    dialog.selectFile(safe_stem(stem) + default_suffix)
    if not _answered(dialog):
        return None
    if variant:
        variant.is_chosen = dialog.selectedNameFilter() == variant_filter
    name = dialog.selectedFiles()[0]
    if Path(name).suffix.lower() not in kinds:
        name += filters.get(dialog.selectedNameFilter(), default_suffix)
    return _noted(Path(name))


def _file_dialog(parent: QWidget, title: str, filters: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, preferences.recall("folder", str(Path.home())), filters)
    # Qt's own Japanese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    return dialog


def _answered(dialog: QFileDialog) -> bool:
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def _noted(path: Path) -> Path:
    preferences.remember("folder", str(path.parent))
    return path
