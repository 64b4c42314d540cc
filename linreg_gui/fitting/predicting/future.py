"""The next periods of a series: rows with a blank target, which are predicted as the table's own are.

The table may have them already, as a plan. Those that it lacks are added to a copy of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.calendar import Period
from linreg_gui.data.cells import Cells, blank_cells, joined
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.timeline import NO_ROW, timeline_of
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.future_inputs import FutureInput, future_input, input_keys, weight_keys
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import blank_target_rows, fed_features
from linreg_gui.fitting.sample.matching import as_feature
from linreg_gui.fitting.sample.outlook import Basis, History
from linreg_gui.fitting.sample.reliability import WEIGHT, Reliability, is_weight
from linreg_gui.fitting.sample.series import lag_labels, model_sources, series_codes, series_columns
from linreg_gui.project.formulas.cell_values import holds_data
from linreg_gui.project.formulas.columns import recomputed, source_keys

MOST_PERIODS = 500


class FutureCell(NamedTuple):
    """An input of a period that the table has no row for."""

    series: str
    time: float
    key: int


@dataclass(frozen=True, eq=False)
class Future:
    time: Column
    times: Array
    table_rows: Rows
    """For each period, the table's row that plans it, or NO_ROW."""
    inputs: list[FutureInput]
    """Those that don't follow from the time."""
    predictions: Predictions
    past_times: Array
    past: Array
    feeds_back: bool
    """Predictions stand in for earlier results, so their errors add up."""
    all_series: tuple[str, ...]
    series: str
    reliability: Reliability | None
    """If some period has no weight of its own."""
    last_time_is_shared: bool
    """By rows that no label tells apart, such as the months of a year."""
    points: list[dict[int, float]]
    """Each period's values of the model's inputs. Empty if a period's inputs depend on other periods."""


@dataclass(frozen=True, eq=False)
class _Series:
    name: str
    all_names: tuple[str, ...]
    labels: list[Column]
    members: Mask
    """The table's dated rows that have its labels, whether or not the model takes them."""
    rows: Rows
    """Those that it takes, in time order."""
    period: Period


def next_periods(fitted: Fitted, typed: Mapping[FutureCell, str], count: int, series_name: str = "") -> Future:
    """Of several series, the one named, or else the last."""
    sample = fitted.sample
    time, *labels = series_columns(sample.table, sample.spec)
    # A date that was put together from other columns now leads them.
    time = replace(time, formula=None)
    table = sample.table.with_columns(time)
    series = _series(sample, time, [*labels, *lag_labels(table, sample.spec, time)], series_name)
    past = series.rows[~np.isnan(sample.outcome[series.rows])]
    times, table_rows = _coming_periods(sample, time, series, past[-1], count)

    history = History(series.rows, time.cells.numbers[series.rows], series.period, times)
    label_keys = {key for label in series.labels for key in source_keys(table, label.key)}
    cells = {key: table.column(key).cells.take(np.full(len(times), past[-1])) for key in label_keys}
    cells[time.key] = Cells(times)
    needed = input_keys(sample, table, set(cells))
    weighing = weight_keys(fitted, table, {*cells, *needed})
    inputs = []
    for key in (*needed, *weighing):
        checkpoint()
        texts = [typed.get(FutureCell(series.name, when, key), "") for when in times.tolist()]
        inputs.append(future_input(sample, table.column(key), history if key in needed else None, table_rows, texts))
        cells[key] = inputs[-1].column.cells

    later_rows = _superseded_rows(sample, time, series, past[-1])
    extended, rows = _with_periods(sample, table, cells, table_rows, past)
    # As rows without data, they are out of LAG's sight.
    extended.left_out[later_rows] = LeftOut.HIDDEN
    extended = recomputed(extended, None)
    predictions, feeds_back = _predictions(fitted, extended, rows)
    reliability = fitted.reliability
    if reliability and is_weight(extended.column(reliability.feature.key).cells.numbers[rows]).all():
        reliability = None
    return Future(
        time=time,
        times=times,
        table_rows=table_rows,
        inputs=[asked for asked in inputs if asked.basis != Basis.CALENDAR],
        predictions=predictions,
        past_times=time.cells.numbers[past],
        past=sample.outcome[past],
        feeds_back=feeds_back,
        all_series=series.all_names,
        series=series.name,
        reliability=reliability,
        last_time_is_shared=history.times[-1] in history.times[:-1],
        points=_points(fitted, extended, rows),
    )


def _points(fitted: Fitted, extended: Table, rows: Rows) -> list[dict[int, float]]:
    """Empty where an input looks back, or is a part of a date that the periods have only as a whole."""
    sample, values = fitted.sample, {}
    for key, feature in sample.inputs.features.items():
        if key not in extended.positions or (column := extended.column(key)).formula:
            return []
        values[key] = as_feature(sample, feature, replace(column, cells=column.cells.take(rows)))
    if fitted.reliability:
        values[WEIGHT] = extended.column(fitted.reliability.feature.key).cells.numbers[rows]
    return [{key: float(column[at]) for key, column in values.items()} for at in range(len(rows))]


def _series(sample: Sample, time: Column, labels: list[Column], name: str) -> _Series:
    """It is one of those that have a result among the model's rows."""
    table, times = sample.table, time.cells.numbers
    labels = list({label.key: label for label in labels}.values())
    dated = np.flatnonzero(holds_data(table) & ~np.isnan(times))
    codes = np.full(len(table), np.nan)
    codes[dated] = series_codes(labels, dated)
    results = dated[(sample.wanted & ~np.isnan(sample.outcome))[dated]]
    for label in labels:
        if (is_labelled := label.cells.filled[results]).any():
            results = results[is_labelled]
    examples = results[np.unique(codes[results], return_index=True)[1]].tolist()
    named = {" / ".join(label.shown(row) for label in labels): row for row in examples}
    name = name if name in named else list(named)[-1]
    members = codes == codes[named[name]]
    rows = np.flatnonzero(members & sample.wanted)
    timeline = timeline_of(np.where(sample.wanted, times, np.nan), codes, time.kind == Kind.DATE)
    in_order = rows[np.argsort(times[rows], kind="stable")]
    return _Series(name, tuple(named) if labels else (), labels, members, in_order, timeline.period_at(named[name]))


def _planned_rows(sample: Sample, time: Column, series: _Series, last: int) -> Rows:
    """The series' rows with a blank target after its last result, in order."""
    later = series.rows[time.cells.numbers[series.rows] > time.cells.numbers[last]]
    return later[~sample.target.cells.filled[later]]


def _superseded_rows(sample: Sample, time: Column, series: _Series, last: int) -> Rows:
    """Rows after the last result and the plan, such as a month that was left out. New ones take their place."""
    end = time.cells.numbers[np.append(last, _planned_rows(sample, time, series, last))[-1]]
    return np.flatnonzero(series.members & (time.cells.numbers > end))


def _coming_periods(sample: Sample, time: Column, series: _Series, last: int, count: int) -> tuple[Array, Rows]:
    """The plan, the periods that it skips, and those after it: their times, and their rows in the table."""
    all_times, period = time.cells.numbers, series.period
    known = np.unique(all_times[series.rows])
    periods: list[tuple[float, int]] = []
    before = all_times[last]
    for row in _planned_rows(sample, time, series, last)[:count].tolist():
        skipped = period.skipped(known[: np.searchsorted(known, before) + 1], all_times[row], count)
        if len(skipped):
            # A row that the model leaves out still has its period.
            skipped = skipped[~np.isin(skipped, all_times[series.members])]
        periods += [*((when, NO_ROW) for when in skipped.tolist()), (all_times[row], row)]
        before = all_times[row]
    periods += [(when, NO_ROW) for when in period.following(known[known <= before], count).tolist()]
    times, rows = zip(*periods[:count], strict=True)
    return np.array(times), np.array(rows)


def _with_periods(
    sample: Sample, table: Table, cells: Mapping[int, Cells], table_rows: Rows, past: Rows
) -> tuple[Table, Rows]:
    """The columns that the model needs, with a row for each period and these cells in them; and those rows."""
    is_new = table_rows == NO_ROW
    added = int(is_new.sum())
    rows = np.where(is_new, len(table) + np.cumsum(is_new) - 1, table_rows)
    columns = []
    weights = source_keys(table, sample.spec.weights.key) if sample.spec.weights else set()
    for key in {*model_sources(table, sample.spec), *weights}:
        checkpoint()
        longer = joined([table.column(key).cells, blank_cells(added)])
        if key in cells:
            longer = longer.replaced(rows, cells[key].without_unused_texts())
        columns.append(replace(table.column(key), cells=longer))

    left_out = np.append(table.left_out, np.zeros(added, dtype=np.uint8))
    return Table(tuple(columns), np.arange(len(left_out)), left_out, _arrival(table, added, rows, past)), rows


def _arrival(table: Table, added: int, rows: Rows, past: Rows) -> Rows:
    """A LAG that names no order goes by the file's, where each new row comes next to the series' row before it."""
    in_file = table.places_in_file
    # Spaced out, so that all new rows fit between any two.
    arrival = np.append(in_file * (added + 1), np.zeros(added, dtype=in_file.dtype))
    direction = -1 if arrival[past[-1]] < arrival[past[0]] else 1
    before = arrival[past[-1]]
    for row in rows.tolist():
        if row >= len(table):
            arrival[row] = before + direction
        before = arrival[row]
    return arrival


def _predictions(fitted: Fitted, extended: Table, rows: Rows) -> tuple[Predictions, bool]:
    """For these rows, as they come out among all that have a blank target; and whether any builds on another."""
    sample = fitted.sample
    blank = np.union1d(blank_target_rows(sample), rows)
    alone = {}
    for key, feature in sample.terms.features.items():
        column = extended.column(key)
        alone[key] = as_feature(sample, feature, replace(column, cells=column.cells.take(blank)))
    if fitted.reliability:
        alone[WEIGHT] = extended.column(fitted.reliability.feature.key).cells.numbers[blank]
    places = np.searchsorted(blank, rows)
    predictions = fitted.predict_in_order(extended, blank, alone).taken(places)
    feeds_back = any((np.isnan(alone[key][places]) & predictions.determined).any() for key in fed_features(sample))
    return predictions, feeds_back
