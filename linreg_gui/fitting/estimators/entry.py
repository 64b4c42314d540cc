"""The one entry to every estimator. Folds, groups, searches and the lab come through here."""

from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.table import Table
from linreg_gui.fitting.conclusions.validation import Folds, Validation, cross_validate
from linreg_gui.fitting.estimators.base import ExactFit, Refits
from linreg_gui.fitting.estimators.least_squares import LeastSquaresFit
from linreg_gui.fitting.estimators.likelihood import LikelihoodFit
from linreg_gui.fitting.estimators.search import searched
from linreg_gui.fitting.sample import Sample, draw_sample
from linreg_gui.project.spec import Spec

ESTIMATORS: tuple[type[ExactFit], ...] = (LeastSquaresFit, LikelihoodFit)

# A search is validated when it is offered, and must not be again when it is taken or compared.
_FOLD_PREDICTIONS: WeakKeyDictionary[Table, dict[object, Array]] = WeakKeyDictionary()
_MOST_REMEMBERED = 60


def fit(spec: Spec, table: Table, rows: Mask | None = None) -> ExactFit:
    """`rows` narrows the table, as for a fold or a group."""
    sample = draw_sample(table, spec, rows)
    estimator = next(estimator for estimator in ESTIMATORS if estimator.suits(sample.family))
    return estimator.estimate(sample, Refits(fit, validate), is_part=rows is not None)


def validate(spec: Spec, sample: Sample, folds: Folds) -> Validation:
    """The whole way to a model, repeated in each fold."""
    as_it_stands = cross_validate(sample, folds, partial(_predict_fold, spec, sample.table, False))
    if spec.search is None:
        return as_it_stands
    searched_again = cross_validate(sample, folds, partial(_predict_fold, spec, sample.table, True))
    # The user may have changed a searched model for the worse.
    return max(as_it_stands, searched_again, key=lambda validation: np.nan_to_num(validation.error, nan=-1))


def _predict_fold(spec: Spec, table: Table, searches: bool, training: Mask, held_out: Rows) -> Array:
    remembered = _FOLD_PREDICTIONS.setdefault(table, {})
    # What a search finds doesn't depend on what it found before.
    start = replace(spec, terms=(), family=spec.before_search.family) if searches else spec
    key = start, hash(training.tobytes()), hash(held_out.tobytes())
    # Several threads share what is remembered, and any of them may forget an entry.
    if (predicted := remembered.get(key)) is not None:
        return predicted
    if searches and spec.search:
        spec = searched(draw_sample(table, spec.before_search, training), spec.search.kind)
    fitted = fit(spec, table, training)
    for oldest in list(remembered)[:-_MOST_REMEMBERED]:
        remembered.pop(oldest, None)
    held_out_values = {feature: values[held_out] for feature, values in fitted.sample.values.items()}
    remembered[key] = predicted = fitted.predict_means(held_out_values)
    return predicted
