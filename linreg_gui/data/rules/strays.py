"""The odd cell in another unit than its column, which is read as it would be if it were typed there."""

import math

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.parsing.amounts import parts_of
from linreg_gui.data.parsing.symbols import currency_in
from linreg_gui.data.rules.amounts import MULTIPLIERS
from linreg_gui.data.rules.base import CellRule, Evidence, Seen, guessed, with_values
from linreg_gui.data.rules.missing import may_be_code
from linreg_gui.data.rules.units import MINUTES, MIXED_UNITS
from linreg_gui.data.table import Column
from linreg_gui.data.words import narrowed

# A 9 is as likely a percentage as any other.
_SMALLEST_CODE = 99


def _value(column: Column, text: str) -> float:
    """A file's bare 0.2 among percentages may be 20%, so only its size can bear out that a bare 5 is 5%."""
    parts = parts_of(text, column.peers.mark)
    value = column.unit.read(text, column.peers) if parts else math.nan
    if math.isnan(value) or parts[0].symbol:
        return value
    bare, peers = parts[0].number, column.peers
    if abs(bare) >= _SMALLEST_CODE and may_be_code(bare):
        return math.nan
    is_borne_out = column.unit.places and peers.are_near(value) and peers.likeliest([bare, value]) == value
    return value if is_borne_out else math.nan


def _strays(seen: Seen) -> Evidence | None:
    is_asked = any(guess.standing == Standing.ASKED for guess in seen.column.format.guesses)
    if seen.kind != Kind.NUMBER or is_asked:
        return None
    readable = [text for text in seen.words if not math.isnan(_value(seen.column, text))]
    currencies = set(filter(None, map(currency_in, readable)))
    return Evidence(readable[0]) if readable and len(currencies) <= 1 else None


def _converted(column: Column, _: str) -> Column:
    cells = column.cells
    unread = np.flatnonzero(cells.text_counts(np.isnan(cells.numbers))).tolist()
    texts = (narrowed(cells.texts[code]) for code in unread)
    return with_values(column, {text: _value(column, text) for text in texts}.get)


STRAY_UNITS = CellRule(
    guessed(
        "stray_units",
        later("In {columns}, a cell was brought to the unit of the others: “{example}” was read as {value}."),
    ),
    _strays,
    _converted,
    reads_typed=False,
    yields_to=(MIXED_UNITS.name, MINUTES.name, MULTIPLIERS.name),
)
