"""Working a formula backwards: a prediction of LN([Sales]) is one of Sales too."""

from collections.abc import Callable, Iterator

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.table import Table
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.expressions.column import Variable

_INVERSES: dict[str, tuple[Callable[..., Array], ...]] = {
    "+": (np.subtract, np.subtract),
    "-": (np.add, lambda result, first: first - result),
    "*": (np.divide, np.divide),
    "/": (np.multiply, lambda result, first: first / result),
    "negative": (np.negative,),
    "%": (lambda result: 100 * result,),
    "LN": (np.exp,),
    "LOG10": (lambda result: 10**result,),
    "EXP": (np.log,),
    "SQRT": (lambda result: np.where(result < 0, np.nan, result**2),),
}
"""For each argument: its value, from the result and the other argument."""


def implied_values(node: Expression, result: Array, values: Values, table: Table) -> Iterator[tuple[int, Array]]:
    """What each column must be for the formula to give this result, the others being as they are. NaN if it is open."""
    if np.isnan(result).all():
        return
    if isinstance(node, Variable):
        yield node.key, result
        if formula := table.column(node.key).formula:
            yield from implied_values(formula, result, values, table)
    elif isinstance(node, Call) and node.name in _INVERSES:
        given = [argument.evaluate(values) for argument in node.arguments]
        for at, inverse in enumerate(_INVERSES[node.name]):
            with np.errstate(all="ignore"):
                needed = inverse(result, *given[:at], *given[at + 1 :])
            needed = np.where(np.isnan(given[at]) & np.isfinite(needed), needed, np.nan)
            yield from implied_values(node.arguments[at], needed, values, table)
