"""Predict ▸ New rows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Severity
from linreg_gui.data.formats import Kind
from linreg_gui.data.heading_units import heading_factor, heading_unit
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.fitting.predicting.file_matches import confirmed_levels
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.row_choice import ChosenRows, RowOrder, RowsFrom
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.wording.charts.expected import comparison_picture, running_total_picture
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.live import Holds, predicted
from linreg_gui.wording.new_rows import (
    about_extrapolation,
    about_later_times,
    about_looking_back,
    about_the_comparison,
    about_the_predictions,
    about_the_total,
    adds_up,
    remark_cells,
)
from linreg_gui.wording.notation import LISTED_AS, prediction_lister, target_notation
from linreg_gui.wording.predictions import predicted_name
from linreg_gui.wording.sections.base import Message, Messages, Part, Section, Tone, paragraph

_MOST_INPUTS_LISTED = 3


def source_name(source: RowsFrom, sample: Sample, other: OtherRows | None) -> str:
    if source == RowsFrom.OUTSIDE_FILTER:
        return tr("Rows outside the filter")
    if source == RowsFrom.BLANK_TARGET:
        return tr("Rows with a blank {target}", target=sample.target.name)
    return other.name if other else ""


def order_name(order: RowOrder, sample: Sample) -> str:
    names = {
        RowOrder.AS_GIVEN: tr("In their own order"),
        RowOrder.HIGHEST: tr("Highest chance first")
        if sample.family.predicts_a_chance
        else tr("Highest prediction first"),
        RowOrder.FURTHEST_BELOW: tr("Furthest below expected first"),
        RowOrder.FURTHEST_ABOVE: tr("Furthest above expected first"),
    }
    return names[order]


def new_rows_section(chosen: ChosenRows, listed: Rows, is_live: bool = False) -> Section:
    """`listed` are the rows to list, in their order. A live listing carries their inputs, for a sheet's formulas."""
    new, total = chosen.new, chosen.total
    assert new is not None
    facts = [_about_the_source(chosen, new.sample), *_about_the_matches(chosen, new.sample)]
    if total:
        facts += about_the_comparison(new, total)
    if new.follows_actuals:
        answer = about_looking_back(new)
    else:
        answer = about_the_total(new, total) if total else about_the_predictions(new, chosen.names)
        facts.append(about_looking_back(new))
    messages = [Message(notice.text, notice.severity != Severity.REMARK, ()) for notice in new.notices]
    extent = ""
    if len(listed) < len(new):
        extent = tr(
            "The first {listed} of {count} rows are listed. Save, in New rows, writes them all.",
            listed=len(listed),
            count=len(new),
        )
    parts: dict[str, Part | None] = {
        "answer": paragraph(answer, tone=Tone.STRONG),
        "facts": paragraph(*facts, about_later_times(new), about_extrapolation(new), tone=Tone.MUTED),
        "notices": Messages(messages),
        "comparison": comparison_picture(new),
        "running_total": running_total_picture(new),
        "rows": _listing(new, chosen.names, listed, is_live),
        "extent": paragraph(extent, tone=Tone.MUTED),
    }
    title = tr("Actual against expected") if total else tr("Predictions for new rows")
    return Section(tr("{name} ({details})", name=title, details=chosen.other.name) if chosen.other else title, parts)


def _about_the_matches(chosen: ChosenRows, sample: Sample) -> list[str]:
    """Which of the file's headings and levels stand for others, and which units were converted."""
    if chosen.other is None:
        return []
    said, table = [], sample.table
    for key, other_key in chosen.other.counterparts(table).items():
        ours, theirs = table.column(key), chosen.other.table.column(other_key)
        if folded(theirs.name) != folded(ours.name):
            said.append(tr("Its column “{theirs}” stands for “{ours}”.", theirs=theirs.name, ours=ours.name))
        if (factor := heading_factor(theirs, ours)) != 1 and math.isfinite(factor):
            units = {"found": heading_unit(theirs), "expected": ours.unit.name}
            said.append(tr("{column} is converted from {found} to {expected}.", column=theirs.name, **units))
    for match in confirmed_levels(chosen.questions):
        names = {"column": table.names[match.key], "theirs": match.written, "ours": match.level}
        said.append(tr("In {column}, “{theirs}” stands for “{ours}”.", **names))
    return said


def _about_the_source(chosen: ChosenRows, sample: Sample) -> str:
    if chosen.other:
        return tr("These are the rows of {file}.", file=chosen.other.name)
    if chosen.source == RowsFrom.OUTSIDE_FILTER and sample.spec.filter:
        formula = formula_text(sample.spec.filter, sample.table)
        return tr("The model was fitted where {filter}, and these are the other rows.", filter=formula)
    return tr("These are the rows with a blank {target}.", target=sample.target.name)


class _Listed(NamedTuple):
    """A column of the listing."""

    heading: str
    values: Sequence[Value]
    holds: Holds | None = None


def _listing(new: NewRows, names: list[Column], rows: Rows, is_live: bool) -> Listing:
    labels, remarks = _labelling_columns(new, names), remark_cells(new)
    columns = [
        _Listed(tr("Row"), list(map(str, new.table.row_numbers[rows].tolist()))),
        *(_Listed(label.name, _label_texts(label, rows, is_name=bool(names)), Holds.NAME) for label in labels),
        *_figures(new, rows),
        _Listed(tr("Remark"), [remarks.text(row) for row in rows.tolist()]),
    ]
    lines = list(zip(*(column.values for column in columns), strict=True))
    listing = Listing("", [column.heading for column in columns], lines)
    # A sheet's formulas take each row by itself, so they can't build on each other's predictions.
    if not is_live or new.carry_over:
        return listing
    input_keys = {folded(feature.name): key for key, feature in new.sample.inputs.features.items()}
    input_places = {
        input_keys[folded(label.name)]: place
        for place, label in enumerate(labels, 1)
        if folded(label.name) in input_keys
    }
    holds = {place: column.holds for place, column in enumerate(columns) if column.holds}
    points = [new.weighted_point(row) for row in rows.tolist()]
    return predicted(listing, points, holds, input_places, has_totals=_sums_to_the_total(new, rows))


def _label_texts(label: Column, rows: Rows, is_name: bool) -> list[str]:
    """An id is no amount, and gets no thousands mark."""
    text = label.cells.written if is_name and label.kind == Kind.NUMBER else label.shown
    return list(map(text, rows.tolist()))


def _figures(new: NewRows, rows: Rows) -> list[_Listed]:
    sample, predictions = new.sample, new.predictions
    widths = (predictions.high - predictions.low)[rows]
    as_result, as_gap = prediction_lister(new.fitted, widths), prediction_lister(new.fitted, widths, is_gap=True)

    def listed(heading: str, values: Array, holds: Holds, kind: Callable[[float], float] = as_result) -> _Listed:
        return _Listed(heading, list(map(kind, values[rows].tolist())), holds)

    ends = [listed(tr("95% low"), predictions.low, Holds.LOW), listed(tr("95% high"), predictions.high, Holds.HIGH)]
    prediction = listed(predicted_name(sample), new.expected, Holds.PREDICTION)
    if not new.has_actuals:
        return [prediction, *ends]
    if sample.family.predicts_a_chance:
        answers = dict(enumerate(sample.answers or ("0", "1")))
        actual = [answers.get(value, "") for value in new.actual[rows].tolist()]
        return [_Listed(tr("Actual"), actual, Holds.NAME), prediction, *ends]
    return [
        listed(tr("Actual"), new.actual, Holds.ACTUAL, LISTED_AS[target_notation(sample)]),
        prediction._replace(heading=tr("Expected")),
        listed(tr("Difference"), new.differences, Holds.DIFFERENCE, as_gap),
        *ends,
    ]


def _sums_to_the_total(new: NewRows, rows: Rows) -> bool:
    """Whether plain sums of these rows are the figures of the opening sentence."""
    is_of_amounts = adds_up(new.sample) and not new.sample.family.predicts_a_chance
    has_total = new.has_actuals and not new.follows_actuals
    return has_total and is_of_amounts and len(rows) == len(new) and new.count_column is None


def _labelling_columns(new: NewRows, names: list[Column]) -> list[Column]:
    """Their names or their time; failing that, a list of predictions has room for a few inputs."""
    if names:
        return names
    if new.time:
        return [new.time]
    if new.has_actuals:
        return []
    keys = list(new.sample.inputs.features)[:_MOST_INPUTS_LISTED]
    return [column for key in keys if (column := new.counterpart(new.sample.table.column(key)))]
