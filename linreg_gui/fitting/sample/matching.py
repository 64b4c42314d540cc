"""Finding a model's features in another table. Columns are matched by name."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import FILLED_IN, blank_cells, joined
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded, tidy
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT, reliability_of
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.expressions.values import Texts
from linreg_gui.project.formulas.cell_values import holds_data
from linreg_gui.project.formulas.columns import recomputed, source_keys

MISSING_COLUMNS = NoticeKind(
    "missing_columns",
    Severity.REFUSAL,
    later("The file has no column {columns}, which the model needs. Add or rename it."),
)


def matched_columns(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    by_name = _by_name(table)
    pairs = [(feature, _matching(sample, feature, table, by_name)) for feature in sample.inputs.features.values()]
    if missing := [feature.name for feature, column in pairs if column is None]:
        raise Refusal(MISSING_COLUMNS(columns=missing))
    return [(feature, column) for feature, column in pairs if column]


def unmatched_features(sample: Sample, table: Table) -> list[Feature]:
    by_name = _by_name(table)
    features = sample.inputs.features.values()
    return [feature for feature in features if _matching(sample, feature, table, by_name) is None]


def target_feature(sample: Sample) -> Feature:
    """The target, to be read like a feature. A text's levels are no, and then yes."""
    target = sample.target
    return Feature(
        target.key, target.name, target.kind, target.unit, sample.answers if target.kind == Kind.TEXT else ()
    )


def matched_target(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    """The column of actual values, which a file may lack."""
    column = _by_name(table).get(folded(sample.target.name))
    if column is None and sample.target.formula:
        column = _worked_out(sample, sample.target.key, table)
    return [(target_feature(sample), column)] if column else []


def matched_time(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    """The model's column of dates, where that is no feature."""
    time = sample.spec.time_column(sample.table)
    if time is None or time.kind != Kind.DATE or time.key in {*sample.inputs.features, sample.target.key}:
        return []
    column = _by_name(table).get(folded(time.name))
    return [(Feature(time.key, time.name, time.kind, time.unit), column)] if column else []


def actual_values(sample: Sample, table: Table) -> Array:
    """As the sample's `outcome` has them."""
    for feature, column in matched_target(sample, table):
        values = as_feature(sample, feature, column)
        if sample.family.predicts_a_chance and not feature.is_category:
            values = np.select([values == answer for answer in sample.answer_numbers], [0.0, 1.0], np.nan)
        return np.where(table.kept, values, np.nan)
    return np.full(len(table), np.nan)


def matched_weight(sample: Sample, table: Table) -> list[tuple[Feature, Column]]:
    """The column of reliability weights, which a file may lack."""
    reliability = reliability_of(sample)
    if reliability is None or reliability.derivation:
        return []
    column = _matching(sample, reliability.feature, table, _by_name(table))
    return [(reliability.feature, column)] if column else []


def _by_name(table: Table) -> dict[str, Column]:
    return {folded(column.name): column for column in table.columns}


def _matching(sample: Sample, feature: Feature, table: Table, by_name: dict[str, Column]) -> Column | None:
    return by_name.get(folded(feature.name)) or _worked_out(sample, feature.key, table)


def _worked_out(sample: Sample, key: int, table: Table) -> Column | None:
    """A column such as last month's value, from the other table's rows and the model's own earlier ones."""
    continued = continued_table(sample, [key], table)
    if continued is None:
        return None
    worked_out = continued.column(key)
    return replace(worked_out, key=-1 - key, cells=worked_out.cells.take(slice(len(continued) - len(table), None)))


def continued_table(sample: Sample, keys: list[int], table: Table) -> Table | None:
    """The model's earlier rows and then the other table's, with these columns. None if it lacks what they need."""
    fitted, by_name = sample.table, _by_name(table)
    needed = [fitted.column(source) for source in {source for key in keys for source in source_keys(fitted, key)}]
    given = {column.key: by_name[folded(column.name)].cells for column in needed if folded(column.name) in by_name}
    earlier = np.empty(0, dtype=np.intp)
    if (time := sample.spec.time_column(fitted)) and time.key in given:
        earlier = np.flatnonzero(holds_data(fitted) & (time.cells.numbers < np.fmin.reduce(given[time.key].numbers)))
    for column in needed:
        if not (column.formula or column.key in given or (column is sample.target and len(earlier))):
            return None
    blank = blank_cells(len(table))
    columns = tuple(
        replace(column, cells=joined([column.cells.take(earlier), given.get(column.key, blank)])) for column in needed
    )
    left_out = np.append(fitted.left_out[earlier], table.left_out)
    return recomputed(Table(columns, np.arange(len(left_out)), left_out), None)


def feature_values(sample: Sample, table: Table) -> dict[int, Array]:
    """The model's inputs, and perhaps the `WEIGHT`. NaN for a row that is left out, and for an unknown level."""
    values = {
        feature.key: np.where(table.left_out == LeftOut.NO, as_feature(sample, feature, column), np.nan)
        for feature, column in matched_columns(sample, table)
    }
    for _, column in matched_weight(sample, table):
        values[WEIGHT] = column.cells.numbers
    return values


def as_feature(sample: Sample, feature: Feature, column: Column) -> Array:
    if not feature.is_category:
        return column.cells.numbers
    read = level_values(all_levels(column).renamed(feature.levels))
    if (name := _blank_level(sample.table.column(feature.key))) in feature.levels:
        return np.where(column.cells.filled, read, feature.levels.index(name))
    return read


def written_texts(sample: Sample, table: Table) -> dict[int, Texts]:
    """Of the text inputs that only formulas use."""
    return {
        feature.key: Texts((levels := all_levels(column)).of_rows, levels.names)
        for feature, column in matched_columns(sample, table)
        if sample.inputs.kinds[feature.key] == Kind.TEXT and feature.key not in sample.terms.features
    }


def _blank_level(column: Column) -> str:
    """The category that the user has made of the blanks alone."""
    names = (text.removeprefix(FILLED_IN) for text in column.cells.texts if text.startswith(FILLED_IN))
    return next((tidy(name) for name in names if name not in column.cells.texts), "")
