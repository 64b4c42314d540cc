"""The nodes of formulas and filters: a constant, and an operator or function with its arguments."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.project.expressions.base import Expression, LevelNames, Names, SheetCells, Values, latex_text
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import LAGS, OPERATIONS
from linreg_gui.project.expressions.values import Computed, Texts, Type, as_texts, blanked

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


class TableValues(Mapping[int, Computed]):
    """Values that are rows of a table, which knows more about them than a form does."""

    @abstractmethod
    def earlier(self, lag: "Call") -> Computed:
        """LAG's first argument, in the rows that it looks back on."""

    @abstractmethod
    def blank_in_file(self, key: int) -> Mask:
        """The cells that have a value although the file has none."""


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


BLANK = Constant("", Type.TEXT)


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
        given = self._given(values)
        with np.errstate(all="ignore"):
            result = OPERATIONS[self.name].apply(*given)
        return result if isinstance(result, Texts) else np.where(np.isfinite(result), result + 0.0, np.nan)

    def _given(self, values: Values) -> list[Computed]:
        """The arguments as the operation takes them. Each is evaluated once."""
        if self.name in LAGS:
            assert isinstance(values, TableValues)
            return [values.earlier(self)]
        given: list[Computed] = [argument.evaluate(values) for argument in self.arguments]
        first = self.arguments[0]
        if self.name == "ISBLANK" and isinstance(first, Variable) and isinstance(values, TableValues):
            return [blanked(given[0], values.blank_in_file(first.key))]
        if self.name == "IF":
            return [given[0], *_branches(self.arguments[1:], given[1:])]
        if self.name in ("LEFT", "RIGHT"):
            return [_as_text(first, given[0]), *given[1:]]
        if self.name == "&" or (self.name in _STRENGTH and any(isinstance(value, Texts) for value in given)):
            return list(map(_as_text, self.arguments, given))
        return given

    def text(self, names: Names, brackets: bool = False) -> str:
        return self._printed(
            [argument.text(names) for argument in self.arguments], lambda name, *parts: f"{name}({', '.join(parts)})"
        )

    def excel(self, cells: SheetCells) -> str:
        parts = [argument.excel(cells) for argument in self.arguments]
        if self.name in ("<", "<=", ">", ">=", "=", "<>", "MIN", "MAX"):
            # Excel ranks TRUE above every number; here it is 1.
            parts = [
                f"(1*{part})" if _is_truth(argument) else part
                for part, argument in zip(parts, self.arguments, strict=True)
            ]
        if self.name == "ROUND" and len(parts) == 1:
            parts.append("0")
        printed = self._printed(parts, cells.call)
        return f"({printed})" if self.name in _STRENGTH else printed

    def _printed(self, parts: list[str], call: Callable[..., str]) -> str:
        if self.name not in _STRENGTH:
            return call(self.name, *parts)
        for place, argument in enumerate(self.arguments):
            # On the right, an operator of the same strength needs brackets too: a-(b-c).
            needed = _STRENGTH[self.name] + place
            if isinstance(argument, Call) and _STRENGTH.get(argument.name, needed) < needed:
                parts[place] = f"({parts[place]})"
        if self.name == "negative":
            return "-" + parts[0]
        if self.name == "%":
            return parts[0] + "%"
        return self.name.join(parts)


def _branches(nodes: tuple[Expression, ...], given: list[Computed]) -> list[Computed]:
    """Those of an IF, as both numbers or both texts."""
    others = [value for node, value in zip(nodes, given, strict=True) if node != BLANK]
    if others and not any(isinstance(value, Texts) for value in others):
        # IF(a, b, "") is how a spreadsheet leaves a number blank.
        return [np.full(1, np.nan) if node == BLANK else value for node, value in zip(nodes, given, strict=True)]
    texts = list(map(_as_text, nodes, given))
    return texts if len(texts) == 2 else [*texts, as_texts(np.zeros(1), Type.TRUTH)]


def _as_text(node: Expression, value: Computed) -> Texts:
    return value if isinstance(value, Texts) else as_texts(value, Type.TRUTH if _is_truth(node) else Type.NUMBER)


def _is_truth(node: Expression) -> bool:
    if isinstance(node, Call):
        return OPERATIONS[node.name].result == Type.TRUTH or (
            node.name == "IF" and all(map(_is_truth, node.arguments[1:]))
        )
    return isinstance(node, Constant) and node.type == Type.TRUTH


def calls_in(node: Expression | None, *names: str) -> Iterator[Call]:
    if isinstance(node, Call):
        if node.name in names:
            yield node
        for argument in node.arguments:
            yield from calls_in(argument, *names)


def with_calls_changed(node: Expression, change: Callable[[Call], Expression]) -> Expression:
    """The innermost first."""
    if not isinstance(node, Call):
        return node
    return change(Call(node.name, tuple(with_calls_changed(argument, change) for argument in node.arguments)))


def counting_rows(node: Expression) -> Expression:
    """With LAGROWS in place of LAG."""
    return with_calls_changed(node, lambda call: Call("LAGROWS", call.arguments) if call.name == "LAG" else call)


def has_lag(node: Expression | None) -> bool:
    return any(calls_in(node, *LAGS))


def present_keys(node: Expression) -> set[int]:
    """The columns whose value in the same row it uses; not those that it only looks back on."""
    if not isinstance(node, Call):
        return set(node.keys)
    looks_back = node.name in LAGS and isinstance(node.arguments[1], Constant) and float(node.arguments[1].written) > 0
    arguments = node.arguments[2:] if looks_back else node.arguments
    return set().union(*map(present_keys, arguments))
