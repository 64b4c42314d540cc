"""The sentence with which new rows open."""

from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.predicting.totals import total_of
from linreg_gui.wording.new_rows import about_the_total
from tests.helpers import codes, project_of, results_of

# The line is y = 10x.
LINE = "x,y\n1,11\n2,19\n3,29\n4,41\n"
RATES = "x,y\n1,11%\n2,19%\n3,29%\n4,41%\n"


def new_rows(fitted_text, other_text):
    fitted = results_of(fitted_text).exact
    return predict_file(fitted, read_like_fitted(fitted.sample, project_of(other_text).table))


def sentence(fitted_text, other_text):
    new = new_rows(fitted_text, other_text)
    return about_the_total(new, total_of(new))


def test_a_clear_difference_has_its_interval_on_one_side():
    # 4.303 × √(2 × (2 + 1)) is 10.5.
    expected = "The total of y is 30 (60%) above expected; the data allow 19.5 to 40.5."
    assert sentence(LINE, "x,y\n2,35\n3,45\n") == expected


def test_a_small_difference_may_be_chance():
    assert sentence(LINE, "x,y\n2,19\n3,29\n").endswith("may be chance: the data allow 12.5 below to 8.54 above.")


def test_rounding_is_no_difference():
    assert sentence(LINE, LINE) == "The total of y is just as expected."


def test_percentages_are_averaged():
    assert sentence(RATES, "x,y\n2,35%\n3,45%\n").startswith("The average of y is 15 percentage points above expected")


def test_actual_values_in_another_unit_are_predicted_but_not_compared():
    new = new_rows("x,y\n1,11 kg\n2,19 kg\n3,29 kg\n4,41 kg\n", "x,y\n2,35 kWh\n3,45 kWh\n")
    assert (new.expected.round().tolist(), total_of(new), codes(new.notices)) == ([20, 30], None, ["actuals_unclear"])
