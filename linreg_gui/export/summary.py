"""The result as the JSON object of the command line's contract."""

import json
import math
from dataclasses import asdict, replace
from itertools import compress, zip_longest
from typing import Any

import numpy as np

from linreg_gui.data.reading.two_readings import with_options_named
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.estimators.groups import Groups
from linreg_gui.fitting.estimators.trials import is_tried, tried_fixes
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.totals import total_of
from linreg_gui.fitting.results import Results
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.wording.advice import about_the_trial
from linreg_gui.wording.check_lines import check_message
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.sections.explain import all_sentences
from linreg_gui.wording.terms import neutral_term_names

_MOST_ROWS_INDENTED = 10_000
_PER_COEFFICIENT = {
    "std_error": "std_errors",
    "t": "t",
    "p_value": "p",
    "ci_low": "low",
    "ci_high": "high",
    "standardised": "standardised",
    "vif": "vif",
}


def notice_entries(results: Results, other: NewRows | None = None) -> list[dict[str, str]]:
    notices = [*results.notices, *other.notices] if other else results.notices
    entries = [{"code": notice.code, "message": with_options_named(notice)} for notice in notices]
    if not results.lab.run.is_finished:
        entries.insert(0, {"code": results.lab.run.status, "message": verdict(results.lab, results.lab.run)})
    return entries


def summary_json(results: Results, other: NewRows | None = None) -> str:
    sample, fitted = results.sample, results.fitted
    names = sample.table.neutral_names
    summary = {
        "target": sample.target.neutral_name or sample.target.name,
        "rows_used": len(sample),
        "rows_skipped": sample.rows_total - len(sample),
        **_run(results.lab),
        **_fit(fitted),
        "limits": [{"name": names[key], "low": low, "high": high} for key, (low, high) in sample.terms.limits.items()],
        "coefficients": _coefficients(fitted),
        "columns": [_column(names[key], column) for key, column in fitted.analysis.columns.items()],
        "checks": list(map(_check, checklist(results.exact))),
        "advice": _advice(results.exact) if is_tried(results.exact) else None,
        "explanation": all_sentences(results),
        "predicted_rows": _predicted_rows(fitted),
        "notices": notice_entries(results, other),
    }
    if other and (total := total_of(other)):
        summary["against_actual"] = asdict(total)
    if results.groups:
        summary["groups"] = _groups(results.groups)
    summary = _strict(summary)
    if other:
        summary["predictions"] = _predictions(other.predictions)
    # With indents, Python writes JSON ten times slower.
    is_long = other is not None and len(other.predictions.value) > _MOST_ROWS_INDENTED
    return json.dumps(summary, ensure_ascii=False, allow_nan=False, indent=None if is_long else 2)


def _run(lab: Lab) -> dict[str, Any]:
    run = lab.run
    return {
        "solver": run.settings.solver,
        "scaling": run.settings.scaling,
        "status": run.status,
        "verdict": verdict(lab, run),
        "iterations": run.iterations,
        "learning_rate": run.rate,
        "largest_stable_rate": run.stable_rate,
        "cost": run.cost,
        "minimum_cost": run.minimum_cost,
        "exact_path": lab.exact_path,
    }


def _fit(fitted: Fitted) -> dict[str, Any]:
    sample, inference, analysis = fitted.sample, fitted.inference, fitted.analysis
    of_a_line = inference if sample.family.is_quadratic else None
    return {
        "unique": fitted.is_unique,
        "r2": fitted.r2,
        "r2_centred": sample.terms.intercept,
        "adjusted_r2": of_a_line and of_a_line.adjusted_r2,
        "rmse": fitted.rmse,
        "residual_sd": of_a_line and of_a_line.residual_sd,
        "anova": of_a_line and asdict(of_a_line.anova),
        "errors": analysis.errors.kind if sample.spec.has_tests else None,
        "new_row_error": analysis.validation.error,
        "median_error": analysis.validation.median,
        "mean_guess_error": analysis.validation.of_the_mean,
        "filter": sample.spec.filter and formula_text(sample.spec.filter, sample.table),
        "family": LINEAR.name if sample.family.is_quadratic else sample.family.name,
        "auc": analysis.ranking and analysis.ranking.auc,
        "log_loss": analysis.ranking and analysis.ranking.log_loss,
        "log_target": sample.family is LOG,
        "smearing": fitted.smearing,
        "penalty": analysis.penalty and asdict(analysis.penalty),
    }


def _check(outcome: Outcome) -> dict[str, Any]:
    fired = outcome.finding.fired
    return {
        "code": outcome.check.code,
        "passed": None if fired is None else not fired,
        "message": check_message(outcome),
    }


def _advice(fitted: Fitted) -> list[dict[str, Any]]:
    return [
        {
            "fix": fix.label,
            "error_change": trial.change,
            "clear": trial.is_clear,
            "message": about_the_trial(fix, trial),
        }
        for fix, trial in tried_fixes(fitted)
    ]


def _predicted_rows(fitted: Fitted) -> list[dict[str, Any]]:
    predicted = fitted.predicted_rows
    return [
        {
            "row": int(fitted.sample.table.row_numbers[row]),
            "outside": bool(predicted.outside[at]),
            "value": predicted.value[at],
            "low": predicted.low[at],
            "high": predicted.high[at],
        }
        for at, row in enumerate(predicted.rows)
    ]


def _groups(groups: Groups) -> list[dict[str, Any]]:
    return [
        {
            "group": group.name,
            "rows_used": group.rows,
            "coefficients": _coefficients(group.fitted) if group.fitted else None,
        }
        for group in groups.groups
    ]


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _coefficients(fitted: Fitted) -> list[dict[str, Any]]:
    inference, classical = fitted.inference, fitted.classical
    changes = fitted.analysis.errors.changes
    with np.errstate(over="ignore"):
        ratios = np.exp(np.where(fitted.sample.family.is_quadratic, np.nan, fitted.coefficients))
    if inference and not fitted.sample.family.is_quadratic:
        inference = replace(inference, standardised=np.full_like(inference.standardised, np.nan))
    return [
        {"term": name, "estimate": fitted.coefficients[at], "ratio": ratios[at]}
        | {key: getattr(inference, field)[at] if inference else None for key, field in _PER_COEFFICIENT.items()}
        | {
            "classical_std_error": classical and classical.std_errors[at],
            "classical_p_value": classical and classical.p[at],
            "changes": asdict(changes.coefficient(at)) if changes and inference else None,
        }
        for at, name in enumerate(neutral_term_names(fitted.sample))
    ]


def _column(name: str, column: ColumnEffect) -> dict[str, Any]:
    entry = {"name": name, "importance": column.importance, "p_value": column.p}
    if column.feature.is_category:
        return entry | {
            "levels": [
                {"level": level, "mean": mean} for level, mean in zip_longest(column.feature.levels, column.means)
            ]
        }
    effect = (column.in_target_units or column).effect
    return entry | {"effect": effect and effect.value, "effect_std_error": effect and effect.error}


def _predictions(predictions: Predictions) -> list[dict[str, Any]]:
    is_unusable = np.isnan(predictions.value)
    flags = {
        "unusable": is_unusable,
        "undetermined": ~predictions.determined & ~is_unusable,
        "outside": predictions.outside,
    }
    figures = np.where(predictions.determined, [predictions.value, predictions.low, predictions.high], np.nan)
    values, lows, highs = np.where(np.isfinite(figures), figures.astype(object), np.array(None)).tolist()
    raised = zip(*(rows.tolist() for rows in flags.values()), strict=True)
    return [
        {"value": value, "low": low, "high": high, "remarks": list(compress(flags, its_flags))}
        for value, low, high, its_flags in zip(values, lows, highs, raised, strict=True)
    ]
