"""The period that a column's cells name by the way they are written: 2024-01, 2024Q1, 2023年度, FY2024."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.parsing.dates import day_number, names_a_month
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.roles.headings import YearKind, year_kind
from linreg_gui.data.rules.periods import PERIODS, fiscal_year, months_named
from linreg_gui.data.table import Column
from linreg_gui.data.words import narrowed

_FIRST_YEAR, _LAST_YEAR = 1900, 2200
_JUDGED_ROWS = 200
_YEAR = re.compile(r"(?i)(?P<whole>\d{4}) ?(?:年度?)?|fy ?'?(?P<short>\d\d)")
_TWO_YEARS = re.compile(r"(?i)(?:fy ?)?\d{4} ?[-/] ?\d+")


@dataclass(frozen=True)
class WrittenPeriod:
    months: int
    """Its length, or 0 for a week."""
    year: YearKind = YearKind.PLAIN
    spans_two_years: bool = False
    """As 2023/24 does, which is read as the year in which it begins."""

    @property
    def counts_from_new_year(self) -> bool:
        """Which days a year or its quarter has depends on the month with which the year begins."""
        return self.months > 1


def with_periods_read(column: Column) -> tuple[Column, WrittenPeriod | None]:
    """As dates, with each period on its first day in a calendar year; and the period that most cells name."""
    filled = np.flatnonzero(column.cells.filled)
    judged = filled[:: len(filled) // _JUDGED_ROWS + 1].tolist()
    texts = [narrowed(column.cells.written(row)) for row in judged]
    if not texts:
        return _as_dates(column), None
    if column.kind != Kind.DATE and _hold_years(column, judged, texts):
        spans_two_years = any(map(_TWO_YEARS.fullmatch, texts))
        year = YearKind.FISCAL if spans_two_years else _year_kind(column, texts)
        return _years_as_dates(column), WrittenPeriod(12, year, spans_two_years)
    way = next((guess.way for guess in column.format.guesses if guess.rule == PERIODS.name), "q")
    months, _ = Counter(1 if names_a_month(text) else months_named(text, way) for text in texts).most_common(1)[0]
    if months is None:
        return _as_dates(column), None
    # A single 2024Q3, as in a file to predict, was too little for the reader to go by.
    dates = column if column.kind == Kind.DATE else PERIODS.read(_as_dates(column), way)
    return dates, WrittenPeriod(months, _year_kind(column, texts) if months > 1 else YearKind.PLAIN)


def _as_dates(column: Column) -> Column:
    if column.kind == Kind.DATE:
        return column
    cells, form = retype(column.cells, column.format, Kind.DATE)
    return replace(column, cells=cells, format=form)


def _hold_years(column: Column, rows: list[int], texts: list[str]) -> bool:
    # Where all are second quarters, Q2 was read as the years' unit.
    if months_named(texts[0], "q") is not None:
        return False
    values = column.cells.numbers[rows] if column.kind == Kind.NUMBER else np.array(list(map(_year_of, texts)))
    return bool(2 * np.count_nonzero(~np.isnan(_first_days(values))) > len(values))


def _year_of(text: str) -> float:
    if match := _YEAR.fullmatch(text):
        return float(match["whole"]) if match["whole"] else 1950 + (float(match["short"]) - 50) % 100
    return fiscal_year(text) or np.nan


def _years_as_dates(column: Column) -> Column:
    cells, years = column.cells, column.cells.numbers
    if cells.texts:
        of_texts = np.array([*(_year_of(narrowed(text)) for text in cells.texts), np.nan])
        years = np.where(np.isnan(years), of_texts[cells.all_codes], years)
    return replace(column, cells=Cells(_first_days(years)), format=ColumnFormat(Kind.DATE))


def _first_days(years: Array) -> Array:
    """NaN for what is no year."""
    is_year = (years >= _FIRST_YEAR) & (years <= _LAST_YEAR) & (years % 1 == 0)
    days = np.full(len(years), np.nan)
    days[is_year] = day_number(years[is_year], 1)
    return days


def _year_kind(column: Column, texts: list[str]) -> YearKind:
    written = " ".join([column.format.unit, *texts]).lower()
    by_heading = year_kind(column)
    if "年度" in written:
        return YearKind.FROM_APRIL
    return YearKind.FISCAL if "fy" in written and by_heading == YearKind.PLAIN else by_heading
