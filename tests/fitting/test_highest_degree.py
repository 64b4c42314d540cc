"""The checks of a model that can bend no further."""

import numpy as np
import pytest

from linreg_gui.fitting.conclusions.curves import next_power
from tests.helpers import fit_of


@pytest.mark.parametrize("penalty", [(), ("--penalty", "ridge", "--strength", "50")])
def test_a_far_row_is_judged_without_asking_for_a_higher_power(penalty):
    x = np.linspace(-3, 3, 200)
    y = x**3 + np.random.default_rng(0).normal(0, 0.1, 200)
    y[50] += 90
    fitted = fit_of({"x": x, "y": y}, "--degree", "10", *penalty)
    assert next_power(fitted.sample.spec, 0) is None
    assert 50 in fitted.analysis.outliers_despite_curves
