"""Pieces of an HTML page. They keep to the HTML that the PDF printer understands too."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from linreg_gui.base.i18n import language, tr
from linreg_gui.data.words import guarded
from linreg_gui.wording.listing import Listing, Value, shown

MOST_LISTED_ROWS = 500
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
.muted { color: #5f6b7a; }
tr, img { break-inside: avoid; }
h2 { break-after: avoid; }
"""


@dataclass(frozen=True)
class Figure:
    caption: str
    png: bytes


def page(title: str, body: Sequence[str], more_style: str = "") -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}{more_style}</style></head><body>\n<h1>{escape(title)}</h1>\n"
        + "\n".join(body)
        + "\n</body></html>\n"
    )


def html_heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def html_paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def html_bullets(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"


def html_table(listing: Listing, total: int = 0) -> str:
    total = total or len(listing.rows)
    is_text = [any(isinstance(value, str) and value for value in column) for column in zip(*listing.rows, strict=True)]

    sides = ['align="left"' if text else 'align="right" class="number"' for text in is_text]

    def row(tag: str, values: Sequence[Value]) -> str:
        texts = (escape(shown(value)) for value in values)
        return (
            "<tr>" + "".join(f"<{tag} {side}>{text}</{tag}>" for side, text in zip(sides, texts, strict=True)) + "</tr>"
        )

    head, rows = row("th", listing.headings), "".join(row("td", values) for values in listing.rows[:MOST_LISTED_ROWS])
    table = f'<table class="listing" cellspacing="0" width="100%"><thead>{head}</thead>{rows}</table>'
    cut = tr("The first {count} rows are shown; the workbook has all {total}.", count=MOST_LISTED_ROWS, total=total)
    return html_heading(listing.title) + table + (html_paragraph(cut) if total > MOST_LISTED_ROWS else "")


def picture(figure: Figure, width: int) -> str:
    data = base64.b64encode(figure.png).decode()
    return f'<img width="{width}" alt="{escape(figure.caption)}" src="data:image/png;base64,{data}">'


def in_pairs(figures: Sequence[Figure]) -> str:
    pictures = [picture(figure, 315) for figure in figures]
    return "".join(f'<p align="center">{" ".join(pictures[at : at + 2])}</p>' for at in range(0, len(pictures), 2))


def formatted_table(headings: Sequence[str], rows: Sequence[Sequence[str]], is_number: Sequence[bool]) -> str:
    """For Word or PowerPoint, which take styles only from the cells themselves."""

    def row(texts: Sequence[str], style: str) -> str:
        sides = ("right" if flag else "left" for flag in is_number)
        cells = (
            f'<td style="padding:2pt 6pt;text-align:{side};{style}">{escape(guarded(text))}</td>'
            for text, side in zip(texts, sides, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    head = row(headings, "font-weight:bold;background:#eef2f7;border-bottom:1pt solid #5f6b7a")
    body = "".join(row(texts, "border-bottom:0.5pt solid #d5dbe3") for texts in rows)
    return f'<meta charset="utf-8"><table style="border-collapse:collapse;font-size:10pt">{head}{body}</table>'
