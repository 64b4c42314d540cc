"""What the workbook's sheets of results hold. Each is named by its title."""

from collections.abc import Mapping
from itertools import takewhile

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.wording.charts.runs import RunPredictions
from linreg_gui.wording.hand_over import accompanying_lines, remarks_of
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.sections.base import KeyFigure, Section, Text, Tone, lines, paragraph
from linreg_gui.wording.sections.explain import effects_picture
from linreg_gui.wording.sections.groups import groups_section
from linreg_gui.wording.sections.statistics import statistics_section
from linreg_gui.wording.sections.summary import summary_section
from linreg_gui.wording.tables import column_listing, run_listing

# The summary is printed on one page.
_MOST_TERMS, _MOST_COLUMNS = 20, 12


def front_sheet(results: Results, answers: Mapping[str, Section]) -> Section:
    """For a reader who will look at no other. It opens with the `answers`, which go by the names of their sheets."""
    summary = summary_section(results, _MOST_TERMS, _MOST_COLUMNS).with_parts(
        predictions=RunPredictions(results.lab).picture(), ranking=effects_picture(results.exact)
    )
    heading = dict(takewhile(lambda named: not isinstance(named[1], Section), summary.parts.items()))
    in_short = {sheet: _in_short(answer, sheet) for sheet, answer in answers.items()}
    return Section(summary.title, {**heading, **in_short, **summary.parts})


def _in_short(answer: Section, sheet: str) -> Section:
    opening = next(answer.leaves(), None)
    return Section(
        answer.title,
        {
            "opening": opening if isinstance(opening, Text | KeyFigure) else None,
            "sheet": paragraph(tr("The figures are on the sheet “{name}”.", name=sheet), tone=Tone.MUTED),
        },
    )


def result_sheets(results: Results) -> list[Section]:
    statistics = statistics_section(results, with_classical=True)
    notices = lines(verdict(results.lab, results.lab.run), *accompanying_lines(results), *remarks_of(results))
    fit = statistics.only("fit", title=tr("Fit")).with_parts(
        columns=column_listing(results.exact),
        anova=statistics.parts["anova"],
        notices=Section(tr("Notices"), {"all": notices}),
    )
    sheets = [statistics.only("coefficients", title=tr("Coefficients")), fit]
    if results.groups:
        sheets.append(groups_section(results.sample, results.groups))
    return sheets


def solver_sheet(results: Results) -> Section:
    runs = run_listing(results.lab)
    return Section(runs.title, {"runs": runs})
