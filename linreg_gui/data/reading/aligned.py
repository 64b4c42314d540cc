"""Text whose columns are lined up with spaces, so that a cell may be blank or hold spaces itself."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.parsing.numbers import is_number

_WORD = re.compile(r"\S+")
_RULER = re.compile(r"[-=_+| ]{5,}")


def _words(line: str) -> list[tuple[int, int, str]]:
    """Each with where it starts and ends on a screen, on which Japanese is twice as wide."""
    line = line.expandtabs().replace("\u3000", "  ")
    if line.isascii():
        return [(*found.span(), found[0]) for found in _WORD.finditer(line)]
    places = [0, *accumulate(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in line)]
    return [(places[found.start()], places[found.end()], found[0]) for found in _WORD.finditer(line)]


def aligned_columns(lines: Sequence[str]) -> tuple[int, list[tuple[int, int]]] | None:
    """The line where the table begins, and the span of each column. None unless splitting at spaces would go wrong."""
    rows = [(at, _words(line)) for at, line in enumerate(lines) if line.strip() and not _RULER.fullmatch(line.strip())]
    usual = np.median([len(words) for _, words in rows] or [0])
    first = next(
        (
            n
            for n, (_, words) in enumerate(rows)
            if len(words) >= usual - 1 and 2 * sum(is_number(w[2]) for w in words) >= usual - 1 > 0
        ),
        None,
    )
    if first is None or len(rows) - first < 3:
        return None
    body = [words for _, words in rows[first:] if any(is_number(word[2]) for word in words) and len(words) > 1]
    is_padded = sum("  " in line.strip() for line in lines) > len(body) / 2
    if len({len(words) for words in body}) == 1 and (len(rows[max(first - 1, 0)][1]) <= len(body[0]) or not is_padded):
        return None
    has_header = first > 0 and len(rows[first - 1][1]) > 1
    header = rows[first - 1][1] if has_header else []
    inked = np.zeros(max(words[-1][1] for words in (*body, header or body[0])) + 2, dtype=np.int8)
    for start, end, _ in chain(header, *body):
        inked[start + 1 : end + 1] = 1
    spans: list[tuple[int, int]] = []
    was_whole = True
    for start, end in np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist():
        is_named = not header or any(start <= word[0] < end for word in header)
        is_filled = any(start <= word[0] < end for words in body for word in words)
        # One space between a part with no name, or no values, and its neighbour lies inside a cell.
        joins = spans and start - spans[-1][1] == 1 and not (is_named and is_filled and was_whole)
        spans[len(spans) - bool(joins) :] = [(spans[-1][0] if joins else start, end)]
        was_whole = is_filled or bool(joins)
    cells = [_cells(words, spans) for words in body]
    is_sound = len(spans) > 1 and not any(
        " " in cell and all(map(is_number, cell.split())) for row in cells for cell in row
    )
    return (rows[first - has_header][0], spans) if is_sound and np.mean([all(row) for row in cells]) > 0.3 else None


def tabbed_lines(lines: Iterable[str], start: int, spans: list[tuple[int, int]]) -> Iterator[str]:
    for at, line in enumerate(lines):
        checkpoint()
        is_cells = at >= start and not _RULER.fullmatch(line.strip())
        yield ("\t".join(_cells(_words(line), spans)) if is_cells else " ".join(line.split()) * (at < start)) + "\n"


def _cells(words: list[tuple[int, int, str]], spans: list[tuple[int, int]]) -> list[str]:
    """A word belongs to the column that it overlaps most, or lies nearest to."""
    cells: list[list[str]] = [[] for _ in spans]
    for start, end, word in words:
        overlaps = [min(end, right) - max(start, left) for left, right in spans]
        cells[overlaps.index(max(overlaps))].append(word)
    return [" ".join(cell) for cell in cells]
