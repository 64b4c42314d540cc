"""The report, as one self-contained HTML page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from linreg_gui.base.atomic import write_bytes, write_text
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import (
    Figure,
    page,
)
from linreg_gui.export.section_html import section_html
from linreg_gui.wording.sections.base import lines
from linreg_gui.wording.sections.report import report_section

_SCREEN_STYLE = "body { max-width: 56em; margin: 0 auto; padding: 1em; } img { width: 100%; }"


def report_html(inputs: Inputs, figures: Sequence[Figure], more_style: str = "") -> str:
    report = inputs.report or report_section(inputs.results)
    report = replace(report, title=inputs.title.strip() or report.title)
    report = report.with_parts(note=lines(*inputs.note.strip().splitlines()))
    return page(report.title, [section_html(report, figures)], more_style)


def _write_html(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_text(report_html(inputs, inputs.renderer.figures(), _SCREEN_STYLE), path)


def _write_pdf(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    html = report_html(inputs, inputs.renderer.figures())
    write_bytes(inputs.renderer.pdf(html, inputs.title.strip() or inputs.results.sample.target.name), path)


_REPORT = partial(Export, file_word=later("Report"), needs=(Need.REPORT_FIGURES,))
PDF_REPORT = _REPORT("pdf", later("Report as PDF…"), {".pdf": _write_pdf}, shortcut="Ctrl+P")
HTML_REPORT = _REPORT("html", later("Report as HTML…"), {".html": _write_html})
