"""A field, a slider and a thumbnail for each feature."""

import math

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider, QWidget

from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.sample import Span
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.response import Thumbnail

_SLIDER_STEPS = 200
# Over a longer span the slider gives whole days.
_MONTH_DAYS = 30


class InputRow(QWidget):
    changed = Signal(object, float, str)
    """The feature, its value (NaN while what is typed can't be read), and the text if it was typed."""
    entered = Signal(int)

    def __init__(self, feature: Feature, column: Column, span: Span, value: float, text: str = "") -> None:
        super().__init__()
        self.feature, self._column, self._span = feature, column, span
        name = label(self.fontMetrics().elidedText(feature.name, Qt.TextElideMode.ElideMiddle, 170))
        describe(name, feature.name, feature.name)
        name.setFixedWidth(175)
        self.slider, self.thumbnail = QSlider(Qt.Orientation.Horizontal), Thumbnail()
        self.thumbnail.hide()
        self.slider.setRange(0, len(feature.levels) - 1 if feature.levels else _SLIDER_STEPS)
        # Tab goes from field to field; the field does all that the slider does.
        self.slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.field: QComboBox | QLineEdit
        if feature.levels:
            self.field = combo(feature.name, enumerate(feature.levels), letters=4)
            self.field.activated.connect(self._slide_to)
        else:
            self.field = QLineEdit()
            self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.field.textEdited.connect(self._read)
        self.field.setFixedWidth(150)
        for control in (self.field, self.slider):
            describe(control, feature.name)
            control.installEventFilter(self)
        self._write(value)
        if text and isinstance(self.field, QLineEdit):
            self.field.setText(text)
        self._place_slider(value)
        self.slider.valueChanged.connect(self._slide)
        self.setLayout(row(name, self.field, self.slider, self.thumbnail, spacing=8, grow=self.slider))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self.entered.emit(self.feature.key)
            if isinstance(watched, QLineEdit) and event.reason() == Qt.FocusReason.MouseFocusReason:
                # After the click that gave it the focus, so that typing replaces the old value.
                QTimer.singleShot(0, watched, watched.selectAll)
        return False

    def _read(self, text: str) -> None:
        value = typed_value(self._column, text)
        self._place_slider(value)
        self.changed.emit(self.feature, value, text)

    def _slide_to(self, level: int) -> None:
        self.slider.setValue(level)

    def _slide(self, place: int) -> None:
        value = float(place) if self.feature.levels else self._round_value_at(place)
        self._write(value)
        self.changed.emit(self.feature, value, "")

    def _round_value_at(self, place: int) -> float:
        low, high = self._span.low, self._span.high
        if self.feature.kind == Kind.DATE and high - low > _MONTH_DAYS:
            decimals = 0
        else:
            # Three digits of the span's width, which tells the slider's steps apart.
            decimals = 2 - math.floor(math.log10(high - low or 1))
        value = round(low + (high - low) * place / _SLIDER_STEPS, decimals)
        return min(max(value, low), high)

    def _write(self, value: float) -> None:
        if isinstance(self.field, QComboBox):
            self.field.setCurrentIndex(int(value))
        elif not math.isnan(value):
            self.field.setText(self.feature.unit.editable(value))
            self.field.setCursorPosition(0)

    def _place_slider(self, value: float) -> None:
        share = (value - self._span.low) / (self._span.high - self._span.low or 1)
        if not math.isnan(value):
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(min(max(share, 0), 1) * self.slider.maximum()))
