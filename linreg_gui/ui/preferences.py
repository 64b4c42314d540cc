"""What is remembered between starts."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT = 8


def data_folder() -> Path:
    """The user's own folder for settings, the log and autosaves. LINREG_HOME moves it."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    folder = Path(os.environ.get("LINREG_HOME") or Path(standard) / "Linreg")
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any = None) -> Any:
    return _settings().value(name, default)


def remember(name: str, value: object) -> None:
    _settings().setValue(name, value)


def recent_files() -> list[Path]:
    return [Path(name) for name in json.loads(recall("recent", "[]"))]


def remember_file(path: Path) -> None:
    remember("folder", str(path.absolute().parent))
    others = [other for other in recent_files() if other != path.absolute()]
    remember("recent", json.dumps([str(one) for one in (path.absolute(), *others)][:_MOST_RECENT]))
