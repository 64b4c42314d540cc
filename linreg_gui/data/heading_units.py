"""Bare numbers under a heading that states a unit, such as Use (MWh), brought to the unit of another column."""

import math
from dataclasses import replace

from linreg_gui.base.notices import Refusal
from linreg_gui.data.alike import UNIT_DIFFERS, in_the_unit_of
from linreg_gui.data.parsing.symbols import SHARE_PLACES, scale_of
from linreg_gui.data.table import Column
from linreg_gui.data.units import unit_stated


def heading_unit(column: Column) -> str:
    """What the heading stated in the file, whatever the column is called now. Empty if its cells name a unit."""
    if column.unit.symbol:
        return ""
    return unit_stated(column.name_in_source, column.caption and f"({column.caption})").name


def heading_factor(column: Column, known: Column) -> float:
    """What brings its bare numbers to the unit of `known`: 1 where the headings can't tell, NaN for another kind."""
    theirs, ours = heading_unit(column), known.unit
    if not theirs or not ours.name or theirs == ours.name:
        return 1.0
    if theirs in SHARE_PLACES and ours.name in SHARE_PLACES:
        # Beside cells that have the sign, only the user knows whether 0.5 is a half.
        return 10.0 ** (SHARE_PLACES[ours.name] - SHARE_PLACES[theirs]) if ours.is_stated else 1.0
    return ours.size_of(theirs)


def converted_like(column: Column, known: Column) -> Column:
    """In the unit of `known`, whether its heading or its cells name its own. One of another kind is refused."""
    if math.isnan(heading_factor(column, known)):
        raise Refusal(UNIT_DIFFERS(column=known.name, found=heading_unit(column), expected=known.unit.name))
    return in_the_unit_of(_with_heading_applied(column, known), known)


def _with_heading_applied(column: Column, known: Column) -> Column:
    """Where the units are known, its numbers are converted. It then names its unit as if its cells did."""
    theirs, factor = heading_unit(column), heading_factor(column, known)
    if not theirs:
        return column
    if theirs in SHARE_PLACES:
        return replace(column, cells=replace(column.cells, numbers=column.cells.numbers * factor))
    if not known.unit.name:
        # Whether the known numbers are in thousands too is then a question for the user.
        return replace(column, format=replace(column.format, unit=theirs)) if scale_of(theirs).power else column
    if factor == 1 and known.unit.is_stated:
        return column
    cells = replace(column.cells, numbers=column.cells.numbers * factor)
    return replace(column, cells=cells, format=replace(column.format, unit=known.unit.name))
