"""Variables in rows, and a grid of one variable against another."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import MONTH, read_date
from linreg_gui.data.parsing.numbers import is_number, read_number
from linreg_gui.data.reading.headers import corner_names, is_diagonal_corner
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.number_headings import FIRST_YEAR, LAST_YEAR
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.reading.summaries.labels import is_summary_word
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.vocabulary import ITEM, VALUE, VARIABLE, YEAR, heading_of
from linreg_gui.data.words import narrowed

_MOST_VARIABLES = 40
_MOST_LEADING_LABELS, _COMPARED_COLUMNS = 3, 200
# Variables in rows: the fewest cases beside them, the most that are sure, and the most that a grid's header bears out.
_FEWEST_CASES, _MOST_SURE_VARIABLES, _MOST_VARIABLES_IN_GRID = 5, 12, 4
# The rows' orders of magnitude must vary this many times as much as the columns'.
_ROWS_OVER_COLUMNS = 4
_FEWEST_GRID_COLUMNS, _FEWEST_ASKED_GRID_COLUMNS = 3, 4
# Names and values: the table's size, and how often the rarest name recurs, also as a share of the commonest.
_WIDEST_LONG_TABLE, _SHORTEST_LONG_TABLE, _SAMPLED_NAMES = 6, 9, 3000
_FEWEST_RECORDS, _RAREST_SHARE = 3, 0.3
_PERIOD = re.compile(rf"(?i)\d\d?月|{MONTH}|[qhrs]\d\d?|.*\d+年度?|fy ?\d+|\d{{4}} ?[-/q]+\d+")


def _is_value(name: str) -> bool:
    return is_number(name) or not np.isnan(read_date(name)).all() or bool(_PERIOD.fullmatch(narrowed(name)))


def _grid_columns(table: Table) -> list[Column]:
    """The columns whose names are values, if only labels stand before them."""
    columns = [column for column in table.columns if not is_summary_word(column.name)]
    leading = range(1, min(_MOST_LEADING_LABELS + 1, len(columns)))
    start = next((at for at in leading if _is_value(columns[at].name)), len(columns))
    gathered = columns[start:]
    fewest = 2 if gathered and is_diagonal_corner(columns[start - 1].name) else _FEWEST_GRID_COLUMNS
    if len(gathered) < fewest or any(column.kind == Kind.NUMBER for column in columns[1:start]):
        return []
    return gathered if all(column.kind == Kind.NUMBER and _is_value(column.name) for column in gathered) else []


def _rows_differ(table: Table) -> bool:
    """Whether the rows differ from each other as variables do: in size, in their decimals, or in kind."""
    columns, rows = table.columns[1:_COMPARED_COLUMNS], np.flatnonzero(table.left_out == LeftOut.NO)
    numbers = np.array([column.cells.numbers[rows] for column in columns]).T
    numbers = numbers[np.isfinite(numbers).mean(axis=1) > 0.5]
    if len(numbers) < 2:
        return False
    sizes = np.ma.log10(np.ma.masked_invalid(np.abs(numbers)))
    between_rows, within_rows = float(sizes.mean(axis=1).var()), float(sizes.var(axis=1).mean())
    between_columns = float(sizes.mean(axis=0).var())
    differ_in_size = between_rows > max(within_rows, _ROWS_OVER_COLUMNS * between_columns)
    whole_shares = np.mean((numbers == np.rint(numbers)) | np.isnan(numbers), axis=1)
    differ_in_decimals = bool(whole_shares.max() == 1 and whole_shares.min() < 0.5)
    differ_in_kind = len(numbers) < len(rows)
    return differ_in_size or differ_in_decimals or differ_in_kind


def _transposed(table: Table, _: str) -> Proposal | None:
    first, rows, width = table.columns[0], len(table), len(table.columns) - 1
    if not 2 <= rows <= _MOST_VARIABLES or width < max(_FEWEST_CASES, rows + 2) or first.kind != Kind.TEXT:
        return None
    labels = [first.cells.written(row) for row in range(rows)]
    stems = Counter(re.sub(r"\d+|(?<=[ _])\w$", "", label) for label in labels)
    if len(set(labels)) < rows or max(stems.values()) > max(1, rows / 2):
        return None
    rows_differ = _rows_differ(table)
    if not rows_differ and not (rows <= _MOST_VARIABLES_IN_GRID and _grid_columns(table)):
        return None
    is_sure = rows_differ and width >= 2 * rows and rows <= _MOST_SURE_VARIABLES
    return Proposal(Step(StepKind.TRANSPOSE), is_sure, {"labels": labels[:MOST_CITED]})


def _grid(table: Table, _: str) -> Proposal | None:
    if not (gathered := _grid_columns(table)):
        return _grid_of_words(table)
    staying = list(table.columns[: table.positions[gathered[0].key]])
    is_sure = _names_both_axes(staying[-1].name, gathered[0].name) or (
        len(staying) == 1 and _has_two_scales(table, gathered)
    )
    if not is_sure and len(gathered) < _FEWEST_ASKED_GRID_COLUMNS:
        return None
    return Proposal(step_on(StepKind.UNPIVOT, staying), is_sure, {"first": gathered[0].name, "last": gathered[-1].name})


def _names_both_axes(corner: str, first_across: str) -> bool:
    """Over years, "Country / Region" is one name."""
    if len(axes := corner_names(corner)) != 2:
        return False
    is_over_years = FIRST_YEAR <= read_number(first_across)[0] <= LAST_YEAR
    return is_diagonal_corner(corner) or not is_over_years or heading_of(axes[1]).mentions(YEAR)


def _grid_of_words(table: Table) -> Proposal | None:
    """Words after a corner may be kinds of one thing or different variables, so this is only ever asked."""
    first, *others = table.columns
    gathered = [column for column in others if not is_summary_word(column.name)]
    if not is_diagonal_corner(first.name) or len(gathered) < 2 or is_diagonal_corner(first.cells.written(0)):
        return None
    across = heading_of(corner_names(first.name)[1])
    if across.is_just(VARIABLE) or across.ends_with(ITEM) or any(column.kind != Kind.NUMBER for column in gathered):
        return None
    return Proposal(step_on(StepKind.UNPIVOT, [first]), False, {"first": gathered[0].name, "last": gathered[-1].name})


def _has_two_scales(table: Table, gathered: list[Column]) -> bool:
    """Numbers in order down the side, and numbers in one unit, and not years, across the top."""
    steps = np.diff(table.columns[0].cells.numbers[table.left_out == LeftOut.NO])
    if len(steps) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    are_numbers = all(is_number(column.name) for column in gathered)
    units = {read_number(column.name)[2] for column in gathered}
    return are_numbers and len(units) == 1 and not FIRST_YEAR <= read_number(gathered[0].name)[0] <= LAST_YEAR


def _names_and_values(table: Table, _: str) -> Proposal | None:
    """The variables' names go round and round in one column, with their values beside them."""
    if not 2 <= len(table.columns) <= _WIDEST_LONG_TABLE or len(table) < _SHORTEST_LONG_TABLE:
        return None
    *others, names, values = table.columns
    is_cards = not others and bool(names.neutral_name)
    if names.kind != Kind.TEXT or not (is_cards or (others and heading_of(values.name).is_just(VALUE))):
        return None
    labels = [names.cells.written(row) for row in range(min(len(table), _SAMPLED_NAMES))]
    counts = Counter(labels)
    all_recur = min(counts.values()) >= max(_FEWEST_RECORDS, _RAREST_SHARE * max(counts.values()))
    if not (2 <= len(counts) <= _MOST_VARIABLES and all_recur):
        return None
    is_round = len(counts) > 2 and all(label != following for label, following in pairwise(labels))
    heading = heading_of(names.name)
    names_variables = heading.is_just(VARIABLE) or heading.ends_with(ITEM)
    if not (is_round if is_cards else names_variables):
        return None
    return Proposal(step_on(StepKind.PIVOT, (names, values)), True, {"labels": list(counts)[:MOST_CITED]})


PIVOT = LayoutRule(
    proposed(
        "names_and_values",
        later("The variables ({labels}) stood under each other in one column, so the table was pivoted."),
        later("The variables ({labels}) may stand under each other in one column. Pivot the table if so."),
    ),
    _names_and_values,
)
TRANSPOSED = LayoutRule(
    proposed(
        "variables_in_rows",
        later("The variables ({labels}) stood in rows, so the table was transposed."),
        later(
            "The variables ({labels}) may stand in rows. Linreg needs one column for each: transpose the table if so."
        ),
    ),
    _transposed,
)
GRID = LayoutRule(
    proposed(
        "grid",
        later(
            "The table is a grid with “{first}” to “{last}” across the top. It was unpivoted to one row for each cell."
        ),
        later(
            "The columns “{first}” to “{last}” look like one variable in a grid. Unpivot it to get one row for each "
            "cell."
        ),
    ),
    _grid,
)
