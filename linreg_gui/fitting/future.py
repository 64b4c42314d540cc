"""The next periods of a series. Whatever follows from the date or from earlier rows is worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, joined, text_cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.fitted import Fitted, Predictions
from linreg_gui.fitting.matching import as_feature
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.structure import series_columns
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import OPERATIONS
from linreg_gui.project.fixes import AddColumn, AddTerm
from linreg_gui.project.formulas.columns import holds_data, recomputed, source_keys
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.usual_columns import date_parts, looking_back

MOST_PERIODS = 500


@dataclass(frozen=True, eq=False)
class Future:
    time: Column
    times: Array
    predictions: Predictions
    past_times: Array
    past: Array
    asked: dict[Feature, float]
    """The inputs that can't be worked out, and the values that were taken for them."""
    feeds_back: bool
    """Predictions stand in for earlier results, so their errors add up."""
    all_series: tuple[str, ...]
    series: str


def next_periods(fitted: Fitted, typed: Mapping[int, float], count: int, series: str = "") -> Future:
    """Of several series, the one named, or else the last. An input that is not `typed` keeps its last value."""
    sample, table, target = fitted.sample, fitted.sample.table, fitted.sample.target
    time, *labels = series_columns(table, sample.spec.time)
    # A date that was put together from other columns now leads them.
    table = table.with_columns(time := replace(time, formula=None))
    own, inputs = sample.wanted & ~np.isnan(time.cells.numbers + sample.outcome), sample.inputs
    # LAG counts the rows that the model leaves out, too.
    names, history = tuple[str, ...](), holds_data(table) & ~np.isnan(time.cells.numbers)
    for label in labels:
        levels = all_levels(label).among(own)
        names, series = levels.names, series if series in levels.names else levels.names[levels.of_rows[own].max()]
        history &= levels.of_rows == names.index(series)
    history &= time.cells.numbers <= time.cells.numbers[own & history].max()
    rows = np.flatnonzero(history)[np.argsort(time.cells.numbers[history], kind="stable")]
    times = following_times(np.unique(time.cells.numbers[rows]), count, time.kind)
    needed = {key for one in (*sample.terms.features, time.key, target.key) for key in source_keys(table, one)}
    columns, asked = [], {}
    for column in (table.column(key) for key in needed):
        like = _same_season(column, time, rows, times) if column.key != target.key else None
        cells = column.cells.take(rows[np.full(count, -1) if like is None else like])
        if column.key in (time.key, target.key):
            cells = Cells(times if column is time else np.full(count, np.nan))
        elif like is None and (parts := _date_part(column, time, rows, times)) is not None:
            cells = Cells(parts)
        elif (
            like is None
            and (feature := inputs.features.get(column.key))
            and not column.formula
            and not _is_constant(column, rows)
        ):
            known = (values := inputs.values[column.key][rows])[~np.isnan(values)]
            asked[feature] = value = typed.get(
                column.key, known[-1] if len(known) else sample.typical_point[column.key]
            )
            cells = _repeated(feature, column.kind, value, count)
        columns.append(replace(column, cells=joined([column.cells.take(rows), cells])))
    extended = Table(tuple(columns), np.arange(len(rows) + count), np.zeros(len(rows) + count, dtype=np.uint8))
    feeds_back = any(target.key in source_keys(table, key) for key in sample.terms.features)
    features = sample.terms.features.items()
    for _ in range(count if feeds_back else 1):
        checkpoint()
        extended = recomputed(extended, None)
        found = fitted.predict_values(
            {key: as_feature(sample, one, extended.column(key))[len(rows) :] for key, one in features}
        )
        extended = extended.with_columns(replace(target, cells=Cells(np.append(sample.outcome[rows], found.value))))
    past = rows[own[rows]]
    return Future(time, times, found, time.cells.numbers[past], sample.outcome[past], asked, feeds_back, names, series)


def _repeated(feature: Feature, kind: Kind, value: float, count: int) -> Cells:
    if feature.is_category and kind == Kind.TEXT:
        return text_cells([feature.levels[int(value)]] * count)
    return Cells(np.full(count, typed_number(feature.levels[int(value)], ".") if feature.is_category else value))


def _values(column: Column) -> Array:
    return level_values(all_levels(column)) if column.kind == Kind.TEXT else column.cells.numbers


def _is_constant(column: Column, rows: Rows) -> bool:
    """Such as a shop's name, or its kind."""
    values = _values(column)[rows]
    return bool(np.fmax.reduce(values) == np.fmin.reduce(values) == values[-1])


def following_times(times: Array, count: int, kind: Kind) -> Array:
    steps, gaps = np.arange(1, count + 1), np.diff(times[-200:])
    usual = float(np.median(gaps)) if len(gaps) else 1.0
    if kind == Kind.DATE and usual >= 28 and abs(usual / 30.44 - round(usual / 30.44)) < 0.1:
        year, month, day = (OPERATIONS[part].apply(times[-1:]) for part in ("YEAR", "MONTH", "DAY"))
        is_month_end = OPERATIONS["DAY"].apply(times[-1:] + 1) == 1
        months = month + steps * round(usual / 30.44)
        day = np.where(is_month_end, 0, np.minimum(day, 28))
        return np.asarray(OPERATIONS["DATE"].apply(year, months + is_month_end, day))
    if kind == Kind.DATE and usual == 1 and len(times) > 14:
        # A series that never has a Sunday will have none.
        days = times[-1] + np.arange(1, 7 * count + 1)
        return days[np.isin(days % 7, times % 7)][:count]
    return times[-1] + usual * steps


def _same_season(
    column: Column, time: Column, rows: Rows, times: Array, parts: Sequence[str] = ("MONTH", "WEEKDAY")
) -> Rows | None:
    """If a column is simply the month or the weekday, the earlier rows that have each future value."""
    if time.kind != Kind.DATE or column.formula or column is time:
        return None
    known = np.flatnonzero(~np.isnan(_values(column)[rows]))
    values, days = _values(column)[rows[known]], time.cells.numbers[rows[known]]
    for part in (OPERATIONS[name].apply for name in parts):
        seasons, firsts, places = np.unique(part(days), return_index=True, return_inverse=True)
        if (
            0 < 2 * len(seasons) <= len(days)
            and np.ptp(values)
            and (values[firsts][places] == values).all()
            and np.isin(part(times), seasons).all()
        ):
            return known[firsts[np.searchsorted(seasons, part(times))]]
    return None


def _date_part(column: Column, time: Column, rows: Rows, times: Array) -> Array | None:
    """If a column is simply the month, the day, the year or a fiscal year, its future values."""
    rows = rows[~np.isnan(column.cells.numbers[rows])]
    if time.kind != Kind.DATE or column.formula or not len(rows) or not np.ptp(values := column.cells.numbers[rows]):
        return None
    year, month, day = (OPERATIONS[name].apply for name in ("YEAR", "MONTH", "DAY"))
    days = time.cells.numbers[rows]
    for part in (month, day):
        if (values == part(days)).all():
            return np.asarray(part(times))
    offsets, months = values - year(days), month(days).astype(np.intp)
    by_month = np.full(13, np.nan if np.ptp(offsets) else offsets[0])
    by_month[months] = offsets
    found = year(times) + by_month[month(times).astype(np.intp)]
    is_year = np.ptp(offsets) <= 1 and (by_month[months] == offsets).all() and not np.isnan(found).any()
    return found if is_year and np.abs(offsets).max() <= 1 else None


def time_offers(sample: Sample) -> list[Fix]:
    """A trend, months, weekdays and the previous value, as far as the model lacks them."""
    table, spec = sample.table, sample.spec
    if not (order := series_columns(table, spec.time)):
        return []
    time, offers = order[0], list[Fix]()
    if time.key not in spec.keys:
        offers.append(AddTerm(Variable(time.key), tr("Add a trend")))
    wanted = [*season_offers(sample, time).values()]
    if sample.target.kind == Kind.NUMBER:
        wanted.append(replace(looking_back(sample.target, order)[0], words=tr("Add the previous value")))
    return [*offers, *_lacking(sample, wanted)]


def season_offers(sample: Sample, time: Column) -> dict[str, AddColumn]:
    """MONTH and WEEKDAY, where the dates come round often enough and the model has no such column."""

    def is_told(part: str) -> bool:
        """Not by a column such as Summer, which tells only some of them apart."""
        count = len(np.unique(OPERATIONS[part].apply(times)))
        alike = [key for key, one in sample.terms.features.items() if len(one.levels) == count]
        return any(_same_season(sample.table.column(key), time, rows, times, [part]) is not None for key in alike[:20])

    if time.kind != Kind.DATE:
        return {}
    times = time.cells.numbers[rows := sample.rows[:5000]]
    days, (months, weekdays, _) = np.unique(time.cells.numbers[sample.rows[:20_000]]), date_parts(time)
    if len(days := days[~np.isnan(days)]) < 2:
        return {}
    gap, length = np.median(np.diff(days)), np.ptp(days)
    offers = {
        "MONTH": [replace(months, words=tr("Add months"))] * bool(gap < 100 and length > 500),
        "WEEKDAY": [replace(weekdays, words=tr("Add weekdays"))] * bool(gap < 4 and length > 13),
    }
    return {part: fix for part, own in offers.items() for fix in _lacking(sample, own) if not is_told(part)}


def _lacking(sample: Sample, wanted: list[AddColumn]) -> list[AddColumn]:
    table = sample.table
    present = {formula_text(one.formula, table) for one in map(table.column, sample.spec.features) if one.formula}
    return [replace(fix, is_feature=True) for fix in wanted if fix.formula not in present]
