"""The symbols of units: every currency, multiplier and measure that is known, and how large each is."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from linreg_gui.data.words import folded, narrowed

CURRENCY_SIGNS = "$€£¥₹₩₽₺"
# A Japanese Windows file stores the yen sign as a backslash.
_SPELT_CURRENCIES = {"￥": "¥", "\\": "¥", "JPY": "¥", "USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}
_SPELT_CURRENCIES |= {"CHF": "CHF", "CNY": "CNY"}
_CURRENCY_WORDS = {"円": "¥", "yen": "¥", "ドル": "$", "ユーロ": "€"}
CURRENCY = "|".join([r"[A-Z]{1,2}\$", *map(re.escape, [*CURRENCY_SIGNS, *_SPELT_CURRENCIES])])
"""A pattern for what may stand before an amount."""
ANY_CURRENCY = "|".join([CURRENCY, *_CURRENCY_WORDS])
_ANY_CURRENCY = re.compile(ANY_CURRENCY)

COUNTERS = "人件個台本回枚"
"""Japanese words for things counted."""
SHARE_PLACES = {"%": 2, "‰": 3}
"""How many places the sign moves the decimal mark."""
JAPANESE_POWERS = {
    "千": 3,
    "万": 4,
    "十万": 5,
    "百万": 6,
    "千万": 7,
    "億": 8,
    "十億": 9,
    "百億": 10,
    "千億": 11,
    "兆": 12,
}
LATIN_POWERS = dict.fromkeys(("k", "K", "Tsd", "thousand", "thousands", "000", "000s", "'000", "'000s"), 3)
LATIN_POWERS |= dict.fromkeys(("M", "MM", "mn", "Mio", "million", "millions"), 6)
LATIN_POWERS |= dict.fromkeys(("B", "bn", "Mrd", "billion", "billions"), 9)
_JAPANESE_MULTIPLIER = re.compile("|".join(sorted(JAPANESE_POWERS, key=len, reverse=True)))

Quantity = dict[str, float]
"""The units of one quantity, with their sizes."""


def _quantity(sizes: dict[str, float]) -> Quantity:
    return {symbol: size for symbols, size in sizes.items() for symbol in symbols.split()}


TIME = _quantity(
    {
        "ms": 1e-3,
        "s sec secs second seconds 秒": 1,
        "min mins minute minutes 分 m": 60,
        "h hr hrs hour hours std 時間": 3600,
        "d day days 日": 86_400,
        "wk week weeks 週 週間": 604_800,
    }
)
QUANTITIES = (
    _quantity(
        {
            "µg μg": 1e-6,
            "mg": 1e-3,
            "g gram grams グラム": 1,
            "kg kgs": 1e3,
            "t トン": 1e6,
            "oz": 28.349523125,
            "lb lbs": 453.59237,
        }
    ),
    _quantity(
        {
            "mm": 1e-3,
            "cm": 0.01,
            "m": 1,
            "km": 1e3,
            'in " ′′ inch inches': 0.0254,
            "ft ' ′ feet": 0.3048,
            "mi miles": 1609.344,
        }
    ),
    _quantity({"ml cc": 1e-3, "cl": 0.01, "dl": 0.1, "l": 1, "m3": 1e3}),
    _quantity({"cm2": 1e-4, "m2 sqm 平米": 1, "坪": 400 / 121, "ha": 1e4, "km2": 1e6, "sqft ft2": 0.09290304}),
    TIME,
    _quantity({"mo month months monate ヶ月 か月 カ月 ヵ月 m": 1, "y yr yrs year years jahre 年 歳": 12}),
    _quantity({"milliw": 1e-3, "w": 1, "kw": 1e3, "mw": 1e6}),
    _quantity({"milliwh": 1e-3, "wh": 1, "kwh": 1e3, "mwh": 1e6}),
)


class Scale(NamedTuple):
    """万円 is 10⁴ of ¥, and $k is 10³ of $."""

    power: int
    base: str


@lru_cache(maxsize=1024)
def measure_key(symbol: str) -> str:
    """As in QUANTITIES. Letter case is ignored, but for the one place where it is worth nine zeros."""
    return folded(symbol.replace("mW", "milliW"))


def quantity_of(keys: Collection[str]) -> Quantity:
    """The one that has most of these units; empty if none has any. A lone m is a metre."""
    votes = [sum(key in quantity for key in keys) for quantity in QUANTITIES]
    return QUANTITIES[votes.index(max(votes))] if any(votes) else {}


def plain_key(key: str, quantity: Quantity) -> str:
    """A symbol of the same size that is a word, and that no other quantity has."""
    if key[0].isalpha() and quantity_of([key]) is quantity:
        return key
    return next(other for other, size in quantity.items() if size == quantity[key])


def currency_in(text: str) -> str:
    """In its usual sign, however it is spelt. Empty if the text names none."""
    match = _ANY_CURRENCY.search(narrowed(text))
    return (_SPELT_CURRENCIES | _CURRENCY_WORDS).get(match[0], match[0]) if match else ""


def is_currency(symbol: str) -> bool:
    return _ANY_CURRENCY.fullmatch(symbol) is not None


def is_sizeless(symbol: str) -> bool:
    """A currency or a counter, which a column of bare numbers may just have left unsaid."""
    return is_currency(symbol) or (len(symbol) == 1 and symbol in COUNTERS)


@lru_cache(maxsize=1024)
def scale_of(symbol: str) -> Scale:
    currency = currency_in(symbol)
    rest = _ANY_CURRENCY.sub("", narrowed(symbol), count=1).strip(" .")
    if rest in LATIN_POWERS:
        return Scale(LATIN_POWERS[rest], currency)
    if currency and rest == "m":
        return Scale(6, currency)
    if multiplier := _JAPANESE_MULTIPLIER.match(rest):
        return Scale(JAPANESE_POWERS[multiplier[0]], currency + rest[multiplier.end() :])
    return Scale(0, currency + rest)


def is_clock_unit(symbol: str) -> bool:
    return symbol.startswith("h:mm")


def is_multiplier(symbol: str) -> bool:
    """Whether a number means another amount without this symbol."""
    return symbol[:1] in SHARE_PLACES or is_clock_unit(symbol) or scale_of(symbol).power > 0
