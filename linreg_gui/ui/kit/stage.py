"""The room of the workspaces, which one plot at a time can take over."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QWidget

from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import column


class _Cover(Card):
    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab must not reach what lies underneath."""
        stops = [child for child in self.findChildren(QWidget) if _is_tab_stop(child)]
        if not stops:
            return False
        place = next((at for at, stop in enumerate(stops) if stop.hasFocus()), 0)
        step = 1 if forwards else -1
        stops[(place + step) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True


def _is_tab_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isVisible() and widget.isEnabled() and widget.focusProxy() is None


class Stage(QWidget):
    """The page under an enlarged plot stays as it is, and so goes on feeding it."""

    def __init__(self, make_timeline: Callable[[], QWidget]) -> None:
        super().__init__()
        self.enlarged: QWidget | None = None
        self._make_timeline = make_timeline
        self._timeline: QWidget | None = None
        self._inside = column(margin=6, spacing=0)
        self._stand_in = QWidget(self)
        self._stand_in.hide()
        self.cover = _Cover(self._inside)
        self.cover.setParent(self)
        self.cover.hide()
        self._escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.restore)
        self._escape.setEnabled(False)

    def toggle(self, plot: QWidget, follows_timeline: bool) -> None:
        was_enlarged = self.enlarged is plot
        self.restore()
        if was_enlarged:
            return
        self.enlarged = plot
        self._stand_in.setSizePolicy(plot.sizePolicy())
        self._stand_in.setMinimumSize(plot.minimumSize())
        _swap(plot, self._stand_in)
        self._inside.insertWidget(0, plot, 1)
        if self._timeline is None:
            self._timeline = self._make_timeline()
            self._inside.addWidget(self._timeline)
        self._timeline.setVisible(follows_timeline)
        self.cover.setGeometry(self.rect())
        self.cover.raise_()
        self.cover.show()
        self._escape.setEnabled(True)
        plot.setFocus()

    def restore(self) -> None:
        if (plot := self.enlarged) is None:
            return
        self.enlarged = None
        self._inside.removeWidget(plot)
        _swap(self._stand_in, plot)
        self._stand_in.setParent(self)
        plot.setFocus()
        self.cover.hide()
        self._escape.setEnabled(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.cover.setGeometry(self.rect())


def stage_of(widget: QWidget | None) -> Stage | None:
    while widget is not None and not isinstance(widget, Stage):
        widget = widget.parentWidget()
    return widget


def _swap(old: QWidget, new: QWidget) -> None:
    """Not by `replaceWidget`, whose item Python and Qt would both free."""
    parent = old.parentWidget()
    assert parent is not None
    layout = next(candidate for candidate in parent.findChildren(QBoxLayout) if candidate.indexOf(old) >= 0)
    place = layout.indexOf(old)
    layout.insertWidget(place, new, layout.stretch(place))
    layout.removeWidget(old)
    new.show()
