"""What the solver lab says and draws where the cost is not a parabola."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import special

from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.rate_sweep import cliff, sweep_rates
from linreg_gui.fitting.lab.starts import glimpse
from linreg_gui.fitting.results import compute
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import DESCENT, NEWTON, SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.landscape import about_the_view, landscape_heading
from linreg_gui.wording.lesson import lesson
from linreg_gui.wording.questions import QUESTIONS
from linreg_gui.wording.runs import run_fixes, run_name, verdict
from tests.helpers import as_csv, project_with
from tests.landscapes import scaled
from tests.model.test_curved_costs import LOGISTIC, MEANS, POISSON, STANDARD, table

ANSWERS = {question.name: question.answer for question in QUESTIONS}


def lab_for(x, y, family, penalty=None):
    columns = {f"x{number}": column for number, column in enumerate(x.T)}
    project = project_with(as_csv(**columns, y=y), "--target", "y", "--features", *columns, "--family", family.name)
    return compute(project.with_spec(replace(project.spec, penalty=penalty))).lab


def lab_of(family, penalty=None, **shape):
    design = table(family, **shape)
    return lab_for(design.x, design.y, family, penalty)


@pytest.mark.parametrize("family", MEANS)
@pytest.mark.parametrize("kind", [None, *PenaltyKind])
def test_nothing_claims_a_formula(family, kind):
    lab = lab_of(family, kind and Penalty(kind, 0.02))
    bench = Bench(lab)
    assert run_name(lab.model.runs[0], lab.sample.spec).startswith("Exact ")
    assert ANSWERS["methods"](bench).headline.startswith("No single normal equation")
    assert ("has corners" in ANSWERS["newton"](bench).headline) == (kind == PenaltyKind.LASSO)
    said = str([(chapter.title, chapter.parts) for chapter in lesson(lab)])
    assert "no closed form" in said and "one go" not in said and "squared" not in said


@pytest.mark.parametrize("family", MEANS)
def test_the_cliff_parts_the_runs_that_settle_from_those_that_dont(family):
    lab = lab_of(family)
    limit = cliff(sweep_rates(Bench(lab), STANDARD).runs)
    assert lab.made(SolverSettings(DESCENT, rate=0.9 * limit)).is_finished
    beyond = lab.made(SolverSettings(DESCENT, rate=1.1 * limit))
    assert ("swinging back and forth" if family is LOGISTIC else "blew up") in verdict(lab, beyond)
    assert lab.made(run_fixes(beyond, lab)[0].settings).is_finished


@pytest.mark.parametrize("is_dependent", [False, True])
@pytest.mark.parametrize("family", MEANS)
def test_contours_join_equal_values_of_the_real_cost(family, is_dependent):
    design = table(family)
    x = np.column_stack([design.x, 2 * design.x[:, 0]]) if is_dependent else design.x
    lab = lab_for(x, design.y, family)
    landscape = lab.landscape(STANDARD, (1, 2))
    ring = landscape.contour(0.6)
    if is_dependent:
        ring[0] = 1
    thetas = landscape.surface.minimum + (ring - landscape.minimum[:, None]).T @ landscape.directions
    mean, y = MEANS[family](thetas @ scaled(x).T), design.y
    costs = special.kl_div(y, mean) + (special.kl_div(1 - y, 1 - mean) if family is LOGISTIC else 0)
    np.testing.assert_allclose(costs.mean(axis=1) - lab.minimum_cost, 0.6**2 / 2, rtol=0.02)


@pytest.mark.parametrize(("family", "y"), [(LOGISTIC, [0, 1] * 10), (POISSON, [0, 3, 0, 5] * 5)])
def test_separated_rows_are_never_said_to_have_a_minimum(family, y):
    lab = lab_for(np.column_stack([np.arange(20) % 2, np.arange(20) ** 2]), np.array(y), family)
    descent = lab.featured[1]
    assert "no minimum" in verdict(lab, descent) and "Firth" in verdict(lab, lab.run) and not run_fixes(descent, lab)
    for name in ("methods", "newton", "scalings", "rates", "stopping", "solvers"):
        assert "no minimum" in ANSWERS[name](Bench(lab)).headline
    assert all("without a bottom" in landscape_heading(lab.landscape(kind, (1, 2))) for kind in ScalingKind)
    assert "it has no minimum" in str([chapter.parts for chapter in lesson(lab)])


def test_a_long_table_says_where_it_uses_a_sample():
    lab = lab_of(LOGISTIC, rows=12_000)
    assert "5,000 of your 12,000 rows" in ANSWERS["newton"](Bench(lab)).reasons[-1]
    assert "5,000 of the 12,000 rows" in about_the_view(lab.landscape(STANDARD, (1, 2)))
    assert glimpse(lab, SolverSettings(NEWTON, start=(1.0,)), seconds=60).status == Status.RUNNING
