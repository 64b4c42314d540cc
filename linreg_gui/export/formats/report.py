"""The report, as one self-contained HTML page. It keeps to the HTML that the PDF printer understands too."""

import base64
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from pathlib import Path

from linreg_gui.base.atomic import write_bytes, write_text
from linreg_gui.base.i18n import language, sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.export.formats.base import Export, Figure, Inputs, Need
from linreg_gui.fitting.checks import checklist
from linreg_gui.fitting.results import Results
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.explanation import about_the_fit, about_the_terms
from linreg_gui.wording.listing import Listing, Value, shown
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing, rows_used_text, run_listing

_MOST_ROWS = 500
_STYLE = """
body { font-family: "Segoe UI", "Helvetica Neue", "Noto Sans", "Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP",
       sans-serif; font-size: 10pt; color: #1c2430; }
h1 { font-size: 18pt; }
h2 { font-size: 13pt; color: #1f5fa8; margin-top: 18px; }
table.listing { border-collapse: collapse; font-size: 8pt; margin-bottom: 12px; }
.listing th { background-color: #eef2f7; }
.listing th, .listing td { padding: 3px 4px; border-bottom: 1px solid #d5dbe3; }
.listing .number { white-space: nowrap; }
.equation { font-size: 11pt; }
"""
_SCREEN_STYLE = "body { max-width: 56em; margin: 0 auto; padding: 1em; } img { width: 100%; }"


def report_html(results: Results, figures: Sequence[Figure], more_style: str = "") -> str:
    sample, fitted, lab = results.sample, results.fitted, results.lab
    title = tr("Multiple linear regression of {target}", target=sample.target.name)
    body = [f"<h1>{escape(title)}</h1>", *_data_section(results)]
    body += [_heading(tr("Equation")), f'<p class="equation">{escape(equation_text(fitted, most=_MOST_ROWS))}</p>']
    body.append(_paragraph(verdict(lab, lab.run)))
    if results.lab.run.is_finished:
        body += [_heading(tr("In plain words")), _paragraph(sentences(about_the_fit(results.exact)))]
        body.append(_bullets(about_the_terms(results.exact)))
    if predicted := len(fitted.predicted_rows.rows):
        body.append(_table(prediction_listing(fitted, _MOST_ROWS), predicted))
    listings = coefficient_listing(results), fit_listing(results), anova_listing(fitted), run_listing(lab)
    body += [_table(listing) for listing in listings if listing.rows]
    if results.lab.run.is_finished:
        checks = (
            f"⚠ {one.title}: {one.finding.advice}" if one.finding.fired else f"✓ {one.title}"
            for one in checklist(results.exact)
        )
        body += [_heading(tr("Checks")), *map(_paragraph, checks)]
    body += [f'<h2 style="page-break-before: always">{escape(tr("Plots"))}</h2>', _figures(figures)] if figures else []
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}{more_style}</style></head><body>\n" + "\n".join(body) + "\n</body></html>\n"
    )


def _write_html(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    write_text(report_html(inputs.results, inputs.renderer.figures(), _SCREEN_STYLE), path)


def _write_pdf(inputs: Inputs, path: Path) -> None:
    assert inputs.renderer is not None
    page = report_html(inputs.results, inputs.renderer.figures())
    write_bytes(inputs.renderer.pdf(page, inputs.results.sample.target.name), path)


def _data_section(results: Results) -> list[str]:
    sample, source = results.sample, results.project.source
    facts = [tr("Source: {name}", name=source.name or tr("Typed or pasted in"))]
    facts += [tr("Sheet: {name}", name=source.understood.sheet)] if source.understood.sheet else []
    facts.append(rows_used_text(sample))
    is_unused = ~sample.used & ~sample.empty_rows
    is_unused[results.fitted.predicted_rows.rows] = False
    unused = sample.table.row_numbers[is_unused]
    if len(unused):
        numbers = ", ".join(map(str, unused[:_MOST_ROWS].tolist())) + (" …" if len(unused) > _MOST_ROWS else "")
        facts.append(
            trn("Row {rows} is not used.", "{count} rows are not used: rows {rows}.", len(unused), rows=numbers)
        )
    return [_heading(tr("Data")), _bullets([*facts, *(notice.text for notice in results.notices)])]


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _bullets(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"


def _table(listing: Listing, total: int = 0) -> str:
    total = total or len(listing.rows)
    is_text = [any(isinstance(value, str) and value for value in column) for column in zip(*listing.rows, strict=True)]

    sides = ['align="left"' if text else 'align="right" class="number"' for text in is_text]

    def row(tag: str, values: Sequence[Value]) -> str:
        texts = (escape(shown(value)) for value in values)
        return (
            "<tr>" + "".join(f"<{tag} {side}>{text}</{tag}>" for side, text in zip(sides, texts, strict=True)) + "</tr>"
        )

    head, rows = row("th", listing.headings), "".join(row("td", values) for values in listing.rows[:_MOST_ROWS])
    table = f'<table class="listing" cellspacing="0" width="100%"><thead>{head}</thead>{rows}</table>'
    cut = tr("The first {count} rows are shown; the workbook has all {total}.", count=_MOST_ROWS, total=total)
    return _heading(listing.title) + table + (_paragraph(cut) if total > _MOST_ROWS else "")


def _figures(figures: Sequence[Figure]) -> str:
    cells = [
        f'<td align="center"><img width="315" alt="{escape(figure.caption)}" '
        f'src="data:image/png;base64,{base64.b64encode(figure.png).decode()}"><br>{escape(figure.caption)}</td>'
        for figure in figures
    ]
    rows = ("<tr>" + "".join(cells[start : start + 2]) + "</tr>" for start in range(0, len(cells), 2))
    return '<table width="100%" cellpadding="4">' + "".join(rows) + "</table>"


_REPORT = partial(Export, file_word=later("Report"), needs=(Need.REPORT_FIGURES,))
PDF_REPORT = _REPORT("pdf", later("Report as PDF…"), {".pdf": _write_pdf}, shortcut="Ctrl+P")
HTML_REPORT = _REPORT("html", later("Report as HTML…"), {".html": _write_html})
