"""The time of a table's series: a column, or the date that a year and a month or quarter make together."""

from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import JoinedColumn
from linreg_gui.data.roles.date_parts import DatePart
from linreg_gui.data.roles.places import calendar_columns
from linreg_gui.data.table import Column, Table
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import formula_text, parse_formula
from linreg_gui.project.spec import Spec
from linreg_gui.project.usual_columns import date_formula

_known_dates: WeakKeyDictionary[Table, JoinedColumn] = WeakKeyDictionary()


def series_time(table: Table, spec: Spec) -> Column | None:
    time, parts = spec.time_column(table), calendar_columns(table)
    if time is None or time is not parts.get(DatePart.YEAR) or any(part.key == spec.target for part in parts.values()):
        return time
    if table not in _known_dates:
        _known_dates[table] = _joined_date(table, parts)
    return _known_dates[table]


def _joined_date(table: Table, parts: dict[DatePart, Column]) -> JoinedColumn:
    formula = parse_formula(date_formula(parts, table), table)
    days = evaluated(formula, table)
    assert isinstance(days, np.ndarray)
    return JoinedColumn.of(list(parts.values()), Cells(days), Kind.DATE, formula_text(formula, table))
