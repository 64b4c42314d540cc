"""What a column's heading suggests. It only breaks a tie that the values leave."""

from enum import Enum, auto

from linreg_gui.base.arrays import Array
from linreg_gui.data import vocabulary
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.table import Column
from linreg_gui.data.vocabulary import Heading, heading_of

ANY_YEARS = (1001, 2999)


class Cycle(Enum):
    MONTH_OF_YEAR = auto()
    DAY_OF_MONTH = auto()
    DAY_OF_YEAR = auto()


class YearKind(Enum):
    PLAIN = auto()
    FISCAL = auto()
    FROM_APRIL = auto()


def names_an_id(heading: Heading) -> bool:
    return (
        heading.is_just(vocabulary.NUMBERING)
        or heading.ends_with(vocabulary.CODE)
        or heading.begins_with(vocabulary.ID)
        or heading.ends_in_capital_id
    )


def names_a_subject(heading: Heading) -> bool:
    return heading.ends_with(vocabulary.SUBJECT) or names_an_id(heading)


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
    return is_named and lie_within(values, ANY_YEARS)


def lie_within(values: Array, ends: tuple[int, int]) -> bool:
    return bool(ends[0] <= values.min() and values.max() <= ends[1])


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
