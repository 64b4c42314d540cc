"""A kept case whose input has since become the weight."""

import numpy as np

from linreg_gui.fitting.predicting.cases import stands_for
from linreg_gui.project.cases import Case, CaseInput
from tests.helpers import fit_of


def test_it_stands_for_the_form_only_if_that_has_the_same_weight():
    rng = np.random.default_rng(0)
    data = {"Ads": rng.normal(size=30), "Visits": rng.integers(1, 20, 30), "y": rng.normal(size=30)}
    plain = fit_of(data, "--features", "Ads")
    weighted = fit_of(data, "--features", "Ads", "--weights", "Visits", "--weights-are", "reliability")
    ads, visits = (CaseInput.of(column, 3) for column in plain.sample.table.columns[:2])
    kept = Case("A", (ads, visits))
    assert stands_for(plain, kept, Case("", (ads,)))
    assert not stands_for(weighted, kept, Case("", (ads,)))
    assert stands_for(weighted, kept, Case("", (ads, visits)))
