"""Tables on which the plain rules would say something false."""

import numpy as np
import pytest

from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.estimators.contest import compare_models
from linreg_gui.fitting.results import compute
from linreg_gui.project.roles import with_rows_are
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.explanation import about_the_columns
from linreg_gui.wording.verdict import ranking
from tests.helpers import as_csv, codes, fit_of, flats, project_with

RNG = np.random.default_rng(0)
X, NOISE, OTHER = RNG.normal(size=(3, 120)).round(3)


def finding(fitted, code):
    return next(one.finding for one in checklist(fitted) if one.check.code == code)


def test_a_category_that_stands_in_for_the_intercept_is_tested_by_its_differences():
    data = {"shop": np.resize(["a", "b"], 120), "x": X, "y": 100 + 3 * X + NOISE}
    fits = fit_of(data), fit_of(data, "--no-intercept")
    with_one, without = ([(one.p, one.importance) for one in fit.analysis.columns.values()] for fit in fits)
    np.testing.assert_allclose(without, with_one)
    assert ranking(fits[1]) == "Most important: x."


def test_things_that_merely_have_a_year_do_not_drift():
    year = RNG.integers(2010, 2024, 120)
    km = 10 * (2024 - year) + 20 * X
    fitted = fit_of({"year": year, "km": km, "y": 500 - km + 20 * NOISE}, "--target", "y", "--features", "km")
    assert fitted.analysis.dependence.kind is None


def test_a_file_listed_group_by_group_has_groups_and_no_drift():
    fitted = fit_of(
        {"area": np.repeat(["n", "s", "w"], 40), "x": X, "y": np.repeat([0, 9, 4], 40) + X + NOISE}, "--features", "x"
    )
    assert (fitted.analysis.errors.kind, codes(fitted.notices)) == (ErrorKind.CLASSICAL, ["few_groups"])
    assert finding(fitted, "dependent_rows").fixes[0].label == "Add area"


def test_an_order_that_was_only_assumed_is_named_and_can_be_denied():
    project = project_with(as_csv(x=X, y=X + np.cumsum(NOISE)))
    found = finding(compute(project).exact, "dependent_rows")
    assert "how the rows are ordered" in found.advice
    denied = compute(with_rows_are(project, found.fixes[1].answer)).exact
    assert (denied.analysis.dependence.kind, denied.analysis.validation.scheme) == (None, "rows")


def test_blanks_make_no_groups_of_a_label():
    garage = np.where(np.arange(120) % 7 < 1, "", np.resize(["a", "b", "c"], 120))
    fitted = fit_of({"garage": garage, "x": X, "y": X + NOISE + 3 * (garage == "a")}, "--features", "x")
    assert fitted.analysis.dependence.kind is None


def test_numbered_subjects_are_no_feature():
    project = project_with(as_csv(Patient=np.repeat(np.arange(1, 13), 10), x=X, y=X + NOISE))
    assert [project.table.names[key] for key in project.spec.keys] == ["x", "y"]


def test_a_typo_in_a_feature_is_not_blamed_on_the_target():
    data = flats(40)
    data["Area"][7] *= 20
    found = finding(fit_of(data), "outlier")
    assert f"Area is {data['Area'][7]}" in found.advice.replace(",", "") and (
        found.fixes[0].row,
        found.fixes[0].key,
    ) == (7, 0)


def test_ten_noes_prove_nothing_where_yes_is_rare():
    fitted = fit_of(
        {"g": ["a"] * 190 + ["b"] * 10, "y": ["no"] * 9 + ["yes", *["no"] * 15] * 11 + ["no"] * 15},
        "--target",
        "y",
        "--errors",
        "auto",
    )
    assert fitted.inference.p[1] > 0.3


def test_noise_that_cannot_be_tested_is_not_ranked():
    assert not ranking(fit_of({f"x{at}": RNG.normal(size=6) for at in range(9)})).startswith("Most")


def test_a_category_that_is_the_target_is_a_leak():
    assert "leak" in codes(
        fit_of({"x": X, "state": np.where(NOISE > 0, "paid", "open"), "y": 1 * (NOISE > 0)}, "--target", "y").notices
    )


def test_a_valley_has_no_average_slope():
    (text,) = about_the_columns(fit_of({"x": X, "y": (X - 0.3) ** 2 + NOISE / 9}, "--degree", 2))
    assert "rises in one part of its range and falls in another" in text and "on average" not in text


@pytest.mark.parametrize("seed", range(3))
def test_the_search_does_not_take_groups_or_a_walk_for_curves(seed):
    rng = np.random.default_rng(seed)
    group, t = np.repeat(np.arange(30), 20), np.arange(120)
    a, b, own = rng.normal(size=(3, 30)).round(3)[:, group]
    grouped = {"g": [f"G{one}" for one in group], "a": a, "b": b, "y": 2 * a + b + 2 * own + rng.normal(size=600) / 2}
    assert len(fit_of(grouped, "--cluster", "g", "--features", "a", "b", "--improve").coefficients) <= 4
    walk = {"t": t, "x": X, "y": 100 + t + 3 * X + np.cumsum(rng.normal(0, 2, 120))}
    assert len(fit_of(walk, "--time", "t", "--features", "t", "x", "--improve").coefficients) <= 4


def test_a_searched_model_goes_on_growing_in_time():
    t = np.arange(1, 73)
    fitted = fit_of(
        {"month": t, "y": 100 + t + t**2 / 15 + NOISE[:72]}, "--time", "month", "--features", "month", "--improve"
    )
    assert fitted.predict_point({0: 84}).value[0] == pytest.approx(100 + 84 + 84**2 / 15, rel=0.03)
    assert fitted.analysis.validation.scheme == "forward"


def test_a_searched_model_that_was_spoilt_loses_its_rank():
    project = project_with(as_csv(a=X, b=OTHER, y=X + 3 * X * OTHER + NOISE), "--improve")
    spoilt = project.with_new_model(project.spec.without_terms(project.spec.terms[-1]), "Spoilt")
    found = compare_models(spoilt, compute(spoilt).exact)[1]
    assert [one.rank for one in found.contenders] == ["best", "worse"]


def test_the_column_that_matters_is_described_wherever_it_stands(monkeypatch):
    monkeypatch.setattr("linreg_gui.wording.explanation.MOST_DESCRIBED", 1)
    assert about_the_columns(fit_of({"noise": OTHER, "x": X, "y": 9 * X + NOISE}))[0].startswith("As x rises")


@pytest.mark.parametrize("shops", [1, 3])
@pytest.mark.parametrize("blanks", [[0], [17], [5, 6, 59]])
def test_a_few_blank_dates_leave_the_order_in_time(shops, blanks):
    rng = np.random.default_rng(1)
    month, shop = np.divmod(rng.permutation(60 * shops), shops)
    dates = [f"{2020 + one // 12}-{one % 12 + 1}-1" for one in month]
    data = {
        "Shop": np.array([*"ABC"])[shop],
        "x": month + rng.normal(0, 5, len(month)),
        "y": month + rng.normal(0, 5, len(month)),
    }
    whole, patchy = (
        fit_of({"Date": own} | data, "--target", "y", "--features", "x")
        for own in (dates, ["" if at in blanks else one for at, one in enumerate(dates)])
    )
    assert len(patchy.sample) == len(whole.sample)
    for fitted in (whole, patchy):
        order = fitted.analysis.dependence.order
        assert (order.column.name, order.series and order.series.name) == ("Date", "Shop" if shops > 1 else None)
        assert (month[order.after] > month[order.before]).all()
    assert patchy.analysis.dependence.kind == whole.analysis.dependence.kind
    assert patchy.analysis.dependence.kind is not None
    assert len(order.before) == len(month) - shops - len(blanks)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_logarithm_of_huge_values_is_described():
    powers = np.arange(10, 300, 10)
    fitted = fit_of(
        {"x": [f"1e{power}" for power in powers], "y": powers + powers % 7}, "--features", "x", "--log", "x"
    )
    assert fitted.coefficients[1] == pytest.approx(np.polyfit(powers * np.log(10), powers + powers % 7, 1)[0])
    assert "inf" not in (words := " ".join(about_the_columns(fitted))) and "x" in words
