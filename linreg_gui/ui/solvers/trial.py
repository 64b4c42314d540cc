"""The run that follows a slider."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from linreg_gui.model.run import SolverSettings
from linreg_gui.state.document import Document

# While a slider is dragged, settings are tried no more often than this.
_TRIAL_MILLISECONDS = 15


class Trial(QObject):
    """Dragging reworks one run, instead of leaving a run behind at every place."""

    def __init__(self, document: Document, wanted: Callable[[], SolverSettings | None], owner: QObject) -> None:
        super().__init__(owner)
        self._document = document
        self._wanted = wanted
        self._tried: SolverSettings | None = None
        self._throttle = QTimer(self, singleShot=True, interval=_TRIAL_MILLISECONDS)
        self._throttle.timeout.connect(self._try)

    def request(self) -> None:
        if not self._throttle.isActive():
            self._throttle.start()

    def keep(self) -> None:
        """The next drag leaves this run alone."""
        self._tried = None

    def _try(self) -> None:
        model, settings = self._document.project.model, self._wanted()
        if settings is None:
            return
        trial = next((kept for kept in model.runs if kept.settings == self._tried and not kept.name), None)
        is_kept = any(kept.settings == settings and kept is not trial for kept in model.runs)
        if not is_kept:
            self._tried = settings
            if trial:
                model = model.with_changed_run(replace(trial, settings=settings))
        self._document.set_runs(model.with_run(settings))
