"""How did the solvers' runs compare?"""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.wording.comparisons import conclusion
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.hand_over import source_name
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.method import filter_text
from linreg_gui.wording.runs import STATUS_NAMES, run_name, settings_text, steps_text, time_text
from linreg_gui.wording.sections.base import Section, paragraph
from linreg_gui.wording.tables import rows_used_text
from linreg_gui.wording.verdict import doubts, verdict_sentences

# It is printed on one page.
_MOST_TERMS, _MOST_DOUBTS = 8, 3


def comparison_section(results: Results) -> Section:
    lab = results.lab
    headlines = [doubt.headline for doubt in doubts(results)[:_MOST_DOUBTS]]
    return Section(
        tr("Solvers compared on {target}", target=lab.sample.target.name),
        {
            "source": paragraph(f"{source_name(results)} · {rows_used_text(lab.sample)}"),
            "equation": paragraph(equation_text(lab.exact, most=_MOST_TERMS)),
            "runs": _visible_runs(lab),
            "conclusion": paragraph(conclusion(lab)),
            "verdict": paragraph(*verdict_sentences(lab.exact), filter_text(lab.sample), *headlines),
        },
    )


def _visible_runs(lab: Lab) -> Listing:
    headings = [tr("Run"), tr("Settings"), tr("Status"), tr("Steps or passes"), tr("Time"), tr("Cost J")]
    rows: list[list[Value]] = [
        [
            run_name(kept, lab.sample.spec),
            settings_text(run),
            tr(STATUS_NAMES[run.status]),
            steps_text(run) if run.history else numerals.ABSENT,
            time_text(run.seconds),
            math.nan if run.status == Status.DIVERGED else run.cost,
        ]
        for kept, run in lab.runs
        if kept.visible
    ]
    return Listing(tr("Runs"), headings, rows)
