"""Months and quarters that are written as words, such as Jan or Q1, in a column beside their year."""

import re
from collections.abc import Callable

from linreg_gui.data.parsing.dates import MONTHS
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded

_QUARTER = re.compile(r"(?:q|qtr|quarter|第) ?([1-4])(?:四半期)?|([1-4]) ?(?:q|四半期)")
_MOST_SPELLINGS = 40
_FEWEST_NAMES = 3
"""Jan and May might be two people, and Q1 and Q2 two questions."""


def month_numbers(column: Column) -> dict[str, int]:
    """For each of its texts; empty unless all of them are months."""
    return _numbers(column, lambda text: MONTHS.get(text.rstrip(".")))


def quarter_numbers(column: Column) -> dict[str, int]:
    def quarter(text: str) -> int | None:
        match = _QUARTER.fullmatch(text)
        return int(match[1] or match[2]) if match else None

    return _numbers(column, quarter)


def _numbers(column: Column, read: Callable[[str], int | None]) -> dict[str, int]:
    # The first test spares other categories a pass over their rows.
    if len(column.cells.texts) > _MOST_SPELLINGS or not any(read(folded(text)) for text in column.cells.texts):
        return {}
    texts = [text for text in column.cells.without_unused_texts().texts if not column.is_no_level(text)]
    numbers = {text: number for text in texts if (number := read(folded(text)))}
    return numbers if len(numbers) == len(set(texts)) and len(set(numbers.values())) >= _FEWEST_NAMES else {}
