"""Cells among live ones: a formula with the value that it now has, and a value that must not outlive its inputs."""

from typing import Any

from linreg_gui.base import numerals
from linreg_gui.export.formula_limits import LONGEST_TEXT, checked
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.listing import Value, is_absent

# A letter may count as two.
_LETTERS_IN_A_TEXT = LONGEST_TEXT // 2


def write_formula(sheet: Any, row: int, column: int, formula: str, stored: Value, style: Any) -> None:
    """The stored value is for viewers that don't calculate."""
    if not isinstance(stored, str):
        stored = "" if is_absent(stored) else float(stored)
    sheet.write_formula(row, column, checked(formula), style, stored)


def literal(value: Value) -> str:
    if isinstance(value, str):
        pieces = [value[at : at + _LETTERS_IN_A_TEXT] for at in range(0, len(value), _LETTERS_IN_A_TEXT)]
        return "&".join(map(quoted, pieces or [""]))
    return '""' if is_absent(value) else numerals.plain(float(value))


def while_unchanged(is_unchanged: str, value: Value) -> str:
    """For what no formula can work out again."""
    return f'IF({is_unchanged},{literal(value)},"")'
