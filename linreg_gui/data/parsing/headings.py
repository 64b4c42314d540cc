"""The unit that a heading states: 家賃【万円】, Weight (kg), height_cm, Sales in $ millions."""

import re

from linreg_gui.data.parsing.symbols import (
    ANY_CURRENCY,
    COUNTERS,
    JAPANESE_POWERS,
    SHARE_PLACES,
    currency_in,
    is_sizeless,
    measure_key,
    quantity_of,
    scale_of,
)
from linreg_gui.data.words import narrowed

_BRACKETED = re.compile(r"[(\[{<【〔〈《「]([^()\[\]{}<>【】〔〕〈〉《》「」]+)[)\]}>】〕〉》」]")
_BETWEEN_WORDS = re.compile(r"[\s_,、・:;]+")
_PER = re.compile(r"(/|\bper )(\d[\d.,]* )?[^\s,、]*", re.IGNORECASE)
# Japanese needs no space before a unit, but 人 and 円 alone also end ordinary words.
_JOINED_ON = re.compile(rf"(?:{'|'.join(JAPANESE_POWERS)})(?:{ANY_CURRENCY}|[{COUNTERS}])$|[%‰]$")
# Without brackets these say when, as in "Sleep last week", and not in what.
_CALENDAR_WORDS = {"second", "minute", "hour", "day", "week", "month", "year", "日", "週", "年"}
# A unit that follows a number is part of an amount, as in "Time 5 km" and 人口10万人. A year is no amount.
_ENDS_IN_AMOUNT = re.compile(r"(?<![A-Za-z\d])(?!(19|20)\d\d\D*$)\d+ ?$")
# With no currency, these are as often a sex, a plan, kelvin or millimetres as a multiplier.
_AMBIGUOUS_CAPITALS = {"K", "M", "B", "MM"}
# Without brackets, any other letter is more often an axis or a variant, as in pos_y and "Box H".
_LOOSE_LETTERS = "mgtshlLW"
# With the counters and the known units, what may follow a multiplier. 千葉 and 万博 are names.
_COUNTED_THINGS = {"世帯", *"名戸部株社点冊頭羽席食泊箱足歩字語"}
_SHORT_MULTIPLIERS = {3: "k", 6: "M", 9: "bn"}
_LONGEST_LOOSE_UNIT = 2


def stated_symbol(heading: str) -> str:
    """Empty unless it is a unit that can be converted."""
    heading = narrowed(heading)
    for bracketed in reversed(_BRACKETED.findall(heading)):
        if symbol := _money_in(bracketed) or _known_word(bracketed):
            return symbol
    outside = _PER.sub("/", _BRACKETED.sub("", heading)).strip()
    words = _BETWEEN_WORDS.split(outside)
    if joined_on := _JOINED_ON.search(outside):
        return "" if _ENDS_IN_AMOUNT.search(outside[: joined_on.start()]) else joined_on[0]
    if len(words) < 2 or words[-1].casefold() in _CALENDAR_WORDS:
        return ""
    last_words = words[1:][-_LONGEST_LOOSE_UNIT:]
    if money := _money_in(" ".join(last_words)):
        return money
    is_other_letter = re.fullmatch("[A-Za-z]", words[-1]) and words[-1] not in _LOOSE_LETTERS
    return "" if is_other_letter or _ENDS_IN_AMOUNT.search(words[-2]) else _known_word(words[-1])


def names_the_symbol(heading: str, symbol: str) -> bool:
    """Whether it stands there as a word of its own, known or not."""
    words = [*_BRACKETED.findall(narrowed(heading)), *_BETWEEN_WORDS.split(narrowed(heading))]
    return measure_key(symbol) in map(measure_key, words)


def _money_in(words: str) -> str:
    """Whatever else stands beside the currency, such as "net" or "per month", leaves the amount as it is."""
    symbols = _BETWEEN_WORDS.split(_PER.sub(" ", words).strip())
    money = next((symbol for symbol in symbols if _is_money(symbol)), None)
    if money is None:
        return ""
    if money[0] in "".join(JAPANESE_POWERS):
        return money
    power = scale_of(money).power or max(_power_of(symbol) for symbol in symbols)
    return currency_in(money) + _SHORT_MULTIPLIERS[power] if power in _SHORT_MULTIPLIERS else money


def _is_money(symbol: str) -> bool:
    return bool(currency_in(symbol)) and scale_of(symbol).base == currency_in(symbol)


def _power_of(word: str) -> int:
    return scale_of(word).power or scale_of(word.lower()).power


def _known_word(words: str) -> str:
    """The one word of "単位: 千人" or "in kg"."""
    *before, symbol = _BETWEEN_WORDS.split(words.strip())
    if before not in ([], ["in"], ["単位"], ["unit"], ["Unit"]):
        return ""
    symbol = symbol.removeprefix("単位")
    if symbol in _AMBIGUOUS_CAPITALS:
        return ""
    return symbol if symbol in SHARE_PLACES or _is_measure(symbol) or _is_multiple(symbol) else ""


def _is_measure(symbol: str) -> bool:
    return bool(quantity_of([measure_key(symbol)]))


def _is_multiple(symbol: str) -> bool:
    power, base = scale_of(symbol)
    thing = base.partition("/")[0]
    return power > 0 and (thing.isascii() or is_sizeless(thing) or thing in _COUNTED_THINGS or _is_measure(thing))
