"""Which value of an input gives this result?"""

import math
from collections.abc import Mapping
from dataclasses import replace

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr, trn
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.inverse import Solved, is_never_reached, solve_for, solved_rows
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.amounts import target_value
from linreg_gui.wording.charts.response import responses
from linreg_gui.wording.live import read_back
from linreg_gui.wording.predictions import about_solved, solved_listing, solved_text
from linreg_gui.wording.reliability import about_the_weight
from linreg_gui.wording.sections.base import KeyFigure, Section, Tone, paragraph
from linreg_gui.wording.sections.what_if import input_listing

MOST_ROWS_READ_BACK = 200


def backwards_section(fitted: Fitted, point: Mapping[int, float], feature: Feature, wanted: float) -> Section:
    """The rows of the table that lack only this input are added to it."""
    sample = fitted.sample
    given = [wanted, *(point[key] for key in sample.inputs.features if key != feature.key)]
    solved = None if any(map(math.isnan, given)) else solve_for(fitted, dict(point), feature.key, wanted)
    answer, answer_text = math.nan, numerals.ABSENT
    if solved and solved.answers:
        answer, answer_text = solved.answers[0], solved_text(feature, solved.answers[0])
    wanted_name = result_wanted_name(sample)
    answer_name = tr("The {name} at which this result is predicted", name=feature.name)
    (response,) = responses(fitted, {**point, feature.key: answer}, [feature], wanted)
    return Section(
        tr("From a result"),
        {
            "wanted": KeyFigure(wanted_name, wanted, target_value(sample, wanted), sample.target_unit),
            "answer": KeyFigure(answer_name, answer, answer_text, feature.unit),
            "remarks": paragraph(*_remarks(fitted, feature, wanted, solved)),
            "inputs": input_listing(fitted, point, without=feature.key),
            "response": response.picture(),
        },
    )


def result_wanted_name(sample: Sample) -> str:
    target = sample.target.name
    if sample.family.predicts_a_chance:
        return tr("The chance of {target} = {answer} should be", target=target, answer=(sample.answers or "01")[1])
    return tr("{target} should be", target=target)


def rows_read_back(fitted: Fitted, feature: Feature) -> Section:
    """The table's rows that have their result and lack only this input. It is empty if there are none."""
    sample = fitted.sample
    solved = solved_rows(fitted, feature.key, MOST_ROWS_READ_BACK)
    if not solved:
        return Section("", {})
    opening = trn(
        "{name} is read back from {target} for {count} row, with its 95% interval.",
        "{name} is read back from {target} for {count} rows, each with its 95% interval.",
        len(solved),
        name=feature.name,
        target=sample.target.name,
    )
    cut = ""
    if len(solved) == MOST_ROWS_READ_BACK:
        cut = tr("No more than the first {count} such rows are read back.", count=MOST_ROWS_READ_BACK)
    listing = replace(solved_listing(sample, feature, solved), title="")
    points = [row.point for row in solved.values()]
    return Section(
        "",
        {"opening": paragraph(opening, cut, tone=Tone.STRONG), "read_back": read_back(listing, feature.key, points)},
    )


def _remarks(fitted: Fitted, feature: Feature, wanted: float, solved: Solved | None) -> list[str]:
    if solved is None and len(fitted.sample.inputs.features) == 1:
        return [tr("Type the result that you want.")]
    if solved is None:
        return [tr("Type the result, and a value for each other input.")]
    if is_never_reached(fitted.sample.family, wanted):
        if fitted.sample.family.predicts_a_chance:
            return [tr("The chance is always above 0% and below 100%. Type one in between, such as 50%.")]
        return [tr("The predicted mean is always above 0. Type a larger result.")]
    remarks = about_solved(fitted.sample, feature, solved)
    if fitted.sample.family.has_row_interval and not math.isnan(solved.low):
        remarks.append(about_the_weight(fitted, solved.point))
    return remarks
