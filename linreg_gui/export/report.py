"""The report, as one self-contained HTML page. It keeps to the HTML that the PDF printer understands too."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from linreg_gui.analysis import explanation, tables
from linreg_gui.analysis.checks import checklist
from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import verdict
from linreg_gui.atomic import atomic_write
from linreg_gui.export.equation import equation_text
from linreg_gui.export.guard import require_exportable
from linreg_gui.i18n import language, sentences, tr, trn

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


@dataclass(frozen=True)
class Figure:
    caption: str
    png: bytes


def report_html(results: Results, figures: Sequence[Figure], more_style: str = "") -> str:
    require_exportable(results)
    study = results.study
    title = tr("Multiple linear regression of {target}", target=study.target.name)
    body = [f"<h1>{escape(title)}</h1>", *_data_section(results)]
    body += [_heading(tr("Equation")), f'<p class="equation">{escape(equation_text(results, most=_MOST_ROWS))}</p>']
    body.append(_paragraph(verdict(study, results.run)))
    if results.run.is_finished:
        body += [_heading(tr("In plain words")), _paragraph(sentences(explanation.about_the_fit(results)))]
        body.append(_bullets(explanation.about_the_terms(results)))
    if len(study.predicted.rows):
        body.append(_table(tables.prediction_listing(study, _MOST_ROWS), len(study.predicted.rows)))
    listings = (tables.coefficient_listing, tables.fit_listing, tables.anova_listing, tables.run_listing)
    body += [_table(listing) for make in listings if (listing := make(results)).rows]
    if results.run.is_finished:
        checks = (
            f"{'⚠' if check.fired else '✓'} {check.title}" + (f": {check.advice}" if check.fired else "")
            for check in checklist(study)
        )
        body += [_heading(tr("Checks")), *map(_paragraph, checks)]
    body += [f'<h2 style="page-break-before: always">{escape(tr("Plots"))}</h2>', _figures(figures)] if figures else []
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}{more_style}</style></head><body>\n" + "\n".join(body) + "\n</body></html>\n"
    )


def write_html(results: Results, path: Path, figures: Sequence[Figure]) -> None:
    page = report_html(results, figures, _SCREEN_STYLE)
    with atomic_write(path) as file:
        file.write(page.encode())


def _data_section(results: Results) -> list[str]:
    study, source = results.study, results.project.source
    facts = [tr("Source: {name}", name=source.name or tr("Typed or pasted in"))]
    facts += [tr("Sheet: {name}", name=source.understood.sheet)] if source.understood.sheet else []
    facts.append(tables.rows_used_text(results))
    is_unused = ~study.selection.used & ~study.selection.empty_rows
    is_unused[study.predicted.rows] = False
    unused = study.table.row_numbers[is_unused]
    if len(unused):
        numbers = ", ".join(map(str, unused[:_MOST_ROWS].tolist())) + (" …" if len(unused) > _MOST_ROWS else "")
        facts.append(
            trn("Row {rows} is not used.", "{count} rows are not used: rows {rows}.", len(unused), rows=numbers)
        )
    return [_heading(tr("Data")), _bullets([*facts, *map(message, results.notices)])]


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _bullets(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"


def _table(listing: tables.Listing, total: int = 0) -> str:
    total = total or len(listing.rows)
    is_text = [any(isinstance(value, str) and value for value in column) for column in zip(*listing.rows, strict=True)]

    sides = ['align="left"' if text else 'align="right" class="number"' for text in is_text]

    def row(tag: str, values: Sequence[tables.Value]) -> str:
        texts = (escape(tables.shown(value)) for value in values)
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
