"""Column names from one or more header rows."""

import re
from collections import Counter
from dataclasses import dataclass

from linreg_gui.data.parsing.symbols import ANY_CURRENCY, COUNTERS, CURRENCY_SIGNS
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import folded, tidy

_UNIT = re.compile(
    rf"[(\[].*[)\]]|in .*|[a-z0-9 ]{{0,4}}[%°/={CURRENCY_SIGNS}][a-z0-9 ]{{0,4}}|[kcmµ]?(m|g|l|s|w|wh|pa)[23]?"
    rf"|h|min|t|-|units?|years?|days?|[千万百億]*((?i:{ANY_CURRENCY})|[{COUNTERS}歳年日度分秒])"
)
_CODE = re.compile(
    r"[A-Z]{1,4}[-_]?\d{2,}\w*|\d+[a-z]|\{.*\}|(?i:int|float|double|string|text|numeric|date|char|varchar)\w{0,2}"
)
# The first cell of a row that describes the columns says what it tells about them.
_ABOUT = re.compile(
    r"(.* )?(units?|description|sensor( type)?|station|site|source|method|instrument|format|data ?type|label|einheit|"
    r"beschreibung)"
    r"|単位|説明|観測所|地点|出典|項目コード"
)
# These label such rows too, but may as well name a first column.
_DETAIL = re.compile(
    r"(.* )?(code|id|frequency|start|end|updated?|notes?|quelle)|出所|資料|.*コード|期種|頻度|収録.*期|最終更新日|備考"
)
_NAMES = re.compile(
    r"(.* )?(name|title)|series|variable|indicator|parameter|item|bezeichnung|.*名称?|系列|変数|指標|項目"
)
_CORNER = re.compile(r"\s*[\\＼／]\s*|\s+/\s+")
_PREAMBLE = re.compile(r"^[#%]|[:：]|単位")
# Cells that are longer than this on average describe their columns, and don't name them.
_LONGEST_NAMES = 45


@dataclass(frozen=True)
class Header:
    row: int | None
    """The place in the grid of the row that names the columns."""
    names: list[str]
    captions: list[str]
    """What the header's other rows say about each column."""


def read_header(grid: Grid, places: list[int]) -> Header:
    """From these rows of the grid, of which there may be none.

    A name stays as it is, so that a row of units or groups above or below changes nothing. Only a name that is
    blank or repeated takes the other rows' words.
    """
    if not places:
        return Header(None, [""] * len(grid.columns), [""] * len(grid.columns))
    rows = [[tidy(cells.written(place)) for cells in grid.columns] for place in places]
    main = _naming_row(rows)
    _spread_merged_cells(rows)
    repeats = Counter(folded(name) for name in rows[main])
    names, captions = [], []
    for parts in zip(*rows, strict=True):
        name, words = parts[main], list(dict.fromkeys(filter(None, parts)))
        stands_alone = name and repeats[folded(name)] == 1
        names.append(name if stands_alone else " ".join(words))
        captions.append(" · ".join(word for word in words if word != name) if stands_alone else "")
    return Header(places[main], names, captions)


def corner_names(name: str) -> list[str]:
    """A grid's corner cell may name both of its axes."""
    return [part for part in _CORNER.split(name) if part]


def is_diagonal_corner(name: str) -> bool:
    """A backslash stands for the line that divides the cell. A slash may as well mean "or" or "per"."""
    return len(corner_names(name)) == 2 and any(mark in name for mark in "\\＼")


def labels_a_header_row(text: str) -> bool:
    """As Name, Unit and Source do in the first column."""
    label = _label(text)
    return bool(_ABOUT.fullmatch(label) or _DETAIL.fullmatch(label) or _NAMES.fullmatch(label))


def _label(text: str) -> str:
    return folded(text).rstrip(": ")


def _naming_row(rows: list[list[str]]) -> int:
    """Where the rows are labelled, it is the one that is labelled as the name."""
    places = list(range(len(rows)))
    first_used = next((column for column in zip(*rows, strict=True) if any(column)), ())
    labels = [_label(text) for text in first_used]
    if sum(map(labels_a_header_row, labels)) > 1:
        most_distinct = max(len(set(row) - {""}) for row in rows)
        telling = [place for place in places if len(set(rows[place]) - {""}) == most_distinct]
        places = [place for place in telling if _NAMES.fullmatch(labels[place])] or places
    return max(places, key=lambda place: _naming_power(rows[place], place, len(rows)))


def _spread_merged_cells(rows: list[list[str]]) -> None:
    """A merged cell holds its text in its first column only.

    One with nothing under it may just be a name that stands higher than the next, and goes only to repeated names.
    """
    for place in reversed(range(len(rows) - 1)):
        upper, lower = rows[place], rows[place + 1]
        if is_units(lower):
            continue
        repeats, heads_a_group = Counter(lower), False
        for position in range(len(upper)):
            if upper[position]:
                heads_a_group = any(row[position] for row in rows[place + 1 :])
            elif position and lower[position] and (heads_a_group or repeats[lower[position]] > 1):
                upper[position] = upper[position - 1]


def is_units(row: list[str]) -> bool:
    filled = [folded(text) for text in row if text]
    return 2 * sum(bool(_UNIT.fullmatch(text)) for text in filled) >= len(filled)


def _naming_power(row: list[str], place: int, count: int) -> tuple[bool, bool, int, int, bool, int]:
    """Between equals: of two rows the second holds units, and of more the first ones are a preamble."""
    filled = [text for text in row if text]
    is_preamble = any(_PREAMBLE.search(text) for text in filled)
    is_codes = 2 * sum(bool(_CODE.fullmatch(text)) for text in filled) > len(filled)
    is_about = bool(_ABOUT.fullmatch(folded(row[0]))) or sum(map(len, filled)) > _LONGEST_NAMES * len(filled)
    is_names = not (is_codes or is_about) and 2 * len(filled) > len(row)
    return (
        not (place and is_units(row)),
        is_names,
        len(set(filled)),
        len(filled),
        not is_preamble,
        place if count > 2 else -place,
    )
