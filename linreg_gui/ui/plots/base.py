"""What every plot has: the theme, labelled axes, zoom and reset, and saving."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QGuiApplication, QImage, QPaintDevice, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator

from linreg_gui.base.i18n import tr
from linreg_gui.state.view import Extent, Zoom
from linreg_gui.ui.kit.controls import icon_button
from linreg_gui.ui.kit.layout import boxed, row
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import Theme, theme
from linreg_gui.ui.plots.axis import Axis

_LEGEND_WIDTH = 250
pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


class Plot(pg.PlotWidget):
    save_wanted = Signal(object, str)
    """The plot, and the format's suffix."""

    def __init__(self, name: str, colours: Theme | None = None) -> None:
        colours = colours or theme()
        axes = {
            side: Axis(side, pen=colours.border, textPen=colours.muted, maxTickLength=-4) for side in ("left", "bottom")
        }
        super().__init__(background=colours.base, axisItems=axes, enableMenu=False)
        self.colours, self.axes, self.view = colours, axes, self.getPlotItem().getViewBox()
        self._home: Extent | None = None
        self.remember_zoom({}, "")
        self.view.sigRangeChangedManually.connect(self._note_zoom)
        self._legend: Any = None
        self._axis_names = ("", "")
        describe(self, name)
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(2, 8, 12, 2)
        self.view.disableAutoRange()
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1)
        self._reset = icon_button("reset", tr("Reset zoom"), self.reset_zoom)
        self._more = icon_button("export", tr("Save or copy the plot"), self._offer_below_button)
        self._tools = boxed(row(self._reset, self._more, spacing=0))
        self._tools.setParent(self)
        self._tools.adjustSize()
        self._tools.hide()

    def name_axes(self, bottom: str, left: str) -> None:
        if (bottom, left) != self._axis_names:
            self._axis_names = bottom, left
            self._fit_axis_names()

    def remember_zoom(self, zooms: dict[str, Zoom], name: str) -> None:
        self._zooms, self._zoom_name = zooms, name

    def set_home(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """The range that Reset returns to; in powers of ten on a log axis."""
        home, zoom = (_padded(x), _padded(y)), self._zooms.get(self._zoom_name)
        if home != self._home:
            self._home = home
            if zoom and zoom.home == home:
                self.view.setRange(xRange=zoom.shown[0], yRange=zoom.shown[1], padding=0)
            else:
                self.reset_zoom()

    def reset_zoom(self) -> None:
        self._zooms.pop(self._zoom_name, None)
        if self._home:
            self.view.setRange(xRange=self._home[0], yRange=self._home[1], padding=0)

    def _note_zoom(self) -> None:
        (left, right), (bottom, top) = self.view.viewRange()
        if self._home:
            self._zooms[self._zoom_name] = Zoom(((left, right), (bottom, top)), self._home)

    def pen(self, colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine, alpha: int = 255) -> QPen:
        tinted = QColor(colour)
        tinted.setAlpha(alpha)
        return pg.mkPen(tinted, width=width * self.devicePixelRatioF(), style=style)

    def run_pen(self, run_id: int, width: float = 2, alpha: int = 255) -> QPen:
        return self.pen(self.colours.run_colour(run_id), width, self.colours.run_line(run_id), alpha)

    def put(self, item: Any) -> Any:
        """Add an item. Ranges are set by `set_home`, so that one wild value can't flatten the rest."""
        self.view.addItem(item, ignoreBounds=True)
        return item

    def take_away(self, items: list[Any]) -> None:
        for item in items:
            self.view.removeItem(item)
        items.clear()

    def guide(self, angle: int, colour: str | None = None) -> Any:
        return self.put(pg.InfiniteLine(0, angle, pen=self.pen(colour or self.colours.muted, 1, Qt.PenStyle.DashLine)))

    def corner_note(self) -> Any:
        """Plain text that stays in the top left corner."""
        note = pg.TextItem("", self.colours.muted, fill=self.colours.base + "d0")
        note.setParentItem(self.view)
        note.setPos(6, 0)
        return note

    def set_legend(self, entries: Sequence[tuple[Any, str]]) -> None:
        """Under the axes, where it hides no data."""
        layout = self.getPlotItem().layout
        if self._legend is not None:
            layout.removeItem(self._legend)
            self.scene().removeItem(self._legend)
            self._legend = None
        if entries:
            columns = min(max(self.width() // _LEGEND_WIDTH, 1), len(entries))
            legend = pg.LegendItem(
                labelTextColor=self.colours.text, labelTextSize="8pt", verSpacing=-9, colCount=columns
            )
            room = int(1.15 * (self.width() / columns - 70))
            for curve, name in entries:
                legend.addItem(curve, escape(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)))
            layout.addItem(legend, 4, 0, 1, 2, Qt.AlignmentFlag.AlignHCenter)
            self._legend = legend
        layout.activate()

    def image(self, scale: float = 2) -> QImage:
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        self._render(image)
        return image

    def encoded(self, suffix: str) -> bytes:
        if suffix == ".png":
            return as_png(self.image())
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(self.size())
        generator.setViewBox(self.rect())
        generator.setResolution(self.logicalDpiX())
        generator.setTitle(self.accessibleName())
        self._render(generator)
        return bytes(buffer.data().data())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._offer(event.globalPos())

    def enterEvent(self, event: Any) -> None:
        self._tools.move(self.width() - self._tools.width(), 0)
        self._tools.show()
        super().enterEvent(event)

    def leaveEvent(self, event: Any) -> None:
        self._tools.hide()
        super().leaveEvent(event)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this while it is still being built.
        if "_axis_names" in vars(self):
            self._fit_axis_names()

    def _fit_axis_names(self) -> None:
        rooms = self.width() - 90, self.height() - 50
        for side, name, room in zip(("bottom", "left"), self._axis_names, rooms, strict=True):
            text = escape(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room))
            if text != self.axes[side].labelText:
                self.axes[side].setLabel(text, color=self.colours.muted)

    def _offer_below_button(self) -> None:
        self._offer(self._more.mapToGlobal(QPoint(0, self._more.height())))

    def _offer(self, where: QPoint) -> None:
        menu = popup_menu(self)
        add_item(menu, tr("Reset zoom"), self.reset_zoom)
        add_item(menu, tr("Copy as a picture"), lambda: QGuiApplication.clipboard().setImage(self.image()))
        add_item(menu, tr("Save as PNG…"), lambda: self.save_wanted.emit(self, ".png"))
        add_item(menu, tr("Save as SVG…"), lambda: self.save_wanted.emit(self, ".svg"))
        menu.popup(where)

    def _render(self, device: QPaintDevice) -> None:
        items = [item for item in self.scene().items() if hasattr(item, "setExportMode")]
        target = QRectF(self.rect())
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(target, QColor(self.colours.base))
            for item in items:
                item.setExportMode(True, {"antialias": True})
            self.scene().prepareForPaint()
            self.scene().render(painter, target, target)
            for item in items:
                item.setExportMode(False)


def _padded(span: tuple[float, float]) -> tuple[float, float]:
    low, high = (float(end) if math.isfinite(end) else 0.0 for end in span)
    margin = max(0.05 * (high - low), 1e-12 * abs(high)) if high > low else 0.5 * abs(high) or 1.0
    return low - margin, high + margin


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
