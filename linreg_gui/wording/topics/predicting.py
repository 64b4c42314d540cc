"""The topics of reading an input back, and of the next periods."""

import math
from collections.abc import Mapping
from typing import Any

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.predicting.future import FutureCell, next_periods
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.project.report import Asked
from linreg_gui.wording.sections.backwards import backwards_section, rows_read_back
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.future import future_section
from linreg_gui.wording.topics.base import Topic


def backwards_question(sample: Sample, key: int, wanted: float, point: Mapping[int, float]) -> Asked:
    """Until all is typed, it asks only for the table's rows that lack the input."""
    details: dict[str, Any] = {"target": sample.target.key, "input": key}
    others = [feature for feature in sample.inputs.features.values() if feature.key != key]
    if all(map(math.isfinite, [wanted, *(point[feature.key] for feature in others)])):
        details["wanted"] = wanted
        details["others"] = {
            str(feature.key): feature.levels[int(point[feature.key])] if feature.levels else point[feature.key]
            for feature in others
        }
        if math.isfinite(point.get(WEIGHT, math.nan)):
            details["weight"] = point[WEIGHT]
    return Asked(BACKWARDS.name, details)


def _backwards(results: Results, details: Mapping[str, Any]) -> Section | None:
    fitted, sample = results.exact, results.sample
    feature = sample.inputs.features.get(details["input"])
    if feature is None or feature.is_category or details["target"] != sample.target.key:
        return None
    rows = rows_read_back(fitted, feature)
    if "wanted" not in details:
        return Section(tr("From a result"), rows.parts) if list(rows) else None
    point = _point(sample, details["others"], feature.key)
    if point is None:
        return None
    if "weight" in details:
        point[WEIGHT] = details["weight"]
    typed = backwards_section(fitted, point, feature, details["wanted"])
    return typed.only("answer", "wanted", "remarks", "inputs", "response", title=typed.title).with_parts(rows=rows)


def _point(sample: Sample, others: Mapping[str, float | str], free_key: int) -> dict[int, float] | None:
    """An input that the model has gained since is typical, as on the page. None if a value has lost its meaning."""
    point = sample.typical_point
    for key, feature in sample.inputs.features.items():
        value = others.get(str(key))
        if key == free_key or value is None:
            continue
        if value in feature.levels:
            point[key] = feature.levels.index(value)
        elif feature.levels or isinstance(value, str):
            return None
        else:
            point[key] = value
    return point


def has_next_periods(results: Results) -> bool:
    return results.exact.analysis.dependence.time is not None and results.sample.target.kind != Kind.DATE


def future_question(count: int, series: str, typed: Mapping[FutureCell, str]) -> Asked:
    cells = sorted([cell.time, cell.key, text] for cell, text in typed.items() if cell.series == series)
    return Asked(FUTURE.name, {"count": count, "series": series, "typed": cells})


def _future(results: Results, details: Mapping[str, Any]) -> Section | None:
    if not has_next_periods(results):
        return None
    series = details["series"]
    typed = {FutureCell(series, time, key): text for time, key, text in details["typed"]}
    future = next_periods(results.exact, typed, details["count"], series)
    return future_section(results.exact, future) if future.series == series else None


BACKWARDS = Topic("backwards", later("From a result"), _backwards)
FUTURE = Topic("future", later("Next periods"), _future)
