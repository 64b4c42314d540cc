"""The nodes of formulas and filters: a constant, and an operator or function with its arguments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.project.expressions.base import Expression, LevelNames, Names, SheetCells, Values, latex_text
from linreg_gui.project.expressions.operations import OPERATIONS
from linreg_gui.project.expressions.values import Computed, Texts, Type, as_texts

ARRIVAL = -1
"""The key under which a formula finds each row's place in the file; NaN for a row that is left out."""
_STRENGTH = {
    "=": 1,
    "<>": 1,
    "<": 1,
    "<=": 1,
    ">": 1,
    ">=": 1,
    "&": 2,
    "+": 3,
    "-": 3,
    "*": 4,
    "/": 4,
    "^": 5,
    "%": 6,
    "negative": 7,
}


class _Unbound(Expression):
    def bound(self, levels: LevelNames) -> Iterable[Expression]:
        return (self,)

    def latex(self, names: Names) -> str:
        return latex_text(self.text(names))


@dataclass(frozen=True)
class Constant(_Unbound):
    tag = "constant"
    written: str
    type: Type = Type.NUMBER

    @property
    def keys(self) -> tuple[int, ...]:
        return ()

    def evaluate(self, values: Values) -> Computed:
        if self.type == Type.TEXT:
            return Texts(np.zeros(1, dtype=np.intp), [self.written]).tidied()
        return np.array([float(self.written == "TRUE" if self.type == Type.TRUTH else self.written)])

    def text(self, names: Names, brackets: bool = False) -> str:
        return '"' + self.written.replace('"', '""') + '"' if self.type == Type.TEXT else self.written

    def excel(self, cells: SheetCells) -> str:
        return cells.number(float(self.written)) if self.type == Type.NUMBER else self.text({})


@dataclass(frozen=True)
class Call(_Unbound):
    tag = "call"
    name: str
    arguments: tuple[Expression, ...]

    def __post_init__(self) -> None:
        if len(self.arguments) not in OPERATIONS[self.name].counts:
            raise ValueError(f"{self.name} can't take {len(self.arguments)} arguments")

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(key for argument in self.arguments for key in argument.keys))

    def evaluate(self, values: Values) -> Computed:
        checkpoint()
        given: list[Computed] = [argument.evaluate(values) for argument in self.arguments]
        is_textual = self.name in _STRENGTH or self.name == "IF"
        for at in range(self.name == "IF", len(given) if is_textual else self.name in ("LEFT", "RIGHT")):
            if self.name in ("&", "LEFT", "RIGHT") or any(isinstance(one, Texts) for one in given[self.name == "IF" :]):
                given[at] = as_texts(given[at], Type.TRUTH if _is_truth(self.arguments[at]) else Type.NUMBER)
        if self.name == "IF" and isinstance(given[1], Texts) and len(given) == 2:
            given.append(as_texts(np.zeros(1), Type.TRUTH))
        if self.name == "IF" and (blank := Constant("", Type.TEXT)) in self.arguments[1:]:
            # IF(a, b, "") is how a spreadsheet leaves a number blank.
            others = [one.evaluate(values) for one in self.arguments[1:] if one != blank]
            if others and not isinstance(others[0], Texts):
                given[1:] = [np.full(1, np.nan) if one == blank else others[0] for one in self.arguments[1:]]
        with np.errstate(all="ignore"):
            result = OPERATIONS[self.name].apply(*given, **{"arrival": values[ARRIVAL]} if self.name == "LAG" else {})
        return result if isinstance(result, Texts) else np.where(np.isfinite(result), result + 0.0, np.nan)

    def text(self, names: Names, brackets: bool = False) -> str:
        return self._printed(
            [one.text(names) for one in self.arguments], lambda name, *parts: f"{name}({', '.join(parts)})"
        )

    def excel(self, cells: SheetCells) -> str:
        parts = [one.excel(cells) for one in self.arguments] + ["0"] * (
            self.name == "ROUND" and len(self.arguments) == 1
        )
        if self.name in ("<", "<=", ">", ">=", "=", "<>", "MIN", "MAX"):
            # Excel ranks TRUE above every number; here it is 1.
            parts = [f"(1*{part})" if _is_truth(one) else part for part, one in zip(parts, self.arguments, strict=True)]
        printed = self._printed(parts, cells.call)
        return f"({printed})" if self.name in _STRENGTH else printed

    def _printed(self, parts: list[str], call: Callable[..., str]) -> str:
        if self.name not in _STRENGTH:
            return call(self.name, *parts)
        for at, argument in enumerate(self.arguments):
            strength = _STRENGTH.get(argument.name, 9) if isinstance(argument, Call) else 9
            parts[at] = f"({parts[at]})" if strength < _STRENGTH[self.name] + at else parts[at]
        return (
            "-" + parts[0] if self.name == "negative" else parts[0] + "%" if self.name == "%" else self.name.join(parts)
        )


def _is_truth(node: Expression) -> bool:
    if isinstance(node, Call):
        return OPERATIONS[node.name].result == Type.TRUTH or (
            node.name == "IF" and all(map(_is_truth, node.arguments[1:]))
        )
    return isinstance(node, Constant) and node.type == Type.TRUTH


def has_lag(node: Expression) -> bool:
    return isinstance(node, Call) and (node.name == "LAG" or any(map(has_lag, node.arguments)))


def present_keys(node: Expression) -> set[int]:
    """The columns whose value in the same row it uses; not those that it only looks back on."""
    if not isinstance(node, Call):
        return set(node.keys)
    looks_back = node.name == "LAG" and isinstance(node.arguments[1], Constant) and float(node.arguments[1].written) > 0
    return set().union(*map(present_keys, node.arguments[2 * looks_back :]))
