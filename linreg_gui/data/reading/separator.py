"""What stands between the cells of a text file."""

import re
from collections import Counter

from linreg_gui.data.reading.text_file import SPACES, records

# The later a sign stands here, the likelier it is to be part of a cell.
_SEPARATORS = "\t;,|，"
_SAMPLED_LINES, _SAMPLED_LETTERS = 60, 1000
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\n?', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_OTHER_THAN_COMMA = re.compile(r"[;\t|]")
_SIGNS_AROUND_NUMBER = r"[^\w,;\t|]*"
# A whole cell between those, such as 1,5 or $1,200.50.
_NUMBER_WITH_COMMA = re.compile(
    rf"(?<![^;\t|]){_SIGNS_AROUND_NUMBER}(?:\d[\d. ]*,\d+|\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?)"
    rf"{_SIGNS_AROUND_NUMBER}(?![^;\t|])"
)
_COMMA_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d]), (?=[^\W\d])")
REGULAR_SHARE = 0.5
"""A separator that splits fewer of the lines alike than this doesn't make a table of them."""


def detect_separator(lines: list[str]) -> str:
    """One character, or SPACES."""
    if lines and (declared := _DECLARATION.fullmatch(lines[0])):
        return declared[1]
    lines = [line for line in lines if line.strip()][:_SAMPLED_LINES]
    separator = _separating_sign("\n".join(map(_without_inner_signs, lines)))
    return SPACES if _is_spaced(lines, separator) else separator


def regularity(lines: list[str], separator: str) -> float:
    """The share of lines that split into the same number of fields, two or more."""
    together = list(records(lines, separator))
    # An unclosed quote would swallow the rest of the sample.
    line_by_line = [record for line in lines for record in records([line], separator)]
    shares = []
    for rows in (together, line_by_line):
        widths = Counter(len(row) for row in rows if len(row) > 1)
        shares.append(max(widths.values(), default=0) / max(len(rows), len(lines) / 3, 1))
    return max(shares)


def _without_inner_signs(line: str) -> str:
    """The detector favours whatever gives the most columns, so it must not see the signs in "a;b", 1,5 or Lee, K."""
    line = _QUOTED.sub("text", line)[:_SAMPLED_LETTERS].rstrip("\n")
    if not _OTHER_THAN_COMMA.search(line):
        return line
    line = _NUMBER_WITH_COMMA.sub("0", line)
    as_prose = _COMMA_BETWEEN_WORDS.sub(" ", line)
    # Where some commas separate, those between words do too.
    return line if "," in as_prose else as_prose


def _separating_sign(sample: str) -> str:
    signs = [sign for sign in _SEPARATORS if sign in sample] or [","]
    # With nothing to choose, its import is spared: that takes a third as long as all of a small `linreg fit`.
    if len(signs) == 1:
        return signs[0]
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=signs)
    return dialect.delimiter if dialect and dialect.delimiter else signs[0]


def _is_spaced(lines: list[str], separator: str) -> bool:
    """Aligned columns may hold a stray tab or decimal commas, but then the header doesn't split at those."""
    by_separator, by_spaces = regularity(lines, separator), regularity(lines, SPACES)
    return by_separator < by_spaces == 1 or by_separator < REGULAR_SHARE < by_spaces
