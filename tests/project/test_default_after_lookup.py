"""What a lookup does to a model that is still the default one."""

import numpy as np

from linreg_gui.fitting.results import compute
from tests.helpers import as_csv
from tests.sources import opened, with_lookup, written

RANDOM = np.random.default_rng(3)
SHOPS, AREAS = np.array([f"S{number}" for number in range(8)]), RANDOM.integers(80, 400, 8)
AT, PRICES, VISITORS = RANDOM.integers(0, 8, 60), RANDOM.integers(100, 500, 60), RANDOM.integers(200, 900, 60)
UNITS = (0.3 * VISITORS - 0.2 * PRICES + 0.5 * AREAS[AT] + RANDOM.normal(100, 15, 60)).round()


def with_areas(folder):
    sales = as_csv(Shop=SHOPS[AT], Price=PRICES, Visitors=VISITORS, **{"Units sold": UNITS})
    before = opened(written(folder, "sales.csv", sales))
    return before, with_lookup(before, written(folder, "shops.csv", as_csv(Shop=SHOPS, Area=AREAS)), "Shop")


def test_the_target_does_not_pass_to_a_column_that_was_there_before(tmp_path):
    before, after = with_areas(tmp_path)
    assert before.table.names[before.spec.target] == after.table.names[after.spec.target] == "Units sold"
    assert after.spec.target not in after.model.rivals


def test_the_key_gives_way_to_the_columns_that_it_settles(tmp_path):
    before, after = with_areas(tmp_path)
    assert "Shop" in {before.table.names[key] for key in before.spec.features}
    assert {after.table.names[key] for key in after.spec.features} == {"Price", "Visitors", "Area"}
    assert compute(after).exact.is_unique
