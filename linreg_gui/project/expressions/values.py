"""The values of a formula over a whole column: numbers with NaN for a blank, or texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.words import folded


class Type(StrEnum):
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()
    TRUTH = auto()


@dataclass(frozen=True, eq=False)
class Texts:
    """Work on texts is done once for each different one."""

    codes: Rows
    """−1 for a blank."""
    names: Sequence[str]

    def mapped(self, change: Callable[[str], str]) -> "Texts":
        return Texts(self.codes, [change(name) for name in self.names]).tidied()

    def tidied(self) -> "Texts":
        """An empty text is a blank."""
        return Texts(
            np.array([*(at if name else -1 for at, name in enumerate(self.names)), -1])[self.codes], self.names
        )


Computed = Any
"""An array or `Texts`, with one entry for each row or a single one for all."""


def is_blank(value: Computed) -> Mask:
    return value.codes < 0 if isinstance(value, Texts) else np.isnan(value)


def spread(value: Computed, count: int) -> Computed:
    """With an entry for each row."""
    if isinstance(value, Texts):
        return Texts(np.broadcast_to(value.codes, count), value.names)
    return np.array(np.broadcast_to(value, count))


def taken(value: Computed, rows: Rows | slice) -> Computed:
    return Texts(value.codes[rows], value.names) if isinstance(value, Texts) else value[rows]


def blanked(value: Computed, rows: Mask) -> Computed:
    if isinstance(value, Texts):
        return Texts(np.where(rows, -1, value.codes), value.names)
    return np.where(rows, np.nan, value)


def as_texts(value: Computed, kind: Type) -> Texts:
    """As a spreadsheet writes it in `&`."""
    if isinstance(value, Texts):
        return value
    distinct, codes = np.unique(value, return_inverse=True)
    if kind == Type.TRUTH:
        names = ["TRUE" if number else "FALSE" for number in distinct.tolist()]
    else:
        # Adding 0 turns −0 into 0.
        names = [f"{number + 0:.15g}".upper() for number in distinct.tolist()]
    return Texts(np.where(np.isnan(value), -1, codes), names)


def paired(first: Texts, second: Texts, join: Callable[[str, str], str]) -> Texts:
    width = len(second.names) + 1
    pairs, codes = np.unique((first.codes + 1) * width + second.codes + 1, return_inverse=True)
    names = [
        join(first.names[left - 1], second.names[right - 1]) if left and right else ""
        for left, right in (divmod(pair, width) for pair in pairs.tolist())
    ]
    return Texts(codes, names).tidied()


def ranks(*values: Texts) -> list[Array]:
    """Numbers that compare as the texts do, blind to letter case."""
    places = {
        name: place for place, name in enumerate(sorted({folded(name) for value in values for name in value.names}))
    }
    return [np.array([*(places[folded(name)] for name in value.names), np.nan])[value.codes] for value in values]


def chosen(condition: Array, first: Computed, second: Computed = 0.0) -> Computed:
    if isinstance(first, Texts):
        codes = np.where(condition != 0, first.codes, np.where(second.codes < 0, -1, second.codes + len(first.names)))
        return Texts(np.where(np.isnan(condition), -1, codes), [*first.names, *second.names]).tidied()
    return np.where(np.isnan(condition), np.nan, np.where(condition != 0, first, second))
