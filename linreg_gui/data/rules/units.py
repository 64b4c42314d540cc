"""A column in several units of one quantity, and times that are written in several ways."""

import math
import re
from collections import Counter
from collections.abc import Collection, Container
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import is_clock_unit, read_number
from linreg_gui.data.rules.base import (
    NUMBER,
    CellRule,
    Evidence,
    Seen,
    amount_reader,
    commonest,
    guessed,
    with_numbers,
    with_values,
)
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded

_QUANTITIES: tuple[dict[str, float], ...] = tuple(
    {name: size for names, size in quantity.items() for name in names.split()}
    for quantity in (
        {
            "µg μg": 1e-6,
            "mg": 1e-3,
            "g gram grams グラム": 1,
            "kg kgs": 1e3,
            "t トン": 1e6,
            "oz": 28.349523125,
            "lb lbs": 453.59237,
        },
        {
            "mm": 1e-3,
            "cm": 0.01,
            "m": 1,
            "km": 1e3,
            'in " ′′ inch inches': 0.0254,
            "ft ' ′ feet": 0.3048,
            "mi miles": 1609.344,
        },
        {"ml cc": 1e-3, "cl": 0.01, "dl": 0.1, "l": 1, "m3": 1e3},
        {"cm2": 1e-4, "m2 sqm 平米": 1, "坪": 400 / 121, "ha": 1e4, "km2": 1e6, "sqft ft2": 0.09290304},
        {
            "ms": 1e-3,
            "s sec secs seconds 秒": 1,
            "m min mins minute minutes 分": 60,
            "h hr hrs hour hours std 時間": 3600,
            "d day days 日": 86_400,
            "wk week weeks 週 週間": 604_800,
        },
        {"m mo month months monate ヶ月 か月 カ月 ヵ月": 1, "y yr yrs year years jahre 年 歳": 12},
        {"milliw": 1e-3, "w": 1, "kw": 1e3, "mw": 1e6},
        {"milliwh": 1e-3, "wh": 1, "kwh": 1e3, "mwh": 1e6},
    )
)
_SPELT = {"'": "ft", "′": "ft", '"': "in", "′′": "in"}
_PART = re.compile(rf"(-?{NUMBER}) ?([^\d\s.,+-]+(?:[23](?!\S))?)?\.? ?")
_PARTS = re.compile(rf"(?>{_PART.pattern}){{1,4}}")
_TWO_PARTS, _THREE_PARTS = re.compile(r"(\d{1,3}):([0-5]\d)([.,]\d+)?"), re.compile(r"\d{1,4}:\d\d:\d\d(\.\d+)?")


def _parts(text: str) -> list[tuple[str, str]]:
    """Letter case is ignored, but for the one place where it is worth nine zeros."""
    return _PART.findall(text) if _PARTS.fullmatch(text := folded(text.replace("mW", "milliW"))) else []


def _named_unit(column: Column, sizes: Container[str]) -> str:
    """The unit in the column's heading: in brackets, or as its last word."""
    heading = folded(f"{column.name} ({column.caption})" if column.caption else column.name)
    return next((word for word in re.findall(r"[(\[ _/]([^\s()\[\]_/]+)(?=[)\]]|$)", heading) if word in sizes), "")


def _quantity(units: Collection[str]) -> dict[str, float]:
    return max(_QUANTITIES, key=lambda sizes: sum(unit in sizes for unit in units))


def _mixed_units(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not (seen.words or seen.unit):
        return None
    parts = {text: found for text in seen.texts if (found := _parts(text))}
    units = Counter(unit for found in parts.values() for _, unit in found if unit)
    sizes = _quantity(units)
    known = {text: found for text, found in parts.items() if all(unit in sizes for _, unit in found)}
    named, has_bare = (
        _named_unit(seen.column, sizes),
        len(seen.bare) or any(found[0][1] == "" for found in parts.values()),
    )
    used = {unit for found in known.values() for _, unit in found}
    is_mixed = len(used | ({named} if named and has_bare else set())) > 1 or (
        named and known.keys() & seen.words.keys()
    )
    if not (known and is_mixed and seen.explains(known)) or len(known) < 0.7 * sum(
        found[0][1] != "" for found in parts.values()
    ):
        return None
    unit = named or max(used, key=lambda one: (units[one], sizes[one]))
    example = next((text for text, found in known.items() if found[-1][1] != unit), next(iter(known)))
    return Evidence(example, way=_SPELT.get(unit, unit))


def _in_one_unit(column: Column, unit: str) -> Column:
    def read(text: str) -> float:
        parts = [(amount(number), own or bare_unit) for number, own in _parts(text)]
        if not parts or any(own not in sizes for _, own in parts):
            return math.nan
        total = math.copysign(sum(abs(value) * sizes[own] for value, own in parts), -1 if text.startswith("-") else 1)
        return float(f"{total / sizes[unit]:.15g}")

    amount = amount_reader(column)
    sizes = _quantity([unit] * 100 + list({own for text in column.cells.texts[:1000] for _, own in _parts(text)}))
    bare_unit = _named_unit(column, sizes)
    column = replace(column, cells=column.cells.spelled_out(np.full(len(column.cells), not bare_unit)))
    return with_values(column, read, unit=unit)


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
    return Evidence(commonest(short), way="h:mm:ss" if as_hours > 8 * typical else "h:mm")


def _one_clock(column: Column, way: str) -> Column:
    """In hours; or, where no time reaches an hour and they have fractions, in seconds."""

    def read(text: str) -> float | None:
        if way != "h:mm" and (parts := _TWO_PARTS.fullmatch(text)):
            seconds = 60 * int(parts[1]) + float(parts[2] + (parts[3] or "").replace(",", "."))
            return seconds if way == "s" else seconds / 3600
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
    guessed("mixed_units", later("{columns}: the cells are in several units. “{example}” was read as {value} {way}.")),
    _mixed_units,
    _in_one_unit,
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
