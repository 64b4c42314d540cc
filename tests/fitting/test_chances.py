"""What is concluded of yes/no answers and of counts, against statsmodels, plain counting and simulation."""

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.explanation import about_the_columns
from linreg_gui.wording.method import about_the_errors
from linreg_gui.wording.verdict import verdict_sentences
from tests.helpers import fit_of


def customers(rows=600, seed=0, bend=0.0, height=-1.0, slope=1.2):
    rng = np.random.default_rng(seed)
    calls, plan = rng.normal(40, 12, rows).round(1), rng.choice(["Basic", "Plus"], rows)
    scaled = (calls - 40) / 12
    log_odds = height + slope * scaled + 0.9 * (plan == "Plus") + bend * scaled**2
    return {"Calls": calls, "Plan": plan, "Left": np.where(rng.logistic(size=rows) < log_odds, "yes", "no")}


def oracle_of(data):
    x = sm.add_constant(np.column_stack([data["Calls"], data["Plan"] == "Plus"]))
    return sm.Logit(data["Left"] == "yes", x).fit(disp=0, tol=1e-12)


def findings(fitted):
    return {outcome.check.code: outcome.finding for outcome in checklist(fitted)}


def test_effects_are_average_changes_in_the_chance_with_their_errors():
    data = customers()
    margins = oracle_of(data).get_margeff(dummy=True)
    calls, plan = fit_of(data).analysis.columns.values()
    ours = [calls.effect, plan.gaps[1]]
    assert [effect.value for effect in ours] == pytest.approx(margins.margeff, rel=1e-5)
    assert [effect.error for effect in ours] == pytest.approx(margins.margeff_se, rel=1e-4)


def test_an_effect_is_told_in_points_and_then_as_an_odds_ratio():
    data = customers()
    oracle = oracle_of(data)
    calls, plan = about_the_columns(fit_of(data))
    assert calls.index(f"{1000 * oracle.get_margeff().margeff[0]:.3g} percentage points") < calls.index("odds ratio")
    assert f"The odds ratio for a rise of 10 is {np.exp(10 * oracle.params[1]):.3g} " in calls
    assert f"The odds ratio is {np.exp(oracle.params[2]):.3g} " in plan


def test_the_ranking_is_that_of_chances_from_fits_without_each_row():
    data = customers(150)
    yes, x = data["Left"] == "yes", oracle_of(data).model.exog
    chances = np.array(
        [sm.Logit(np.delete(yes, at), np.delete(x, at, 0)).fit(disp=0).predict(x[at])[0] for at in range(150)]
    )
    ranking = fit_of(data).analysis.ranking
    assert ranking.auc == pytest.approx((chances[yes][:, None] > chances[~yes]).mean(), abs=2e-3)
    assert ranking.log_loss == pytest.approx(-np.log(np.where(yes, chances, 1 - chances)).mean(), rel=2e-3)
    assert ranking.rate_in_top() == pytest.approx(yes[np.argsort(-chances)[:15]].mean())
    picked = chances >= 0.5
    counts = [(picked & yes).sum(), (picked & ~yes).sum(), (~picked & yes).sum(), (~picked & ~yes).sum()]
    made = ranking.decisions(0.5)
    assert [made.right_yes, made.wrong_yes, made.missed_yes, made.right_no] == counts


def test_rows_with_the_same_features_are_a_tie_and_many_levels_of_noise_still_rank_nothing():
    data = customers(2000)
    yes, is_plus = data["Left"] == "yes", (data["Plan"] == "Plus").astype(int)
    gaps = is_plus[yes][:, None] - is_plus[~yes]
    ranking = fit_of(data, "--target", "Left", "--features", "Plan").analysis.ranking
    assert ranking.auc == pytest.approx((np.sign(gaps).mean() + 1) / 2)
    shops = [f"Shop {at}" for at in np.random.default_rng(1).integers(0, 40, 2000)]
    noise = fit_of({"Shop": shops, "Left": data["Left"]}, "--target", "Left", "--features", "Shop")
    assert not noise.analysis.ranking.beats_chance


def test_a_rare_answer_that_ranks_well_is_not_called_useless_and_noise_is():
    said = " ".join(verdict_sentences(fit_of(customers(4000, height=-4.5), "--target", "Left")))
    assert "It ranks new rows" in said and "In the top tenth" in said and "no better" not in said
    noise = customers() | {"Left": customers(seed=1)["Left"]}
    assert "no better than chance" in verdict_sentences(fit_of(noise))[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_true_model_passes_the_checks_that_suit_it_and_has_no_others(seed):
    fitted = fit_of(customers(seed=seed))
    passed = {code for code, finding in findings(fitted).items() if finding.fired is False}
    assert passed == findings(fitted).keys() == {"dependent_rows", "calibration", "overlap", "few_rows"}
    assert not any(CHARTS[name].applies(fitted) for name in ("quantiles", "residuals", "leverage"))
    assert "Excel" not in about_the_errors(fitted)


def test_a_missed_bend_shows_in_the_chances():
    found = findings(fit_of(customers(5000, bend=1.0, height=-2.5)))
    assert found["calibration"].fired and found["calibration"].fixes[0].label == "Add the curve"


def test_a_straight_line_for_a_rare_answer_is_told_that_its_chances_are_off():
    finding = findings(fit_of(customers(8000, height=-6, slope=2.5), "--target", "Left", "--family", "linear"))[
        "calibration"
    ]
    assert finding.fired and [fix.label for fix in finding.fixes] == ["Use logistic regression"]


def test_many_rows_are_too_few_if_hardly_any_said_yes():
    data = customers(500, height=-5)
    finding = findings(fit_of(data, "--target", "Left"))["few_rows"]
    assert finding.fired and f"rarer answer: {(data['Left'] == 'yes').sum()}, for 2 terms" in finding.advice


@pytest.mark.parametrize("height, dispersion", [(0.5, 1), (3, 1), (3, 6)])
def test_the_interval_of_a_count_holds_most_new_rows(height, dispersion):
    rng = np.random.default_rng(3)
    x = rng.uniform(-1, 1, 6000).round(3)
    means = np.exp(height + 0.8 * x)
    counts = rng.poisson(rng.gamma(means / (dispersion - 1), dispersion - 1) if dispersion > 1 else means)
    fitted = fit_of({"x": x[:1000], "Visits": counts[:1000]}, "--family", "poisson")
    predicted = fitted.predict_inputs({0: x[1000:]})
    assert 0.93 < ((predicted.low <= counts[1000:]) & (counts[1000:] <= predicted.high)).mean() < 0.995


def test_a_mistyped_count_is_named_beside_the_count_that_the_others_predict():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 2, 200).round(2)
    counts = rng.poisson(np.exp(2 + x))
    counts[7] = 900
    others = sm.Poisson(np.delete(counts, 7), sm.add_constant(np.delete(x, 7))).fit(disp=0)
    finding = findings(fit_of({"x": x, "Visits": counts}, "--family", "poisson"))["outlier"]
    told = float(finding.advice.split("the other rows predict ")[1].split(". ")[0].rstrip("."))
    assert finding.rows[0] == 7 and told == pytest.approx(others.predict([1, x[7]])[0], rel=0.05)
