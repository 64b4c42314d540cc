"""The unit that a heading states: 家賃【万円】, Weight (kg), height_cm, Sales in $ millions."""

import re

from linreg_gui.data.parsing.symbols import (
    ANY_CURRENCY,
    COUNTERS,
    JAPANESE_POWERS,
    LATIN_POWERS,
    SHARE_PLACES,
    currency_in,
    measure_key,
    quantity_of,
    scale_of,
)
from linreg_gui.data.words import narrowed

_BRACKETED = re.compile(r"[(\[{<【〔〈《「]([^()\[\]{}<>【】〔〕〈〉《》「」]+)[)\]}>】〕〉》」]")
_BETWEEN_WORDS = re.compile(r"[\s_,、・:;]+")
_PER = re.compile(r"(/|\bper )[^\s,、]*", re.IGNORECASE)
# Japanese needs no space before a unit, but 人 and 円 alone also end ordinary words.
_JOINED_ON = re.compile(rf"(?:{'|'.join(JAPANESE_POWERS)})(?:{ANY_CURRENCY}|[{COUNTERS}])$|[%‰]$")
# Without brackets these say when, as in "Sleep last week", and not in what.
_CALENDAR_WORDS = {"second", "minute", "hour", "day", "week", "month", "year", "日", "週", "年"}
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
        return joined_on[0]
    if len(words) < 2 or words[-1].casefold() in _CALENDAR_WORDS:
        return ""
    last_words = words[1:][-_LONGEST_LOOSE_UNIT:]
    # A lone K or B is more often a grade or a plan than a multiplier.
    is_letter = words[-1] in LATIN_POWERS and len(words[-1]) == 1
    return _money_in(" ".join(last_words)) or ("" if is_letter else _known_word(words[-1]))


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
    is_known = symbol in SHARE_PLACES or scale_of(symbol).power or quantity_of([measure_key(symbol)])
    return symbol if is_known else ""
