"""The picture of the cost, against the cost worked out from the rows."""

import numpy as np
import pytest

from linreg_gui.fitting.results import compute
from linreg_gui.model.scaling import ScalingKind
from tests.helpers import as_csv, flats, project_with

DATA = flats()
X = np.column_stack([np.ones(30), DATA["Area"]])
LAB_OPTIONS = ("--target", "Price", "--features", "Area")


def lab():
    return compute(project_with(as_csv(**DATA), *LAB_OPTIONS)).lab


def test_the_bowl_is_as_elongated_as_the_condition_number_of_x():
    assert lab().elongation(ScalingKind.NONE) == pytest.approx(np.linalg.cond(X))
    assert lab().landscape(ScalingKind.NONE, (0, 1)).elongation == pytest.approx(np.linalg.cond(X))


def test_each_contour_has_one_cost_and_one_passes_through_the_start():
    landscape = lab().landscape(ScalingKind.NONE, (0, 1), by_pair=True)
    contours = [landscape.contour(share * landscape.depths(np.zeros((2, 1)))[0]) for share in (0.1, 1, 3)]
    costs = np.array([((X @ contour - DATA["Price"][:, None]) ** 2).mean(axis=0) / 2 for contour in contours])
    np.testing.assert_allclose(costs.min(axis=1), costs.max(axis=1))
    assert np.isclose(costs[:, 0], np.mean(DATA["Price"] ** 2) / 2).any()
