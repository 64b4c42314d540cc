"""The total of actual minus expected: known answers, and how often its interval holds."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.predicting.table_rows import predict_table_rows, rows_outside_filter
from linreg_gui.fitting.predicting.totals import total_of
from tests.helpers import as_csv, project_of, project_with

FITTED, NEW, TABLES = 120, 40, 60
ALL = FITTED + NEW


def months(count):
    return [f"{2000 + at // 12}-{at % 12 + 1:02}-01" for at in range(count)]


def streaks(random, rho, count=ALL):
    errors = random.normal(size=count)
    for at in range(1, count):
        errors[at] += rho * errors[at - 1]
    return errors


def outside_filter(columns, *options, fitted_rows=FITTED):
    later = (np.arange(len(columns["y"])) >= fitted_rows).astype(int)
    text = as_csv(**columns, later=later)
    project = project_with(text, "--target", "y", "--features", "x", "--where", "[later]=0", *options)
    fitted = fit(project.spec, project.table)
    return predict_table_rows(fitted, rows_outside_filter(fitted.sample))


def weights_of_errors(x):
    design = np.column_stack([np.ones(ALL), x])
    old, new = design[:FITTED], design[FITTED:]
    hat = old @ np.linalg.pinv(old)
    return np.append(-new.sum(axis=0) @ np.linalg.pinv(old), np.ones(NEW)), np.eye(FITTED) - hat


@pytest.mark.parametrize("is_dated", [False, True])
def test_the_interval_is_that_of_the_formula_with_whole_matrices(is_dated):
    random = np.random.default_rng(1)
    x = random.normal(size=ALL)
    y = 2 * x + streaks(random, 0.6 * is_dated)
    weights, leftover = weights_of_errors(x)
    residuals, rho = leftover @ y[:FITTED], 0.0
    if is_dated:
        r = residuals[1:] @ residuals[:-1] / (residuals @ residuals)
        rho = r + (2 + 3 * r) / FITTED
    correlations = rho ** np.abs(np.subtract.outer(np.arange(ALL), np.arange(ALL)))
    variance = residuals @ residuals / np.trace(leftover @ correlations[:FITTED, :FITTED])
    margin = stats.t.ppf(0.975, FITTED - 2) * np.sqrt(variance * weights @ correlations @ weights)
    dates = {"date": months(ALL)} if is_dated else {}
    total = total_of(outside_filter({"x": x, "y": y, **dates}))
    assert (total.rows, total.difference) == (NEW, pytest.approx(weights @ y))
    assert total.high - total.difference == pytest.approx(margin, rel=1e-6)


def test_a_row_with_a_count_is_as_many_rows():
    random = np.random.default_rng(2)
    x, counts = random.normal(size=ALL), random.integers(1, 4, ALL)
    y, options = x + random.normal(size=ALL), ("--errors", "classical")
    counted = outside_filter({"x": x, "y": y, "n": counts}, "--weights", "n", "--weights-are", "counts", *options)
    repeated = {"x": np.repeat(x, counts), "y": np.repeat(y, counts)}
    expected = total_of(outside_filter(repeated, *options, fitted_rows=counts[:FITTED].sum()))
    assert vars(total_of(counted)) == pytest.approx(vars(replace(expected, rows=NEW)))


def test_another_file_has_the_total_of_the_same_rows_outside_the_filter():
    random = np.random.default_rng(3)
    x = random.normal(size=ALL)
    columns = {"date": months(ALL), "x": x, "y": x + streaks(random, 0.7)}
    new = outside_filter(columns)
    backwards = project_of(as_csv(**{name: values[: FITTED - 1 : -1] for name, values in columns.items()})).table
    from_file = predict_file(new.fitted, read_like_fitted(new.sample, backwards))
    assert vars(total_of(from_file)) == pytest.approx(vars(total_of(new)))


def separate(random, x):
    return {"y": x + random.normal(size=ALL)}, ()


def in_time(random, x):
    return {"y": x + streaks(random, 0.7), "date": months(ALL)}, ()


def drifting(random, x):
    return {"y": x + streaks(random, 1), "date": months(ALL)}, ()


def several_series(random, x):
    errors = np.column_stack([streaks(random, 0.7, ALL // 4) for _ in range(4)]).ravel()
    return {"y": x + errors, "date": np.repeat(months(ALL // 4), 4), "shop": np.resize(list("ABCD"), ALL)}, ()


def in_groups(random, x, groups):
    errors = random.normal(size=ALL)[groups] + random.normal(size=ALL)
    return {"y": x + errors, "shop": [f"Shop {group}" for group in groups]}, ("--cluster", "shop")


def new_groups(random, x):
    return in_groups(random, x, np.arange(ALL) // 8)


def same_groups(random, x):
    return in_groups(random, x, np.arange(ALL) % 20)


def uneven(random, x):
    return {"y": x + random.normal(size=ALL) * np.exp(0.6 * x)}, ()


def reliability(random, x):
    weights = np.append(random.uniform(0.5, 8, FITTED), random.uniform(0.2, 1, NEW))
    errors = random.normal(size=ALL) / np.sqrt(weights)
    return {"y": x + errors, "w": weights}, ("--weights", "w", "--weights-are", "reliability")


def survey(random, x):
    columns = {"y": x + random.normal(size=ALL), "w": random.lognormal(size=ALL)}
    return columns, ("--weights", "w", "--weights-are", "survey")


def logarithm(random, x):
    return {"y": np.exp(x / 2 + random.normal(0, 0.5, ALL))}, ("--log-target",)


def logistic(random, x):
    return {"y": np.where(random.logistic(size=ALL) < x - 1, "Yes", "No")}, ()


def logistic_in_groups(random, x):
    groups = np.arange(ALL) // 8
    y = np.where(random.logistic(size=ALL) < x - 1 + 1.5 * random.normal(size=ALL)[groups], "Yes", "No")
    return {"y": y, "shop": [f"Shop {group}" for group in groups]}, ("--cluster", "shop")


def overdispersed_counts(random, x):
    return {"y": random.poisson(np.exp(1 + x / 2) * random.gamma(4, 1 / 4, ALL))}, ("--family", "poisson")


def ridge(random, x):
    return separate(random, x)[0], ("--penalty", "ridge", "--strength", 0.3)


def lasso(random, x):
    return separate(random, x)[0], ("--penalty", "lasso", "--strength", 0.3)


KINDS = [
    separate,
    in_time,
    drifting,
    several_series,
    new_groups,
    same_groups,
    uneven,
    reliability,
    survey,
    logarithm,
    logistic,
    logistic_in_groups,
    overdispersed_counts,
    ridge,
    lasso,
]


def misses_in_margins(kind, tables):
    """The new rows lie higher than the fitted ones, so that the doubt about the slope counts."""
    random, misses = np.random.default_rng(0), []
    for _ in range(tables):
        x = random.normal(size=ALL) + 0.7 * (np.arange(ALL) >= FITTED)
        columns, options = kind(random, x)
        total = total_of(outside_filter({"x": x, **columns}, *options))
        misses.append(abs(total.difference) / (total.high - total.difference))
    return np.array(misses)


@pytest.mark.parametrize("kind", KINDS)
def test_the_interval_holds_and_is_not_needlessly_wide(kind):
    misses = misses_in_margins(kind, TABLES)
    assert (misses <= 1).mean() >= 0.85
    assert (misses > 0.5).mean() >= 0.15
