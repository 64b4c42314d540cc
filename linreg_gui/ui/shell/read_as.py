"""How the file was understood, with every part of it open to change."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.project.origin import Origin
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.layout import boxed, row
from linreg_gui.ui.kit.text import describe, label

_ENCODINGS = {
    "utf-8": "UTF-8",
    "shift_jis": "Shift_JIS",
    "euc-jp": "EUC-JP",
    "windows-1252": "Windows-1252",
    "windows-1250": "Windows-1250",
    "windows-1251": "Windows-1251",
    "gbk": "GBK",
    "big5": "Big5",
    "euc-kr": "EUC-KR",
    "utf-16le": "UTF-16",
}
_SEPARATORS = {
    ",": later("Comma"),
    ";": later("Semicolon"),
    "\t": later("Tab"),
    "spaces": later("Spaces"),
    "aligned": later("Lined up"),
    "|": later("Vertical bar"),
}


class _SpinBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ReadAsBar(QWidget):
    changed = Signal(object)
    """The origin, with the options to read it by."""

    def __init__(self) -> None:
        super().__init__()
        self._origin: Origin | None = None
        self.boxes = {
            "sheet": combo(tr("Sheet"), letters=12),
            "encoding": combo(
                tr("Encoding"), _ENCODINGS.items(), tr("How the letters are stored. Change it if names look garbled.")
            ),
            "separator": combo(tr("Separator"), ((sign, tr(name)) for sign, name in _SEPARATORS.items())),
            "decimal": combo(tr("Decimal mark"), [(".", tr("Point (1.5)")), (",", tr("Comma (1,5)"))]),
        }
        self.header_row = _SpinBox()
        self.header_row.setRange(0, 99_999)
        self.header_row.setSpecialValueText(tr("None"))
        self.header_row.setKeyboardTracking(False)
        describe(self.header_row, tr("Header row"), tr("The row of the file that holds the column names."))
        self.header_row.valueChanged.connect(partial(self._change, "header_row"))
        for name, box in self.boxes.items():
            box.activated.connect(partial(self._choose, name, box))
        fields: dict[str, QWidget] = {"sheet": self.boxes["sheet"], "header_row": self.header_row, **self.boxes}
        self._groups = {
            name: boxed(row(label(field.accessibleName(), "muted"), field)) for name, field in fields.items()
        }
        # The choice of sheet stays in sight, in the line above.
        self.sheet_group = self._groups.pop("sheet")
        self.setLayout(row(*self._groups.values(), margin=4, spacing=14))

    def show_origin(self, origin: Origin | None, understood: ReadOptions) -> None:
        """An option that is None was not understood: the file could not be read."""
        self._origin = origin
        self.sheet_group.setVisible(origin is not None and len(origin.sheets) > 1)
        if origin is None:
            return
        self.boxes["sheet"].clear()
        for sheet in origin.sheets:
            self.boxes["sheet"].addItem(sheet, sheet)
        for option, box in self.boxes.items():
            value = getattr(understood, option)
            if value is not None and box.findData(value) < 0:
                box.addItem(value, value)
            select(box, value)
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(understood.header_row or 0)
        self._groups["separator"].setVisible(not origin.sheets)
        self._groups["encoding"].setVisible(not origin.sheets and isinstance(origin.source, Path))

    def _choose(self, option: str, box: QComboBox, index: int) -> None:
        self._change(option, box.itemData(index))

    def _change(self, option: str, value: Any) -> None:
        if self._origin:
            # What was set for one sheet says nothing about another.
            kept = ReadOptions() if option == "sheet" else self._origin.options
            self.changed.emit(replace(self._origin, options=replace(kept, **{option: value})))
