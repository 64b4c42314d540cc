"""A box for each column, in which to choose how its rows are combined."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFormLayout

from linreg_gui.project.combining.steps import Combine
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.layout import boxed, scrolling
from linreg_gui.ui.kit.text import ElidedLabel

MOST_BOXES = 200
"""In a wider table, the later columns are combined as proposed."""


class WayBoxes:
    def __init__(self, height: int) -> None:
        self.form = QFormLayout()
        self.form.setContentsMargins(0, 0, 4, 0)
        self.area = scrolling(boxed(self.form))
        self.area.setMaximumHeight(height)

    def add(
        self,
        name: str,
        choices: Sequence[tuple[str, str]],
        way: Combine | None,
        choose: Callable[[Combine | None], object],
    ) -> None:
        box = combo(name, choices, letters=16)
        select(box, way.value if way else "")
        box.activated.connect(lambda: choose(Combine(box.currentData()) if box.currentData() else None))
        caption = ElidedLabel()
        caption.setMaximumWidth(190)
        caption.set_whole(name)
        self.form.addRow(caption, box)

    def clear(self) -> None:
        while self.form.rowCount():
            self.form.removeRow(0)
