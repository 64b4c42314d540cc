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
    own, keeps = reference(column.name), 2 * sum(ticked[: len(levels)]) <= len(levels)
    tests = [
        f"{own}{'=' if keeps else '<>'}{quoted(name)}"
        for name, flag in zip(levels, ticked, strict=False)
        if flag == keeps
    ]
    condition = joined_by("OR" if keeps else "AND", tests) or ("FALSE" if keeps else f"NOT(ISBLANK({own}))")
    return f"IF(ISBLANK({own}), TRUE, {condition})" if any(ticked[len(levels) :]) else condition


def by_column(condition: Expression) -> dict[int | None, Expression]:
    """The parts that must all hold, under the one column that each is about, or else under None."""
    parts, waiting = dict[int | None, list[Expression]](), [condition]
    while waiting:
        if isinstance(one := waiting.pop(0), Call) and one.name == "AND" and len(one.keys) > 1:
            waiting[:0] = one.arguments
        else:
            parts.setdefault(one.keys[0] if len(one.keys) == 1 else None, []).append(one)
    return {key: reduce(lambda first, second: Call("AND", (first, second)), own) for key, own in parts.items()}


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
