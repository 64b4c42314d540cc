"""Advice is tried before it is given, and models are compared fairly."""

import json
import re

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.cli.command import main
from linreg_gui.fitting.estimators import trials
from linreg_gui.fitting.estimators.candidates import Aim, Offer
from linreg_gui.fitting.estimators.contest import compare_models, contest
from linreg_gui.fitting.estimators.trials import tried_fixes, try_fixes
from linreg_gui.fitting.results import compute
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import USE_LOG_TARGET, AsCategories, SpecEdit
from linreg_gui.wording.advice import advice_lines, advised_checklist
from linreg_gui.wording.explanation import about_the_columns
from linreg_gui.wording.searches import about_the_search, offer_sentences
from linreg_gui.wording.sections.models import models_section
from linreg_gui.wording.verdict import about_new_rows, doubts
from tests.helpers import as_csv, fit_of, project_with


def zigzag(rows=240):
    """The dose has an effect that no low power follows."""
    rng = np.random.default_rng(0)
    dose, x = rng.integers(1, 7, rows), rng.uniform(0, 10, rows).round(2)
    effect = np.array([0, 9, 30, 12, 25, 2])[dose - 1]
    return {"x": x, "dose": dose, "y": (50 + x + effect + rng.normal(size=rows)).round(2)}


def fan(rows=400):
    """A straight line whose scatter grows, so that a logarithm looks right and predicts worse."""
    rng = np.random.default_rng(1)
    x = rng.uniform(1, 50, rows).round(2)
    return {"x": x, "y": (10 * x * (1 + 0.08 * rng.normal(size=rows))).round(2)}


def left_out_misses(y, *columns):
    return sm.OLS(y, sm.add_constant(np.column_stack(columns))).fit().get_influence().resid_press


def rms(values):
    return np.sqrt(np.mean(values**2))


def json_of(data, folder, capsys, *options):
    (folder / "table.csv").write_text(as_csv(**data))
    main(["fit", str(folder / "table.csv"), "--json", *options])
    return json.loads(capsys.readouterr().out)


def models_table(project):
    section = models_section(*compare_models(project, compute(project).exact))
    rows = [*section.parts["listing"].rows, *section.parts["contest"].rows]
    return {row[0]: [value for value in row[1:] if value != ""] for row in rows}, " ".join(section.sentences())


def test_the_fix_that_helps_most_leads_with_its_true_gain():
    results = compute(project_with(as_csv(**(data := zigzag()))))
    assert not any(isinstance(fix, SpecEdit) for fix in doubts(results)[0].fixes)
    try_fixes(results.exact)
    levels = [data["dose"] == dose for dose in range(2, 7)]
    plain, cured = (rms(left_out_misses(data["y"], data["x"], *dose)) for dose in ([data["dose"]], levels))
    fix, trial = tried_fixes(results.exact)[0]
    assert isinstance(fix, AsCategories) and trial.change == pytest.approx(cured / plain - 1)
    assert doubts(results)[0].fixes[0] == fix
    assert f"lowers the error on new rows by {100 * (1 - cured / plain):.0f}%." in doubts(results)[0].headline


def test_a_fix_that_harms_is_named_but_not_offered():
    try_fixes(fitted := fit_of(fan()))
    (spread,) = (outcome for outcome in advised_checklist(fitted) if outcome.check.code == "spread")
    assert spread.finding.fixes and USE_LOG_TARGET not in spread.finding.fixes
    assert "“Predict its logarithm” raises the error" in spread.finding.advice
    assert any(line.startswith("“Predict its logarithm” raises the error") for line in advice_lines(fitted))


def test_a_fix_that_adds_a_column_is_tried_and_leaves_the_table_alone():
    months = np.arange("2015-01", "2023-01", dtype="datetime64[M]").astype("datetime64[D]").astype(str)
    rng = np.random.default_rng(2)
    price = rng.uniform(1, 9, len(months)).round(2)
    sales = 100 - price + 20 * np.sin(np.arange(len(months)) * np.pi / 6) + rng.normal(size=len(months))
    try_fixes(fitted := fit_of({"date": months, "price": price, "sales": sales.round(2)}))
    fix, trial = tried_fixes(fitted)[0]
    assert fix.label == "Add months" and trial.change < -0.8 and len(fitted.sample.table.columns) == 3


def test_a_large_table_is_tried_on_a_part_and_not_on_the_command_line(monkeypatch, tmp_path, capsys):
    data = zigzag(2000)
    whole = json_of(data, tmp_path, capsys)["advice"][0]
    monkeypatch.setattr(trials, "_MOST_ROWS", 500)
    try_fixes(fitted := fit_of(data))
    assert tried_fixes(fitted)[0][1].change == pytest.approx(whole["error_change"], abs=0.02)
    assert json_of(data, tmp_path, capsys)["advice"] is None


def test_the_median_miss_stands_beside_the_error(tmp_path, capsys):
    answer = json_of(data := fan(), tmp_path, capsys)
    median = np.median(np.abs(left_out_misses(data["y"], data["x"])))
    assert answer["median_error"] == pytest.approx(median)
    assert f"(half are within {median:.3g})" in answer["explanation"][0]


def test_the_median_miss_counts_a_row_as_often_as_its_weight():
    data = fan(41) | {"n": np.resize([1, 7, 2, 1], 41)}
    validation = fit_of(data, "--target", "y", "--weights", "n", "--weights-are", "survey").analysis.validation
    assert validation.median == np.median(np.repeat(np.abs(validation.errors), data["n"]))


@pytest.mark.parametrize("blanks", [0, 30])
def test_a_model_has_the_same_error_among_others_as_alone(blanks):
    data = zigzag()
    data["x"] = np.where(np.arange(240) < blanks, "", data["x"].astype(str))
    project = project_with(as_csv(**data))
    project = project.with_new_model(project.spec.without_columns({0}), "Small")
    alone = [fit_of(data, "--features", *names).analysis.validation.error for names in (["x", "dose"], ["dose"])]
    table, _ = models_table(project)
    assert table["Error on new rows"] == pytest.approx(alone)
    assert ("Behind the best, on the same rows" in table) == bool(blanks)


def test_compared_models_share_the_most_cautious_errors():
    rng = np.random.default_rng(3)
    a, b = rng.normal(size=(2, 300)).round(3)
    y = (0.1 * a + 6 * b + rng.normal(size=300) * np.exp(0.6 * b)).round(3)
    project = project_with(as_csv(a=a, b=b, y=y))
    project = project.with_new_model(project.spec.without_columns({1}), "Small")
    assert compute(project).exact.analysis.errors.kind == "classical"
    table, words = models_table(project)
    peers = [sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC3", use_t=True) for x in (np.column_stack([a, b]), a)]
    assert table["a"][2::3] == pytest.approx([peer.pvalues[1] for peer in peers])
    assert table["Standard errors"] == ["HC3"] * 2 and "Robust to uneven spread (HC3)" in words and "For Small" in words


def test_a_model_that_has_the_groups_as_a_column_is_clustered_beside_one_that_lacks_them():
    rng = np.random.default_rng(4)
    shop, x = np.repeat(np.arange(12), 10), rng.normal(size=120).round(3)
    y = (0.2 * x + 3 * rng.normal(size=12)[shop] + rng.normal(size=120)).round(3)
    project = project_with(as_csv(shop=[f"s{at}" for at in shop], x=x, y=y), "--features", "shop", "x")
    table, _ = models_table(project.with_new_model(project.spec.without_columns({0}), "Small"))
    assert table["Standard errors"] == ["Clustered"] * 2 and np.isfinite(table["x"][2::3]).all()


def test_a_large_difference_that_rests_on_few_rows_is_no_tie():
    rng = np.random.default_rng(5)
    x, rare = rng.normal(size=100).round(3), np.where(np.arange(100) % 45 == 0, 1, 0)
    data = {"x": x, "rare": rare, "y": (3 * x + 12 * rare + rng.normal(size=100)).round(3)}
    project = project_with(as_csv(**data), "--features", "x")
    plain = compute(project).exact
    richer = compute(project.with_spec(project_with(as_csv(**data)).spec)).exact
    old, new = contest([plain, richer], plain).contenders
    assert old.error > 1.5 * new.error and (old.rank, new.rank) == ("perhaps_worse", "perhaps_best")
    assert offer_sentences(Offer(Aim.RICHER, old, new))[0].endswith("better, but perhaps by chance.")


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_a_power_law_and_follows_it_beyond_the_data(seed):
    rng = np.random.default_rng(seed)
    width, height = np.exp(rng.normal(2, 0.5, (2, 35))).round(2)
    volume = (width**2 * height * np.exp(rng.normal(0, 0.1, 35))).round(2)
    fitted = fit_of({"width": width, "height": height, "volume": volume}, "--improve")
    peer = sm.OLS(np.log(volume), sm.add_constant(np.log(np.column_stack([width, height])))).fit()
    np.testing.assert_allclose(fitted.coefficients, peer.params)
    rise = f"As width rises by 10%, volume tends to be {100 * (1.1 ** peer.params[1] - 1):.3g}% higher."
    assert rise in " ".join(about_the_columns(fitted))
    assert about_the_search(fitted)[1:] == ["New terms: ln(width), ln(height)."]
    assert fitted.predict_point({0: 50, 1: 8}).value[0] == pytest.approx(50**2 * 8, rel=0.2)


@pytest.mark.parametrize("seed", range(4))
def test_a_product_is_worded_by_the_rows_that_it_affects(seed):
    rng = np.random.default_rng(seed)
    smoker, weight = rng.random(900) < 0.7, np.resize(np.arange(21, 41), 900)
    cost = 20 * smoker * (weight > 30) + 2 * smoker * weight + rng.normal(size=900)
    data = {"smoker": np.where(smoker, "yes", "no"), "weight": weight, "cost": cost.round(2)}
    said = {"yes": [], "no": []}
    for line in about_the_search(fit_of(data, "--improve")):
        amount = float(re.search(r"[+−][\d.]+(?=\.$)", line)[0].replace("−", "-"))
        said[re.search(r"smoker = (\w+)", line)[1]].append(amount)
    assert sorted(said["yes"]) == pytest.approx([2, 20], rel=0.05)
    assert np.abs(said["no"]).max() < 0.1


def test_a_search_that_finds_nothing_says_so(tmp_path, capsys):
    x = np.random.default_rng(6).normal(size=(2, 80)).round(3)
    answer = json_of({"x": x[0], "y": 5 * x[0] + x[1]}, tmp_path, capsys, "--improve")
    assert "search_found_nothing" in [notice["code"] for notice in answer["notices"]]


def test_a_searched_model_that_is_worse_than_its_start_says_so():
    x = np.random.default_rng(7).normal(size=(4, 200)).round(3)
    project = project_with(as_csv(a=x[0], b=x[1], c=x[2], y=5 * x[0] + x[1] + x[3]), "--select")
    spoilt = compute(project.with_spec(project.spec.without_columns({1}))).exact
    assert "larger than that of the model that the search began with" in about_the_search(spoilt)[0]


def test_many_rows_are_never_too_few():
    rng = np.random.default_rng(8)
    days = np.arange("2020-01-01", 200, dtype="datetime64[D]").astype(str)
    x, walk = rng.normal(size=200).round(3), rng.normal(size=200).cumsum().round(3)
    late_step = {"day": days, "x": x, "y": np.where(np.arange(200) < 170, 0, 1)}
    new_levels = {"day": days, "batch": [f"b{at // 20}" for at in range(200)], "y": walk}
    assert "later rows no better than chance" in about_new_rows(fit_of(late_step, "--target", "y", "--features", "x"))
    assert "too few rows" not in about_new_rows(fit_of(new_levels, "--target", "y", "--features", "batch"))


def test_a_wild_row_is_named_before_a_small_gain():
    data = zigzag()
    data["y"][7] += 400
    try_fixes(fitted := fit_of(data))
    first, *others = (outcome for outcome in advised_checklist(fitted) if outcome.finding.fired)
    assert tried_fixes(fitted)[0][1].helps and others
    assert first.check.code == "outlier"


def test_compared_models_that_drift_give_the_slope_of_the_changes_with_its_p():
    x, drift = np.random.default_rng(9).normal(size=(2, 150)).cumsum(axis=1).round(3)
    days = np.arange("2020-01-01", 150, dtype="datetime64[D]").astype(str)
    y = (2 * x + 3 * drift).round(3)
    table, _ = models_table(project_with(as_csv(day=days, x=x, y=y), "--features", "x"))
    assert table["Changes in x"][0] == pytest.approx(np.polyfit(np.diff(x), np.diff(y), 1)[0])
    assert table["Changes in x"][2] < 0.001 and len(table["x"]) == 1


def test_a_few_rows_on_a_line_are_no_power_law():
    assert list(project_with("x,y\n1,2\n2,5\n4,7\n9,20\n", "--improve").spec.terms) == [Variable(0)]
