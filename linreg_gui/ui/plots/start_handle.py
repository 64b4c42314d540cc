"""The grip on a starting point, for the mouse and the keyboard."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import theme

# In pixels.
_SIZE, _KEY_STEP, _FINE_KEY_STEP = 28, 10, 1
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZERO_KEYS = (Qt.Key.Key_0, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_HALO_ALPHA, _HOVER_ALPHA = 45, 100


class StartHandle(QWidget):
    moved = Signal(QPointF)
    """Where it is wanted, in its parent."""
    released = Signal()
    zero_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.centre = QPointF()
        self._grip: QPointF | None = None
        self.setFixedSize(_SIZE, _SIZE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        describe(
            self, tr("Starting point"), tr("Drag it, or use the arrow keys. A double click or 0 puts it back at zero.")
        )

    @property
    def is_held(self) -> bool:
        return self._grip is not None

    def put_at(self, centre: QPointF) -> None:
        self.centre = centre
        self.move(round(centre.x() - _SIZE / 2), round(centre.y() - _SIZE / 2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip = self.mapToParent(event.position()) - self.centre

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.moved.emit(self.mapToParent(event.position()) - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._let_go()

    def hideEvent(self, event: QHideEvent) -> None:
        """A shortcut can turn the page in the middle of a drag."""
        self._let_go()

    def _let_go(self) -> None:
        if self.is_held:
            self._grip = None
            self.released.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zero_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            step = _FINE_KEY_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _KEY_STEP
            self.moved.emit(self.centre + QPointF(*_ARROWS[key]) * step)
        elif key in _ZERO_KEYS:
            self.zero_wanted.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        halo = QColor(theme().accent)
        halo.setAlpha(_HOVER_ALPHA if self.underMouse() else _HALO_ALPHA)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(halo)
            painter.setPen(QPen(QColor(theme().accent), 2.5) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            painter.drawEllipse(QRectF(self.rect()).adjusted(2, 2, -2, -2))
