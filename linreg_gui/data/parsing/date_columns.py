"""The order of day, month and year in a column of dates."""

import numpy as np

from linreg_gui.base import numerals, region
from linreg_gui.base.arrays import Rows
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.formats import ColumnFormat, DateOrder, Kind
from linreg_gui.data.parsing.dates import ORDERS, read_dates
from linreg_gui.data.parsing.habits import Habits

# The day numbers that a bare number among dates may be: 1927 to 2173.
FIRST_LIKELY_DAY, _LAST_LIKELY_DAY = 10_000, 100_000


def with_odd_days_as_text(cells: Cells, first_day: int) -> Cells:
    """A bare number among dates is Excel's day number if it can be; otherwise it is 20240105, or a slip."""
    odd = np.flatnonzero(((cells.numbers < first_day) | (cells.numbers > _LAST_LIKELY_DAY)) & ~cells.has_text)
    return cells.replaced(odd, text_cells(map(numerals.plain, cells.numbers[odd].tolist()))) if len(odd) else cells


class DateColumn:
    def __init__(self, cells: Cells, counts: Rows) -> None:
        """`counts` says how many of the rows that are judged hold each text."""
        self.cells, self.counts = cells, counts
        self.days = dict(zip(ORDERS, read_dates(cells.texts), strict=True))
        readable = {order: counts[~np.isnan(days)].sum() for order, days in self.days.items()}
        self.orders = [order for order in ORDERS if readable[order] == max(readable.values())]
        """Those in which the most cells can be read."""
        self.proven_order = self.orders[0] if len(self.orders) == 1 else None

    def format(self, habits: Habits, file_order: DateOrder | None) -> ColumnFormat:
        readings = np.array([self.days[order] for order in self.orders])
        two_way = np.flatnonzero((np.ptp(readings, axis=0) > 0) & (self.counts > 0))
        if file_order in self.orders or not len(two_way):
            order = file_order if file_order in self.orders else self.orders[0]
            return ColumnFormat(Kind.DATE, order=order, settled=Kind.DATE if len(two_way) else None)
        example = self.cells.texts[two_way[0]].strip()
        usual = self._usual_order(example, habits)

        def oddness(order: DateOrder) -> tuple[bool, bool, bool]:
            """Real dates lie close together, and monthly ones are not the first twelve days of each January."""
            days = np.unique(self.days[order][two_way])
            spans = [np.ptp(self.days[other][two_way]) for other in self.orders]
            is_monthly = len(days) > 12 and bool((np.diff(days) >= 28).all() and np.median(np.diff(days)) <= 31)
            return bool(np.ptp(days) > max(50 * min(spans), 400)), not is_monthly, order != usual

        order, *others = sorted(self.orders, key=oddness)
        for code in two_way.tolist():
            if self.days[order][code] != self.days[others[0]][code]:
                example = self.cells.texts[code].strip()
                break
        return ColumnFormat(Kind.DATE, order=order, other_order=others[0], doubt=example)

    def _usual_order(self, example: str, habits: Habits) -> DateOrder:
        """Only slashes are used in every order."""
        if habits.is_japanese:
            return DateOrder.YMD
        if "/" not in example or habits.separator == ";":
            return DateOrder.DMY
        local = DateOrder(region.date_order())
        return local if local in self.orders else DateOrder.MDY
