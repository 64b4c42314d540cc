"""How a formula gets Linreg's value out of a cell of the user's own sheet.

Excel holds 1:30 as 0.0625, 202301 as a number and "30 m2" as text. Each way of reading is tried on every cell of
the column, and a cell that Excel may read otherwise rules the formula out.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import language
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.parsing.numbers import read_number
from linreg_gui.data.table import Column, Place
from linreg_gui.data.units import PERCENT
from linreg_gui.data.units.times import Clock
from linreg_gui.export.formula_limits import LONGEST_TEXT, excel_length
from linreg_gui.export.guard import EXPORT_WORKBOOK
from linreg_gui.export.row_formulas import level_number
from linreg_gui.export.sheets import FIRST_EXCEL_DAY

FORMULA_TEXT_TOO_LONG = NoticeKind(
    "formula_text_too_long",
    Severity.REFUSAL,
    later(
        "A category of {column} is longer than the {limit} characters that an Excel formula can compare. Export the "
        "workbook, which has a Predict sheet."
    ),
    lambda _: [EXPORT_WORKBOOK],
)
FORMULA_MERGED = NoticeKind(
    "formula_merged",
    Severity.REFUSAL,
    later(
        "{column} has merged cells in your sheet, which a formula would find empty. Export the workbook, which has a "
        "Predict sheet."
    ),
    lambda _: [EXPORT_WORKBOOK],
)
FORMULA_CELL_DIFFERS = NoticeKind(
    "formula_cell_differs",
    Severity.REFUSAL,
    later(
        "Excel may not read “{text}” in {column} as Linreg does, so a formula could give wrong predictions. Export the "
        "workbook, which has a Predict sheet."
    ),
    lambda _: [EXPORT_WORKBOOK],
)


# Counting from a known day holds in workbooks whose dates begin in 1904 too.
_KNOWN_DAY = 36_526
_AMOUNT = re.compile(r"[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?%?|\([0-9.,]+\)")
_CLOCK = re.compile(r"[0-9]+:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?")
_YEAR_FIRST = re.compile(rf"[0-9]{{4}}([-/])[0-9]{{1,2}}(?:\1[0-9]{{1,2}}(?: {_CLOCK.pattern})?)?")
_NAMED_MONTH = re.compile(r"[0-9]{1,2}[- ][A-Za-z]{3,9}[- ][0-9]{4}|[A-Za-z]{3,9} (?:[0-9]{1,2}, )?[0-9]{4}")
_JAPANESE_DATE = re.compile(r"[0-9]{4}年[0-9]{1,2}月(?:[0-9]{1,2}日)?")
_TAKEN_FOR_A_DATE = re.compile(r"(?:0?[1-9]|1[0-2])[-/][0-9]{1,2}|[0-3]?[0-9][-/](?:0?[1-9]|1[0-2])")


class Medium(Enum):
    WORKBOOK = auto()
    TEXT_FILE = auto()
    """Excel reads each cell by the user's region as it opens the file."""
    PASTED = auto()


def argument_separator() -> str:
    return ";" if numerals.marks.decimal == "," else ","


def call(function: str, *arguments: str) -> str:
    return f"{function}({argument_separator().join(arguments)})"


class SheetColumn:
    """`counted` marks the rows that hold data."""

    def __init__(self, column: Column, address: str, medium: Medium, counted: Mask) -> None:
        if column.place and column.place.is_merged:
            raise Refusal(FORMULA_MERGED(column=column.name))
        self._column, self._address, self._medium, self._counted = column, address, medium, counted
        self._levels = self._level_tests() if column.kind == Kind.TEXT else {}
        self.value = (
            address if column.kind == Kind.TEXT else self._date() if column.kind == Kind.DATE else self._number()
        )
        is_bare_number = self.value == address and column.kind != Kind.TEXT
        self.is_filled = f"ISNUMBER({address})" if is_bare_number else f'({address}<>"")'

    def is_level(self, level: str) -> str:
        if tests := self._levels.get(level):
            return call("OR", *tests) if len(tests) > 1 else f"({tests[0]})"
        number = numerals.full(level_number(level, self._column.kind))
        return f"({self.value}={number})" if self.value == self._address else f"(ABS({self.value}-({number}))<1E-9)"

    def _texts(self) -> Iterator[tuple[str, float]]:
        """Each different text, with the number that Linreg read from it."""
        cells = self._column.cells
        rows = np.flatnonzero(cells.has_text & self._counted)
        for row in rows[np.sort(np.unique(cells.all_codes[rows], return_index=True)[1])].tolist():
            checkpoint()
            yield cells.text(row).strip(" "), float(cells.numbers[row])
        yield from ((text.strip(" "), math.nan) for text in (self._column.place or Place(0)).unread)

    def _differs(self, text: str) -> Refusal:
        return Refusal(FORMULA_CELL_DIFFERS(column=self._column.name, text=text[:40]))

    def _check_bare_numbers(self, differ: Mask) -> None:
        cells = self._column.cells
        if (rows := differ & cells.filled & ~cells.has_text & self._counted).any():
            raise self._differs(cells.written(int(rows.argmax())).replace(".", self._column.format.decimal))

    def _number(self) -> str:
        form, numbers = self._column.format, self._column.cells.numbers
        is_clock = isinstance(self._column.unit, Clock)
        unit = "" if is_clock or self._column.unit == PERCENT else form.unit
        is_plain, is_edited = not form.unit, bool(self._column.place and self._column.place.is_edited)
        for text, ours in self._texts():
            bare = text.replace(unit, "").strip(" ") if unit else text
            theirs = (
                read_number(bare)[0] if is_clock and _CLOCK.fullmatch(bare) else _amount(bare) * (24 if is_clock else 1)
            )
            if theirs != ours and not (math.isnan(theirs) and math.isnan(ours)):
                raise self._differs(text)
            is_plain &= math.isnan(ours) or (self._medium != Medium.WORKBOOK and _is_plain(text))
        if is_clock:
            self._check_bare_numbers((numbers != 0) & (not is_edited))
            return f"(VALUE({self._address})*24)"
        if self._medium == Medium.TEXT_FILE and form.decimal != numerals.marks.decimal:
            self._check_bare_numbers(numbers != np.rint(numbers))
        if unit:
            return call("VALUE", call("SUBSTITUTE", self._address, self._literal(unit), '""'))
        return self._address if is_plain else f"VALUE({self._address})"

    def _date(self) -> str:
        spellings: dict[int, str] = {}
        for text, ours in self._texts():
            if text.isascii() and text.isdecimal() and len(text) in (6, 8) and not math.isnan(ours):
                spellings[len(text)] = text
            elif math.isnan(ours) and not re.fullmatch(r"[-/.0-9]*[0-9]", text):
                continue
            elif ours >= FIRST_EXCEL_DAY and self._is_excel_date(text):
                spellings[0] = text
            else:
                raise self._differs(text)
        if len(spellings) > 1:
            raise self._differs(spellings[max(spellings)])
        day = f"VALUE({self._address})"
        if 8 in spellings:
            day = call("DATE", f"INT({day}/10000)", call("MOD", f"INT({day}/100)", "100"), call("MOD", day, "100"))
        elif 6 in spellings:
            day = call("DATE", f"INT({day}/100)", call("MOD", day, "100"), "1")
        return f"({day}-{call('DATE', '2000', '1', '1')}+{_KNOWN_DAY})"

    def _is_excel_date(self, text: str) -> bool:
        if self._medium == Medium.PASTED and not self._column.format.doubt and not np.isnan(read_date(text)).all():
            # It is how a date cell was shown. Without its day, the cell may hold any day of the month.
            return len(re.findall(r"\d+|[A-Za-z]{3,}", text)) > 2
        local = _JAPANESE_DATE if language() == "ja" else _NAMED_MONTH
        return bool(_YEAR_FIRST.fullmatch(text) or local.fullmatch(text))

    def _level_tests(self) -> dict[str, list[str]]:
        """A level is any of the spellings that were merged into it, and the number that Excel may hold for it."""
        cells, levels = self._column.cells, all_levels(self._column)
        rows = np.flatnonzero(self._counted & (levels.of_rows >= 0))
        spelled = np.where(cells.has_text, cells.all_codes, -1 - levels.of_rows)
        owners: dict[str, str] = {}
        for row in rows[np.unique(spelled[rows], return_index=True)[1]].tolist():
            level, text = levels.names[levels.of_rows[row]], re.sub(" +", " ", cells.text(row)).strip(" ")
            is_text_cell = self._medium == Medium.WORKBOOK and text
            if (
                _CLOCK.fullmatch(text)
                or _YEAR_FIRST.fullmatch(text)
                or (not is_text_cell and _TAKEN_FOR_A_DATE.fullmatch(text))
            ):
                raise self._differs(text)
            tests = [call("EXACT", f"LOWER(TRIM({self._address}))", self._lowered(text))] if text else []
            if not is_text_cell and not math.isnan(number := _amount(text) if text else cells.numbers[row]):
                tests.append(f"{self._address}={numerals.full(number)}")
            if any(owners.setdefault(test, level) != level for test in tests):
                raise self._differs(text or level)
        found = defaultdict(list)
        for test, level in owners.items():
            found[level].append(test)
        return found

    def _lowered(self, text: str) -> str:
        """Excel and Python agree on letter case only in ASCII."""
        has_other_letters = any(sign.lower() != sign for sign in text if not sign.isascii())
        return f"LOWER({self._literal(text)})" if has_other_letters else self._literal(text.lower())

    def _literal(self, text: str) -> str:
        if excel_length(text) > LONGEST_TEXT:
            raise Refusal(FORMULA_TEXT_TOO_LONG(column=self._column.name, limit=LONGEST_TEXT))
        # A tab or a line break would split the pasted formula over several cells.
        return re.sub(r"[\x00-\x1f]", lambda sign: f'"&CHAR({ord(sign[0])})&"', '"' + text.replace('"', '""') + '"')


def _amount(text: str) -> float:
    """The number that Excel reads in the user's region; NaN if it reads none."""
    return float(read_number(text)[numerals.marks.decimal == ","]) if _AMOUNT.fullmatch(text) else math.nan


def _is_plain(text: str) -> bool:
    return not text.strip("0123456789-+eE" + numerals.marks.decimal)
