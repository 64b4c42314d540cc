"""What is concluded of yes/no answers and of counts, against statsmodels, plain counting and simulation."""

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.calibration import calibration_of
from linreg_gui.fitting.results import compute
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.coefficients import side_by_side_listing
from linreg_gui.wording.explanation import about_the_columns
from linreg_gui.wording.groups import group_listing
from linreg_gui.wording.method import about_the_errors
from linreg_gui.wording.verdict import verdict_sentences
from tests.helpers import as_csv, fit_of, project_with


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


def by_level(rows, levels, seed, spread=0.0):
    rng = np.random.default_rng(seed)
    codes = rng.integers(0, levels, rows)
    is_yes = rng.logistic(size=rows) < spread * (codes - levels / 2)
    return {"Kind": [f"K{code}" for code in codes], "Left": np.where(is_yes, "yes", "no")}


@pytest.mark.parametrize("seed", range(5))
def test_a_chance_for_each_level_is_calibrated_and_drawn_as_one_share_for_each(seed):
    data = by_level(200, 4, seed, spread=0.6)
    fitted = fit_of(data, "--target", "Left")
    shares = calibration_of(fitted)
    assert findings(fitted)["calibration"].fired is False
    assert len(shares.places) <= 4 and shares.shares == pytest.approx(shares.places)


def test_levels_of_noise_are_seldom_said_to_rank():
    fits = (fit_of(by_level(1000, 5, seed), "--target", "Left") for seed in range(30))
    assert sum("no better than chance" not in verdict_sentences(fitted)[0] for fitted in fits) <= 4


def spending(unit):
    rng = np.random.default_rng(0)
    ads, region = rng.uniform(0, 4, 200).round(2), np.array(["A", "B"] * 99 + ["X"] * 2)
    spend = (rng.random(200) < 0.5) * (region != "X") * rng.gamma(2, 500 * np.exp(0.25 * ads)).round()
    return fit_of({"Ads": ads, "Region": region, "Spend": spend / unit}, "--target", "Spend", "--family", "poisson")


def test_a_level_of_two_zeros_among_many_proves_nothing_in_any_unit():
    plain, in_millions = spending(1), spending(1e6)
    assert plain.analysis.columns[1].p > 0.05
    assert in_millions.coefficients[1:] == pytest.approx(plain.coefficients[1:], rel=1e-6)
    assert in_millions.inference.p[1:] == pytest.approx(plain.inference.p[1:], rel=1e-3)


def test_importance_is_the_share_of_the_deviance_that_a_refit_loses():
    data = customers(slope=4)
    whole = oracle_of(data)
    without = [sm.Logit(whole.model.endog, np.delete(whole.model.exog, at, 1)).fit(disp=0).llf for at in (1, 2)]
    importances = [column.importance for column in fit_of(data).analysis.columns.values()]
    assert importances == pytest.approx((np.array(without) - whole.llf) / whole.llnull)


def test_a_column_of_zeros_and_ones_has_the_difference_of_its_two_chances():
    data = customers()
    data["Plan"] = (data["Plan"] == "Plus").astype(int)
    oracle = sm.Logit(data["Left"] == "yes", sm.add_constant(np.column_stack([data["Calls"], data["Plan"]])))
    effect = fit_of(data, "--target", "Left").analysis.columns[1].effect
    assert effect.value == pytest.approx(oracle.fit(disp=0).get_margeff(dummy=True).margeff[1], rel=1e-5)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("family", ["logistic", "linear"])
def test_a_table_of_counts_keeps_its_effects_under_a_penalty(penalty, family):
    cells = {"Plan": ["A", "A", "B", "B"], "Left": ["yes", "no"] * 2, "N": [300, 100, 120, 480]}
    options = "--target", "Left", "--features", "Plan", "--weights", "N", "--weights-are", "counts", "--family", family
    plain, penalised = fit_of(cells, *options), fit_of(cells, *options, "--penalty", penalty)
    assert penalised.coefficients[1] / plain.coefficients[1] > 0.6
    assert penalised.analysis.ranking.auc == pytest.approx(plain.analysis.ranking.auc)


@pytest.mark.parametrize("yes, no", [("あり", "なし"), ("有", "無"), ("ja", "nein"), ("yes", "no")])
def test_the_chance_is_that_of_the_word_for_yes(yes, no):
    data = customers()
    assert fit_of(data | {"Left": np.where(data["Left"] == "yes", yes, no)}).sample.answers == (no, yes)


def test_separated_answers_are_no_perfect_fit_and_show_no_curve():
    dose = np.random.default_rng(0).uniform(0, 10, 80).round(2)
    for feature in (dose, (dose > 5).astype(int)):
        fitted = fit_of({"Dose": feature, "Cured": np.where(dose > 5, "yes", "no")}, "--target", "Cured")
        assert not fitted.is_perfect and "curve" not in findings(fitted)
    effect = fitted.analysis.columns[0].effect
    assert 0 < effect.low < effect.value < effect.high < 1


def test_overview_and_by_group_give_effects_in_points():
    data = customers()
    overview = side_by_side_listing(compute(project_with(as_csv(**data))).lab)
    place = overview.headings.index("Effect (points)")
    assert place < overview.headings.index("Odds ratio")
    expected = 100 * oracle_of(data).get_margeff(dummy=True).margeff
    assert [row[place] for row in overview.rows[1:]] == pytest.approx(expected, rel=1e-5)
    results = compute(project_with(as_csv(**data), "--by", "Plan"))
    by_group = group_listing(results.sample, results.groups)
    basic = data["Plan"] == "Basic"
    oracle = sm.Logit(data["Left"][basic] == "yes", sm.add_constant(data["Calls"][basic])).fit(disp=0)
    (row,) = (row for row in by_group.rows if row[:2] == ["Basic", "Calls"])
    assert row[by_group.headings.index("Effect (points)")] == pytest.approx(100 * oracle.get_margeff().margeff[0], 1e-5)
