"""The moment of the runs that every plot shows."""

import math
from time import monotonic

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow

REPLAY_SECONDS = 2.0


class Playback(QObject):
    moved = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.stops = np.zeros(1, dtype=np.int64)
        """Every iteration that some shown run has kept."""
        self._began = 0.0
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        follow(document.results_changed, self, self._follow_results)
        follow(document.replay_wanted, self, self.replay)
        self._follow_results()

    @property
    def iteration(self) -> float:
        return self._document.view.iteration

    @iteration.setter
    def iteration(self, iteration: float) -> None:
        self._document.view.iteration = iteration

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def place(self) -> int:
        return max(int(np.searchsorted(self.stops, self.iteration, side="right")) - 1, 0)

    def replay(self) -> None:
        self.iteration = 0
        self.play()

    def play(self) -> None:
        if self.iteration >= self.stops[-1]:
            self.iteration = 0
        # Most happens in the first steps, so time runs along the logarithm of the iteration.
        self._began = monotonic() - REPLAY_SECONDS * math.log1p(self.iteration) / max(math.log1p(self.stops[-1]), 1e-9)
        self._timer.start(16)
        self.moved.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.moved.emit()

    def seek(self, place: int) -> None:
        self.iteration = math.inf if place >= len(self.stops) - 1 else float(self.stops[max(place, 0)])
        self.pause()

    def _advance(self) -> None:
        share = (monotonic() - self._began) / REPLAY_SECONDS
        if share >= 1:
            self.seek(len(self.stops))
        elif (iteration := float(round(math.expm1(share * math.log1p(self.stops[-1]))))) != self.iteration:
            self.iteration = iteration
            self.moved.emit()

    def _follow_results(self) -> None:
        if (results := self._document.fresh) is None:
            self._timer.stop()
            self.iteration = math.inf
            return
        shown = [*results.lab.descents, *filter(None, [results.lab.featured])]
        self.stops = np.unique(np.concatenate([[0], *(run.history.iterations for _, run in shown if run.history)]))
        if not results.lab.is_complete:
            self._timer.stop()
            self.iteration = math.inf
