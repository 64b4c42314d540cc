"""Predictions of the exact solution, for typed values, the table's own rows, or another file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.analysis.results import Results
from linreg_gui.analysis.selection import level_values
from linreg_gui.analysis.study import Study
from linreg_gui.analysis.terms import Input
from linreg_gui.data import edits
from linreg_gui.data.cells import Cells, Flags, Rows, text_cells
from linreg_gui.data.levels import NO_LEVEL, levels_of
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column, Form, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array, blocks
from linreg_gui.model.inference import intervals
from linreg_gui.model.problem import LARGEST
from linreg_gui.notices import Notice, Refusal, notice


@dataclass(frozen=True)
class Span:
    """The values that an input has in the fitted rows."""

    low: float
    high: float
    typical: float
    """Its value in one real row near the middle, since the middles of all columns may never occur together."""


@dataclass(frozen=True, eq=False)
class Predictions:
    """NaN where an input is missing or unusable. The margins are half-widths."""

    value: Array
    confidence: Array
    prediction: Array
    determined: Flags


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
    count = len(next(iter(values.values())))
    value, confidence, prediction = np.full((3, count), np.nan)
    determined = np.zeros(count, dtype=bool)
    for rows in blocks(count, len(study.terms.terms), cells=1 << 20):
        x = study.terms.matrix(values, rows)
        usable = (np.abs(x) < LARGEST).all(axis=1)
        for given in values.values():
            usable &= ~np.isnan(given[rows])
        places = rows.start + np.flatnonzero(usable)
        margins = intervals(study.problem, study.inference, x[usable])
        value[places], determined[places] = results.exact_answer.predict(x[usable]), margins.determined
        confidence[places], prediction[places] = margins.confidence, margins.prediction
    return Predictions(value, confidence, prediction, determined)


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


def blank_target_predictions(results: Results) -> tuple[Rows, Array]:
    """The rows whose target is blank and whose prediction the data determine."""
    study = results.study
    rows = np.flatnonzero(~study.target.cells.filled & (study.table.left_out == LeftOut.NO))
    if not len(rows):
        return rows, np.empty(0)
    found = predict(results, {key: values[rows] for key, values in study.selection.values.items()})
    return rows[found.determined], found.value[found.determined]


def predict_table(results: Results, table: Table) -> tuple[Table, list[Notice]]:
    """Another table with predictions beside it. Columns are matched by name."""
    study = results.study
    by_name = {folded(column.name): column for column in table.columns}
    if missing := [given.name for given in study.terms.inputs if folded(given.name) not in by_name]:
        raise Refusal("missing_columns", columns=missing)
    notices: list[Notice] = []
    values = {given.key: _values(table, by_name[folded(given.name)], given, notices) for given in study.terms.inputs}
    for key in values:
        values[key] = np.where(table.left_out == LeftOut.NO, values[key], np.nan)
    found = predict(results, values)
    if (blank := np.isnan(found.value)).any():
        notices.append(notice("rows_not_predicted", count=int(blank.sum()), rows=table.cite(blank)))
    outside = np.zeros(len(table), dtype=bool)
    for key, span in spans(study).items():
        outside |= (values[key] < span.low) | (values[key] > span.high)
    remarks = text_cells([tr("No prediction"), tr("Not determined by the data"), tr("Outside the data"), ""])
    value = np.where(found.determined, found.value, np.nan)
    added = {
        tr("Predicted {target}", target=study.target.name): Cells(value),
        tr("95% prediction interval, low"): Cells(value - found.prediction),
        tr("95% prediction interval, high"): Cells(value + found.prediction),
        tr("Remark"): remarks.take(np.select([blank, ~found.determined, outside], [0, 1, 2], 3)),
    }
    names = distinct_names(list(added), [column.name for column in table.columns])
    columns = [
        Column(key, name, cells, Form("number" if cells.codes is None else "text"))
        for key, (name, cells) in enumerate(zip(names, added.values(), strict=True), max(table.positions) + 1)
    ]
    return replace(table, columns=(*table.columns, *columns)), notices


def _values(table: Table, column: Column, given: Input, notices: list[Notice]) -> Array:
    if given.kind != "category":
        if column.kind != given.kind:
            column = edits.set_kind(table, column.key, given.kind).column(column.key)
        if given.unit and column.form.unit not in ("", given.unit):
            raise Refusal("unit_differs", column=given.name, found=column.form.unit, expected=given.unit)
        return column.cells.numbers
    levels = levels_of(column, most=len(table))
    assert levels is not None
    known = levels.renamed(given.levels)
    if unknown := levels.among((known.of_rows == NO_LEVEL) & (table.left_out == LeftOut.NO)).names:
        notices.append(notice("unknown_levels", column=given.name, levels=list(unknown)))
    return level_values(known)
