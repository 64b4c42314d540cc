"""Text whose columns are lined up with spaces, so that a cell may be blank or hold spaces itself."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.parsing.numbers import is_number

_WORD = re.compile(r"\S+")
_RULER = re.compile(r"[-=_+| ]{5,}")
_FEWEST_ROWS = 3
# If no more of the rows than this fill every column, the gaps were there by chance.
_COMPLETE_SHARE = 0.3

Span = tuple[int, int]


class _Word(NamedTuple):
    """Where it starts and ends on a screen, on which Japanese is twice as wide."""

    start: int
    end: int
    text: str


def aligned_columns(lines: Sequence[str]) -> tuple[int, list[Span]] | None:
    """The line where the table begins, and the span of each column. None unless splitting at spaces would go wrong."""
    places = [at for at, line in enumerate(lines) if line.strip() and not _is_ruler(line)]
    rows = [_words(lines[at]) for at in places]
    first = _first_row_of_values(rows)
    if first is None or len(rows) - first < _FEWEST_ROWS:
        return None
    body = [words for words in rows[first:] if len(words) > 1 and _count_numbers(words)]
    above = rows[first - 1] if first else []
    if not body or _splits_at_spaces(lines, above or rows[first], body):
        return None
    header = above if len(above) > 1 else []
    spans = _column_spans(header, body)
    if not _is_table(body, spans):
        return None
    return places[first - 1 if header else first], spans


def tabbed_lines(lines: Iterable[str], start: int, spans: list[Span]) -> Iterator[str]:
    for at, line in enumerate(lines):
        checkpoint()
        if at < start:
            yield " ".join(line.split()) + "\n"
        elif _is_ruler(line):
            yield "\n"
        else:
            yield "\t".join(_cells(_words(line), spans)) + "\n"


def _is_ruler(line: str) -> bool:
    return _RULER.fullmatch(line.strip()) is not None


def _words(line: str) -> list[_Word]:
    line = line.expandtabs().replace("\u3000", "  ")
    if line.isascii():
        return [_Word(match.start(), match.end(), match[0]) for match in _WORD.finditer(line)]
    places = [0, *accumulate(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in line)]
    return [_Word(places[match.start()], places[match.end()], match[0]) for match in _WORD.finditer(line)]


def _count_numbers(words: list[_Word]) -> int:
    return sum(is_number(word.text) for word in words)


def _first_row_of_values(rows: list[list[_Word]]) -> int | None:
    """It is nearly as long as most rows, and about half of it is numbers."""
    fewest_words = np.median([len(words) for words in rows] or [0]) - 1
    for at, words in enumerate(rows):
        if len(words) >= fewest_words > 0 and 2 * _count_numbers(words) >= fewest_words:
            return at
    return None


def _splits_at_spaces(lines: Sequence[str], top: list[_Word], body: list[list[_Word]]) -> bool:
    """Every row has as many words. If the header has more, only padding could tell which belong together."""
    if len({len(words) for words in body}) != 1:
        return False
    is_padded = sum("  " in line.strip() for line in lines) > len(body) / 2
    return len(top) <= len(body[0]) or not is_padded


def _inked_spans(words: list[_Word]) -> list[Span]:
    """The stretches of the page in which some line has a word."""
    inked = np.zeros(max(word.end for word in words) + 2, dtype=np.int8)
    for word in words:
        inked[word.start + 1 : word.end + 1] = 1
    return [(start, end) for start, end in np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist()]


def _column_spans(header: list[_Word], body: list[list[_Word]]) -> list[Span]:
    """One space between a stretch with no name, or no values, and its neighbour lies inside a cell."""
    values = list(chain(*body))
    spans: list[Span] = []
    last_is_whole = True
    for start, end in _inked_spans(header + values):
        is_named = not header or any(start <= word.start < end for word in header)
        is_filled = any(start <= word.start < end for word in values)
        is_adjacent = bool(spans) and start - spans[-1][1] == 1
        if is_adjacent and not (is_named and is_filled and last_is_whole):
            spans[-1] = (spans[-1][0], end)
            last_is_whole = True
        else:
            spans.append((start, end))
            last_is_whole = is_filled
    return spans


def _is_table(body: list[list[_Word]], spans: list[Span]) -> bool:
    rows = [_cells(words, spans) for words in body]
    joins_numbers = any(" " in cell and all(map(is_number, cell.split())) for cell in chain(*rows))
    return len(spans) > 1 and not joins_numbers and bool(np.mean([all(row) for row in rows]) > _COMPLETE_SHARE)


def _cells(words: list[_Word], spans: list[Span]) -> list[str]:
    """A word belongs to the column that it overlaps most, or lies nearest to."""
    cells: list[list[str]] = [[] for _ in spans]
    for start, end, text in words:
        overlaps = [min(end, right) - max(start, left) for left, right in spans]
        cells[overlaps.index(max(overlaps))].append(text)
    return [" ".join(cell) for cell in cells]
