"""From named columns of cells to a typed table."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.parsing.kinds import type_columns
from linreg_gui.data.reading.summaries import summary_rows
from linreg_gui.data.rules import CELL_RULES, with_guesses
from linreg_gui.data.rules.months import SEASONS, has_a_year
from linreg_gui.data.table import LeftOut, Table

_JAPANESE = re.compile("[ぁ-ヿ一-龥]")


def typed_table(
    draft: Table, habits: Habits, known: Mapping[int, ColumnFormat] | None = None, declined: Container[str] = ()
) -> Table:
    """Uses the draft's cells up."""
    counted = draft.left_out == LeftOut.NO
    names = "".join(column.name for column in draft.columns if not column.neutral_name)
    habits = replace(habits, is_japanese=bool(_JAPANESE.search(names)))
    typed, columns = type_columns([column.cells for column in draft.columns], habits, counted, known), []
    # Beside a year, 4月 is a part of a date, and has to stay a number.
    rules_for_numbers = list(CELL_RULES.values())
    if has_a_year(draft):
        rules_for_numbers.remove(SEASONS)
    for column, (cells, form) in zip(draft.columns, typed, strict=True):
        checkpoint()
        rules = rules_for_numbers if form.kind == Kind.NUMBER else list(CELL_RULES.values())
        columns.append(with_guesses(replace(column, cells=cells, format=form), counted, declined, rules))
    left_out = np.where(summary_rows(columns, counted), LeftOut.SUMMARY, draft.left_out).astype(np.uint8)
    return Table(tuple(columns), draft.row_numbers, left_out)
