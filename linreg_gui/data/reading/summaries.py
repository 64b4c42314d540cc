"""Finding rows that total or average the others. A label alone is never enough: "Average" may be a rating."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.number_style import last_place
from linreg_gui.data.reading.subtotals import FEWEST_PARTS, covering_subtotals, scattered_subtotals
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded

_TOTAL = (
    r"(grand |sub-? ?)?totals?|sum|all|overall|(gesamt|zwischen)?summe|(ins)?gesamt"
    r"|総?[合小総累]計.*|計|総数|全[体国]|年間"
)
_AVERAGE = r"average|avg|mean|median|mittelwert|durchschnitt|promedio|m[eé]dia|moyenne|gemiddelde|平均.*|中央値"
_STATISTIC = (
    r"min(imum)?|max(imum)?|s\.?[de]|std( ?dev)?|standard (deviation|error)|var(iance)?|n|count"
    r"|最[大小高低].?|標準[偏誤]差|分散|[件個人]数"
)
_LABEL = re.compile(rf"\W*(?:(?P<total>{_TOTAL})|(?P<average>{_AVERAGE})|{_STATISTIC})(?: ?\(.*\))?\W*")
_GROUP_WORD = r"(sub-? ?)?total|sum|average|avg\.?|mean|summe|gesamt|ergebnis|mittel(wert)?|durchschnitt|moyenne"
_NATIONAL = re.compile(
    rf"\W*(全国(計|平均|値)?|全[県市体]|national( ({_GROUP_WORD}|median|level|figures?|\(.*))?|nationwide|all .+s"
    r"|whole (of .+|country|nation|state|region|economy|world|sample|population)|world|deutschland insgesamt)\W*"
)
_GROUP_LABEL = re.compile(rf".+[ :-](?:{_GROUP_WORD})|(?:{_GROUP_WORD})[ :-].+|.+(計|平均)")
_GROUP_HINT = re.compile(r"tot|sum|gesamt|av|mean|mittel|durch|erg|moy|計|総|均|[Ａ-ｚ]", re.IGNORECASE)
_WHOLE_HINT = re.compile(r"tot|all|sum|gesamt|nation|wh|wor|av|mean|[全計総均]", re.IGNORECASE)
_MOST_PARTS = 12
_EDGE_ROWS, _MOST_COLUMNS, _MOST_WITH_SUBTOTALS = 12, 50, 50_000
# With fewer rows than this, one of them may well equal the sum of the others by chance.
_CONVINCING_ROWS = 8
_MOST_LEVELS, _MOST_GROUP_LABELS, _MOST_GROUP_NAMES, _TRIED_GROUPS = 3000, 1000, 400, 20
_LONGEST_GROUP_LABEL, _LONGEST_WORD, _MOST_CLOSING_ROWS = 40, 60, 5
# A whole has two parts or more, so its rows are about a third of all at most.
_FEWEST_ROWS_PER_WHOLE = 2.9
# In standard deviations from the mean: a nation among its parts, and a weighted average among its rows.
_CENTRAL, _NEAR_MEAN = 0.7, 0.1
# A labelled total that is out of date is still this many times the largest row; no part is this share of a lone total.
_STALE_TOTAL, _LARGEST_PART = 1.5, 0.4
# As a share: how near a row must come to half of its column's sum to be tried as the total.
_TOTAL_SLACK = 0.02
# However coarse the figures, rounding explains no larger share of a statistic, or of a sum.
_MOST_ROUNDING, _MOST_SUM_ROUNDING = 0.02, 0.005
_STATISTICS: tuple[Callable[[Array], Any], ...] = (
    np.mean,
    np.median,
    np.min,
    np.max,
    np.std,
    np.var,
    len,
    partial(np.std, ddof=1),
    partial(np.var, ddof=1),
)
_SPREADS = (np.std, np.var, partial(np.std, ddof=1), partial(np.var, ddof=1))
_FEWEST_DESCRIBED_ROWS = 5


def is_summary_word(text: str) -> bool:
    return _LABEL.fullmatch(_word(text)) is not None


def summary_rows(columns: Sequence[Column], counted: Mask) -> Mask:
    finder = _Finder(columns, counted)
    with np.errstate(all="ignore"):
        for find in (
            finder.whole_levels,
            finder.closing_statistics,
            finder.closing_rows,
            finder.labelled_groups,
            finder.opening_row,
            finder.totals,
            finder.subtotals,
        ):
            checkpoint()
            find()
    return counted & ~finder.plain


class _Finder:
    def __init__(self, columns: Sequence[Column], counted: Mask) -> None:
        self.columns, self.plain = columns, counted.copy()
        self.numbers = [column.cells.numbers for column in columns if column.kind == Kind.NUMBER][:_MOST_COLUMNS]

    def whole_levels(self) -> None:
        """A label whose rows stand for all the others: a total for each year, or the nation above its parts."""
        for column in self.columns[:_MOST_COLUMNS]:
            if column.kind == Kind.TEXT and column.cells.texts:
                self._whole_levels_in(column.cells)

    def _whole_levels_in(self, cells: Cells) -> None:
        counts = cells.text_counts(self.plain)
        is_few = np.count_nonzero(counts) <= _MOST_PARTS and len(self.plain) < _MOST_WITH_SUBTOTALS
        for code in np.flatnonzero(counts)[:_MOST_LEVELS].tolist():
            word = _word(cells.texts[code]) if is_few or _WHOLE_HINT.search(cells.texts[code]) else ""
            label, is_national = _LABEL.fullmatch(word), bool(_NATIONAL.fullmatch(word))
            may_be_whole = is_national or (counts[code] > 1 and (label or is_few))
            if may_be_whole and _FEWEST_ROWS_PER_WHOLE * counts[code] <= counts.sum():
                level = self.plain & (cells.all_codes == code)
                if self._stands_for_the_rest(level, is_national, label):
                    self.plain &= ~level

    def _wholes_and_parts(self, level: Mask) -> list[tuple[Array, Array]]:
        """For each column that can tell, the level's values and the other rows'."""
        pairs, others = [], self.plain & ~level
        for values in self.numbers:
            whole, parts = _known(values[level]), _known(values[others])
            if not 0 < len(whole) < len(parts) or not np.ptp(parts):
                continue
            # A column of years holds the same values in both.
            if len(whole) < 2 or not np.isin(whole, parts).all():
                pairs.append((whole, parts))
        return pairs

    def _stands_for_the_rest(self, level: Mask, is_national: bool, label: re.Match[str] | None) -> bool:
        pairs = self._wholes_and_parts(level)
        sums = sum(_is_sum(float(whole.sum()), parts) for whole, parts in pairs)
        central = sum(bool(abs(whole.mean() - parts.mean()) < _CENTRAL * parts.std()) for whole, parts in pairs)
        if is_national:
            towers = any(whole.mean() > 2 * parts.max() > 0 for whole, parts in pairs)
            return towers or 2 * (sums + central) > len(pairs)
        if not label:
            return sums >= max(2, len(pairs) / 2)
        if label["total"]:
            return sums > 0 and 3 * (sums + central) >= len(pairs)
        return bool(label["average"]) and len(pairs) > 1 and all(_is_mean(whole, parts) for whole, parts in pairs)

    def labelled_groups(self) -> None:
        """Subtotals and group means, which cover the rows back to the last such row or on to the next."""
        for column in self.columns[:_MOST_COLUMNS]:
            codes = _group_labels(column.cells)
            codes += [code for code in self._derived_labels(column) if code not in codes]
            if 0 < len(codes) <= _MOST_GROUP_LABELS:
                self._labelled_groups_in(column.cells, codes)

    def _labelled_groups_in(self, cells: Cells, codes: list[int]) -> None:
        all_codes = cells.all_codes
        labelled = np.isin(all_codes, codes) & self.plain
        rows, others = np.flatnonzero(labelled), np.flatnonzero(self.plain & ~labelled)
        # The labelled rows cut the others into groups.
        edges = np.unique([0, *np.searchsorted(others, rows), len(others)])
        if len(edges) <= 2:
            return
        for code in codes:
            with_label, verdicts = rows[all_codes[rows] == code], []
            for row in with_label[:_TRIED_GROUPS].tolist():
                groups = _groups_around(row, others, edges)
                if len(with_label) == 1:
                    groups.append(others)
                verdicts.append(any(self._summarises(row, group) for group in groups))
            # A word that mostly labels ordinary rows is a category, whatever a few of its rows add up to.
            if 2 * sum(verdicts) > len(verdicts):
                self.plain[with_label] = False

    def _derived_labels(self, column: Column) -> list[int]:
        """In any language: a group's name with another word, once."""
        if column.kind != Kind.TEXT or len(column.cells.texts) > _MOST_GROUP_NAMES:
            return []
        counted = list(zip(column.cells.texts, column.cells.text_counts(self.plain).tolist(), strict=True))
        groups = [f" {text.strip()} " for text, count in counted if count > 2]
        return [
            code
            for code, (text, count) in enumerate(counted)
            if count == 1 and any(name in f" {text} " for name in groups)
        ]

    def closing_statistics(self) -> None:
        """In any language: labelled rows at the end that equal statistics of the rest, with its mean and its spread."""
        if len(self.plain) >= _MOST_WITH_SUBTOTALS or not self.numbers:
            return
        rows = np.flatnonzero(self.plain)
        for start in range(max(len(rows) - _EDGE_ROWS, _FEWEST_DESCRIBED_ROWS), len(rows) - 1):
            block, others = rows[start:], rows[:start]
            if not all(map(self._has_word, block.tolist())) or self._may_agree_by_chance(block):
                continue
            if not (self._has_statistic(block, others, [np.mean]) and self._has_statistic(block, others, _SPREADS)):
                continue
            known = [self._fits_label(row, others, None) or self._summarises(row, others) for row in block.tolist()]
            if known[0] and 2 * sum(known) > len(known) and self._are_labelled_apart(block, others):
                self.plain[block] = False
                return

    def _may_agree_by_chance(self, block: Rows) -> bool:
        """A single whole number in each row."""
        figures = _known(np.concatenate([values[block] for values in self.numbers]))
        return len(figures) <= len(block) and not (figures % 1).any()

    def _are_labelled_apart(self, block: Rows, others: Rows) -> bool:
        """Each by a word of its own, where rows of data would share their categories with the others."""
        for column in self.columns[:_MOST_COLUMNS]:
            codes = column.cells.all_codes
            if (
                len(set(codes[block].tolist())) == len(block)
                and not np.isin(codes[block], codes[others]).any()
                and np.isnan(column.cells.numbers[block]).all()
            ):
                return True
        return False

    def _has_word(self, row: int) -> bool:
        return any(
            column.cells.text(row) and np.isnan(column.cells.numbers[row]) for column in self.columns[:_MOST_COLUMNS]
        )

    def _has_statistic(self, block: Rows, others: Rows, statistics: Sequence[Callable[[Array], Any]]) -> bool:
        """Whether one of the block's rows comes near one of these in every column in which it has a figure."""
        fits, has_figure = np.ones((len(statistics), len(block)), dtype=bool), np.zeros(len(block), dtype=bool)
        for values in self.numbers:
            figures, rest = values[block], _known(values[others])
            if len(rest) < 2 or not np.ptp(rest):
                continue
            expected = np.array([[statistic(rest)] for statistic in statistics])
            fits &= np.isnan(figures) | (np.abs(figures - expected) <= _MOST_ROUNDING * np.abs(expected))
            has_figure |= ~np.isnan(figures)
            if not fits.any():
                return False
        return bool((fits & has_figure).any())

    def closing_rows(self) -> None:
        """Once one of the labelled rows at the end is confirmed, its neighbours need not be understood."""
        rows = np.flatnonzero(self.plain)
        labels = {row: self._label(row) for row in rows[-_EDGE_ROWS:].tolist()}
        count = 0
        while count < min(len(labels), len(rows) - 2) and labels[int(rows[-1 - count])]:
            count += 1
        for start in range(max(len(rows) - _MOST_CLOSING_ROWS, _CONVINCING_ROWS), len(rows) - count):
            # Below a known word, an unknown one must be borne out by its figures.
            block = rows[start:].tolist()
            if labels[block[0]] and all(self._fits_label(row, rows[:start], labels[row]) for row in block):
                self.plain[block] = False
                return
        for start in range(len(rows) - count, len(rows)):
            block, others = rows[start:].tolist(), rows[:start]
            words = [label.string for row in block if (label := labels[row])]
            if len(set(words)) == len(words) and self._fits_label(block[0], others, labels[block[0]]):
                self.plain[block] = False
                return
            if len(block) > 2 and any(self._summarises(row, others) for row in block[1:]):
                self.plain[block] = False
                return

    def opening_row(self) -> None:
        rows = np.flatnonzero(self.plain)
        if len(rows) > 2 and (label := self._label(int(rows[0]))):
            sums, means, tried = self._matches(int(rows[0]), rows[1:])
            self.plain[rows[0]] = not ((label["total"] and sums) or (label["average"] and 2 * means >= max(tried, 1)))

    def totals(self) -> None:
        """A row that equals the sum of the others, whatever its label, and an average row after it."""
        rows = np.flatnonzero(self.plain)
        if len(rows) <= FEWEST_PARTS:
            return
        for place, averages_after in self._possible_totals(rows):
            others = np.delete(rows[: len(rows) - averages_after], place)
            row = int(rows[place])
            sums, means, tried = self._matches(row, others, least_rows=FEWEST_PARTS)
            is_at_an_end = place in (0, len(others))
            if not (is_at_an_end or len(others) >= _CONVINCING_ROWS or self._label(row)):
                # The middle row of a short series is its mean.
                means = 0
            is_total = sums > 0 and (sums + means >= max(2, tried / 3) or (is_at_an_end and self._dwarfs(row, others)))
            if not is_total or self._may_be_calibration(row, others):
                continue
            if not averages_after or 2 * self._matches(int(rows[-1]), others)[1] >= tried:
                self.plain[rows[place : place + averages_after + 1]] = False

    def _possible_totals(self, rows: Rows) -> list[tuple[int, int]]:
        """Each is a place among the rows, and how many rows follow it that may hold the average."""
        everything = slice(None) if len(rows) == len(self.plain) else rows
        candidates: set[tuple[int, int]] = set()
        for column in self.numbers:
            values = column[everything]
            if np.isnan(total := values.sum()):
                values = np.nan_to_num(values)
                total = values.sum()
            # In a column of one sign the total is the extreme; with mixed signs, look at the ends only.
            places = {int(values.argmax()), int(values.argmin()), 0, len(values) - 1}
            candidates |= {(place, 0) for place in places if _is_about_half(values[place], total)}
            if _is_about_half(values[-2], total - values[-1]):
                candidates.add((len(values) - 2, 1))
        return sorted(candidates)

    def subtotals(self) -> None:
        """Unlabelled subtotals, and a grand total of those."""
        rows = np.flatnonzero(self.plain)
        if len(rows) >= _MOST_WITH_SUBTOTALS:
            return
        amounts = [values[rows] for values in self.numbers if (values[rows] > 0).all()]
        if len(amounts) < 2:
            return
        # Read backwards, subtotals under their rows stand above them.
        for find, direction in product((covering_subtotals, scattered_subtotals), (1, -1)):
            if places := find([values[::direction] for values in amounts]):
                self.plain[rows[::direction][places]] = False
                self.totals()
                return

    def _label(self, row: int) -> re.Match[str] | None:
        texts = (column.cells.text(row) for column in self.columns[:_MOST_COLUMNS])
        return next(filter(None, (_LABEL.fullmatch(_word(text)) for text in texts if text)), None)

    def _fits_label(self, row: int, others: Rows, label: re.Match[str] | None) -> bool:
        """Loosely, since a total may be out of date and an average weighted."""
        pairs = self._beside(row, others)
        if label and label["total"]:
            towers = any(abs(value) > _STALE_TOTAL * np.abs(rest).max() for value, rest in pairs)
            return towers or self._summarises(row, others)
        if label and label["average"] and len(others) >= _CONVINCING_ROWS:
            near = [abs(value - rest.mean()) < _NEAR_MEAN * rest.std() for value, rest in pairs]
            if near and all(near):
                return True
        for statistic in _STATISTICS:
            if 2 * sum(_rounds_to(value, float(statistic(rest))) for value, rest in pairs) > len(pairs):
                return True
        return False

    def _summarises(self, row: int, others: Rows) -> bool:
        sums, means, tried = self._matches(row, others)
        return (sums > 0 and 3 * (sums + means) >= tried) or (means > 0 and 2 * means > tried)

    def _matches(self, row: int, others: Rows, least_rows: int = 2) -> tuple[int, int, int]:
        """In how many columns the row is the others' sum, in how many their mean, and how many it has."""
        pairs = self._beside(row, others)
        sums = sum(_is_sum(value, rest) for value, rest in pairs if np.count_nonzero(rest) >= least_rows)
        return sums, sum(_rounds_to(value, rest.mean()) for value, rest in pairs if np.ptp(rest)), len(pairs)

    def _beside(self, row: int, others: Rows) -> list[tuple[float, Array]]:
        pairs = ((float(values[row]), values[others]) for values in self.numbers if not np.isnan(values[row]))
        return [(value, known) for value, rest in pairs if len(known := _known(rest)) >= 2 and known.any()]

    def _dwarfs(self, row: int, others: Rows) -> bool:
        """The sum of many positive values, none of which comes near it, as they would in a doubling series."""
        return any(
            len(rest) >= _CONVINCING_ROWS
            and rest.min() > 0
            and rest.max() < _LARGEST_PART * value
            and _is_sum(value, rest)
            for value, rest in self._beside(row, others)
        )

    def _may_be_calibration(self, row: int, others: Rows) -> bool:
        """10, 20, 30, 40, 100 with a price in proportion is one coincidence, not two."""
        if len(others) >= _CONVINCING_ROWS or any(not column.cells.filled[row] for column in self.columns):
            return False
        pairs = [rest / value for value, rest in self._beside(row, others) if value and len(rest) == len(others)]
        return len(pairs) > 1 and all(np.allclose(pairs[0], shares, atol=0.01) for shares in pairs)


def _group_labels(cells: Cells) -> list[int]:
    """The codes of texts such as "Subtotal" and "North total"."""
    texts = enumerate(cells.texts)
    hinted = {
        code: _word(text) for code, text in texts if len(text) < _LONGEST_GROUP_LABEL and _GROUP_HINT.search(text)
    }
    return [code for code, word in hinted.items() if _LABEL.fullmatch(word) or _GROUP_LABEL.fullmatch(word)]


def _groups_around(row: int, others: Rows, edges: Rows) -> list[Rows]:
    """The group above the row, and the one below. `edges` are the places in `others` where groups meet."""
    edge = int(np.searchsorted(edges, np.searchsorted(others, row)))
    start, end = edges[max(edge - 1, 0)], edges[min(edge + 1, len(edges) - 1)]
    return [others[start : edges[edge]], others[edges[edge] : end]]


def _known(values: Array) -> Array:
    return values[~np.isnan(values)]


def _is_about_half(value: float, total: float) -> bool:
    return bool(total and abs(2 * value / total - 1) < _TOTAL_SLACK)


def _is_mean(whole: Array, parts: Array) -> bool:
    return bool(abs(whole.mean() - parts.mean()) <= last_place(whole) / 2 + 1e-9 * parts.std())


def _word(text: str) -> str:
    """Japanese labels are often spaced out, as in 合　計."""
    word = folded(text[:_LONGEST_WORD])
    return word if word.isascii() else word.replace(" ", "")


def _rounds_to(value: float, statistic: float) -> bool:
    allowed = min(last_place(np.array([value])) / 2, _MOST_ROUNDING * abs(value)) + 1e-9 * abs(value)
    return bool(abs(value - statistic) <= allowed)


def _is_sum(value: float, others: Array) -> bool:
    rounding = last_place(np.append(others[:200], value)) * (0.5 + len(others) ** 0.5)
    allowed = min(rounding, _MOST_SUM_ROUNDING * abs(value)) + 1e-12 * np.abs(others).sum()
    return bool(value != 0 and abs(value - others.sum()) <= allowed)
