"""Modal questions."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from linreg_gui.i18n import tr
from linreg_gui.ui import preferences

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
    suffixes = ("csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods", "data", "dat", "linreg")
    kinds = (
        f"{tr('Spreadsheets and projects')} ({' '.join('*.' + suffix for suffix in suffixes)});;{tr('All files')} (*)"
    )
    name, _ = QFileDialog.getOpenFileName(parent, title, preferences.recall("folder", str(Path.home())), kinds)
    return _noted(Path(name)) if name else None


def file_to_save(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix. The dialog has asked before any existing file is returned."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    start = Path(preferences.recall("folder", str(Path.home()))) / (stem + next(iter(kinds)))
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not name:
        return None
    if Path(name).suffix.lower() in kinds:
        return _noted(Path(name))
    # The dialog asked about the name as typed, not about the one with a suffix.
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    if path.exists() and not ask(
        parent, tr("“{name}” exists already. Replace it?", name=path.name), {"replace": tr("Replace")}
    ):
        return None
    return _noted(path)


def _noted(path: Path) -> Path:
    preferences.remember("folder", str(path.parent))
    return path
