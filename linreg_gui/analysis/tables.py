"""The results as tables of plain values, which the window, the command line and every export lay out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from linreg_gui import numerals
from linreg_gui.analysis import verdicts
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.study import Study
from linreg_gui.data.dates import date_text
from linreg_gui.i18n import later, tr

Value = str | int | float


class Probability(float):
    """A p-value, which is shown in its own way."""


class Rough(float):
    """A value of which three digits are enough to show."""


class Day(float):
    """A day number, to be shown as a date."""


@dataclass(frozen=True)
class Listing:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]


GLOSSARY = {
    later("Coefficient"): later("How much the prediction changes for 1 more of the term, in the data's own units."),
    later("Std. error"): later("Standard error: how much the coefficient would vary from one sample to the next."),
    later("t"): later("The coefficient divided by its standard error."),
    later("p"): later(
        "The chance of a result this far from zero if there were no real effect. Below 0.05 is commonly called "
        "significant."
    ),
    later("95% low"): later("The lower end of the 95% confidence interval."),
    later("95% high"): later("The upper end of the 95% confidence interval."),
    later("Standardised"): later(
        "The coefficient in standard deviations, so that columns in different units can be compared."
    ),
    later("VIF"): later("Variance inflation factor: above 10, other features largely repeat this one."),
    later("R²"): later("The share of the target's variation that the model accounts for, from 0 to 1."),
    later("R² (uncentred)"): later(
        "R² measured from zero, since there is no intercept. It can't be compared with an ordinary R²."
    ),
    later("Adjusted R²"): later("R² with a penalty for each term, for comparing models."),
    later("Adjusted R² (uncentred)"): later("R² with a penalty for each term, for comparing models."),
    later("RMSE"): later("Root mean squared error: the typical miss on the fitted rows."),
    later("Residual SD"): later("The estimated scatter of rows around the model."),
    later("Cost J"): later("Half the mean squared error, which every solver tries to make as small as it can."),
    later("df"): later("Degrees of freedom: how many independent pieces of information there are."),
    later("Sum of squares"): later("The amount of variation."),
    later("Mean square"): later("The sum of squares for each degree of freedom."),
    later("F"): later("The variation that the model accounts for, against what is left. It tests all terms together."),
}


def shown(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return numerals.whole(value)
    if isinstance(value, Day) and math.isfinite(value):
        return date_text(round(value))
    if isinstance(value, Probability):
        return numerals.probability(value)
    return numerals.rounded(value, 3 if isinstance(value, Rough) else numerals.digits_below_one(value, 6))


def is_absent(value: Value) -> bool:
    return isinstance(value, float) and not math.isfinite(value)


def r2_name(results: Results) -> str:
    return tr("R²") if results.study.terms.intercept else tr("R² (uncentred)")


def rows_used_text(results: Results) -> str:
    return tr("{used} of {total} rows used", used=len(results.study.rows), total=results.study.rows_total)


def coefficient_listing(results: Results) -> Listing:
    """Inference only for a run that reached the answer; any other says so in its heading."""
    run, inference = results.run, results.inference
    columns: dict[str, Sequence[Value]] = {tr("Term"): results.study.terms.names}
    if inference is None:
        status = tr(verdicts.STATUS_NAMES[run.status])
        columns[tr("Coefficient ({status}: not the final answer)", status=status)] = run.coefficients.tolist()
    else:
        columns |= {
            tr("Coefficient"): run.coefficients.tolist(),
            tr("Std. error"): inference.std_errors.tolist(),
            tr("t"): inference.t.tolist(),
            tr("p"): [Probability(p) for p in inference.p.tolist()],
            tr("95% low"): inference.low.tolist(),
            tr("95% high"): inference.high.tolist(),
            tr("Standardised"): inference.standardised.tolist(),
            tr("VIF"): inference.vif.tolist(),
        }
    return Listing(tr("Coefficients"), list(columns), list(zip(*columns.values(), strict=True)))


def fit_listing(results: Results) -> Listing:
    study, run = results.study, results.run
    rows: list[tuple[str, Value]] = [
        (tr("Target"), study.target.name),
        (tr("Rows used"), len(study.rows)),
        (tr("Rows not used"), study.rows_total - len(study.rows)),
        (r2_name(results), results.r2),
    ]
    if inference := results.inference:
        adjusted = tr("Adjusted R²") if study.terms.intercept else tr("Adjusted R² (uncentred)")
        rows += [(adjusted, inference.adjusted_r2), (tr("Residual SD"), inference.residual_sd)]
    rows += [
        (tr("RMSE"), results.rmse),
        (tr("Cost J"), run.cost),
        (tr("Solver"), verdicts.solver_name(run.settings.solver)),
        (tr("Settings"), verdicts.settings_text(run)),
        (tr("Status"), tr(verdicts.STATUS_NAMES[run.status])),
        (tr("Unique answer"), tr("Yes") if study.problem.solution.unique else tr("No")),
        (tr("Exact method"), tr(verdicts.PATH_NAMES[study.problem.solution.path])),
    ]
    return Listing(tr("Fit"), [tr("Statistic"), tr("Value")], rows)


def anova_listing(results: Results) -> Listing:
    headings = [tr("Source"), tr("df"), tr("Sum of squares"), tr("Mean square"), tr("F"), tr("p")]
    rows: list[list[Value]] = []
    if results.inference:
        anova = results.inference.anova
        total = tr("Total") if results.study.terms.intercept else tr("Total (uncentred)")
        rows = [
            [tr("Model"), anova.model_df, anova.model_ss, anova.model_ms, anova.f, Probability(anova.p)],
            [tr("Residual"), anova.residual_df, anova.residual_ss, anova.residual_ms, "", ""],
            [total, anova.model_df + anova.residual_df, anova.total_ss, "", "", ""],
        ]
    return Listing(tr("Analysis of variance"), headings, rows)


def run_listing(results: Results) -> Listing:
    headings = [tr("Run"), tr("Settings"), tr("Iterations"), tr("Seconds"), tr("Cost J"), tr("Verdict")]
    rows: list[list[Value]] = [
        [
            verdicts.run_name(kept),
            verdicts.settings_text(run),
            run.iterations,
            run.seconds,
            run.cost,
            verdicts.verdict(results.study, run),
        ]
        for kept, run in results.runs
    ]
    return Listing(tr("Solvers"), headings, rows)


def prediction_headings(study: Study) -> list[str]:
    predicted = tr("Predicted {target}", target=study.target.name)
    return [predicted, tr("95% prediction interval, low"), tr("95% prediction interval, high")]


def prediction_values(study: Study, place: int) -> list[Value]:
    """The prediction and its interval, for one of `study.predicted`."""
    found, kind = study.predicted, Day if study.target.kind == "date" else float
    return [kind(values[place]) for values in (found.value, found.low, found.high)]


def prediction_listing(study: Study, most: int | None = None) -> Listing:
    """The rows whose target is blank, by the exact solution."""
    names = study.naming_columns
    rows = [
        [str(study.table.row_numbers[row]), *(name.cells.written(row) for name in names), *prediction_values(study, at)]
        for at, row in enumerate(study.predicted.rows[:most].tolist())
    ]
    return Listing(tr("Predictions"), [tr("Row"), *(name.name for name in names), *prediction_headings(study)], rows)
