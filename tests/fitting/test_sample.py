import numpy as np
import pytest

from linreg_gui.data import edits
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.sample import draw_sample
from tests.helpers import as_csv, flats, flats_matrix, powers_of, product_of, project_of, refusal_of
from tests.oracle import digits, exact_fit

DATA, ROWS = flats(), np.arange(30)
PROJECT = project_of(as_csv(**DATA))
TABLE, SPEC, X = PROJECT.table, PROJECT.spec, flats_matrix(DATA)


def assert_is_fit_of(fitted, x, rows):
    y = DATA["Price"][rows]
    coefficients, errors = exact_fit(x[rows], y)
    assert fitted.sample.rows.tolist() == ROWS[rows].tolist()
    assert digits(fitted.coefficients, coefficients) >= 11
    assert digits(fitted.inference.std_errors, errors) >= 10
    np.testing.assert_allclose(fitted.residuals, y - coefficients[0] - x[rows] @ coefficients[1:], atol=1e-8)


@pytest.mark.parametrize("among", [ROWS >= 0, ROWS < 12, ROWS % 5 != 2], ids=["all", "first", "fold"])
def test_a_fit_among_rows_is_the_fit_of_those_rows_alone(among):
    spec = SPEC.with_terms(TABLE, powers_of(0, 2), product_of(0, 1))
    x = np.column_stack([X[:, 0], X[:, 0] ** 2, X[:, 1:], X[:, 0] * X[:, 1]])
    given, sample = among.copy(), draw_sample(TABLE, spec, among=among)
    np.testing.assert_array_equal(sample.block(slice(2, 9)), x[among][2:9])
    assert (sample.spans[0].low, sample.spans[0].high) == (x[among, 0].min(), x[among, 0].max())
    assert_is_fit_of(fit(spec, TABLE, rows=among), x, among)
    assert (among == given).all()


def test_levels_and_their_reference_come_from_the_chosen_rows():
    among = DATA["Ward"] != "East"
    fitted = fit(SPEC, TABLE, rows=among)
    assert fitted.sample.terms.features[2].levels == ("North", "West")
    assert_is_fit_of(fitted, X[:, [0, 1, 3]], among)
    assert (np.isnan(fitted.predict(TABLE).value) == ~among).all()


def test_rows_left_out_or_with_gaps_stay_out_and_other_rows_gaps_do_not_count():
    table = edits.set_left_out(edits.put(edits.put(TABLE, 3, 1, [[""]]), 25, 0, [[""]]), ROWS == 7, True)
    fitted = fit(SPEC, table, rows=ROWS < 20)
    assert_is_fit_of(fitted, X, (ROWS < 20) & (ROWS != 3) & (ROWS != 7))
    assert {key: ROWS[gap].tolist() for key, gap in fitted.sample.gaps.items()} == {1: [3]}


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_chosen_rows_are_refused(count):
    refusal = refusal_of(draw_sample, TABLE, SPEC, among=count > ROWS)
    assert (refusal.code, refusal.params["count"]) == ("too_few_rows", count)


def test_prediction_finds_columns_and_levels_by_name_in_any_order():
    other = project_of("ward,Note,AGE,Area\nWest,p,3,55\nNorth,q,30,81\nWest,r,12,40\nSouth,s,5,60\n").table
    x = np.array([[1, 55, 3, 0, 1], [1, 81, 30, 1, 0], [1, 40, 12, 0, 1], [np.nan] * 5])
    found = fit(SPEC, TABLE).predict(other)
    np.testing.assert_allclose(found.value, x @ exact_fit(X, DATA["Price"])[0], rtol=1e-12)
