"""A field, a slider and a thumbnail for each feature."""

import math

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider, QWidget

from linreg_gui import numerals
from linreg_gui.analysis.prediction import Span
from linreg_gui.analysis.terms import Input
from linreg_gui.data.dates import date_text, read_date
from linreg_gui.data.numbers import typed_number
from linreg_gui.ui.plots.response import Thumbnail
from linreg_gui.ui.widgets import combo, describe, label, row

_SLIDER_STEPS = 200


class InputRow(QWidget):
    changed = Signal(int, float)
    """The input's key and its value, NaN while what is typed can't be read."""
    entered = Signal(int)

    def __init__(self, given: Input, span: Span, value: float) -> None:
        super().__init__()
        self.given, self._span = given, span
        name = label(self.fontMetrics().elidedText(given.name, Qt.TextElideMode.ElideRight, 130))
        describe(name, given.name, given.name)
        name.setFixedWidth(135)
        self.slider, self.thumbnail = QSlider(Qt.Orientation.Horizontal), Thumbnail()
        self.slider.setRange(0, len(given.levels) - 1 if given.levels else _SLIDER_STEPS)
        # Tab goes from field to field; the field does all that the slider does.
        self.slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.field: QComboBox | QLineEdit
        if given.levels:
            self.field = combo(given.name, enumerate(given.levels), letters=4)
            self.field.activated.connect(self._slide_to)
        else:
            self.field = QLineEdit()
            self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.field.textEdited.connect(self._read)
        self.field.setFixedWidth(120)
        for control in (self.field, self.slider):
            describe(control, given.name)
            control.installEventFilter(self)
        self._write(value)
        self._place_slider(value)
        self.slider.valueChanged.connect(self._slide)
        self.setLayout(row(name, self.field, self.slider, self.thumbnail, spacing=8, grow=self.slider))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self.entered.emit(self.given.key)
            if isinstance(watched, QLineEdit) and event.reason() == Qt.FocusReason.MouseFocusReason:
                # After the click that gave it the focus, so that typing replaces the old value.
                QTimer.singleShot(0, watched, watched.selectAll)
        return False

    def _read(self, text: str) -> None:
        if self.given.kind == "date":
            readings = {days for days in read_date(text) if not math.isnan(days)}
            value = readings.pop() if len(readings) == 1 else math.nan
        else:
            value = typed_number(text, numerals.marks.decimal, self.given.unit)
        self._place_slider(value)
        self.changed.emit(self.given.key, value)

    def _slide_to(self, level: int) -> None:
        self.slider.setValue(level)

    def _slide(self, place: int) -> None:
        value, width = float(place), self._span.high - self._span.low
        if not self.given.levels:
            places = 0 if self.given.kind == "date" and width > 30 else 2 - math.floor(math.log10(width or 1))
            value = min(
                max(round(self._span.low + width * place / _SLIDER_STEPS, places), self._span.low), self._span.high
            )
        self._write(value)
        self.changed.emit(self.given.key, value)

    def _write(self, value: float) -> None:
        if isinstance(self.field, QComboBox):
            self.field.setCurrentIndex(int(value))
        elif not math.isnan(value):
            self.field.setText(date_text(value) if self.given.kind == "date" else numerals.full(value))
            self.field.setCursorPosition(0)

    def _place_slider(self, value: float) -> None:
        share = (value - self._span.low) / (self._span.high - self._span.low or 1)
        if not math.isnan(value):
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(min(max(share, 0), 1) * self.slider.maximum()))
