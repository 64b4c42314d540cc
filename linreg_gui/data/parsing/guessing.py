"""What kind of values a column holds, by a majority of the cells that say anything, over an even sample."""

import re

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.parsing.numbers import NumberReadings
from linreg_gui.data.words import folded, is_error, means_missing

_SAMPLE = 1000
PADDED_CODE = re.compile(r"\s*'?0\d{2,}\s*")
_FEW_VALUES = 6
_CELLS_PER_STRAY_TEXT = 20
_PADDED_SHARE = 0.1
# A word among a few numbers names a group if it has this many rows, and this share of them.
_FEWEST_IN_GROUP, _GROUP_SHARE = 3, 0.2
_COMPACT_SAMPLE, _FEWEST_COMPACT_DATES, _FEWEST_MONTHS = 300, 5, 10
is_plain_number = re.compile(r"-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?").fullmatch


def guess_kind(cells: Cells, counted: Mask | None = None) -> Kind:
    if _are_compact_dates(cells):
        return Kind.DATE
    if all(map(is_plain_number, cells.texts)):
        return Kind.NUMBER
    is_filled = cells.filled if counted is None else cells.filled & counted
    if _CELLS_PER_STRAY_TEXT * len(cells.text_rows) < np.count_nonzero(is_filled):
        return Kind.NUMBER
    filled = np.flatnonzero(is_filled)
    return _kind_of_most(cells.take(filled[:: max(1, len(filled) // _SAMPLE)]).without_unused_texts())


def _kind_of_most(sample: Cells) -> Kind:
    counts, stored = sample.text_counts(), sample.numbers[~sample.has_text]
    readings = NumberReadings.of(sample.texts)
    unit = readings.shared_unit(counts, len(stored))
    values = np.fmax(readings.values(".", unit), readings.values(",", unit))
    others = {sample.texts[code]: int(counts[code]) for code in np.flatnonzero(np.isnan(values)).tolist()}
    dates = sum(count for text, count in others.items() if not np.isnan(read_date(text)).all())
    words = sum(count for text, count in others.items() if not means_missing(text)) - dates
    numbers = len(stored) + counts[~np.isnan(values)].sum()
    padded = sum(count for text, count in zip(sample.texts, counts, strict=True) if PADDED_CODE.fullmatch(text))
    if max(numbers, dates) < words or padded > _PADDED_SHARE * len(sample):
        return Kind.TEXT
    if numbers + dates == 0 and len(others) > 1 and not all(map(is_error, others)):
        return Kind.TEXT
    if dates > numbers:
        return Kind.DATE
    has_group = any(_names_a_group(text, count, len(sample)) for text, count in others.items())
    return Kind.TEXT if has_group and len({*stored, *values[~np.isnan(values)]}) <= _FEW_VALUES else Kind.NUMBER


def _names_a_group(word: str, count: int, total: int) -> bool:
    """In "1, 2, Control" the word is one of the groups, not a slip."""
    is_common = count >= max(_FEWEST_IN_GROUP, _GROUP_SHARE * total)
    return is_common and (not means_missing(word) or folded(word) in ("none", "なし"))


def _are_compact_dates(cells: Cells) -> bool:
    """20240105, 202401 or 2024.1 in every cell, over enough months that it can't be a measurement."""
    dates = set()
    for row in range(0, len(cells), max(1, len(cells) // _COMPACT_SAMPLE)):
        if text := cells.written(row).strip():
            has_the_shape = text.startswith(("19", "20")) and text.replace(".", "").isdigit()
            if not has_the_shape or np.isnan(read_date(text, like_numbers=True)[0]):
                return False
            dates.add(text)
    if any("." in text for text in dates):
        months = {text.partition(".")[2] for text in dates}
        return len(months) >= _FEWEST_MONTHS and bool({"11", "12"} & months)
    return len(dates) >= _FEWEST_COMPACT_DATES
