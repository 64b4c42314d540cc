"""The rows that ask for an input to be read back, as the unknown samples under a calibration's standards do."""

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.fitting.conclusions.fitted import Fitted

# A calibration's standards lie close to their line. Around a looser one, a blank is more likely just a gap.
_LEAST_R2 = 0.9


def unknown_samples(fitted: Fitted) -> Mask:
    """They have a result, and the model's only input is blank. Among several inputs, a blank is just a gap."""
    sample = fitted.sample
    nothing = np.zeros(len(sample.table), dtype=bool)
    if not sample.gaps or len(sample.inputs.features) != 1 or sample.family.predicts_a_chance:
        return nothing
    (feature,) = sample.inputs.features.values()
    column = sample.table.column(feature.key)
    # A formula leaves blanks of its own, as where it looks back from the first row.
    if feature.is_category or column.formula or not fitted.r2 >= _LEAST_R2:
        return nothing
    return ~column.cells.filled & ~np.isnan(sample.outcome) & sample.wanted
