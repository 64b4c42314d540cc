"""How the prediction responds to one input, with the others held where they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced, interval_traces, with_level_numbers
from linreg_gui.wording.predictions import predicted_name

_CURVE_POINTS = 41


@dataclass(frozen=True, eq=False)
class Response:
    sample: Sample
    feature: Feature
    xs: Array
    ys: Array
    lows: Array
    highs: Array
    here: tuple[float, float]
    """The user's own input, and its result."""

    def picture(self) -> Picture:
        return Picture(tr("Response curve"), self)

    def traced(self, most: int) -> Traced:
        feature = self.feature
        prediction = Trace(tr("Prediction"), self.ys, Stroke.POINTS if feature.levels else Stroke.LINE)
        curve = Series(self.xs, [prediction, *interval_traces(self.lows, self.highs)])
        here = Series(np.array(self.here[:1]), [Trace(tr("Your values"), np.array(self.here[1:]), Stroke.POINTS)])
        x = Scale(with_level_numbers(feature.name, feature.levels), feature.unit)
        return Traced(x, Scale(predicted_name(self.sample), self.sample.target_unit), [curve, here])


def responses(fitted: Fitted, point: Mapping[int, float], features: Sequence[Feature], value: float) -> list[Response]:
    """`value` is the result at `point`. All are made in one prediction, since each costs a pass over every input."""
    if not features:
        return []
    sample = fitted.sample
    grids = [_grid(sample, feature, point[feature.key]) for feature in features]
    ends = np.cumsum([0, *map(len, grids)]).tolist()
    stretches = [slice(start, stop) for start, stop in pairwise(ends)]
    inputs = {key: np.full(ends[-1], held, float) for key, held in point.items()}
    for feature, xs, stretch in zip(features, grids, stretches, strict=True):
        inputs[feature.key][stretch] = xs
    predictions = fitted.predict_inputs(inputs)
    if sample.family.has_row_interval:
        lows, highs = predictions.low, predictions.high
    else:
        lows, highs = predictions.mean_low, predictions.mean_high
    values = predictions.determined_value
    return [
        Response(sample, feature, xs, values[stretch], lows[stretch], highs[stretch], (point[feature.key], value))
        for feature, xs, stretch in zip(features, grids, stretches, strict=True)
    ]


def _grid(sample: Sample, feature: Feature, here: float) -> Array:
    if feature.levels:
        return np.arange(float(len(feature.levels)))
    span = sample.spans[feature.key]
    return np.linspace(np.fmin(span.low, here), np.fmax(span.high, here), _CURVE_POINTS)
