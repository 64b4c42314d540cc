"""A cell's address in a formula."""

from linreg_gui.data.reading.ranges import column_letters


def cell(row: int, column: int, sheet: str = "") -> str:
    address = f"${column_letters(column)}${row}"
    return f"{sheet}!{address}" if sheet else address
