"""Yes and no in their many spellings, and labels that look like numbers."""

import math
import re
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.symbols import is_clock_unit, is_multiplier
from linreg_gui.data.rules.base import CellRule, Evidence, Seen, as_kind, commonest, guessed, with_values
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded, means_missing

YES = {"1", "true", "wahr", "vrai", "yes", "y", "ja", "oui", "はい", "あり", "有", "有り"}
NO = {"0", "false", "falsch", "faux", "no", "n", "nein", "non", "いいえ", "なし", "無", "無し"}
_TICKS = {"x", "✓", "✔", "☑", "○", "〇", "◯", "●", "◎", "レ", "*"} | YES
_LABEL_ENDING = re.compile(r"号?[店館室棟車機線]|[組班区課部型番号]|丁目|工場|[A-Z][a-z]{2,}")
_MOST_LABELS, _MOST_SPELLINGS, _MOST_TICK_SPELLINGS = 30, 12, 4
_BLANK_SHARE = 0.3
"""A word that is no usual tick is taken for one only among this many blanks."""


def _spellings(seen: Seen) -> set[str]:
    return {*map(folded, seen.texts), *map(numerals.plain, np.unique(seen.bare)[:3].tolist())}


def _yes_and_no(seen: Seen) -> Evidence | None:
    """Two spellings are two categories, and need no rule."""
    if not seen.unread or len(seen.texts) > _MOST_SPELLINGS:
        return None
    spellings = _spellings(seen)
    is_mixed = len(spellings) > 2 and spellings <= YES | NO and spellings & YES and spellings & NO
    return Evidence(commonest(seen.unread)) if is_mixed else None


def _tick(seen: Seen) -> Evidence | None:
    cells = seen.column.cells
    has_other_numbers = len(seen.numbers) and (seen.numbers[0] != 1 or np.ptp(seen.numbers))
    if len(cells.texts) > _MOST_TICK_SPELLINGS or has_other_numbers:
        return None
    rows, blanks = int(seen.counted.sum()), int((seen.counted & ~cells.filled).sum())
    if blanks < 2 or rows - blanks < 2:
        return None
    spellings = _spellings(seen)
    are_ticks = spellings <= _TICKS
    is_one_word = len(spellings) == 1 and not any(map(means_missing, spellings))
    if are_ticks or (is_one_word and blanks >= _BLANK_SHARE * rows):
        return Evidence(seen.in_order[0], are_ticks, folded(seen.in_order[0]))
    return None


def _ticked(column: Column, tick: str) -> Column:
    meanings = dict.fromkeys((*NO, ""), 0.0) | dict.fromkeys((*_TICKS, tick), 1.0)
    column = with_values(column, lambda text: meanings.get(folded(text), math.nan), unit="")
    blank = Cells(np.zeros(1), np.zeros(1, dtype=np.int32), (" ",))
    return replace(column, cells=column.cells.replaced(np.flatnonzero(~column.cells.filled), blank))


def _digit_labels(seen: Seen) -> Evidence | None:
    """Few values, with an ending that is no unit, or beside other words that recur."""
    if seen.kind != Kind.NUMBER or not seen.unit or is_clock_unit(seen.unit) or len(seen.bare) > len(seen.texts):
        return None
    example = next((text for text in seen.texts if text.endswith(seen.unit) and text[0].isdecimal()), None)
    if example is None or is_multiplier(seen.unit):
        return None
    is_few = len(seen.texts) <= _MOST_LABELS and 2 * len(seen.texts) <= seen.texts.total()
    is_ending = bool(_LABEL_ENDING.fullmatch(seen.unit)) and " " not in example and (is_few or not seen.unit.isascii())
    looks_like_a_unit = not seen.unit.isalpha() or seen.unit.islower()
    recurring_words = sum(count > 1 for count in seen.words.values())
    has_kin = is_few and recurring_words >= (2 if looks_like_a_unit else 1)
    return Evidence(example) if is_ending or has_kin else None


def one_or_zero(text: str) -> float | None:
    if folded(text) in YES:
        return 1
    return 0 if folded(text) in NO else None


YES_AND_NO = CellRule(
    guessed("yes_and_no", later("{columns} spells yes and no in several ways. They were read as 1 and 0.")),
    _yes_and_no,
    lambda column, _: with_values(column, one_or_zero),
)
TICK = CellRule(
    guessed(
        "tick_or_blank",
        later("In {columns}, “{example}” was read as 1 (yes), and a blank as 0 (no)."),
        later("{columns} holds only “{example}” and blanks. A blank may mean no."),
        {None: later("Read as 1 and 0")},
    ),
    _tick,
    _ticked,
)
DIGIT_LABELS = CellRule(
    guessed(
        "digit_labels",
        later("In {columns}, cells such as “{example}” were taken as labels, not as amounts."),
        undo=later("Read as numbers"),
    ),
    _digit_labels,
    lambda column, _: as_kind(column, Kind.TEXT),
)
