"""A result as listings."""

import math
from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.errors import Changes
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import Inference
from linreg_gui.model.run import DESCENT
from linreg_gui.wording.changes import is_left_untested, p_of_its_figures
from linreg_gui.wording.explanation import by_importance
from linreg_gui.wording.families import family_words
from linreg_gui.wording.listing import WARNING_SIGN, Listing, Probability, Rough, Value, is_absent
from linreg_gui.wording.method import errors_name
from linreg_gui.wording.runs import PATH_NAMES, STATUS_NAMES, run_name, settings_text, solver_name, verdict
from linreg_gui.wording.terms import term_names


def r2_name(fitted: Fitted) -> str:
    name = tr("R²") if fitted.sample.terms.intercept else tr("R² (uncentred)")
    return family_words(fitted.sample).r2_name(name)


def r2_number(fitted: Fitted) -> str:
    return numerals.rounded(fitted.r2, numerals.digits_below_one(fitted.r2, 4))


def r2_text(fitted: Fitted) -> str:
    return f"{r2_name(fitted)} = {r2_number(fitted)}"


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
        columns |= {
            tr("Coefficient"): fitted.coefficients.tolist(),
            tr("Standardised"): inference.standardised.tolist(),
            tr("VIF"): inference.vif.tolist(),
        }
    else:
        columns |= {
            tr("Coefficient"): fitted.coefficients.tolist(),
            tr("Std. error"): inference.std_errors.tolist(),
            tr("t"): inference.t.tolist(),
            tr("p"): [Probability(p) for p in inference.p.tolist()],
            tr("95% low"): inference.low.tolist(),
            tr("95% high"): inference.high.tolist(),
            tr("Standardised"): inference.standardised.tolist(),
            tr("VIF"): inference.vif.tolist(),
        }
    if with_classical and (classical := fitted.classical) and classical is not inference:
        columns[tr("Std. error as in Excel")] = classical.std_errors.tolist()
        columns[tr("p as in Excel")] = [Probability(p) for p in classical.p.tolist()]
    if inference and changes:
        columns |= _columns_of_changes(changes, inference)
    if not results.sample.spec.has_tests:
        columns = {name: values for name, values in columns.items() if not all(map(is_absent, values))}
    return Listing(tr("Coefficients"), list(columns), list(zip(*columns.values(), strict=True)))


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
        adjusted = tr("Adjusted R²") if sample.terms.intercept else tr("Adjusted R² (uncentred)")
        spread = family_words(sample).residual_sd_name()
        rows += [(adjusted, inference.adjusted_r2), (spread, inference.residual_sd)]
    rows += [
        (tr("RMSE"), fitted.rmse),
        (tr("Error on new rows"), results.exact.analysis.validation.error if run.is_finished else math.nan),
        (tr("Cost J"), run.cost),
        (tr("Standard errors"), errors_name(results.exact)),
        (tr("Solver"), solver_name(run.settings.solver, sample.spec)),
        (tr("Settings"), settings_text(run)),
        (tr("Status"), tr(STATUS_NAMES[run.status])),
        (tr("Unique answer"), tr("Yes") if fitted.is_unique else tr("No")),
        (tr("Exact method"), tr(PATH_NAMES[results.lab.exact_path])),
    ]
    return Listing(tr("Fit"), [tr("Statistic"), tr("Value")], rows)


def anova_listing(fitted: Fitted) -> Listing:
    headings = [tr("Source"), tr("df"), tr("Sum of squares"), tr("Mean square"), tr("F"), tr("p")]
    rows: list[list[Value]] = []
    if fitted.inference and fitted.sample.spec.has_tests:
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
    headings = [tr("Run"), tr("Settings"), tr("Iterations"), tr("Seconds"), tr("Cost J"), tr("Verdict")]
    rows: list[list[Value]] = [
        [run_name(kept, lab.sample.spec), settings_text(run), run.iterations, run.seconds, run.cost, verdict(lab, run)]
        for kept, run in lab.runs
    ]
    return Listing(tr("Solvers"), headings, rows)


def column_listing(fitted: Fitted) -> Listing:
    slope_name = tr("Average slope of changes") if fitted.analysis.errors.changes else tr("Average slope")
    headings = [tr("Column"), tr("R² lost without it"), tr("p"), slope_name, tr("Std. error")]
    rows: list[list[Value]] = []
    for column in by_importance(fitted):
        slope: list[Value] = ["", ""]
        if column.effect and not is_left_untested(fitted, column):
            slope = [column.effect.value, column.effect.error]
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
