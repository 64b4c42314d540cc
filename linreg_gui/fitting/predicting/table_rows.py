"""Predictions for the rows of the model's own table."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.carry_over import CarryOver, carried_over
from linreg_gui.fitting.predicting.new_rows import NewRows, gaps_in
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import fed_features
from linreg_gui.project.formulas.cell_values import holds_data
from linreg_gui.project.formulas.columns import evaluated


def rows_outside_filter(sample: Sample) -> Rows:
    return np.flatnonzero(sample.table.kept & _fails_filter(sample))


def _fails_filter(sample: Sample) -> Mask:
    if sample.spec.filter is None:
        return np.zeros(len(sample.table), dtype=bool)
    passes = np.abs(evaluated(sample.spec.filter, sample.table)) > 0
    return ~passes & ~sample.empty_rows


def predict_table_rows(fitted: Fitted, rows: Rows) -> NewRows:
    sample, whole = fitted.sample, fitted.sample.table
    columns = tuple(replace(column, cells=column.cells.take(rows)) for column in whole.columns)
    table = Table(columns, whole.row_numbers[rows], whole.left_out[rows])
    values = _feature_values(fitted, rows)
    predictions = fitted.predict_values(values)
    inputs = {key: column[rows] for key, column in sample.inputs.values.items()}
    inputs |= {key: values[key] for key in inputs.keys() & values.keys()}
    if carry_over := _carried_over(fitted, rows, predictions):
        values |= carry_over.values
        inputs |= carry_over.inputs
        predictions = carry_over.with_errors_carried(fitted, fitted.predict_values(values))
    is_unpredicted = np.isnan(predictions.value)
    gaps = [
        gap
        for key, feature in sample.inputs.features.items()
        for gap in gaps_in(feature, table.column(key), np.isnan(inputs[key]) & is_unpredicted)
    ]
    actual = sample.outcome[rows]
    return NewRows(fitted, table, inputs, values, predictions, actual, gaps, table_rows=rows, carry_over=carry_over)


def _carried_over(fitted: Fitted, rows: Rows, one_step: Predictions) -> CarryOver | None:
    sample = fitted.sample
    is_compared = one_step.determined & np.isfinite(sample.outcome[rows] - one_step.value)
    if not fed_features(sample):
        return None
    if not is_compared.any():
        return _among_themselves(fitted, rows)
    # LAG also reads the rows that the user has left out.
    unseen = np.union1d(rows, np.flatnonzero(holds_data(sample.table) & _fails_filter(sample)))
    values = {key: column[unseen] for key, column in sample.values.items()}
    return carried_over(fitted, sample.table, unseen, values, np.searchsorted(unseen, rows), is_compared)


def _among_themselves(fitted: Fitted, rows: Rows) -> CarryOver | None:
    """Rows without results, such as a plan."""
    sample = fitted.sample
    values = {key: column[rows] for key, column in sample.values.items()}
    chain = fitted.chain(sample.table, rows, values)
    return CarryOver(chain, np.arange(len(rows))) if chain.builds_on_others.any() else None


def predicted_column(fitted: Fitted) -> Array:
    """For every row of the table that has a prediction, whether or not it was fitted."""
    sample = fitted.sample
    predicted = np.full(len(sample.table), np.nan)
    predicted[sample.rows] = np.maximum(fitted.in_units(fitted.fitted_values), sample.least_prediction)
    others = np.flatnonzero(holds_data(sample.table) & ~sample.used & ~sample.empty_rows)
    if len(others):
        predictions = fitted.predict_values(_feature_values(fitted, others))
        predicted[others] = predictions.determined_value
    if fed_features(sample) and len(outside := rows_outside_filter(sample)):
        predicted[outside] = predict_table_rows(fitted, outside).expected
    return predicted


def _feature_values(fitted: Fitted, rows: Rows) -> dict[int, Array]:
    """Where LAG looks back on a blank target among these rows, it finds that row's prediction."""
    sample = fitted.sample
    values = {key: column[rows] for key, column in sample.values.items()}
    is_blank = ~sample.target.cells.filled[rows]
    if is_blank.any() and fed_features(sample):
        alone = {key: column[is_blank] for key, column in values.items()}
        for key, column in fitted.chain(sample.table, rows[is_blank], alone).found.items():
            values.setdefault(key, np.zeros(len(rows)))[is_blank] = column
    return values | fitted.table_weights(rows)
