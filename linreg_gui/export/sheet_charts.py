"""Pictures as Excel's own charts. Their numbers stand side by side on one sheet."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.export.number_formats import scatter_format
from linreg_gui.export.sheets import Book
from linreg_gui.wording.charts.base import Bars, Picture
from linreg_gui.wording.charts.numbers import chart_listing
from linreg_gui.wording.charts.traces import Scale, Stroke, Traced
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.listing import Listing, Value, is_absent

BLUE = "#1F6FC4"
CHART_ROWS = 17
_COLOURS = (BLUE, "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#1C2430")
_GUIDE_COLOUR, _GRID_COLOUR = "#9AA5B3", "#E4E8EE"
_RISE_COLOUR, _FALL_COLOUR = BLUE, "#E69F00"
# Of a waterfall's `Layers`.
_LAYER_COLOURS = (None, _GUIDE_COLOUR, _RISE_COLOUR, _RISE_COLOUR, _FALL_COLOUR, _FALL_COLOUR)
# Steps that lie this many times their reach from zero would be slivers on an axis that begins there.
_FAR_FROM_ZERO = 5
_MOST_POINTS = 1000
# In pixels.
_WIDTH, _GAP, _ROW_HEIGHT = 355, 5, 20
_FONT = {"size": 9, "bold": False}


class SheetCharts:
    def __init__(self, book: Book) -> None:
        self._book, self._data_name = book, tr("Chart data")
        self._listings: list[Listing] = []

    def insert(self, sheet: Any, row: int, pictures: Sequence[Picture]) -> None:
        """Side by side. Excel has no chart without a point, so such a picture is left out."""
        charts = filter(None, map(self._chart, pictures))
        for place, chart in enumerate(charts):
            sheet.insert_chart(row, 0, chart, {"x_offset": place * (_WIDTH + _GAP)})

    def _chart(self, picture: Picture) -> Any:
        if isinstance(picture.chart, Bars):
            return self._bar_chart(picture.title, picture.chart) if len(picture.chart.names) else None
        if isinstance(picture.chart, Waterfall):
            return self._waterfall_chart(picture.title, picture.chart)
        traced = picture.chart.traced(_MOST_POINTS)
        has_points = any(len(series.xs) and series.traces for series in traced.series)
        return self._scatter_chart(picture.title, traced) if has_points else None

    def write_data(self) -> None:
        if not self._listings:
            return
        headings = [heading for listing in self._listings for heading in listing.headings]
        rows: list[list[Value]] = [[] for _ in range(max(len(listing.rows) for listing in self._listings))]
        for listing in self._listings:
            for at, row in enumerate(rows):
                row += listing.rows[at] if at < len(listing.rows) else [""] * len(listing.headings)
        sheet = self._book.sheet(self._data_name, first_width=24, width=24, columns=len(headings))
        self._book.write_listing(sheet, 0, Listing("", headings, rows))

    def _bar_chart(self, title: str, bars: Bars) -> Any:
        column = self._add_data(chart_listing(title, bars))
        series = self._series(column, bars.names, column + 1, bars.values.tolist())
        series |= {"fill": {"color": BLUE}, "gap": 60}
        if bars.has_intervals:
            above, below = (bars.highs - bars.values).tolist(), (bars.values - bars.lows).tolist()
            series["x_error_bars"] = {"type": "custom", "plus_values": above, "minus_values": below}
        chart = self._new_chart("bar", title)
        chart.add_series(series)
        chart.set_x_axis(_axis(bars.value_name) | {"label_position": "high", "num_format": "0.00"})
        chart.set_y_axis(_axis("") | {"reverse": True, "major_gridlines": {"visible": False}})
        return chart

    def _waterfall_chart(self, title: str, waterfall: Waterfall) -> Any:
        """It stands alone, and takes the room of two for its names."""
        names_column = self._add_data(chart_listing(title, waterfall))
        chart = self._new_chart("bar", title, subtype="stacked")
        chart.set_size({"width": 2 * _WIDTH, "height": _ROW_HEIGHT * CHART_ROWS})
        layers = zip(waterfall.layers(), _LAYER_COLOURS, strict=True)
        for column, (layer, colour) in enumerate(layers, names_column + 1):
            series = self._series(names_column, waterfall.names, column, layer.tolist())
            fill = {"color": colour} if colour else {"none": True}
            look = {"fill": fill, "border": {"none": True}, "gap": 40}
            chart.add_series(series | look | {"name": [self._data_name, 0, column]})
        totals = waterfall.totals
        chart.set_x_axis(_number_axis(waterfall.scale, totals) | _end_near_zero(totals) | {"label_position": "high"})
        names_axis = {"reverse": True, "major_gridlines": {"visible": False}, "interval_unit": 1}
        chart.set_y_axis(_axis("") | names_axis)
        return chart

    def _scatter_chart(self, title: str, traced: Traced) -> Any:
        chart, colours = self._new_chart("scatter", title), cycle(_COLOURS)
        x_column = self._add_data(chart_listing(title, traced))
        for series in traced.series:
            for y_column, trace in enumerate(series.traces, x_column + 1):
                colour = _GUIDE_COLOUR if trace.stroke == Stroke.GUIDE else next(colours)
                ranges = self._series(x_column, series.xs.tolist(), y_column, trace.ys.tolist())
                if len(series.xs):
                    chart.add_series(ranges | _stroke(trace.stroke, colour) | {"name": [self._data_name, 0, y_column]})
            x_column += 1 + len(series.traces)
        xs = np.concatenate([series.xs for series in traced.series])
        ys = np.concatenate([trace.ys for series in traced.series for trace in series.traces])
        chart.set_x_axis(_number_axis(traced.x, xs) | {"num_font": _FONT | {"rotation": -45}})
        chart.set_y_axis(_number_axis(traced.y, ys))
        coloured = [trace for series in traced.series for trace in series.traces if trace.stroke != Stroke.GUIDE]
        if len(coloured) > 1:
            chart.set_legend({"position": "bottom", "font": _FONT})
        return chart

    def _new_chart(self, kind: str, title: str, **options: str) -> Any:
        chart = self._book.workbook.add_chart({"type": kind, **options})
        chart.set_title({"name": _as_label(title), "name_font": {"size": 11}})
        chart.set_legend({"none": True})
        chart.set_size({"width": _WIDTH, "height": _ROW_HEIGHT * CHART_ROWS})
        return chart

    def _add_data(self, listing: Listing) -> int:
        """Returns the column at which it begins."""
        first_column = sum(len(earlier.headings) for earlier in self._listings)
        self._listings.append(listing)
        return first_column

    def _series(self, x_column: int, xs: Sequence[Value], y_column: int, ys: Sequence[Value]) -> dict[str, Any]:
        """The values are stored with the ranges, for viewers that don't read the sheet."""
        return {
            "categories": [self._data_name, 1, x_column, len(xs), x_column],
            "values": [self._data_name, 1, y_column, len(ys), y_column],
            "categories_data": [None if is_absent(x) else x for x in xs],
            "values_data": [None if is_absent(y) else y for y in ys],
        }


def _stroke(stroke: Stroke, colour: str) -> dict[str, Any]:
    if stroke == Stroke.POINTS:
        fill = {"color": colour, "transparency": 40}
        return {"marker": {"type": "circle", "size": 4, "fill": fill, "border": {"none": True}}}
    return {"marker": {"type": "none"}, "line": {"color": colour, "width": 1 if stroke == Stroke.GUIDE else 1.75}}


def _axis(name: str) -> dict[str, Any]:
    grid = {"visible": True, "line": {"color": _GRID_COLOUR}}
    axis = {"name_font": _FONT, "num_font": _FONT, "major_gridlines": grid, "label_position": "low"}
    return axis | {"name": _as_label(name)} if name else axis


def _number_axis(scale: Scale, values: Array) -> dict[str, Any]:
    if scale.is_log:
        return _axis(scale.name) | {"log_base": 10, "num_format": "General"}
    return _axis(scale.name) | {"num_format": scale.unit.excel_format(scatter_format(values[np.isfinite(values)]))}


def _end_near_zero(values: Array) -> dict[str, float]:
    """For the axis of values that all lie far from zero: a round number a little short of them."""
    reach, distance = float(np.ptp(values)), float(np.abs(values).min())
    if not 0 < _FAR_FROM_ZERO * reach < distance:
        return {}
    step = 10.0 ** math.floor(math.log10(reach))
    end = math.floor((distance - reach / 2) / step) * step
    return {"min": end} if values[0] > 0 else {"max": -end}


def _as_label(text: str) -> str:
    """A name with = in front or a ! in it would be taken for a reference."""
    return " " + text.replace("!", "！")
