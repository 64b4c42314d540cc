"""A field and a thumbnail for each feature, and a slider for each number."""

import math

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from linreg_gui.data.formats import Kind
from linreg_gui.data.label_values import is_whole
from linreg_gui.data.table import Table
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.sample import Span
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.text import describe, fitted_name, label
from linreg_gui.ui.plots.response import Thumbnail

_SLIDER_STEPS = 200
# Over a longer span the slider gives whole days.
_MONTH_DAYS = 30


class InputRow(QWidget):
    changed = Signal(object, float, str)
    """The feature, its value (NaN while what is typed can't be read), and the text if it was typed."""
    entered = Signal(int)

    def __init__(self, feature: Feature, table: Table, span: Span, value: float, text: str = "") -> None:
        super().__init__()
        self.feature, self._column, self._span = feature, table.column(feature.key), span
        name = label(fitted_name(feature.name, table.short_names, self.fontMetrics(), 170))
        describe(name, feature.name, feature.name)
        name.setFixedWidth(175)
        self.thumbnail = Thumbnail()
        self.thumbnail.hide()
        controls = self._category_controls(value) if feature.levels else self._number_controls(value, text)
        self.field = controls[0]
        for control in controls:
            describe(control, feature.name)
            control.installEventFilter(self)
        self.setLayout(row(name, *controls, self.thumbnail, spacing=8, grow=controls[-1]))

    def _category_controls(self, level: float) -> list[QWidget]:
        box = combo(self.feature.name, enumerate(self.feature.levels), letters=4)
        box.setCurrentIndex(int(level))
        box.currentIndexChanged.connect(self._choose)
        return [box]

    def _number_controls(self, value: float, text: str) -> list[QWidget]:
        self._number, self._slider = QLineEdit(), QSlider(Qt.Orientation.Horizontal)
        self._number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._number.setFixedWidth(150)
        self._number.textEdited.connect(self._read)
        self._write(value)
        if text:
            self._number.setText(text)
        self._slider.setRange(0, _SLIDER_STEPS)
        # Tab goes from field to field; the field does all that the slider does.
        self._slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._place_slider(value)
        self._slider.valueChanged.connect(self._slide)
        return [self._number, self._slider]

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

    def _choose(self, level: int) -> None:
        self.changed.emit(self.feature, float(level), "")

    def _slide(self, place: int) -> None:
        value = self._round_value_at(place)
        self._write(value)
        self.changed.emit(self.feature, value, "")

    def _round_value_at(self, place: int) -> float:
        low, high = self._span.low, self._span.high
        # Three digits of the span's width, which tells the slider's steps apart.
        decimals = 2 - math.floor(math.log10(high - low or 1))
        if self.feature.kind == Kind.DATE and high - low > _MONTH_DAYS:
            decimals = 0
        elif is_whole(self._column.peers.values):
            decimals = min(decimals, 0)
        value = round(low + (high - low) * place / _SLIDER_STEPS, decimals)
        return min(max(value, low), high)

    def _write(self, value: float) -> None:
        if not math.isnan(value):
            self._number.setText(self.feature.unit.editable(value))
            self._number.setCursorPosition(0)

    def _place_slider(self, value: float) -> None:
        share = (value - self._span.low) / (self._span.high - self._span.low or 1)
        if not math.isnan(value):
            with QSignalBlocker(self._slider):
                self._slider.setValue(round(min(max(share, 0), 1) * _SLIDER_STEPS))
