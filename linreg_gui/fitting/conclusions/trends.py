"""Whether the target and a feature are related only in that both go with time."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.joined import parts_of
from linreg_gui.fitting.conclusions.row_groups import SIGNIFICANT
from linreg_gui.fitting.conclusions.row_order import Order, has_two_values, is_series
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.calls import has_lag
from linreg_gui.project.formulas.columns import source_keys

_FEWEST_ROWS, _WEAKEST_TREND, _SAME_AS_TIME = 8, 0.1, 0.9
_FEATURES_TRIED = 100


def trend_together(sample: Sample, residuals: Array, order: Order, has_streaks: bool) -> bool:
    """The time is not in the model, and the target and some feature each go with it."""
    time_key = parts_of(order.column)[0].key if order.column else None
    if time_key in sample.terms.features or len(sample) < _FEWEST_ROWS:
        return False
    times = order.column.cells.numbers[sample.rows] if order.column else order.periods.astype(float)
    is_dated = ~np.isnan(times)
    dated = slice(None) if is_dated.all() else is_dated
    times = times[dated]
    if not _go_together(times, sample.y[dated]) or (order.column and not is_series(sample, order)):
        return False
    features = list(sample.terms.features.values())[:_FEATURES_TRIED]
    numbers = {
        feature.key: sample.feature_values(feature.key)[dated] for feature in features if not feature.is_category
    }
    for key, values in numbers.items():
        sources = source_keys(sample.table, key)
        is_from_time = time_key in sources and not has_lag(sample.table.column(key).formula)
        if sample.target.key in sources or (is_from_time and _correlation(times, values) > _SAME_AS_TIME):
            return False

    def trends(values: Array) -> bool:
        if not _go_together(times, values):
            return False
        # A true step makes the target go with time, and then leaves neither streaks nor a trend.
        return has_streaks or not has_two_values(values) or _go_together(_beside_step(times, values), residuals[dated])

    return any(map(trends, numbers.values()))


def _beside_step(times: Array, step: Array) -> Array:
    """The part of the time that a two-valued feature doesn't tell."""
    is_high = step == step.max()
    return times - np.where(is_high, times[is_high].mean(), times[~is_high].mean())


def _correlation(times: Array, values: Array) -> float:
    with np.errstate(all="ignore"):
        return abs(float(np.corrcoef(times, values)[0, 1]))


def _go_together(times: Array, values: Array) -> bool:
    r, degrees = _correlation(times, values), len(times) - 2
    return r > _WEAKEST_TREND and f_test(r**2 / max(1 - r**2, 1e-300) * degrees, 1, degrees) < SIGNIFICANT
