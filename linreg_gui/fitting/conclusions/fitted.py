"""The one interface to a result."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Notice
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.decisive import Decisive
from linreg_gui.fitting.conclusions.dependence import Dependence
from linreg_gui.fitting.conclusions.effect_curves import EffectCurves
from linreg_gui.fitting.conclusions.effects import ColumnEffect, Overlap
from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.conclusions.ranking import Ranking
from linreg_gui.fitting.conclusions.validation import Validation
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.carried_errors import carried_margins, log_shifts, log_variances
from linreg_gui.fitting.sample.in_order import SHIFT, Chain, blank_target_rows, fed_features
from linreg_gui.fitting.sample.matching import feature_values
from linreg_gui.fitting.sample.reliability import WEIGHT, Reliability, reliability_of
from linreg_gui.model.counts import CountSpread
from linreg_gui.model.covariance import Covariance
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.exact.columns import Freedom
from linreg_gui.model.families.base import Family
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.inference import Inference
from linreg_gui.model.penalty import Penalty
from linreg_gui.model.spread import Spread
from linreg_gui.model.strength import StrengthPath
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.values import Texts


@dataclass(frozen=True, eq=False)
class Predictions:
    """In the target's own units. NaN where a value is missing or unusable."""

    value: Array
    low: Array
    high: Array
    """For one new row, 95 times in 100."""
    mean_low: Array
    mean_high: Array
    determined: Mask
    outside: Mask
    """A value is beyond its column's range, or the row's leverage beyond that of every fitted row."""
    held: Mask
    """A searched model took the end of a column's range in place of a value beyond it."""

    @property
    def determined_value(self) -> Array:
        """NaN also where the data don't determine it."""
        return np.where(self.determined, self.value, np.nan)

    def only(self, rows: Mask) -> "Predictions":
        figures = (self.value, self.low, self.high, self.mean_low, self.mean_high)
        value, low, high, mean_low, mean_high = np.where(rows, figures, np.nan)
        flags = (flag & rows for flag in (self.determined, self.outside, self.held))
        return Predictions(value, low, high, mean_low, mean_high, *flags)

    def taken(self, places: Rows) -> "Predictions":
        return Predictions(*(getattr(self, field.name)[places] for field in fields(self)))

    def widening_along(self, chain: Chain, smearing: float | None) -> "Widening":
        """Of the chain's own rows."""
        builds = chain.builds_on_others
        if not builds.any():
            return Widening(*np.ones((3, len(builds))))
        margins, mean_margins = (self.high - self.low) / 2, (self.mean_high - self.mean_low) / 2
        carried, mean_carried = carried_margins(chain, margins, mean_margins)

        def factors(after: Array, before: Array) -> Array:
            with np.errstate(all="ignore"):
                return np.where(builds & (before > 0), np.maximum(after / before, 1), 1.0)

        of_row = factors(carried, margins)
        skew = np.ones(len(builds)) if smearing is None else smearing ** (of_row - log_variances(chain))
        return Widening(of_row, factors(mean_carried, mean_margins), np.where(builds, skew, 1.0))

    def widened(self, by: "Widening", sample: Sample) -> "Predictions":
        """Where effects multiply, so do the ends' ratios to the value."""

        def moved(end: Array, factors: Array) -> Array:
            with np.errstate(all="ignore"):
                if sample.family.predicts_a_chance:
                    further = np.clip(self.value + factors * (end - self.value), 0, 1)
                elif sample.family.multiplies:
                    further = self.value * (end / self.value) ** factors
                else:
                    further = np.maximum(self.value + factors * (end - self.value), sample.least_prediction)
            return np.where(factors == 1, end, further)

        mean_low, mean_high = moved(self.mean_low, by.of_mean), moved(self.mean_high, by.of_mean)
        low, high = moved(self.low, by.of_row) * by.skew, moved(self.high, by.of_row) * by.skew
        high = np.where(high < mean_high, mean_high, high)
        if not (sample.family.is_quadratic or sample.family.predicts_a_chance):
            # The interval of a whole count keeps whole ends.
            is_whole = (self.low % 1 == 0) & (self.high % 1 == 0)
            low, high = np.where(is_whole, [np.floor(low), np.ceil(high)], [low, high])
        return replace(self, low=low, high=high, mean_low=mean_low, mean_high=mean_high)


class Widening(NamedTuple):
    """For each row: how many times wider its interval is than for one step, and its mean's. NaN if unknown."""

    of_row: Array
    of_mean: Array
    skew: Array
    """Moves the row's interval: the more a logarithm varies, the further its median lies below its mean."""

    def taken(self, places: Rows) -> "Widening":
        return Widening(*(factors[places] for factors in self))


@dataclass(frozen=True, eq=False)
class PredictedRows:
    """The table's rows whose target is blank and whose prediction the data determine."""

    rows: Rows
    value: Array
    low: Array
    high: Array
    outside: Mask
    held: Mask

    def place(self, row: int) -> int | None:
        at = int(np.searchsorted(self.rows, row))
        return at if at < len(self.rows) and self.rows[at] == row else None


@dataclass(frozen=True)
class Summand:
    """One part of the equation; the intercept has no expression."""

    weight: float
    expression: Expression | None = None


@dataclass(frozen=True, eq=False)
class Recipe:
    """How a spreadsheet gets a prediction and its interval, on the scale of the fit, from a row z of centred terms."""

    terms: list[Expression | None]
    weights: Array
    whitening: Array | None = None
    """The squared length of z·whitening is the row's leverage. None where there is no interval."""
    freedom: Freedom | None = None
    """Where the answer is not unique, it tells the rows whose prediction the data determine."""
    furthest: float = math.inf
    margin: float = math.nan
    """For a row whose variance is v·s², the interval reaches √(v·margin² + share·leverage·margin²) to each side.

    With a `spread`, that side's factor times the row's spread stands for the first margin.
    """
    share: float = 1.0
    spread: Spread | None = None
    covariances: Sequence[Covariance] = ()
    """The interval takes in that of the mean by each of these."""
    count_spread: CountSpread | None = None
    """A row's interval then comes from this, and the `margin` is 0."""


def in_target_units(family: Family, smearing: float | None, eta: Array) -> Array:
    predicted = family.inverse_link(eta)
    if smearing is None:
        return predicted
    with np.errstate(over="ignore"):
        return predicted * smearing


class Fitted(ABC):
    """Words, plots and exports see a result only through this. NaN marks a value that does not exist."""

    sample: Sample

    @property
    @abstractmethod
    def coefficients(self) -> Array:
        """In the data's own units, the intercept first."""

    @property
    @abstractmethod
    def determined(self) -> Mask:
        """Which coefficients the data determine."""

    @property
    @abstractmethod
    def inference(self) -> Inference | None: ...

    @property
    @abstractmethod
    def residuals(self) -> Array:
        """On the scale of the fit; Pearson's for a fit by maximum likelihood."""

    @property
    @abstractmethod
    def mean_squared_error(self) -> float: ...

    @property
    @abstractmethod
    def r2(self) -> float: ...

    @property
    @abstractmethod
    def influence(self) -> Influence: ...

    @property
    @abstractmethod
    def notices(self) -> Sequence[Notice]: ...

    @property
    @abstractmethod
    def classical(self) -> Inference | None:
        """As a spreadsheet gives it, whichever kind of errors is in use."""

    @property
    @abstractmethod
    def analysis(self) -> "Analysis":
        """All that is concluded from the exact fit."""

    @abstractmethod
    def predict_values(self, values: Values) -> Predictions:
        """For values of the features, computed ones too, and perhaps the rows' `WEIGHT` and `SHIFT`."""

    @property
    @abstractmethod
    def recipe(self) -> Recipe: ...

    @property
    def summands(self) -> list[Summand]:
        """The equation in a form that a spreadsheet's 15 digits can evaluate."""
        terms = self.sample.terms
        return [Summand(weight, terms.of_coefficient(at)) for at, weight in enumerate(self.coefficients.tolist())]

    @property
    def is_unique(self) -> bool:
        return bool(self.determined.all())

    @property
    def is_perfect(self) -> bool:
        return self.mean_squared_error == 0

    @cached_property
    def rmse(self) -> float:
        """In the target's own units."""
        if self.sample.family.fits_target_units:
            return math.sqrt(self.mean_squared_error)
        return math.sqrt(self.sample.mean(self.errors**2))

    @property
    def errors(self) -> Array:
        """Actual minus predicted, in the target's own units."""
        if self.sample.family is LINEAR:
            # Going by way of the prediction would lose digits.
            return self.residuals
        return self.sample.actual - self.in_units(self.fitted_values)

    @cached_property
    def smearing(self) -> float | None:
        family = self.sample.family
        return None if family.fits_target_units else family.smearing(self.residuals, self.sample.mean)

    def in_units(self, eta: Array, is_mean: bool = True) -> Array:
        """From the scale of the fit to the target's."""
        return in_target_units(self.sample.family, self.smearing if is_mean else None, eta)

    @property
    @abstractmethod
    def fitted_values(self) -> Array:
        """η of each row."""

    @property
    def decisive_rows(self) -> Rows:
        """The table's rows that decide the result."""
        decisive = self.analysis.decisive
        return self.sample.rows[decisive.places] if decisive else np.empty(0, dtype=np.intp)

    @cached_property
    def reliability(self) -> Reliability | None:
        return reliability_of(self.sample)

    def table_weights(self, rows: Rows | slice = slice(None)) -> dict[int, Array]:
        """What these rows of the table add to their other values: their `WEIGHT`, if that bears on an interval."""
        if self.reliability is None:
            return {}
        return {WEIGHT: self.sample.table.column(self.reliability.feature.key).cells.numbers[rows]}

    @cached_property
    def predicted_rows(self) -> PredictedRows:
        sample = self.sample
        asked = blank_target_rows(sample)
        if not len(asked):
            return PredictedRows(asked, np.empty(0), np.empty(0), np.empty(0), *np.empty((2, 0), dtype=bool))
        alone = {key: values[asked] for key, values in sample.values.items()}
        predictions = self.predict_in_order(sample.table, asked, alone | self.table_weights(asked))
        known = predictions.determined
        return PredictedRows(
            asked[known],
            predictions.value[known],
            predictions.low[known],
            predictions.high[known],
            predictions.outside[known],
            predictions.held[known],
        )

    def predict_in_order(self, table: Table, rows: Rows, values: Values) -> Predictions:
        """For rows with a blank target, each of which may build on the predictions for earlier ones."""
        if not fed_features(self.sample):
            return self.predict_values(values)
        chain = self.chain(table, rows, values)
        one_step = self.predict_values(chain.values)
        return one_step.widened(one_step.widening_along(chain, self.smearing), self.sample)

    def chain(self, table: Table, rows: Rows, values: Values, hides_results: bool = False) -> Chain:
        """These rows, predicted in order. The table is the sample's, or that with more rows."""
        chain = Chain(self.sample, table, rows, values, self.predict_values, hides_results)
        chain.predict_in_order()
        if self.smearing is not None and chain.builds_on_others.any():
            chain.values[SHIFT] = log_shifts(chain, self.smearing)
            if chain.values[SHIFT].any():
                chain.predict_in_order()
        return chain

    def predict(self, table: Table) -> Predictions:
        """For a table that has the original columns, matched by name."""
        return self.predict_inputs(feature_values(self.sample, table))

    def predict_inputs(self, inputs: Values, texts: Mapping[int, Texts] | None = None) -> Predictions:
        """`texts` are inputs as written, since a formula can use a text that the model has never seen.

        The rows' `WEIGHT` and `SHIFT` may stand among the inputs.
        """
        values = self.sample.inputs.derived(inputs, texts)
        if self.reliability:
            values[WEIGHT] = self.reliability.weights(inputs, texts)
        if SHIFT in inputs:
            values[SHIFT] = inputs[SHIFT]
        predictions = self.predict_values(values)
        has_input_outside = self.sample.lies_outside(inputs, inputs.keys() - {WEIGHT, SHIFT})
        return replace(predictions, outside=predictions.outside | has_input_outside)

    def predict_point(self, point: Mapping[int, float]) -> Predictions:
        return self.predict_inputs({key: np.array([value]) for key, value in point.items()})

    def predict_along(self, point: Mapping[int, float], key: int, values: Array) -> Predictions:
        """For rows that equal `point` but for one input."""
        inputs = {other: values if other == key else np.full(len(values), value) for other, value in point.items()}
        return self.predict_inputs(inputs)


class Analysis(Protocol):
    """Each part is worked out when it is first asked for."""

    @property
    def dependence(self) -> Dependence: ...

    @property
    def errors(self) -> Errors: ...

    @property
    def validation(self) -> Validation: ...

    @property
    def columns(self) -> dict[int, ColumnEffect]: ...

    @property
    def effect_curves(self) -> EffectCurves: ...

    @property
    def overlaps(self) -> list[Overlap]: ...

    @property
    def vifs(self) -> dict[int, float]: ...

    @property
    def outliers(self) -> Rows:
        """Of the sample's rows, the worst first."""

    @property
    def outliers_despite_curves(self) -> Rows:
        """Those that also stand out once the columns may bend."""

    @property
    def decisive(self) -> Decisive | None: ...

    @property
    def bends(self) -> dict[int | None, tuple[float, float]]:
        """By feature, and None for the predictions: the share of the residual that a bend explains, and its p."""

    @property
    def has_uneven_spread(self) -> bool: ...

    @property
    def spread_p(self) -> float:
        """Of Koenker's test."""

    @property
    def spread_ratio(self) -> float: ...

    @property
    def ranking(self) -> Ranking | None:
        """For a yes/no target."""

    @property
    def row_by_row(self) -> Validation: ...

    @property
    def classical(self) -> Inference: ...

    @property
    def overall_p(self) -> float: ...

    @property
    def strengths(self) -> StrengthPath | None: ...

    @property
    def penalty(self) -> Penalty | None:
        """With the strength in use."""
