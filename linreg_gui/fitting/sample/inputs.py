"""What a prediction asks for: the original columns, from which the computed features follow."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import Levels, all_levels, level_values
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.calls import Call, Constant, has_lag, with_calls_changed
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.values import Texts, Type
from linreg_gui.project.formulas.cell_values import blanks_with_a_value


@dataclass(frozen=True, eq=False)
class ModelInputs:
    features: dict[int, Feature]
    values: dict[int, Array]
    """Over all of the table's rows."""
    formulas: dict[int, Expression]
    """In the order in which they can be worked out."""
    model_features: Mapping[int, Feature]
    kinds: Mapping[int, Kind]

    @cached_property
    def behind(self) -> dict[int, set[int]]:
        """For each input and each computed column, the inputs that it follows from."""
        behind = {key: {key} for key in self.features}
        for key, formula in self.formulas.items():
            behind[key] = set().union(*(behind[other] for other in formula.keys))
        return behind

    def following(self, keys: Set[int]) -> "ModelInputs":
        """Only the model's features that follow from these inputs, with all that they need."""
        followers = {key: feature for key, feature in self.model_features.items() if self.behind[key] & keys}
        needed = set[int]().union(*(self.behind[key] for key in followers))
        return ModelInputs(
            {key: self.features[key] for key in needed},
            self.values,
            {key: formula for key, formula in self.formulas.items() if self.behind[key] <= needed},
            followers,
            self.kinds,
        )

    def derived(self, given: Values, texts: Mapping[int, Texts] | None = None) -> dict[int, Array]:
        """The model's features, for values of the inputs."""
        if not self.formulas:
            return {key: given[key] for key in self.model_features}
        count = len(next(iter(given.values())))
        known = {key: _as_value(feature, self.kinds[key], given[key]) for key, feature in self.features.items()}
        known |= texts or {}
        for key, formula in self.formulas.items():
            known[key] = formula.evaluate(known)
        derived = {}
        for key, feature in self.model_features.items():
            if key in self.features:
                derived[key] = given[key]
            else:
                derived[key] = np.array(np.broadcast_to(feature_value(feature, self.kinds[key], known[key]), count))
        return derived


def find_inputs(
    table: Table, features: Mapping[int, Feature], values: Mapping[int, Array], used: Mask, target: int
) -> ModelInputs:
    """A column that looks at other rows, or at the target, can't be worked out from one row, so it is an input."""
    inputs, input_values, formulas = dict[int, Feature](), dict[int, Array](), dict[int, Expression]()

    def visit(key: int) -> None:
        column = table.column(key)
        if key in inputs or key in formulas:
            return
        if column.formula and column.formula.keys and not has_lag(column.formula) and target not in column.formula.keys:
            for other in column.formula.keys:
                visit(other)
            formulas[key] = with_calls_changed(column.formula, partial(_by_value, table))
        elif key in features:
            inputs[key], input_values[key] = features[key], values[key]
        else:
            levels = all_levels(column).among(used) if column.kind == Kind.TEXT else None
            inputs[key] = Feature(key, column.name, column.kind, column.unit, levels.names if levels else ())
            input_values[key] = level_values(levels) if levels else column.cells.numbers

    for key in features:
        visit(key)
    return ModelInputs(
        inputs, input_values, formulas, features, {key: table.column(key).kind for key in (*inputs, *formulas)}
    )


def _by_value(table: Table, call: Call) -> Expression:
    """An input is only a value, and in a column of ticks and blanks the value of a blank is 0."""
    tested = call.arguments[0]
    if call.name == "ISBLANK" and isinstance(tested, Variable) and blanks_with_a_value(table.column(tested.key)).any():
        return Call("IF", (call, Constant("TRUE", Type.TRUTH), Call("=", (tested, Constant("0")))))
    return call


def level_numbers(feature: Feature, kind: Kind) -> Array:
    return np.array([read_date(level)[0] if kind == Kind.DATE else float(level) for level in feature.levels])


def _as_value(feature: Feature, kind: Kind, values: Array) -> Any:
    if not feature.is_category:
        return values
    codes = np.nan_to_num(values, nan=-1).astype(np.intp)
    return Texts(codes, feature.levels) if kind == Kind.TEXT else np.append(level_numbers(feature, kind), np.nan)[codes]


def feature_value(feature: Feature, kind: Kind, value: Any) -> Array:
    """Of what a formula gives."""
    if isinstance(value, Texts):
        return level_values(Levels(tuple(value.names), value.codes).renamed(feature.levels))
    if not feature.is_category:
        return np.asarray(value)
    numbers = level_numbers(feature, kind)
    places = np.minimum(np.searchsorted(numbers, value), len(numbers) - 1)
    return np.where(numbers[places] == value, places, np.nan)
