"""The coefficients as listings: in full, beside a run's, and ahead of their tests."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.errors import Changes
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.separation import SEPARATED, SEPARATED_ZEROS
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.model.inference import Inference
from linreg_gui.model.run import DESCENT, Run
from linreg_gui.wording.families import family_words
from linreg_gui.wording.listing import (
    Agreeing,
    Listing,
    Measured,
    Probability,
    Ratio,
    Statistic,
    Value,
    is_absent,
    measured,
)
from linreg_gui.wording.odds import points_columns
from linreg_gui.wording.runs import (
    STATUS_NAMES,
    solver_name,
)
from linreg_gui.wording.terms import term_names


def coefficient_listing(results: Results, with_classical: bool = False) -> Listing:
    """Inference only for a run that reached the answer; any other says so in its heading."""
    fitted, inference = results.fitted, results.fitted.inference
    changes = results.exact.analysis.errors.changes
    columns: dict[str, Sequence[Value]] = {tr("Term"): term_names(fitted.sample.terms)}
    if inference is None:
        status = tr(STATUS_NAMES[results.lab.run.status])
        columns[tr("Coefficient ({status}: not the final answer)", status=status)] = fitted.coefficients.tolist()
    elif changes:
        columns[tr("Coefficient")] = measured(fitted.coefficients, inference.std_errors)
        columns |= _scale_free_columns(fitted, inference)
    else:
        errors = inference.std_errors
        columns |= {
            tr("Coefficient"): measured(fitted.coefficients, errors),
            tr("Std. error"): measured(errors, errors),
            **_test_statistic_column(fitted, inference),
            tr("p"): [Probability(p) for p in inference.p.tolist()],
            tr("95% low"): measured(inference.low, errors),
            tr("95% high"): measured(inference.high, errors),
            **_ratio_columns(fitted, inference),
            **_scale_free_columns(fitted, inference),
        }
    if with_classical and (classical := fitted.classical) and differs_from_excel(fitted):
        columns[tr("Std. error as in Excel")] = measured(classical.std_errors, classical.std_errors)
        columns[tr("p as in Excel")] = [Probability(p) for p in classical.p.tolist()]
    if inference and changes:
        columns |= _columns_of_changes(changes, inference)
    if not results.sample.spec.has_tests:
        columns = {name: values for name, values in columns.items() if not all(map(is_absent, values))}
    headings, ratio_name = list(columns), family_words(fitted.sample).ratio_name()
    fold = headings.index(ratio_name) if ratio_name in columns and results.sample.spec.has_tests else None
    return Listing(tr("Coefficients"), headings, list(zip(*columns.values(), strict=True)), fold=fold)


def differs_from_excel(fitted: Fitted) -> bool:
    """Whether Excel's own regression would give the same fit with other standard errors."""
    return fitted.sample.family.is_quadratic and fitted.classical is not fitted.inference


def _test_statistic_column(fitted: Fitted, inference: Inference) -> dict[str, Sequence[Value]]:
    """Where the answers are separated, p comes from the likelihood, and no such quotient would agree with it."""
    if any(notice.kind in (SEPARATED, SEPARATED_ZEROS) for notice in fitted.notices):
        return {}
    covariances = fitted.analysis.errors.covariances
    is_normal = bool(covariances) and all(math.isinf(covariance.degrees) for covariance in covariances)
    return {tr("z") if is_normal else tr("t"): list(map(Statistic, inference.t))}


def _ratio_columns(fitted: Fitted, inference: Inference) -> dict[str, Sequence[Value]]:
    name = family_words(fitted.sample).ratio_name()
    if not name:
        return {}
    with np.errstate(over="ignore"):
        ratios = np.exp([fitted.coefficients, inference.low, inference.high])
    if fitted.sample.terms.intercept:
        # It compares nothing.
        ratios[:, 0] = np.nan
    headings = name, tr("Ratio, 95% low"), tr("Ratio, 95% high")
    return {
        heading: list(map(_ratio, values, inference.std_errors.tolist()))
        for heading, values in zip(headings, ratios.tolist(), strict=True)
    }


def _ratio(ratio: float, error_of_logarithm: float) -> Value:
    """However unsure it is, it keeps two digits."""
    if not error_of_logarithm > 0:
        return Ratio(ratio)
    return Measured(ratio, ratio * min(error_of_logarithm, 1))


def _scale_free_columns(fitted: Fitted, inference: Inference) -> dict[str, Sequence[Value]]:
    """Log odds and the logarithm of a mean are not observed, so they have no SD to standardise by."""
    vifs: dict[str, Sequence[Value]] = {}
    if len(fitted.sample.terms.expressions) > 1:
        vifs[tr("VIF")] = list(map(Statistic, inference.vif))
    if not fitted.sample.family.is_quadratic:
        return vifs
    with np.errstate(all="ignore"):
        errors = inference.std_errors * np.abs(inference.standardised / fitted.coefficients)
    return {tr("Standardised"): measured(inference.standardised, errors), **vifs}


def _columns_of_changes(changes: Changes, inference: Inference) -> dict[str, Sequence[Value]]:
    slopes = [changes.coefficient(at) for at in range(len(changes.slopes))]
    return {
        tr("Slope of changes"): [Measured(slope.value, slope.error) for slope in slopes],
        tr("Its std. error"): [Measured(slope.error, slope.error) for slope in slopes],
        tr("Its p"): [Probability(p) for p in inference.p.tolist()],
        tr("Its 95% low"): [Measured(slope.low, slope.error) for slope in slopes],
        tr("Its 95% high"): [Measured(slope.high, slope.error) for slope in slopes],
    }


def side_by_side_listing(lab: Lab) -> Listing:
    """The exact coefficients with their tests. The featured run has ticks if it agrees, and otherwise its numbers."""
    exact, run = lab.exact, lab.featured[1] if lab.featured else None
    columns: dict[str, Sequence[Value]] = {tr("Term"): term_names(lab.sample.terms)}
    ticks: dict[str, Sequence[Value]] = {}
    if run and not agrees_with_exact(lab, run):
        columns[tr("Exact coefficient")] = exact.coefficients.tolist()
        columns[short_solver_name(run)] = run.coefficients.tolist()
    else:
        assert exact.inference is not None
        columns[tr("Coefficient")] = measured(exact.coefficients, exact.inference.std_errors)
        if run:
            ticks[short_solver_name(run)] = list(map(Agreeing, run.coefficients))
    tests = _columns_of_tests(lab)
    columns |= tests | ticks
    headings = list(columns)
    first_to_go = [*ticks, tr("Ratio, 95% high"), tr("Ratio, 95% low"), tr("Std. error")]
    first_to_go += [family_words(lab.sample).ratio_name(), tr("Effect (points)")]
    dispensable = [headings.index(heading) for heading in first_to_go if heading in columns]
    return Listing("", headings, list(zip(*columns.values(), strict=True)), dispensable=dispensable)


def pending_listing(exact: Fitted) -> Listing:
    """The coefficients alone, with a mark where their tests will stand."""
    tests = [tr("Std. error"), tr("p")] if exact.sample.spec.has_tests else []
    terms = zip(term_names(exact.sample.terms), exact.coefficients.tolist(), strict=True)
    rows: list[Sequence[Value]] = [(name, coefficient, *["…"] * len(tests)) for name, coefficient in terms]
    return Listing("", [tr("Term"), tr("Coefficient"), *tests], rows, dispensable=range(2, 2 + len(tests)))


def agrees_with_exact(lab: Lab, run: Run) -> bool:
    """In every coefficient, which a run that found another of many equally good answers does not."""
    exact = lab.exact.coefficients
    return run.is_finished and bool((np.abs(run.coefficients - exact) <= lab.tolerance(exact)).all())


def short_solver_name(run: Run) -> str:
    return tr("Descent") if run.settings.solver == DESCENT else solver_name(run.settings.solver)


def _columns_of_tests(lab: Lab) -> dict[str, Sequence[Value]]:
    inference = lab.fitted.inference
    if inference is None or not lab.sample.spec.has_tests:
        return {}
    if changes := lab.exact.analysis.errors.changes:
        of_changes = _columns_of_changes(changes, inference)
        return {heading: of_changes[heading] for heading in (tr("Slope of changes"), tr("Its p"))}
    return {
        tr("Std. error"): measured(inference.std_errors, inference.std_errors),
        tr("p"): [Probability(p) for p in inference.p.tolist()],
        **points_columns(lab.exact),
        **_ratio_columns(lab.exact, inference),
    }
