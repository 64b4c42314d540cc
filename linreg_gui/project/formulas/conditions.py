"""The formulas that ticking values or giving a range stand for."""

import math
from collections.abc import Sequence
from functools import reduce

from linreg_gui.base import numerals
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.formulas.parsing import quoted, reference

_MOST_ARGUMENTS = 250


def one_of(column: Column, levels: Sequence[str], ticked: Sequence[bool]) -> str:
    """By whichever are fewer: the values to keep, or those to drop. A tick after the levels' is for the blanks."""
    if all(ticked):
        return ""
    value = reference(column.name)
    kept = [level for level, is_ticked in zip(levels, ticked, strict=False) if is_ticked]
    dropped = [level for level, is_ticked in zip(levels, ticked, strict=False) if not is_ticked]
    if 2 * len(kept) <= len(levels):
        condition = joined_by("OR", [f"{value}={quoted(level)}" for level in kept]) or "FALSE"
    else:
        condition = joined_by("AND", [f"{value}<>{quoted(level)}" for level in dropped]) or f"NOT(ISBLANK({value}))"
    keeps_blanks = any(ticked[len(levels) :])
    return f"IF(ISBLANK({value}), TRUE, {condition})" if keeps_blanks else condition


def by_column(condition: Expression) -> dict[int | None, Expression]:
    """The parts that must all hold, under the one column that each is about, or else under None."""
    parts, waiting = dict[int | None, list[Expression]](), [condition]
    while waiting:
        if isinstance(part := waiting.pop(0), Call) and part.name == "AND" and len(part.keys) > 1:
            waiting[:0] = part.arguments
        else:
            parts.setdefault(part.keys[0] if len(part.keys) == 1 else None, []).append(part)
    return {key: reduce(lambda first, second: Call("AND", (first, second)), tests) for key, tests in parts.items()}


def within(column: Column, low: float, high: float) -> str:
    """NaN leaves that side open."""

    def written(value: float) -> str:
        if column.kind == Kind.DATE:
            return "DATE(" + ", ".join(str(int(part)) for part in date_text(value)[:10].split("-")) + ")"
        return numerals.plain(value)

    cell = reference(column.name)
    has_times = column.kind == Kind.DATE and bool((column.cells.numbers[:1000] % 1 > 0).any())
    sides = [(cell, ">=", low), (f"INT({cell})" if has_times else cell, "<=", high)]
    return joined_by("AND", [f"{name}{sign}{written(value)}" for name, sign, value in sides if not math.isnan(value)])


def joined_by(function: str, tests: Sequence[str]) -> str:
    tests = [test for test in tests if test]
    if len(tests) > _MOST_ARGUMENTS:
        tests = [joined_by(function, tests[:_MOST_ARGUMENTS]), joined_by(function, tests[_MOST_ARGUMENTS:])]
    return f"{function}({', '.join(tests)})" if len(tests) > 1 else "".join(tests)
