"""Play, pause, step and scrub, at any speed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.controls import combo, icon_button
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.playback import SPEEDS, Playback
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.kit.theme import icon


class Timeline(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._shows_pause = False
        self.first = icon_button("first", tr("To the start"), lambda: playback.seek(0))
        self.back = icon_button("back", tr("Step back"), lambda: playback.seek(playback.place - 1))
        self.play = icon_button("play", tr("Play or pause"), self._play_or_pause)
        self.forward = icon_button("forward", tr("Step forward"), lambda: playback.seek(playback.place + 1))
        self.last = icon_button("last", tr("To the end"), lambda: playback.seek(len(playback.stops)))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.position = label(role="muted")
        speeds = [(speed, numerals.rounded(speed) + "×") for speed in SPEEDS]
        self.speed = combo(tr("Playback speed"), speeds, tr("Playback speed"))
        self.speed.activated.connect(lambda place: playback.set_speed(SPEEDS[place]))
        describe(self.slider, tr("Timeline"))
        # A fixed size keeps each new number from laying out the whole window again.
        self.position.setFixedHeight(self.fontMetrics().height())
        self.slider.valueChanged.connect(playback.seek)
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        buttons = self.first, self.back, self.play, self.forward, self.last
        self.setLayout(row(*buttons, self.slider, self.position, self.speed, spacing=2, grow=self.slider))
        playback.moved.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        playback = self._playback
        self.speed.setCurrentIndex(SPEEDS.index(playback.speed))
        step, steps = int(playback.stops[playback.place]), int(playback.stops[-1])
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(playback.stops) - 1)
            self.slider.setValue(playback.place)
        self.setEnabled(steps > 0)
        if playback.is_playing != self._shows_pause:
            self._shows_pause = playback.is_playing
            self.play.setIcon(icon("pause" if playback.is_playing else "play"))
        words = later("Pass {step} of {steps}") if playback.in_passes else later("Step {step} of {steps}")
        longest = tr(words, step=steps, steps=steps)
        self.position.setFixedWidth(self.fontMetrics().horizontalAdvance(longest) + 14)
        self.position.setText(tr(words, step=step, steps=steps))

    def _play_or_pause(self) -> None:
        if self._playback.is_playing:
            self._playback.pause()
        else:
            self._playback.play()
