"""What Excel's Analysis ToolPak has written into a sheet. Most of it is known by its arithmetic, in any language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells, blank_cells
from linreg_gui.data.parsing.numbers import NumberReadings, is_number
from linreg_gui.data.reading.notices import Dismiss, undoable
from linreg_gui.data.reading.ranges import column_letters
from linreg_gui.data.reading.source import Grid, ReadOptions
from linreg_gui.data.words import folded

EXCEL_OUTPUT = NoticeKind(
    "excel_output",
    Severity.WARNING,
    later("The cells {ranges} hold the results of an analysis, such as Excel writes, and were not read as data."),
    undoable("excel_output"),
)
ONLY_OUTPUT = NoticeKind(
    "only_output",
    Severity.QUESTION,
    later("These are the results of an analysis, not rows of data. Open the sheet or file that they were made from."),
    lambda _: [Dismiss("only_output")],
)

# Output is sought at both ends of a sheet, and around its first blank rows.
_END_ROWS, _SEARCHED_GAPS, _ROWS_AROUND_GAP, _SEARCHED_COLUMNS = 100, 12, 20, 100
_FEWEST_DATA_ROWS = 3
# A sheet that was saved as text has only the digits that were on show.
_ROUNDING, _ARITHMETIC_NOISE = 0.02, 1e-12
# In a regression, the rows from its title to its ANOVA, from there to the intercept, and before the residuals.
_TITLE_TO_ANOVA, _ANOVA_TO_INTERCEPT, _ROWS_BEFORE_RESIDUALS = 11, 5, 3
_REGRESSION_WIDTH, _ANOVA_WIDTH, _TEST_WIDTH = 9, 7, 3
# Its descriptive statistics: the most rows from the mean to the range, and after the count.
_MEAN_TO_RANGE, _OPTIONAL_STATISTICS = 8, 3
_ROUNDED_PLACES = 4
_TEST_TITLE = re.compile(r"[tzf]-(test|検定)(:| two-sample| :).*")
_ANOVA_TITLE = re.compile(r"(anova|分散分析) ?: ?(single factor|two-factor|一元配置|繰り返しの).*")
_SOURCE_OF_VARIATION, _TOTAL = ("source of variation", "変動要因"), ("total", "合計")
_LONGEST_ANOVA = 300


@dataclass(frozen=True)
class _Area:
    """Places in the grid, with both ends."""

    top: int
    left: int
    bottom: int
    right: int

    def address(self, grid: Grid) -> str:
        right, bottom = min(self.right, len(grid.columns) - 1), min(self.bottom, grid.height - 1)
        first, last = (column_letters(grid.first_column + position) for position in (self.left, right))
        return f"{first}{grid.first_row + self.top}:{last}{grid.first_row + bottom}"


def without_excel_output(grid: Grid, options: ReadOptions) -> tuple[Grid, list[Notice]]:
    """A sheet that holds nothing else stays as it is, and the user is told."""
    if {EXCEL_OUTPUT.code, ONLY_OUTPUT.code} & set(options.declined) or not grid.height:
        return grid, []
    if not len(rows := _searched_rows(grid)):
        return grid, []
    sheet = _Sheet(grid, rows)
    with np.errstate(all="ignore"):
        areas = [*_regressions(sheet), *_descriptives(sheet), *_matrices(sheet), *_titled_tests(sheet)]
    if not areas:
        return grid, []
    columns = list(grid.columns)
    for area in areas:
        blanked = np.arange(area.top, min(area.bottom + 1, grid.height))
        for position in range(area.left, min(area.right + 1, len(columns))):
            columns[position] = columns[position].replaced(blanked, blank_cells(1)).without_unused_texts()
    if max(np.count_nonzero(cells.filled) for cells in columns) < _FEWEST_DATA_ROWS:
        return grid, [ONLY_OUTPUT()]
    grid.columns[:] = columns
    return grid, [EXCEL_OUTPUT(ranges=[area.address(grid) for area in areas[:MOST_CITED]])]


def _searched_rows(grid: Grid) -> Rows:
    """None of a long table whose ends have no empty cell, since output as Excel writes it has some."""
    columns, height = grid.columns[:_SEARCHED_COLUMNS], grid.height
    ends = slice(_END_ROWS), slice(max(height - _END_ROWS, 0), height)
    if height > _END_ROWS and all(cells.take(end).filled.all() for cells in columns for end in ends):
        return np.empty(0, dtype=np.intp)
    is_used = np.zeros(height, dtype=bool)
    for cells in columns:
        is_used |= cells.filled
        if is_used.all():
            break
    spans = [np.arange(*end.indices(height)) for end in ends]
    for gap in np.flatnonzero(~is_used)[:_SEARCHED_GAPS].tolist():
        spans.append(np.arange(max(gap - _ROWS_AROUND_GAP, 0), min(gap + _ROWS_AROUND_GAP, height)))
    return np.unique(np.concatenate(spans))


def _numbers_in(cells: Cells) -> Array:
    readings = NumberReadings.of(cells.texts)
    by_text = readings.comma if readings.proven_mark(cells.text_counts()) == "," else readings.point
    return np.where(cells.has_text, np.append(by_text, np.nan)[cells.all_codes], cells.numbers)


class _Sheet:
    """The searched rows as arrays, and any cell of the grid by its place."""

    def __init__(self, grid: Grid, rows: Rows) -> None:
        self._grid, self.rows = grid, rows
        parts = [cells.take(rows).without_unused_texts() for cells in grid.columns[:_SEARCHED_COLUMNS]]
        self.numbers = np.column_stack([_numbers_in(part) for part in parts])
        self.is_word = np.column_stack([part.has_text for part in parts]) & np.isnan(self.numbers)

    def beside(self, down: int, right: int) -> Array:
        """For each cell, the number that stands this far from it."""
        padded = np.pad(self.numbers, ((0, down), (0, right)), constant_values=np.nan)
        return padded[down:, right:]

    def text(self, row: int, position: int) -> str:
        is_inside = 0 <= row < self._grid.height and 0 <= position < len(self._grid.columns)
        return self._grid.columns[position].written(row) if is_inside else ""

    def is_title(self, row: int, position: int) -> bool:
        return bool(self.text(row, position)) and not self.text(row, position + 1)

    def last_filled(self, row: int, position: int) -> int:
        """Of the cells that follow this one downwards without a gap."""
        while self.text(row + 1, position):
            row += 1
        return row


def _agree(first: Array, second: Array | float) -> Mask:
    return np.asarray(np.abs(first - second) <= _ROUNDING * np.abs(first) + _ARITHMETIC_NOISE)


def _regressions(sheet: _Sheet) -> Iterator[_Area]:
    """By the ANOVA: degrees of freedom and sums of squares that add up, their mean squares, and the ratio of those."""
    freedom, squares = ([sheet.beside(down, right) for down in range(3)] for right in (1, 2))
    means = [sheet.beside(down, 3) for down in range(2)]
    adds_up = (freedom[0] + freedom[1] == freedom[2]) & _agree(squares[2], squares[0] + squares[1])
    divides = _agree(means[0], squares[0] / freedom[0]) & _agree(means[1], squares[1] / freedom[1])
    has_ratio = _agree(sheet.beside(0, 4), means[0] / means[1]) & np.isnan(sheet.beside(1, 4))
    for place, left in np.argwhere(sheet.is_word & adds_up & divides & has_ratio).tolist():
        if not sheet.is_word[place - 1, left + 1 : left + 5].all():
            continue
        row = int(sheet.rows[place])
        top = row - _TITLE_TO_ANOVA if sheet.is_title(row - _TITLE_TO_ANOVA, left) else max(row - 1, 0)
        bottom = row + 2
        if not sheet.text(row + _ANOVA_TO_INTERCEPT - 1, left) and sheet.text(row + _ANOVA_TO_INTERCEPT, left):
            bottom = sheet.last_filled(row + _ANOVA_TO_INTERCEPT, left)
        residuals_title = bottom + _ROWS_BEFORE_RESIDUALS + 1
        if sheet.is_title(residuals_title, left) and not sheet.text(residuals_title + 1, left):
            bottom = sheet.last_filled(residuals_title + 1, left)
        yield _Area(top, left, bottom, left + _REGRESSION_WIDTH - 1)


def _descriptives(sheet: _Sheet) -> Iterator[_Area]:
    """They end in the range, the minimum, the maximum, the sum and the count, under a mean and a variance."""
    spread, least, most, total, count = (sheet.beside(down, 0) for down in range(5))
    is_count = (count >= 2) & (count == np.rint(count))
    for place, position in np.argwhere(is_count & (spread > 0) & _agree(spread, most - least)).tolist():
        first = max(place - _MEAN_TO_RANGE, 0)
        mean_place = _place_of_mean(
            sheet.numbers[first:place, position], total[place, position], count[place, position]
        )
        if mean_place is None:
            continue
        places = slice(first + mean_place, place + 5)
        rows, worded = sheet.rows[places].tolist(), np.flatnonzero(sheet.is_word[places, :position].all(axis=0))
        has_labels = len(worded) and len({sheet.text(row, worded[-1]) for row in rows}) == len(rows)
        error = sheet.numbers[places.start + 1, position]
        # Rounded figures may agree by chance, and need the empty cell above them too.
        if has_labels and (round(error, _ROUNDED_PLACES) != error or not sheet.text(rows[0] - 1, position)):
            yield _descriptives_area(sheet, rows[0], rows[-1], int(worded[-1]), position)


def _place_of_mean(figures: Array, total: float, count: float) -> int | None:
    """It is followed by its standard error, and further down by the standard deviation and the variance."""
    variances = figures[1:][_agree(figures[1:], figures[:-1] ** 2) & (figures[1:] > 0)]
    for place in np.flatnonzero(_agree(figures[:-1], total / count)).tolist():
        error = figures[place + 1]
        # Small whole numbers agree by chance.
        if error % 1 and _agree(variances, count * error**2).any():
            return int(place)
    return None


def _descriptives_area(sheet: _Sheet, mean_row: int, count_row: int, left: int, right: int) -> _Area:
    """With the variable's name above, and the largest, the smallest and the confidence level below."""
    title_row = [sheet.text(mean_row - 2, position) for position in range(left, right + 1)]
    is_title = sheet.is_title(mean_row - 2, left) or not any(map(is_number, title_row))
    has_title = is_title and not sheet.text(mean_row - 1, right)
    bottom = sheet.last_filled(count_row, right)
    top = max(mean_row - 2, 0) if has_title else mean_row
    return _Area(top, left, bottom if bottom - count_row <= _OPTIONAL_STATISTICS else count_row, right)


def _matrices(sheet: _Sheet) -> Iterator[_Area]:
    """The same names across and down, around correlations or covariances."""
    is_named = np.zeros_like(sheet.is_word)
    is_named[:-1, :-1] = sheet.is_word[:-1, 1:] & sheet.is_word[1:, :-1]
    for place, left in np.argwhere(is_named & (sheet.beside(1, 1) > 0)).tolist():
        row, size = int(sheet.rows[place]), 0
        while (name := sheet.text(row, left + size + 1)) and name == sheet.text(row + size + 1, left):
            size += 1
        matrix = sheet.numbers[place + 1 : place + 1 + size, left + 1 : left + 1 + size]
        searched = min(matrix.shape)
        if searched >= 2 and _is_correlation_or_covariance(matrix[:searched, :searched], sheet.text(row, left)):
            yield _Area(row, left, row + size, left + size)


def _is_correlation_or_covariance(matrix: Array, corner: str) -> bool:
    """Flows between places and counts by cohort are data. Excel leaves the corner and the upper half empty."""
    diagonal, lower = np.diag(matrix), np.tril_indices(len(matrix), -1)
    below, above = matrix[lower], matrix.T[lower]
    correlations = below / np.sqrt(np.outer(diagonal, diagonal))[lower]
    if not (np.abs(correlations) <= 1 + _ROUNDING).all():
        return False
    is_half = np.isnan(above).all()
    if _agree(diagonal, 1).all():
        return bool(is_half or _agree(below, above).all())
    return bool(is_half and not corner and (diagonal % 1).any())


def _titled_tests(sheet: _Sheet) -> Iterator[_Area]:
    """The t, z and F tests and the analyses of variance, by their titles in English and Japanese."""
    stands_alone = sheet.is_word & np.isnan(sheet.beside(0, 1)) & np.isnan(sheet.beside(1, 0))
    stands_alone[:-1] &= ~sheet.is_word[1:]
    for place, left in np.argwhere(stands_alone).tolist():
        row = int(sheet.rows[place])
        title = folded(sheet.text(row, left))
        if _TEST_TITLE.fullmatch(title):
            yield _Area(row, left, sheet.last_filled(row + 2, left), left + _TEST_WIDTH - 1)
        elif _ANOVA_TITLE.fullmatch(title):
            labels = [folded(sheet.text(row + down, left)) for down in range(_LONGEST_ANOVA)]
            sources = next((down for down, label in enumerate(labels) if label in _SOURCE_OF_VARIATION), len(labels))
            if totals := [down for down in range(sources, len(labels)) if labels[down] in _TOTAL]:
                yield _Area(row, left, row + totals[0], left + _ANOVA_WIDTH - 1)
