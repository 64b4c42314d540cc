"""A table, the choices made on it, and their exact solution."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_gui.analysis.choices import Choices
from linreg_gui.analysis.findings import fit_notices, selection_notices
from linreg_gui.analysis.predictor import PredictedRows, predict_values
from linreg_gui.analysis.row_names import naming_columns
from linreg_gui.analysis.selection import Selection, select
from linreg_gui.analysis.terms import Input, Terms
from linreg_gui.data.cells import Rows
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.memory import require_memory
from linreg_gui.model.design import Array, Design
from linreg_gui.model.diagnostics import Influence, influence
from linreg_gui.model.inference import Inference, infer
from linreg_gui.model.problem import OutOfRange, Problem, memory_needed, solve
from linreg_gui.notices import Notice, Refusal


@dataclass(frozen=True, eq=False)
class Study:
    table: Table
    choices: Choices
    target: Column
    selection: Selection
    rows: Rows
    """The table's row for each row of the fit."""
    rows_total: int
    problem: Problem
    inference: Inference
    predicted: PredictedRows
    notices: tuple[Notice, ...]

    @property
    def terms(self) -> Terms:
        return self.selection.terms

    @cached_property
    def influence(self) -> Influence:
        return influence(self.problem)

    @cached_property
    def naming_columns(self) -> list[Column]:
        return naming_columns(self.table, self.choices.keys)

    def values(self, given: Input) -> Array:
        """An input over the rows of the fit."""
        values = self.selection.values[given.key]
        return values if len(self.rows) == len(values) else values[self.rows]


def make_study(table: Table, choices: Choices) -> Study:
    selection = select(table, choices)
    terms, rows = selection.terms, np.flatnonzero(selection.used)
    target = table.column(choices.keys[-1])
    require_memory(memory_needed(len(rows), len(terms.terms) + 1))
    taken = slice(None) if len(rows) == len(table) else selection.used
    design = Design(terms.matrix(selection.values, taken), target.cells.numbers[taken], terms.intercept, terms.products)
    try:
        problem = solve(design)
    except OutOfRange as error:
        name = target.name if error.column is None else terms.terms[error.column].name
        raise Refusal("out_of_range", column=name) from None
    if problem.solution.rank == 0:
        raise Refusal("no_features", column=target.name)
    inference = infer(problem)
    asked = np.flatnonzero(~target.cells.filled & (table.left_out == LeftOut.NO) & ~selection.empty_rows)
    found = predict_values(terms, problem, inference, {key: values[asked] for key, values in selection.values.items()})
    value, margin = found.value[found.determined], found.prediction[found.determined]
    predicted = PredictedRows(asked[found.determined], value, value - margin, value + margin)
    notices = (
        *selection_notices(table, selection, target.name, predicted.rows),
        *fit_notices(terms, problem, inference),
    )
    total = len(table) - int(selection.empty_rows.sum())
    return Study(table, choices, target, selection, rows, total, problem, inference, predicted, notices)
