"""The rows that ask for an input to be read back, as the unknown samples under a calibration's standards do."""

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.fitting.sample import Sample


def unknown_samples(sample: Sample) -> Mask:
    """They have a result, and the model's only input is blank. Among several inputs, a blank is just a gap."""
    nothing = np.zeros(len(sample.table), dtype=bool)
    if not sample.gaps or len(sample.inputs.features) != 1 or sample.family.predicts_a_chance:
        return nothing
    (feature,) = sample.inputs.features.values()
    column = sample.table.column(feature.key)
    # A formula leaves blanks of its own, as where it looks back from the first row.
    if feature.is_category or column.formula:
        return nothing
    return ~column.cells.filled & ~np.isnan(sample.outcome) & sample.wanted
