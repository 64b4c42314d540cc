"""Double-double arithmetic: a number is an unevaluated sum of two floats, good for about 106 bits.

It behaves alike on every platform, which `numpy.longdouble` does not.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array

_SPLITTER = 2.0**27 + 1


class Twofold(NamedTuple):
    high: Array
    low: Array

    @property
    def transposed(self) -> "Twofold":
        return Twofold(self.high.T, self.low.T)


def widen(values: Array) -> Twofold:
    return Twofold(values, np.zeros_like(values))


def from_fractions(values: list[Fraction]) -> Twofold:
    high = [float(value) for value in values]
    low = [float(value - Fraction(part)) for value, part in zip(values, high, strict=True)]
    return Twofold(np.array(high), np.array(low))


def exact_sum(a: Array, b: Array) -> Twofold:
    """Knuth's two-sum: the rounded sum and what rounding lost."""
    total = a + b
    from_b = total - a
    return Twofold(total, (a - (total - from_b)) + (b - from_b))


def _halves(a: Array) -> tuple[Array, Array]:
    spread = _SPLITTER * a
    upper = spread - (spread - a)
    return upper, a - upper


def exact_product(a: Array, b: Array) -> Twofold:
    """Dekker's product: halves of 26 bits multiply without rounding."""
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return Twofold(product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2)


def add(a: Twofold, b: Twofold) -> Twofold:
    total, lost = exact_sum(a.high, b.high)
    return exact_sum(total, lost + a.low + b.low)


def multiply(a: Twofold, b: Twofold) -> Twofold:
    product, lost = exact_product(a.high, b.high)
    return exact_sum(product, lost + a.high * b.low + a.low * b.high)


def combine(weights: Twofold, rows: Twofold) -> Twofold:
    """weights @ rows, added pairwise."""
    terms, lost = exact_product(rows.high, weights.high[:, None])
    low = lost.sum(axis=0) + weights.low @ rows.high + weights.high @ rows.low
    while len(terms) > 1:
        half = len(terms) // 2
        paired, lost = exact_sum(terms[:half], terms[half : 2 * half])
        low += lost.sum(axis=0)
        terms = np.concatenate([paired, terms[-1:]]) if len(terms) % 2 else paired
    return exact_sum(terms[0], low)
