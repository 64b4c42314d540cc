"""The comparison of the runs on one page, to hand in."""

import math
from pathlib import Path

from linreg_gui.base import numerals
from linreg_gui.base.atomic import write_bytes
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import html_paragraph, html_table, in_pairs, page, picture
from linreg_gui.model.run import Status
from linreg_gui.wording.comparisons import conclusion
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.method import filter_text
from linreg_gui.wording.runs import STATUS_NAMES, run_name, settings_text, steps_text, time_text
from linreg_gui.wording.tables import rows_used_text
from linreg_gui.wording.verdict import doubts, verdict_sentences


def _html(inputs: Inputs) -> str:
    assert inputs.renderer is not None
    results, (cost, *landscapes) = inputs.results, inputs.renderer.figures()
    lab, name = results.lab, results.project.source.name or tr("Typed or pasted in")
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
    body = [html_paragraph(f"{name} · {rows_used_text(lab.sample)}"), html_paragraph(equation_text(lab.exact, most=8))]
    body += [html_table(Listing(tr("Runs"), headings, rows)), html_paragraph(conclusion(lab))]
    body.append(
        html_paragraph(
            sentences(
                [*verdict_sentences(lab.exact), filter_text(lab.sample), *(one.headline for one in doubts(results)[:3])]
            )
        )
    )
    body += [f"<p>{picture(cost, 660)}</p>", in_pairs(landscapes)]
    return page(tr("Solvers compared on {target}", target=lab.sample.target.name), body)


def _write_pdf(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_bytes(inputs.renderer.pdf(_html(inputs), inputs.results.sample.target.name, one_page=True), path)


def _write_png(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_bytes(inputs.renderer.png(_html(inputs)), path)


COMPARISON = Export(
    "comparison",
    later("Solver comparison as PDF or picture…"),
    {".pdf": _write_pdf, ".png": _write_png},
    file_word=later("Solvers"),
    needs=(Need.LAB_FIGURES,),
    takes_diverged=True,
)
