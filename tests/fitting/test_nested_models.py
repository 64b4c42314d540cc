"""The table of nested models, against statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.shared_rows import with_steps_on_shared_rows
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.steps import with_steps
from linreg_gui.wording.topics import TOPICS
from tests.helpers import as_csv, product_of, project_with

ROWS = 200
RNG = np.random.default_rng(7)
A, B, C, D = RNG.normal(size=(4, ROWS)).round(3)
ETA = 0.5 * A + 0.15 * B + 0.1 * C + 0.1 * D
Y = (ETA + RNG.normal(size=ROWS)).round(3)
YES = (RNG.random(ROWS) < 1 / (1 + np.exp(-ETA))).astype(int)
COUNT = RNG.poisson(np.exp(1 + ETA))
WEIGHTS = RNG.integers(1, 5, ROWS)
STEPS = {0: 0, 1: 1, 2: 1, 3: 2}
DESIGNS = [sm.add_constant(np.column_stack([A, B, C, D][:count])) for count in (1, 3, 4)]


def project_of(y=Y, *options, **changed):
    text = as_csv(**{"a": A, "b": B, "c": C, "d": D, "w": WEIGHTS, "y": y} | changed)
    return project_with(text, "--target", "y", "--features", *"abcd", *options)


def answer(project, **details):
    section = TOPICS["models"].answer(compute(project), details)
    return section, {row[0]: [value for value in row[1:] if value != ""] for row in section.parts["listing"].rows}


def with_changed(project, place, **changes):
    model = project.models[place]
    return project.with_model(replace(model, spec=replace(model.spec, **changes)))


def test_coefficients_and_the_f_test_of_each_step():
    project = with_steps(project_of(Y, "--errors", "classical"), STEPS)
    section, table = answer(project)
    peers = [sm.OLS(Y, x).fit() for x in DESIGNS]
    assert table["a"] == pytest.approx([f for peer in peers for f in (peer.params[1], peer.bse[1], peer.pvalues[1])])
    assert table["Adjusted R²"] == pytest.approx([peer.rsquared_adj for peer in peers])
    assert table["Change in R²"] == pytest.approx(np.diff([peer.rsquared for peer in peers]))
    changes = zip(*(table[f"{figure} of the change"] for figure in ("F", "p", "df")), strict=True)
    np.testing.assert_allclose(list(changes), [peers[at].compare_f_test(peers[at - 1]) for at in (1, 2)])
    assert table["Compared with"] == ["Model 1", "Model 2"] and table["Rows used (n)"] == [ROWS] * 3
    assert section.sentences()[0].startswith(f"The coefficient of a is {peers[0].params[1]:.3f} in Model 1")
    assert answer(project, intervals=True)[1]["d"][1:3] == pytest.approx(peers[2].conf_int()[4])


def test_weighted_steps():
    _, table = answer(
        with_steps(project_of(Y, "--errors", "classical", "--weights", "w", "--weights-are", "reliability"), STEPS)
    )
    peers = [sm.WLS(Y, x, WEIGHTS).fit() for x in DESIGNS]
    assert table["p of the change"] == pytest.approx([peers[at].compare_f_test(peers[at - 1])[1] for at in (1, 2)])


def test_robust_errors_get_walds_test():
    _, table = answer(with_steps(project_of(Y, "--errors", "hc3"), STEPS))
    middle, full = (sm.OLS(Y, x).fit(cov_type="HC3", use_t=True) for x in DESIGNS[1:])
    wald, degrees = middle.wald_test(np.eye(4)[2:], use_f=False, scalar=True).statistic, middle.df_resid
    as_hotelling = stats.f.sf(wald * (degrees - 1) / (2 * degrees), 2, degrees - 1)
    assert table["p of the change"] == pytest.approx([as_hotelling, full.pvalues[4]])
    assert "F of the change" not in table


def test_logistic_steps_get_the_likelihood_ratio():
    _, table = answer(with_steps(project_of(YES, "--family", "logistic"), STEPS))
    peers = [sm.Logit(YES, x).fit(disp=0) for x in DESIGNS]
    ratios = 2 * np.diff([peer.llf for peer in peers])
    assert table["Deviance"] == pytest.approx([-2 * peer.llf for peer in peers])
    assert table["Likelihood ratio χ²"] == pytest.approx(ratios)
    assert table["p of the change"] == pytest.approx(stats.chi2.sf(ratios, [2, 1]))
    assert table["Change in deviance explained"] == pytest.approx(np.diff([peer.prsquared for peer in peers]))
    assert "Adjusted R²" not in table


def test_poisson_steps_have_their_deviance_and_a_test_that_agrees_with_the_coefficients():
    _, table = answer(with_steps(project_of(COUNT, "--family", "poisson"), STEPS))
    peers = [sm.GLM(COUNT, x, sm.families.Poisson()).fit() for x in DESIGNS]
    assert table["Deviance"] == pytest.approx([peer.deviance for peer in peers])
    assert table["p of the change"][1] == pytest.approx(table["d"][2])


@pytest.mark.parametrize(("gap", "is_text"), [("", False), ("n/a", False), ("12..5", False), ("", True), (" ", True)])
def test_models_on_different_rows_get_no_test_until_they_share_them(gap, is_text):
    is_known = np.arange(ROWS) % 40 > 0
    written = np.where(D > 0, "up", "down") if is_text else D.astype(str)
    project = project_of(Y, "--errors", "classical", d=np.where(is_known, written, gap))
    section, table = answer(stepped := with_steps(project, STEPS))
    assert table["Compared with"] == ["Model 1"]
    ((fix,),) = (message.fixes for message in section.parts["rows"].messages)
    section, table = answer(fix.edited(stepped))
    assert fix.edited(stepped).models == with_steps_on_shared_rows(project, STEPS).models
    smaller = DESIGNS[1][is_known]
    larger = np.column_stack([smaller, (D > 0 if is_text else D)[is_known]])
    peer = sm.OLS(Y[is_known], larger).fit().compare_f_test(sm.OLS(Y[is_known], smaller).fit())
    assert table["p of the change"][1] == pytest.approx(peer[1])
    assert section.parts["rows"] is None and table["Rows used (n)"] == [fix.rows] * 3 == [is_known.sum()] * 3


def test_models_that_are_not_nested_or_are_penalised_get_no_test():
    project = with_steps(project_of(), {0: 0, 1: 1})
    assert "p of the change" in answer(project)[1]
    ridge = Penalty(PenaltyKind.RIDGE, 1.0)
    for changes in ({"terms": project_of().spec.terms[3:]}, {"intercept": False}, {"penalty": ridge}):
        assert "p of the change" not in answer(with_changed(project, 0, **changes))[1]


def test_a_step_that_only_repeats_a_column_has_no_test():
    section, table = answer(with_steps(project_of(d=A + B), STEPS))
    assert table["df of the change"][1] == 0 and np.isnan(table["p of the change"][1])
    assert "no test is possible" in " ".join(section.sentences())


def test_a_product_enters_with_its_last_column_and_its_factor_is_not_followed():
    project = project_of()
    project = with_steps(project.with_spec(project.spec.with_terms(project.table, product_of(0, 3))), STEPS)
    assert [len(model.spec.terms) for model in project.models] == [1, 3, 5]
    assert "The coefficient of" not in " ".join(answer(project)[0].sentences())
