"""The comparison of the runs on one page, to hand in."""

from html import escape
from pathlib import Path

from linreg_gui.base.atomic import write_bytes
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import html_image, html_table, in_pairs, page
from linreg_gui.export.section_html import section_html
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.comparison import comparison_section, listed_runs

_FULL_WIDTH, _LINE_WIDTH = 660, 30
# Tighter than the report, since all must go on one page.
_STYLE = """
h1 { font-size: 14pt; margin-bottom: 4px; }
p { font-size: 9pt; margin-top: 3px; margin-bottom: 3px; }
table.listing { margin-top: 4px; margin-bottom: 4px; }
.listing th, .listing td { padding: 0px 4px; }
.listing th.number { white-space: normal; }
"""


def _html(inputs: Inputs) -> str:
    """Each run's line stands before its rows in the tables, which makes them the legend of all the plots."""
    renderer = inputs.renderer
    assert renderer is not None
    section = comparison_section(inputs.results)
    run_ids = [EXACT_RUN if kept.settings.is_exact else kept.id for kept, _ in listed_runs(inputs.results.lab)]
    lines = [html_image(renderer.run_line(run_id), _LINE_WIDTH) for run_id in run_ids]
    body = [f"<h1>{escape(section.title)}</h1>"]
    for part in section:
        if isinstance(part, Listing):
            body.append(html_table(part, lines))
        else:
            body.append(section_html(Section("", {"text": part}), []))
    cost, *landscapes = renderer.figures()
    body += [f"<p>{html_image(cost, _FULL_WIDTH)}</p>", in_pairs(landscapes)]
    if landscapes:
        key = tr("In the landscapes, the star is the minimum, and each contour joins points of equal cost.")
        body.append(f'<p align="center">{escape(key)}</p>')
    return page(section.title, body, _STYLE)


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
