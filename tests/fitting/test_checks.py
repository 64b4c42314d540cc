import numpy as np
import pandas as pd
import pytest

from linreg_gui.fitting.conclusions.checks import checklist
from tests.helpers import as_csv, powers_of, results_of


def with_fault(fault, seed, rows=120):
    rng = np.random.default_rng(seed)
    (a, b), noise = rng.uniform(1, 10, (2, rows)), rng.normal(size=rows)
    if fault == "overlap":
        b = a + 0.05 * b
    y = 3 * a + b + noise * (a**1.5 / 5 if fault == "spread" else 1) + (0.3 * a**2 if fault == "curve" else 0)
    if fault == "outlier":
        a[7], y[7] = 25, y[7] + 30
    return results_of(as_csv(a=a, b=b, y=y)).fitted


def fired(fitted):
    return {one.check.code: one.finding for one in checklist(fitted) if one.finding.fired}


@pytest.mark.parametrize("seed", range(5))
def test_each_check_fires_on_its_fault(seed):
    assert list(fired(with_fault("curve", seed))) == ["curve"]
    assert fired(with_fault("curve", seed))["curve"].key == 0
    assert list(fired(with_fault("spread", seed))) == ["spread"]
    assert list(fired(with_fault("overlap", seed))) == ["overlap"]
    assert fired(with_fault("outlier", seed))["outlier"].rows == (7,)
    a, b, noise = np.random.default_rng(seed).normal(size=(3, 10))
    assert "few_rows" in fired(results_of(as_csv(a=a, b=b, y=noise)).fitted)


@pytest.mark.parametrize("rows", [25, 120, 3000])
def test_well_behaved_data_nearly_always_gets_a_clean_list(rows):
    # The tests for an outlier and for order are each at 1%, the others at 0.2%.
    assert sum(bool(fired(with_fault(None, seed, rows))) for seed in range(120)) <= 6


def test_a_curve_that_is_in_the_model_is_not_a_fault():
    a = np.linspace(2000, 2020, 80)
    y = (a - 2005) ** 2 + np.random.default_rng(0).normal(size=80)
    assert not fired(results_of(as_csv(a=a, y=y), powers_of(0, 2)).fitted)


@pytest.mark.parametrize(("step", "count"), [("MS", 48), ("D", 800)])
def test_streaks_and_noise_are_no_season(step, count):
    days, fired = pd.date_range("2021-01-01", periods=count, freq=step).strftime("%Y-%m-%d"), 0
    for seed in range(20):
        x, noise = np.random.default_rng(seed).normal(size=(2, count))
        fit = results_of(as_csv(Date=days, x=x, y=x + (noise.cumsum() if seed % 2 else noise))).exact
        fired += next(one.finding.fired for one in checklist(fit) if one.check.code == "season")
    assert fired <= 1
