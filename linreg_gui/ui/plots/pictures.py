"""A plot as a picture that stands alone: light, of a fixed size, with its title and legend."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter, QResizeEvent
from PySide6.QtSvg import QSvgGenerator

from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.base import Plot

SIZE = QSize(960, 600)


@contextmanager
def standing_alone(plot: Plot, size: QSize, has_legend: bool = True) -> Iterator[Plot]:
    """Uses up a plot that is in no window."""
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(size)
    plot.show()
    plot.stand_alone()
    if not has_legend:
        plot.set_legend([])
        # The names of the axes were fitted to the room that the legend left.
        plot.resizeEvent(QResizeEvent(size, size))
    # The axes learn the width of their numbers by drawing them once.
    as_image(plot, 1)
    plot.getPlotItem().layout.activate()
    try:
        yield plot
    finally:
        plot.hide()
        plot.deleteLater()
        # At once: ending its connections while a worker lays out the PDF can leave each waiting for the other.
        QCoreApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)


def picture_of(plot: Plot) -> QImage:
    with standing_alone(plot.copy(LIGHT), SIZE) as copy:
        return as_image(copy)


def svg_of(plot: Plot) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(SIZE)
    generator.setViewBox(QRect(QPoint(), SIZE))
    generator.setResolution(plot.logicalDpiX())
    generator.setTitle(plot.accessibleName())
    with standing_alone(plot.copy(LIGHT), SIZE) as copy:
        _render(copy, generator)
    return bytes(buffer.data().data())


def as_image(plot: Plot, scale: float = 2) -> QImage:
    image = QImage(plot.size() * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    _render(plot, image)
    return image


def _render(plot: Plot, device: QPaintDevice) -> None:
    target = QRectF(plot.rect())
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(target, QColor(plot.colours.base))
        for item in plot.scene().items():
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, {"antialias": True})
        plot.scene().prepareForPaint()
        plot.scene().render(painter, target, target)
