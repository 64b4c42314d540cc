"""Typeset mathematics."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from linreg_gui.ui.kit.text import describe

_SIZE = 19


@lru_cache(maxsize=300)
def typeset(latex: str, colour: str) -> bytes:
    """As SVG. It takes some milliseconds, so call it on a worker."""
    import ziamath

    # Qt's renderer doesn't know SVG 2's symbols.
    ziamath.config.svg2 = False
    return str(ziamath.Latex(latex, size=_SIZE, color=colour).svg()).encode()


class FormulaView(QWidget):
    """It shrinks where there is not the width for it."""

    def __init__(self, svg: bytes, spoken: str) -> None:
        super().__init__()
        self._renderer = QSvgRenderer(QByteArray(svg), self)
        describe(self, spoken, spoken)
        self.setFixedHeight(self._renderer.defaultSize().height() + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = QSizeF(self._renderer.defaultSize())
        size *= min((self.width() - 48) / size.width(), 1)
        with QPainter(self) as painter:
            self._renderer.render(painter, QRectF(QPointF(24, (self.height() - size.height()) / 2), size))
