"""What Linreg takes the rows to be, in a few words."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.calendar import WEEK, YEAR, period_of
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles.headings import holds_years
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.row_order import Order
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import Grouping
from linreg_gui.project.spec import ErrorKind, RowsAre

_YEARS = later("{count} years")
_PERIODS_BY_DAYS = {
    1: later("{count} days"),
    WEEK: later("{count} weeks"),
    YEAR / 12: later("{count} months"),
    YEAR / 4: later("{count} quarters"),
    YEAR: _YEARS,
}
_GLANCED_ROWS = 2000


def what_the_rows_are(fitted: Fitted) -> str:
    """Nothing for separate cases, unless that is the user's word."""
    sample, dependence = fitted.sample, fitted.analysis.dependence
    if dependence.kind == ErrorKind.CLUSTER:
        return _in_groups(dependence.groupings[0])
    if sample.spec.rows_are == RowsAre.SEPARATE:
        return tr("Separate cases, as you chose")
    if dependence.is_order_unknown:
        return "" if fitted.is_perfect else tr("In time order?")
    order = dependence.order
    periods = _periods(sample, order) if order else ""
    if order and order.series and periods:
        return tr("{periods} for each {column}", periods=periods, column=order.series.name)
    if periods:
        return tr("{periods} in order", periods=periods)
    if not (dependence.kind or sample.spec.says_rows_are_in_order):
        return ""
    if order and order.column:
        return tr("In order of {column}", column=order.column.name)
    return tr("In time order, as you chose")


def _in_groups(grouping: Grouping) -> str:
    sizes = np.bincount(grouping.codes)
    facts = {"count": grouping.count, "column": grouping.column.name}
    if grouping.count == 1 or sizes.max() == 1:
        return tr("Grouped by {column}", column=grouping.column.name)
    if sizes.min() == sizes.max():
        return tr("{count} groups by {column}, {rows} rows each", rows=int(sizes[0]), **facts)
    return tr(
        "{count} groups by {column}, {fewest} to {most} rows each",
        fewest=int(sizes.min()),
        most=int(sizes.max()),
        **facts,
    )


def _periods(sample: Sample, order: Order) -> str:
    """Such as "60 months", if each row of a series is one period of the calendar."""
    time = order.column
    if time is None or time.kind == Kind.TEXT or not len(order.after):
        return ""
    earlier, later_times = (
        time.cells.numbers[sample.rows[rows[:_GLANCED_ROWS]]] for rows in (order.before, order.after)
    )
    times = np.append(earlier, later_times)
    period = period_of(times, is_date=time.kind == Kind.DATE)
    if (earlier == later_times).any() or not period.is_regular:
        return ""
    if period.is_date:
        words = _PERIODS_BY_DAYS.get(period.length)
    else:
        words = _YEARS if period.length == 1 and holds_years(time, times) else None
    count = int(order.periods.max()) + 1
    return tr(words, count=count) if words else ""
