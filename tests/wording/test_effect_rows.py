"""The sentences and pictures of Explain, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from linreg_gui.fitting.conclusions.effect_curves import MOST_POINTS
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.report import Asked
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.column_rows import column_rows
from linreg_gui.wording.topics import TOPICS
from tests.fitting.test_decisive_rows import BARGAINS, MODEL, houses
from tests.helpers import as_csv, fit_of, flats, log_of, powers_of, product_of, results_of

ROWS = 300
RNG = np.random.default_rng(5)
X = pd.DataFrame(
    {"a": RNG.uniform(1, 9, ROWS).round(3), "b": RNG.normal(0, 1, ROWS).round(3), "g": RNG.choice(list("pqr"), ROWS)}
)
ETA = 0.3 * X.a + 0.5 * X.b + 0.6 * (X.g == "q") - 1.5
NOISE = RNG.normal(0, 0.4, ROWS)


def rows_of(data, *terms, **changes):
    changes.setdefault("errors", ErrorKind.CLASSICAL)
    return {row.name: row for row in column_rows(results_of(as_csv(**data), *terms, **changes).exact)}


def design_at(peer, data, **values):
    data = data.assign(**values)
    a, b, q, r = data.a, data.b, data.g == "q", data.g == "r"
    columns = {"Intercept": np.ones(len(a)), "a": a, "b": b, "g[T.q]": q, "g[T.r]": r, "np.log(a)": np.log(a)}
    columns |= {"I(a ** 2)": a**2, "I(a ** 3)": a**3, "a:b": a * b, "a:g[T.q]": a * q, "a:g[T.r]": a * r}
    return np.column_stack([columns[name] for name in peer.model.exog_names])


def from_average(peer, data, name, values):
    """The test of each value's mean prediction against that of the rows as they are."""
    means = np.array([design_at(peer, data, **{name: value}).mean(axis=0) for value in values])
    return peer.t_test(means - peer.model.exog.mean(axis=0))


def values_of(effect):
    return effect.levels or effect.curve.xs


@pytest.mark.parametrize("errors", [ErrorKind.CLASSICAL, ErrorKind.HC3])
@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("a + b + g", []),
        ("a + I(a**2) + I(a**3) + b + g", [powers_of(0, 2), powers_of(0, 3)]),
        ("a + np.log(a) + b + g", [log_of(0)]),
        ("a + b + g + a:b + a:g", [product_of(0, 1), product_of(0, 2)]),
    ],
)
def test_curves_bands_and_partial_residuals(formula, terms, errors):
    data = X.assign(y=(ETA + NOISE).round(4))
    peer = smf.ols(f"y ~ {formula}", data).fit(cov_type="HC3" if errors == ErrorKind.HC3 else "nonrobust", use_t=True)
    for name, row in rows_of(data, *terms, errors=errors).items():
        curve, test = row.effect.curve, from_average(peer, data, name, values_of(row.effect))
        np.testing.assert_allclose(curve.ys, data.y.mean() + test.effect, atol=1e-8)
        np.testing.assert_allclose(np.c_[curve.lows, curve.highs], data.y.mean() + test.conf_int(), atol=1e-8)
        some = curve.points.rows[:20]
        on_curve = data.y.mean() + from_average(peer, data, name, data[name][some]).effect
        np.testing.assert_allclose(curve.points.ys[:20], on_curve + peer.resid[some], atol=1e-8)


def test_weights_count_in_the_average_row():
    data = X.assign(w=RNG.integers(1, 5, ROWS), y=(ETA + NOISE).round(4))
    fitted = fit_of(data, "--target", "y", "--features", "a", "b", "--weights", "w", "--weights-are", "counts")
    curve = next(row for row in column_rows(fitted) if row.name == "a").effect.curve
    slope = smf.wls("y ~ a + b", data, weights=data.w).fit().params["a"]
    mean_a, mean_y = np.average(data[["a", "y"]], axis=0, weights=data.w)
    np.testing.assert_allclose(curve.ys, mean_y + slope * (curve.xs - mean_a))


@pytest.mark.parametrize("family", ["log", "poisson"])
def test_effects_that_multiply_are_drawn_in_the_targets_units(family):
    if family == "log":
        data = X.assign(y=np.exp(ETA + NOISE).round(5))
        peer = smf.ols("np.log(y) ~ a + b + g", data).fit()
        smearing = np.exp(peer.resid).mean()
    else:
        data = X.assign(y=np.random.default_rng(1).poisson(np.exp(ETA + 1)))
        peer, smearing = smf.glm("y ~ a + b + g", data, family=sm.families.Poisson()).fit(scale="X2", use_t=True), 1
    for name, row in rows_of(data, family=family).items():
        curve, values = row.effect.curve, values_of(row.effect)
        means = [smearing * np.exp(design_at(peer, data, **{name: value}) @ peer.params).mean() for value in values]
        np.testing.assert_allclose(curve.ys, means, rtol=1e-5)
        ends = from_average(peer, data, name, values).conf_int()
        np.testing.assert_allclose(np.log(np.c_[curve.lows, curve.highs] / curve.flat), ends, atol=1e-4)
        own = np.exp(from_average(peer, data, name, data[name][:5]).effect)
        predicted = smearing * np.exp(peer.model.exog[:5] @ peer.params)
        np.testing.assert_allclose(curve.points.ys[:5], curve.flat * own * data.y[:5] / predicted, rtol=1e-5)


def test_a_chance_has_the_band_of_the_delta_method_over_shares():
    data = X.assign(y=(np.random.default_rng(2).random(ROWS) < 1 / (1 + np.exp(-2 * ETA))).astype(int))
    peer = smf.logit("y ~ a + b + g + a:b", data).fit(disp=0)

    def mean_and_gradient(design):
        chances = 1 / (1 + np.exp(-design @ peer.params.to_numpy()))
        return chances.mean(), (chances * (1 - chances)) @ design / ROWS

    rows = rows_of(data, product_of(0, 1), family="logistic")
    for name, row in rows.items():
        curve = row.effect.curve
        for at, value in enumerate(values_of(row.effect)):
            mean, gradient = mean_and_gradient(design_at(peer, data, **{name: value}))
            gradient -= mean_and_gradient(peer.model.exog)[1]
            margin = 1.959964 * np.sqrt(gradient @ peer.cov_params() @ gradient)
            expected = np.clip([mean, mean - margin, mean + margin], 0, 1)
            np.testing.assert_allclose([curve.ys[at], curve.lows[at], curve.highs[at]], expected, atol=1e-5)
    curve = rows["a"].effect.curve
    adjusted = np.interp(data.a, curve.xs, curve.ys) + data.y - peer.predict()
    np.testing.assert_allclose(
        curve.points.ys, adjusted.groupby((data.a.rank() - 0.5) // 30).mean().clip(0, 1), atol=1e-5
    )
    assert "It depends on b." in rows["a"].sentence and "odds" not in rows["g"].sentence


def test_a_straight_line_for_yes_and_no_has_shares_too():
    data = X.assign(y=(ETA + NOISE > 0.2).astype(int))
    effect = rows_of(data, family="linear")["b"].effect
    slope = smf.ols("y ~ a + b + g", data).fit().params["b"]
    np.testing.assert_allclose(
        effect.curve.ys, np.clip(data.y.mean() + slope * (effect.curve.xs - data.b.mean()), 0, 1)
    )
    assert effect.has_shares and len(effect.curve.points.xs) == 10


def test_under_changes_the_line_and_the_points_have_the_sentences_slope():
    rng = np.random.default_rng(3)
    steps = rng.normal(1, 1, 120)
    data = {"x": steps.cumsum().round(3), "y": (8 - 2 * steps + rng.normal(0, 1, 120)).cumsum().round(3)}
    slope = np.polyfit(np.diff(data["x"]), np.diff(data["y"]), 1)[0]
    row = rows_of(data, errors=ErrorKind.CHANGES)["x"]
    curve = row.effect.curve
    assert slope < 0 < np.polyfit(data["x"], data["y"], 1)[0] and "lower" in row.sentence
    np.testing.assert_allclose(curve.ys, slope * curve.xs)
    assert np.polyfit(curve.points.xs, curve.points.ys, 1)[0] == pytest.approx(slope)
    assert row.effect.x_name == "Change in x" and curve.highs[-1] < 0

    curved = rows_of(data, powers_of(0, 2), errors=ErrorKind.CHANGES)["x"].effect.curve
    peer = sm.OLS(np.diff(data["y"]), sm.add_constant(np.diff(np.c_[data["x"], data["x"] ** 2], axis=0))).fit()
    np.testing.assert_allclose(np.diff(curved.ys), np.diff(np.c_[curved.xs, curved.xs**2], axis=0) @ peer.params[1:])
    assert not len(curved.points.xs)


def test_a_column_that_rises_by_even_steps_has_no_effect_in_the_changes():
    data = {"x": np.arange(ROWS) * 2.5, "b": X.b, "y": (ETA + NOISE).cumsum().round(3)}
    fitted = fit_of(data, "--target", "y", "--features", "x", "b", "--errors", "changes")
    row = next(row for row in column_rows(fitted) if row.name == "x")
    assert row.sentence == "The changes from row to row can't show the effect of x." and row.effect is None


def test_a_searched_model_is_drawn_as_it_predicts_and_without_a_band():
    data = X.assign(y=(np.abs(X.a - 4) * 2 + X.a * X.b + NOISE).round(3))
    fitted = fit_of(data, "--target", "y", "--improve")
    effect = next(row for row in column_rows(fitted) if row.name == "a").effect
    values = fitted.sample.values
    means = [fitted.predict_values(values | {0: np.full(ROWS, x)}).value.mean() for x in effect.curve.xs]
    np.testing.assert_allclose(effect.curve.ys, means)
    assert len(fitted.coefficients) > 5 and not effect.has_band


def test_high_powers_of_a_date_keep_their_digits():
    days = np.arange(60)
    data = {"Day": pd.date_range("2024-01-01", periods=60).strftime("%Y-%m-%d"), "y": np.sin(days / 9).round(4)}
    fitted = fit_of(data, "--features", "Day", "--degree", 5, "--errors", "classical")
    curve = column_rows(fitted)[0].effect.curve
    np.testing.assert_allclose(curve.ys, np.polyval(np.polyfit(days, data["y"], 5), curve.xs - curve.xs[0]), atol=1e-7)


@pytest.mark.parametrize("kind", list(PenaltyKind))
def test_a_penalised_fit_has_its_own_slope_and_no_band(kind):
    fitted = results_of(as_csv(**flats(60)), penalty=Penalty(kind, 0.5)).exact
    effect = next(row for row in column_rows(fitted) if row.name == "Area").effect
    assert np.polyfit(effect.curve.xs, effect.curve.ys, 1)[0] == pytest.approx(fitted.coefficients[1])
    assert not effect.has_band and [trace.name for trace in effect.traced(10).series[1].traces] == ["Effect"]


def test_the_sentence_is_short_and_keeps_what_changes_its_meaning():
    rows = rows_of(flats(60) | {"Luck": RNG.normal(0, 1, 60).round(2)}, target=3)
    data = X.assign(y=((X.a - 5) ** 2 + NOISE).round(3))
    assert list(rows)[:3] == ["Area", "Ward", "Age"]
    assert rows["Area"].sentence.count(". ") == 0 and "95%" in " ".join(rows["Area"].details)
    assert "highest for North" in rows["Ward"].sentence
    assert len({row.effect.span for row in rows.values()}) == 1
    turning = rows_of(data, powers_of(0, 2))
    assert turning["a"].sentence == "As a rises, y rises in one part of its range and falls in another."
    assert turning["b"].sentence == "The effect of b can't be told from zero."
    curve = turning["b"].effect.curve
    assert (curve.lows <= curve.flat).all() and (curve.flat <= curve.highs).all()


def test_rows_that_decide_are_named_and_survive_the_thinning():
    rows = column_rows(fit_of(houses(2500), *MODEL))
    assert sum("decide this result" in row.sentence for row in rows) == 1
    points = rows[0].effect.curve.points
    assert len(points.xs) <= MOST_POINTS + len(BARGAINS)
    assert points.rows[rows[0].effect.is_decisive].tolist() == BARGAINS


@pytest.mark.parametrize(("twin", "words"), [(X.a**2, "can't change while"), (2 * X.a, "can't separate")])
def test_a_column_that_cannot_move_alone_has_no_picture(twin, words):
    data = X.assign(twin=twin.round(6), y=(ETA + NOISE).round(4))
    rows = {row.name: row for row in column_rows(fit_of(data, "--target", "y", "--features", "a", "b", "twin"))}
    assert rows["a"].effect is None and words in rows["a"].sentence and rows["b"].effect


def test_of_many_levels_the_commonest_stand_in_the_order_of_their_effects():
    shops = np.r_[np.resize(np.arange(30), 240), np.resize(np.arange(30, 45), 60)]
    data = X[["a"]].assign(shop=[f"s{shop:02}" for shop in shops], y=(X.a + np.sin(shops) * 3 + NOISE).round(3))
    fitted = fit_of(data, "--target", "y", "--features", "a", "shop", "--errors", "classical")
    effect = next(row for row in column_rows(fitted) if row.name == "shop").effect
    peer, points = smf.ols("y ~ a + shop", data).fit(), effect.curve.points
    assert sorted(effect.levels) == [f"s{shop:02}" for shop in range(30)] and (np.diff(effect.curve.ys) > 0).all()
    np.testing.assert_allclose(effect.curve.ys, [peer.predict(data.assign(shop=shop)).mean() for shop in effect.levels])
    assert [effect.levels[round(x)] for x in points.xs] == data.shop[points.rows].tolist()


def test_the_topics_open_with_their_answers():
    data = flats(60)
    results = results_of(as_csv(**data) + "50,,East,\n")

    def answer(asked):
        return TOPICS[asked.topic].answer(results, asked.details)

    explained = answer(Asked("explain"))
    assert "typically off by" in explained.sentences()[0] and len(explained.pictures()) == 3
    lines = {line[0]: line[1:] for line in answer(Asked("descriptives")).parts["descriptives"].rows}
    age = pd.Series(data["Age"])
    assert lines["Age"][:7] == pytest.approx([60, 1, age.mean(), age.std(), age.min(), age.median(), age.max()])
    assert (lines["Ward = East"][0], lines["Ward = East"][-1]) == (21, pytest.approx(21 / 61))
    correlations = answer(Asked("correlations"))
    assert "Price and Area go together most closely" in correlations.sentences()[0]
    assert correlations.parts["correlations"].rows[1][1] == pytest.approx(
        np.corrcoef(data["Area"], data["Price"])[0, 1]
    )
