"""What is predicted for these inputs?"""

import math
from collections.abc import Mapping

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT, is_weight
from linreg_gui.wording.amounts import target_value
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.live import Holds, predicted
from linreg_gui.wording.notation import listed_input, prediction_lister
from linreg_gui.wording.predictions import predicted_name, prediction_headings, remarks_on
from linreg_gui.wording.reliability import about_the_weight, weight_name
from linreg_gui.wording.sections.base import KeyFigure, Section, Tone, paragraph


def what_if_section(results: Results, point: Mapping[int, float]) -> Section:
    """The response to the input that the user is at is added to it."""
    fitted, sample = results.exact, results.sample
    prediction = fitted.predict_point(point)
    value = float(prediction.determined_value[0])
    name = predicted_name(sample)
    if not results.lab.run.is_finished:
        name = tr("{name}, by the exact solution rather than the unfinished run", name=name)
    of_a_row = ""
    # One row of a yes/no target is simply yes or no.
    if sample.family.has_row_interval:
        of_a_row = _interval(sample, later("One row (95%): {low} to {high}"), prediction.low[0], prediction.high[0])
    if sample.family.predicts_a_chance:
        mean_words = later("The chance for such rows (95%): {low} to {high}")
    else:
        mean_words = later("Mean of many such rows (95%): {low} to {high}")
    of_the_mean = _interval(sample, mean_words, prediction.mean_low[0], prediction.mean_high[0])
    return Section(
        tr("What if"),
        {
            "prediction": KeyFigure(name, value, target_value(sample, value), sample.target_unit),
            "row_interval": paragraph(of_a_row),
            "mean_interval": paragraph(of_the_mean),
            "weight": paragraph(about_the_weight(fitted, point), tone=Tone.MUTED) if of_a_row else None,
            "remarks": paragraph(*remarks_on(fitted, point, prediction), tone=Tone.WARNING),
            "inputs": input_listing(fitted, point),
        },
    )


def input_listing(fitted: Fitted, point: Mapping[int, float], without: int | None = None) -> Listing:
    """The values that an answer is for."""
    rows: list[tuple[str, Value]] = []
    for key, feature in fitted.sample.inputs.features.items():
        if key == without:
            continue
        if feature.levels:
            rows.append((feature.name, feature.levels[int(point[key])]))
        else:
            rows.append((feature.name, listed_input(fitted.sample.table.column(key), point[key])))
    if fitted.reliability and is_weight(point.get(WEIGHT, math.nan)):
        rows.append((weight_name(fitted.reliability), point[WEIGHT]))
    return Listing("", [tr("Input"), tr("Value")], rows)


def point_listing(fitted: Fitted, name: str, point: Mapping[int, float]) -> Listing:
    """One row, beside which a sheet puts the inputs to change."""
    prediction = fitted.predict_point(point)
    as_result = prediction_lister(fitted, prediction.high - prediction.low)
    figures = [as_result(float(values[0])) for values in (prediction.value, prediction.low, prediction.high)]
    listing = Listing("", [tr("Case"), *prediction_headings(fitted.sample)], [[name, *figures]])
    return predicted(listing, [point], {1: Holds.PREDICTION, 2: Holds.LOW, 3: Holds.HIGH})


def _interval(sample: Sample, words: str, low: float, high: float) -> str:
    if not math.isfinite(low + high):
        return ""
    return tr(words, low=target_value(sample, low), high=target_value(sample, high))
