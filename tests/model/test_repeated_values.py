"""Over thousands of equal values rounding adds up, and must not pass for a column's own information."""

import numpy as np
import pytest

from linreg_gui.model.design import Design, predictions
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve


@pytest.mark.parametrize("rows", [1000, 2500, 6000, 20_000])
@pytest.mark.parametrize("levels", [2, 3, 5])
def test_a_product_with_a_level_of_one_row_adds_nothing(rows, levels):
    """It is zero throughout, or else that level's own column. One mistyped category makes such a level."""
    y = np.random.default_rng(0).normal(size=rows)
    is_common = np.arange(rows) % levels == 0
    for odd_row in range(6):
        is_odd = np.arange(rows) == odd_row
        x = np.column_stack([is_common, is_odd, is_common & is_odd]).astype(float)
        system = solve(Design(x, y, products={2: (0, 1)}))

        assert (system.solution.rank, system.solution.unique) == (3, False)
        common, others = y[is_common & ~is_odd], y[~is_common & ~is_odd]
        means = np.where(is_odd, y, np.where(is_common, common.mean(), others.mean()))
        np.testing.assert_allclose(predictions(x, system.answer().coefficients), means, atol=1e-9)
        variance = ((y - means) ** 2).sum() / (rows - 3)
        assert infer(system).std_errors[1] == pytest.approx(np.sqrt(variance * (1 / len(common) + 1 / len(others))))
