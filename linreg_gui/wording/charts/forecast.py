"""A series, and its next periods with their interval."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced, interval_traces
from linreg_gui.wording.predictions import predicted_name

# A short forecast would be a dot beside a long history.
_PAST_PER_PERIOD_AHEAD, _LEAST_PAST, _MOST_PAST = 10, 150, 2000


@dataclass(frozen=True, eq=False)
class Forecast:
    time: Scale
    target: Scale
    past_times: Array
    past: Array
    times: Array
    """Of those periods ahead that the data determine."""
    values: Array
    lows: Array
    highs: Array
    last_time: float
    is_chance: bool = False
    """Then the past is yes or no, with nothing in between."""

    def traced(self, most: int) -> Traced:
        past = Series(self.past_times, [Trace(tr("Data"), self.past, Stroke.POINTS if self.is_chance else Stroke.LINE)])
        ahead = Series(self.times, [Trace(tr("Prediction"), self.values), *interval_traces(self.lows, self.highs)])
        return Traced(self.time, self.target, [past, ahead])


def forecast_chart(sample: Sample, future: Future) -> Forecast:
    past_count = min(max(_PAST_PER_PERIOD_AHEAD * len(future.times), _LEAST_PAST), _MOST_PAST)
    predictions, determined = future.predictions, future.predictions.determined
    values = predictions.value[determined]
    return Forecast(
        time=Scale(future.time.name, future.time.unit),
        target=Scale(predicted_name(sample) if sample.answers else sample.target.name, sample.target_unit),
        past_times=future.past_times[-past_count:],
        past=future.past[-past_count:],
        times=future.times[determined],
        values=values,
        lows=np.fmin(predictions.low[determined], values),
        highs=np.fmax(predictions.high[determined], values),
        last_time=future.times[-1],
        is_chance=sample.family.predicts_a_chance,
    )
