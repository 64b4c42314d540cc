"""A file of coming periods, for a model that looks back on its target."""

import numpy as np
import pytest

from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.predicting.other_file import predict_file
from linreg_gui.wording.new_rows import about_looking_back
from tests.helpers import fit_of

MONTHS = [f"{2020 + month // 12}-{month % 12 + 1}-01" for month in range(48)]


@pytest.fixture
def model():
    """With its last sales, and a step of the equation as NumPy fits it."""
    rng = np.random.default_rng(3)
    ads, sales = rng.integers(0, 20, 48), [50.0]
    for spent in ads[1:]:
        sales.append(round(10 + 2 * spent + 0.5 * sales[-1] + rng.normal(), 2))
    options = "--target", "Sales", "--column", "Before=LAG([Sales],1,[Date])", "--features", "Ads", "Before"
    fitted = fit_of({"Date": MONTHS, "Ads": ads, "Sales": sales}, *options)
    theta = np.linalg.lstsq(np.column_stack([np.ones(47), ads[1:], sales[:-1]]), sales[1:])[0]
    return fitted, sales[-1], lambda spent, before: theta @ [1, spent, before]


@pytest.mark.parametrize(("heading", "cell"), [("", ""), (",Sales", ",")])
def test_each_period_builds_on_the_prediction_before(model, heading, cell):
    fitted, last, step = model
    text = f"Date,Ads{heading}\n2024-01-01,5{cell}\n2024-02-01,9{cell}\n2024-03-01,2{cell}\n"
    new = predict_file(fitted, read_pasted(text).table)
    january = step(5, last)
    february = step(9, january)
    assert new.predictions.value == pytest.approx([january, february, step(2, february)])
    assert (np.diff(new.predictions.high - new.predictions.low) > 0).all()
    assert "earlier predictions" in about_looking_back(new) and "actual" not in about_looking_back(new)


def test_previous_values_that_the_file_gives_are_kept(model):
    fitted, _, step = model
    text = "Date,Ads,Before\n2024-01-01,5,70\n2024-02-01,9,30\n2024-03-01,2,\n"
    predicted = predict_file(fitted, read_pasted(text).table).predictions.value
    assert predicted == pytest.approx([step(5, 70), step(9, 30), np.nan], nan_ok=True)
