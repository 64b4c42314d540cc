"""What each column is. The user's choice comes first; otherwise the values decide, and the heading breaks a tie.

Once a file is read, only this module looks at a heading to learn what a column is. What it finds is kept for as
long as the column lasts, so an edit costs a look at the edited column alone, and only when something asks.
"""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data import label_values, vocabulary
from linreg_gui.data.calendar import period_of
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.named_parts import month_numbers, quarter_numbers
from linreg_gui.data.rules.leftovers import NOT_UNDERSTOOD
from linreg_gui.data.table import Column, Table
from linreg_gui.data.vocabulary import Heading, heading_of

SOLE_ROLES = (Role.GROUP, Role.TIME)
"""The user gives each of these to one column at most."""
_ROLES_OF_KIND = {
    Kind.NUMBER: (Role.MEASURE, Role.CATEGORY, Role.ID, Role.GROUP, Role.TIME, Role.DATE_PART),
    Kind.DATE: (Role.MEASURE, Role.CATEGORY, Role.GROUP, Role.TIME),
    Kind.TEXT: (Role.CATEGORY, Role.ID, Role.GROUP),
}
_CALENDAR_COLUMNS = 200
"""The time and the parts of a date are looked for among the first so many."""
_GLANCED_ROWS, _DATE_PART_ROWS, _TIME_ROWS = 50, 5000, 20_000
_SHORT_TABLE = 1000
_FLAG_REACH = 3
"""A measurement's flags stand within so many columns after it."""
_EVEN_SHARE = 0.6
"""A column that is named like a time is one if this share of its values are one step apart."""
_WEEKS_IN_A_YEAR = 53
_FEWEST_TIMES, _FEWEST_UNNAMED_YEARS = 4, 10
_YEARS_OF_A_SERIES = 1700, 2100
_BRACKETED_UNIT = re.compile(r"\s*[(\[（【].*")
_SUBJECT_ROWS, _DESCRIBING_COLUMNS = 20_000, 200
_ANY_YEARS = (1001, 2999)


class DatePart(Enum):
    """Each with the values that it can have."""

    YEAR = range(1900, 2200)
    MONTH = range(1, 13)
    DAY = range(1, 32)
    QUARTER = range(1, 5)


_DATE_PART_WORDS = {
    DatePart.YEAR: vocabulary.YEAR,
    DatePart.MONTH: vocabulary.MONTH,
    DatePart.DAY: vocabulary.PERHAPS_DAY,
    DatePart.QUARTER: vocabulary.QUARTER,
}


class Cycle(Enum):
    MONTH_OF_YEAR = auto()
    DAY_OF_MONTH = auto()
    DAY_OF_YEAR = auto()


class YearKind(Enum):
    PLAIN = auto()
    FISCAL = auto()
    FROM_APRIL = auto()


@dataclass(frozen=True)
class Traits:
    """What a column is, whichever one is the time."""

    role: Role
    is_label: bool = False
    """Its values only name rows or groups, so it is no default feature and no default target."""
    may_be_amounts: bool = False
    """It is a label only by how it counts, and a short x axis counts the same way."""
    is_subject: bool = False
    """It stands for people, shops or the like. Their rows belong together, even if there are few of them."""


def role_of(table: Table, column: Column) -> Role:
    if chosen := chosen_role(column):
        return chosen
    places = _places(table)
    if column.key == places.time:
        return Role.TIME
    if column.key in places.date_parts.values():
        return Role.DATE_PART
    return traits_of(table, column).role


def automatic_role(table: Table, column: Column) -> Role:
    """What it would be, had the user not chosen."""
    if column.role is None:
        return role_of(table, column)
    unchosen = replace(column, role=None)
    return role_of(table.with_columns(unchosen), unchosen)


def chosen_role(column: Column) -> Role | None:
    """A choice sleeps while the column has a type that it doesn't suit."""
    return column.role if column.role in _ROLES_OF_KIND[column.kind] else None


def possible_roles(column: Column) -> list[Role]:
    """Those that the user may choose."""
    return [role for role in _ROLES_OF_KIND[column.kind] if role != Role.DATE_PART or _parts_that_fit(column)]


def is_obvious(column: Column, role: Role) -> bool:
    """Whether its type says as much."""
    if column.kind == Kind.TEXT:
        return role in (Role.CATEGORY, Role.ID)
    return role == Role.MEASURE or (column.kind == Kind.DATE and role == Role.TIME)


def is_unclear(column: Column) -> bool:
    """It holds digits that were not understood, and the user has yet to say what they are."""
    return any(guess.rule == NOT_UNDERSTOOD.name and guess.is_open for guess in column.format.guesses)


# Ids, groups and flags


@dataclass(frozen=True, eq=False)
class _Known:
    """A column's traits, with all else that they depend on."""

    traits: Traits
    left_out: np.ndarray
    is_unnamed_index: bool
    follows_its_namesake: bool
    lists_subjects: bool
    """Its numbers run as those of subjects do. Whether they are depends on the other columns."""


_known_traits: WeakKeyDictionary[Column, _Known] = WeakKeyDictionary()


_known_subjects: WeakKeyDictionary[Table, dict[int, bool]] = WeakKeyDictionary()
_NUMBERED_SUBJECTS = Traits(Role.GROUP, is_label=True, may_be_amounts=True, is_subject=True)


def traits_of(table: Table, column: Column) -> Traits:
    known = _known_by_itself(table, column)
    if not known.lists_subjects:
        return known.traits
    are_described = _known_subjects.setdefault(table, {})
    if column.key not in are_described:
        are_described[column.key] = _are_subjects_described(table, column)
    return _NUMBERED_SUBJECTS if are_described[column.key] else known.traits


def _known_by_itself(table: Table, column: Column) -> _Known:
    setting = _is_unnamed_first(table, column), _follows_its_namesake(table, column)
    known = _known_traits.get(column)
    if known and known.left_out is table.left_out and (known.is_unnamed_index, known.follows_its_namesake) == setting:
        return known
    traits = _text_traits(column) if column.kind == Kind.TEXT else _number_traits(table, column, *setting)
    if chosen := chosen_role(column):
        traits = _as_chosen(traits, chosen)
    lists_subjects = traits == Traits(Role.MEASURE) and _lists_subjects(table, column)
    known = _known_traits[column] = _Known(traits, table.left_out, *setting, lists_subjects)
    return known


def _lists_subjects(table: Table, column: Column) -> bool:
    if not (may_number_subjects(column) and label_values.begins_whole(column.cells)):
        return False
    values = column.cells.numbers[_first_rows(table)]
    return label_values.number_repeated_subjects(values[~np.isnan(values)])


def _are_subjects_described(table: Table, numbering: Column) -> bool:
    """Some column describes them, and no measurement runs along their numbers, as it would along an amount."""
    rows = _first_rows(table)
    numbers, descriptions, measurements = numbering.cells.numbers[rows], [], []
    for column in table.columns[:_DESCRIBING_COLUMNS]:
        if column.key == numbering.key or column.formula:
            continue
        cells = column.cells.take(rows)
        values = np.where(cells.filled, cells.all_codes, np.nan) if column.kind == Kind.TEXT else cells.numbers
        if label_values.describes_subjects(values, numbers):
            descriptions.append(values)
        elif column.kind == Kind.NUMBER and not label_values.only_rise_or_fall(values):
            measurements.append(values)
    if not descriptions:
        return False
    return not any(label_values.runs_along(values, numbers, descriptions[0]) for values in measurements)


_known_first_rows: WeakKeyDictionary[Table, Rows] = WeakKeyDictionary()


def _first_rows(table: Table) -> Rows:
    """The first that are kept, as they stood in the file."""
    if table not in _known_first_rows:
        order = table.file_order
        _known_first_rows[table] = order[table.kept[order]][:_SUBJECT_ROWS].copy()
    return _known_first_rows[table]


def _as_chosen(guessed: Traits, role: Role) -> Traits:
    if role == Role.TIME:
        # Row numbers that are named as the time give an order, and bring no trend into the model.
        return replace(guessed, role=role, is_subject=False)
    return Traits(role, is_label=role in (Role.ID, Role.GROUP), is_subject=role == Role.GROUP)


def _text_traits(column: Column) -> Traits:
    if label_values.are_names(column.cells):
        return Traits(Role.ID)
    is_subject = _names_a_subject(heading_of(column.name))
    is_group = is_subject and len(column.cells.texts) >= label_values.FEWEST_SUBJECTS
    return Traits(Role.GROUP if is_group else Role.CATEGORY, is_subject=is_subject)


def _number_traits(table: Table, column: Column, is_unnamed_first: bool, follows_its_namesake: bool) -> Traits:
    if column.kind == Kind.DATE or not label_values.begins_whole(column.cells):
        return Traits(Role.MEASURE)
    heading, values = heading_of(column.name), _values_as_read(table, column)
    is_subject, is_named_id = _names_a_subject(heading), _names_an_id(heading)
    is_index = is_unnamed_first and label_values.are_row_labels(column.cells.numbers[table.kept])
    is_label = is_index or _are_labels(values, heading)
    is_group = is_subject and label_values.make_groups(values)
    if is_label:
        role = Role.GROUP if is_group else Role.ID
    elif follows_its_namesake and label_values.are_flags(values, needs_a_usual_one=not is_named_id):
        role = Role.FLAG
    else:
        role = Role.GROUP if is_group else Role.MEASURE
    return Traits(role, is_label, may_be_amounts=is_label and not is_named_id, is_subject=is_subject)


def _values_as_read(table: Table, column: Column) -> Array:
    """In a short table, row numbers are known by their order before any sorting."""
    if table.arrival is None or len(table) > _SHORT_TABLE:
        return label_values.known_numbers(column.cells, table.kept)
    order = table.file_order
    return label_values.known_numbers(column.cells.take(order), table.kept[order])


def _are_labels(values: Array, heading: Heading) -> bool:
    """Row numbers, ids or codes. A heading alone never makes them that."""
    if not label_values.are_whole(values):
        return False
    if _names_an_id(heading) and (heading.mentions(vocabulary.ID) or label_values.look_like_codes(values)):
        return True
    if _names_a_subject(heading) and label_values.number_subjects(values):
        return True
    is_step = heading.is_just(vocabulary.AXIS) or heading.mentions(vocabulary.STEP)
    return not is_step and label_values.count_rows(values)


def labels_these_rows(column: Column, rows: Mask) -> bool:
    """Whether it holds row numbers or ids, judged by some rows alone, such as those of one shop."""
    if column.kind != Kind.NUMBER or chosen_role(column) or not label_values.begins_whole(column.cells):
        return False
    return _are_labels(label_values.known_numbers(column.cells, rows), heading_of(column.name))


def identifies_these_rows(column: Column, rows: Mask) -> bool:
    """Whether it is meant to tell every row from every other, and does."""
    if column.kind == Kind.TEXT and _names_an_id(heading_of(column.name)):
        labels: np.ndarray = column.cells.all_codes
    elif labels_these_rows(column, rows):
        labels = column.cells.numbers
    else:
        return False
    return bool(len(np.unique(labels[rows])) == rows.sum() > 3)


def _names_an_id(heading: Heading) -> bool:
    return (
        heading.is_just(vocabulary.NUMBERING)
        or heading.ends_with(vocabulary.CODE)
        or heading.begins_with(vocabulary.ID)
        or heading.ends_in_capital_id
    )


def _names_a_subject(heading: Heading) -> bool:
    return heading.ends_with(vocabulary.SUBJECT) or _names_an_id(heading)


def _is_unnamed_first(table: Table, column: Column) -> bool:
    """R and pandas write their row labels under a blank heading, with gaps once rows have been filtered."""
    if not column.neutral_name or len(table.columns) < 2:
        return False
    return column.key == table.columns[0].key and not table.columns[1].neutral_name


def _follows_its_namesake(table: Table, column: Column) -> bool:
    """Its name is that of a column just before it and some more words, as "Rain quality" is after "Rain"."""
    position = table.positions[column.key]
    for earlier in table.columns[max(position - _FLAG_REACH, 0) : position]:
        rest = column.name.removeprefix(earlier.name)
        if 1 < len(rest) < len(column.name) and rest[0] in " _" and not rest[1].isdecimal():
            return True
    return False


# The time, the group and the parts of a date


@dataclass(frozen=True)
class _Places:
    """The keys of the columns that have a role which only one can have."""

    chosen: dict[Role, int]
    time: int | None
    date_parts: dict[DatePart, int]


_known_places: WeakKeyDictionary[Table, _Places] = WeakKeyDictionary()


def named_column(table: Table, role: Role) -> Column | None:
    """The one that the user has made the group or the time."""
    key = _places(table).chosen.get(role)
    return None if key is None else table.column(key)


def time_column(table: Table) -> Column | None:
    key = _places(table).time
    return None if key is None else table.column(key)


def calendar_columns(table: Table) -> dict[DatePart, Column]:
    """A year with a quarter, or with a month and perhaps a day, in that order; or none."""
    return {part: table.column(key) for part, key in _places(table).date_parts.items()}


def date_part_columns(table: Table) -> dict[DatePart, Column]:
    """Empty unless there are both a year and a month, as numbers."""
    parts = calendar_columns(table)
    return parts if DatePart.MONTH in parts and parts[DatePart.MONTH].kind == Kind.NUMBER else {}


def _places(table: Table) -> _Places:
    if (places := _known_places.get(table)) is None:
        with_choices = [column for column in table.columns if column.role and chosen_role(column)]
        chosen = {column.role: column.key for column in with_choices if column.role and column.role in SOLE_ROLES}
        parts = _date_parts(list(dict.fromkeys([*with_choices, *table.columns[:_CALENDAR_COLUMNS]])))
        time = chosen[Role.TIME] if Role.TIME in chosen else _likeliest_time(table, parts.get(DatePart.YEAR))
        places = _known_places[table] = _Places(chosen, time, parts)
    return places


def _likeliest_time(table: Table, divided_year: int | None) -> int | None:
    """The first date; or else, of the columns that count time, the one that orders the rows best.

    That is a year with its months or quarters, of which two are enough; then a count that never repeats; then the
    one that gets furthest.
    """
    counts = []
    for column in table.columns[:_CALENDAR_COLUMNS]:
        # Rows that are grouped by their date are still ordered by it.
        if chosen_role(column) not in (None, Role.GROUP, Role.DATE_PART):
            continue
        if column.kind == Kind.DATE:
            if _begins_filled(column) and not heading_of(column.name).mentions(vocabulary.BIRTH):
                return column.key
        elif column.key == divided_year:
            if np.nanmin(column.cells.numbers) < np.nanmax(column.cells.numbers):
                counts.append(column)
        elif column.kind == Kind.NUMBER and (_counts_time(column) or _rises_as_time(table, column)):
            counts.append(column)
    if len(counts) > 1:
        counts.sort(key=lambda column: (column.key != divided_year, _repeats(column), -np.nanmax(column.cells.numbers)))
    return counts[0].key if counts else None


def _repeats(column: Column) -> bool:
    values = _first_known(column, _TIME_ROWS)
    return len(np.unique(values)) < len(values)


def _begins_filled(column: Column) -> bool:
    return not np.isnan(column.cells.numbers[:_GLANCED_ROWS]).all()


def _counts_time(column: Column) -> bool:
    heading = heading_of(column.name)
    if not (heading.is_just(vocabulary.TIME) or column.role == Role.DATE_PART) or not _begins_filled(column):
        return False
    values = _first_known(column, _TIME_ROWS)
    distinct = np.unique(values)
    if len(distinct) < _FEWEST_TIMES or not label_values.is_whole(distinct):
        return False
    if heading.is_just(vocabulary.YEAR) and _lie_within(distinct, _ANY_YEARS):
        return True
    # A month that comes round again every year is a season, and orders nothing.
    comes_round = distinct.max() <= _WEEKS_IN_A_YEAR and len(distinct) < len(values) and (np.diff(values) < 0).any()
    if comes_round and not (heading.is_just(vocabulary.RUNNING_TIME) or heading.is_just(vocabulary.YEAR)):
        return False
    return bool(period_of(distinct, is_date=False).evenness > _EVEN_SHARE)


def _rises_as_time(table: Table, column: Column) -> bool:
    """Rising numbers under a heading that means time, or one year after another under any that names no id."""
    heading = heading_of(_BRACKETED_UNIT.sub("", column.name))
    is_named = heading.is_just(vocabulary.PART_OF_TIME | vocabulary.DATE)
    first = column.cells.numbers[:1]
    may_be_years = len(first) > 0 and _lie_within(first, _YEARS_OF_A_SERIES) and not _names_an_id(heading)
    if not (is_named or may_be_years):
        return False
    values = column.cells.numbers[_first_rows(table)]
    values = values[~np.isnan(values)]
    steps = np.diff(values)
    if is_named:
        return bool(len(values) >= _FEWEST_TIMES and (steps >= 0).all() and 2 * np.count_nonzero(steps) > len(steps))
    are_consecutive = len(values) >= _FEWEST_UNNAMED_YEARS and bool((steps == 1).all() or (steps == -1).all())
    return are_consecutive and _lie_within(values, _YEARS_OF_A_SERIES)


def _first_known(column: Column, count: int) -> Array:
    numbers = column.cells.numbers
    if not np.isnan(numbers[:count]).any():
        return numbers[:count]
    return numbers[~np.isnan(numbers)][:count]


def _date_parts(candidates: list[Column]) -> dict[DatePart, int]:
    """A column that the user calls a part of a date is the first that its values fit, unless its heading says which."""
    keys: dict[DatePart, int] = {}
    for column in candidates:
        if column.kind == Kind.DATE or chosen_role(column) in (Role.MEASURE, Role.ID):
            continue
        if column.kind == Kind.TEXT:
            if named := _named_part(column):
                keys.setdefault(named, column.key)
            continue
        heading = heading_of(column.name)
        parts = [part for part, words in _DATE_PART_WORDS.items() if heading.is_just(words)]
        if not parts and column.role == Role.DATE_PART:
            parts = list(DatePart)
        fitting = _parts_that_fit(column) if parts else []
        if part := next((part for part in parts if part in fitting and part not in keys), None):
            keys[part] = column.key
    if DatePart.YEAR in keys and DatePart.MONTH in keys:
        return {part: keys[part] for part in (DatePart.YEAR, DatePart.MONTH, DatePart.DAY) if part in keys}
    if DatePart.YEAR in keys and DatePart.QUARTER in keys:
        return {part: keys[part] for part in (DatePart.YEAR, DatePart.QUARTER)}
    return {}


def _named_part(column: Column) -> DatePart | None:
    """Q1 to Q4 may as well be questions, so they need a heading that means time."""
    if month_numbers(column):
        return DatePart.MONTH
    is_quarter = heading_of(column.name).is_just(vocabulary.PART_OF_TIME) and quarter_numbers(column)
    return DatePart.QUARTER if is_quarter else None


def _parts_that_fit(column: Column) -> list[DatePart]:
    values = column.cells.numbers[:_DATE_PART_ROWS]
    values = values[~np.isnan(values)]
    if not label_values.are_whole(values):
        return []
    return [part for part in DatePart if part.value.start <= values.min() and values.max() < part.value.stop]


def sounds_like_cycle(column: Column, cycle: Cycle) -> bool:
    """1 to 12 in a single year may be its months, which start again, or a count, which goes on."""
    if chosen := chosen_role(column):
        return chosen in (Role.DATE_PART, Role.CATEGORY)
    heading = heading_of(column.name)
    if heading.mentions(vocabulary.ELAPSED):
        return False
    if heading.mentions(vocabulary.DAY_OF_YEAR):
        return cycle == Cycle.DAY_OF_YEAR
    if cycle == Cycle.MONTH_OF_YEAR:
        return heading.mentions(vocabulary.MONTH)
    return cycle == Cycle.DAY_OF_MONTH and heading.mentions(vocabulary.PERHAPS_DAY)


def is_named_as_a_level(column: Column) -> bool:
    """As a price or a temperature is, and a total price is not."""
    heading = heading_of(column.name)
    return heading.mentions(vocabulary.LEVEL) and not heading.mentions(vocabulary.TOTAL)


def year_kind(column: Column) -> YearKind:
    heading = heading_of(column.name)
    if heading.mentions(vocabulary.JAPANESE_FISCAL_YEAR):
        return YearKind.FROM_APRIL
    return YearKind.FISCAL if heading.mentions(vocabulary.FISCAL_YEAR) else YearKind.PLAIN


def holds_years(column: Column, values: Array) -> bool:
    """Given some of its values. They need not be the time: a house has the year in which it was built."""
    is_named = heading_of(column.name).mentions(vocabulary.YEAR) or column.role == Role.DATE_PART
    return is_named and _lie_within(values, _ANY_YEARS)


def _lie_within(values: Array, ends: tuple[int, int]) -> bool:
    return bool(ends[0] <= values.min() and values.max() <= ends[1])


# What breaks a tie between columns of one role


def may_number_series(column: Column) -> bool:
    """Whether its whole numbers might stand for shops or items, should they tell apart the rows of each time."""
    if column.kind != Kind.NUMBER or column.formula or chosen_role(column):
        return False
    return not heading_of(column.name).is_just(vocabulary.PART_OF_TIME)


def may_number_subjects(column: Column) -> bool:
    """Whether its whole numbers might stand for people or farms. Doses and ages are listed in the same way."""
    if not may_number_series(column):
        return False
    heading = heading_of(column.name)
    return not (heading.is_just(vocabulary.AXIS) or heading.mentions(vocabulary.STEP))


def sounds_like_categories(column: Column) -> bool:
    return heading_of(column.name).mentions(vocabulary.CATEGORY)


def sounds_signed(column: Column) -> bool:
    return heading_of(column.name).mentions(vocabulary.SIGNED)


def sounds_like_specimens(column: Column) -> bool:
    return heading_of(column.name).is_just(vocabulary.SPECIMEN)


def is_private(column: Column) -> bool:
    """Notes and ways to reach someone, which must not turn up in a report as a row's name."""
    heading = heading_of(column.name)
    return heading.mentions(vocabulary.REMARK) or heading.mentions(vocabulary.CONTACT)
