"""Finding out whether rows belong together in groups, or follow each other in time."""

import math
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import has_id_name, is_label
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.diagnostics import group_test
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import ErrorKind

_SUBJECT = re.compile(
    r"(.*[^a-z])?(id|subject|patient|participant|person|respondent|animal|chick|mouse|rat|plant|school|class|firm|company"
    r"|store|shop|branch|site|household|family|batch|plot|country|state|team|filiale)([ _]?(id|no|nr|number|code|"
    r"name))?"
    r"|.*(店|店舗|店名|被験者|患者|個体|学校|企業|会社|世帯|都道府県|支社|営業所)(id|番号|名)?"
)
_TIME = re.compile(
    r"year|yr|month|week|day|period|quarter|time|t|fy|jahr|monat|woche|année|mois|(西暦|年|年度|年次|年月|月|週|期|時点|日目)"
)
_MOST_CANDIDATES = 40


@dataclass(frozen=True, eq=False)
class Grouping:
    column: Column
    codes: Rows
    """For each row of the sample, from 0. A row without a label is a group of its own."""

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


@dataclass(frozen=True, eq=False)
class Order:
    column: Column | None
    """None for the order of the file."""
    series: Column | None
    """Tells apart several series over the same times."""
    periods: Rows
    """For each row of the sample, from 0."""
    before: Rows
    after: Rows
    """The pairs of rows that follow each other."""


@dataclass(frozen=True, eq=False)
class Dependence:
    kind: ErrorKind | None
    """CLUSTER, CHANGES or TIME; None if the rows seem independent."""
    groupings: list[Grouping]
    order: Order | None
    correlation: float = math.nan
    """Between each residual and the one before it."""

    @property
    def time(self) -> Column | None:
        return self.order.column if self.order and self.order.column and self.order.column.kind != Kind.TEXT else None


def time_column(table: Table, named: int | None = None) -> Column | None:
    if named is not None:
        return table.column(named)
    columns = [column for column in table.columns[:200] if not np.isnan(column.cells.numbers[:50]).all()]
    dates = [
        one for one in columns if one.kind == Kind.DATE and not re.search("born|birth|dob|生年|誕生", folded(one.name))
    ]
    counted = [
        one for one in columns if one.kind == Kind.NUMBER and _TIME.fullmatch(folded(one.name)) and _counts_time(one)
    ]
    # A month that comes round again every year is a season, and orders nothing.
    return next(iter(dates or sorted(counted, key=lambda one: -np.nanmax(one.cells.numbers))), None)


def series_columns(table: Table, named: int | None = None) -> list[Column]:
    """The time column, and the label that tells the series apart if the times repeat."""
    if (time := time_column(table, named)) is None:
        return []
    rows = np.flatnonzero((table.left_out == LeftOut.NO) & ~np.isnan(time.cells.numbers))
    label = _series_label(table, rows, _codes(time, rows))
    return [time, label.column] if label else [time]


def find_dependence(sample: Sample, residuals: Array) -> Dependence:
    spec, table = sample.spec, sample.table
    time = time_column(table, spec.time)
    if time and (time.key == spec.target or np.isnan(time.cells.numbers[sample.rows]).any()) and spec.time is None:
        time = None
    order = _order(sample, time)
    correlation = _correlation(residuals, order)
    if spec.cluster is not None:
        return Dependence(
            ErrorKind.CLUSTER,
            [Grouping(table.column(spec.cluster), _codes(table.column(spec.cluster), sample.rows))],
            order,
            correlation,
        )
    if groupings := _groupings(sample, residuals, order):
        return Dependence(ErrorKind.CLUSTER, groupings, order, correlation)
    is_serial = correlation > 0.3 and correlation * math.sqrt(len(sample)) > 2.33
    if is_serial and time is None and _is_sorted_by_a_measurement(sample):
        return Dependence(None, [], None)
    drifts = (is_serial and correlation > 0.8) or _trend_together(sample, order)
    has_room = len(order.before) >= sample.terms.unknowns + 4
    return Dependence(
        ErrorKind.CHANGES if drifts and has_room else ErrorKind.TIME if is_serial else None, [], order, correlation
    )


def _counts_time(column: Column) -> bool:
    values = column.cells.numbers[~np.isnan(column.cells.numbers)]
    distinct = np.unique(values[:20_000])
    is_season = (
        distinct.max() <= 53
        and bool((np.diff(values[:20_000]) < 0).any())
        and folded(column.name) not in ("time", "t", "period")
    )
    is_even = len(distinct) > 3 and np.mean(np.diff(distinct) == np.median(np.diff(distinct))) > 0.6
    return bool(
        is_even
        and (distinct == np.rint(distinct)).all()
        and (not is_season or len(distinct) == len(values) or "year" in folded(column.name) or "年" in column.name)
    )


def _codes(column: Column, rows: Rows) -> Rows:
    values = level_values(all_levels(column))[rows] if column.kind == Kind.TEXT else column.cells.numbers[rows]
    known = ~np.isnan(values)
    codes = np.empty(len(values), dtype=np.intp)
    low, span = (values[known].min(), np.ptp(values[known])) if known.any() else (0, np.inf)
    if span < 2 * len(values) and (values[known] == np.rint(values[known])).all():
        places = (values[known] - low).astype(np.intp)
        codes[known] = (np.cumsum(np.bincount(places) > 0) - 1)[places]
    else:
        codes[known] = np.unique(values[known], return_inverse=True)[1]
    codes[~known] = codes[known].max(initial=-1) + 1 + np.arange((~known).sum())
    return codes


def _labels(table: Table, rows: Rows, skipped: Container[int] = ()) -> Iterator[Grouping]:
    """Text, or whole numbers whose name marks a subject; never a measurement."""

    def is_label(one: Column) -> bool:
        some = one.cells.numbers[:100]
        return one.kind == Kind.TEXT or (one.kind == Kind.NUMBER and _names_a_subject(one) and not (some % 1 > 0).any())

    candidates = sorted(
        (one for one in table.columns[:500] if one.key not in skipped and is_label(one)),
        key=lambda one: not _names_a_subject(one),
    )
    for column in (
        one for one in candidates[:_MOST_CANDIDATES] if len(one.cells.texts) < 0.8 * len(table) or one.kind != Kind.TEXT
    ):
        checkpoint()
        if 2 <= (grouping := Grouping(column, _codes(column, rows))).count <= 0.75 * len(rows):
            yield grouping


def _names_a_subject(column: Column) -> bool:
    return bool(_SUBJECT.fullmatch(folded(column.name))) or has_id_name(column)


def _series_label(table: Table, rows: Rows, periods: Rows) -> Grouping | None:
    """The label that, with the time, identifies a row."""
    count = int(periods.max(initial=0)) + 1
    for label in _labels(table, rows) if count < len(rows) else ():
        if count * label.count >= len(rows) and len(np.unique(label.codes * count + periods)) == len(rows):
            return label
    return None


def _order(sample: Sample, time: Column | None) -> Order:
    rows, label = sample.file_order, None
    if time is not None:
        periods = _codes(time, sample.rows)
        if label := _series_label(sample.table, sample.rows, periods):
            rows = np.lexsort((periods, label.codes))
            same = np.diff(label.codes[rows]) == 0
            return Order(time, label.column, periods, rows[:-1][same], rows[1:][same])
        rows = rows[np.argsort(periods[rows].astype(np.uint16 if periods.max() < 1 << 16 else np.intp), kind="stable")]
    places = np.empty(len(rows), dtype=np.intp)
    places[rows] = np.arange(len(rows))
    return Order(time, None, places, rows[:-1], rows[1:])


def _correlation(residuals: Array, order: Order) -> float:
    centred = residuals - residuals.mean()
    if not (total := float(centred @ centred)) or not len(order.before):
        return math.nan
    return float(centred[order.before] @ centred[order.after]) / total * (len(centred) - 1) / len(order.before)


def _groupings(sample: Sample, residuals: Array, order: Order) -> list[Grouping]:
    """The label whose groups differ most, and a repeating date, if their residuals differ and they are not in the
    model.
    """
    in_model = {
        key
        for one in sample.spec.keys
        for key in source_keys(sample.table, one, present_keys)
        if not _is_lagged(sample, one)
    }
    in_model |= set(sample.spec.keys)
    # An id that enters as a plain number gives its groups no levels of their own.
    told_apart = {sample.target.key, *(key for key, one in sample.terms.features.items() if one.is_category)}
    labels = [
        one
        for one in _labels(sample.table, sample.rows, told_apart)
        if one.count >= (4 if _names_a_subject(one.column) or one.column is order.series else 10)
    ]
    tests = {one: p for one in labels if (p := group_test(residuals, one.codes)[1]) < 0.01}
    found = sorted(tests, key=lambda one: (not _names_a_subject(one.column), tests[one]))[:1]
    if order.column and order.column.key not in in_model:
        times = Grouping(order.column, order.periods if order.series else _codes(order.column, sample.rows))
        found += [times] * (10 <= times.count <= 0.75 * len(sample) and group_test(residuals, times.codes)[1] < 0.01)
    return found


def _is_lagged(sample: Sample, key: int) -> bool:
    return bool((formula := sample.table.column(key).formula) and has_lag(formula))


def _is_sorted_by_a_measurement(sample: Sample) -> bool:
    rows = sample.rows[sample.file_order]
    for column in (one for one in sample.table.columns[:200] if one.kind == Kind.NUMBER):
        steps = np.diff(column.cells.numbers[rows])
        is_sorted = steps.any() and ((steps >= 0).all() or (steps <= 0).all())
        if is_sorted and (column.key in sample.spec.keys or not is_label(column, sample.used)):
            return True
    return False


def _trend_together(sample: Sample, order: Order) -> bool:
    """The time is not in the model, and the target and some feature each go with it."""
    if order.column is None or order.column.key in sample.terms.features or len(sample) < 8:
        return False
    times = order.column.cells.numbers[sample.rows]

    def trend(values: Array) -> float:
        with np.errstate(all="ignore"):
            return abs(float(np.corrcoef(times, values)[0, 1]))

    def is_clear(r: float) -> bool:
        return r > 0.1 and f_test(r**2 / max(1 - r**2, 1e-300) * (len(times) - 2), 1, len(times) - 2) < 0.01

    if not is_clear(trend(sample.y)):
        return False
    features = {
        key: trend(sample.feature_values(key))
        for key, one in list(sample.terms.features.items())[:100]
        if not one.is_category
    }
    is_trend = (
        r > 0.9 and order.column.key in source_keys(sample.table, key) and not _is_lagged(sample, key)
        for key, r in features.items()
    )
    return (
        any(map(is_clear, features.values()))
        and not any(is_trend)
        and sample.target.key not in {k for key in features for k in source_keys(sample.table, key)}
    )
