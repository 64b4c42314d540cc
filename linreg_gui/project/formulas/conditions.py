"""The formulas that ticking values or giving a range stand for."""

import math
from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.project.formulas.parsing import quoted, reference

_MOST_ARGUMENTS = 250


def one_of(column: Column, levels: Sequence[str], ticked: Sequence[bool]) -> str:
    """By whichever are fewer: the values to keep, or those to drop."""
    if all(ticked):
        return ""
    keeps = 2 * sum(ticked) <= len(levels)
    tests = [
        f"{reference(column.name)}{'=' if keeps else '<>'}{quoted(name)}"
        for name, flag in zip(levels, ticked, strict=True)
        if flag == keeps
    ]
    return joined_by("OR" if keeps else "AND", tests) or "FALSE"


def within(column: Column, low: float, high: float) -> str:
    """NaN leaves that side open."""

    def written(value: float) -> str:
        if column.kind == Kind.DATE:
            return "DATE(" + ", ".join(str(int(part)) for part in date_text(value)[:10].split("-")) + ")"
        return numerals.plain(value)

    own = reference(column.name)
    has_times = column.kind == Kind.DATE and bool((column.cells.numbers[:1000] % 1 > 0).any())
    sides = [(own, ">=", low), (f"INT({own})" if has_times else own, "<=", high)]
    return joined_by("AND", [f"{name}{sign}{written(value)}" for name, sign, value in sides if not math.isnan(value)])


def joined_by(function: str, tests: Sequence[str]) -> str:
    tests = [test for test in tests if test]
    if len(tests) > _MOST_ARGUMENTS:
        tests = [joined_by(function, tests[:_MOST_ARGUMENTS]), joined_by(function, tests[_MOST_ARGUMENTS:])]
    return f"{function}({', '.join(tests)})" if len(tests) > 1 else "".join(tests)
