"""Predictions of the exact solution, for typed values."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.analysis.predictor import Predictions, predict_values
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.study import Study
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array


@dataclass(frozen=True)
class Span:
    """The values that an input has in the fitted rows."""

    low: float
    high: float
    typical: float
    """Its value in one real row near the middle, since the middles of all columns may never occur together."""


def spans(study: Study) -> dict[int, Span]:
    ends, samples = {}, {}
    oddness = np.zeros(len(study.rows[:: max(1, len(study.rows) // 5000)]))
    for given in study.terms.inputs:
        values = study.values(given)
        low, high = ends[given.key] = float(values.min()), float(values.max())
        sample = samples[given.key] = values[:: max(1, len(values) // 5000)]
        if given.levels:
            oddness += 0.25 * (sample != np.bincount(sample.astype(int)).argmax())
        else:
            oddness += np.abs(sample - np.sort(sample)[len(sample) // 2]) / (high - low or 1)
    row = int(oddness.argmin())
    return {key: Span(*ends[key], float(sample[row])) for key, sample in samples.items()}


def predict(results: Results, values: Mapping[int, Array]) -> Predictions:
    study = results.study
    return predict_values(study.terms, study.problem, study.inference, values, results.run.settings.scaling)


def remarks_on(study: Study, ranges: Mapping[int, Span], point: Mapping[int, float], found: Predictions) -> list[str]:
    """Why the prediction for one point is missing, or should not be trusted."""
    inputs = study.terms.inputs
    if unreadable := [given for given in inputs if np.isnan(point[given.key])]:
        dates = [tr("Write dates as 2024-01-31.")] * any(given.kind == "date" for given in unreadable)
        return [tr("Type a value for {names}.", names=[given.name for given in unreadable]), *dates]
    if np.isnan(found.value[0]):
        return [tr("The model can't take these values: a logarithm needs a value above 0, and none may be huge.")]
    if not found.determined[0]:
        return [
            tr(
                "The data don't determine this prediction: equally good answers disagree about it. Drop a column that "
                "repeats others."
            )
        ]
    if outside := [g.name for g in inputs if not ranges[g.key].low <= point[g.key] <= ranges[g.key].high]:
        return [tr("Outside the data: {names}. The model may not hold there.", names=outside)]
    reach, _ = study.problem.solution.space.reach(study.terms.matrix({k: np.array([v]) for k, v in point.items()}))
    if reach[0] > 1.5 * study.influence.leverage.max():
        return [tr("Outside the data: no fitted row combines values like these. The model may not hold there.")]
    return []


def varied(point: Mapping[int, float], key: int, values: Array) -> dict[int, Array]:
    """Rows that equal `point` but for one input."""
    return {other: values if other == key else np.full(len(values), value) for other, value in point.items()}
