"""Finding a model's features in another table. Columns are matched by name."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import blank_cells
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.formulas.columns import recomputed, source_keys

MISSING_COLUMNS = NoticeKind(
    "missing_columns",
    Severity.REFUSAL,
    later("The file has no column {columns}, which the model needs. Add or rename it."),
)


def matched_columns(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    by_name, features = {folded(column.name): column for column in table.columns}, sample.inputs.features.values()
    found = [
        (one, by_name.get(folded(one.name)) or _worked_out(sample.table, one.key, table, by_name)) for one in features
    ]
    if missing := [feature.name for feature, column in found if column is None]:
        raise Refusal(MISSING_COLUMNS(columns=missing))
    return [(feature, column) for feature, column in found if column]


def _worked_out(own: Table, key: int, table: Table, by_name: dict[str, Column]) -> Column | None:
    """A column such as last month's value, from the other table's rows, if that has all it needs."""
    needed = [own.column(one) for one in source_keys(own, key)]
    if not all(column.formula or folded(column.name) in by_name for column in needed):
        return None
    blank = blank_cells(len(table))
    columns = (
        replace(one, cells=blank) if one.formula else replace(by_name[folded(one.name)], key=one.key) for one in needed
    )
    return replace(recomputed(replace(table, columns=tuple(columns)), None).column(key), key=-1 - key)


def feature_values(sample: Sample, table: Table) -> dict[int, Array]:
    """The model's inputs. NaN for a row that is left out, and for a level that the sample lacks."""
    values = {}
    for feature, column in matched_columns(sample, table):
        read = level_values(all_levels(column).renamed(feature.levels)) if feature.is_category else column.cells.numbers
        values[feature.key] = np.where(table.left_out == LeftOut.NO, read, np.nan)
    return values
