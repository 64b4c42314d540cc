"""Column names: never blank, and never two alike."""

import re
from collections.abc import Iterable, Sequence

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded, tidy

UNKNOWN_COLUMN = NoticeKind(
    "unknown_column", Severity.REFUSAL, later("There is no column “{name}”. The columns are: {columns}.")
)


_STAND_IN = later("Column {number}")
_BRACKETS = re.compile(r"\s*[(\[【].*?[)\]】]")


def without_brackets(name: str) -> str:
    return _BRACKETS.sub("", name)


def stand_in_name(key: int) -> str:
    """What a column that came from no sheet is called in its source."""
    return _STAND_IN.format(number=key + 1)


def neutral_names(wanted: Sequence[str], taken: Iterable[str] = (), first_position: int = 0) -> list[str]:
    """For each blank name its stand-in in English, and "" for the others."""
    if all(map(tidy, wanted)):
        return [""] * len(wanted)
    names = distinct_names(wanted, taken, first_position, _STAND_IN)
    return ["" if tidy(given) else name for given, name in zip(wanted, names, strict=True)]


def distinct_names(
    wanted: Sequence[str], taken: Iterable[str] = (), first_position: int = 0, stand_in: str = ""
) -> list[str]:
    stand_in = stand_in or tr(_STAND_IN)
    used = {folded(name) for name in taken}
    reserved = {folded(name) for name in wanted}
    last_suffix: dict[str, int] = {}
    names = []
    for position, name in enumerate(wanted, first_position + 1):
        base = candidate = tidy(name) or stand_in.format(number=position)
        while folded(candidate) in used or (candidate != tidy(name) and folded(candidate) in reserved):
            last_suffix[base] = last_suffix.get(base, 1) + 1
            candidate = f"{base} ({last_suffix[base]})"
        used.add(folded(candidate))
        names.append(candidate)
    return names


def find_columns(table: Table, wanted: Sequence[str]) -> list[Column]:
    """By name in any letter case, or by position as `@3`."""
    by_name = {f"@{position}": column for position, column in enumerate(table.columns, 1)}
    by_name |= {folded(column.neutral_name): column for column in table.columns if column.neutral_name}
    by_name |= {folded(column.name): column for column in table.columns}
    if missing := [name for name in wanted if folded(name) not in by_name]:
        raise Refusal(UNKNOWN_COLUMN(name=missing[0], columns=[column.name for column in table.columns]))
    return [by_name[folded(name)] for name in wanted]
