"""What a lookup does to a model that is still the default one."""

import numpy as np
import pytest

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


def after_looking_up(folder, **shops):
    sales = as_csv(Shop=SHOPS[AT], Price=PRICES, Visitors=VISITORS, **{"Units sold": UNITS})
    after = with_lookup(
        opened(written(folder, "sales.csv", sales)), written(folder, "shops.csv", as_csv(**shops)), "Shop"
    )
    return {after.table.names[key] for key in after.spec.features}, compute(after)


@pytest.mark.parametrize(
    "looked_up",
    [
        pytest.param({"Region": ["North", "South"] * 4}, id="explains less"),
        pytest.param({"Area": AREAS, "Manager": [f"M{name}" for name in "aeiouyxz"]}, id="tied with each other"),
    ],
)
def test_the_key_stays_where_the_looked_up_columns_cannot_stand_in(tmp_path, looked_up):
    features, results = after_looking_up(tmp_path, Shop=SHOPS, **looked_up)
    assert features == {"Shop", "Price", "Visitors"} and results.exact.is_unique
    (said,) = (notice.text for notice in results.notices if notice.code == "not_picked_looked_up")
    assert ", ".join(looked_up) in said and said.endswith("untick Shop.")


def test_the_key_does_not_give_way_to_a_column_that_is_too_patchy(tmp_path):
    features, results = after_looking_up(tmp_path, Shop=SHOPS[:5], Area=AREAS[:5])
    assert features == {"Shop", "Price", "Visitors"} and len(results.sample) == len(UNITS)
