"""The report, as a PDF or as one self-contained HTML page."""

from collections.abc import Sequence
from pathlib import Path

from linreg_gui.base.atomic import write_bytes, write_text
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import (
    Figure,
    page,
)
from linreg_gui.export.section_html import section_html
from linreg_gui.wording.report.chapters import report_section

_SCREEN_STYLE = "body { max-width: 56em; margin: 0 auto; padding: 1em; } img { width: 100%; }"


def report_html(inputs: Inputs, figures: Sequence[Figure], more_style: str = "") -> str:
    report = report_section(inputs.results, inputs.chapters)
    return page(report.title, [section_html(report, figures)], more_style)


def _write_html(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_text(report_html(inputs, inputs.renderer.figures(), _SCREEN_STYLE), path)


def _write_pdf(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    html = report_html(inputs, inputs.renderer.figures())
    title = inputs.results.project.report.title or inputs.results.sample.target.name
    write_bytes(inputs.renderer.pdf(html, title), path)


REPORT = Export(
    "report",
    later("Report, as PDF or HTML…"),
    {".pdf": _write_pdf, ".html": _write_html},
    file_word=later("Report"),
    shortcut="Ctrl+P",
    needs=(Need.REPORT_FIGURES,),
)
