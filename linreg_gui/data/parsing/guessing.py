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
PADDED_CODE = re.compile(r"\s*0\d{2,}\s*")
_FEW_VALUES = 6
is_plain_number = re.compile(r"-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?").fullmatch


def guess_kind(cells: Cells, counted: Mask | None = None) -> Kind:
    if _are_compact_dates(cells):
        return Kind.DATE
    if all(map(is_plain_number, cells.texts)):
        return Kind.NUMBER
    is_filled = cells.filled if counted is None else cells.filled & counted
    if 20 * len(cells.text_rows) < np.count_nonzero(is_filled):
        return Kind.NUMBER
    filled = np.flatnonzero(is_filled)
    sample = cells.take(filled[:: max(1, len(filled) // _SAMPLE)]).without_unused_texts()
    counts, stored = sample.text_counts(), sample.numbers[~sample.has_text]
    readings = NumberReadings.of(sample.texts)
    unit = readings.shared_unit(counts, len(stored))
    values = np.fmax(readings.values(".", unit), readings.values(",", unit))
    others = {sample.texts[code]: int(counts[code]) for code in np.flatnonzero(np.isnan(values)).tolist()}
    dates = sum(count for text, count in others.items() if not np.isnan(read_date(text)).all())
    words = sum(count for text, count in others.items() if not means_missing(text)) - dates
    numbers = len(stored) + counts[~np.isnan(values)].sum()
    padded = sum(count for text, count in zip(sample.texts, counts, strict=True) if PADDED_CODE.fullmatch(text))
    if max(numbers, dates) < words or padded > 0.1 * len(sample):
        return Kind.TEXT
    if numbers + dates == 0 and len(others) > 1 and not all(map(is_error, others)):
        return Kind.TEXT
    if dates > numbers:
        return Kind.DATE
    # In "1, 2, Control" the word is one of the groups, not a slip.
    is_group = (
        count >= max(3, 0.2 * len(sample)) and (not means_missing(text) or folded(text) in ("none", "なし"))
        for text, count in others.items()
    )
    return Kind.TEXT if any(is_group) and len({*stored, *values[~np.isnan(values)]}) <= _FEW_VALUES else Kind.NUMBER


def _are_compact_dates(cells: Cells) -> bool:
    """20240105, 202401 or 2024.1 in every cell, over enough months that it can't be a measurement."""
    found: dict[str, float] = {}
    for row in range(0, len(cells), max(1, len(cells) // 300)):
        if text := cells.written(row).strip():
            found[text] = read_date(text, like_numbers=True)[0] if text[:2] in ("19", "20") else np.nan
            if np.isnan(found[text]) or not text.replace(".", "").isdigit():
                return False
    if any("." in text for text in found):
        endings = {text.partition(".")[2] for text in found}
        return len(endings) >= 10 and bool({"11", "12"} & endings)
    return len(found) >= 5
