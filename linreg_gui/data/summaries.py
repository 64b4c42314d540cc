"""Finding rows that total or average the others."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from linreg_gui.data.cells import Flags, Floats, Rows
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.progress import checkpoint

_TOTAL = r"(grand |sub-? ?)?totals?|sum|(gesamt|zwischen)?summe|(ins)?gesamt|[合小総累] ?計|総合計|計|総数"
_AVERAGE = r"average|avg|mean|median|mittelwert|durchschnitt|平 ?均値?|中央値"
_STATISTIC = r"min(imum)?|max(imum)?|sd|std ?dev|stdev|最[大小]値?|標準偏差"
_LABEL = re.compile(rf"\W*(?:(?P<total>{_TOTAL})|(?P<average>{_AVERAGE})|{_STATISTIC})(?: ?\(.*\))?\W*")
_PART_LABEL = re.compile(r".+ (sub)?total|(sub)?total .+|.+(計|平均)")
_HINT = re.compile(r"tot|sum|gesamt|av|me|mi|max|sd|std|durch|計|総|均|値|最|偏差|[Ａ-ｚ]", re.IGNORECASE)
_MOST_LABELLED = 20_000


def summary_rows(columns: Sequence[Column], counted: Flags) -> Flags:
    numbers = [column.cells.numbers for column in columns if column.kind == "number"]
    with np.errstate(over="ignore", invalid="ignore"):
        found = _labelled(columns, numbers, counted)
        found[_adding_up(numbers, counted & ~found)] = True
    return found


def _labelled(columns: Sequence[Column], numbers: list[Floats], counted: Flags) -> Flags:
    """A label alone is not enough: "Average" may be a rating, and "Total" a company."""
    found = np.zeros(len(counted), dtype=bool)
    for column in columns:
        checkpoint()
        cells = column.cells
        hinted = [code for code, text in enumerate(cells.texts) if len(text) < 40 and _HINT.search(text)]
        labels = {code: _LABEL.fullmatch(folded(cells.texts[code])) for code in hinted}
        codes = [code for code in hinted if labels[code] or _PART_LABEL.fullmatch(folded(cells.texts[code]))]
        if not codes:
            continue
        labelled = np.isin(cells.all_codes, codes) & counted
        rows, plain = np.flatnonzero(labelled), np.flatnonzero(counted & ~labelled)
        if len(rows) > _MOST_LABELLED or len(plain) < 2:
            continue
        counts = cells.text_counts(counted)
        names_rows = column.kind != "text" or np.count_nonzero(counts) > 0.8 * len(plain)
        ends = np.searchsorted(plain, rows)
        edges = np.unique([0, *ends, len(plain)])
        for row, end in zip(rows.tolist(), ends.tolist(), strict=True):
            code, place = int(cells.all_codes[row]), int(np.searchsorted(edges, end))
            label, once = labels[code], counts[code] == 1
            groups = [plain[edges[max(place - 1, 0)] : end], plain[end : edges[min(place + 1, len(edges) - 1)]]]
            at_edge = end in (0, len(plain))
            closing = bool(label and once and end == len(plain))
            if label and closing and (label["total"] or (names_rows and label["average"])):
                found[row] = True
                continue
            needs = 1 if label and (once or label["total"]) else 2
            groups += [plain] if at_edge or (label and once) else []
            found[row] |= any(_summarises(numbers, row, group, needs, closing) for group in groups)
        # A word that mostly labels ordinary rows is a category, whatever a few of its rows add up to.
        confirmed = np.bincount(cells.all_codes[rows], found[rows], len(counts))
        found[rows[(2 * confirmed < counts)[cells.all_codes[rows]]]] = False
    return found


def _summarises(numbers: list[Floats], row: int, group: Rows, needs: int, any_statistic: bool) -> bool:
    matches = tried = 0
    for values in numbers[:50]:
        value, others = values[row], values[group]
        others = others[~np.isnan(others)]
        if np.isnan(value) or len(others) < 2 or not others.any():
            continue
        tried += 1
        statistics = [others.mean()] if np.ptp(others) else []
        if any_statistic:
            statistics += [np.median(others), others.min(), others.max(), others.std(ddof=1), others.std()]
        near = min(_last_place(np.array([value])) / 2, 0.02 * abs(value)) * (1 + 1e-9)
        matches += _is_sum(value, others) or any(abs(value - statistic) <= near for statistic in statistics)
    return matches >= max(min(needs, tried), tried / 2, 1)


def _adding_up(numbers: list[Floats], counted: Flags) -> list[int]:
    """Unlabelled rows that equal the sum of all the others in several columns."""
    rows, everything = np.flatnonzero(counted), bool(counted.all())
    votes: Counter[int] = Counter()
    for values in numbers if len(rows) >= 4 else []:
        checkpoint()
        values = values if everything else values[rows]
        if np.isnan(half := values.sum() / 2):
            values = np.nan_to_num(values)
            half = values.sum() / 2
        # In a column of one sign the total is the extreme; with mixed signs, look at the ends only.
        for place in {int(values.argmax()), int(values.argmin()), 0, len(values) - 1}:
            if abs(values[place] - half) <= 0.01 * abs(half) and np.count_nonzero(values) >= 4:
                votes[int(rows[place])] += _is_sum(values[place], np.delete(values, place))
    filled = {row: sum(not np.isnan(values[row]) for values in numbers) for row in votes}
    return [row for row, count in votes.items() if count >= max(2, filled[row] / 3)]


def _is_sum(value: float, others: Floats) -> bool:
    rounding = _last_place(np.append(others[:200], value)) * (0.5 + len(others) ** 0.5)
    allowed = min(rounding, 0.005 * abs(value)) + 1e-12 * np.abs(others).sum()
    return bool(value != 0 and abs(value - others.sum()) <= allowed)


def _last_place(values: Floats) -> float:
    """The size of the last decimal place that the values use."""
    return next((10.0**-places for places in range(10) if (np.round(values, places) == values).all()), 0.0)
