"""Column names: never blank, and never two alike."""

from collections.abc import Iterable, Sequence

from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded, tidy
from linreg_gui.i18n import tr
from linreg_gui.notices import Refusal


def default_name(position: int) -> str:
    return tr("Column {number}", number=str(position))


def distinct_names(wanted: Sequence[str], taken: Iterable[str] = (), first_position: int = 0) -> list[str]:
    used = {folded(name) for name in taken}
    reserved = {folded(name) for name in wanted}
    last_suffix: dict[str, int] = {}
    names = []
    for position, name in enumerate(wanted, first_position + 1):
        base = candidate = tidy(name) or default_name(position)
        while folded(candidate) in used or (candidate != tidy(name) and folded(candidate) in reserved):
            last_suffix[base] = last_suffix.get(base, 1) + 1
            candidate = f"{base} ({last_suffix[base]})"
        used.add(folded(candidate))
        names.append(candidate)
    return names


def find_columns(table: Table, wanted: Sequence[str]) -> list[Column]:
    """By name in any letter case, or by position as `@3`."""
    by_name = {f"@{position}": column for position, column in enumerate(table.columns, 1)}
    by_name |= {folded(column.name): column for column in table.columns}
    if missing := [name for name in wanted if folded(name) not in by_name]:
        raise Refusal("unknown_column", name=missing[0], columns=[column.name for column in table.columns])
    return [by_name[folded(name)] for name in wanted]
