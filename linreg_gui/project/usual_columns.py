"""The usual computed columns, each an ordinary formula that can be read and edited."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import JoinedColumn
from linreg_gui.data.named_parts import month_numbers, quarter_numbers
from linreg_gui.data.roles.date_parts import DatePart
from linreg_gui.data.roles.headings import YearKind, year_kind
from linreg_gui.data.table import Column, Table
from linreg_gui.project.fixes import AddColumn
from linreg_gui.project.formulas.parsing import reference

_APRIL, _JULY = 4, 7
_MONTH_STEPS = (1, -1, 3, -3)
"""From row to row: months or quarters, forwards or backwards."""
_BANDS, _BANDED_ROWS = 5, 10_000


def date_parts(column: Column) -> list[AddColumn]:
    date = _time_reference(column)
    return [
        AddColumn(tr("Month of {name}", name=column.name), f"MONTH({date})", tr("Month"), is_category=True),
        AddColumn(tr("Weekday of {name}", name=column.name), f"WEEKDAY({date})", tr("Weekday"), is_category=True),
        AddColumn(tr("Year of {name}", name=column.name), f"YEAR({date})", tr("Year")),
    ]


def _time_reference(time: Column) -> str:
    return time.written if isinstance(time, JoinedColumn) else reference(time.name)


def date_formula(parts: Mapping[DatePart, Column], table: Table) -> str:
    """For a year with a month or a quarter: the day on which that begins, unless there is a day too."""
    year = parts[DatePart.YEAR]
    if month := parts.get(DatePart.MONTH):
        month = _as_numbers(month, month_numbers)
        return date_from(year, month, parts.get(DatePart.DAY), first_month(year, month, table)).formula
    year_text, quarter = reference(year.name), _time_reference(_as_numbers(parts[DatePart.QUARTER], quarter_numbers))
    if year_kind(year) == YearKind.FROM_APRIL:
        return f"DATE({year_text}+IF({quarter}=4, 1, 0), IF({quarter}=4, 1, 3*{quarter}+1), 1)"
    return f"DATE({year_text}, 3*{quarter}-2, 1)"


def _as_numbers(part: Column, numbers_of: Callable[[Column], dict[str, int]]) -> Column:
    """Jan as 1, with the formula that says so."""
    if part.kind != Kind.TEXT:
        return part
    numbers = numbers_of(part)
    tests = [f'IF({reference(part.name)}="{text}", {number}' for text, number in numbers.items()]
    by_code = np.array([numbers.get(text, np.nan) for text in part.cells.texts])
    values = np.where(part.cells.filled, by_code[part.cells.all_codes], np.nan)
    return JoinedColumn.of([part], Cells(values), Kind.NUMBER, ", ".join(tests) + ")" * len(tests))


def first_month(year: Column, month: Column, table: Table) -> int:
    """Of a fiscal year: the month with which its rows begin. One that is sorted from January still starts in April."""
    order = table.file_order
    years, months = year.cells.numbers[order], month.cells.numbers[order]
    step = max(_MONTH_STEPS, key=lambda step: np.count_nonzero(np.diff(months) % 12 == step % 12))
    if step < 0:
        years, months, step = years[::-1], months[::-1], -step
    first = _month_that_turns_the_year(years, months, step)
    # A list that begins anew with the year's first month or quarter has only gone on to the next shop.
    if first > step:
        return first
    return _APRIL if year_kind(year) == YearKind.FROM_APRIL else 1


def _month_that_turns_the_year(years: Array, months: Array, step: int) -> int:
    """0 if the rows don't show it."""
    month_changes, year_changes = np.diff(months), np.diff(years)
    follows, same_year = month_changes % 12 == step, year_changes == 0
    # In a list that is not in time order, some months follow each other by chance.
    if 2 * follows.sum() <= np.count_nonzero((np.abs(month_changes) > 0) | ~same_year):
        return 0
    starts = months[1:][follows & (year_changes == 1) & (month_changes > 0)]
    if not len(starts) and (follows & same_year & (month_changes < 0)).any():
        starts = months[~np.isnan(months)][:1]
    return int(np.bincount(starts.astype(int), minlength=1).argmax())


def is_named_by_its_end(year: Column, first: int) -> bool:
    """As fiscal years are that begin in July or October."""
    return first >= _JULY and year_kind(year) == YearKind.FISCAL


def date_from(year: Column, month: Column, day: Column | None, first: int) -> AddColumn:
    year_text, month_text = reference(year.name), _time_reference(month)
    if is_named_by_its_end(year, first):
        year_text += f"-IF({month_text}>={first}, 1, 0)"
    elif first > 1:
        year_text += f"+IF({month_text}<{first}, 1, 0)"
    return AddColumn(
        tr("Date"), f"DATE({year_text}, {month_text}, {reference(day.name) if day else 1})", tr("Add the date")
    )


def looking_back(column: Column, order: Sequence[Column]) -> list[AddColumn]:
    """`order` is the time column, and the labels that tell the series apart, as far as there are any."""
    value = reference(column.name)
    arguments = [value, "1"]
    if order:
        arguments.append(_time_reference(order[0]))
    if labels := order[1:]:
        # Without a sign between them, shop 1's item 11 would be shop 11's item 1.
        arguments.append('&"|"&'.join(reference(label.name) for label in labels))
    previous = f"LAG({', '.join(arguments)})"
    offers = [AddColumn(tr("Previous {name}", name=column.name), previous, tr("The previous value"))]
    if column.kind != Kind.TEXT:
        name = tr("Change in {name}", name=column.name)
        offers.append(AddColumn(name, f"{value}-{previous}", tr("The change from the previous value")))
    return offers


def ratio(column: Column, other: Column) -> AddColumn:
    return AddColumn(
        tr("{name} per {other}", name=column.name, other=other.name),
        f"{reference(column.name)}/{reference(other.name)}",
        other.name,
    )


def difference(column: Column, other: Column) -> AddColumn:
    return AddColumn(f"{column.name} − {other.name}", f"{reference(column.name)}-{reference(other.name)}", other.name)


def bands(column: Column) -> AddColumn:
    """About five, with round limits; each is known by its lower one."""
    some = column.cells.numbers[:: max(1, len(column.cells) // _BANDED_ROWS)]
    some = some[~np.isnan(some)]
    rough = float(np.ptp(np.quantile(some, [0.02, 0.98]))) / _BANDS if len(some) else 0.0
    power = 10.0 ** math.floor(math.log10(rough or 1))
    round_width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    width = numerals.plain(float(f"{round_width:.1g}"))
    formula = f"INT({reference(column.name)}/{width})*{width}"
    return AddColumn(tr("{name} band", name=column.name), formula, tr("Bands"), is_category=True)
