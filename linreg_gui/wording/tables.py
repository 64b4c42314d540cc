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
from linreg_gui.model.run import DESCENT
from linreg_gui.wording.changes import is_left_untested, p_of_its_figures
from linreg_gui.wording.explanation import by_importance
from linreg_gui.wording.families import family_words
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.listing import WARNING_SIGN, Listing, Probability, Ratio, Rough, Value, is_absent
from linreg_gui.wording.method import errors_name
from linreg_gui.wording.runs import (
    STATUS_NAMES,
    exact_method,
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
        columns |= {tr("Coefficient"): fitted.coefficients.tolist(), **_scale_free_columns(fitted, inference)}
    else:
        columns |= {
            tr("Coefficient"): fitted.coefficients.tolist(),
            tr("Std. error"): inference.std_errors.tolist(),
            **_test_statistic_column(fitted, inference),
            tr("p"): [Probability(p) for p in inference.p.tolist()],
            tr("95% low"): inference.low.tolist(),
            tr("95% high"): inference.high.tolist(),
            **_ratio_columns(fitted, inference),
            **_scale_free_columns(fitted, inference),
        }
    if with_classical and (classical := fitted.classical) and differs_from_excel(fitted):
        columns[tr("Std. error as in Excel")] = classical.std_errors.tolist()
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
    return {tr("z") if is_normal else tr("t"): inference.t.tolist()}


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
    return {heading: list(map(Ratio, values)) for heading, values in zip(headings, ratios.tolist(), strict=True)}


def _scale_free_columns(fitted: Fitted, inference: Inference) -> dict[str, Sequence[Value]]:
    """Log odds and the logarithm of a mean are not observed, so they have no SD to standardise by."""
    if not fitted.sample.family.is_quadratic:
        return {tr("VIF"): inference.vif.tolist()}
    return {tr("Standardised"): inference.standardised.tolist(), tr("VIF"): inference.vif.tolist()}


def _columns_of_changes(changes: Changes, inference: Inference) -> dict[str, Sequence[Value]]:
    slopes = [changes.coefficient(at) for at in range(len(changes.slopes))]
    return {
        tr("Slope of changes"): [slope.value for slope in slopes],
        tr("Its std. error"): [slope.error for slope in slopes],
        tr("Its p"): [Probability(p) for p in inference.p.tolist()],
        tr("Its 95% low"): [slope.low for slope in slopes],
        tr("Its 95% high"): [slope.high for slope in slopes],
    }


def side_by_side_listing(lab: Lab) -> Listing:
    """The exact coefficients beside the featured run's."""
    columns: dict[str, Sequence[Value]] = {tr("Term"): term_names(lab.sample.terms)}
    columns[tr("Exact")] = lab.exact.coefficients.tolist()
    if lab.featured:
        solver = lab.featured[1].settings.solver
        columns[tr("Descent") if solver == DESCENT else solver_name(solver)] = lab.featured[1].coefficients.tolist()
    if (inference := lab.fitted.inference) and lab.sample.spec.has_tests:
        p_values = [Probability(p) for p in inference.p.tolist()]
        if changes := lab.exact.analysis.errors.changes:
            columns[tr("Slope of changes")] = [Rough(slope) for slope in changes.slopes.tolist()]
            columns[tr("Its p")] = p_values
        else:
            columns[tr("Std. error")] = [Rough(error) for error in inference.std_errors.tolist()]
            columns[tr("p")] = p_values
            columns |= _ratio_columns(lab.exact, inference)
    return Listing("", list(columns), list(zip(*columns.values(), strict=True)))


def fit_listing(results: Results) -> Listing:
    fitted, sample, run = results.fitted, results.sample, results.lab.run
    rows: list[tuple[str, Value]] = [
        (tr("Target"), sample.target.name),
        (tr("Rows used"), len(sample)),
        (tr("Rows not used"), sample.rows_total - len(sample)),
        (r2_name(fitted), fitted.r2),
    ]
    if inference := fitted.inference:
        rows += _figures_of_a_line(sample, inference) if sample.family.is_quadratic else _likelihood_figures(fitted)
    rows += [
        (tr("RMSE"), fitted.rmse),
        (tr("Error on new rows"), results.exact.analysis.validation.error if run.is_finished else math.nan),
        (family_words(sample).cost_name(), run.cost),
        (tr("Standard errors"), errors_name(results.exact)),
        (tr("Solver"), solver_name(run.settings.solver, sample.spec)),
        (tr("Settings"), settings_text(run)),
        (tr("Status"), tr(STATUS_NAMES[run.status])),
        (tr("Unique answer"), tr("Yes") if fitted.is_unique else tr("No")),
        (tr("Exact method"), exact_method(results.lab)),
    ]
    return Listing(tr("Fit"), [tr("Statistic"), tr("Value")], rows)


def _figures_of_a_line(sample: Sample, inference: Inference) -> list[tuple[str, Value]]:
    adjusted = tr("Adjusted R²") if sample.terms.intercept else tr("Adjusted R² (uncentred)")
    return [(adjusted, inference.adjusted_r2), (family_words(sample).residual_sd_name(), inference.residual_sd)]


def _likelihood_figures(fitted: Fitted) -> list[tuple[str, Value]]:
    figures: list[tuple[str, Value]] = []
    if ranking := fitted.analysis.ranking:
        figures += [(tr("AUC on new rows"), ranking.auc), (tr("Log loss on new rows"), ranking.log_loss)]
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
            [tr("Regression"), anova.model_df, anova.model_ss, anova.model_ms, anova.f, Probability(anova.p)],
            [tr("Residual"), anova.residual_df, anova.residual_ss, anova.residual_ms, "", ""],
            [total, anova.model_df + anova.residual_df, anova.total_ss, "", "", ""],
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
            slope = [effect.value, effect.error]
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
