"""Predict ▸ New rows."""

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Severity
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.row_choice import ChosenRows, RowOrder, RowsFrom
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.wording.charts.expected import comparison_picture, running_total_picture
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.new_rows import (
    about_extrapolation,
    about_the_comparison,
    about_the_predictions,
    about_the_total,
    remark_cells,
)
from linreg_gui.wording.notation import LISTED_AS, target_notation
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


def new_rows_section(chosen: ChosenRows, listed: Rows) -> Section:
    """`listed` are the rows to list, in their order."""
    new, total = chosen.new, chosen.total
    assert new is not None
    facts = [_about_the_source(chosen, new.sample), *(about_the_comparison(new, total) if total else ())]
    answer = about_the_total(new, total) if total else about_the_predictions(new, chosen.names)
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
        "facts": paragraph(*facts, about_extrapolation(new), tone=Tone.MUTED),
        "notices": Messages(messages),
        "comparison": comparison_picture(new),
        "running_total": running_total_picture(new),
        "rows": _listing(new, chosen.names, listed),
        "extent": paragraph(extent, tone=Tone.MUTED),
    }
    return Section(tr("Actual against expected") if total else tr("Predictions for new rows"), parts)


def _about_the_source(chosen: ChosenRows, sample: Sample) -> str:
    if chosen.other:
        return tr("These are the rows of {file}.", file=chosen.other.name)
    if chosen.source == RowsFrom.OUTSIDE_FILTER and sample.spec.filter:
        formula = formula_text(sample.spec.filter, sample.table)
        return tr("The model was fitted where {filter}, and these are the other rows.", filter=formula)
    return tr("These are the rows with a blank {target}.", target=sample.target.name)


def _listing(new: NewRows, names: list[Column], rows: Rows) -> Listing:
    sample, predictions = new.sample, new.predictions
    as_value = LISTED_AS[target_notation(sample)]
    as_difference = float if sample.target.kind == Kind.DATE else as_value
    columns: list[tuple[str, list[Value]]] = [(tr("Row"), list(map(str, new.table.row_numbers[rows].tolist())))]
    for column in _labelling_columns(new, names):
        columns.append((column.name, [column.shown(row) for row in rows.tolist()]))

    def add(heading: str, values: np.ndarray, kind: type[float] = as_value) -> None:
        columns.append((heading, list(map(kind, values[rows].tolist()))))

    if not new.has_actuals:
        add(predicted_name(sample), new.expected)
    elif sample.family.predicts_a_chance:
        answers = dict(enumerate(sample.answers or ("0", "1")))
        columns.append((tr("Actual"), [answers.get(value, "") for value in new.actual[rows].tolist()]))
        add(predicted_name(sample), new.expected)
    else:
        add(tr("Actual"), new.actual)
        add(tr("Expected"), new.expected)
        add(tr("Difference"), new.differences, as_difference)
    add(tr("95% low"), predictions.low)
    add(tr("95% high"), predictions.high)
    remarks = remark_cells(new)
    columns.append((tr("Remark"), [remarks.text(row) for row in rows.tolist()]))
    headings, values = zip(*columns, strict=True)
    return Listing("", headings, list(zip(*values, strict=True)))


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
