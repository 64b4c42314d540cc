"""The moment of the runs that every plot shows."""

import math
from time import monotonic

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.lab.pacing import pace
from linreg_gui.fitting.lab.race import counts_passes, runs_on_timeline
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow

REPLAY_SECONDS = 2.5
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_FRAME_MILLISECONDS = 16


class Playback(QObject):
    moved = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.stops = np.zeros(1, dtype=np.int64)
        """Every iteration that some shown run has kept."""
        self.in_passes = False
        """Whether an iteration is called a pass or a step."""
        self._moments: Array = np.zeros(1)
        """When each stop comes, as a share of the replay."""
        self._share_played = 0.0
        self._last_tick = 0.0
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
    def speed(self) -> float:
        return self._document.view.speed

    def set_speed(self, speed: float) -> None:
        self._document.view.speed = speed
        self.moved.emit()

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
        self._pace()
        self._share_played = float(self._moments[self.place])
        self._last_tick = monotonic()
        self._timer.start(_FRAME_MILLISECONDS)
        self.moved.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.moved.emit()

    def seek(self, place: int) -> None:
        self.iteration = math.inf if place >= len(self.stops) - 1 else float(self.stops[max(place, 0)])
        self.pause()

    def _advance(self) -> None:
        now = monotonic()
        self._share_played += (now - self._last_tick) * self.speed / REPLAY_SECONDS
        self._last_tick = now
        place = int(np.searchsorted(self._moments, self._share_played, side="right")) - 1
        if self._share_played >= 1:
            self.seek(len(self.stops))
        elif place != self.place:
            self.iteration = float(self.stops[place])
            self.moved.emit()

    def _pace(self) -> None:
        if results := self._document.fresh:
            self.in_passes = counts_passes(results.lab)
            cost = self._document.view.cost
            self.stops, self._moments = pace(runs_on_timeline(results.lab), cost.log or cost.above_minimum)

    def _follow_results(self) -> None:
        self._pace()
        if self._document.finished is None:
            self._timer.stop()
            self.iteration = math.inf
        self.moved.emit()
