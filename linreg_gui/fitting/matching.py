"""Finding a model's features in another table. Columns are matched by name."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.sample import Sample, level_values
from linreg_gui.fitting.terms import Feature

MISSING_COLUMNS = NoticeKind(
    "missing_columns",
    Severity.REFUSAL,
    later("The file has no column {columns}, which the model needs. Add or rename it."),
)


def matched_columns(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    by_name, features = {folded(column.name): column for column in table.columns}, sample.terms.features.values()
    if missing := [feature.name for feature in features if folded(feature.name) not in by_name]:
        raise Refusal(MISSING_COLUMNS(columns=missing))
    return [(feature, by_name[folded(feature.name)]) for feature in features]


def feature_values(sample: Sample, table: Table) -> dict[int, Array]:
    """NaN for a row that is left out, and for a level that the sample lacks."""
    values = {}
    for feature, column in matched_columns(sample, table):
        read = level_values(all_levels(column).renamed(feature.levels)) if feature.is_category else column.cells.numbers
        values[feature.key] = np.where(table.left_out == LeftOut.NO, read, np.nan)
    return values
