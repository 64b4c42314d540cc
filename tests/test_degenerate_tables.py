"""Tiny, tied and perfectly fitted tables under random options. Each is answered or refused, and nothing else."""

import os
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from statsmodels.genmod.families import Binomial, Poisson
from statsmodels.genmod.generalized_linear_model import GLM

from linreg_gui.base.notices import Refusal
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.summary import summary_json
from linreg_gui.fitting.estimators.trials import try_fixes
from linreg_gui.fitting.lab.default_pair import default_pair
from linreg_gui.fitting.predicting.cases import case_at
from linreg_gui.fitting.results import compute
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.report import Asked, Report
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.questions import QUESTIONS
from linreg_gui.wording.report.chapters import report_section
from linreg_gui.wording.topics import cases, columns, model
from linreg_gui.wording.topics.predicting import backwards_question, future_question
from linreg_gui.wording.verdict import doubts
from tests.helpers import as_csv, project_with

FIRST, COUNT = map(int, os.environ.get("LINREG_DEGENERATE_TABLES", "0 30").split())
_SHARE_WITH_A_LAB_QUESTION = 0.1


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def table_and_family(rng):
    rows = pick(rng, 2, 3, 4, 5, 7, 12, 30)
    steps = np.arange(rows)
    a = pick(rng, steps * 1.5 + 1, rng.integers(0, 2, rows), rng.uniform(1, 9, rows).round(2), 10.0 ** (steps % 9))
    b = pick(rng, 2 * a, np.ones(rows), (steps == 0) * 1, rng.integers(0, 50, rows), a + rng.normal(0, 1e-9, rows))
    family = pick(rng, "linear", "logistic", "poisson")
    y = {
        "linear": pick(rng, 3 * a + 1, rng.uniform(1, 9, rows), np.full(rows, 4), 1 + 1e9 * (steps == 1)),
        "logistic": pick(rng, a > np.median(a), steps == 0, rng.random(rows) < 0.5) * 1,
        "poisson": pick(rng, rng.poisson(2, rows), (steps == rows - 1) * 900, 2**steps, np.full(rows, 3)),
    }[family].tolist()
    if rng.random() < 0.3:
        y[-1] = ""
    days = np.datetime64("2024-01-01") + pick(rng, steps, steps // 2, 31 * steps)
    group = np.array(list("pqr"))[pick(rng, steps % 2, steps % 3, np.minimum(steps, 1))]
    return as_csv(Day=days.astype(str), Group=group, a=a, b=b, w=rng.integers(0, 4, rows), y=y), family


def options_for(rng, family):
    features = [name for name in ("Day", "Group", "a", "b") if rng.random() < 0.5] or ["a"]
    options = ["--target", "y", "--family", family]
    if rng.random() < 0.2:
        options += ["--column", f"Before={pick(rng, 'LAG([y],1,[Day])', 'LN(LAG([y],1,[Day]))')}"]
        features.append("Before")
    options += ["--features", *features, "--solver", pick(rng, *ITERATIVE), "--scaling", pick(rng, *ScalingKind)]
    extras = (
        ["--no-intercept"],
        ["--degree", 2],
        ["--log-target"] if family == "linear" else [],
        ["--weights", "w", "--weights-are", pick(rng, "counts", "reliability")],
        ["--penalty", pick(rng, "ridge", "lasso")],
        pick(rng, ["--cluster", "Group"], ["--errors", "hc3"], ["--time", "Day", "--errors", "time"]),
        ["--by", "Group"],
        [pick(rng, "--select", "--improve")],
    )
    return [*options, "--max-iterations", 30, *(part for extra in extras if rng.random() < 0.17 for part in extra)]


def questions_for(rng, results):
    sample = results.sample
    case, key = case_at(results.exact, "Typical", sample.typical_point), pick(rng, *sample.inputs.features)
    questions = [
        *(Asked(topic.name) for topic in (columns.EXPLAIN, model.OVER_TIME, model.PENALTY, columns.CORRELATIONS)),
        Asked(model.CHECK.name, {"chart": pick(rng, *CHARTS)}),
        Asked(model.RANKING.name, {"target": sample.target.key, "threshold": 0.5}),
        cases.ask_what_if(case),
        cases.ask_why_of_row(sample, len(sample.table) - 1),
        cases.ask_contributions([key]),
        backwards_question(sample, key, float(sample.actual.mean()), sample.typical_point),
        future_question(3, "", {}),
    ]
    if rng.random() < _SHARE_WITH_A_LAB_QUESTION:
        questions.append(Asked(model.LAB_QUESTION.name, {"name": pick(rng, *QUESTIONS).name}))
    return tuple(asked.as_stored() for asked in questions)


@pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))
def test_every_answer_can_be_written(seed, tmp_path):
    rng = np.random.default_rng(seed)
    table, family = table_and_family(rng)
    try:
        results = compute(project_with(table, *options_for(rng, family)))
    except Refusal as refusal:
        assert refusal.notice.code != "bad_arguments" and refusal.notice.text
        return
    try_fixes(results.exact)
    results = results.for_project(replace(results.project, report=Report(questions_for(rng, results))))
    assert plain_text(results, None) and "NaN" not in summary_json(results, None)
    assert all(doubt.headline for doubt in doubts(results)) and list(report_section(results))
    if results.sample.terms.unknowns > 1:
        results.lab.landscape(pick(rng, *ScalingKind), default_pair(results.sample.terms))
    with suppress(Refusal):
        WORKBOOK.write(Inputs(results), tmp_path / "book.xlsx")


@pytest.mark.parametrize("degree", [8, 10])
@pytest.mark.parametrize(("family", "oracle"), [("logistic", Binomial), ("poisson", Poisson)])
def test_descent_knows_the_minimum_of_a_polynomial_whose_scaled_terms_cancel(family, oracle, degree):
    steps, rng = np.arange(72), np.random.default_rng(0)
    y = rng.integers(0, 2 if family == "logistic" else 9, 72)
    table = as_csv(Day=(np.datetime64("2020-01-01") + 30 * steps).astype(str), y=y)
    options = "--target", "y", "--family", family, "--features", "Day", "--degree", degree
    lab = compute(project_with(table, *options, "--solver", "gd", "--max-iterations", 5)).lab
    best = GLM(y, np.polynomial.chebyshev.chebvander(steps / 35.5 - 1, degree), oracle()).fit()
    landscape = lab.landscape(ScalingKind.STANDARD, default_pair(lab.sample.terms))
    assert landscape.surface.minimum_cost == pytest.approx(best.deviance / 2 / 72)
    assert np.isfinite(lab.rates("gd", ScalingKind.STANDARD).stable)
