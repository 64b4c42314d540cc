"""Excel's number formats. They round what is shown; the cells keep every digit."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.digits import warranted_decimals
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.units import PERCENT, PLAIN
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.listing import (
    Measured,
    Probability,
    Ratio,
    RoughShare,
    Share,
    Statistic,
    Year,
)

_SCIENTIFIC = "0.000E+00"
# Excel holds 15 digits.
_TOO_LONG = 1e15
# Decimal places; a negative number of them rounds to tens, hundreds and so on.
_FEWEST_PLACES, _MOST_PLACES, _MOST_TYPED_PLACES = -11, 10, 6
_SAMPLED_CELLS, _SAMPLED_TARGETS = 500, 5000


def format_for(value: float, digits: int = 4) -> str:
    if isinstance(value, Probability):
        return '[<0.0001]"< 0.0001";0.0000'
    if isinstance(value, Year):
        return "0" if value == int(value) else "0.0"
    if isinstance(value, RoughShare):
        return "0.0%"
    if isinstance(value, Share):
        return PERCENT.excel_format(format_for(float(value), digits))
    if isinstance(value, Ratio):
        digits = value.digits(digits)
    if abs(value) >= _TOO_LONG:
        return _SCIENTIFIC
    if isinstance(value, Statistic):
        return _with_places("#,##0", value.decimals)
    if isinstance(value, Measured) and value.error != 0:
        places = warranted_decimals(value, value.error)
        return _with_places("#,##0", places) if places <= _MOST_PLACES else _SCIENTIFIC
    if value == int(value):
        return "#,##0"
    places = digits - 1 - math.floor(math.log10(abs(value)))
    if not _FEWEST_PLACES <= places <= _MOST_PLACES:
        return _SCIENTIFIC
    return _with_places("#,##0", places)


def fraction_format(value: float, digits: int = 4) -> str:
    """For a cell whose value varies, and so needs its decimals even if this one happens to be whole."""
    return format_for(value * (1 + 1e-9), digits)


def column_format(column: Column) -> str:
    """As many decimals as its values have."""
    if column.kind != Kind.NUMBER:
        return column.unit.excel_format("General")
    sampled = column.cells.numbers[:: max(1, len(column.cells) // _SAMPLED_CELLS)]
    sampled = sampled[np.abs(sampled) < _TOO_LONG]
    places = _places_of(sampled)
    if places is None:
        return column.unit.excel_format(fraction_format(float(np.median(np.abs(sampled))), 5))
    # Four-digit numbers are often years.
    is_grouped = np.abs(sampled).max(initial=0) >= 10_000 or column.unit.symbol
    return column.unit.excel_format(_with_places("#,##0" if is_grouped else "0", places))


def _places_of(values: Array) -> int | None:
    """None for values that were computed rather than typed."""
    for places in range(_MOST_TYPED_PLACES + 1):
        if np.allclose(values, values.round(places), rtol=1e-13, atol=0):
            return places
    return None


def _with_places(whole: str, places: int) -> str:
    return f"{whole}.{'0' * places}" if places > 0 else whole


def target_format(sample: Sample, is_gap: bool = False) -> str:
    """For predictions: fine enough for the target's scatter."""
    if sample.family.predicts_a_chance:
        return "0.0%"
    unit = PLAIN if is_gap and sample.target.kind == Kind.DATE else sample.target.unit
    return unit.excel_format(scatter_format(sample.actual[:_SAMPLED_TARGETS]))


def scatter_format(values: Array) -> str:
    """Fine enough to tell these values apart."""
    scatter = float(values.std()) if len(values) else 0
    return fraction_format(scatter or 1)
