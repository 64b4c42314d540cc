"""Actual against expected for a model that looks back on its target."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data.table import LeftOut
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.predicting.row_choice import RowsFrom, chosen_rows
from linreg_gui.fitting.predicting.table_rows import predicted_column
from linreg_gui.fitting.predicting.totals import total_of
from linreg_gui.wording.live import PredictedListing
from linreg_gui.wording.sections.new_rows import new_rows_section
from tests.helpers import as_csv, project_of, project_with

FITTED, NEW = 120, 60
ALL = FITTED + NEW
PREVIOUS = "LAG([y], 1, [date])"


def series(random, persistence=0.8, saving=0.0):
    x, y = random.normal(size=ALL + 50), random.normal(size=ALL + 50)
    for at in range(1, len(y)):
        y[at] += 20 + x[at] + persistence * y[at - 1]
    is_later = np.arange(ALL) >= FITTED
    dates = (np.datetime64("2016-01-01") + np.arange(ALL)).astype(str)
    return {"date": dates, "x": x[-ALL:], "y": y[-ALL:] - saving * is_later, "later": is_later.astype(int)}


def project_for(columns, formula=PREVIOUS):
    model = "--column", f"before={formula}", "--target", "y", "--features", "x", "before", "--where", "[later]=0"
    return project_with(as_csv(**columns), *model)


def outside_filter(project):
    return chosen_rows(fit(project.spec, project.table), None, RowsFrom.OUTSIDE_FILTER)


def fed_forward(columns):
    x, y = columns["x"], columns["y"].copy()
    theta = np.linalg.lstsq(np.column_stack([np.ones(FITTED - 1), x[1:FITTED], y[: FITTED - 1]]), y[1:FITTED])[0]
    for at in range(FITTED, ALL):
        y[at] = theta @ [1, x[at], y[at - 1]]
    return y[FITTED:]


def from_file(columns, first):
    project = project_for({name: values[:FITTED] for name, values in columns.items()})
    fitted = fit(project.spec, project.table)
    table = project_of(as_csv(**{name: values[first:] for name, values in columns.items()})).table
    return predict_file(fitted, read_like_fitted(fitted.sample, table))


def test_a_lasting_saving_is_not_hidden():
    columns = series(np.random.default_rng(0), saving=10)
    chosen, expected = outside_filter(project_for(columns)), fed_forward(columns)
    assert chosen.new.expected == pytest.approx(expected)
    without_saving = outside_filter(project_for(series(np.random.default_rng(0)))).total
    assert chosen.total.difference - without_saving.difference == pytest.approx(-10 * NEW)
    assert predicted_column(chosen.new.fitted)[FITTED:] == pytest.approx(expected)
    assert chosen.new.fitted.predict_point(chosen.new.point(9)).value == pytest.approx(expected[9])
    assert vars(total_of(from_file(columns, FITTED))) == pytest.approx(vars(chosen.total), rel=1e-4)


def test_the_sheet_has_the_same_figures_and_no_formulas_for_one_step():
    columns = series(np.random.default_rng(0), saving=10)
    listing = new_rows_section(outside_filter(project_for(columns)), np.arange(NEW), is_live=True).parts["rows"]
    assert not isinstance(listing, PredictedListing)
    assert [row[listing.headings.index("Expected")] for row in listing.rows] == pytest.approx(fed_forward(columns))


def test_a_row_that_is_left_out_does_not_give_its_result_away():
    columns = series(np.random.default_rng(0), saving=10)
    project = project_for(columns)
    left_out = project.table.left_out.copy()
    left_out[FITTED + 5] = LeftOut.BY_USER
    chosen = outside_filter(project.with_table(replace(project.table, left_out=left_out)))
    assert chosen.new.expected == pytest.approx(np.delete(fed_forward(columns), 5))


def test_rows_that_cannot_build_on_predictions_get_no_total():
    columns = series(np.random.default_rng(0), saving=10)
    assert total_of(from_file(columns, FITTED + 10)) is None
    chosen = outside_filter(project_for({name: np.delete(values, FITTED + 9) for name, values in columns.items()}))
    section = new_rows_section(chosen, np.arange(NEW - 1))
    assert chosen.total is None and section.parts["running_total"] is None
    assert section.sentences()[0].startswith("No total is given: through before")


def test_an_error_carries_over_through_every_lag_of_a_formula():
    formula = "LAG([y], 2, [date]) + 0.5 * LAG([y], 3, [date])"
    new = outside_filter(project_for(series(np.random.default_rng(0)), formula)).new
    persistence = 1.5 * new.fitted.coefficients[2]
    slope = (persistence + (2 + 3 * persistence) / len(new.sample)) / 1.5
    passes_on = slope * (np.eye(NEW, k=-2) + 0.5 * np.eye(NEW, k=-3))
    gains = np.linalg.inv(np.eye(NEW) - passes_on).sum(axis=0)
    # The third row reads one prediction only, which takes its whole allowance for bias.
    assert new.carry_over.gains(np.ones(NEW))[1:] == pytest.approx(gains[1:], rel=1e-4)


def errors_persist(random):
    columns, x = series(random, 0.85), random.normal(size=ALL)
    return columns | {"x": x, "y": columns["y"] + 3 * x}


@pytest.mark.parametrize("kind", [series, errors_persist])
def test_the_interval_holds_and_is_not_needlessly_wide(kind):
    random = np.random.default_rng(1)
    totals = [outside_filter(project_for(kind(random))).total for _ in range(60)]
    misses = np.array([abs(total.difference) / (total.high - total.difference) for total in totals])
    assert (misses <= 1).mean() >= 0.85
    assert (misses > 1 / 3).mean() >= 0.15
