"""A column in several units of one quantity, and times that are written in several ways."""

import math
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.amounts import seconds_in, symbols_in
from linreg_gui.data.parsing.numbers import number_and_symbol, read_number
from linreg_gui.data.parsing.symbols import is_clock_unit, measure_key, plain_key, quantity_of
from linreg_gui.data.rules.base import (
    CellRule,
    Evidence,
    Seen,
    commonest,
    guessed,
    mark_inside,
    with_numbers,
    with_values,
)
from linreg_gui.data.table import Column
from linreg_gui.data.units import Peers, unit_named
from linreg_gui.data.units.shares import CountedShare
from linreg_gui.data.units.times import FAR_LONGER

_LEAST_SHARE_KNOWN = 0.7
_MOST_WITNESSES = 1000
_TWO_PARTS, _THREE_PARTS = re.compile(r"(\d{1,3}):([0-5]\d)([.,]\d+)?"), re.compile(r"\d{1,4}:\d\d:\d\d(\.\d+)?")


def _mixed_units(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not (seen.words or seen.unit) or is_clock_unit(seen.unit):
        return None
    return _unlike_the_heading(seen) or _unlike_each_other(seen)


def _unlike_the_heading(seen: Seen) -> Evidence | None:
    unit = seen.column.stated_unit
    if not unit.name or isinstance(unit, CountedShare):
        return None
    peers = _bare_peers(seen.column)
    values = {text: unit.read(text, peers) for text in seen.texts if any(symbols_in(text))}
    readable = {text for text, value in values.items() if not math.isnan(value)}
    changed = [text for text in values if text in readable and values[text] != number_and_symbol(text, peers.mark)[0]]
    converted = changed or [text for text in seen.words if text in readable]
    if not converted or len(readable) < _LEAST_SHARE_KNOWN * len(values) or not seen.explains(readable):
        return None
    return Evidence(converted[0], way=unit.name)


def _unlike_each_other(seen: Seen) -> Evidence | None:
    if not seen.words:
        return None
    keys = {text: list(map(measure_key, symbols)) for text in seen.texts if any(symbols := symbols_in(text))}
    uses = Counter(key for text_keys in keys.values() for key in text_keys)
    sizes = quantity_of(uses)
    known = {text: text_keys for text, text_keys in keys.items() if all(key in sizes for key in text_keys)}
    used = {key for text_keys in known.values() for key in text_keys}
    spellings = {symbol for text in known for symbol in symbols_in(text)}
    if len(spellings) < 2 or len(known) < _LEAST_SHARE_KNOWN * len(keys) or not seen.explains(known):
        return None
    usual = max(used, key=lambda key: (uses[key], sizes[key]))
    example = next((text for text, text_keys in known.items() if text_keys[-1] != usual), next(iter(known)))
    return Evidence(example, way=plain_key(usual, sizes))


def _bare_peers(column: Column) -> Peers:
    """The cells that have no unit of their own, and so are in the heading's."""
    cells, mark = column.cells, mark_inside(column)
    written = [number_and_symbol(text, mark) for text in cells.texts[:_MOST_WITNESSES]]
    values = np.append(
        cells.numbers[~cells.has_text][:_MOST_WITNESSES], [number for number, symbol in written if not symbol]
    )
    return Peers(mark, values[~np.isnan(values)])


def _in_one_unit(column: Column, name: str) -> Column:
    """Unless the heading states a unit, a bare number could be in any of them."""

    def read(text: str) -> float:
        return unit.read(text, peers) if is_stated or any(symbols_in(text)) else math.nan

    is_stated = column.stated_unit.size_of(name) == 1
    keys = [measure_key(symbol) for text in column.cells.texts[:_MOST_WITNESSES] for symbol in symbols_in(text)]
    if not is_stated and name in (sizes := quantity_of(set(keys))):
        # Among hours, an m is a minute.
        name = plain_key(name, sizes)
    unit, peers = unit_named(name), _bare_peers(column)
    column = replace(column, cells=column.cells.spelled_out(np.full(len(column.cells), not is_stated)))
    return with_values(column, read, unit=name)


def _minutes_and_seconds(seen: Seen) -> Evidence | None:
    """49:53 is minutes beside 1:08:28, and hours beside 48:10:05."""
    if seen.kind == Kind.DATE or not seen.words or not (short := seen.matching(_TWO_PARTS)):
        return None
    long = seen.matching(_THREE_PARTS)
    has_fractions = any(re.search("[.,]", text) for text in short)
    if not (long or has_fractions) or not seen.explains(short + long):
        return None
    if has_fractions:
        return Evidence(commonest(short), way="h:mm:ss" if long else "s")
    typical, as_hours = (np.median([read_number(text)[0] for text in texts]) for texts in (long, short))
    return Evidence(commonest(short), way="h:mm:ss" if as_hours > FAR_LONGER * typical else "h:mm")


def _one_clock(column: Column, way: str) -> Column:
    """In hours; or, where no time reaches an hour and they have fractions, in seconds."""

    def read(text: str) -> float | None:
        if way != "h:mm" and _TWO_PARTS.fullmatch(text):
            return seconds_in(text)[-1] / (1 if way == "s" else 3600)
        value, _, unit = read_number(text)
        return value if is_clock_unit(unit) or (way == "s" and not unit) else None

    return with_values(column, read, unit=way)


def _day_fractions(seen: Seen) -> Evidence | None:
    """A workbook's cell that has lost its time format holds a part of a day."""
    if not is_clock_unit(seen.unit) or not seen.bare.any():
        return None
    cells, bare = seen.column.cells, seen.bare[seen.bare != 0]
    typical = float(np.nanmedian(np.abs(cells.numbers[cells.has_text])))
    return Evidence(numerals.plain(bare[0])) if 5 * np.median(np.abs(bare)) < typical else None


MIXED_UNITS = CellRule(
    guessed(
        "mixed_units", later("In {columns}, cells were brought to one unit: “{example}” was read as {value} {way}.")
    ),
    _mixed_units,
    _in_one_unit,
    reads_typed=False,
)
MINUTES = CellRule(
    guessed(
        "mixed_clocks",
        later(
            "In {columns}, times are counted in hours, or in seconds if all are short: “{example}” was read as {value}."
        ),
    ),
    _minutes_and_seconds,
    _one_clock,
)
DAY_FRACTIONS = CellRule(
    guessed(
        "day_fractions",
        later("In {columns}, the bare {example} among times was read as a part of a day: {value} hours."),
    ),
    _day_fractions,
    lambda column, _: with_numbers(column, np.where(column.cells.has_text, 1, 24) * column.cells.numbers),
)
