"""The unit that a column's cell formats show, in a workbook of any format."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from linreg_gui.data.parsing.symbols import CURRENCY_SIGNS

TOP_ROWS = 2_000
"""A column's unit is judged by the numbers in these first rows."""
# Not the $ that opens a locale, or a % that is only written.
_SIGN = re.compile(rf"[{CURRENCY_SIGNS.replace('$', '')}￥]|(?<!\[)\$|(?<=[0#])%")
# A word straight after the last digit. After a comma, or with signs between the digits, the number is shown scaled.
_WORD = re.compile(r"""[^"\\!;]*[0#?](?:\\? )?(?:" ?([^"\d%]{1,8}?) ?"|\\?([^\x00-\x7f]))(?:_.|\\? )*(?:;.*)?""")
# Excel knows these by their numbers, and doesn't store their codes.
_BUILT_IN_PERCENT = {9: "0%", 10: "0.00%"}


def unit_of(format_code: str) -> str:
    if sign := _SIGN.search(format_code):
        return sign[0].replace("￥", "¥")
    word = _WORD.fullmatch(format_code)
    return (word[1] or word[2]).strip() if word else ""


def style_units(format_numbers: Iterable[int], format_codes: Mapping[int, str]) -> dict[int, str]:
    """Of Excel's cell styles, each given by the number of its format, those that show a unit."""
    codes = {**_BUILT_IN_PERCENT, **format_codes}
    units = (unit_of(codes.get(number, "")) for number in format_numbers)
    return {style: unit for style, unit in enumerate(units) if unit}


def column_units(numbers: Iterable[tuple[int, str]]) -> dict[int, str]:
    """From the column and the unit of each cell that holds a number, what most of each column's show."""
    tallies: dict[int, Counter[str]] = defaultdict(Counter)
    for column, unit in numbers:
        tallies[column][unit] += 1
    return {column: tally.most_common(1)[0][0] for column, tally in tallies.items()}
