"""The result as the JSON object of the command line's contract."""

import json
import math
from dataclasses import asdict
from itertools import zip_longest
from typing import Any

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.other_file import FilePredictions
from linreg_gui.fitting.results import Results
from linreg_gui.model.families.log import LOG
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.wording.groups import about_the_groups
from linreg_gui.wording.runs import about_whose_conclusions, verdict
from linreg_gui.wording.sections.explain import conclusions
from linreg_gui.wording.terms import neutral_term_names

_PER_COEFFICIENT = {
    "std_error": "std_errors",
    "t": "t",
    "p_value": "p",
    "ci_low": "low",
    "ci_high": "high",
    "standardised": "standardised",
    "vif": "vif",
}


def notice_entries(results: Results, other: FilePredictions | None = None) -> list[dict[str, str]]:
    entries = [
        {"code": notice.code, "message": notice.text}
        for notice in (*results.notices, *(other.notices if other else ()))
    ]
    if not results.lab.run.is_finished:
        entries.insert(0, {"code": results.lab.run.status, "message": verdict(results.lab, results.lab.run)})
    return entries


def summary_json(results: Results, other: FilePredictions | None = None) -> str:
    sample, fitted, run, inference = results.sample, results.fitted, results.lab.run, results.fitted.inference
    analysis, names = fitted.analysis, {one.key: one.neutral_name or one.name for one in sample.table.columns}
    predicted = fitted.predicted_rows
    summary = {
        "target": sample.target.neutral_name or sample.target.name,
        "rows_used": len(sample),
        "rows_skipped": sample.rows_total - len(sample),
        "solver": run.settings.solver,
        "scaling": run.settings.scaling,
        "status": run.status,
        "verdict": verdict(results.lab, run),
        "iterations": run.iterations,
        "learning_rate": run.rate,
        "largest_stable_rate": run.stable_rate,
        "cost": run.cost,
        "minimum_cost": run.minimum_cost,
        "exact_path": results.lab.exact_path,
        "unique": fitted.is_unique,
        "r2": fitted.r2,
        "r2_centred": sample.terms.intercept,
        "adjusted_r2": inference and inference.adjusted_r2,
        "rmse": fitted.rmse,
        "residual_sd": inference and inference.residual_sd,
        "anova": inference and asdict(inference.anova),
        "errors": analysis.errors.kind if sample.spec.has_tests else None,
        "new_row_error": analysis.validation.error,
        "mean_guess_error": analysis.validation.of_the_mean,
        "filter": sample.spec.filter and formula_text(sample.spec.filter, sample.table),
        "log_target": sample.family is LOG,
        "smearing": fitted.smearing,
        "penalty": analysis.penalty and asdict(analysis.penalty),
        "limits": [{"name": names[key], "low": low, "high": high} for key, (low, high) in sample.terms.limits.items()],
        "coefficients": _coefficients(fitted),
        "columns": [_column(names[key], one) for key, one in analysis.columns.items()],
        "checks": [
            {
                "code": one.check.code,
                "passed": None if one.finding.fired is None else not one.finding.fired,
                "message": sentences([tr("{title}.", title=one.title), one.finding.advice]),
            }
            for one in checklist(results.exact)
        ],
        "explanation": about_whose_conclusions(run)
        + conclusions(results.exact)
        + (about_the_groups(sample, results.groups) if results.groups else []),
        "predicted_rows": [
            {"row": int(sample.table.row_numbers[row]), "outside": bool(predicted.outside[at])}
            | {key: getattr(predicted, key)[at] for key in ("value", "low", "high")}
            for at, row in enumerate(predicted.rows)
        ],
        "notices": notice_entries(results, other),
    }
    if other:
        summary["predictions"] = _predictions(other.predictions)
    if groups := results.groups:
        summary["groups"] = [
            {
                "group": one.name,
                "rows_used": one.rows,
                "coefficients": _coefficients(one.fitted) if one.fitted else None,
            }
            for one in groups.groups
        ]
    return json.dumps(_strict(summary), ensure_ascii=False, allow_nan=False, indent=2)


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _coefficients(fitted: Fitted) -> list[dict[str, Any]]:
    inference, classical = fitted.inference, fitted.classical
    return [
        {"term": name, "estimate": fitted.coefficients[at]}
        | {key: getattr(inference, field)[at] if inference else None for key, field in _PER_COEFFICIENT.items()}
        | {
            "classical_std_error": classical and classical.std_errors[at],
            "classical_p_value": classical and classical.p[at],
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
    return entry | {
        "effect": column.effect and column.effect.value,
        "effect_std_error": column.effect and column.effect.error,
    }


def _predictions(found: Predictions) -> list[dict[str, Any]]:
    is_unusable = np.isnan(found.value)
    flags = {"unusable": is_unusable, "undetermined": ~found.determined & ~is_unusable, "outside": found.outside}
    figures = np.where(found.determined, [found.value, found.low, found.high], np.nan).T.tolist()
    return [
        {"value": value, "low": low, "high": high, "remarks": [code for code, rows in flags.items() if rows[at]]}
        for at, (value, low, high) in enumerate(figures)
    ]
