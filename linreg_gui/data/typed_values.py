"""The value of a text in a given column: the same for typing, pasting, searching, filters, What if and other files."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import NumberReadings
from linreg_gui.data.rules import CELL_RULES
from linreg_gui.data.table import Column

_TEXTS_BETWEEN_CHECKPOINTS = 5000
# How a cell shows its value. No rule may read that another way.
_AS_SHOWN = {Kind.NUMBER: re.compile(r"-?[\d.,' ]+(e[-+]?\d+)?[%‰]?"), Kind.DATE: re.compile(r"\d{4}-\d\d-\d\d( .*)?")}


def typed_value(column: Column, text: str) -> float:
    """NaN if it is no value of this column."""
    if column.kind == Kind.TEXT or not text.strip():
        return math.nan
    return float(read_texts(column, [text])[0][0])


def read_texts(column: Column, texts: Sequence[str], mark: str = "") -> tuple[Array, Mask]:
    """The values of different texts, and which of them one of the column's rules decided.

    Where the texts don't show their decimal mark it is `mark`, or else the user's.
    """
    proven_mark = NumberReadings.of(texts).proven_mark(np.ones(len(texts), dtype=np.intp))
    peers = replace(column.peers, mark=proven_mark or mark or numerals.marks.decimal)
    values = np.empty(len(texts))
    for place, text in enumerate(texts):
        if place % _TEXTS_BETWEEN_CHECKPOINTS == 0:
            checkpoint()
        values[place] = column.unit.read(text, peers)
    ruled = _with_rules(replace(column, format=replace(column.format, decimal=peers.mark)), texts, values)
    return ruled, (ruled != values) & ~(np.isnan(ruled) & np.isnan(values))


def _with_rules(column: Column, texts: Sequence[str], values: Array) -> Array:
    """What was found out about the column's cells holds for a text that is written like them."""
    for guess in column.format.guesses:
        rule = CELL_RULES[guess.rule]
        if not (guess.is_applied and rule.reads_typed):
            continue
        if rule.reads_numbers:
            values = rule.read(replace(column, cells=Cells(values)), guess.way).cells.numbers
            continue
        try:
            by_rule = rule.read(replace(column, cells=text_cells(texts)), guess.way).cells.numbers
        except Refusal:
            continue
        is_as_shown = np.array([bool(_AS_SHOWN[column.kind].fullmatch(text.strip())) for text in texts], dtype=bool)
        values = np.where(np.isnan(by_rule) | (is_as_shown & ~np.isnan(values)), values, by_rule)
    return values
