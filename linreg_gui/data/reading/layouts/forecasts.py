"""The columns that Excel's Forecast Sheet puts beside a series."""

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.number_style import last_place
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.source import StepKind
from linreg_gui.data.table import Column, Table


def _forecast_columns(table: Table, _: str) -> Proposal | None:
    """After the timeline and its values: a forecast, which is named after them or has its two bounds."""
    if len(table.columns) < 3:
        return None
    series = table.columns[1]
    added = [column for column in table.columns[2:5] if _goes_on_from(series, column)]
    if _is_forecast_with_bounds(added) or (added and all(f"({series.name})" in column.name for column in added)):
        return Proposal(step_on(StepKind.SET_ASIDE, added), True, {"columns": [column.name for column in added]})
    return None


def _is_forecast_with_bounds(columns: list[Column]) -> bool:
    """The first lies midway between the others, as scenarios and further measurements don't."""
    if len(columns) != 3:
        return False
    forecast, lower, upper = (column.cells.numbers for column in columns)
    rounding = max(last_place(values[~np.isnan(values)]) for values in (forecast, lower, upper))
    return bool(lower[-1] < upper[-1] and np.allclose(forecast, (lower + upper) / 2, atol=rounding, equal_nan=True))


def _goes_on_from(series: Column, column: Column) -> bool:
    """It is blank until it takes over one of the series' values, and reaches beyond the last of them."""
    values, later_values = series.cells.numbers, column.cells.numbers
    if not (series.kind == column.kind == Kind.NUMBER and np.isnan(later_values[0]) and np.isnan(values[-1])):
        return False
    first = int(np.isnan(later_values).argmin())
    return bool(later_values[first] == values[first] and not np.isnan(later_values[first:]).any())


FORECAST_COLUMNS = LayoutRule(
    proposed(
        "forecast_columns", later("{columns} hold a forecast such as Excel makes, and were not read as data."), ""
    ),
    _forecast_columns,
)
