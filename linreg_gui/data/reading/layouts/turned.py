"""Variables in rows, and a grid of one variable against another."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import MONTH, read_date
from linreg_gui.data.parsing.numbers import is_number, read_number
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.reshaping import corner_names
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.reading.summaries import is_summary_word
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded, narrowed

_MOST_VARIABLES = 40
_VALUE = re.compile(r"(obs_)?value|val|reading|result|wert|messwert|valeur|値|数値|測定値|データ")
_VARIABLE = re.compile(
    r"variable|var|item|measure|metric|parameter|indicator|attribute|key|name|merkmal|.*項目|変数|指標"
)
_PERIOD = re.compile(rf"(?i)\d\d?月|{MONTH}|[qhrs]\d\d?|.*\d+年度?|fy ?\d+|\d{{4}} ?[-/q]+\d+")


def _is_value(name: str) -> bool:
    return is_number(name) or not np.isnan(read_date(name)).all() or bool(_PERIOD.fullmatch(narrowed(name)))


def _grid_columns(table: Table) -> list[Column]:
    """The columns whose names are values, if only labels stand before them."""
    columns = [column for column in table.columns if not is_summary_word(column.name)]
    lead = next((at for at, column in enumerate(columns[:4]) if at and _is_value(column.name)), len(columns))
    gathered = columns[lead:]
    is_grid = len(gathered) > 2 and all(one.kind == Kind.NUMBER and _is_value(one.name) for one in gathered)
    return gathered if is_grid and (lead == 1 or all(one.kind != Kind.NUMBER for one in columns[1:lead])) else []


def _rows_differ(table: Table) -> bool:
    """Whether the rows differ from each other as variables do: in size, in their decimals, or in kind."""
    columns, rows = table.columns[1:200], np.flatnonzero(table.left_out == LeftOut.NO)
    numbers = np.array([column.cells.numbers[rows] for column in columns]).T
    numbers = numbers[np.isfinite(numbers).mean(axis=1) > 0.5]
    if len(numbers) < 2:
        return False
    sizes = np.ma.log10(np.ma.masked_invalid(np.abs(numbers)))
    is_whole = np.mean((numbers == np.rint(numbers)) | np.isnan(numbers), axis=1)
    by_rows = float(sizes.mean(axis=1).var()) > max(
        float(sizes.var(axis=1).mean()), 4 * float(sizes.mean(axis=0).var())
    )
    return by_rows or bool(is_whole.max() == 1 and is_whole.min() < 0.5) or len(numbers) < len(rows)


def _transposed(table: Table, _: str) -> Proposal | None:
    first, rows, width = table.columns[0], len(table), len(table.columns) - 1
    if not 2 <= rows <= _MOST_VARIABLES or width < max(5, rows + 2) or first.kind != Kind.TEXT:
        return None
    labels = [first.cells.written(row) for row in range(rows)]
    stems = Counter(re.sub(r"\d+|(?<=[ _])\w$", "", label) for label in labels)
    if len(set(labels)) < rows or max(stems.values()) > max(1, rows / 2):
        return None
    if not (rows_differ := _rows_differ(table)) and not (rows <= 4 and _grid_columns(table)):
        return None
    return Proposal(Step(StepKind.TRANSPOSE), rows_differ and width >= 2 * rows and rows <= 12, {"labels": labels[:7]})


def _grid(table: Table, _: str) -> Proposal | None:
    if not (gathered := _grid_columns(table)):
        return None
    staying = list(table.columns[: table.positions[gathered[0].key]])
    steps = np.diff(staying[-1].cells.numbers[table.left_out == LeftOut.NO])
    has_scales = (
        len(staying) == 1
        and bool((steps > 0).all() or (steps < 0).all())
        and all(is_number(one.name) for one in gathered)
    )
    is_sure = len(corner_names(staying[-1].name)) == 2 or (
        has_scales and len(steps) > 1 and not 1800 <= read_number(gathered[0].name)[0] <= 2100
    )
    facts = {"first": gathered[0].name, "last": gathered[-1].name}
    return Proposal(step_on(StepKind.UNPIVOT, staying), is_sure, facts) if is_sure or len(gathered) > 3 else None


def _names_and_values(table: Table, _: str) -> Proposal | None:
    """The variables' names go round and round in one column, with their values beside them."""
    if not 2 <= len(table.columns) <= 6 or len(table) < 9:
        return None
    *others, names, values = table.columns
    is_cards = not others and bool(names.neutral_name)
    if names.kind != Kind.TEXT or not (is_cards or (others and _VALUE.fullmatch(folded(values.name)))):
        return None
    labels = [names.cells.written(row) for row in range(min(len(table), 3000))]
    counts = Counter(labels)
    if not 2 <= len(counts) <= _MOST_VARIABLES or min(counts.values()) < max(3, 0.3 * max(counts.values())):
        return None
    is_round = len(counts) > 2 and all(one != following for one, following in pairwise(labels))
    if not (is_round if is_cards else _VARIABLE.fullmatch(folded(names.name))):
        return None
    return Proposal(step_on(StepKind.PIVOT, (names, values)), True, {"labels": list(counts)[:7]})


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
