"""A section as HTML: for the report, and for pasting into Word or PowerPoint."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby

from linreg_gui.base.i18n import tr
from linreg_gui.data.words import guarded
from linreg_gui.export import colours
from linreg_gui.export.pages import Figure, formatted_table, html_table, in_pairs
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.sections.base import Flow, KeyFigure, Messages, Part, Section, Text, Tone

# Word takes a style only from the element itself, and needs none for an equation.
_STYLES = {
    Tone.PLAIN: "",
    Tone.STRONG: ' style="font-weight: bold"',
    Tone.MUTED: f' style="color: {colours.MUTED}"',
    Tone.WARNING: f' style="color: {colours.WARNING}"',
    Tone.EQUATION: ' class="equation"',
}


def section_html(section: Section, figures: Sequence[Figure]) -> str:
    """For the body of a `page`. A picture is shown if one of the figures was drawn for it."""
    return "\n".join(_Html(figures, _page_wide_tables, escape).section(section, level=1))


def _page_wide_tables(listing: Listing) -> str:
    return "".join(map(html_table, listing.folded()))


def section_formatted(section: Section, figures: Sequence[Figure]) -> str:
    """For the clipboard, from which it may reach a spreadsheet too."""
    html = _Html(figures, formatted_table, _guarded_html)
    return "".join(html.section(section, level=2))


def _guarded_html(text: str) -> str:
    """A paragraph is pasted into one cell, so only its start could be taken for a formula."""
    needs_guard = guarded(text)[:1] != text[:1]
    return escape(f"'{text}" if needs_guard else text)


class _Html:
    def __init__(
        self, figures: Sequence[Figure], table: Callable[[Listing], str], as_text: Callable[[str], str]
    ) -> None:
        self._figures = {figure.picture: figure for figure in figures}
        self._table, self._as_text = table, as_text

    def section(self, section: Section, level: int) -> Iterator[str]:
        body = list(self._body(section, level + 1 if section.title else level))
        if section.title and body:
            yield self._heading(section.title, level)
        yield from body

    def _body(self, section: Section, level: int) -> Iterator[str]:
        for are_pictures, parts in groupby(section, key=lambda part: isinstance(part, Picture)):
            if not are_pictures:
                for part in parts:
                    yield from self._part(part, section.title, level)
            elif figures := [
                self._figures[part] for part in parts if isinstance(part, Picture) and part in self._figures
            ]:
                yield in_pairs(figures)

    def _part(self, part: Part, title: str, level: int) -> Iterator[str]:
        match part:
            case Section():
                yield from self.section(part, level)
            case Listing():
                if part.title not in ("", title):
                    yield self._heading(part.title, level)
                yield self._table(part)
            case KeyFigure():
                yield f"<p>{self._as_text(tr('{name}: {value}', name=part.name, value=part.text))}</p>"
            case Messages():
                yield self._text(part.as_text())
            case Text():
                yield self._text(part)

    def _heading(self, title: str, level: int) -> str:
        return f"<h{level}>{self._as_text(title)}</h{level}>"

    def _text(self, text: Text) -> str:
        blocks = map(self._as_text, text.blocks)
        if text.flow == Flow.BULLETS:
            return "<ul>" + "".join(f"<li>{block}</li>" for block in blocks) + "</ul>"
        return "".join(f"<p{_STYLES[text.tone]}>{block}</p>" for block in blocks)
