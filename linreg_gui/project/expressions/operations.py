"""A formula's operators and functions, with a spreadsheet's rules. A blank input, or an error, gives a blank."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.days import EPOCH
from linreg_gui.data.parsing.dates import day_number
from linreg_gui.project.expressions.values import Computed, Texts, Type, as_texts, chosen, is_blank, paired, ranks

_N, _D, _T, _B = Type.NUMBER, Type.DATE, Type.TEXT, Type.TRUTH
_LAST_DAY = 2_958_465


@dataclass(frozen=True)
class Operation:
    apply: Callable[..., Computed]
    result: Type | None = _N
    """None for the type of its values."""
    counts: range = range(1, 2)
    takes_text: bool = False


def _fifteen_digits(value: Array) -> Array:
    """Spreadsheets round and compare what they would show, so that 1.005 is not 1.00499…."""
    scale = 10.0 ** np.clip(14 - np.floor(np.log10(np.abs(value))), 0, 22)
    return np.where(np.abs(value) < 1e15, np.rint(value * scale) / scale, value)


def _rounded(value: Array, digits: Any = 0.0) -> Array:
    digits = np.clip(np.trunc(digits), -300, 300)
    up, down = 10.0 ** np.maximum(digits, 0), 10.0 ** np.maximum(-digits, 0)
    scaled = np.abs(value) * up / down
    return np.where(scaled >= 1e15, value, np.sign(value) * np.floor(_fifteen_digits(scaled) + 0.5) * down / up)


def _sum(first: Array, second: Array) -> Array:
    """What is left of two all but equal numbers is rounding."""
    total = first + second
    return np.where((np.abs(total) < 4e-15 * np.abs(first)) & ~_are_whole(first, second), 0, total)


def _are_whole(first: Array, second: Array) -> Any:
    return (first == np.rint(first)) & (second == np.rint(second)) & (np.abs(first) < 2**53)


def _remainder(value: Array, divisor: Array) -> Array:
    shown = _sum(value, -divisor * np.floor(_fifteen_digits(value / divisor)))
    return np.where(_are_whole(value, divisor), np.mod(value, divisor), shown)


def _comparison(holds: Callable[[Array, Any], Any]) -> Operation:
    def apply(first: Computed, second: Computed) -> Array:
        first, second = ranks(first, second) if isinstance(first, Texts) else (first, second)
        return _truth(holds(_sum(first, -second), 0), first, second)

    return Operation(apply, _B, range(2, 3), takes_text=True)


def _truth(flags: Any, *inputs: Array) -> Array:
    return np.where(reduce(np.logical_or, map(np.isnan, inputs)), np.nan, flags)


def _date_part(part: int) -> Operation:
    def apply(days: Array) -> Array:
        known = np.abs(days) <= _LAST_DAY
        dates = np.datetime64(EPOCH, "D") + np.floor(np.where(known, days, 0)).astype("timedelta64[D]")
        months = dates.astype("datetime64[M]")
        parts = months.astype(int) // 12 + 1970, months.astype(int) % 12 + 1, (dates - months).astype(int) + 1
        return np.where(known, parts[part], np.nan)

    return Operation(apply)


def _date(year: Array, month: Array, day: Array) -> Array:
    months = 12 * np.trunc(np.where(year < 1900, year + 1900, year)) + np.trunc(month) - 1
    known = np.abs(months) < 120_000
    months = np.where(known, months, 0)
    return np.where(known, day_number(months // 12, months % 12 + 1) + np.trunc(day) - 1, np.nan)


def _weekday(days: Array, style: Any = 1.0) -> Array:
    """Style 1 counts from Sunday = 1, style 2 from Monday = 1, and style 3 from Monday = 0."""
    since_sunday, since_monday = (np.floor(days) - 1) % 7, (np.floor(days) - 2) % 7
    styles = [np.equal(style, number) for number in (1, 2, 3)]
    return np.select(styles, [since_sunday + 1, since_monday + 1, since_monday], np.nan)


def _end(from_left: bool) -> Operation:
    def apply(texts: Texts, count: Any = (1.0,)) -> Texts:
        counts = as_texts(np.where(np.asarray(count) >= 0, np.minimum(np.trunc(count), 1e6), np.nan), _N)
        return paired(
            texts, counts, lambda text, n: text[: int(n)] if from_left else text[max(len(text) - int(n), 0) :]
        )

    return Operation(apply, _T, range(1, 3), takes_text=True)


_TWO, _MANY = range(2, 3), range(1, 256)
OPERATORS = {
    "+": Operation(_sum, None, _TWO),
    "-": Operation(lambda first, second: _sum(first, -second), None, _TWO),
    "*": Operation(np.multiply, _N, _TWO),
    "/": Operation(np.divide, _N, _TWO),
    "^": Operation(
        lambda base, power: np.where((base == 0) & (power == 0), np.nan, _truth(base**power, base, power)), _N, _TWO
    ),
    "&": Operation(lambda first, second: paired(first, second, operator.add), _T, _TWO, takes_text=True),
    "negative": Operation(np.negative),
    "%": Operation(lambda value: value / 100),
    **{
        sign: _comparison(holds)
        for sign, holds in {
            "=": np.equal,
            "<>": np.not_equal,
            "<": np.less,
            "<=": np.less_equal,
            ">": np.greater,
            ">=": np.greater_equal,
        }.items()
    },
}
FUNCTIONS = {
    "IF": Operation(
        chosen,
        None,
        range(2, 4),
        takes_text=True,
    ),
    "AND": Operation(lambda *values: _truth(reduce(np.logical_and, values) != 0, *values), _B, _MANY),
    "OR": Operation(lambda *values: _truth(reduce(np.logical_or, values) != 0, *values), _B, _MANY),
    "NOT": Operation(lambda value: _truth(value == 0, value), _B),
    "ISBLANK": Operation(lambda value: is_blank(value).astype(float), _B, takes_text=True),
    "LN": Operation(np.log),
    "LOG10": Operation(np.log10),
    "EXP": Operation(np.exp),
    "SQRT": Operation(np.sqrt),
    "ABS": Operation(np.abs),
    "ROUND": Operation(_rounded, _N, range(1, 3)),
    "INT": Operation(lambda value: np.floor(_fifteen_digits(value)), None),
    "MOD": Operation(_remainder, _N, _TWO),
    "MIN": Operation(lambda *values: reduce(np.minimum, values), None, _MANY),
    "MAX": Operation(lambda *values: reduce(np.maximum, values), None, _MANY),
    "YEAR": _date_part(0),
    "MONTH": _date_part(1),
    "DAY": _date_part(2),
    "WEEKDAY": Operation(_weekday, _N, range(1, 3)),
    "DATE": Operation(_date, _D, range(3, 4)),
    "LEFT": _end(from_left=True),
    "RIGHT": _end(from_left=False),
    # These two are applied to the value that the earlier rows have.
    "LAG": Operation(lambda earlier: earlier, None, range(2, 5), takes_text=True),
    "LAGROWS": Operation(lambda earlier: earlier, None, range(2, 5), takes_text=True),
}
OPERATIONS = OPERATORS | FUNCTIONS
LAGS = "LAG", "LAGROWS"
"""The first counts periods, and is blank after a gap. The second counts only the times that have a row."""
