"""The comparison of the runs on one page, to hand in."""

from pathlib import Path

from linreg_gui.base.atomic import write_bytes
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import html_image, in_pairs, page
from linreg_gui.export.section_html import section_html
from linreg_gui.wording.sections.comparison import comparison_section

_FULL_WIDTH = 660


def _html(inputs: Inputs) -> str:
    assert inputs.renderer is not None
    section = comparison_section(inputs.results)
    cost, *landscapes = inputs.renderer.figures()
    body = [section_html(section, []), f"<p>{html_image(cost, _FULL_WIDTH)}</p>", in_pairs(landscapes)]
    return page(section.title, body)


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
