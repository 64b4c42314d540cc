"""Where one new count will lie, given its mean."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array

ANSCOMBE_SHIFT = 3 / 8
NEARLY_WHOLE = 1 + 1e-10
"""An end within this factor of a whole number is that number, and misses it by rounding alone."""


@dataclass(frozen=True)
class CountSpread:
    """A count's variance is its mean times the dispersion. Anscombe's root √(count/dispersion + 3/8) has an SD of ½."""

    dispersion: float
    critical: float
    is_whole: bool
    """Then both ends are whole. The lower is rounded down, so that a likely 0 is not cut off by a fraction."""

    def interval(self, means: Array, mean_margin: Array, variances: Array | float = 1.0) -> tuple[Array, Array]:
        """`mean_margin` is the doubt about the mean's logarithm. `variances` are relative to the average row's."""
        unit = self.dispersion * variances
        with np.errstate(all="ignore"):
            root = np.sqrt(means / unit + ANSCOMBE_SHIFT)
            # A mean without an error of its own rests on one row, and is as unsure as that row.
            doubt = np.where(np.isnan(mean_margin), self.critical, mean_margin * means / unit / root)
            margin = np.hypot(self.critical, doubt) / 2
            low, high = unit * np.maximum(np.maximum([root - margin, root + margin], 0) ** 2 - ANSCOMBE_SHIFT, 0)
            if not self.is_whole:
                return low, high
            # Rounding the upper end down loses no count, but the interval must still hold the mean's.
            factor = np.exp(np.nan_to_num(mean_margin))
            low, high = np.floor(NEARLY_WHOLE * np.array([np.minimum(low, means / factor), high]))
            return low, np.maximum(high, np.ceil(means * factor / NEARLY_WHOLE))
