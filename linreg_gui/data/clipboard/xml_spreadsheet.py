"""Excel's XML Spreadsheet flavour, which holds every digit where the text holds only those on display."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from xml.etree import ElementTree

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.days import clock_text
from linreg_gui.data.limits import check_size

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_TIME_ZERO, _FIRST_DATE = datetime(1899, 12, 31), datetime(1900, 3, 1)


@dataclass
class XmlCells:
    rows: list[list[str | float]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def xml_cells(xml: bytes) -> XmlCells | None:
    """None if it can't be understood."""
    try:
        return _parsed(xml.partition(b"\0")[0])
    except (ElementTree.ParseError, ValueError, ArithmeticError):
        return None


def _parsed(xml: bytes) -> XmlCells | None:
    reader = _SheetReader()
    for _, node in ElementTree.iterparse(io.BytesIO(xml)):
        if node.tag == _SS + "Style":
            reader.add_style(node)
        elif node.tag == _SS + "Column":
            reader.add_column(node)
        elif node.tag == _SS + "Row":
            checkpoint()
            reader.add_row(node)
            node.clear()
        elif node.tag == _SS + "Table":
            return reader.finish(node)
    return None


class _SheetReader:
    def __init__(self) -> None:
        self._cells, self._next_column = XmlCells(), 0
        self._percent_styles: set[str | None] = set()
        self._column_styles: dict[int, str | None] = {}

    def add_style(self, node: ElementTree.Element) -> None:
        if any(_is_percent(part.get(_SS + "Format", "")) for part in node.iter(_SS + "NumberFormat")):
            self._percent_styles.add(node.get(_SS + "ID"))

    def add_column(self, node: ElementTree.Element) -> None:
        span = _span(node, self._next_column)
        check_size(0, span.stop)
        self._next_column = span.stop
        self._column_styles |= dict.fromkeys(span, node.get(_SS + "StyleID"))
        if node.get(_SS + "Hidden") == "1":
            self._cells.hidden_columns.update(span)

    def add_row(self, node: ElementTree.Element) -> None:
        rows, row = self._cells.rows, list[str | float]()
        span = _span(node, len(rows))
        for at, cell in _placed_cells(node):
            style = cell.get(_SS + "StyleID") or node.get(_SS + "StyleID") or self._column_styles.get(at)
            row += [""] * (at - len(row))
            row.append(_value(cell, style in self._percent_styles))
        check_size(span.stop, len(row))
        rows += [[]] * (span.start - len(rows))
        rows += [row] * len(span)
        if node.get(_SS + "Hidden") == "1":
            self._cells.hidden_rows.update(span)

    def finish(self, table: ElementTree.Element) -> XmlCells | None:
        """Empty rows and cells at the end are not written, but were copied too."""
        rows = self._cells.rows
        height = max(len(rows), int(table.get(_SS + "ExpandedRowCount", 0)))
        width = max([1, int(table.get(_SS + "ExpandedColumnCount", 0)), *map(len, rows)])
        check_size(height, width)
        rows += [[]] * (height - len(rows))
        self._cells.rows = [row + [""] * (width - len(row)) for row in rows]
        return self._cells if height else None


def _is_percent(number_format: str) -> bool:
    return number_format == "Percent" or number_format.partition(";")[0].endswith(("0%", "#%"))


def _span(node: ElementTree.Element, expected: int, extent: str = "Span") -> range:
    start = max(int(node.get(_SS + "Index", 0)) - 1, expected)
    return range(start, start + 1 + int(node.get(_SS + extent, 0)))


def _placed_cells(row: ElementTree.Element) -> Iterator[tuple[int, ElementTree.Element]]:
    expected = 0
    for cell in row.iterfind(_SS + "Cell"):
        span = _span(cell, expected, "MergeAcross")
        check_size(0, expected := span.stop)
        yield span.start, cell


def _value(cell: ElementTree.Element, is_percent: bool) -> str | float:
    if (data := cell.find(_SS + "Data")) is None:
        return ""
    kind, text = data.get(_SS + "Type"), "".join(data.itertext())
    if kind == "Boolean":
        return "TRUE" if text == "1" else "FALSE"
    if kind == "DateTime":
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
        if moment >= _FIRST_DATE:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        return clock_text(max(moment - _TIME_ZERO, timedelta()))
    if kind != "Number" or not math.isfinite(number := float(text)):
        return text
    if not is_percent:
        return number
    digits = f"{Decimal(repr(number)).scaleb(2):f}"
    if len(digits.partition(".")[2]) == 3:
        # With exactly three decimals it could be read as thousands.
        digits += "0"
    return digits + "%"
