"""The report, as one self-contained HTML page."""

from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path

from linreg_gui.base.atomic import write_bytes, write_text
from linreg_gui.base.i18n import sentences, tr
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
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.explanation import about_the_columns, about_the_fit
from linreg_gui.wording.groups import about_the_groups, group_listing
from linreg_gui.wording.hand_over import question, row_facts, source_facts, warnings_of
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.runs import about_whose_conclusions, verdict
from linreg_gui.wording.searches import about_the_search
from linreg_gui.wording.tables import (
    anova_listing,
    coefficient_listing,
    fit_listing,
    r2_text,
    run_listing,
)
from linreg_gui.wording.verdict import verdict_sentences

_SCREEN_STYLE = "body { max-width: 56em; margin: 0 auto; padding: 1em; } img { width: 100%; }"


def report_html(inputs: Inputs, figures: Sequence[Figure], more_style: str = "") -> str:
    """In the order of the workbook's Summary, and then the details."""
    results = inputs.results
    fitted, exact, lab, is_finished = results.fitted, results.exact, results.lab, results.lab.run.is_finished
    body = [
        f'<p class="muted">{escape(" · ".join(source_facts(results)))}</p>',
        *map(html_paragraph, inputs.note.strip().splitlines()),
    ]
    body += [
        html_heading(tr("Verdict")),
        html_paragraph(sentences(verdict_sentences(exact) if is_finished else [verdict(lab, lab.run)])),
    ]
    body += [
        html_heading(tr("Equation")),
        f'<p class="equation">{escape(equation_text(fitted, most=MOST_LISTED_ROWS))}</p>',
    ]
    body += map(html_paragraph, [r2_text(fitted), *about_the_choices(exact)])
    if is_finished:
        body += [html_heading(tr("What matters most")), html_paragraph(sentences(about_the_fit(exact)))]
        body.append(html_bullets([*about_the_columns(exact), *about_the_search(exact)]))
    body += [
        html_heading(tr("Warnings and checks")),
        *map(html_paragraph, [*about_whose_conclusions(lab.run), *warnings_of(results), about_the_errors(exact)]),
    ]
    body += [html_heading(tr("Rows")), html_bullets(row_facts(results))]
    body += [html_heading(tr("Plots")), in_pairs(figures)] if figures else []
    if predicted := len(fitted.predicted_rows.rows):
        body.append(html_table(prediction_listing(fitted, MOST_LISTED_ROWS), predicted))
    if groups := results.groups:
        body += [
            html_table(group_listing(results.sample, groups)),
            html_paragraph(sentences(about_the_groups(results.sample, groups))),
        ]
    listings = coefficient_listing(results), fit_listing(results), anova_listing(fitted), run_listing(lab)
    body += [html_table(listing) for listing in listings if listing.rows]
    return page(inputs.title.strip() or question(results.sample), body, more_style)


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
