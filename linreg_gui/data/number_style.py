"""One way of showing all of a column's numbers, so that they line up."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.data.cells import Cells
from linreg_gui.data.units import PLAIN, Unit

_SAMPLE, _MOST_EXACT_DIGITS, _ROUNDED_DIGITS, _MOST_DECIMALS = 200, 12, 7, 9
_MOST_TYPED_DIGITS, _MOST_ROUNDING = 8, 0.01
_GROUPED_FROM, _TOO_LONG_TO_WRITE_OUT = 10_000, 1e15


@dataclass(frozen=True)
class NumberStyle:
    decimals: int = 0
    grouped: bool = False
    """Four-digit numbers are often years, so they are grouped only beside longer ones."""
    unit: Unit = PLAIN

    @classmethod
    def of(cls, cells: Cells, unit: Unit = PLAIN) -> "NumberStyle":
        some = np.append(cells.numbers[:50], cells.numbers[:: max(1, len(cells) // _SAMPLE)])
        some = np.abs(some[np.abs(some) < _TOO_LONG_TO_WRITE_OUT]) * 10**unit.places
        if not some.any():
            return cls(unit=unit)
        whole_digits = math.floor(math.log10(some.max())) + 1
        exact = next((n for n in range(_MOST_EXACT_DIGITS - whole_digits + 1) if _has_decimals(some, n)), None)
        decimals = max(_ROUNDED_DIGITS - whole_digits, 2) if exact is None else exact
        return cls(min(decimals, _MOST_DECIMALS), bool(some.max() >= _GROUPED_FROM), unit)

    def texts(self, value: float) -> Iterator[str]:
        """From the best to the shortest. Each is the number rounded, never cut."""
        if self.unit.places:
            return (text + self.unit.sign for text in self._digits(float(f"{value * 10**self.unit.places:.15g}")))
        return self._digits(value)

    def _digits(self, value: float) -> Iterator[str]:
        size = abs(value)
        if size >= _TOO_LONG_TO_WRITE_OUT or self._would_lose_digits(size):
            yield numerals.in_cell(value)
        for decimals in range(self.decimals, -1, -1):
            if size < _TOO_LONG_TO_WRITE_OUT and abs(round(size, decimals) - size) <= _MOST_ROUNDING * size:
                yield numerals.fixed(value, decimals, self.grouped or size >= _GROUPED_FROM)
        yield numerals.rounded(value, 3)

    def _would_lose_digits(self, size: float) -> bool:
        """A typed number with more decimals than its neighbours is not rounded, nor is one that would keep a single
        digit. A computed one has no last digit.
        """
        is_typed = float(f"{size:.{_MOST_TYPED_DIGITS}g}") == size
        if is_typed and not _has_decimals(np.array(size), self.decimals):
            return True
        return 0 < size < 10.0 ** (1 - self.decimals) and round(size, self.decimals) != size


def _has_decimals(values: Array, decimals: int) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return bool((np.abs(np.round(values, decimals) - values) <= 1e-15 * values).all())


def last_place(values: Array) -> float:
    """The size of the last decimal place that the values use."""
    return next((10.0**-places for places in range(10) if (np.round(values, places) == values).all()), 0.0)
