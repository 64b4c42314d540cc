"""The error to expect on new rows."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.dependence import Dependence
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.design import TINY, Design
from linreg_gui.project.spec import ErrorKind

FOLDS = 5
_MOST_ROWS_SPLIT, _LEAST_COUNT_SPLIT = 5000, 2


class Scheme(StrEnum):
    ROWS = auto()
    GROUPS = auto()
    FORWARD = auto()


@dataclass(frozen=True, eq=False)
class Folds:
    scheme: Scheme
    of_rows: Rows
    """For each row of the sample. Going forward, fold 0 is the earlier half, which is never predicted."""

    def splits(self) -> Iterator[tuple[Mask, Mask]]:
        """The rows to fit, and the rows to predict."""
        folds = np.unique(self.of_rows).tolist()
        if self.scheme == Scheme.FORWARD:
            return ((self.of_rows < fold, self.of_rows == fold) for fold in folds[1:])
        return ((self.of_rows != fold, self.of_rows == fold) for fold in folds)


@dataclass(frozen=True, eq=False)
class Validation:
    scheme: Scheme
    errors: Array
    """For each row of the sample, in the target's units; NaN where it was not, or could not be, predicted."""
    error: float
    of_the_mean: float
    """The error of guessing the mean, on the same rows."""
    weights: Array | None = None
    folds: Rows | None = None
    """Of each row, where the model was fitted again for each fold."""

    @cached_property
    def median(self) -> float:
        """Half of the misses are within this. Unlike `error`, it is not ruled by a few wild rows."""
        known = np.isfinite(self.errors)
        if not known.any():
            return math.nan
        misses = np.abs(self.errors[known])
        if self.weights is None:
            return float(np.median(misses))
        return float(np.quantile(misses, 0.5, weights=self.weights[known], method="inverted_cdf"))


def folds_for(sample: Sample, dependence: Dependence) -> Folds:
    random = np.random.default_rng(0)
    if dependence.kind == ErrorKind.CLUSTER and (grouping := dependence.groupings[0]).count > 1:
        return Folds(Scheme.GROUPS, (random.permutation(grouping.count) % FOLDS)[grouping.codes])
    if dependence.kind in (ErrorKind.TIME, ErrorKind.CHANGES) and dependence.order:
        share = dependence.order.periods / (dependence.order.periods.max() + 1)
        # The later half is cut into the folds.
        stretches = np.floor(2 * FOLDS * share).astype(np.intp)
        return Folds(Scheme.FORWARD, np.maximum(stretches - FOLDS + 1, 0))
    folds = np.empty(len(sample), dtype=np.intp)
    folds[sample.file_order] = random.permutation(len(sample)) % FOLDS
    return Folds(Scheme.ROWS, folds)


def splits_its_counts(sample: Sample, scheme: Scheme) -> bool:
    """A row that stands for many cases can't be held out whole: the rest would lack all of its kind and answer."""
    return scheme == Scheme.ROWS and len(sample) <= _MOST_ROWS_SPLIT and sample.counts.mean() >= _LEAST_COUNT_SPLIT


def with_counts_split(design: Design, counts: Array) -> tuple[Design, Rows]:
    """Each row's cases dealt out at random, as a row in each fold. Also the folds."""
    parts = np.random.default_rng(0).multinomial(counts.astype(np.int64), np.full(FOLDS, 1 / FOLDS))
    rows, folds = np.nonzero(parts)
    weights = parts[rows, folds] / parts[rows, folds].mean()
    return replace(design, x=np.array(design.x[:])[rows], y=design.y[rows], weights=weights), folds


def cross_validate(sample: Sample, folds: Folds, predict: Callable[[Mask, Rows], Array]) -> Validation:
    """`predict` fits the table's rows in the mask, and predicts those in the list."""
    predicted, guessed = np.full((2, len(sample)), np.nan)
    for training, held_out in folds.splits():
        checkpoint()
        among = np.zeros(len(sample.table), dtype=bool)
        among[sample.rows[training]] = True
        guessed[held_out] = sample.mean(np.where(training, sample.actual, np.nan))
        if training.sum() > sample.terms.unknowns and not np.ptp(sample.actual[training]):
            # Any model of a target that has not varied yet predicts that one value.
            predicted[held_out] = guessed[held_out]
            continue
        # A fold may have too few rows.
        with suppress(Refusal):
            predicted[held_out] = predict(among, sample.rows[held_out])
    validation = validation_of(sample, folds.scheme, sample.actual - predicted, sample.actual - guessed)
    return replace(validation, folds=folds.of_rows)


def validation_of(sample: Sample, scheme: Scheme, errors: Array, guessing: Array) -> Validation:
    error, of_the_mean = (rms_where_known(sample, misses, errors) for misses in (errors, guessing))
    return Validation(scheme, errors, error, of_the_mean, sample.weights)


def rms_where_known(sample: Sample, errors: Array, others: Array) -> float:
    """The root mean square of the errors, on the rows where both they and the others are finite."""
    known = np.isfinite(errors) & np.isfinite(others)
    with np.errstate(over="ignore", invalid="ignore"):
        return math.sqrt(sample.mean(np.where(known, errors**2, np.nan)))


def on_the_fitted_scale(sample: Sample, errors: Array) -> Array:
    """An interval is drawn around a logarithm, where a wild prediction is far less wild than in the target's units."""
    if not (sample.family.is_quadratic and sample.family.multiplies):
        return errors
    with np.errstate(all="ignore"):
        return np.asarray(-np.log1p(-errors / sample.actual))


def guessing_errors(sample: Sample, groups: Rows | None) -> Array:
    """Of the mean of all other rows, or of all other groups."""
    weights = np.ones(len(sample)) if sample.weights is None else sample.weights
    centred = sample.actual - sample.mean(sample.actual)

    def left_out(values: Array) -> Array:
        return values if groups is None else np.bincount(groups, values)[groups].astype(float)

    # All rows sum to zero, so the other rows sum to minus what is left out.
    return centred + left_out(weights * centred) / np.maximum(len(sample) - left_out(weights), TINY)
