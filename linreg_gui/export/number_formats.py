"""Excel's number formats. They round what is shown; the cells keep every digit."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.units import PERCENT, PLAIN
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.listing import Probability, Share


def format_for(value: float, digits: int = 4) -> str:
    if isinstance(value, Probability):
        return '[<0.0001]"< 0.0001";0.0000'
    if isinstance(value, Share):
        return PERCENT.excel_format(format_for(float(value), digits))
    if abs(value) >= 1e15:
        return "0.000E+00"
    if value == 0 or (value == int(value)):
        return "#,##0"
    places = digits - 1 - math.floor(math.log10(abs(value)))
    if not -12 < places < 11:
        return "0.000E+00"
    return "#,##0" + ("." + "0" * places if places > 0 else "")


def column_format(column: Column) -> str:
    """As many decimals as its values have."""
    if column.kind != Kind.NUMBER:
        return column.unit.excel_format("General")
    some = column.cells.numbers[:: max(1, len(column.cells) // 500)]
    some = some[np.abs(some) < 1e15]
    places = next((places for places in range(7) if np.allclose(some, some.round(places), rtol=1e-13, atol=0)), None)
    if places is None:
        return column.unit.excel_format(format_for(float(np.median(np.abs(some))) * (1 + 1e-9), 5))
    # Four-digit numbers are often years.
    whole = "#,##0" if np.abs(some).max(initial=0) >= 10_000 or column.unit.symbol else "0"
    return column.unit.excel_format(f"{whole}.{'0' * places}" if places else whole)


def target_format(sample: Sample, is_gap: bool = False) -> str:
    """For predictions: fine enough for the target's scatter."""
    if sample.family.predicts_a_chance:
        return "0.0%"
    unit = PLAIN if is_gap and sample.target.kind == Kind.DATE else sample.target.unit
    return unit.excel_format(scatter_format(sample.actual[:5000]))


def scatter_format(values: Array) -> str:
    """Fine enough to tell these values apart."""
    scatter = float(values.std()) if len(values) else 0
    return format_for(scatter * (1 + 1e-9) or 1.5)
