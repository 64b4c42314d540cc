"""New rows of a model that looks back on its target.

Given their actual earlier values it would follow any lasting change, and so hide it. What is expected of them
therefore builds on the predictions, and each row's error carries over into the later ones.
"""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.carried_errors import carrying_slopes
from linreg_gui.fitting.sample.in_order import SHIFT, Chain, fed_features, looking_back, outcome_keys
from linreg_gui.fitting.sample.inputs import feature_value
from linreg_gui.fitting.sample.matching import continued_table
from linreg_gui.project.expressions.base import Values


@dataclass(frozen=True, eq=False)
class CarryOver:
    """Its arrays run over the new rows."""

    chain: Chain
    places: Rows
    """Of the new rows among the chain's, which may have others in between."""

    @property
    def values(self) -> dict[int, Array]:
        """Of the features that look back."""
        return {key: values[self.places] for key, values in self.chain.found.items()}

    @property
    def inputs(self) -> dict[int, Array]:
        """Those that look back."""
        sample, rows = self.chain.sample, self.chain.rows[self.places]
        now, inputs = self.chain.cells.at(rows), sample.inputs
        keys = looking_back(sample.table, inputs.features, outcome_keys(sample))
        return {key: feature_value(inputs.features[key], inputs.kinds[key], now[key]) for key in keys}

    def with_errors_carried(self, fitted: Fitted, one_step: Predictions) -> Predictions:
        widening = fitted.predict_values(self.chain.values).widening_along(self.chain, fitted.smearing)
        return one_step.widened(widening.taken(self.places), fitted.sample)

    @property
    def shifts(self) -> dict[int, Array]:
        return {key: values for key, values in self.values.items() if key == SHIFT}

    def gains(self, counts: Array) -> Array:
        """How far an error of 1 in each row moves the total of the rows so counted. NaN if that is not known."""
        chain, sample = self.chain, self.chain.sample
        if looking_back(sample.table, [sample.target.key], outcome_keys(sample)):
            # Such a target is a change, and the level that it adds up to is not followed.
            return np.full(len(counts), np.nan)
        slopes = carrying_slopes(chain)
        # The extra entry at the end takes what goes to rows outside the chain.
        gains = np.zeros(len(chain.rows) + 1)
        gains[self.places] = counts
        for turn in reversed(chain.turns):
            np.add.at(gains, chain.read_places[:, turn], slopes[:, turn] * gains[turn])
        return gains[self.places]


def carried_over(
    fitted: Fitted, table: Table, rows: Rows, values: Values, places: Rows, needed: Mask
) -> CarryOver | None:
    """Predicts these rows of the table without sight of their results.

    None unless that gives a prediction for each of the new rows that is `needed`.
    """
    chain = fitted.chain(table, rows, values, hides_results=True)
    return CarryOver(chain, places) if np.isfinite(chain.predicted[places][needed]).all() else None


def carried_into_file(fitted: Fitted, table: Table, values: Values, is_compared: Mask) -> CarryOver | None:
    """For another file, whose rows go on from the model's own."""
    sample = fitted.sample
    fed = fed_features(sample)
    if not (fed and (is_compared.any() or _is_plan(sample, table, values))):
        return None
    continued = continued_table(sample, [*fed, sample.target.key], table)
    if continued is None:
        return None
    places = np.arange(len(table))
    return carried_over(fitted, continued, len(continued) - len(table) + places, values, places, is_compared)


def _is_plan(sample: Sample, table: Table, values: Values) -> bool:
    """Whether rows lack an earlier result, in a file that gives neither results nor columns that look back on them."""
    outcomes = outcome_keys(sample)
    keys = outcomes.union(looking_back(sample.table, sample.table.positions, outcomes))
    names = {folded(sample.table.column(key).name) for key in keys}
    if any(folded(column.name) in names and column.cells.filled.any() for column in table.columns):
        return False
    return any(np.isnan(values[key]).any() for key in fed_features(sample))
