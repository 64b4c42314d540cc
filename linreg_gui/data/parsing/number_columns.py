"""The decimal mark and the unit of a column of numbers."""

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.parsing.numbers import FAR_ABOVE, NumberReadings
from linreg_gui.data.parsing.symbols import currency_in, is_currency

_TEXTS_SEARCHED = 100
_POINT_CURRENCIES = ("¥", "£")


def with_odd_shares_as_text(cells: Cells) -> Cells:
    """A workbook's bare 0.05 among texts such as 6% is a share like them. Its bare 5 is no more so than a file's."""
    if not any("%" in text or "％" in text for text in cells.texts[:_TEXTS_SEARCHED]):
        return cells
    readings = NumberReadings.of(cells.texts)
    shares = np.abs(np.fmin(readings.point, readings.comma)[readings.has_unit("%")])
    if not len(shares):
        return cells
    # Ten times is halfway, in ratio, to a hundred times.
    is_odd = np.abs(cells.numbers) > max(10 * np.nanmedian(shares), 1)
    return cells.spelled_out(is_odd) if np.count_nonzero(is_odd) <= len(cells.text_rows) else cells


class NumberColumn:
    def __init__(self, cells: Cells, counts: Rows) -> None:
        """`counts` says how many of the rows that are judged hold each text."""
        self.cells, self.counts = cells, counts
        self.readings = NumberReadings.of(cells.texts)
        self.proven_mark = self.readings.proven_mark(counts)

    def format(self, habits: Habits, file_mark: str | None) -> ColumnFormat:
        unit = self._unit()
        mark, two_way = habits.decimal or self.proven_mark or file_mark, self.readings.two_way(self.counts)
        if mark or not len(two_way):
            is_settled = len(two_way) and (habits.decimal or not self.proven_mark)
            return ColumnFormat(
                Kind.NUMBER, mark or habits.locale_decimal, unit, settled=Kind.NUMBER if is_settled else None
            )
        example = self.cells.texts[two_way[0]].strip()
        has_point = "," not in example
        if (
            (habits.separator == "," and has_point)
            or habits.is_japanese
            or (is_currency(unit) and currency_in(unit) in _POINT_CURRENCIES)
        ):
            return ColumnFormat(Kind.NUMBER, ".", unit, settled=Kind.NUMBER)
        # Semicolons separate where the comma is taken by the decimals.
        mark = {",": ".", ";": "." if has_point else ","}.get(habits.separator, habits.locale_decimal)
        if (np.abs(self.readings.point[self.readings.point == self.readings.comma]) >= 100).any():
            # Beside a plain 950, the mark in 1.150 is for thousands.
            mark = "," if has_point else "."
        return ColumnFormat(Kind.NUMBER, mark, unit, doubt=example)

    def _unit(self) -> str:
        """One $5 gives a column its currency, but 75000円 beside 7 and 8 does not."""
        cells, readings = self.cells, self.readings
        stored = int(np.count_nonzero(cells.filled)) - len(cells.text_rows)
        unit = readings.shared_unit(self.counts, stored)
        is_bare, has_unit = (readings.has_unit(symbol) & (self.counts > 0) for symbol in ("", unit))
        if not is_currency(unit) or self.counts[has_unit].sum() >= stored + self.counts[is_bare].sum():
            return unit
        sizes = np.abs(np.fmax(readings.point, readings.comma))
        largest_bare = np.fmax.reduce(np.append(sizes[is_bare], np.abs(cells.numbers[~cells.has_text])))
        return "" if np.nanmin(sizes[has_unit]) > FAR_ABOVE * largest_bare > 0 else unit
