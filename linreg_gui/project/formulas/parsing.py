"""From typed text to an expression, with a mistake pointed out in plain words."""

import math
import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial
from typing import Any

from linreg_gui.base import numerals
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.days import date_text
from linreg_gui.data.names import find_columns
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.table import Table
from linreg_gui.data.typed_values import typed_value
from linreg_gui.data.words import narrowed
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import BLANK, Call, Constant
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import FUNCTIONS, LAGS, OPERATIONS
from linreg_gui.project.expressions.values import Type

LONGEST_FORMULA, DEEPEST_FORMULA = 8000, 64
_GRAMMAR = r"""
?start: "="? comparison
?comparison: joined | comparison COMPARE joined -> binary
?joined: sum | joined JOIN sum -> binary
?sum: product | sum (PLUS | MINUS) product -> binary
?product: power | product TIMES power -> binary
?power: share | power RAISE share -> binary
?share: signed | share "%" -> percent
?signed: atom | MINUS signed -> negative | PLUS signed -> positive
?atom: NUMBER | TEXT | COLUMN | WORD | WORD "(" [comparison (("," | ";") comparison)*] ")" -> call | "(" comparison ")"
COMPARE: "<>" | "<=" | ">=" | "<" | ">" | "="
JOIN: "&"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/"
RAISE: "^"
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?/
TEXT: /"([^"]|"")*"/
COLUMN: /\[([^\]]|\]\])*\]/
WORD: /[^\W\d]\w*/
%ignore /\s+/
"""
_VERBATIM = re.compile(r"""("(?:[^"]|"")*"|\[(?:[^\]]|\]\])*\])""")
_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_LOOKALIKES = str.maketrans("×÷“”［］", '*/""[]')


def _mistake(code: str, words: str) -> NoticeKind:
    return NoticeKind(code, Severity.REFUSAL, words)


FORMULA_SYNTAX = _mistake(
    "formula_syntax",
    later("The formula can't be read at character {place}, “{text}”. Write a column as [Price], and a text in quotes."),
)
FORMULA_UNFINISHED = _mistake(
    "formula_unfinished", later("The formula ends too soon. A value or a closing bracket is missing.")
)
FORMULA_LIMIT = _mistake(
    "formula_limit",
    later(
        "A formula may have {length} characters, and {depth} operations inside or after one another. Split it over "
        "several columns."
    ),
)
FORMULA_COLUMN = _mistake(
    "formula_unknown_column",
    later("The formula names “{text}”, which is no column. The nearest are: {columns}. A text needs quotes."),
)
FORMULA_FUNCTION = _mistake(
    "formula_unknown_function", later("A formula has no function {text}. The nearest are: {functions}.")
)
FORMULA_ARGUMENTS = _mistake(
    "formula_arguments", later("In a formula, {text} takes from {least} to {most} values, not {given}.")
)
FORMULA_TYPE = _mistake("formula_type", later("The formula calculates with “{text}”, which is text and not a number."))
FORMULA_LAG = _mistake(
    "formula_lag_steps", later("In a formula, the second value of LAG is a whole number of rows, such as 1.")
)


def parse_formula(text: str, table: Table) -> Expression:
    """A refusal's parameter `place` counts characters from 1."""
    from lark import UnexpectedInput

    if len(text) > LONGEST_FORMULA:
        raise Refusal(FORMULA_LIMIT(length=LONGEST_FORMULA, depth=DEEPEST_FORMULA))
    # An input method gives full-width signs, but names and texts stay as typed.
    parts = _VERBATIM.split(text if re.search(r'["\[]', text) else text.translate(_LOOKALIKES))
    text = "".join(
        part if at % 2 else narrowed(f"|{part}|")[1:-1].translate(_LOOKALIKES) for at, part in enumerate(parts)
    )
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        place = error.pos_in_stream
        if place is None or place < 0 or getattr(getattr(error, "token", None), "type", "") == "$END":
            raise Refusal(FORMULA_UNFINISHED(place=len(text))) from None
        raise Refusal(FORMULA_SYNTAX(place=place + 1, text=text[place : place + 12])) from None
    expression = _node(tree, table, 0)
    type_of(expression, table)
    return expression


def formula_text(expression: Expression, table: Table) -> str:
    return expression.text({key: reference(table.names[key]) for key in expression.keys})


def reference(name: str) -> str:
    return "[" + name.replace("]", "]]") + "]"


def quoted(text: str) -> str:
    return Constant(text, Type.TEXT).text({})


def type_of(node: Expression, table: Table) -> Type:
    """Refuses arithmetic on text."""
    if isinstance(node, Constant):
        return node.type
    if not isinstance(node, Call):
        return Type(table.column(node.keys[0]).kind.value)
    types = [type_of(argument, table) for argument in node.arguments]
    for place in _numeric_places(node, types):
        if types[place] == Type.TEXT:
            raise Refusal(FORMULA_TYPE(text=formula_text(node.arguments[place], table)[:40]))
    return OPERATIONS[node.name].result or _type_of_values(node, types)


def _numeric_places(call: Call, types: list[Type]) -> range:
    """Those of the arguments that must not be text."""
    if call.name == "IF":
        return range(1)
    if call.name in ("LEFT", "RIGHT"):
        return range(1, len(types))
    orders_text_and_number = call.name in ("<", "<=", ">", ">=") and types.count(Type.TEXT) == 1
    if OPERATIONS[call.name].takes_text and not orders_text_and_number:
        return range(0)
    return range(len(types))


def _type_of_values(call: Call, types: list[Type]) -> Type:
    """For an operation whose result has the type of what it is given."""
    given = [kind for kind, argument in zip(types, call.arguments, strict=True) if argument != BLANK]
    if call.name in LAGS:
        given = given[:1]
    elif call.name == "IF":
        given = given[1:]
    if call.name in ("+", "-"):
        return Type.DATE if given.count(Type.DATE) == 1 else Type.NUMBER
    if not given or Type.TEXT in given:
        return Type.TEXT
    return Type.DATE if set(given) == {Type.DATE} else Type.NUMBER


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", maybe_placeholders=False)


def _node(tree: Any, table: Table, depth: int) -> Expression:
    if depth > DEEPEST_FORMULA:
        raise Refusal(FORMULA_LIMIT(length=LONGEST_FORMULA, depth=DEEPEST_FORMULA))
    if isinstance(tree, str):
        return _leaf(tree, table)
    children, inner = tree.children, partial(_node, table=table, depth=depth + 1)
    if tree.data == "binary":
        return _binary(str(children[1]), inner(children[0]), inner(children[2]), table)
    if tree.data == "positive":
        return inner(children[-1])
    if tree.data != "call":
        return Call("%" if tree.data == "percent" else "negative", (inner(children[-1]),))
    name, place = children[0].upper(), children[0].start_pos + 1
    if name not in FUNCTIONS:
        raise Refusal(FORMULA_FUNCTION(text=name[:40], place=place, functions=get_close_matches(name, FUNCTIONS, 3, 0)))
    arguments, counts = tuple(map(inner, children[1:])), FUNCTIONS[name].counts
    if len(arguments) not in counts:
        raise Refusal(FORMULA_ARGUMENTS(text=name, least=counts[0], most=counts[-1], given=len(arguments), place=place))
    if name in LAGS and (arguments[1].keys or not re.fullmatch(r"-?\d{1,7}", arguments[1].text({}))):
        raise Refusal(FORMULA_LAG(place=place))
    return Call(name, arguments)


def _binary(sign: str, first: Expression, second: Expression, table: Table) -> Expression:
    """A comparison with "" asks for a blank, and a text beside a date or a column of numbers is such a value."""
    if sign in ("=", "<>") and second == BLANK:
        return Call("ISBLANK", (first,)) if sign == "=" else Call("NOT", (Call("ISBLANK", (first,)),))
    if isinstance(second, Constant) and second.type == Type.TEXT and sign != "&" and type_of(first, table) == Type.DATE:
        if len(days := {day for day in read_date(second.written) if not math.isnan(day)}) != 1:
            raise Refusal(FORMULA_TYPE(text=second.written))
        second = Call("DATE", tuple(Constant(str(int(part))) for part in date_text(days.pop())[:10].split("-")))
    elif sign in _COMPARISONS:
        first, second = _as_cell_of(second, first, table), _as_cell_of(first, second, table)
    return Call(sign, (first, second))


def _as_cell_of(column: Expression, node: Expression, table: Table) -> Expression:
    """A text such as "○" or "500 g", as the number that it is in that column."""
    if not (isinstance(column, Variable) and isinstance(node, Constant) and node.type == Type.TEXT):
        return node
    value = typed_value(table.column(column.key), node.written)
    if type_of(column, table) != Type.NUMBER or math.isnan(value):
        return node
    number = Constant(numerals.plain(abs(value)))
    return Call("negative", (number,)) if value < 0 else number


def _leaf(token: Any, table: Table) -> Expression:
    if token.type == "NUMBER":
        if math.isinf(float(token)):
            raise Refusal(FORMULA_SYNTAX(place=token.start_pos + 1, text=str(token)[:12]))
        return Constant(str(token))
    if token.type == "TEXT":
        return Constant(token[1:-1].replace('""', '"'), Type.TEXT)
    if token.upper() in ("TRUE", "FALSE"):
        return Constant(token.upper(), Type.TRUTH)
    name = token[1:-1].replace("]]", "]") if token.type == "COLUMN" else str(token)
    with suppress(Refusal):
        return Variable(find_columns(table, [name])[0].key)
    nearest = get_close_matches(name[:60], list(table.names.values())[:500], 3, 0)
    raise Refusal(FORMULA_COLUMN(text=name[:40], place=token.start_pos + 1, columns=nearest))
