"""Which inputs the next periods need, and where each period's value comes from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.cells import blank_cells, mixed_cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, Table
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.outlook import Basis, History, Outlook
from linreg_gui.fitting.sample.series import model_sources
from linreg_gui.project.expressions.calls import calls_in, present_keys
from linreg_gui.project.formulas.columns import source_keys


@dataclass(frozen=True, eq=False)
class FutureInput:
    column: Column
    """With a cell for each period."""
    basis: Basis
    is_assumed: Mask
    """Where neither the table nor the user gave a value."""
    levels: tuple[str, ...]
    """What it may be, if the model takes it as categories."""


def input_keys(sample: Sample, table: Table, given: set[int]) -> list[int]:
    """The typed columns that the features need. Of those that the target is computed from, the first stays blank."""
    target, features = sample.target.key, sample.terms.features

    # The target is predicted, so a feature that looks back on it needs none of its parts.
    from_features = table.with_columns(replace(sample.target, formula=None))
    needed = set[int]().union(*(source_keys(from_features, key) for key in features))
    in_its_row = set[int]().union(*(source_keys(table, key, present_keys) for key in features))
    outcome = _first_source(table, target, in_its_row | given)
    if outcome in needed:
        needed |= source_keys(table, target)
    needed -= {*given, target, outcome}
    return [column.key for column in table.columns if column.key in needed and not column.formula]


def weight_keys(fitted: Fitted, table: Table, given: set[int]) -> list[int]:
    """The typed columns that only the periods' reliability weights need."""
    if fitted.reliability is None:
        return []
    keys = source_keys(table, fitted.reliability.feature.key) - given - source_keys(table, fitted.sample.target.key)
    return [key for key in sorted(keys) if not table.column(key).formula]


def _first_source(table: Table, key: int, known: set[int]) -> int | None:
    """The first typed column in the same row that this one is made from, as Sales is of [Sales]/[Staff]."""
    if key in known:
        return None
    if (formula := table.column(key).formula) is None:
        return key
    sources = (_first_source(table, part, known) for part in formula.keys if part in present_keys(formula))
    return next((source for source in sources if source is not None), None)


def future_input(
    sample: Sample, column: Column, history: History | None, table_rows: Rows, texts: Sequence[str]
) -> FutureInput:
    """The table's plan comes first, then what the user typed, then what the `history` suggests, if there is one."""
    table, is_planned = sample.table, table_rows != NO_ROW
    formulas = (table.column(key).formula for key in model_sources(table, sample.spec))
    blank_is_a_value = any(column.key in test.keys for formula in formulas for test in calls_in(formula, "ISBLANK"))
    outlook = history.outlook(column, blank_is_a_value) if history else Outlook(Basis.BLANK, blank_cells(len(texts)))

    is_given = is_planned & (column.cells.take(table_rows).filled | blank_is_a_value)
    cells = outlook.cells.replaced(np.flatnonzero(is_given), column.cells.take(table_rows[is_given]))
    is_typed = np.array(list(map(bool, texts))) & ~is_planned
    typed = mixed_cells([_as_cell(column, texts[at]) for at in np.flatnonzero(is_typed).tolist()])
    cells = cells.replaced(np.flatnonzero(is_typed), typed).without_unused_texts()

    feature = sample.terms.features.get(column.key)
    if feature is None and column.kind == Kind.TEXT:
        levels = all_levels(column).names
    else:
        levels = feature.levels if feature else ()
    return FutureInput(replace(column, cells=cells), outlook.basis, ~(is_given | is_typed), levels)


def _as_cell(column: Column, text: str) -> str | float:
    """What can't be read stays a text, as it does in the table."""
    value = typed_value(column, text)
    return text if np.isnan(value) else value
