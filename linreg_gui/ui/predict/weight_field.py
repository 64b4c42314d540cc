"""The field for a new row's weight. It is absent unless weights say how reliable a row is."""

import math
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.reliability import Reliability
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.layout import clear_layout, column
from linreg_gui.ui.predict.form import InputRow
from linreg_gui.wording.reliability import weight_name

_BLANK = (math.nan, "")


class WeightField(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._layout = document, column()
        self._reliability: Reliability | None = None
        self._shown = _BLANK
        self.setLayout(self._layout)
        self.hide()

    def ask_for(self, fitted: Fitted) -> dict[int, float]:
        """Shows the field if this result needs it. Returns what it adds to the other inputs."""
        reliability, typed = fitted.reliability, self._document.view.typed
        if reliability is None or reliability.derivation or not fitted.sample.family.has_row_interval:
            self.hide()
            return {}
        entry = typed.get(reliability.feature.meaning, _BLANK)
        # Another page may have changed it.
        if reliability is not self._reliability or entry is not self._shown:
            self._reliability, self._shown = reliability, entry
            clear_layout(self._layout)
            feature = replace(reliability.feature, name=weight_name(reliability))
            line = InputRow(feature, fitted.sample.table, reliability.span, *entry)
            line.changed.connect(self._change)
            self._layout.addWidget(line)
            line.show()
        self.show()
        return reliability.typed_point(typed)

    def _change(self, _: Feature, value: float, text: str) -> None:
        assert self._reliability is not None
        self._shown = self._document.view.typed[self._reliability.feature.meaning] = value, text
        self.changed.emit()
