"""The topics of cases, and of what the columns contribute. A case goes into a question with its values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Table
from linreg_gui.fitting.predicting.cases import point_of
from linreg_gui.fitting.predicting.contributions import contributors
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.asked_cases import CASE, CASES, is_removed
from linreg_gui.project.cases import Case, case_of_row
from linreg_gui.project.report import Asked
from linreg_gui.wording.cases import about_missing
from linreg_gui.wording.sections.base import Section, Tone, paragraph
from linreg_gui.wording.sections.cases import cases_section
from linreg_gui.wording.sections.contributions import contributions_section
from linreg_gui.wording.sections.what_if import point_listing, what_if_section
from linreg_gui.wording.sections.why import case_why_section, row_why_section
from linreg_gui.wording.topics.base import Topic


def ask_what_if(case: Case) -> Asked:
    return Asked(WHAT_IF.name, {CASE: case.as_details()})


def ask_to_compare(cases: Sequence[Case]) -> Asked:
    return Asked(COMPARED_CASES.name, {CASES: [case.as_details() for case in cases]})


def ask_why(case: Case) -> Asked:
    return Asked(WHY.name, {CASE: case.as_details()})


def ask_why_of_row(sample: Sample, row: int) -> Asked:
    """A row is known by its place before any sorting, for as long as it has the same values."""
    table = sample.table
    case = case_of_row(table, row, sample.inputs.features, sample.row_name(row))
    return Asked(WHY.name, {CASE: case.as_details(), "row": int(row if table.arrival is None else table.arrival[row])})


def ask_contributions(keys: Sequence[int]) -> Asked:
    return Asked(CONTRIBUTIONS.name, {"columns": list(keys)})


def _cautions(results: Results, cases: Sequence[Mapping[str, Any]]) -> list[str]:
    """About those that could be taken for a kept case, and are none."""
    kept, said = {case.name: case for case in results.project.cases}, []
    for details in cases:
        case = Case.from_details(details)
        if is_removed(details):
            said.append(tr("{name} has been removed from the kept cases. This is for its last values.", name=case.name))
        elif kept.get(case.name, case) != case:
            words = later("{name} here is what the form showed when this was added, not the kept case of that name.")
            said.append(tr(words, name=case.name))
    return said


def _what_if(results: Results, details: Mapping[str, Any]) -> Section:
    taken, cautions = point_of(results.exact, Case.from_details(details[CASE])), _cautions(results, [details[CASE]])
    title = tr("What if: {name}", name=taken.name) if taken.name else tr("What if")
    if taken.missing:
        remarks = paragraph(*cautions, *about_missing(results.exact, taken), tone=Tone.WARNING)
        return Section(title, {"remarks": remarks})
    section = replace(what_if_section(results, taken.point), title=title)
    return section.with_parts(caution=paragraph(*cautions, tone=Tone.WARNING))


def _what_if_sheet(results: Results, details: Mapping[str, Any]) -> Section:
    section, taken = _what_if(results, details), point_of(results.exact, Case.from_details(details[CASE]))
    if taken.missing or not results.exact.predict_point(taken.point).determined[0]:
        return section
    live = point_listing(results.exact, taken.name or tr("Your values"), taken.point)
    return section.with_parts(live=live)


def _compared(results: Results, details: Mapping[str, Any]) -> Section:
    cases = [Case.from_details(case) for case in details[CASES]]
    return cases_section(results.exact, cases, _cautions(results, details[CASES]))


def _why(results: Results, details: Mapping[str, Any]) -> Section:
    case = Case.from_details(details[CASE])
    if "row" not in details:
        return case_why_section(results.exact, case, sentences(_cautions(results, [details[CASE]])))
    if (row := _same_row(results.sample.table, details["row"], case)) is not None:
        return row_why_section(results.exact, row)
    caution = tr("The row has changed or moved since. This is for the values that it had then.")
    return case_why_section(results.exact, case, caution)


def _same_row(table: Table, place: int, case: Case) -> int | None:
    rows = range(len(table)) if table.arrival is None else table.arrival.tolist()
    if place not in rows:
        return None
    row, then = rows.index(place), case.within(table)
    return row if case_of_row(table, row, (given.key for given in then.inputs), case.name) == then else None


def _contributions(results: Results, details: Mapping[str, Any]) -> Section | None:
    keys = [feature.key for feature in contributors(results.exact) if feature.key in details["columns"]]
    return contributions_section(results.exact, keys) if keys else None


WHAT_IF = Topic("what_if", later("What if"), _what_if, answer_for_sheet=_what_if_sheet)
COMPARED_CASES = Topic("compared_cases", later("Cases compared"), _compared)
WHY = Topic("why", later("Why this number?"), _why)
CONTRIBUTIONS = Topic("contributions", later("Contributions"), _contributions)
