"""Progress in the status bar for anything that takes more than a moment, with a way to cancel it."""

from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.jobs import Job, Workers
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.text import describe, label

_PATIENCE_SECONDS = 0.35


class Activity(QWidget):
    def __init__(self, workers: Workers) -> None:
        super().__init__()
        self._workers = workers
        self._job: Job | None = None
        self.text = label(role="muted")
        self.bar = QProgressBar()
        self.cancel = button(tr("Cancel"), self._cancel, "link")
        self.bar.setFixedSize(160, 12)
        self.bar.setTextVisible(False)
        describe(self.bar, tr("Progress"))
        self.setLayout(row(self.text, self.bar, self.cancel))
        self.hide()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._refresh)
        self._timer.start(100)

    def _refresh(self) -> None:
        slow = (job for job in self._workers.running if job.label and monotonic() - job.started > _PATIENCE_SECONDS)
        self._job = job = next((job for job in slow if not job.superseded), None)
        self.setVisible(job is not None)
        if job:
            self.text.setText(job.label)
            self.bar.setRange(0, 0 if job.progress.fraction is None else 100)
            self.bar.setValue(round(100 * (job.progress.fraction or 0)))

    def _cancel(self) -> None:
        if self._job:
            self._job.progress.cancelled = True
