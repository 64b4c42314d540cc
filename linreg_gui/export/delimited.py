"""Rows as CSV that Excel opens correctly, and as cells for the clipboard."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from linreg_gui.base import numerals
from linreg_gui.base.atomic import atomic_write
from linreg_gui.data.days import date_text
from linreg_gui.data.parsing.symbols import CURRENCY_SIGNS
from linreg_gui.data.words import guarded
from linreg_gui.wording.listing import Day, Value, is_absent

_Rows = Iterable[Sequence[Value]]
_SIGNED_AMOUNT = re.compile(
    rf"\s*(?:-+|[-+][{CURRENCY_SIGNS}]?\d[\d.,]*(?:[eE][-+]?\d+)? ?(?:°?[^\W\d_]+[23]?|[%‰℃㎡{CURRENCY_SIGNS}])?)\s*"
)


class AsWritten(str):
    """A cell of the user's file, in which -5 or -3 kg is an amount and needs no guard."""


def write_csv(rows: _Rows, path: Path) -> None:
    """The byte-order mark tells Excel that it is UTF-8. Where decimals take the comma, Excel expects semicolons."""
    with atomic_write(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="", write_through=True)
        try:
            _write(rows, text, ";" if numerals.marks.decimal == "," else ",")
        finally:
            text.detach()


def as_cells(rows: _Rows) -> str:
    text = io.StringIO()
    _write(rows, text, "\t")
    return text.getvalue()


def _write(rows: _Rows, stream: TextIO, separator: str) -> None:
    csv.writer(stream, delimiter=separator).writerows([_field(value) for value in row] for row in rows)


def _field(value: Value) -> str:
    if isinstance(value, str):
        return value if isinstance(value, AsWritten) and _SIGNED_AMOUNT.fullmatch(value) else guarded(value)
    if isinstance(value, Day) and not is_absent(value):
        return date_text(value)
    return "" if is_absent(value) else numerals.full(value)
