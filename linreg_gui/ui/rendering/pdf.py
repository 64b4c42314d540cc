"""An HTML page as a PDF or a picture, made by a process of its own. It may be called from a worker.

A thread won't do. Laying text out takes Qt's lock on connections while it holds Python's, and the window's thread
takes the two in the other order, so that now and then each would wait for the other for ever.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from subprocess import PIPE, Popen

from PySide6.QtGui import QGuiApplication

from linreg_gui.base.progress import Cancelled, checkpoint

_SECONDS_BETWEEN_LOOKS = 0.05
_ENVIRONMENT = {"QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM": "1"}


def as_pdf(html: str, title: str, one_page: bool = False) -> bytes:
    """With `one_page`, what is too long is shrunk to fit."""
    return _ordered({"html": html, "title": title, "one_page": one_page})


def as_picture(html: str) -> bytes:
    return _ordered({"html": html})


def _ordered(order: dict[str, object]) -> bytes:
    # The bundle has no Python to call, so its own program takes the order.
    arguments = ["--typeset"] if getattr(sys, "frozen", False) else ["-P", "-m", "linreg_gui.ui.rendering.typesetting"]
    environment = os.environ | _ENVIRONMENT | {"QT_QPA_PLATFORM": QGuiApplication.platformName()}
    with (
        Popen([sys.executable, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as process,
        ThreadPoolExecutor(1) as listener,
    ):
        talk = listener.submit(process.communicate, json.dumps(order).encode())
        try:
            while wait([talk], _SECONDS_BETWEEN_LOOKS).not_done:
                checkpoint()
        except Cancelled:
            process.kill()
            raise
    made, complaints = talk.result()
    if process.returncode:
        raise RuntimeError(complaints.decode(errors="replace").strip().rpartition("\n")[2])
    return made
