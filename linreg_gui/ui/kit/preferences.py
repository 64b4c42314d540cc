"""What is remembered between starts."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

_MOST_RECENT = 8
_Value = TypeVar("_Value", str, QByteArray)


def data_folder() -> Path:
    """The user's own folder for settings, the log and autosaves. LINREG_HOME moves it."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    folder = Path(os.environ.get("LINREG_HOME") or Path(standard) / "Linreg")
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: _Value) -> _Value:
    """The default, too, in place of what a damaged file holds."""
    with suppress(EOFError, RuntimeError, TypeError, ValueError):
        if isinstance(value := _settings().value(name), type(default)):
            return value
    return default


def remember(name: str, value: object) -> None:
    _settings().setValue(name, value)


def recent_files() -> list[Path]:
    with suppress(ValueError, RecursionError):
        if isinstance(names := json.loads(recall("recent", "[]")), list):
            return [Path(name) for name in names if isinstance(name, str) and name and "\0" not in name]
    return []


def folders_in_use() -> set[Path]:
    return {path.parent for path in recent_files()} | {Path(recall("folder", str(data_folder())))}


def remember_file(path: Path) -> None:
    path = path.absolute()
    remember("folder", str(path.parent))
    others = [str(other) for other in recent_files() if other != path]
    remember("recent", json.dumps([str(path), *others][:_MOST_RECENT]))
