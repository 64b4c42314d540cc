"""A result as listings."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.errors import Changes
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.separation import SEPARATED, SEPARATED_ZEROS
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import Inference
from linreg_gui.model.run import DESCENT, Run
from linreg_gui.wording.changes import is_left_untested, p_of_its_figures
from linreg_gui.wording.explanation import by_importance
from linreg_gui.wording.families import family_words
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.listing import (
    WARNING_SIGN,
    Agreeing,
    Listing,
    Measured,
    Probability,
    Ratio,
    Rough,
    Statistic,
    Value,
    is_absent,
    measured,
)
from linreg_gui.wording.method import errors_name
from linreg_gui.wording.odds import points_columns
from linreg_gui.wording.runs import (
    STATUS_NAMES,
    likelihood_method,
    run_name,
    settings_text,
    solver_name,
    verdict,
)
from linreg_gui.wording.terms import term_names


def r2_name(fitted: Fitted) -> str:
    return family_words(fitted.sample).r2_name(fitted.sample.terms.intercept)


def r2_number(fitted: Fitted) -> str:
    return numerals.rounded(fitted.r2, numerals.digits_below_one(fitted.r2, 4))


def r2_text(fitted: Fitted) -> str:
    """The one figure for how good the fit is: R², or what stands for it in the family."""
    if math.isnan(auc := _auc(fitted)):
        return f"{r2_name(fitted)} = {r2_number(fitted)}"
    return f"{tr('AUC on new rows')} = {numerals.rounded(auc, numerals.digits_below_one(auc, 3))}"


def about_r2_text(fitted: Fitted) -> str:
    has_intercept = fitted.sample.terms.intercept
    if fitted.sample.family.is_quadratic:
        return tr(GLOSSARY["R²" if has_intercept else "R² (uncentred)"])
    if math.isnan(_auc(fitted)):
        return tr(GLOSSARY["Deviance explained" if has_intercept else "Deviance explained (no intercept)"])
    return tr(GLOSSARY["AUC on new rows"])


def _auc(fitted: Fitted) -> float:
    """A straight line keeps its R², and an unfinished run has not been tried on new rows."""
    if fitted.sample.family.is_quadratic or fitted.inference is None or fitted.analysis.ranking is None:
        return math.nan
    return fitted.analysis.ranking.auc


def rows_used_text(sample: Sample) -> str:
    return tr("{used} of {total} rows used", used=len(sample), total=sample.rows_total)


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


def fit_listing(results: Results) -> Listing:
    fitted, sample, run = results.fitted, results.sample, results.lab.run
    rows: list[tuple[str, Value]] = [
        (tr("Target"), sample.target.name),
        (tr("Rows used"), len(sample)),
        (tr("Rows not used"), sample.rows_total - len(sample)),
        (r2_name(fitted), Measured(fitted.r2)),
    ]
    if inference := fitted.inference:
        rows += _figures_of_a_line(sample, inference) if sample.family.is_quadratic else _likelihood_figures(fitted)
    rows += [
        (tr("RMSE"), Measured(fitted.rmse)),
        (tr("Error on new rows"), Measured(results.exact.analysis.validation.error if run.is_finished else math.nan)),
        (family_words(sample).cost_name(), run.cost),
        (tr("Standard errors"), errors_name(results.exact)),
        (tr("Solver"), solver_name(run.settings.solver, sample.spec)),
        (tr("Settings"), settings_text(run)),
        (tr("Status"), tr(STATUS_NAMES[run.status])),
        (tr("Unique answer"), tr("Yes") if fitted.is_unique else tr("No")),
    ]
    if method := likelihood_method(results.lab):
        rows.append((tr("Exact method"), method))
    return Listing(tr("Fit"), [tr("Statistic"), tr("Value")], rows)


def _figures_of_a_line(sample: Sample, inference: Inference) -> list[tuple[str, Value]]:
    adjusted = tr("Adjusted R²") if sample.terms.intercept else tr("Adjusted R² (uncentred)")
    return [
        (adjusted, Measured(inference.adjusted_r2)),
        (family_words(sample).residual_sd_name(), Measured(inference.residual_sd)),
    ]


def _likelihood_figures(fitted: Fitted) -> list[tuple[str, Value]]:
    figures: list[tuple[str, Value]] = []
    if ranking := fitted.analysis.ranking:
        figures += [
            (tr("AUC on new rows"), Measured(ranking.auc)),
            (tr("Log loss on new rows"), Measured(ranking.log_loss)),
        ]
    if fitted.sample.spec.has_tests:
        figures.append((tr("p of all terms"), Probability(fitted.analysis.overall_p)))
    return figures


def anova_listing(fitted: Fitted) -> Listing:
    headings = [tr("Source"), tr("df"), tr("Sum of squares"), tr("Mean square"), tr("F"), tr("p")]
    rows: list[list[Value]] = []
    if fitted.inference and fitted.sample.spec.has_tests and fitted.sample.family.is_quadratic:
        anova = fitted.inference.anova
        total = tr("Total") if fitted.sample.terms.intercept else tr("Total (uncentred)")
        rows = [
            [
                tr("Regression"),
                anova.model_df,
                Measured(anova.model_ss),
                Measured(anova.model_ms),
                Statistic(anova.f),
                Probability(anova.p),
            ],
            [tr("Residual"), anova.residual_df, Measured(anova.residual_ss), Measured(anova.residual_ms), "", ""],
            [total, anova.model_df + anova.residual_df, Measured(anova.total_ss), "", "", ""],
        ]
    is_classical = fitted.inference is fitted.classical
    return Listing(
        tr("Analysis of variance") if is_classical else tr("Analysis of variance, as in Excel"), headings, rows
    )


def run_listing(lab: Lab) -> Listing:
    cost_name = family_words(lab.sample).cost_name()
    headings = [tr("Run"), tr("Settings"), tr("Iterations"), tr("Seconds"), cost_name, tr("Verdict")]
    rows: list[list[Value]] = [
        [run_name(kept, lab.sample.spec), settings_text(run), run.iterations, run.seconds, run.cost, verdict(lab, run)]
        for kept, run in lab.runs
    ]
    return Listing(tr("Solvers"), headings, rows)


def column_listing(fitted: Fitted) -> Listing:
    slope_name = tr("Average slope of changes") if fitted.analysis.errors.changes else tr("Average slope")
    headings = [tr("Column"), family_words(fitted.sample).importance_name(), tr("p"), slope_name, tr("Std. error")]
    rows: list[list[Value]] = []
    for column in by_importance(fitted):
        slope: list[Value] = ["", ""]
        effect = (column.in_target_units or column).effect
        if effect and not is_left_untested(fitted, column):
            slope = [Measured(effect.value, effect.error), Measured(effect.error, effect.error)]
        p = Probability(p_of_its_figures(fitted, column))
        rows.append([column.feature.name, Rough(column.importance), p, *slope])
    return Listing(tr("Columns"), headings, rows)


def check_lines(fitted: Fitted) -> list[str]:
    """Those that fired come first."""
    return [
        _check_line(outcome) for outcome in sorted(checklist(fitted), key=lambda outcome: not outcome.finding.fired)
    ]


def _check_line(outcome: Outcome) -> str:
    if outcome.finding.fired is False:
        return f"✓ {outcome.title}"
    sign = WARNING_SIGN if outcome.finding.fired else "–"
    return f"{sign} {check_message(outcome)}"


def check_message(outcome: Outcome) -> str:
    return sentences([tr("{title}.", title=outcome.title), outcome.finding.advice])
