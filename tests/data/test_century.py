"""The century of two-digit years follows from the column, and not from the day on which it is read."""

import pytest

from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Standing
from linreg_gui.data.reading.files import read_pasted


@pytest.mark.parametrize(
    ("name", "written", "years", "standing"),
    [
        ("Day", [1995, 2005, 2024], [1995, 2005, 2024], None),
        ("Day", [1972, 2024, 2024], [1972, 2024, 2024], None),
        ("Day", [2024, 2035, 2045], [2024, 2035, 2045], None),
        ("Day", [2031, 2032, 2033], [2031, 2032, 2033], None),
        ("Day", [1931, 1935, 1952, 1960], [1931, 1935, 1952, 1960], Standing.TAKEN),
        ("Day", [1945, 1948, 1970], [1945, 1948, 1970], Standing.TAKEN),
        ("Day", [1941, 1945, 1948], [2041, 2045, 2048], Standing.ASKED),
        ("Born", [1931, 1935, 1938], [1931, 1935, 1938], Standing.TAKEN),
        ("Born", range(1921, 1990, 4), range(1921, 1990, 4), Standing.TAKEN),
        ("Born", [*range(1940, 2021, 10)], range(1940, 2021, 10), Standing.TAKEN),
        ("Born", [2005, 2012, 2020], [2005, 2012, 2020], None),
    ],
)
def test_the_years_lie_together(name, written, years, standing):
    rows = "".join(f"3/25/{year % 100:02}\t{row}\n" for row, year in enumerate(written))
    column = read_pasted(f"{name}\tScore\n{rows}").table.columns[0]
    assert [int(date_text(day)[:4]) for day in column.cells.numbers] == list(years)
    assert next((guess.standing for guess in column.format.guesses), None) == standing
