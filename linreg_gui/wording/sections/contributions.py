"""How much did each column contribute, against its being zero?"""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.units import PERCENT
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.contributions import Contribution, Contributions, contributions
from linreg_gui.fitting.predicting.differences import Difference
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.expressions.calls import has_lag
from linreg_gui.wording.charts.base import MOST_BARS, Bars, Picture, bars_from_zero
from linreg_gui.wording.charts.lines import Lines
from linreg_gui.wording.charts.traces import Scale, Trace
from linreg_gui.wording.differences import about_the_intervals, difference_values, interval_headings, signed_gap
from linreg_gui.wording.listing import Listing, RoughShare, Value
from linreg_gui.wording.notation import unit_notation
from linreg_gui.wording.sections.base import Section, Tone, paragraph
from linreg_gui.wording.terms import value_text

_MOST_LINES, _MOST_SAID = 7, 3
# Parts add up if they miss their whole by less than this share of their sizes.
_ROUNDING_SHARE = 1e-6


def contributions_section(fitted: Fitted, keys: Sequence[int]) -> Section:
    """`keys` are among the `contributors`."""
    sample = fitted.sample
    shares = contributions(fitted, keys, per_row=_is_per_row(sample))
    known = [column for column in shares.columns if math.isfinite(column.total.estimate.value)]
    return Section(
        tr("Contributions"),
        {
            "answer": paragraph(*_answer(sample, shares, known), tone=Tone.STRONG),
            "remarks": paragraph(*_remarks(sample, shares.columns), tone=Tone.WARNING),
            "totals": _listing(fitted, shares),
            "bars": _bars(sample, known) if known else None,
            "over_time": _lines(sample, shares),
            "method": paragraph(*_method(fitted, shares), tone=Tone.MUTED),
        },
    )


def _is_per_row(sample: Sample) -> bool:
    """Percentages have no total. Chances do: the number of rows that are expected to say yes."""
    return sample.target_unit == PERCENT and not sample.family.predicts_a_chance


def _scale(sample: Sample) -> Scale:
    if not sample.family.predicts_a_chance:
        return Scale(sample.target.name, sample.target_unit)
    return Scale(tr("Rows with {target} = {answer}", target=sample.target.name, answer=(sample.answers or "01")[1]))


def _name(column: Contribution) -> str:
    if not column.against:
        return column.feature.name
    return tr("{name} (against {value})", name=column.feature.name, value=value_text(column.feature, column.against))


def _answer(sample: Sample, shares: Contributions, known: Sequence[Contribution]) -> list[str]:
    if not known:
        return [tr("The model can't tell what these columns contributed.")]
    scale = _scale(sample)
    parts = [f"{_name(column)} {signed_gap(scale.unit, column.total.estimate.value)}" for column in known[:_MOST_SAID]]
    if _is_per_row(sample):
        words = later("The model predicts {total} on average over {rows} rows.")
    else:
        words = later("The model predicts {total} in all over {rows} rows.")
    whole = tr(words, total=scale.unit.amount(shares.predicted, 5), rows=round(shares.rows))
    if len(known) > _MOST_SAID:
        return [tr("The largest contributions to {what}: {parts}.", what=scale.name, parts=parts), whole]
    return [tr("Contributions to {what}: {parts}.", what=scale.name, parts=parts), whole]


def _remarks(sample: Sample, columns: Sequence[Contribution]) -> list[str]:
    names: dict[str, list[str]] = {}
    for column in columns:
        words, name = _remark(sample, column)
        if words:
            names.setdefault(words, []).append(name)
    said = [tr(words, names=listed) for words, listed in names.items()]
    if impossible := [column.feature.name for column in columns if column.passes_limit]:
        words = later(
            "Without {names}, the straight line gives some rows an impossible value, which is taken as it is."
        )
        said.append(tr(words, names=impossible))
    return said


def _remark(sample: Sample, column: Contribution) -> tuple[str, str]:
    """The sentence that applies to it, if any, and how that names it."""
    feature, span = column.feature, sample.spans[column.feature.key]
    if not column.is_determined:
        return later("The data don't determine the contribution of {names}: other columns repeat it."), feature.name
    if math.isnan(column.total.estimate.value):
        return later("The model has no value for some rows without {names}, so there is no total."), feature.name
    if column.against:
        words = later(
            "The model has no value at zero for {names}, as a logarithm has none. The value in the data that is "
            "nearest to zero stands in."
        )
        return words, feature.name
    ends = {"low": value_text(feature, span.low), "high": value_text(feature, span.high)}
    with_range = tr("{name} ({low} to {high})", name=feature.name, **ends)
    if column.is_held:
        words = later(
            "This model stops at the edge of the data, so the contribution of {names} is against that edge, not zero."
        )
        return words, with_range
    if not span.low <= 0 <= span.high:
        return later("Zero lies outside the data for {names}. The model may not hold there."), with_range
    return "", feature.name


def _listing(fitted: Fitted, shares: Contributions) -> Listing:
    notation = unit_notation(_scale(fitted.sample).unit)

    def listed(name: str, total: Difference) -> list[Value]:
        share = total.estimate.value / shares.predicted if has_shares else math.nan
        return [name, *difference_values(fitted, total, notation), RoughShare(share)]

    # A share of a total that mixes gains and losses says nothing.
    has_shares = fitted.sample.actual.min() >= 0 and shares.predicted > 0
    rows = [listed(_name(column), column.total) for column in shares.columns]
    if math.isfinite(shares.together.estimate.value):
        rows.append(listed(tr("These together"), shares.together))
    amount = tr("Mean contribution") if _is_per_row(fitted.sample) else tr("Total contribution")
    headings = [tr("Column"), amount, *interval_headings(fitted), tr("Share of the predicted")]
    if not has_shares:
        return Listing("", headings[:-1], [row[:-1] for row in rows])
    return Listing("", headings, rows)


def _bars(sample: Sample, known: Sequence[Contribution]) -> Picture:
    names, estimates = list(map(_name, known[:MOST_BARS])), [column.total.estimate for column in known[:MOST_BARS]]
    scale = _scale(sample)
    figures = np.array([(estimate.value, estimate.low, estimate.high) for estimate in estimates])
    values, lows, highs = figures.T * 10**scale.unit.places
    value_name = f"{scale.name} ({scale.unit.sign})" if scale.unit.sign else scale.name
    if np.isfinite(figures).all():
        bars = Bars(names, values, lows, highs, value_name)
    else:
        bars = bars_from_zero(names, values.tolist(), value_name)
    return Picture(tr("Contributions over all rows"), bars)


def _lines(sample: Sample, shares: Contributions) -> Picture | None:
    traces = [Trace(_name(column), column.over_time) for column in shares.columns if column.over_time is not None]
    times = shares.times
    if times is None or not traces or len(times.starts) < 2:
        return None
    title = tr("Contributions over time")
    if times.stride > 1:
        title = tr("Contributions over time, each point the mean of {count} times", count=times.stride)
    x = Scale(times.column.name, times.column.unit)
    lines = Lines(x, _scale(sample), times.starts, traces[:_MOST_LINES], is_stacked=not _are_entangled(shares))
    return Picture(title, lines, is_the_answer=True)


def _are_entangled(shares: Contributions) -> bool:
    totals = np.array([column.total.estimate.value for column in shares.columns])
    return bool(abs(totals.sum() - shares.together.estimate.value) > _ROUNDING_SHARE * np.abs(totals).sum())


def _method(fitted: Fitted, shares: Contributions) -> list[str]:
    sample = fitted.sample
    said = [
        tr("A contribution is the prediction less what it would be with that column at zero and the rest as it was.")
    ]
    if _are_entangled(shares):
        said.append(tr("In this model each depends on the others, so they don't add up to what they give together."))
    if shares.times and len(shares.columns) > _MOST_LINES:
        said.append(tr("The chart over time has the {count} largest.", count=_MOST_LINES))
    if any(has_lag(sample.table.column(key).formula) for key in sample.inputs.features):
        said.append(tr("A column that looks back on earlier rows keeps its values, and is counted on its own."))
    return [*said, about_the_intervals(fitted)]
