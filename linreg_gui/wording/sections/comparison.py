"""How did the solvers' runs compare?"""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.runs import Entry
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.wording.comparisons import conclusion
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.fit_figures import rows_used_text
from linreg_gui.wording.hand_over import source_name
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.method import filter_text
from linreg_gui.wording.runs import STATUS_NAMES, run_name, settings_text, steps_text, time_text
from linreg_gui.wording.sections.base import Section, paragraph
from linreg_gui.wording.terms import term_names
from linreg_gui.wording.verdict import doubts, verdict_sentences

# It is printed on one page.
_MOST_TERMS, _MOST_DOUBTS = 8, 3
_TERMS_ACROSS, _LONGEST_HEADING = 7, 24
# Of the runs' table and the coefficients' tables together, headings included.
_MOST_LINES = 30


def comparison_section(results: Results) -> Section:
    lab = results.lab
    headlines = [doubt.headline for doubt in doubts(results)[:_MOST_DOUBTS]]
    coefficients = _coefficients(lab)
    return Section(
        tr("Solvers compared on {target}", target=lab.sample.target.name),
        {
            "source": paragraph(f"{source_name(results)} · {rows_used_text(lab.sample)}"),
            "equation": paragraph(equation_text(lab.exact, most=_MOST_TERMS)),
            "runs": _visible_runs(lab),
            "about coefficients": paragraph(_about_the_coefficients(lab, len(coefficients) * _TERMS_ACROSS)),
            **{f"coefficients {number}": listing for number, listing in enumerate(coefficients, 1)},
            "conclusion": paragraph(conclusion(lab)),
            "verdict": paragraph(*verdict_sentences(lab.exact), filter_text(lab.sample), *headlines),
        },
    )


def listed_runs(lab: Lab) -> list[Entry]:
    """Each table has a row for each of these."""
    return [(kept, run) for kept, run in lab.runs if kept.visible]


def _visible_runs(lab: Lab) -> Listing:
    headings = [tr("Run"), tr("Settings"), tr("Status"), tr("Steps or passes"), tr("Time"), tr("Cost J")]
    rows: list[list[Value]] = [
        [
            f"{number}. {run_name(kept, lab.sample.spec)}",
            settings_text(run),
            tr(STATUS_NAMES[run.status]),
            steps_text(run) if run.history else numerals.ABSENT,
            time_text(run.seconds),
            math.nan if run.status == Status.DIVERGED else run.cost,
        ]
        for number, (kept, run) in enumerate(listed_runs(lab), 1)
    ]
    return Listing(tr("Runs"), headings, rows)


def _coefficients(lab: Lab) -> list[Listing]:
    """A few terms in each table, in as many tables as the page has room for."""
    runs = [run for _, run in listed_runs(lab)]
    most_tables = max(_MOST_LINES // (len(runs) + 1) - 1, 1)
    names = [_heading(name) for name in term_names(lab.sample.terms, most_tables * _TERMS_ACROSS)]
    tables = []
    for first in range(0, len(names), _TERMS_ACROSS):
        terms = slice(first, first + _TERMS_ACROSS)
        rows = [[f"{number}.", *run.coefficients[terms].tolist()] for number, run in enumerate(runs, 1)]
        tables.append(Listing(tr("Coefficients of each run"), [tr("Run"), *names[terms]], rows))
    return tables


def _heading(name: str) -> str:
    """The end is kept too, since that is where the terms of one column differ."""
    if len(name) <= _LONGEST_HEADING:
        return name
    half = _LONGEST_HEADING // 2
    return f"{name[:half]}…{name[-half:]}"


def _about_the_coefficients(lab: Lab, room: int) -> str:
    total = lab.sample.terms.unknowns
    if total <= room:
        return tr("The coefficients that each run ended with:")
    return tr("The first {count} of the {total} coefficients that each run ended with:", count=room, total=total)
