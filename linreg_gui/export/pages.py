"""Pieces of an HTML page. They keep to the HTML that the PDF printer understands too."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from linreg_gui.base.i18n import language, tr
from linreg_gui.data.words import guarded
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.listing import Listing, Value, lacking_tails, shown
from linreg_gui.wording.report.chapters import MOST_REPORTED_ROWS

MOST_FORMATTED = 2000
_HALF_WIDTH = 315
_STRONG_RULE = "1pt solid #5f6b7a"
# About the width of a digit: in the report's tables in pixels, and in Word's in points.
_DIGIT_PIXELS, _DIGIT_POINTS = 6, 5
_STYLE = """
body { font-family: "Segoe UI", "Helvetica Neue", "Noto Sans", "Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP",
       sans-serif; font-size: 10pt; color: #1c2430; }
h1 { font-size: 18pt; }
h2 { font-size: 13pt; color: #1f5fa8; margin-top: 18px; }
h3 { font-size: 11pt; color: #1f5fa8; }
table.listing { border-collapse: collapse; font-size: 8pt; margin-bottom: 12px; }
.listing th { background-color: #eef2f7; }
.listing th, .listing td { padding: 3px 4px; border-bottom: 1px solid #d5dbe3; }
.listing .number { white-space: nowrap; }
.equation { font-size: 11pt; }
tr, img { break-inside: avoid; }
h2, h3 { break-after: avoid; }
"""


@dataclass(frozen=True)
class Figure:
    caption: str
    png: bytes
    picture: Picture | None = None
    """The part of a section that it was drawn for."""


def page(title: str, body: Sequence[str], more_style: str = "") -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}{more_style}</style></head><body>\n" + "\n".join(body) + "\n</body></html>\n"
    )


def html_table(listing: Listing, marks: Sequence[str] = ()) -> str:
    """`marks` are pieces of HTML, one to stand before each row's first value."""
    listed, total = listing.rows[:MOST_REPORTED_ROWS], len(listing.rows) + listing.unlisted
    is_text = [all(isinstance(value, str) for value in column) for column in zip(*listed, strict=True)]

    def look(at: int, value: Value, gap: str) -> str:
        if is_text[at]:
            return 'align="left"'
        if isinstance(value, str):
            return 'align="right"'
        if not gap:
            return 'align="right" class="number"'
        # The PDF's printer drops the border of a cell that has a style of its own.
        padding = f"padding:3px {4 + _width_in_digits(gap) * _DIGIT_PIXELS:g}px 3px 4px"
        return f'align="right" class="number" style="{padding};border-bottom:1px solid #d5dbe3"'

    def row(tag: str, values: Sequence[Value], gaps: Sequence[str] = (), mark: str = "") -> str:
        sides = [look(at, *cell) for at, cell in enumerate(zip_longest(values, gaps, fillvalue=""))]
        texts = [escape(shown(value)) for value in values]
        if mark:
            texts[0] = f"{mark}&nbsp;{texts[0]}"
        cells = (f"<{tag} {side}>{text}</{tag}>" for side, text in zip(sides, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    head = row("th", listing.headings)
    body = "".join(
        row("td", *parts) for parts in zip_longest(listed, lacking_tails(listing, len(listed)), marks, fillvalue="")
    )
    table = f'<table class="listing" cellspacing="0" width="100%"><thead>{head}</thead>{body}</table>'
    if total == len(listed):
        return table
    cut = tr("The first {count} of {total} rows are shown.", count=len(listed), total=total)
    return f"{table}<p>{escape(cut)}</p>"


def _width_in_digits(tail: str) -> float:
    """It is kept free by padding, since spaces would make text of a number in a spreadsheet."""
    return sum(0.5 if sign in ".," else 1 for sign in tail)


def formatted_table(listing: Listing) -> str:
    """For Word or PowerPoint, which take styles only from the cells themselves."""
    listed = listing.rows[:MOST_FORMATTED]
    is_text = [all(isinstance(values[at], str) for values in listed) for at in range(len(listing.headings))]
    sides = ["left" if flag else "right" for flag in is_text]

    def row(values: Sequence[Value], style: str, gaps: Sequence[str] = ()) -> str:
        cells = (
            f'<td style="padding:2pt {6 + _width_in_digits(gap) * _DIGIT_POINTS:g}pt 2pt 6pt;'
            f'text-align:{side};{style}">'
            f"{escape(guarded(shown(value)))}</td>"
            for value, side, gap in zip_longest(values, sides, gaps, fillvalue="")
        )
        return f"<tr>{''.join(cells)}</tr>"

    if len(listing.rows) + listing.unlisted > len(listed):
        listed = [*listed, ["…"] * len(sides)]
    head = row(listing.headings, f"font-weight:bold;background:#eef2f7;border-bottom:{_STRONG_RULE}")
    body = ""
    for at, (values, gaps) in enumerate(zip_longest(listed, lacking_tails(listing, MOST_FORMATTED), fillvalue=())):
        rule = _STRONG_RULE if at + 1 == listing.footer else "0.5pt solid #d5dbe3"
        body += row(values, f"border-bottom:{rule}", gaps)
    return f'<table style="border-collapse:collapse;font-size:10pt">{head}{body}</table>'


def html_image(figure: Figure, width: int) -> str:
    data = base64.b64encode(figure.png).decode()
    return f'<img width="{width}" alt="{escape(figure.caption)}" src="data:image/png;base64,{data}">'


def in_pairs(figures: Sequence[Figure]) -> str:
    images = [html_image(figure, _HALF_WIDTH) for figure in figures]
    return "".join(f'<p align="center">{" ".join(images[at : at + 2])}</p>' for at in range(0, len(images), 2))
