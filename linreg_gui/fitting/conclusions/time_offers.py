"""The terms that a model of a series may lack."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.data.calendar import WEEK, YEAR, period_of
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import JoinedColumn, parts_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.outlook import same_season
from linreg_gui.fitting.sample.series import series_columns, shares_times
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import OPERATIONS
from linreg_gui.project.fixes import AddColumn, AddTerm
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.usual_columns import date_parts, looking_back

# In days: the longest step that tells the seasons apart, and the shortest series in which they come round again.
_SEASONS = {"MONTH": (YEAR / 3.5, 500), "WEEKDAY": (WEEK / 1.9, 2 * WEEK - 1)}
_QUARTERS = 4
_ROWS_FOR_PERIOD, _ROWS_FOR_SEASONS, _MOST_COLUMNS_COMPARED = 20_000, 5000, 20


def time_offers(sample: Sample, for_forecast: bool = False) -> list[Fix]:
    """A trend, months, weekdays and the previous value, as far as the model lacks them."""
    if not (order := series_columns(sample.table, sample.spec)):
        return []
    time = order[0]
    offers: list[Fix] = [*_trend_offers(sample, time), *season_offers(sample, time).values()]
    previous = replace(looking_back(sample.target, order)[0], words=tr("Add the previous value"), is_feature=True)
    # No prediction can stand in for an answer in words, so a forecast would end after one period.
    may_look_back = sample.target.kind == Kind.NUMBER or (sample.target.kind == Kind.TEXT and not for_forecast)
    if may_look_back and _is_lacking(sample, previous) and not shares_times(order, sample.rows):
        offers.append(previous)
    return offers


def _trend_offers(sample: Sample, time: Column) -> list[Fix]:
    if parts_of(time)[0].key in sample.spec.keys:
        return []
    if isinstance(time, JoinedColumn):
        return [AddColumn(tr("Date"), time.written, tr("Add a trend"), is_feature=True)]
    return [AddTerm(Variable(time.key), tr("Add a trend"))]


def season_offers(sample: Sample, time: Column) -> dict[str, AddColumn]:
    """MONTH and WEEKDAY, where the dates come round often enough and the model has no such column."""
    days = _some_days(sample, time)
    if time.kind != Kind.DATE or len(days) < 2:
        return {}
    step = period_of(days, is_date=True).length
    months, weekdays, _ = date_parts(time)
    wanted = {"MONTH": replace(months, words=tr("Add months")), "WEEKDAY": replace(weekdays, words=tr("Add weekdays"))}
    if is_quarterly(sample, time):
        name = tr("Quarter of {name} (as its month)", name=time.name)
        wanted["MONTH"] = replace(months, name=name, words=tr("Add quarters"))
    offers = {}
    for part, (longest_step, shortest_series) in _SEASONS.items():
        comes_round = step < longest_step and np.ptp(days) > shortest_series
        if comes_round and _is_lacking(sample, wanted[part]) and not _is_told(sample, time, part):
            offers[part] = replace(wanted[part], is_feature=True)
    return offers


def is_quarterly(sample: Sample, time: Column) -> bool:
    days = _some_days(sample, time)
    return round(YEAR / period_of(days, is_date=True).length) == _QUARTERS


def _some_days(sample: Sample, time: Column) -> Array:
    days = time.cells.numbers[sample.rows[:_ROWS_FOR_PERIOD]]
    return days[~np.isnan(days)]


def _is_told(sample: Sample, time: Column, part: str) -> bool:
    """Whether a feature tells all of these seasons apart, and not only some as Summer does."""
    rows = sample.rows[:_ROWS_FOR_SEASONS]
    rows = rows[~np.isnan(time.cells.numbers[rows])]
    days = time.cells.numbers[rows]
    count = len(np.unique(OPERATIONS[part].apply(days)))
    alike = [key for key, feature in sample.terms.features.items() if len(feature.levels) == count]
    return any(same_season(sample.values[key][rows], days, days, [part]) for key in alike[:_MOST_COLUMNS_COMPARED])


def _is_lacking(sample: Sample, offer: AddColumn) -> bool:
    formulas = (sample.table.column(key).formula for key in sample.spec.features)
    return all(formula_text(formula, sample.table) != offer.formula for formula in formulas if formula)
