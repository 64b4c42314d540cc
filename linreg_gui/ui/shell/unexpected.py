"""An exception that nothing expected is logged and shown, and the app stays up."""

import logging
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.preferences import data_folder


class Reporter:
    """To be installed as `sys.excepthook`."""

    def __init__(self) -> None:
        self.log_path = data_folder() / "linreg.log"
        self.box: QMessageBox | None = None

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        with (
            suppress(OSError),
            closing(RotatingFileHandler(self.log_path, maxBytes=1 << 20, backupCount=1, encoding="utf-8")) as log,
        ):
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.handle(logging.makeLogRecord({"msg": details}))
        # An error in painting would otherwise open a box for every frame.
        if self.box is not None and self.box.isVisible():
            return
        self.box = QMessageBox(QMessageBox.Icon.Warning, "Linreg", "")
        self.box.setTextFormat(Qt.TextFormat.PlainText)
        self.box.setText(
            tr(
                "Something went wrong that should not have. Your table is still open, and you can save it. The "
                "details are in {path}.",
                path=self.log_path,
            )
        )
        self.box.setDetailedText(details)
        self.box.show()
