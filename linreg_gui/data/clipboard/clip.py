"""What was on the clipboard, as rows of cells or as a table of its own."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.notices import NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import mixed_cells
from linreg_gui.data.clipboard.tabbed import tabbed_rows, well_quoted
from linreg_gui.data.clipboard.xml_spreadsheet import xml_cells
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.parsing.numbers import is_number, read_number
from linreg_gui.data.reading.assemble import assemble
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.reading.separator import detect_separator
from linreg_gui.data.reading.source import Grid, Reading, ReadOptions
from linreg_gui.data.reading.text_file import SPACES, records

NOTHING_TO_PASTE = NoticeKind(
    "nothing_to_paste", Severity.REFUSAL, later("The clipboard holds no cells. Copy a table in your spreadsheet first.")
)


_SAMPLED_LETTERS, _SAMPLED_LINES = 100_000, 60

Block = list[list[str | float]]


@dataclass(frozen=True, eq=False)
class Clip:
    text: str
    xml: bytes = b""
    from_spreadsheet: bool = False
    """Then only tabs separate its cells."""
    own_names: bool | None = None
    """Whether its first row is column names. Known only for what Linreg copied itself."""

    @cached_property
    def rows(self) -> Block:
        return self._exact_rows or tabbed_rows(self.text)

    @property
    def height(self) -> int:
        """Roughly, and without parsing."""
        return self.text.count("\n") + (not self.text.endswith("\n"))

    def as_table(self, options: ReadOptions) -> Reading:
        if options.separator in (None, "\t") and self._exact_rows:
            grid = Grid([mixed_cells(column) for column in zip_longest(*self._exact_rows, fillvalue="")])
            return assemble(grid, replace(options, separator="\t"), numerals.marks.decimal)
        if options.separator == "\t" or (not options.separator and self._is_tabbed()):
            return read_pasted(well_quoted(self.text), replace(options, separator="\t"))
        return read_pasted(self.text, options)

    def _is_tabbed(self) -> bool:
        if self.from_spreadsheet or "\t" in self.text:
            return True
        return _is_one_column(self.text[:_SAMPLED_LETTERS].splitlines()[:_SAMPLED_LINES])

    @cached_property
    def _exact_rows(self) -> Block:
        """The text shows which cells the user copied, as a filter may hide some; the XML gives their digits."""
        if not self.xml or (cells := xml_cells(self.xml)) is None:
            return []
        shown, rows = tabbed_rows(self.text), cells.rows
        if shown and len(shown) < len(rows):
            rows = [row for at, row in enumerate(rows) if at not in cells.hidden_rows]
        if shown and rows and max(map(len, shown)) < len(rows[0]):
            rows = [[cell for at, cell in enumerate(row) if at not in cells.hidden_columns] for row in rows]
        return rows if not shown or len(rows) in (len(shown), self.height) else []


def is_value(cell: str | float) -> bool:
    return not isinstance(cell, str) or is_number(cell) or not np.isnan(read_date(cell)).all()


def _is_one_column(lines: list[str]) -> bool:
    """Commas and spaces stand inside values and names too, so they separate only where the result is a table."""
    lines = [line for line in lines if line.strip()]
    separator = detect_separator([line + "\n" for line in lines])
    rows = list(records(lines, separator))
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    full = [row for row in rows if len(row) == width]
    if width < 2:
        return True
    numeric = sum(2 * sum(map(is_value, column)) >= len(full) for column in zip(*full, strict=True))
    has_names = numeric > 0 and sum(map(is_value, full[0])) < numeric
    if 2 * sum(map(_is_local_value, lines[1:])) > len(lines) - 1:
        # "Price, yen" over 1,200: the comma in a name has a space after it.
        is_prose = ", " in lines[0] and all(re.search(r",\d{3}", line) for line in lines[1:] if "," in line)
        return is_prose or not has_names
    is_spaced = separator == SPACES or all(line.count(separator) == line.count(separator + " ") for line in lines)
    return is_spaced and not has_names and numeric < 2


def _is_local_value(text: str) -> bool:
    """Where decimals take a point, 2104,399900 is two numbers."""
    if not is_number(text):
        return is_value(text)
    with_point, with_comma, _ = read_number(text)
    return not math.isnan(with_comma if numerals.marks.decimal == "," else with_point)
