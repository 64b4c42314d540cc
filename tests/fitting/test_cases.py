"""Differences between cases, waterfalls and contributions, against statsmodels and brute force."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import special, stats

from linreg_gui.fitting.predicting.cases import features_at, features_of_row
from linreg_gui.fitting.predicting.contributions import contributions, contributors, suggested_contributors
from linreg_gui.fitting.predicting.differences import between
from linreg_gui.fitting.predicting.waterfall import parts_of_prediction
from tests.helpers import fit_of

TV, RADIO, AREA = 0, 1, 2
AREAS = ["East", "North", "West"]
CURVED = ("--target", "y", "--features", "tv", "radio", "area", "--product", "tv", "radio", "--product", "tv", "area")
FORMULA = "tv * radio + tv * area"
FIRST, SECOND = {TV: 2.0, RADIO: 1.0, AREA: 0.0}, {TV: 7.0, RADIO: 3.5, AREA: 1.0}
OPTIONS = {
    "linear": ("--errors", "classical"),
    "log": ("--log-target", "--errors", "classical"),
    "logistic": ("--family", "logistic", "--errors", "classical"),
    "poisson": ("--family", "poisson", "--errors", "classical"),
}
LINKS = {"linear": lambda eta: eta, "log": np.exp, "logistic": special.expit, "poisson": np.exp}


def budgets(family="linear", rows=240):
    rng = np.random.default_rng(3)
    tv, radio, area = rng.uniform(1, 9, rows).round(2), rng.uniform(0, 5, rows).round(2), rng.choice(AREAS, rows)
    eta = -1 + 0.12 * tv + 0.1 * radio + 0.03 * tv * radio + 0.4 * (area == "North")
    targets = {
        "linear": 50 + 10 * eta + rng.normal(0, 1, rows) * tv / 3,
        "log": np.exp(eta + rng.normal(0, 0.3, rows)),
        "logistic": rng.binomial(1, special.expit(eta)),
        "poisson": rng.poisson(np.exp(eta + 1)),
    }
    return {"tv": tv, "radio": radio, "area": area, "y": targets[family]}


def frame_of(point):
    return pd.DataFrame({"tv": [point[TV]], "radio": [point[RADIO]], "area": [AREAS[int(point[AREA])]]})


class Oracle:
    def __init__(self, family, data, **fitting):
        self.frame, self.link, self.smearing = pd.DataFrame(data), LINKS[family], 1.0
        if family in ("linear", "log"):
            self.fit = smf.ols(("np.log(y) ~ " if family == "log" else "y ~ ") + FORMULA, self.frame).fit(**fitting)
            self.critical = stats.t.ppf(0.975, self.fit.df_resid)
        else:
            kind = sm.families.Binomial() if family == "logistic" else sm.families.Poisson()
            self.fit = smf.glm("y ~ " + FORMULA, self.frame, family=kind).fit(tol=1e-13, **fitting)
            self.critical = stats.norm.ppf(0.975)
        if family == "log":
            self.smearing = np.exp(self.fit.resid).mean()

    def x(self, frame):
        tv, radio, north, west = frame.tv, frame.radio, frame.area == "North", frame.area == "West"
        columns = {"Intercept": np.ones(len(frame)), "tv": tv, "radio": radio, "tv:radio": tv * radio}
        columns |= {"area[T.North]": north, "area[T.West]": west}
        columns |= {"tv:area[T.North]": tv * north, "tv:area[T.West]": tv * west}
        return np.column_stack([columns[name] for name in self.fit.params.index]).astype(float)

    def eta(self, frame):
        return self.x(frame) @ self.fit.params.to_numpy()

    def difference(self, after, before):
        """The total, and its standard error by a numerical gradient."""

        def total(params):
            return self.smearing * (self.link(self.x(after) @ params) - self.link(self.x(before) @ params)).sum()

        params = self.fit.params.to_numpy()
        gradient = np.array([(total(params + step) - total(params - step)) / 2e-6 for step in 1e-6 * np.eye(8)])
        return total(params), math.sqrt(gradient @ self.fit.cov_params().to_numpy() @ gradient)

    def shapley_values(self, point):
        """Of η, over every order of the columns."""
        row, names = frame_of(point).iloc[0], ["tv", "radio", "area"]

        def worth(known):
            return self.eta(self.frame.assign(**{name: row[name] for name in known})).mean()

        values = np.zeros(3)
        for order in itertools.permutations(names):
            for at, name in enumerate(order):
                values[names.index(name)] += (worth(order[: at + 1]) - worth(order[:at])) / 6
        return worth(()), values


@pytest.mark.parametrize("errors", ["classical", "hc3"])
def test_a_difference_is_the_contrast_of_statsmodels(errors):
    oracle = Oracle("linear", budgets(), cov_type="HC3" if errors == "hc3" else "nonrobust", use_t=True)
    contrast = oracle.fit.t_test(oracle.x(frame_of(SECOND)) - oracle.x(frame_of(FIRST)))
    estimate = between(fit_of(budgets(), *CURVED, "--errors", errors), FIRST, SECOND).estimate
    expected = [contrast.effect[0], *contrast.conf_int()[0]]
    assert [estimate.value, estimate.low, estimate.high] == pytest.approx(expected)


@pytest.mark.parametrize("family", OPTIONS)
def test_differences_and_contributions_have_the_errors_of_the_delta_method(family):
    fitted, oracle = fit_of(budgets(family), *CURVED, *OPTIONS[family]), Oracle(family, budgets(family))
    if family == "poisson":
        oracle = Oracle(family, budgets(family), scale="X2")
    shares = contributions(fitted, [TV, RADIO])
    by_name = {column.feature.name: column.total for column in shares.columns}
    for difference, after, before in [
        (between(fitted, FIRST, SECOND), frame_of(SECOND), frame_of(FIRST)),
        (by_name["tv"], oracle.frame, oracle.frame.assign(tv=0.0)),
        (by_name["radio"], oracle.frame, oracle.frame.assign(radio=0.0)),
        (shares.together, oracle.frame, oracle.frame.assign(tv=0.0, radio=0.0)),
    ]:
        estimate = difference.estimate
        assert (estimate.value, estimate.error) == pytest.approx(oracle.difference(after, before), rel=1e-5)
        assert estimate.high - estimate.value == pytest.approx(oracle.critical * estimate.error, rel=1e-2)


@pytest.mark.parametrize("options", [("--cluster", "shop"), ("--errors", "time"), ("--errors", "hc3")])
def test_one_unit_more_has_the_interval_of_the_coefficient_under_any_errors(options):
    data = budgets() | {"shop": [f"s{row // 8}" for row in range(240)]}
    fitted = fit_of(data, "--target", "y", "--features", "tv", "radio", *options)
    estimate = between(fitted, {TV: 3, RADIO: 1}, {TV: 4, RADIO: 1}).estimate
    assert (estimate.low, estimate.high) == pytest.approx((fitted.inference.low[1], fitted.inference.high[1]))


def test_drifting_columns_have_an_interval_only_by_their_changes():
    rng = np.random.default_rng(0)
    x = 50 + rng.normal(size=150).cumsum()
    y = 100 + 2 * x + rng.normal(size=150).cumsum()
    fitted = fit_of({"x": x, "y": y}, "--errors", "changes")
    difference, of_changes = between(fitted, {0: 50}, {0: 53}), sm.OLS(np.diff(y), sm.add_constant(np.diff(x))).fit()
    assert difference.estimate.value == pytest.approx(3 * np.polyfit(x, y, 1)[0])
    assert math.isnan(difference.estimate.low)
    assert difference.by_changes.value == pytest.approx(3 * of_changes.params[1])
    assert difference.by_changes.high == pytest.approx(3 * fitted.analysis.columns[0].effect.high)
    (column,) = contributions(fitted, [0]).columns
    assert column.total.by_changes.value == pytest.approx(x.sum() * of_changes.params[1])


@pytest.mark.parametrize("options", [("--penalty", "ridge"), ("--penalty", "lasso"), ("--improve",)])
@pytest.mark.parametrize("family", ["linear", "logistic"])
def test_without_tests_there_are_figures_and_no_intervals(family, options):
    data = budgets(family)
    if family == "linear":
        data["y"] = data["y"] + 3 * (data["tv"] - 5) ** 2
    else:
        data["y"] = np.random.default_rng(0).binomial(1, special.expit(0.4 * (data["tv"] - 5) ** 2 - 2))
    fitted = fit_of(data, "--target", "y", *options)
    assert not fitted.sample.spec.has_tests
    beyond = SECOND | {TV: 12.0}
    first, second = (fitted.predict_point(point).value[0] for point in (FIRST, beyond))
    estimate = between(fitted, FIRST, beyond).estimate
    assert estimate.value == pytest.approx(second - first) and math.isnan(estimate.low)
    parts = parts_of_prediction(fitted, features_at(fitted.sample, beyond))
    assert parts.start + sum(parts.of_columns.values()) == pytest.approx(second)
    inputs = fitted.sample.inputs.values
    without = fitted.predict_inputs(inputs | {TV: np.zeros(240)}).value
    (column,) = contributions(fitted, [TV]).columns
    assert column.total.estimate.value == pytest.approx((fitted.predict_inputs(inputs).value - without).sum())
    assert column.is_held == (options == ("--improve",))


@pytest.mark.parametrize("family", OPTIONS)
def test_the_bars_are_shapley_values_carried_through_the_link(family):
    fitted, oracle = fit_of(budgets(family), *CURVED, *OPTIONS[family]), Oracle(family, budgets(family))
    average, values = oracle.shapley_values(SECOND)
    start, end = oracle.smearing * oracle.link(np.array([average, average + values.sum()]))
    parts = parts_of_prediction(fitted, features_at(fitted.sample, SECOND))
    assert [parts.start, parts.end] == pytest.approx([start, end])
    assert [parts.of_columns[key] for key in (TV, RADIO, AREA)] == pytest.approx(values * (end - start) / values.sum())
    assert parts.start + sum(parts.of_columns.values()) == pytest.approx(fitted.predict_point(SECOND).value[0], 1e-12)


def test_the_bars_depend_neither_on_the_order_of_the_columns_nor_on_how_a_curve_is_written():
    data = budgets()
    as_terms = fit_of(data, "--target", "y", "--features", "tv", "radio", "--degree", 2)
    turned = {name: data[name] for name in ("y", "radio", "tv")}
    formulas = ("--column", "t2=tv*tv", "--column", "r2=radio^2")
    as_formulas = fit_of(turned, "--target", "y", *formulas, "--features", "r2", "t2", "radio", "tv")

    def bars(fitted):
        parts = parts_of_prediction(fitted, features_of_row(fitted, 5))
        return {fitted.sample.table.names[key]: part for key, part in parts.of_columns.items()}

    assert bars(as_formulas) == pytest.approx(bars(as_terms))
    totals = [
        contributions(fitted, [key]).columns[0].total.estimate for fitted, key in ((as_terms, 0), (as_formulas, 2))
    ]
    assert (totals[0].value, totals[0].low) == pytest.approx((totals[1].value, totals[1].low))


def test_a_line_that_is_held_at_a_limit_has_a_bar_for_that():
    fitted = fit_of(budgets("logistic"), "--target", "y", "--features", "tv", "--family", "linear")
    parts = parts_of_prediction(fitted, {TV: np.array([100.0])})
    assert parts.end == 1 and parts.to_limit < 0
    assert parts.start + parts.of_columns[TV] + parts.to_limit == pytest.approx(1)


def test_a_logarithm_is_compared_with_the_lowest_value():
    data = budgets()
    fitted = fit_of(data, "--target", "y", "--features", "tv", "--log", "tv")
    (column,) = contributions(fitted, [TV]).columns
    slope = np.polyfit(np.log(data["tv"]), data["y"], 1)[0]
    assert column.against == data["tv"].min()
    assert column.total.estimate.value == pytest.approx(slope * np.log(data["tv"] / data["tv"].min()).sum())


def test_columns_that_repeat_each_other_have_no_contribution_and_no_sure_bars():
    data = budgets()
    fitted = fit_of(data | {"twice": 2 * data["tv"]}, "--target", "y", "--features", "tv", "radio", "twice")
    radio, tv = contributions(fitted, [TV, RADIO]).columns
    assert not tv.is_determined and math.isnan(tv.total.estimate.value) and radio.total.estimate.low > 0
    assert parts_of_prediction(fitted, features_of_row(fitted, 0)).undetermined == [TV, 4]


def test_counted_rows_contribute_as_their_repeats_would():
    data, counts = budgets(), np.resize([1, 2, 5], 240)
    options = ("--target", "y", "--features", "tv", "radio", "--errors", "classical")
    counted = fit_of(data | {"n": counts}, *options, "--weights", "n", "--weights-are", "counts")
    repeated = fit_of({name: np.repeat(values, counts) for name, values in data.items()}, *options)
    totals = [contributions(fitted, [TV]).columns[0].total.estimate for fitted in (counted, repeated)]
    assert (totals[0].value, totals[0].low) == pytest.approx((totals[1].value, totals[1].low))


def test_over_time_the_rows_of_each_date_are_summed_and_a_price_is_not_suggested():
    data = budgets()
    days, price = (
        np.repeat(np.datetime64("2024-01-01") + np.arange(120), 2),
        np.resize([19.5, 20.25, 21, 22.5, 20], 240),
    )
    columns = {"tv": data["tv"], "price": price, "day": days.astype(str), "y": data["y"]}
    fitted = fit_of(columns, "--target", "y", "--features", "tv", "price", "day", "--time", "day")
    assert [feature.name for feature in contributors(fitted)] == ["tv", "price"]
    assert suggested_contributors(fitted) == [TV]
    (column,) = contributions(fitted, [TV]).columns
    assert column.over_time == pytest.approx(fitted.coefficients[1] * data["tv"].reshape(120, 2).sum(axis=1))
