import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QLocale

from linreg_gui.ui.kit import prompts
from tests.ui.user import User


@pytest.fixture
def user(qtbot, qapp, tmp_path, monkeypatch):
    """Someone at a fresh window. No thread and no window may outlive the test."""
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_US"))
    gc.disable()
    threads = set(threading.enumerate())
    made = User(qtbot, qapp, tmp_path)
    for name in ("ask", "ask_text", "file_to_open", "files_to_open", "file_to_save"):
        monkeypatch.setattr(prompts, name, made.answer)
    yield made
    made.leave()
    # The offscreen clipboard outlives the interpreter, and would crash on freeing what Python put there.
    qapp.clipboard().clear()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert set(threading.enumerate()) <= threads
    assert not [widget for widget in qapp.topLevelWidgets() if widget.isVisible()]
