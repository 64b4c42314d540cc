"""Grouping texts that differ only in their digits, so that each group is parsed once and then by array operations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Rows
from linreg_gui.base.progress import checkpoint

_LONGEST, _AT_ONCE = 48, 100_000
_ZERO, _WIDE_ZERO = ord("0"), ord("０")
_WEIGHTS = np.arange(1, _LONGEST + 1, dtype=np.uint64) ** np.uint64(7) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(11)


class Shape(NamedTuple):
    example: str
    places: Rows
    digits: NDArray[np.uint8]
    """A row for each text, with the value of each of its digits."""


def by_shape(texts: Sequence[str]) -> Iterator[Shape]:
    """A first digit of 0, and a last one after a letter as in m2, are part of the shape."""
    for start in range(0, len(texts), _AT_ONCE):
        checkpoint()
        yield from _grouped(texts[start : start + _AT_ONCE], start)


def whole_numbers(digits: NDArray[np.uint8]) -> NDArray[np.int64]:
    total = np.zeros(len(digits), dtype=np.int64)
    for column in digits.T:
        total = total * 10 + column
    return total


def _grouped(texts: Sequence[str], offset: int) -> Iterator[Shape]:
    width = min(max(map(len, texts), default=0) + 1, _LONGEST)
    signs = np.array(texts, dtype=f"U{width}").view(np.uint32).reshape(len(texts), width)
    if signs.max() >= _WIDE_ZERO:
        signs = np.where(signs - np.uint32(_WIDE_ZERO) < 10, signs - np.uint32(_WIDE_ZERO - _ZERO), signs)
    values = signs - np.uint32(_ZERO)
    is_digit, rows = values < 10, np.arange(len(texts))
    shapes = signs - values * is_digit
    keys = np.einsum("ij,j->i", shapes, _WEIGHTS[:width]) + (values[rows, is_digit.argmax(axis=1)] == 0)
    last = np.maximum(np.strings.str_len(signs.view(f"U{width}")[:, 0]) - 1, 1 % width)
    keys += (values[rows, last] * (signs[rows, last - 1] > ord("9")) * is_digit[rows, last]).astype(
        np.uint64
    ) << np.uint64(1)
    # What is cut off could be anything, so such a text stands alone.
    keys = np.where(signs[:, -1] > 0, rows.astype(np.uint64), keys)
    order = np.argsort(keys)
    for places in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        digits = values[places][:, is_digit[places[0]]].astype(np.uint8)
        yield Shape(texts[places[0]], places + offset, digits)
