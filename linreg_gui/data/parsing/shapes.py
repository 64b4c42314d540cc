"""Grouping texts that differ only in their digits, so that each group is parsed once and then by array operations."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Rows
from linreg_gui.base.progress import checkpoint

_LONGEST, _AT_ONCE = 48, 100_000
_ZERO, _WIDE_ZERO = ord("0"), ord("０")
_FULL_WIDTH = "０".encode()[:2]
_WEIGHTS = np.arange(1, _LONGEST + 1, dtype=np.uint64) ** np.uint64(7) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(11)


class Shape(NamedTuple):
    example: str
    places: Rows
    digits: NDArray[np.uint8]
    """A row for each text, with the value of each of its digits."""


class EncodedTexts(Sequence[str]):
    """UTF-8 in an array of fixed width. Making a string of each would cost more than reading its number."""

    def __init__(self, encoded: NDArray[np.bytes_]) -> None:
        self.encoded = np.ascontiguousarray(encoded)

    def __len__(self) -> int:
        return len(self.encoded)

    def __getitem__(self, at: Any) -> Any:
        return EncodedTexts(self.encoded[at]) if isinstance(at, slice) else self.encoded[at].decode()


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


def _signs(texts: Sequence[str]) -> tuple[NDArray[Any], Rows]:
    """A row of codes for each text, with a zero at its end unless it is cut off; and the texts' lengths."""
    if isinstance(texts, EncodedTexts) and _FULL_WIDTH not in texts.encoded.tobytes():
        lengths = np.strings.str_len(texts.encoded)
        return texts.encoded.view(np.uint8).reshape(len(texts), -1)[:, : lengths.max() + 1], lengths
    width = min(max(map(len, texts), default=0) + 1, _LONGEST)
    padded = np.array(list(texts), dtype=f"U{width}")
    signs = padded.view(np.uint32).reshape(len(texts), width)
    if signs.max() >= _WIDE_ZERO:
        signs = np.where(signs - np.uint32(_WIDE_ZERO) < 10, signs - np.uint32(_WIDE_ZERO - _ZERO), signs)
    return signs, np.strings.str_len(padded)


def _grouped(texts: Sequence[str], offset: int) -> Iterator[Shape]:
    signs, lengths = _signs(texts)
    values, width = signs - signs.dtype.type(_ZERO), signs.shape[1]
    is_digit, rows = values < 10, np.arange(len(texts))
    # Every digit becomes a 0.
    shapes = signs - values * is_digit
    keys = np.einsum("ij,j->i", shapes, _WEIGHTS[:width])
    begins_with_zero = values[rows, is_digit.argmax(axis=1)] == 0
    keys += begins_with_zero
    last = np.maximum(lengths - 1, 1 % width)
    ends_in_a_power = is_digit[rows, last] & (signs[rows, last - 1] > ord("9"))
    keys += np.where(ends_in_a_power, values[rows, last], 0).astype(np.uint64) << np.uint64(1)
    # What is cut off could be anything, so such a text stands alone.
    keys = np.where(signs[:, -1] > 0, rows.astype(np.uint64), keys)
    order = np.argsort(keys)
    for places in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        digits = values[places][:, is_digit[places[0]]].astype(np.uint8)
        yield Shape(texts[places[0]], places + offset, digits)
