"""What works for a line, for logistic and Poisson regression: searches, penalties, comparisons and predictions."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.data import edits
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.estimators.candidates import Aim, better_models
from linreg_gui.fitting.estimators.contest import Rank, contest
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.estimators.search import searched
from linreg_gui.fitting.estimators.trials import trial_of, try_fixes
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.predicting.inverse import solve_for, solved_rows
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample import draw_sample
from linreg_gui.fitting.sample.family_choices import family_choices
from linreg_gui.model.design import Design
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.growing_likelihood import GrowingLikelihood
from linreg_gui.model.likelihood.strength import strength_path
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import USE_LOGISTIC, USE_POISSON, AddColumn, PredictAnswer
from linreg_gui.project.model import Model
from linreg_gui.project.spec import SearchKind, WeightKind, Weights
from linreg_gui.wording.contest import about_the_contest
from linreg_gui.wording.predictions import about_solved, prediction_headings
from linreg_gui.wording.searches import about_the_search, offer_sentences
from linreg_gui.wording.sections.explain import conclusions
from linreg_gui.wording.sections.models import models_section
from tests.helpers import as_csv, codes, fit_of, project_of, project_with, refusal_of

ORACLES = {"logistic": sm.families.Binomial(), "poisson": sm.families.Poisson()}
BOTH = pytest.mark.parametrize("family", ORACLES)


def made(family, shape=lambda x: x[:, 0] - x[:, 1], seed=0, rows=800, features=4):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-2, 2, (rows, features)).round(3)
    means = ORACLES[family].link.inverse(shape(x))
    y = rng.binomial(1, means) if family == "logistic" else rng.poisson(means)
    return {f"x{at}": x[:, at] for at in range(features)} | {"y": y}


def arrays(data):
    return np.column_stack(list(data.values())[:-1]), data["y"].astype(float)


def model(data, family, *options):
    project = project_with(as_csv(**data), "--target", "y", "--family", family, *options)
    return fit(project.spec, project.table)


def found_by(kind, data, family):
    project = project_with(as_csv(**data), "--target", "y", "--family", family)
    return searched(draw_sample(project.table, project.spec), kind)


@BOTH
def test_a_growing_fit_is_at_the_maximum_and_its_errors_are_those_of_leaving_out_each_row(family):
    x, y = arrays(made(family, lambda x: x[:, 0] / 2, rows=120, features=2))
    growing = GrowingLikelihood(FAMILIES[family], y, np.ones(len(y)), intercept=True)
    growing.add(growing.new_part(growing.prepared(x.T)))
    x = sm.add_constant(x)
    np.testing.assert_allclose(growing.eta, x @ sm.GLM(y, x, ORACLES[family]).fit().params, atol=1e-5)
    others = [np.arange(len(y)) != row for row in range(15)]
    unseen = [sm.GLM(y[rows], x[rows], ORACLES[family]).fit().predict(x[~rows])[0] for rows in others]
    np.testing.assert_allclose(growing.left_out()[:15], ORACLES[family].resid_dev(y[:15], np.array(unseen)), atol=0.01)


@BOTH
@pytest.mark.parametrize("seed", range(3))
def test_the_search_adds_nothing_to_a_model_that_is_right(family, seed):
    data = made(family, lambda x: 1.5 * x[:, 0] - x[:, 1] - 2, seed)
    assert found_by(SearchKind.IMPROVE, data, family).search is None
    assert list(found_by(SearchKind.SELECT, data, family).features) == [0, 1]


@BOTH
def test_the_search_finds_the_one_product_that_is_there(family):
    spec = found_by(SearchKind.IMPROVE, made(family, lambda x: x[:, 0] + 0.8 * x[:, 1] * x[:, 2]), family)
    assert [term.keys for term in spec.terms[4:]] == [(1, 2)] and spec.family == family


@pytest.mark.parametrize("family", [*ORACLES, "linear"])
def test_the_search_takes_no_logarithm_of_two_answers_or_in_place_of_poisson(family):
    if family == "poisson":
        data = made(family, lambda x: 5 + x[:, 0])
    else:
        data = made("logistic")
        data["y"] = data["y"] * 99 + 1
    assert found_by(SearchKind.IMPROVE, data, family).family == family


def test_the_search_copes_with_separated_answers():
    data = made("logistic", rows=100)
    data["y"] = (data["x0"] > 0).astype(int)
    assert list(found_by(SearchKind.SELECT, data, "logistic").features) == [0]
    assert found_by(SearchKind.IMPROVE, data, "logistic").search is None


def test_a_richer_model_of_a_chance_is_told_by_its_auc_and_in_odds():
    data = made("logistic", lambda x: x[:, 0] + 4 * (x[:, 1] > 0) - 2, rows=1500, features=2)
    (offer,) = (offer for offer in better_models(model(data, "logistic")) if offer.aim == Aim.RICHER)
    fares, step = offer_sentences(offer)
    assert "AUC" in fares and ", the odds of y = 1 change by a factor of " in step
    assert float(step.split()[-1].rstrip(".")) == pytest.approx(np.exp(offer.candidate.fitted.coefficients[3]), 0.01)


def test_switching_the_family_of_a_searched_model_is_not_put_down_to_the_search():
    project = project_with(as_csv(**made("logistic")), "--target", "y", "--family", "linear", "--select")
    fitted = fit(USE_LOGISTIC.edited(project.spec, project.table), project.table)
    assert fitted.sample.spec.before_search.family == "logistic"
    assert not any("logarithm" in line for line in about_the_search(fitted))


@BOTH
@pytest.mark.parametrize("kind", PenaltyKind)
def test_the_penalty_path_and_its_errors_agree_with_statsmodels(family, kind):
    x, y = arrays(made(family, lambda x: (x[:, 0] - x[:, 1]) / 2, rows=200))
    folds = np.arange(len(y)) % 5
    path = strength_path(Design(x, y, True), FAMILIES[family], kind, folds, is_forward=False)

    def penalised(rows, strength):
        scaled = sm.add_constant((x - x[rows].mean(axis=0)) / x[rows].std(axis=0, ddof=1))
        glm = sm.GLM(y[rows], scaled[rows], ORACLES[family])
        strengths, lasso_share = np.array([0, 1, 1, 1, 1]) * strength, 1 if kind == PenaltyKind.LASSO else 0
        return scaled, glm.fit_regularized(alpha=strengths, L1_wt=lasso_share).params

    strength, deviance = path.strengths[10], 0
    np.testing.assert_allclose(path.thetas[10], penalised(folds >= 0, strength)[1][1:], atol=2e-3)
    for unseen in (folds == fold for fold in range(5)):
        scaled, theta = penalised(~unseen, strength)
        deviance += ORACLES[family].deviance(y[unseen], ORACLES[family].link.inverse(scaled[unseen] @ theta))
    assert path.errors[10] == pytest.approx(np.sqrt(deviance / len(y)), rel=1e-3)


@pytest.mark.parametrize("yes", [1, 100])
def test_a_line_is_compared_with_a_logistic_model_in_the_same_units(yes):
    data = made("logistic", lambda x: 3 * x[:, 0] - 4)
    data["y"] = data["y"] * yes
    logistic = model(data, "logistic")
    line = fit(logistic.sample.spec.with_family("linear"), logistic.sample.table)
    for lead in (line, logistic):
        outcome = contest([line, logistic], lead)
        assert [contender.rank for contender in outcome.contenders] == [Rank.WORSE, Rank.BEST]
        assert outcome.contenders[0].error < 2 * outcome.contenders[1].error
    models = [Model(fitted.sample.spec) for fitted in (line, logistic)]
    parts = models_section(models, outcome).parts
    rows = {row[0]: row[1:] for row in (*parts["listing"].rows, *parts["contest"].rows)}
    assert logistic.analysis.ranking.auc in rows["AUC on new rows"]
    assert ("Median miss" in rows) == ("different units" in " ".join(about_the_contest(outcome))) == (yes != 1)


@BOTH
def test_each_group_has_its_own_fit_by_maximum_likelihood(family):
    data = made(family, lambda x: x[:, 0] * np.sign(x[:, 1]), features=2)
    data["x1"] = np.where(data["x1"] > 0, "up", "down")
    groups = compute(project_with(as_csv(**data), "--target", "y", "--family", family, "--by", "x1")).groups
    for place, group in enumerate(groups.groups):
        rows = data["x1"] == group.name
        expected = sm.GLM(data["y"][rows], sm.add_constant(data["x0"][rows]), ORACLES[family]).fit().params
        np.testing.assert_allclose(groups.figures[place, :, 0], expected, rtol=1e-6)
    assert groups.p[1] < 1e-6


def test_the_input_for_a_chance_of_a_half_has_fiellers_interval():
    x, y = arrays(data := made("logistic", lambda x: 2 * x[:, 0] - 1, features=1))
    fitted = model(data, "logistic")
    oracle = sm.GLM(y, sm.add_constant(x), ORACLES["logistic"]).fit(tol=1e-13)
    form = np.outer(oracle.params, oracle.params) - 1.959963984540054**2 * oracle.cov_params()
    solved = solve_for(fitted, {0: 0}, 0, 0.5)
    assert solved.answers == pytest.approx([-oracle.params[0] / oracle.params[1]])
    assert [solved.low, solved.high] == pytest.approx(sorted(np.roots([form[1, 1], 2 * form[0, 1], form[0, 0]])), 1e-5)
    assert "One row" not in about_solved(fitted.sample, fitted.sample.terms.features[0], solved)[0]
    assert not solve_for(fitted, {0: 0}, 0, 1).answers and not solve_for(fitted, {0: 0}, 0, 0).answers


def test_the_inputs_that_could_give_a_count_do_not_depend_on_the_direction():
    data = made("poisson", lambda x: 2 + x[:, 0], features=1)
    rising = solve_for(model(data, "poisson"), {0: 0}, 0, 5)
    falling = solve_for(model(data | {"x0": -data["x0"]}, "poisson"), {0: 0}, 0, 5)
    assert [rising.low, rising.high] == pytest.approx([-falling.high, -falling.low])


def test_a_yes_is_not_solved_for_and_a_blank_gets_only_the_interval_of_its_chance():
    data = made("logistic", features=2, rows=100)
    project = project_with(as_csv(w=np.resize([1, 2], 100), **data) + "1,,1,1\n,1,1,\n", "--target", "y")
    weighted = replace(project.spec.without_columns({0}), weights=Weights(0, WeightKind.RELIABILITY))
    fitted = fit(weighted, project.table)
    assert solved_rows(fitted, 1, 10) == {} and "weight_assumed" not in codes(fitted.notices)
    point = fitted.predict_point({1: 1, 2: 1})
    assert (fitted.predicted_rows.low, fitted.predicted_rows.high) == (point.mean_low, point.mean_high)
    assert prediction_headings(fitted.sample)[1] == "95% interval of the chance, low"


@pytest.mark.parametrize(("answers", "is_flipped"), [((0, 1), False), ((1, 2), False), ((1, 2), True)])
def test_next_periods_look_back_on_the_chance_before(answers, is_flipped):
    wet = np.cumsum(np.random.default_rng(0).random(200) < 0.2) % 2
    days = np.datetime64("2024-01-01") + np.arange(200)
    project = project_with(as_csv(Date=days.astype(str), y=np.take(answers, wet)), "--target", "y")
    project = AddColumn("before", "LAG([y], 1)", "", is_feature=True).edited(project)
    spec = replace(project.spec, terms=(Variable(2),))
    if is_flipped:
        spec = PredictAnswer(1, "1", "2").edited(spec, project.table)
    chances = next_periods(fit(spec, project.table), {}, 3).predictions.value
    intercept, slope = sm.GLM(wet[1:], sm.add_constant(wet[:-1]), ORACLES["logistic"]).fit().params
    expected = [wet[-1]]
    for _ in range(3):
        expected.append(1 / (1 + np.exp(-intercept - slope * expected[-1])))
    np.testing.assert_allclose(1 - chances if is_flipped else chances, expected[1:], rtol=1e-6)


def test_a_line_for_yes_and_no_is_asked_about_until_it_is_chosen():
    project = project_with(as_csv(**made("logistic", rows=50)), "--target", "y")
    saved = fit(replace(project.spec, family="linear"), project.table)
    (notice,) = (notice for notice in saved.notices if notice.code == "line_for_two_answers")
    switched, kept = (fit(fix.edited(saved.sample.spec, project.table), project.table) for fix in notice.fixes)
    assert switched.sample.family.name == "logistic" and (kept.coefficients == saved.coefficients).all()
    asked_for = model(made("logistic", rows=50), "linear")
    assert not any("line_for_two_answers" in codes(fitted.notices) for fitted in (switched, kept, asked_for))


def test_poisson_is_offered_and_tried_where_a_line_gives_negative_counts():
    fitted = fit_of(made("poisson"), "--target", "y")
    assert USE_POISSON in dict(suggestions(fitted)).values()
    try_fixes(fitted)
    assert trial_of(fitted, USE_POISSON).helps
    assert not suggestions(model(made("poisson", lambda x: 4 + x[:, 0] / 9), "linear"))


def test_poisson_is_offered_for_zeros_but_not_for_negative_values():
    data = made("poisson")
    assert refusal_of(fit_of, data, "--target", "y", "--log-target").fixes[0] == USE_POISSON
    assert USE_POISSON not in refusal_of(fit_of, data | {"y": data["y"] - 1}, "--target", "y", "--log-target").fixes


def test_a_feature_with_zeros_is_offered_curves_that_keep_every_row():
    rng = np.random.default_rng(0)
    x, z = rng.poisson(1, 60) * 7.0, rng.normal(size=60)
    y = np.sqrt(x) + rng.normal(size=60)
    project = project_with(as_csv(x=x, z=z, y=y), "--target", "y", "--log", "x", "--product", "x", "z")
    *curves, _ = refusal_of(fit, project.spec, project.table).fixes
    assert [fix.label for fix in curves] == ["Use ln(1 + x)", "Use √(x)"]
    for fix, bent in zip(curves, (np.log1p(x), np.sqrt(x)), strict=True):
        fitted = fit(fix.edited(project.spec, project.table), project.table)
        expected = sm.OLS(y, sm.add_constant(np.column_stack([bent, z, bent * z]))).fit().params
        np.testing.assert_allclose(fitted.coefficients, expected)
        assert fitted.analysis.columns[0].effect.value > 0 and "nan" not in " ".join(conclusions(fitted))
    assert len(refusal_of(fit_of, {"x": x - 1, "y": y}, "--target", "y", "--log", "x").fixes) == 1


@pytest.mark.parametrize(
    ("values", "options", "names"),
    [
        (["no", "yes"], [], ["logistic", "linear_chance"]),
        ([0, 1], [], ["logistic", "linear_chance"]),
        ([1, 2], [], ["logistic", "linear_chance", "linear"]),
        ([0, 1, 9], ["--where", "[y]<9"], ["logistic", "linear_chance"]),
        ([0, 1, 9], [], ["linear", "log", "poisson"]),
        ([-1, 1, 9], [], ["linear"]),
        ([-1, 1, 9], ["--family", "poisson"], ["linear", "poisson"]),
    ],
)
def test_only_the_families_that_suit_the_target_are_choices(values, options, names):
    project = project_with(as_csv(x=np.arange(12) ** 2, y=np.resize(values, 12)), "--target", "y", *options)
    assert family_choices(project.table, project.spec)[0] == names


def test_a_typed_table_is_logistic_for_as_long_as_it_has_two_answers():
    project = project_of("Dose,Cured\n3,0\n9,1\n4,1\n7,0\n12,1\n")
    typed = project.with_model(replace(project.model, spec=replace(project.spec, automatic=True)))
    third = typed.with_table(edits.put_at(typed.table, np.array([4]), 1, ["5"]))
    corrected = third.with_table(edits.put_at(third.table, np.array([4]), 1, ["0"]))
    assert (third.spec.family, corrected.spec.family) == ("linear", "logistic")


def test_the_family_follows_a_target_that_is_a_formula_and_back():
    project = project_with(as_csv(**made("poisson")), "--column", "Any=[y]>0", "--target", "Any", "--features", "x0")
    assert fit(project.spec, project.table).sample.family.name == "logistic"
    assert project.spec.with_target(project.table, 4).family == "linear"
