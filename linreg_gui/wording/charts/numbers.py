"""A chart's numbers as a listing."""

from itertools import zip_longest

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.wording.charts.base import Bars
from linreg_gui.wording.charts.traces import Scale, Traced
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.notation import LISTED_AS, unit_notation


def chart_listing(title: str, chart: Bars | Waterfall | Traced) -> Listing:
    """Bars have a column of names and one of values. Each series has a column for x, and then one for each trace."""
    if isinstance(chart, Bars):
        return _bar_listing(title, chart)
    if isinstance(chart, Waterfall):
        return _waterfall_listing(title, chart)
    headings: list[str] = []
    columns: list[list[Value]] = []
    for series in chart.series:
        headings += [chart.x.name, *(trace.name for trace in series.traces)]
        columns += [_listed(series.xs, chart.x), *(_listed(trace.ys, chart.y) for trace in series.traces)]
    return Listing(title, headings, list(zip_longest(*columns, fillvalue="")), chart.unlisted)


def _bar_listing(title: str, bars: Bars) -> Listing:
    headings, columns = [title, bars.value_name], [bars.names, bars.values.tolist()]
    if bars.has_intervals:
        headings += [tr("95% low"), tr("95% high")]
        columns += [bars.lows.tolist(), bars.highs.tolist()]
    return Listing(title, headings, list(zip(*columns, strict=True)))


def _waterfall_listing(title: str, waterfall: Waterfall) -> Listing:
    """The names, and then its `Layers`."""
    headings = [title, tr("From zero to the bar"), waterfall.scale.name]
    for direction in (tr("Raises it"), tr("Lowers it")):
        for side in (tr("above zero"), tr("below zero")):
            headings.append(tr("{name} ({details})", name=direction, details=side))
    columns = [_listed(layer, waterfall.scale) for layer in waterfall.layers()]
    return Listing(title, headings, list(zip(waterfall.names, *columns, strict=True)))


def _listed(values: Array, scale: Scale) -> list[Value]:
    return list(map(LISTED_AS[unit_notation(scale.unit)], values.tolist()))
