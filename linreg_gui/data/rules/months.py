"""Months without a year are seasons: categories, in the order of the calendar or of the fiscal year."""

import re

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.data import vocabulary
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import MONTHS
from linreg_gui.data.rules.base import CellRule, Evidence, Seen, as_kind, guessed
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import means_missing, narrowed

_NUMBERED = re.compile(r"(0?[1-9]|1[0-2]) ?月[度分]?")
_FISCAL_STARTS = (4, 7, 10)
_FEWEST_MONTHS, _MOST_SPELLINGS, _JUDGED_ROWS = 3, 60, 3000


def month_named(text: str) -> int | None:
    text = narrowed(text).strip().lower().removesuffix(".")
    match = _NUMBERED.fullmatch(text)
    return int(match[1]) if match else MONTHS.get(text)


def in_month_order(column: Column, levels: list[str]) -> list[str]:
    """Only where the rule has read the column, so that the reference level of a saved model stays what it was."""
    for guess in column.format.guesses:
        if guess.rule == SEASONS.name and guess.is_applied:
            first = int(guess.way)
            places = {level: (month - first) % 12 for level in levels if (month := month_named(level))}
            return sorted(levels, key=lambda level: places.get(level, 12))
    return levels


def has_a_year(table: Table) -> bool:
    return any(vocabulary.heading_of(column.name).is_just(vocabulary.YEAR) for column in table.columns)


def are_seasons(column: Column) -> bool:
    """Of 4月 to 3月 that are still numbers, as they are beside a year, with which they make a date."""
    if column.kind != Kind.NUMBER or column.format.unit != "月" or column.role or column.format.chosen:
        return False
    if any(guess.rule == SEASONS.name for guess in column.format.guesses):
        return False
    months = column.cells.numbers[:_JUDGED_ROWS]
    months = months[~np.isnan(months)]
    return bool(np.isin(months, range(1, 13)).all() and _come_round(months))


def _come_round(months: Array) -> bool:
    """Months that only rise, or only fall, are a stretch of time, and can show a trend."""
    steps = np.diff(months)
    return bool((steps > 0).any() and (steps < 0).any())


def _first_month(months: Array) -> int:
    """A fiscal year shows in rows that begin with its first month, and go on month by month."""
    steps = np.diff(months) % 12
    are_in_order = 2 * np.count_nonzero(steps == 1) > np.count_nonzero(steps)
    return int(months[0]) if are_in_order and months[0] in _FISCAL_STARTS else 1


def _seasons(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not _FEWEST_MONTHS <= len(seen.column.cells.texts) <= _MOST_SPELLINGS:
        return None
    if not all(month_named(text) or means_missing(text) for text in seen.texts):
        return None
    named = {text: month_named(text) for text in seen.texts if not means_missing(text)}
    if len(set(named.values())) < _FEWEST_MONTHS or len(seen.bare):
        return None
    months = np.array([named[text] for text in seen.in_order if text in named])
    if not len(months):
        return None
    is_text = seen.kind == Kind.TEXT
    recur = len(months) >= 2 * len(named)
    if not is_text and (seen.heading.mentions(vocabulary.ELAPSED) or not (recur or _come_round(months))):
        return None
    return Evidence(seen.in_order[0], way=str(_first_month(months)), goes_without_saying=is_text)


SEASONS = CellRule(
    guessed(
        "seasons",
        later("In {columns}, months such as “{example}” were taken as categories, not as amounts."),
        undo=later("Read as numbers"),
    ),
    _seasons,
    lambda column, _: as_kind(column, Kind.TEXT),
)
