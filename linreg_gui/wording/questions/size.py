"""When does descent win?"""

from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.experiment import (
    DIGITS,
    MOST_ESTIMATED_FEATURES,
    ROWS_PER_FEATURE,
    Timing,
    crossing,
    gram_bytes,
    time_methods,
)
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import TimesBySize
from linreg_gui.wording.questions.base import Answer, Question

_BYTE_UNITS = ((1e12, "TB"), (1e9, "GB"), (1e6, "MB"))


def _answer(bench: Bench) -> Answer:
    timings = time_methods()
    how = later(
        "Both were timed on this computer, on made-up data with {rows} rows for each feature, until descent had "
        "{digits} correct digits. Those features are almost unrelated, which is descent's best case. The dotted lines "
        "are estimates from the counts of operations."
    )
    disk = tr("The rows themselves take more still, but descent can read them a few at a time.")
    yours = tr("Features in your model: {count}.", count=len(bench.lab.sample.terms.expressions))
    reasons = [tr(how, rows=ROWS_PER_FEATURE, digits=DIGITS), disk, yours]
    if not bench.lab.sample.family.is_quadratic:
        reasons.append(
            tr("These times are for a straight line. Your model takes a normal equation for each Newton step.")
        )
    picture = Picture(tr("Time against the number of features"), TimesBySize(timings))
    return Answer(of_timings(timings), reasons, picture)


def of_timings(timings: Sequence[Timing]) -> str:
    even = crossing(timings)
    if even is None:
        words = later("On this computer descent was the quicker at every size, from {features} features up.")
    elif even.features <= timings[-1].features:
        words = later("Descent wins only with many features: from about {features}, as measured on this computer.")
    else:
        words = later("Descent wins only with many features: from about {features}, as estimated for this computer.")
    memory = memory_text(gram_bytes(MOST_ESTIMATED_FEATURES))
    words_of_limit = later("With {features} features, the normal equation would need {memory} of memory for XᵀX.")
    limit = tr(words_of_limit, features=MOST_ESTIMATED_FEATURES, memory=memory)
    return sentences([tr(words, features=rough_count((even or timings[0]).features)), limit])


def rough_count(features: float) -> int:
    """Timings are no surer than this."""
    return int(float(f"{features:.1g}"))


def memory_text(size: float) -> str:
    unit, symbol = next((pair for pair in _BYTE_UNITS if size >= pair[0]), _BYTE_UNITS[-1])
    return f"{numerals.rounded(size / unit, 2)} {symbol}"


SIZE = Question("size", later("When does descent win?"), _answer)
