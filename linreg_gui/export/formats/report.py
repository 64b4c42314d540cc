"""The report, as one self-contained HTML page."""

from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path

from linreg_gui.base.atomic import write_bytes, write_text
from linreg_gui.base.i18n import sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Inputs, Need
from linreg_gui.export.pages import (
    MOST_LISTED_ROWS,
    Figure,
    html_bullets,
    html_heading,
    html_paragraph,
    html_table,
    in_pairs,
    page,
)
from linreg_gui.fitting.checks import checklist
from linreg_gui.fitting.results import Results
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.explanation import about_the_fit, about_the_terms
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing, rows_used_text, run_listing

_SCREEN_STYLE = "body { max-width: 56em; margin: 0 auto; padding: 1em; } img { width: 100%; }"


def report_html(results: Results, figures: Sequence[Figure], more_style: str = "") -> str:
    sample, fitted, lab = results.sample, results.fitted, results.lab
    title = tr("Multiple linear regression of {target}", target=sample.target.name)
    body = _data_section(results)
    body += [
        html_heading(tr("Equation")),
        f'<p class="equation">{escape(equation_text(fitted, most=MOST_LISTED_ROWS))}</p>',
    ]
    body.append(html_paragraph(verdict(lab, lab.run)))
    if results.lab.run.is_finished:
        body += [html_heading(tr("In plain words")), html_paragraph(sentences(about_the_fit(results.exact)))]
        body.append(html_bullets(about_the_terms(results.exact)))
    if predicted := len(fitted.predicted_rows.rows):
        body.append(html_table(prediction_listing(fitted, MOST_LISTED_ROWS), predicted))
    listings = coefficient_listing(results), fit_listing(results), anova_listing(fitted), run_listing(lab)
    body += [html_table(listing) for listing in listings if listing.rows]
    if results.lab.run.is_finished:
        checks = (
            f"⚠ {one.title}: {one.finding.advice}" if one.finding.fired else f"✓ {one.title}"
            for one in checklist(results.exact)
        )
        body += [html_heading(tr("Checks")), *map(html_paragraph, checks)]
    body += [f'<h2 style="page-break-before: always">{escape(tr("Plots"))}</h2>', in_pairs(figures)] if figures else []
    return page(title, body, more_style)


def _write_html(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_text(report_html(inputs.results, inputs.renderer.figures(), _SCREEN_STYLE), path)


def _write_pdf(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    html = report_html(inputs.results, inputs.renderer.figures())
    write_bytes(inputs.renderer.pdf(html, inputs.results.sample.target.name), path)


def _data_section(results: Results) -> list[str]:
    sample, source = results.sample, results.project.source
    facts = [tr("Source: {name}", name=source.name or tr("Typed or pasted in"))]
    facts += [tr("Sheet: {name}", name=source.understood.sheet)] if source.understood.sheet else []
    facts.append(rows_used_text(sample))
    is_unused = ~sample.used & ~sample.empty_rows
    is_unused[results.fitted.predicted_rows.rows] = False
    unused = sample.table.row_numbers[is_unused]
    if len(unused):
        numbers = ", ".join(map(str, unused[:MOST_LISTED_ROWS].tolist())) + (
            " …" if len(unused) > MOST_LISTED_ROWS else ""
        )
        facts.append(
            trn("Row {rows} is not used.", "{count} rows are not used: rows {rows}.", len(unused), rows=numbers)
        )
    return [html_heading(tr("Data")), html_bullets([*facts, *(notice.text for notice in results.notices)])]


_REPORT = partial(Export, file_word=later("Report"), needs=(Need.REPORT_FIGURES,))
PDF_REPORT = _REPORT("pdf", later("Report as PDF…"), {".pdf": _write_pdf}, shortcut="Ctrl+P")
HTML_REPORT = _REPORT("html", later("Report as HTML…"), {".html": _write_html})
