"""How a formula gets Linreg's value out of a cell of the user's own sheet.

Excel holds 1:30 as 0.0625, 202301 as a number and "30 m2" as text. Each way of reading is tried on every cell of
the column, and a cell that Excel may read otherwise rules the formula out.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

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
from linreg_gui.data.reading.source import SourceKind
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
_DIGITS_DATE = re.compile(r"[0-9]{6}|[0-9]{8}")
_LOOKS_NUMERIC = re.compile(r"[-/.0-9]*[0-9]")
_TAKEN_FOR_A_DATE = re.compile(r"(?:0?[1-9]|1[0-2])[-/][0-9]{1,2}|[0-3]?[0-9][-/](?:0?[1-9]|1[0-2])")


class _DateSpelling(IntEnum):
    """A date of digits alone is known by their number."""

    AS_EXCEL_READS = 0
    YEAR_MONTH = 6
    YEAR_MONTH_DAY = 8


def argument_separator() -> str:
    return ";" if numerals.marks.decimal == "," else ","


def call(function: str, *arguments: str) -> str:
    return f"{function}({argument_separator().join(arguments)})"


class SheetColumn:
    """`counted` marks the rows that hold data."""

    def __init__(self, column: Column, address: str, source: SourceKind, counted: Mask) -> None:
        if column.place and column.place.is_merged:
            raise Refusal(FORMULA_MERGED(column=column.name))
        self._column, self._address = column, address
        self._source, self._counted = source, counted
        self._levels: dict[str, list[str]] = {}
        if column.kind == Kind.TEXT:
            self._levels, self.value = self._level_tests(), address
        elif column.kind == Kind.DATE:
            self.value = self._date()
        elif isinstance(column.unit, Clock):
            self.value = self._hours()
        else:
            self.value = self._number()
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

    def _check_text(self, text: str, ours: float, excels: float) -> None:
        if excels != ours and not (math.isnan(excels) and math.isnan(ours)):
            raise self._differs(text)

    def _hours(self) -> str:
        """Excel holds a time as a part of a day."""
        for text, ours in self._texts():
            self._check_text(text, ours, read_number(text)[0] if _CLOCK.fullmatch(text) else _amount(text) * 24)
        place = self._column.place
        if not (place and place.is_edited):
            self._check_bare_numbers(self._column.cells.numbers != 0)
        return f"(VALUE({self._address})*24)"

    def _number(self) -> str:
        form, numbers = self._column.format, self._column.cells.numbers
        # Excel reads a percent sign by itself.
        unit = "" if self._column.unit == PERCENT else form.unit
        is_plain = not form.unit
        for text, ours in self._texts():
            self._check_text(text, ours, _amount(text.replace(unit, "").strip(" ")))
            if not math.isnan(ours) and (self._source == SourceKind.WORKBOOK or not _is_plain(text)):
                is_plain = False
        if self._source == SourceKind.TEXT_FILE and form.decimal != numerals.marks.decimal:
            self._check_bare_numbers(numbers != np.rint(numbers))
        if unit:
            return call("VALUE", call("SUBSTITUTE", self._address, self._literal(unit), '""'))
        return self._address if is_plain else f"VALUE({self._address})"

    def _date(self) -> str:
        day = f"VALUE({self._address})"
        spelling = self._date_spelling()
        if spelling == _DateSpelling.YEAR_MONTH_DAY:
            day = call("DATE", f"INT({day}/10000)", call("MOD", f"INT({day}/100)", "100"), call("MOD", day, "100"))
        elif spelling == _DateSpelling.YEAR_MONTH:
            day = call("DATE", f"INT({day}/100)", call("MOD", day, "100"), "1")
        return f"({day}-{call('DATE', '2000', '1', '1')}+{_KNOWN_DAY})"

    def _date_spelling(self) -> _DateSpelling:
        """One formula can read only one."""
        examples: dict[_DateSpelling, str] = {}
        for text, ours in self._texts():
            if math.isnan(ours) and not _LOOKS_NUMERIC.fullmatch(text):
                continue
            if _DIGITS_DATE.fullmatch(text) and not math.isnan(ours):
                examples[_DateSpelling(len(text))] = text
            elif ours >= FIRST_EXCEL_DAY and self._is_excel_date(text):
                examples[_DateSpelling.AS_EXCEL_READS] = text
            else:
                raise self._differs(text)
        if len(examples) > 1:
            raise self._differs(examples[max(examples)])
        return next(iter(examples), _DateSpelling.AS_EXCEL_READS)

    def _is_excel_date(self, text: str) -> bool:
        if self._source == SourceKind.PASTED and not self._column.format.doubt and not np.isnan(read_date(text)).all():
            # It is how a date cell was shown. Without its day, the cell may hold any day of the month.
            return len(re.findall(r"\d+|[A-Za-z]{3,}", text)) > 2
        local = _JAPANESE_DATE if language() == "ja" else _NAMED_MONTH
        return bool(_YEAR_FIRST.fullmatch(text) or local.fullmatch(text))

    def _level_tests(self) -> dict[str, list[str]]:
        """A level is any of the spellings that were merged into it, and the number that Excel may hold for it."""
        cells, levels = self._column.cells, all_levels(self._column)
        rows = np.flatnonzero(self._counted & (levels.of_rows >= 0))
        spelled = np.where(cells.has_text, cells.all_codes, -1 - levels.of_rows)
        level_of_test: dict[str, str] = {}
        for row in rows[np.unique(spelled[rows], return_index=True)[1]].tolist():
            level, text = levels.names[levels.of_rows[row]], re.sub(" +", " ", cells.text(row)).strip(" ")
            for test in self._spelling_tests(text, cells.numbers[row]):
                if level_of_test.setdefault(test, level) != level:
                    raise self._differs(text or level)
        tests_of_level = defaultdict(list)
        for test, level in level_of_test.items():
            tests_of_level[level].append(test)
        return tests_of_level

    def _spelling_tests(self, text: str, number: float) -> list[str]:
        """`number` is that of a cell without text."""
        stays_text = self._source == SourceKind.WORKBOOK and bool(text)
        is_time_or_date = _CLOCK.fullmatch(text) or _YEAR_FIRST.fullmatch(text)
        if is_time_or_date or (not stays_text and _TAKEN_FOR_A_DATE.fullmatch(text)):
            raise self._differs(text)
        tests = []
        if text:
            tests.append(call("EXACT", f"LOWER(TRIM({self._address}))", self._lowered(text)))
            number = _amount(text)
        if not stays_text and not math.isnan(number):
            tests.append(f"{self._address}={numerals.full(number)}")
        return tests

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
    if not _AMOUNT.fullmatch(text):
        return math.nan
    with_point, with_comma = read_number(text)[:2]
    return float(with_comma if numerals.marks.decimal == "," else with_point)


def _is_plain(text: str) -> bool:
    return not text.strip("0123456789-+eE" + numerals.marks.decimal)
