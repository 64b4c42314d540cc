"""A file that is to be predicted gets the columns that the project looks up, as the fitted rows did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Notice
from linreg_gui.data.edits import unlink
from linreg_gui.data.table import Table
from linreg_gui.project.combining.append import first_free_key
from linreg_gui.project.combining.lookup import linked_columns, looked_up
from linreg_gui.project.combining.steps import Figure, Lookup, TableStep
from linreg_gui.project.other_rows import OtherRows


@dataclass(frozen=True, eq=False)
class LookedUpRows:
    other: OtherRows
    notices: list[Notice]
    is_partly_covered: Mask


def with_looked_up_columns(other: OtherRows, fitted: Table, steps: Sequence[TableStep]) -> LookedUpRows:
    """Where it has their key. A column that it has itself stays.

    They are not kept with the file, so that they follow a Reload or a change of the step.
    """
    notices: list[Notice] = []
    is_partly_covered = np.zeros(len(other.table), dtype=bool)
    for step in steps:
        lookup, counterparts = step.action, other.counterparts(fitted)
        lacking = [column for column in linked_columns(fitted, step.id) if column.key not in counterparts]
        if not (lacking and isinstance(lookup, Lookup) and all(pair.ours in counterparts for pair in lookup.keys)):
            continue
        numbered = list(enumerate(lacking, first_free_key(other.table)))
        added = [replace(column, key=key, role=None) for key, column in numbered]
        keys = tuple(replace(pair, ours=counterparts[pair.ours]) for pair in lookup.keys)
        figures = tuple(Figure(key, way) for key, column in numbered if (way := lookup.way_of(column.key)))
        widened = replace(other.table, columns=(*other.table.columns, *added))
        made = looked_up(widened, replace(step, action=replace(lookup, keys=keys, figures=figures)))
        table = made.table
        for column in added:
            table = unlink(table, column.key)
        other = replace(other, table=table)
        notices += made.step.notices
        is_partly_covered |= made.is_partly_covered
    return LookedUpRows(other, notices, is_partly_covered)
