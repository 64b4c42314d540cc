"""Exported workbooks, recalculated by Calc, against the app. Calc is slow to start, so it gets them all at once."""

import math
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from linreg_gui.base.i18n import tr
from linreg_gui.export.live_intervals import has_live_interval
from tests.calc import converted_together
from tests.ui.random_use.comparing.fresh import figures_at

_STORED_RESULT = re.compile(rb"(?<=</f>)<v>[^<]*</v>")
# The rows and columns of B3, B4 and C4 on the Predict sheet.
_PREDICTION_CELLS = (2, 1), (3, 1), (3, 2)
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class _Exported:
    path: Path
    sheet: str
    """The name of the Predict sheet, in the language of the export."""
    figures: list[float]
    """The prediction and its interval."""
    scale: float
    """Of the target, beside which a figure near zero is judged."""


class Workbooks:
    def __init__(self, folder):
        self._folder, self._waiting = folder, []

    def expect(self, path, fresh, point):
        if not math.isfinite(figures_at(fresh.exact, point)[0]):
            # The sheet then opens with values that give a prediction.
            point = fresh.sample.typical_point
        value, low, high, *_ = figures_at(fresh.fitted, point)
        figures = [value, low, high] if has_live_interval(fresh.fitted.recipe) else [value]
        self._waiting.append(_Exported(path, tr("Predict"), figures, float(abs(fresh.sample.actual).max())))

    def recalculate(self):
        """Returns how many figures were compared."""
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return 0
        emptied = self._folder / "emptied"
        emptied.mkdir(exist_ok=True)
        paths = converted_together([_without_results(book.path, emptied / book.path.name) for book in waiting])
        count, faults = 0, []
        for book, path in zip(waiting, paths, strict=True):
            try:
                count += _compare(book, _sheets_of(path))
            except AssertionError as fault:
                faults.append(fault)
        # All of them, since a long run takes minutes to get here again.
        if faults:
            raise ExceptionGroup("Workbooks that differ from the app", faults)
        return count


def _without_results(path, copy):
    """So that whatever comes back was calculated by Calc."""
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, _STORED_RESULT.sub(b"", source.read(name)))
    return copy


def _sheets_of(path):
    """By name, the cells that hold something, by row and column."""
    with CalamineWorkbook.from_path(path) as book:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    grids = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    return {
        name: {(row, column): cell for row, cells in enumerate(grid) for column, cell in enumerate(cells) if cell != ""}
        for name, grid in grids.items()
    }


def _compare(book, recalculated):
    """Beside each formula the app stores its own result, so this covers the live answers of the report too."""
    stored = _sheets_of(book.path)
    count = 0
    for place, figure in zip(_PREDICTION_CELLS, book.figures, strict=False):
        cell = recalculated[book.sheet].get(place)
        if not math.isfinite(figure):
            assert cell is None, (book.path, place)
        elif isinstance(stored[book.sheet].get(place, 0.0), float):
            assert cell == _near(figure, book), (book.path, place)
            count += 1
    for name, cells in stored.items():
        for place, figure in cells.items():
            if isinstance(figure, float) and (cell := recalculated[name].get(place)) != figure:
                assert cell == _near(figure, book), (book.path, name, place)
    return count


def _near(figure, book):
    return pytest.approx(figure, rel=_TOLERANCE, abs=_TOLERANCE * book.scale)
