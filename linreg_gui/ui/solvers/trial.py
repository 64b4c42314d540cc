"""The run that follows a slider."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Run, SolverSettings
from linreg_gui.project.model import Model
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane

# A run that is done within this time is drawn once, whole. A slower one is watched as it goes.
_PATIENCE_MILLISECONDS = 80


class Trial(QObject):
    """Dragging reworks one run, instead of leaving a run behind at every place."""

    def __init__(self, document: Document, wanted: Callable[[], SolverSettings | None], owner: QObject) -> None:
        super().__init__(owner)
        self._document = document
        self._wanted = wanted
        self._tried: SolverSettings | None = None
        self._has_moved_on = False
        self._lane = owned_lane(document, self)
        self._patience = QTimer(self, singleShot=True)
        self._patience.timeout.connect(self._stop_waiting)
        follow(document.opened, self, self.keep)

    def request(self) -> None:
        """One run is made at a time, and then the one that is wanted by then."""
        self._has_moved_on = self._patience.isActive()
        if self._has_moved_on or (settings := self._wanted()) is None:
            return
        self._patience.start(_PATIENCE_MILLISECONDS)
        if results := self._document.fresh:
            self._lane.replace(Job(partial(results.lab.made, settings), partial(self._show, results.lab)))

    def keep(self) -> None:
        """The next drag leaves this run alone."""
        self._tried = None
        self._patience.stop()
        self._lane.drop()

    def _show(self, lab: Lab, run: Run) -> None:
        self._patience.stop()
        self._document.set_runs_with(self._model_with(run.settings), run, lab)
        if self._has_moved_on:
            self.request()

    def _stop_waiting(self) -> None:
        self._lane.drop()
        if settings := self._wanted():
            self._document.set_runs(self._model_with(settings))

    def _model_with(self, settings: SolverSettings) -> Model:
        model = self._document.project.model
        trial = next((kept for kept in model.runs if kept.settings == self._tried and not kept.name), None)
        is_kept = any(kept.settings == settings and kept is not trial for kept in model.runs)
        if not is_kept:
            self._tried = settings
            if trial:
                model = model.with_changed_run(replace(trial, settings=settings))
        return model.with_run(settings)
