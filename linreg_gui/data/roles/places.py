"""The columns with a role that only one can have: the time, the group, and each part of a date."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import SOLE_ROLES, chosen_role
from linreg_gui.data.roles.date_parts import DatePart, find_date_parts
from linreg_gui.data.roles.likeliest_time import CALENDAR_COLUMNS, likeliest_time
from linreg_gui.data.table import Column, Table


@dataclass(frozen=True)
class Places:
    """The keys of the columns that have a role which only one can have."""

    chosen: dict[Role, int]
    time: int | None
    date_parts: dict[DatePart, int]


_known_places: WeakKeyDictionary[Table, Places] = WeakKeyDictionary()


def named_column(table: Table, role: Role) -> Column | None:
    """The one that the user has made the group or the time."""
    key = places_in(table).chosen.get(role)
    return None if key is None else table.column(key)


def time_column(table: Table) -> Column | None:
    key = places_in(table).time
    return None if key is None else table.column(key)


def calendar_columns(table: Table) -> dict[DatePart, Column]:
    """A year with a quarter, or with a month and perhaps a day, in that order; or none."""
    return {part: table.column(key) for part, key in places_in(table).date_parts.items()}


def date_part_columns(table: Table) -> dict[DatePart, Column]:
    """Empty unless there are both a year and a month, as numbers."""
    parts = calendar_columns(table)
    return parts if DatePart.MONTH in parts and parts[DatePart.MONTH].kind == Kind.NUMBER else {}


def places_in(table: Table) -> Places:
    if (places := _known_places.get(table)) is None:
        with_choices = [column for column in table.columns if column.role and chosen_role(column)]
        chosen = {column.role: column.key for column in with_choices if column.role and column.role in SOLE_ROLES}
        parts = find_date_parts(list(dict.fromkeys([*with_choices, *table.columns[:CALENDAR_COLUMNS]])))
        time = chosen[Role.TIME] if Role.TIME in chosen else likeliest_time(table, parts.get(DatePart.YEAR))
        places = _known_places[table] = Places(chosen, time, parts)
    return places
