"""A section as plain text: a line for each paragraph, and listings as cells with every digit."""

from collections.abc import Iterator, Sequence

from linreg_gui.base.i18n import tr
from linreg_gui.export.delimited import as_cells
from linreg_gui.wording.charts.base import Bars, Picture
from linreg_gui.wording.charts.numbers import chart_listing
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.notation import LISTED_AS, unit_notation
from linreg_gui.wording.sections.base import Flow, KeyFigure, Messages, Part, Section, Text

_MOST_POINTS = 10_000
_Rows = Iterator[Sequence[Value]]


def section_text(section: Section) -> str:
    rows: list[Sequence[Value]] = []
    for row in _section_rows(section):
        # Parts ask for an empty line on either side, and get one between them.
        if row or (rows and rows[-1]):
            rows.append(row)
    return as_cells(rows if rows and rows[-1] else rows[:-1])


def _section_rows(section: Section) -> _Rows:
    if section.title:
        yield from ([], [section.title])
    for part in section:
        yield from _part_rows(part, section.title)


def _part_rows(part: Part, title: str) -> _Rows:
    match part:
        case Section():
            yield from _section_rows(part)
        case Listing():
            yield from _listing_rows(part, title)
        case Picture(is_the_answer=True):
            chart = part.chart if isinstance(part.chart, Bars | Waterfall) else part.chart.traced(_MOST_POINTS)
            yield from _listing_rows(chart_listing(part.title, chart), title)
        case KeyFigure():
            yield [part.name, LISTED_AS[unit_notation(part.unit)](part.value)]
        case Messages():
            yield from _part_rows(part.as_text(), title)
        case Text():
            for block in part.blocks:
                yield [f"• {block}" if part.flow == Flow.BULLETS else block]


def _listing_rows(listing: Listing, title: str) -> _Rows:
    yield []
    if listing.title not in ("", title):
        yield [listing.title]
    yield listing.headings
    yield from listing.rows
    if listing.unlisted:
        yield [tr("Rows that are not listed: {count}", count=listing.unlisted)]
    yield []
