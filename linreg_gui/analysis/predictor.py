"""The exact solution's predictions, with their intervals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.analysis.terms import Terms
from linreg_gui.data.cells import Flags, Rows
from linreg_gui.model.design import Array, blocks
from linreg_gui.model.inference import Inference, intervals
from linreg_gui.model.problem import LARGEST, Problem


@dataclass(frozen=True, eq=False)
class Predictions:
    """NaN where an input is missing or unusable. The margins are half-widths."""

    value: Array
    confidence: Array
    prediction: Array
    determined: Flags


@dataclass(frozen=True, eq=False)
class PredictedRows:
    """The table's rows whose target is blank and whose prediction the data determine."""

    rows: Rows
    value: Array
    low: Array
    high: Array

    def place(self, row: int) -> int | None:
        at = int(np.searchsorted(self.rows, row))
        return at if at < len(self.rows) and self.rows[at] == row else None


def predict_values(
    terms: Terms, problem: Problem, inference: Inference, values: Mapping[int, Array], scaling: str = "standard"
) -> Predictions:
    count = len(next(iter(values.values())))
    value, confidence, prediction = np.full((3, count), np.nan)
    determined = np.zeros(count, dtype=bool)
    for rows in blocks(count, len(terms.terms), cells=1 << 20):
        x = terms.matrix(values, rows)
        usable = (np.abs(x) < LARGEST).all(axis=1)
        for given in values.values():
            usable &= ~np.isnan(given[rows])
        places = rows.start + np.flatnonzero(usable)
        margins = intervals(problem, inference, x[usable])
        value[places], determined[places] = problem.answer(scaling).predict(x[usable]), margins.determined
        confidence[places], prediction[places] = margins.confidence, margins.prediction
    return Predictions(value, confidence, prediction, determined)
