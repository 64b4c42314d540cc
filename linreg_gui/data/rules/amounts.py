"""Amounts with a footnote flag, or with words for thousands and millions."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.amounts import symbols_in
from linreg_gui.data.parsing.numbers import NUMBER, NumberReadings, number_and_symbol, read_number
from linreg_gui.data.parsing.symbols import (
    CURRENCY,
    CURRENCY_SIGNS,
    JAPANESE_POWERS,
    Scale,
    currency_in,
    is_currency,
    is_sizeless,
    scale_of,
)
from linreg_gui.data.rules.base import (
    CellRule,
    Evidence,
    Seen,
    as_kind,
    commonest,
    guessed,
    mark_inside,
    with_values,
)
from linreg_gui.data.table import Column
from linreg_gui.data.units import Peers, unit_named
from linreg_gui.data.units.measures import Multiple
from linreg_gui.data.words import narrowed

_FLAG = r"[*†‡※]{1,3}\d?|[¹²³⁴⁵⁶⁷⁸⁹]\)?|\[\w{1,3}\]|\((?:[a-zA-Z]{1,4}\.?|注\d?|速報|暫定|推計)\)"
_LETTERS = "[bdefpruEPR]{1,2}"
_FLAGGED = re.compile(
    rf"(?:[*※]|[pr] )? ?(?P<amount>[-+▲△]?(?:{CURRENCY})?{NUMBER}%?)(?: ?(?:{_FLAG})| {_LETTERS}|[pre]| \d\))?"
)
_FEWEST_AMOUNTS = 6
_MOST_WITNESSES = 1000
_PLAIN_PER_FLAGGED = 0.2
_LARGEST_BARE_AMOUNT = 10_000
"""Beside 12K, a smaller bare number is simply written in full."""


def _flags(seen: Seen) -> Evidence | None:
    """Unlike a unit, a flag is on some cells only, or is not the same on all."""
    if seen.kind == Kind.DATE or not (seen.words or seen.unit):
        return None
    amounts = {text: match["amount"] for text in seen.texts if (match := _FLAGGED.fullmatch(text))}
    flagged = Counter({text: seen.texts[text] for text, amount in amounts.items() if amount != text})
    if not flagged or len(seen.bare) + len(set(amounts.values())) < _FEWEST_AMOUNTS:
        return None
    plain = len(seen.bare) + len(amounts) - len(flagged)
    flags = {text.replace(amounts[text], "") for text in flagged}
    is_flag = plain >= _PLAIN_PER_FLAGGED * len(flagged) or len(flags) > 1
    return Evidence(commonest(flagged)) if is_flag and seen.explains(flagged) else None


def _without_flags(column: Column, _: str) -> Column:
    def read(text: str) -> float | None:
        flagged = _FLAGGED.fullmatch(text)
        if flagged is None:
            return None
        number, symbol = number_and_symbol(flagged["amount"], peers.mark)
        return unit_named(name).read(flagged["amount"], peers) if symbol and name else number

    peers, column = Peers(mark_inside(column)), as_kind(column, Kind.NUMBER)
    matches = (_FLAGGED.fullmatch(narrowed(text)) for text in column.cells.texts[:_MOST_WITNESSES])
    amounts = [flagged["amount"] for flagged in matches if flagged]
    name = NumberReadings.of(amounts).shared_unit(np.ones(len(amounts), dtype=np.intp))
    if is_currency(column.format.unit):
        name = column.format.unit
    return with_values(column, read, unit=name)


def _amounts(texts: Iterable[str]) -> dict[str, list[Scale]]:
    """The texts that are numbers with nothing but multipliers, a currency or a counter, with each part's scale."""
    scales = {text: list(map(scale_of, symbols)) for text in texts if (symbols := symbols_in(text))}
    return {text: parts for text, parts in scales.items() if all(not base or is_sizeless(base) for _, base in parts)}


def _multipliers(seen: Seen) -> Evidence | None:
    """Amounts such as 12K, $1.2M or 1億1200万円."""
    if seen.kind == Kind.DATE or not seen.words:
        return None
    amounts = _amounts(seen.texts)
    scaled = [text for text, parts in amounts.items() if parts[0].power]
    if not scaled or not _are_its_unread_cells(amounts, seen):
        return None
    symbols = {symbol for text in scaled for symbol in symbols_in(text)}
    if symbols == {"K"} and not len(seen.bare) and len(scaled) == len(amounts):
        # The same letter on every cell is a unit, which may be kelvin.
        return None
    endings = Counter(ending for text in scaled if (ending := _japanese_ending(text)))
    bare = [*seen.bare[:_MOST_WITNESSES], *(read_number(text)[0] for text in amounts if symbols_in(text) == [""])]
    is_sure = _are_in_full(bare, len(scaled), bool(endings)) and not _may_be_names(amounts, symbols)
    example = next((text for text in scaled if text in seen.words), scaled[0])
    return Evidence(example, is_sure, way=commonest(endings) if endings and not bare else "")


def _are_its_unread_cells(amounts: dict[str, list[Scale]], seen: Seen) -> bool:
    """Reading them would gain something, and leave little unread."""
    is_enough = len(amounts) + len(seen.bare) >= _FEWEST_AMOUNTS
    return is_enough and any(text in seen.words for text in amounts) and seen.explains(amounts)


def _are_in_full(bare: list[float], scaled_count: int, is_japanese: bool) -> bool:
    """A bare 950 among amounts in 万 may be in 万 too; among amounts in K it is not."""
    if not bare:
        return True
    return not is_japanese and scaled_count > 2 and bool(np.fmax.reduce(np.abs(bare)) < _LARGEST_BARE_AMOUNT)


def _may_be_names(amounts: dict[str, list[Scale]], symbols: set[str]) -> bool:
    """Amounts seldom span a factor of a million; the names of flats or seats do. A currency or counter settles it."""
    return {"K", "B"} <= symbols and not any(parts[-1].base for parts in amounts.values())


def _japanese_ending(text: str) -> str:
    """The 万円 of 1億1200万円."""
    ending = symbols_in(text)[-1].lstrip(CURRENCY_SIGNS)
    return ending if ending.startswith(tuple(JAPANESE_POWERS)) else ""


def _multiplied(column: Column, way: str) -> Column:
    """In the unit `way`, such as 万円, or else in full."""

    def read(text: str) -> float | None:
        return unit.read(text, peers) if _amounts([text]) else None

    currencies = Counter(filter(None, map(currency_in, column.cells.texts[:_MOST_WITNESSES])))
    currency = currency_in(column.format.unit) or (commonest(currencies) if currencies else "")
    name = way or currency
    unit, peers = Multiple(name), Peers(mark_inside(column))
    return with_values(column, read, unit=name)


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
