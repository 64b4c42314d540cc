"""What every plot has: the theme, a heading, labelled axes, zoom, and buttons to enlarge and to save it."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from html import escape
from typing import Any, TypeVar, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QFontMetrics, QKeyEvent, QPen, QShowEvent

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data.short_names import ShortNames
from linreg_gui.state.view import Extent, Zoom
from linreg_gui.ui.kit.controls import icon_button
from linreg_gui.ui.kit.layout import boxed, row
from linreg_gui.ui.kit.stage import stage_of
from linreg_gui.ui.kit.text import describe, fitted_name, shortened, tip
from linreg_gui.ui.kit.theme import Theme, icon, theme
from linreg_gui.ui.plots.axis import Axis
from linreg_gui.wording.notation import Notation

_LEGEND_WIDTH = 160
_LEGEND_POINTS = 8
# What an entry's line and gaps take beside its name.
_LEGEND_SAMPLE_WIDTH = 55
_TOOLS_WIDTH = 56
# What the heading, the other axis and the margins take from the length of an axis's name.
_AXIS_NAME_MARGIN = 90
# Shares of the view: what an arrow key moves it by, and what is left around the data.
_PAN_SHARE = 0.1
_ROOMS_FOR_A_COLUMN = 56, 40, 32, 24, 16
_PADDING_SHARE = 0.05
HEADING_GAP = " " * 5
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Minus: 1.25}
_PAN_KEYS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Down: (0, -1), Qt.Key.Key_Up: (0, 1)}
_Show = TypeVar("_Show", bound=Callable[..., None])
Legend = Sequence[tuple[Any, str]]
Span = tuple[float, float]
pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


def replayed(show: _Show) -> _Show:
    """Marks a method that gives a plot its content, so that a copy of the plot can be given the same."""

    @wraps(show)
    def noted(plot: "Plot", *arguments: Any) -> None:
        plot.content[show.__name__] = arguments
        show(plot, *arguments)
        if plot.isVisible():
            # Left to the painting itself, this would ask for a second one.
            plot.scene().prepareForPaint()

    return cast(_Show, noted)


class Plot(pg.PlotWidget):
    menu_wanted = Signal(QPoint)
    default_name = ""

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        """A plot with `colours` of its own is for a picture that leaves the window, and owes nothing to the screen."""
        self._is_on_screen = colours is None
        colours = colours or theme()
        axes = {
            side: Axis(side, pen=colours.border, textPen=colours.muted, maxTickLength=-4) for side in ("left", "bottom")
        }
        super().__init__(background=colours.base, axisItems=axes, enableMenu=False)
        self.colours = colours
        self.axes = axes
        self.view = self.getPlotItem().getViewBox()
        self.content: dict[str, tuple[Any, ...]] = {}
        self._home: Extent | None = None
        self._legend: Any = None
        describe(self, name or tr(self.default_name))
        self.remember_zoom({}, "")
        self.view.sigRangeChangedManually.connect(self._note_zoom)
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.getPlotItem().hideButtons()
        self.view.disableAutoRange()
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1)
        # Words stand above the axes, where they hide no data.
        self.heading = self.accessibleName()
        self._heading_item = pg.TextItem("", colours.text)
        self._heading_item.setParentItem(self.getPlotItem())
        self._title = ""
        self._add_tools()
        self._column_names: ShortNames | None = None
        self._axis_names = ("", "")
        self._fit_words()

    def _add_tools(self) -> None:
        def offer_menu() -> None:
            self.menu_wanted.emit(more.mapToGlobal(QPoint(0, more.height())))

        self._enlarge = icon_button("enlarge", tr("Enlarge, or go back (Esc)"), self.toggle_size)
        more = icon_button("export", tr("Save or copy the plot"), offer_menu)
        self._tools = boxed(row(more, self._enlarge, spacing=0))
        self._tools.setParent(self)
        self._tools.adjustSize()

    def legend_entries(self) -> Legend:
        """For a picture that leaves the window."""
        return []

    def copy(self, colours: Theme) -> "Plot":
        twin = type(self)(self.accessibleName(), colours)
        twin.remember_zoom(dict(self._zooms), self._zoom_name)
        for name, arguments in self.content.items():
            getattr(twin, name)(*arguments)
        return twin

    def stand_alone(self) -> None:
        """With its title and legend, and nothing to click."""
        self._title = self.accessibleName()
        self._tools.hide()
        self.set_legend(self.legend_entries())
        self._fit_words()

    def set_heading(self, text: str) -> None:
        if text != self.heading:
            self.heading = text
            self._fit_words()

    def name_axes(self, bottom: str, left: str, columns: ShortNames | None = None) -> None:
        """A column's name in them keeps the words that tell it from the other `columns`."""
        self._column_names = columns
        if (bottom, left) != self._axis_names:
            self._axis_names = bottom, left
            self._fit_words()

    def set_notation(self, bottom: Notation, left: Notation) -> None:
        self.axes["bottom"].set_notation(bottom)
        self.axes["left"].set_notation(left)

    def toggle_size(self) -> None:
        if stage := stage_of(self):
            stage.toggle(self, follows_timeline=hasattr(self, "show_moment"))

    def remember_zoom(self, zooms: dict[str, Zoom], name: str) -> None:
        self._zooms, self._zoom_name = zooms, name

    def set_home(self, x: Span, y: Span) -> None:
        """The range that Reset returns to; in powers of ten on a log axis."""
        home = _padded(x), _padded(y)
        if home != self._home:
            self._home = home
            self._apply_zoom()

    def _apply_zoom(self) -> None:
        if (zoom := self._zooms.get(self._zoom_name)) and zoom.home == self._home:
            self.view.setRange(xRange=zoom.shown[0], yRange=zoom.shown[1], padding=0)
        elif self._home:
            self.view.setRange(xRange=self._home[0], yRange=self._home[1], padding=0)

    def reset_zoom(self) -> None:
        self._zooms.pop(self._zoom_name, None)
        self._apply_zoom()

    def _note_zoom(self) -> None:
        (left, right), (bottom, top) = self.view.viewRange()
        if self._home:
            self._zooms[self._zoom_name] = Zoom(((left, right), (bottom, top)), self._home)

    def pen(self, colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine, alpha: int = 255) -> QPen:
        tinted = QColor(colour)
        tinted.setAlpha(alpha)
        # Such a pen's width is in the pixels of whatever it draws on.
        density = self.devicePixelRatioF() if self._is_on_screen else 1
        return pg.mkPen(tinted, width=width * density, style=style)

    def run_pen(self, run_id: int, width: float = 2, alpha: int = 255) -> QPen:
        return self.pen(self.colours.run_colour(run_id), width, self.colours.run_line(run_id), alpha)

    def put(self, item: Any) -> Any:
        """Add an item. Ranges are set by `set_home`, so that one wild value can't flatten the rest."""
        self.view.addItem(item, ignoreBounds=True)
        return item

    def write(self, words: str, x: float, y: float, anchor: tuple[float, float], colour: str) -> Any:
        """`anchor` is the point of the words that lies at x and y, in shares of their width and height."""
        text = self.put(pg.TextItem(words, colour, anchor=anchor))
        text.setPos(x, y)
        text.setZValue(6)
        return text

    def take_away(self, items: list[Any]) -> None:
        for item in items:
            self.view.removeItem(item)
        items.clear()

    def guide(self, angle: int, colour: str | None = None) -> Any:
        return self.put(pg.InfiniteLine(0, angle, pen=self.pen(colour or self.colours.muted, 1, Qt.PenStyle.DashLine)))

    def squared_pixel_distances(self, xs: Array, ys: Array, position: QPointF) -> Array:
        """From each point to a position in the scene. Infinite for a point that is missing."""
        mouse = self.view.mapSceneToView(position)
        pixel_width, pixel_height = self.view.viewPixelSize()
        with np.errstate(all="ignore"):
            return np.fmin(((xs - mouse.x()) / pixel_width) ** 2 + ((ys - mouse.y()) / pixel_height) ** 2, np.inf)

    def set_legend(self, entries: Legend) -> None:
        """Under the axes, where it hides no data."""
        layout = self.getPlotItem().layout
        if self._legend is not None:
            layout.removeItem(self._legend)
            self.scene().removeItem(self._legend)
            self._legend = None
        if entries:
            legend = self._make_legend(entries)
            layout.addItem(legend, 4, 0, 1, 2, Qt.AlignmentFlag.AlignHCenter)
            self._legend = legend
        layout.activate()

    def _make_legend(self, entries: Legend) -> pg.LegendItem:
        """In as many columns as there is room for."""
        font = QFont(self.font())
        font.setPointSize(_LEGEND_POINTS)
        metrics = QFontMetrics(font)
        widest = max(metrics.horizontalAdvance(name) for _, name in entries)
        column_width = max(widest + _LEGEND_SAMPLE_WIDTH + 1, _LEGEND_WIDTH)
        columns = min(max(self.width() // column_width, 1), len(entries))
        legend = pg.LegendItem(
            labelTextColor=self.colours.text, labelTextSize=f"{_LEGEND_POINTS}pt", verSpacing=-9, colCount=columns
        )
        room = self.width() // columns - _LEGEND_SAMPLE_WIDTH
        for curve, name in entries:
            legend.addItem(curve, escape(metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room)))
        return legend

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.toggle_size()
        elif key in _ZOOM_KEYS:
            self.view.scaleBy((_ZOOM_KEYS[key],) * 2)
            self._note_zoom()
        elif key in _PAN_KEYS:
            across, up = _PAN_KEYS[key]
            (left, right), (bottom, top) = self.view.viewRange()
            self.view.translateBy([_PAN_SHARE * across * (right - left), _PAN_SHARE * up * (top - bottom)])
            self._note_zoom()
        elif key == Qt.Key.Key_Home:
            self.reset_zoom()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        """The same plot in another workspace may have been zoomed."""
        super().showEvent(event)
        self._apply_zoom()
        stage = stage_of(self)
        self._enlarge.setIcon(icon("shrink" if stage and stage.enlarged is self else "enlarge"))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this while it is still being built.
        if "_axis_names" in vars(self):
            self._tools.move(self.width() - self._tools.width(), 0)
            self._fit_words()
            self._apply_zoom()

    def _fit_words(self) -> None:
        self._fit_heading()
        bottom_name, left_name = self._axis_names
        legend_height = self._legend.geometry().height() if self._legend else 0
        side_width = max(_AXIS_NAME_MARGIN, self.axes["left"].fixedWidth or 0)
        self._fit_axis_name(self.axes["bottom"], bottom_name, self.width() - side_width)
        self._fit_axis_name(self.axes["left"], left_name, self.height() - _AXIS_NAME_MARGIN - legend_height)

    def _fit_heading(self) -> None:
        metrics = self.fontMetrics()
        room = self.width() - 12
        if not self._title:
            room -= _TOOLS_WIDTH
        lines: list[str] = []
        # The heading is often the title again.
        for text in dict.fromkeys((self._title, self.heading)):
            if not text:
                continue
            if metrics.horizontalAdvance(text) > room:
                lines.extend(text.split(HEADING_GAP))
            else:
                lines.append(text)
        self._heading_item.setText("\n".join(shortened(line, metrics, room) for line in lines))
        self._heading_item.setToolTip(tip(self.heading))
        self.getPlotItem().layout.setContentsMargins(2, 12 + max(len(lines), 1) * metrics.lineSpacing(), 12, 2)

    def _fit_axis_name(self, axis: Axis, name: str, room: float) -> None:
        metrics, short = self.fontMetrics(), name
        for letters in _ROOMS_FOR_A_COLUMN:
            if self._column_names and metrics.horizontalAdvance(short) > room:
                short = self._column_names.within(name, letters)
        others = (other for other in self._axis_names if other != name)
        text = escape(fitted_name(short, ShortNames([short, *others]), metrics, int(room)))
        if text != axis.labelText:
            axis.setLabel(text, color=self.colours.muted)
            # Only this centres the name again.
            axis.resizeEvent()
        axis.label.setToolTip(tip(name))


def _padded(span: Span) -> Span:
    low, high = (float(end) if math.isfinite(end) else 0.0 for end in span)
    if high > low:
        # A narrower margin would be lost in rounding.
        least_margin = 1e-12 * abs(high)
        margin = max(_PADDING_SHARE * (high - low), least_margin)
    else:
        margin = 0.5 * abs(high) or 1.0
    return low - margin, high + margin
