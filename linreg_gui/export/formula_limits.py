"""Excel's limits on a formula. It refuses a pasted formula beyond them, and calls a workbook with one damaged."""

import re

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.export.guard import EXPORT_WORKBOOK

FORMULA_TOO_LONG = NoticeKind(
    "formula_too_long",
    Severity.REFUSAL,
    later("This model has too many terms for one Excel formula. Export the workbook, which has a Predict sheet."),
    lambda _: [EXPORT_WORKBOOK],
)

LONGEST_FORMULA, LONGEST_TEXT = 8192, 255
MOST_ARGUMENTS, MOST_NESTED_FUNCTIONS = 255, 64
_TEXT = re.compile(r'"((?:[^"]|"")*)"')
_PUNCTUATION = re.compile(r"\w?\(|[),;]")


def excel_length(text: str) -> int:
    """Excel counts a character beyond Unicode's first plane as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def checked(formula: str, separator: str = ",") -> str:
    """Every formula that leaves Linreg passes through here. `separator` stands between its arguments."""
    if excel_length(formula) > LONGEST_FORMULA or _has_long_text(formula) or _has_large_call(formula, separator):
        raise Refusal(FORMULA_TOO_LONG())
    return formula


def _has_long_text(formula: str) -> bool:
    return any(excel_length(text.replace('""', '"')) > LONGEST_TEXT for text in _TEXT.findall(formula))


def _has_large_call(formula: str, separator: str) -> bool:
    """One that has too many arguments, or lies too deep in others."""
    # For each open bracket: how many functions it lies in, its own too, and its arguments so far.
    depths, arguments = [0], [1]
    for sign in _PUNCTUATION.findall(_TEXT.sub("", formula)):
        if sign.endswith("("):
            depths.append(depths[-1] if sign == "(" else depths[-1] + 1)
            arguments.append(1)
        elif sign == ")":
            del depths[-1], arguments[-1]
        elif sign == separator:
            arguments[-1] += 1
        if depths[-1] > MOST_NESTED_FUNCTIONS or arguments[-1] > MOST_ARGUMENTS:
            return True
    return False
