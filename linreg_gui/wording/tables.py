"""A result's statistics as listings: the fit, the analysis of variance, the runs and the columns."""

import math

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import Inference
from linreg_gui.wording.changes import is_left_untested, p_of_its_figures
from linreg_gui.wording.explanation import by_importance
from linreg_gui.wording.families import family_words
from linreg_gui.wording.fit_figures import r2_name
from linreg_gui.wording.listing import (
    Listing,
    Measured,
    Probability,
    Rough,
    Statistic,
    Value,
)
from linreg_gui.wording.method import errors_name
from linreg_gui.wording.runs import (
    STATUS_NAMES,
    likelihood_method,
    run_name,
    settings_text,
    solver_name,
    verdict,
)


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
