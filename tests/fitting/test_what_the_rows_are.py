"""Groups, time, and the question that is asked where the data can't tell."""

import calendar

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import signal

from linreg_gui.data import edits
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Role
from linreg_gui.data.roles import role_of
from linreg_gui.data.roles.places import time_column
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.results import compute
from linreg_gui.project.roles import with_named, with_rows_are
from linreg_gui.project.spec import RowsAre
from linreg_gui.wording.charts.in_order import over_time
from linreg_gui.wording.method import about_the_errors, errors_name
from linreg_gui.wording.rows import what_the_rows_are
from tests.helpers import as_csv, codes, fit_of, project_with

ROWS = 96
MODEL = ("--target", "y", "--features", "x")
X, NOISE, OTHER = np.random.default_rng(1).normal(size=(3, ROWS)).round(3)
WHO = np.repeat(np.arange(12), 8)
MONTHS = pd.date_range("2015-01-01", periods=ROWS, freq="MS").strftime("%Y-%m-%d")


def streaky(shocks, autocorrelation=0.7):
    return signal.lfilter([1], [1, -autocorrelation], shocks).round(3)


SUBJECTS = {"Q7": WHO + 1, "x": X[WHO], "y": 3 * OTHER[WHO] + NOISE}
STREAKS = {"x": streaky(X), "y": streaky(NOISE)}


def finding(fitted):
    return next(outcome.finding for outcome in checklist(fitted) if outcome.check.code == "dependent_rows")


def kind(fitted):
    return fitted.analysis.errors.kind


def features(project):
    return [project.table.names[key] for key in project.spec.features]


def test_numbered_subjects_under_any_heading_are_groups_and_no_feature():
    project = project_with(as_csv(**SUBJECTS))
    assert (features(project), role_of(project.table, project.table.columns[0])) == (["x"], Role.GROUP)
    fitted = compute(project).exact
    assert what_the_rows_are(fitted) == "12 groups by Q7, 8 rows each"
    design = sm.add_constant(SUBJECTS["x"])
    slope = sm.OLS(SUBJECTS["y"], design).fit().params[1]
    without = np.array([sm.OLS(SUBJECTS["y"][who != WHO], design[who != WHO]).fit().params[1] for who in range(12)])
    np.testing.assert_allclose(fitted.inference.std_errors[1], np.sqrt(11 / 12 * ((without - slope) ** 2).sum()))


def test_sorting_the_table_leaves_the_subjects():
    project = project_with(as_csv(**SUBJECTS))
    fitted = compute(project.with_table(edits.sort(project.table, 2, True))).exact
    assert what_the_rows_are(fitted) == "12 groups by Q7, 8 rows each"


@pytest.mark.parametrize("labels", [WHO + 1, WHO + 101, np.array(list("ABCDEFGHIJKL"))[WHO]])
def test_scattered_rows_are_grouped_by_what_holds_a_feature_constant(labels):
    shuffled = pd.DataFrame(SUBJECTS | {"Q7": labels}).sample(frac=1, random_state=0)
    assert kind(fit_of(shuffled, *MODEL)) == "cluster"


def test_numbers_with_gaps_are_groups_if_their_rows_stand_together():
    assert kind(fit_of(SUBJECTS | {"Q7": 300 + WHO**2, "x": X}, *MODEL)) == "cluster"


@pytest.mark.parametrize(("name", "first", "beside"), [("Dose", 1, X[WHO]), ("Heat", 1, WHO**2), ("Heat", 20, WHO > 5)])
def test_an_amount_that_was_tried_several_times_stays_a_feature(name, first, beside):
    assert name in features(project_with(as_csv(**{name: WHO + first, "x": beside * 1.0, "y": WHO + NOISE})))


def test_a_missed_curve_makes_no_groups_of_a_sorted_feature():
    fitted = fit_of({"Heat": WHO + 20, "y": WHO**2 + NOISE}, "--target", "y")
    assert kind(fitted) in ("classical", "hc3")


@pytest.mark.parametrize("arms", [["north", "south", "west"], [1, 2, 3]])
def test_three_groups_are_not_clustered_on_but_offered_as_a_feature(arms):
    project = project_with(as_csv(Arm=np.repeat(arms, 32), x=X, y=np.repeat([0, 5, 2], 32) + X + NOISE), *MODEL)
    fitted = compute(project).exact
    assert (kind(fitted), codes(fitted.notices), finding(fitted).fired) == ("classical", ["few_groups"], True)
    added = compute(project.with_spec(fitted.notices[0].fixes[0].edited(project.spec, project.table))).exact
    assert (len(added.coefficients), list(added.notices), finding(added).fired) == (4, [], False)


def test_three_groups_are_clustered_on_if_that_is_asked_for():
    rows = {"Arm": np.repeat(list("abc"), 32), "x": X, "y": np.repeat([0, 5, 2], 32) + X + NOISE}
    assert what_the_rows_are(fit_of(rows, *MODEL, "--errors", "cluster")) == "3 groups by Arm, 32 rows each"


def test_trees_measured_at_the_same_ages_are_groups_though_a_curve_hides_how_they_differ():
    ages = np.resize(np.arange(16), ROWS)
    fitted = fit_of({"Q7": np.repeat(np.arange(1, 7), 16), "x": ages, "y": ages**2 + NOISE}, *MODEL)
    assert (what_the_rows_are(fitted), list(fitted.notices)) == ("6 groups by Q7, 16 rows each", [])


def test_bands_of_the_target_are_not_offered_as_a_feature():
    rows = pd.DataFrame({"Band": np.where(X + NOISE > 0, "high", "low"), "x": X, "y": X + NOISE})
    assert "few_groups" not in codes(fit_of(rows.sort_values("Band"), *MODEL).notices)


def test_streaks_without_a_time_are_asked_about_and_neither_pass_nor_fail():
    fitted = fit_of(STREAKS)
    assert (kind(fitted), codes(fitted.notices), finding(fitted).fired) == ("time", ["order_unknown"], None)
    assert "time" not in finding(fitted).advice + about_the_errors(fitted) + errors_name(fitted)


def test_unexplained_streaks_widen_nothing_unless_a_feature_has_them_too():
    for x in (X, np.sort(X)):
        fitted = fit_of(STREAKS | {"x": x})
        assert (kind(fitted), codes(fitted.notices)) == ("classical", ["order_unknown"])
        assert "nothing in the residuals" not in about_the_errors(fitted)


@pytest.mark.parametrize(("answer", "errors", "fired"), [("in-order", "time", True), ("separate", "classical", None)])
def test_an_answer_settles_the_errors_and_a_check_that_is_off_has_not_passed(answer, errors, fired):
    fitted = fit_of(STREAKS, "--rows-are", answer)
    assert (kind(fitted), list(fitted.notices), finding(fitted).fired) == (errors, [], fired)
    assert what_the_rows_are(fitted).endswith("as you chose")


def test_the_latest_word_on_the_rows_holds_for_every_model():
    project = project_with(as_csv(**SUBJECTS), "--cluster", "Q7", "--errors", "cluster")
    separate = with_rows_are(project.with_new_model(project.spec, "Second"), RowsAre.SEPARATE)
    assert [model.spec.rows_are for model in separate.models] == [RowsAre.SEPARATE] * 2
    assert compute(separate).exact.analysis.dependence.kind is None
    grouped = with_named(separate, Role.GROUP, 0)
    assert (grouped.spec.rows_are, kind(compute(grouped).exact)) == (None, "cluster")


@pytest.mark.parametrize("target", [X + NOISE, np.where(X + NOISE > 0, "yes", "no")])
def test_a_file_sorted_by_its_target_gives_what_the_unsorted_one_does(target):
    rows = pd.DataFrame({"x": X, "y": target})
    listed, mixed = fit_of(rows.sort_values("y"), *MODEL), fit_of(rows, *MODEL)
    np.testing.assert_allclose(listed.inference.p, mixed.inference.p)
    assert "order_unknown" not in codes(listed.notices)
    assert (finding(listed).fired, what_the_rows_are(listed)) == (False, "")


def test_a_yes_no_answer_does_not_drift():
    answers = np.where(np.arange(ROWS) // 24 % 2, "yes", "no")
    assert kind(fit_of({"Date": MONTHS, "x": X, "y": answers}, *MODEL)) == "time"


@pytest.mark.parametrize(("trend", "errors"), [(0, "classical"), (0.04, "changes")])
def test_a_step_is_one_of_two_trends_only_beside_a_trend(trend, errors):
    after = (np.arange(ROWS) >= 48) * 1
    assert (
        kind(fit_of({"Date": MONTHS, "x": after, "y": 2 * after + trend * np.arange(ROWS) + NOISE}, *MODEL)) == errors
    )


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("Year", 1800 + np.cumsum(np.resize([1, 3, 2, 1, 4], ROWS))),
        ("time", (1949 + np.arange(ROWS) / 12).round(3)),
        ("Time (s)", np.cumsum(np.abs(OTHER) + 0.01).round(3)),
        ("Campaign", 1901 + np.arange(ROWS)),
    ],
)
def test_uneven_years_and_rising_times_order_the_rows(name, times):
    fitted = fit_of({name: times} | STREAKS, *MODEL)
    assert (fitted.analysis.dependence.time.name, kind(fitted), list(fitted.notices)) == (name, "time", [])


def test_a_time_that_was_measured_orders_nothing():
    assert time_column(project_with(as_csv(Time=np.abs(OTHER), **STREAKS)).table) is None


def in_parts(part, per_year, rows=ROWS):
    periods = np.arange(rows)
    parts = {"Year": 2000 + periods // per_year, part: periods % per_year + 1}
    return pd.DataFrame(parts | {name: values[:rows] for name, values in STREAKS.items()})


def in_words(part, names):
    return in_parts(part, len(names)).assign(**{part: np.resize(names, ROWS)})


@pytest.mark.parametrize(
    ("rows", "told", "following"),
    [
        (in_parts("Quarter", 4), "96 quarters in order", ["2024-01-01", "2024-04-01"]),
        (in_parts("Month", 12), "96 months in order", ["2008-01-01", "2008-02-01"]),
        (in_words("Month", list(calendar.month_abbr)[1:]), "96 months in order", ["2008-01-01", "2008-02-01"]),
        (in_words("Quarter", ["Q1", "Q2", "Q3", "Q4"]), "96 quarters in order", ["2024-01-01", "2024-04-01"]),
        (in_parts("Month", 12, 35), "35 months in order", ["2002-12-01", "2003-01-01"]),
        (in_parts("Quarter", 4).rename(columns={"Year": "年度"}), "96 quarters in order", ["2024-04-01", "2024-07-01"]),
    ],
)
def test_a_year_with_its_months_or_quarters_is_one_series(rows, told, following):
    fitted = fit_of(rows.sample(frac=1, random_state=0), *MODEL)
    dated = fit_of(rows[["x", "y"]].assign(Date=MONTHS[: len(rows)]), *MODEL)
    np.testing.assert_allclose(fitted.inference.p, dated.inference.p)
    assert what_the_rows_are(fitted) == told
    assert list(map(date_text, next_periods(fitted, {}, 2).times)) == following
    assert len(set(over_time(fitted).xs)) == len(rows)


@pytest.mark.parametrize("rows", [in_parts("Month", 12), in_words("Month", list(calendar.month_abbr)[1:])])
def test_what_is_offered_for_a_year_and_a_month_can_be_added_and_predicted_ahead(rows):
    project = project_with(as_csv(**rows), *MODEL)
    offers = time_offers(compute(project).sample)
    assert [offer.label for offer in offers] == ["Add a trend", "Add months", "Add the previous value"]
    for offer in offers:
        results = compute(offer.edited(project))
        assert offer.label not in [other.label for other in time_offers(results.sample)]
        assert len(results.sample) >= ROWS - 1
        assert np.isfinite(next_periods(results.exact, {}, 3).predictions.value).all()


@pytest.mark.parametrize("rows", [in_parts("Quarter", 4), in_words("Quarter", ["Q1", "Q2", "Q3", "Q4"])])
@pytest.mark.parametrize("part", ["Year", "Quarter"])
def test_a_row_that_lacks_a_part_of_its_date_follows_no_other(rows, part):
    rows = rows.astype({part: object})
    rows.loc[95, part] = ""
    fitted = fit_of(rows, *MODEL)
    assert (len(fitted.sample), what_the_rows_are(fitted)) == (ROWS, "95 quarters in order")


def test_the_year_and_the_month_of_the_next_periods_go_on():
    rows = in_parts("Month", 12).assign(y=lambda rows: 3 * rows.Year + rows.Month + NOISE / 1000)
    future = next_periods(fit_of(rows, "--target", "y", "--features", "Year", "Month"), {}, 2)
    np.testing.assert_allclose(future.predictions.value, [3 * 2008 + 1, 3 * 2008 + 2], atol=0.01)


def test_errors_follow_each_series_that_two_labels_tell_apart():
    labels = {"Shop": np.repeat(["a", "b"], 48), "Item": np.resize(np.repeat(["p", "q"], 24), ROWS)}
    fitted = fit_of(labels | {"Date": np.tile(MONTHS[:24], 4)} | STREAKS, *MODEL, "Shop", "Item")
    order = fitted.analysis.dependence.order
    assert (kind(fitted), len(order.before), set(order.after - order.before)) == ("time", ROWS - 4, {1})
    assert what_the_rows_are(fitted) == "24 months for each Shop / Item"
