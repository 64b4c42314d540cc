"""Which columns hold a year, a quarter, a month or a day, and so make a date together."""

from enum import Enum

import numpy as np

from linreg_gui.data import label_values, vocabulary
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.named_parts import month_numbers, quarter_numbers
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.table import Column
from linreg_gui.data.vocabulary import heading_of

_DATE_PART_ROWS = 5000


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


def find_date_parts(candidates: list[Column]) -> dict[DatePart, int]:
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
        fitting = parts_that_fit(column) if parts else []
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


def parts_that_fit(column: Column) -> list[DatePart]:
    values = column.cells.numbers[:_DATE_PART_ROWS]
    values = values[~np.isnan(values)]
    if not label_values.are_whole(values):
        return []
    return [part for part in DatePart if part.value.start <= values.min() and values.max() < part.value.stop]
