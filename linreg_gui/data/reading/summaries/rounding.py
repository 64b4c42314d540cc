"""Whether a figure is a sum or a statistic of others, as far as its digits tell."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.number_style import last_place

# However coarse the figures, rounding explains no larger share of a statistic, or of a sum.
MOST_ROUNDING, _MOST_SUM_ROUNDING = 0.02, 0.005


def without_blanks(values: Array) -> Array:
    return values[~np.isnan(values)]


def is_mean(whole: Array, parts: Array) -> bool:
    return bool(abs(whole.mean() - parts.mean()) <= last_place(whole) / 2 + 1e-9 * parts.std())


def rounds_to(value: float, statistic: float) -> bool:
    allowed = min(last_place(np.array([value])) / 2, MOST_ROUNDING * abs(value)) + 1e-9 * abs(value)
    return bool(abs(value - statistic) <= allowed)


def is_sum(value: float, others: Array) -> bool:
    rounding = last_place(np.append(others[:200], value)) * (0.5 + len(others) ** 0.5)
    allowed = min(rounding, _MOST_SUM_ROUNDING * abs(value)) + 1e-12 * np.abs(others).sum()
    return bool(value != 0 and abs(value - others.sum()) <= allowed)
