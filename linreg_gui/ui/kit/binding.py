"""Tying widgets to the state, which outlives them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from psygnal import SignalInstance
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QButtonGroup,
    QComboBox,
    QDialog,
    QLineEdit,
    QSpinBox,
    QTabWidget,
)

from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Lane
from linreg_gui.state.view import outlives_project

_LAYOUT_MS = 500
_Control = QLineEdit | QComboBox | QAbstractButton | QSpinBox | QAbstractSlider | QTabWidget | QButtonGroup


def follow(signal: SignalInstance, owner: QObject, slot: Callable[..., object]) -> None:
    """Call `slot` for as long as `owner` lives."""

    def relay(*arguments: object) -> None:
        slot(*arguments)

    signal.connect(relay)
    owner.destroyed.connect(lambda: signal.disconnect(relay))


def owned_lane(document: Document, owner: QObject) -> Lane:
    """Its callbacks never come after `owner` is gone."""
    lane = Lane(document.workers)
    owner.destroyed.connect(lambda: lane.close())
    return lane


def keep(document: Document, name: str, control: _Control) -> None:
    """The control starts with the value that it had in the window before this one, and notes each new one.

    Unless it `outlives_project`, it goes back to its first value when another is opened.
    """
    controls = document.view.controls
    first, changed, restore = _value_of(control)
    if not outlives_project(name):
        follow(document.opened, control, partial(restore, first))
    if name in controls:
        restore(controls[name])
    changed.connect(partial(controls.__setitem__, name))


def keep_scroll(document: Document, name: str, area: QAbstractScrollArea) -> None:
    """A scroll bar can go back to its place only once the content is there."""
    controls = document.view.controls
    for bar, key in ((area.horizontalScrollBar(), f"{name}/across"), (area.verticalScrollBar(), f"{name}/down")):
        if place := controls.get(key):
            QTimer.singleShot(0, bar, partial(bar.setValue, place))
            waiting = bar.rangeChanged.connect(partial(_scroll, bar, place))
            QTimer.singleShot(_LAYOUT_MS, bar, partial(QObject.disconnect, waiting))
        bar.valueChanged.connect(partial(controls.__setitem__, key))


def _scroll(bar: QAbstractSlider, place: int, *_: int) -> None:
    bar.setValue(place)


def keep_current(document: Document, name: str, view: QAbstractItemView) -> None:
    controls = document.view.controls
    view.setCurrentIndex(view.model().index(controls.get(name, -1), 0))
    view.selectionModel().currentRowChanged.connect(lambda index: controls.__setitem__(name, index.row()))


def keep_open(document: Document, dialog: QDialog, reopen: Callable[[], object]) -> None:
    """Show a dialog. If it is still open when its window is replaced, the new window calls `reopen`."""

    def forget() -> None:
        if reopen in document.view.dialogs:
            document.view.dialogs.remove(reopen)

    document.view.dialogs.append(reopen)
    dialog.finished.connect(forget)
    dialog.show()


def _value_of(control: _Control) -> tuple[Any, Any, Callable[[Any], object]]:
    """Its value, the signal that tells a new one, and what sets it."""
    if isinstance(control, QLineEdit):
        return control.text(), control.textChanged, control.setText
    if isinstance(control, QComboBox):
        return control.currentIndex(), control.currentIndexChanged, control.setCurrentIndex
    if isinstance(control, QTabWidget):
        return control.currentIndex(), control.currentChanged, control.setCurrentIndex
    if isinstance(control, QAbstractButton):
        return control.isChecked(), control.toggled, control.setChecked
    if isinstance(control, QButtonGroup):
        return control.checkedId(), control.idClicked, lambda place: control.button(place).setChecked(True)
    return control.value(), control.valueChanged, control.setValue
