"""The result as the JSON object of the command line's contract."""

import json
import math
from dataclasses import asdict
from typing import Any

from linreg_gui.fitting.results import Results
from linreg_gui.wording.runs import verdict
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


def notice_entries(results: Results) -> list[dict[str, str]]:
    entries = [{"code": notice.code, "message": notice.text} for notice in results.notices]
    if not results.lab.run.is_finished:
        entries.insert(0, {"code": results.lab.run.status, "message": verdict(results.lab, results.lab.run)})
    return entries


def summary_json(results: Results) -> str:
    sample, fitted, run, inference = results.sample, results.fitted, results.lab.run, results.fitted.inference
    coefficients = [
        {"term": name, "estimate": fitted.coefficients[at]}
        | {key: getattr(inference, field)[at] if inference else None for key, field in _PER_COEFFICIENT.items()}
        for at, name in enumerate(neutral_term_names(sample))
    ]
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
        "coefficients": coefficients,
        "predicted_rows": [
            {"row": int(sample.table.row_numbers[row]), "outside": bool(predicted.outside[at])}
            | {key: getattr(predicted, key)[at] for key in ("value", "low", "high")}
            for at, row in enumerate(predicted.rows)
        ],
        "notices": notice_entries(results),
    }
    return json.dumps(_strict(summary), ensure_ascii=False, allow_nan=False, indent=2)


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
