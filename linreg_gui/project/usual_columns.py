"""The usual computed columns, each an ordinary formula that can be read and edited."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles import YearKind, year_kind
from linreg_gui.data.table import Column, Table
from linreg_gui.project.fixes import AddColumn
from linreg_gui.project.formulas.parsing import reference


def date_parts(column: Column) -> list[AddColumn]:
    own = reference(column.name)
    return [
        AddColumn(tr("Month of {name}", name=column.name), f"MONTH({own})", tr("Month"), is_category=True),
        AddColumn(tr("Weekday of {name}", name=column.name), f"WEEKDAY({own})", tr("Weekday"), is_category=True),
        AddColumn(tr("Year of {name}", name=column.name), f"YEAR({own})", tr("Year")),
    ]


def first_month(year: Column, month: Column, table: Table) -> int:
    """Of a fiscal year: the month with which its rows begin. One that is sorted from January still starts in April."""
    order = table.file_order
    years, months = (one.cells.numbers[order] for one in (year, month))
    step = max((1, -1, 3, -3), key=lambda step: np.count_nonzero(np.diff(months) % 12 == step % 12))
    years, months = years[:: np.sign(step)], months[:: np.sign(step)]
    follows, same_year = np.diff(months) % 12 == abs(step), np.diff(years) == 0
    # In a list that is not in time order, some months follow each other by chance.
    is_in_order = 2 * follows.sum() > np.count_nonzero((np.abs(np.diff(months)) > 0) | ~same_year)
    follows &= is_in_order
    starts = months[1:][follows & (np.diff(years) == 1) & (np.diff(months) > 0)]
    if not len(starts) and (follows & same_year & (np.diff(months) < 0)).any():
        starts = months[~np.isnan(months)][:1]
    # A list that begins anew with the year's first month or quarter has only gone on to the next shop.
    first = int(np.bincount(starts.astype(int), minlength=1).argmax())
    if first > abs(step):
        return first
    return 4 if year_kind(year) == YearKind.FROM_APRIL else 1


def is_named_by_its_end(year: Column, first: int) -> bool:
    """As fiscal years are that begin in July or October."""
    return first >= 7 and year_kind(year) == YearKind.FISCAL


def date_from(year: Column, month: Column, day: Column | None, first: int) -> AddColumn:
    own_year, own_month = reference(year.name), reference(month.name)
    if is_named_by_its_end(year, first):
        own_year += f"-IF({own_month}>={first}, 1, 0)"
    elif first > 1:
        own_year += f"+IF({own_month}<{first}, 1, 0)"
    return AddColumn(
        tr("Date"), f"DATE({own_year}, {own_month}, {reference(day.name) if day else 1})", tr("Add the date")
    )


def looking_back(column: Column, order: Sequence[Column]) -> list[AddColumn]:
    """`order` is the time column, and the labels that tell the series apart, as far as there are any."""
    own = reference(column.name)
    time, labels = [reference(one.name) for one in order[:1]], [reference(one.name) for one in order[1:]]
    # Without a sign between them, shop 1's item 11 would be shop 11's item 1.
    group = ['&"|"&'.join(labels)] if labels else []
    previous = "LAG(" + ", ".join([own, "1", *time, *group]) + ")"
    found = [AddColumn(tr("Previous {name}", name=column.name), previous, tr("The previous value"))]
    change = AddColumn(
        tr("Change in {name}", name=column.name), f"{own}-{previous}", tr("The change from the previous value")
    )
    return found + [change] * (column.kind != Kind.TEXT)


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
    some = column.cells.numbers[:: max(1, len(column.cells) // 10_000)]
    some = some[~np.isnan(some)]
    rough = float(np.ptp(np.quantile(some, [0.02, 0.98]))) / 5 if len(some) else 0.0
    power = 10.0 ** math.floor(math.log10(rough or 1))
    width = numerals.plain(float(f"{next(step for step in (1, 2, 5, 10) if step * power >= rough) * power:.1g}"))
    formula = f"INT({reference(column.name)}/{width})*{width}"
    return AddColumn(tr("{name} band", name=column.name), formula, tr("Bands"), is_category=True)
