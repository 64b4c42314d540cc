"""A row for each column: its sentence beside its picture. Only the rows in sight have widgets."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.short_names import ShortNames
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import keep_scroll
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.text import ElidedLabel, describe, label, tip
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.plots.effect import RowEffectPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.column_rows import ColumnRow

# In lines of text. A few rows share out the whole height.
_LEAST_ROW_LINES, _SCROLL_LINES = 9, 2
_WORDS_STRETCH, _PICTURE_STRETCH = 3, 5


class EffectRow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: ColumnRow | None = None
        self.name, self.sentence, self.plot = ElidedLabel("heading"), label(wrap=True), RowEffectPlot()
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.sentence.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.words = boxed(column(self.name, self.sentence, STRETCH, margin=4, spacing=3))
        # A plot needs a box of its own, which it can leave when it is enlarged.
        self._picture = boxed(column(self.plot))
        layout = row(self.words, self._picture, margin=3, spacing=8)
        layout.setStretchFactor(self.words, _WORDS_STRETCH)
        layout.setStretchFactor(self._picture, _PICTURE_STRETCH)
        self.setLayout(layout)

    def show_row(self, shown: ColumnRow, names: ShortNames) -> None:
        if shown is self.shown:
            return
        self.shown = shown
        self.name.set_whole(names.of(shown.name))
        self.sentence.setText(names.within(shown.sentence))
        self.sentence.setAccessibleDescription("\n".join(shown.details))
        whole_name = [shown.name] if self.name.whole != shown.name else []
        hints = "\n".join([*whole_name, *shown.details])
        self.words.setToolTip(tip(hints) if hints else "")
        self._picture.setVisible(shown.effect is not None)
        if shown.effect:
            title = shown.effect.picture().title
            describe(self.plot, title)
            self.plot.set_heading(title)
            self.plot.show_effect(shown.effect)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme().border))
            painter.drawLine(0, 0, self.width(), 0)


class EffectRows(QAbstractScrollArea):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.rows: Sequence[ColumnRow] = ()
        self._widgets: dict[int, EffectRow] = {}
        """By the place of the row that each shows."""
        self._spare: list[EffectRow] = []
        describe(self, tr("The effect of each column"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        keep_scroll(document, "effects", self)

    @property
    def in_sight(self) -> list[EffectRow]:
        return [self._widgets[place] for place in sorted(self._widgets)]

    def show_rows(self, rows: Sequence[ColumnRow]) -> None:
        self.rows = rows
        self._fit_scroll_bar()
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_rows(self.rows)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._lay_out()

    @property
    def _row_height(self) -> int:
        least = _LEAST_ROW_LINES * self.fontMetrics().lineSpacing()
        return max(least, self.viewport().height() // max(len(self.rows), 1))

    def _fit_scroll_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setSingleStep(_SCROLL_LINES * self.fontMetrics().lineSpacing())
        bar.setPageStep(height)
        bar.setRange(0, max(len(self.rows) * self._row_height - height, 0))

    def _lay_out(self) -> None:
        top, height, viewport = self.verticalScrollBar().value(), self._row_height, self.viewport()
        places = range(top // height, min((top + viewport.height() - 1) // height + 1, len(self.rows)))
        self._spare += [self._widgets.pop(place) for place in list(self._widgets) if place not in places]
        for place in places:
            if place not in self._widgets:
                if not self._spare:
                    self.add_spare()
                self._widgets[place] = self._spare.pop(0)
            widget = self._widgets[place]
            widget.setGeometry(0, place * height - top, viewport.width(), height)
            widget.show_row(self.rows[place], self._document.table.short_names)
            widget.show()
        for widget in self._spare:
            widget.hide()

    def add_spare(self) -> None:
        widget = EffectRow(self.viewport())
        widget.hide()
        attach(self._document, **{f"effect {len(self._widgets) + len(self._spare)}": widget.plot})
        self._spare.append(widget)
