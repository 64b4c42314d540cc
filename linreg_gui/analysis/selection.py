"""The rows and values that the choices take from a table. Nothing is ever filled in."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.analysis.choices import Choices, Feature
from linreg_gui.analysis.terms import Input, Terms, make_terms, plain_factors
from linreg_gui.data.cells import Flags
from linreg_gui.data.levels import NO_LEVEL, Levels, levels_of
from linreg_gui.data.limits import MOST_COLUMNS, MOST_LEVELS
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.model.design import Array
from linreg_gui.notices import Refusal
from linreg_gui.progress import checkpoint

MOST_TERMS = 10 * MOST_COLUMNS


@dataclass(frozen=True, eq=False)
class Selection:
    terms: Terms
    values: dict[int, Array]
    """Each input over all of the table's rows; NaN where it has no usable value."""
    used: Flags
    gaps: dict[int, Flags]
    """For each column that has any, the blank or unreadable cells that keep a row out."""
    empty_rows: Flags
    """Wholly blank rows, which are not counted as data."""


def select(table: Table, choices: Choices) -> Selection:
    target = _target(table, choices)
    kept = table.left_out == LeftOut.NO
    levels = {
        feature.key: _levels(table.column(feature.key)) for feature in choices.features if is_category(table, feature)
    }
    gaps, used = {}, kept.copy()
    for key in choices.keys:
        checkpoint()
        gap = levels[key].of_rows == NO_LEVEL if key in levels else np.isnan(table.column(key).cells.numbers)
        if gap.any():
            gaps[key] = gap & kept
            used &= ~gap
    empty = _empty_rows(table, ~used)
    gaps = {key: cells for key, gap in gaps.items() if (cells := gap & ~empty).any()}
    if used.sum() < 2:
        worst = sorted(gaps, key=lambda key: -int(gaps[key].sum()))
        code = "too_few_complete_rows" if gaps else "too_few_rows"
        raise Refusal(code, count=int(used.sum()), columns=[table.column(key).name for key in worst])
    y = target.cells.numbers
    if not (used & (y != y[used.argmax()])).any():
        raise Refusal("constant_target", column=target.name)

    inputs, values = [], {}
    for feature in choices.features:
        column = table.column(feature.key)
        if feature.key in levels:
            given, values[feature.key] = _category(column, feature, levels[feature.key].among(used))
        else:
            given, values[feature.key] = (
                Input(column.key, column.name, column.kind, column.form.unit),
                column.cells.numbers,
            )
            if feature.log and (bad := used & (column.cells.numbers <= 0)).any():
                raise Refusal(
                    "log_not_positive", column=column.name, key=column.key, rows=table.cite(bad), count=int(bad.sum())
                )
        inputs.append(given)
    by_key = {given.key: given for given in inputs}
    pairs = sum(len(plain_factors(by_key[a])) * len(plain_factors(by_key[b])) for a, b in choices.products)
    if pairs + sum(len(given.levels) for given in inputs) > MOST_TERMS:
        raise Refusal("too_many_terms", limit=MOST_TERMS)
    terms = make_terms(inputs, choices)
    if not terms.terms:
        raise Refusal("no_features", column=target.name)
    return Selection(terms, values, used, gaps, empty)


def is_category(table: Table, feature: Feature) -> bool:
    return feature.as_categories or table.column(feature.key).kind == "text"


def level_values(levels: Levels) -> Array:
    return np.where(levels.of_rows == NO_LEVEL, np.nan, levels.of_rows)


def _target(table: Table, choices: Choices) -> Column:
    if choices.target is None:
        if not any(column.cells.filled.any() for column in table.columns):
            raise Refusal("blank_table")
        has_numbers = any(c.kind == "number" and not np.isnan(c.cells.numbers).all() for c in table.columns)
        raise Refusal("no_target" if has_numbers else "no_numeric_column")
    column = table.column(choices.target)
    if column.kind == "text":
        raise Refusal("target_is_text", column=column.name)
    return column


def _levels(column: Column) -> Levels:
    levels = levels_of(column)
    if levels is None or len(levels.names) > MOST_LEVELS:
        raise Refusal("too_many_levels", column=column.name, limit=MOST_LEVELS)
    return levels


def _category(column: Column, feature: Feature, levels: Levels) -> tuple[Input, Array]:
    places = {folded(name): place for place, name in enumerate(levels.names)}
    reference = places.get(folded(feature.reference or ""), 0)
    return Input(column.key, column.name, "category", "", levels.names, reference), level_values(levels)


def _empty_rows(table: Table, candidates: Flags) -> Flags:
    rows = np.flatnonzero(candidates)
    for column in table.columns:
        if not len(rows):
            break
        rows = rows[~column.cells.take(rows).filled]
    empty = np.zeros(len(table), dtype=bool)
    empty[rows] = True
    return empty
