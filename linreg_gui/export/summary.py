"""The result as the JSON object of the command line's contract."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import verdict
from linreg_gui.atomic import atomic_write
from linreg_gui.export.guard import require_exportable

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
    entries = [{"code": notice.code, "message": message(notice)} for notice in results.notices]
    if not results.run.is_finished:
        entries.insert(0, {"code": results.run.status, "message": verdict(results.study, results.run)})
    return entries


def summary_json(results: Results) -> str:
    study, run, inference = results.study, results.run, results.inference
    names = ["(intercept)"] * study.terms.intercept + [term.name for term in study.terms.terms]
    coefficients = [
        {"term": name, "estimate": run.coefficients[at]}
        | {key: getattr(inference, field)[at] if inference else None for key, field in _PER_COEFFICIENT.items()}
        for at, name in enumerate(names)
    ]
    predicted = study.predicted
    summary = {
        "target": study.target.name,
        "rows_used": len(study.rows),
        "rows_skipped": study.rows_total - len(study.rows),
        "solver": run.settings.solver,
        "scaling": run.settings.scaling,
        "status": run.status,
        "verdict": verdict(study, run),
        "iterations": run.iterations,
        "learning_rate": run.rate,
        "largest_stable_rate": run.stable_rate,
        "cost": run.cost,
        "minimum_cost": run.minimum_cost,
        "exact_path": study.problem.solution.path,
        "unique": study.problem.solution.unique,
        "r2": results.r2,
        "r2_centred": study.terms.intercept,
        "adjusted_r2": inference and inference.adjusted_r2,
        "rmse": results.rmse,
        "residual_sd": inference and inference.residual_sd,
        "anova": inference and asdict(inference.anova),
        "coefficients": coefficients,
        "predicted_rows": [
            {"row": int(study.table.row_numbers[row]), "value": value, "low": low, "high": high}
            for row, value, low, high in zip(
                predicted.rows, predicted.value, predicted.low, predicted.high, strict=True
            )
        ],
        "notices": notice_entries(results),
    }
    return json.dumps(_strict(summary), ensure_ascii=False, allow_nan=False, indent=2)


def write_json(results: Results, path: Path) -> None:
    require_exportable(results)
    with atomic_write(path) as file:
        file.write(summary_json(results).encode() + b"\n")


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
