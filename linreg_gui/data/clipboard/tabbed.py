"""The clipboard's text: tabs between cells, and quotes only where a cell needs them."""

import csv
import io
import re

from linreg_gui.data.words import unguarded

# Some programs quote every text, which shows in the header.
_QUOTED_ROW = re.compile(r'"[^"\t\r\n]*"(?:\t"[^"\t\r\n]*")+(?![^\r\n])')
_BEGINS_WITH_QUOTE = re.compile(r'(?<![^\t\r\n])(?:"(?P<inner>(?:[^"]|"")*+)"(?![^\t\r\n])|(?P<bare> *"[^\t\r\n]*))')


def tabbed_rows(text: str) -> list[list[str | float]]:
    reader = csv.reader(io.StringIO(well_quoted(text), newline=""), delimiter="\t")
    return [[unguarded(cell) for cell in row] or [""] for row in reader]


def well_quoted(text: str) -> str:
    """Spreadsheets leave a ditto mark or a quotation as it is, where a CSV reader would take it for quoting."""
    if '"' not in text or _QUOTED_ROW.match(text):
        return text
    mended = _with_lone_quotes_quoted(text)
    return text if mended != text and _is_rectangle(text) and not _is_rectangle(mended) else mended


def _is_rectangle(text: str) -> bool:
    return len(set(map(len, filter(None, csv.reader(io.StringIO(text, newline=""), delimiter="\t"))))) == 1


def _with_lone_quotes_quoted(text: str) -> str:
    parts, done = [], 0
    while match := _BEGINS_WITH_QUOTE.search(text, done):
        cell = match[0]
        if match["bare"] is not None or not _needs_quotes(match["inner"]):
            cell = re.split(r"[\t\r\n]", cell, maxsplit=1)[0]
            parts += [text[done : match.start()], '"', cell.replace('"', '""'), '"']
        else:
            parts.append(text[done : match.end()])
        done = match.start() + len(cell)
    return "".join(parts) + text[done:]


def _needs_quotes(inner: str) -> bool:
    has_break, has_tab = "\n" in inner or "\r" in inner, "\t" in inner
    if not (has_break or has_tab):
        return not inner or '""' in inner
    # Otherwise the two marks belong to different cells.
    return not (has_break and has_tab) and inner[0] not in "\t\r\n"
