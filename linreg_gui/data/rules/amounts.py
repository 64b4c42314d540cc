"""Amounts with a footnote flag, or with words for thousands and millions."""

import re
from collections import Counter
from decimal import Decimal

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import CURRENCY, POWERS, NumberReadings, read_number
from linreg_gui.data.rules.base import (
    NUMBER,
    CellRule,
    Evidence,
    Seen,
    amount_reader,
    as_kind,
    commonest,
    guessed,
    with_values,
)
from linreg_gui.data.table import Column
from linreg_gui.data.words import narrowed

_FLAG = r"[*†‡※]{1,3}\d?|[¹²³⁴⁵⁶⁷⁸⁹]\)?|\[\w{1,3}\]|\((?:[a-zA-Z]{1,4}\.?|注\d?|速報|暫定|推計)\)"
_LETTERS = "[bdefpruEPR]{1,2}"
_FLAGGED = re.compile(
    rf"(?:[*※]|[pr] )? ?(?P<amount>[-+▲△]?(?:{CURRENCY})?{NUMBER}%?)(?: ?(?:{_FLAG})| {_LETTERS}|[pre]| \d\))?"
)
_WORDS = {"k": 3, "K": 3, "Tsd": 3, "thousand": 3, "M": 6, "MM": 6, "mn": 6, "Mio": 6, "million": 6}
_WORDS |= {"B": 9, "bn": 9, "Mrd": 9, "billion": 9}
_PART = re.compile(rf"({NUMBER}) ?({'|'.join(sorted(POWERS | _WORDS, key=len, reverse=True))}|m(?![a-z]))?\.?")
_SCALED = re.compile(
    rf"(?P<sign>[-▲△]?)(?P<currency>{CURRENCY})? ?(?P<parts>(?:{NUMBER} ?[十百]?[千万億兆]{{1,2}} "
    rf"?){{1,4}}(?:{NUMBER})?"
    rf"|{_PART.pattern})"
    rf" ?(?P<unit>{CURRENCY}|[円人件個台本回]|ドル)?"
)


def _flags(seen: Seen) -> Evidence | None:
    """Unlike a unit, a flag is on some cells only, or is not the same on all."""
    if seen.kind == Kind.DATE or not (seen.words or seen.unit):
        return None
    amounts = {text: found["amount"] for text in seen.texts if (found := _FLAGGED.fullmatch(text))}
    flagged = Counter({text: seen.texts[text] for text, amount in amounts.items() if amount != text})
    plain = len(seen.bare) + len(amounts) - len(flagged)
    is_varied = len(seen.bare) + len(set(amounts.values())) > 5
    is_flag = plain >= 0.2 * len(flagged) or len({text.replace(amounts[text], "") for text in flagged}) > 1
    return Evidence(commonest(flagged)) if flagged and is_varied and is_flag and seen.explains(flagged) else None


def _without_flags(column: Column, _: str) -> Column:
    amount, column = amount_reader(column), as_kind(column, Kind.NUMBER)
    found = [one["amount"] for text in column.cells.texts[:1000] if (one := _FLAGGED.fullmatch(narrowed(text)))]
    unit = NumberReadings.of(found).shared_unit(np.ones(len(found), dtype=np.intp))
    return with_values(
        column, lambda text: amount(match["amount"]) if (match := _FLAGGED.fullmatch(text)) else None, unit=unit
    )


def _multipliers(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not seen.words:
        return None
    matches = {text: found for text in seen.texts if (found := _SCALED.fullmatch(text))}
    words = {text: [word for _, word in _PART.findall(found["parts"])] for text, found in matches.items()}
    scaled = [text for text in words if any(words[text])]
    is_money = any(found["currency"] or found["unit"] for found in matches.values())
    if not scaled or len(matches) + len(seen.bare) < 6 or not seen.explains(matches):
        return None
    if any("m" in own for own in words.values()) and not is_money:
        return None
    used = {word for own in words.values() for word in own if word}
    if used == {"K"} and not is_money and not len(seen.bare) and len(scaled) == len(words):
        # The same letter on every cell is a unit, which may be kelvin.
        return None
    example = next((text for text in scaled if text in seen.words), scaled[0])
    lasts = Counter(own[-1] + (matches[text]["unit"] or "") for text, own in words.items() if own[-1] in POWERS)
    # A bare 950 among amounts in 万 may be in 万 too; among amounts in K it is not.
    bare = [
        *seen.bare[:1000],
        *(read_number(text)[0] for text, own in words.items() if own == [""] and not matches[text]["unit"]),
    ]
    is_sure = not bare or (not lasts and len(scaled) > 2 and np.fmax.reduce(np.abs(bare)) < 10_000)
    # Amounts seldom span a factor of a million; the names of flats or seats do.
    is_sure = is_sure and (is_money or not {"K", "B"} <= used)
    return Evidence(example, bool(is_sure), commonest(lasts) if lasts and not bare else "")


def _multiplied(column: Column, way: str) -> Column:
    """In the unit `way`, such as 万円, or else in full."""

    def read(text: str) -> float | None:
        if (found := _SCALED.fullmatch(text)) is None:
            return None
        parts = (
            Decimal(repr(amount(part))).scaleb(powers.get(word, 0) - shift)
            for part, word in _PART.findall(found["parts"])
        )
        return float(sum(parts)) * (-1 if found["sign"] else 1)

    amount, powers = amount_reader(column), POWERS | _WORDS | {"m": 6}
    shift = max((power for word, power in POWERS.items() if way.startswith(word)), default=0)
    return with_values(column, read, unit=way)


FLAGS = CellRule(
    guessed("footnote_flags", later("In {columns}, footnote flags were ignored: “{example}” was read as {value}.")),
    _flags,
    _without_flags,
)
MULTIPLIERS = CellRule(
    guessed(
        "multipliers",
        later("In {columns}, amounts were brought to one scale: “{example}” was read as {value}{way}."),
        later(
            "In {columns}, cells such as “{example}” may be amounts in thousands or millions. Any bare number is then "
            "taken in full."
        ),
        {None: later("Read as amounts")},
    ),
    _multipliers,
    _multiplied,
)
