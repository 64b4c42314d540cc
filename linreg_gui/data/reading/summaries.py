"""Finding rows that total or average the others. A label alone is never enough: "Average" may be a rating."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.number_style import last_place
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
    r"\W*(全国(計|平均|値)?|全[県市体]|national( .*)?|nationwide|all .+s|whole .+|world|deutschland insgesamt)\W*"
)
_GROUP_LABEL = re.compile(rf".+[ :-](?:{_GROUP_WORD})|(?:{_GROUP_WORD})[ :-].+|.+(計|平均)")
_GROUP_HINT = re.compile(r"tot|sum|gesamt|av|mean|mittel|durch|erg|moy|計|総|均|[Ａ-ｚ]", re.IGNORECASE)
_WHOLE_HINT = re.compile(r"tot|all|sum|gesamt|nation|wh|wor|av|mean|[全計総均]", re.IGNORECASE)
_MOST_PARTS = 12
_EDGE_ROWS, _MOST_COLUMNS, _MOST_WITH_SUBTOTALS = 12, 50, 50_000
# With fewer rows than this, one of them may well equal the sum of the others by chance.
_CONVINCING_ROWS = 8


def is_summary_word(text: str) -> bool:
    return _LABEL.fullmatch(_word(text)) is not None


def summary_rows(columns: Sequence[Column], counted: Mask) -> Mask:
    finder = _Finder(columns, counted)
    with np.errstate(all="ignore"):
        for find in (
            finder.whole_levels,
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
        for column in (one for one in self.columns[:_MOST_COLUMNS] if one.kind == Kind.TEXT and one.cells.texts):
            cells, counts = column.cells, column.cells.text_counts(self.plain)
            is_few = np.count_nonzero(counts) <= _MOST_PARTS and len(self.plain) < _MOST_WITH_SUBTOTALS
            for code in np.flatnonzero(counts)[:3000].tolist():
                word = _word(cells.texts[code]) if is_few or _WHOLE_HINT.search(cells.texts[code]) else ""
                label, is_national = _LABEL.fullmatch(word), bool(_NATIONAL.fullmatch(word))
                if not (is_national or (counts[code] > 1 and (label or is_few))) or 2.9 * counts[code] > counts.sum():
                    continue
                own = self.plain & (cells.all_codes == code)
                if self._stands_for_the_rest(own, is_national, label):
                    self.plain &= ~own

    def _stands_for_the_rest(self, own: Mask, is_national: bool, label: re.Match[str] | None) -> bool:
        pairs = [(values[own], values[self.plain & ~own]) for values in self.numbers]
        pairs = [(a[~np.isnan(a)], b[~np.isnan(b)]) for a, b in pairs]
        pairs = [(whole, parts) for whole, parts in pairs if len(whole) and len(parts) > len(whole) and np.ptp(parts)]
        # A column of years holds the same values in both.
        pairs = [(whole, parts) for whole, parts in pairs if len(whole) < 2 or not np.isin(whole, parts).all()]
        sums = sum(_is_sum(float(whole.sum()), parts) for whole, parts in pairs)
        central = sum(bool(abs(whole.mean() - parts.mean()) < 0.7 * parts.std()) for whole, parts in pairs)
        if is_national:
            return 2 * (sums + central) > len(pairs) or any(
                whole.mean() > 2 * parts.max() > 0 for whole, parts in pairs
            )
        means = sum(
            bool(abs(whole.mean() - parts.mean()) <= last_place(whole) / 2 + 1e-9 * parts.std())
            for whole, parts in pairs
        )
        if label:
            return bool(
                (label["total"] and sums and 3 * (sums + central) >= len(pairs))
                or (label["average"] and means == len(pairs) > 1)
            )
        return sums >= max(2, len(pairs) / 2)

    def labelled_groups(self) -> None:
        """Subtotals and group means, which cover the rows back to the last such row or on to the next."""
        for column in self.columns[:_MOST_COLUMNS]:
            texts = enumerate(column.cells.texts)
            hinted = {code: _word(text) for code, text in texts if len(text) < 40 and _GROUP_HINT.search(text)}
            codes = [code for code, word in hinted.items() if _LABEL.fullmatch(word) or _GROUP_LABEL.fullmatch(word)]
            codes += [code for code in self._derived_labels(column) if code not in codes]
            if not codes:
                continue
            all_codes = column.cells.all_codes
            labelled = np.isin(all_codes, codes) & self.plain
            rows, others = np.flatnonzero(labelled), np.flatnonzero(self.plain & ~labelled)
            edges, ends = np.unique([0, *np.searchsorted(others, rows), len(others)]), np.searchsorted(others, rows)
            if len(edges) <= 2:
                continue
            for code in codes if len(codes) <= 1000 else []:
                own = np.flatnonzero(all_codes[rows] == code)
                verdicts = []
                for at in own[:20].tolist():
                    place = int(np.searchsorted(edges, ends[at]))
                    before, after = edges[max(place - 1, 0)], edges[min(place + 1, len(edges) - 1)]
                    groups = others[before : ends[at]], others[ends[at] : after], *([others] if len(own) == 1 else [])
                    verdicts.append(any(self._summarises(int(rows[at]), group) for group in groups))
                # A word that mostly labels ordinary rows is a category, whatever a few of its rows add up to.
                if 2 * sum(verdicts) > len(verdicts):
                    self.plain[rows[own]] = False

    def _derived_labels(self, column: Column) -> list[int]:
        """In any language: a group's name with another word, once."""
        if column.kind != Kind.TEXT or len(column.cells.texts) > 400:
            return []
        counted = list(zip(column.cells.texts, column.cells.text_counts(self.plain).tolist(), strict=True))
        groups = [f" {text.strip()} " for text, count in counted if count > 2]
        return [
            code
            for code, (text, count) in enumerate(counted)
            if count == 1 and any(name in f" {text} " for name in groups)
        ]

    def closing_rows(self) -> None:
        """Once one of the labelled rows at the end is confirmed, its neighbours need not be understood."""
        rows = np.flatnonzero(self.plain)
        labels = {row: self._label(row) for row in rows[-_EDGE_ROWS:].tolist()}
        count = 0
        while count < min(len(labels), len(rows) - 2) and labels[int(rows[-1 - count])]:
            count += 1
        for start in (
            at for at in range(max(len(rows) - 5, _CONVINCING_ROWS), len(rows) - count) if labels[int(rows[at])]
        ):
            # Below a known word, an unknown one must be borne out by its figures.
            block = rows[start:].tolist()
            if all(self._fits_label(row, rows[:start], labels[row]) for row in block):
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
        if len(rows) < 4:
            return
        everything = slice(None) if len(rows) == len(self.plain) else rows
        # Each is a place, and how many rows follow it that may hold the average.
        candidates: set[tuple[int, int]] = set()
        for values in (values[everything] for values in self.numbers):
            if np.isnan(total := values.sum()):
                values = np.nan_to_num(values)
                total = values.sum()
            # In a column of one sign the total is the extreme; with mixed signs, look at the ends only.
            places = {int(values.argmax()), int(values.argmin()), 0, len(values) - 1}
            candidates |= {(place, 0) for place in places if total and abs(2 * values[place] / total - 1) < 0.02}
            if total != values[-1] and abs(2 * values[-2] / (total - values[-1]) - 1) < 0.02:
                candidates.add((len(values) - 2, 1))
        for place, after in sorted(candidates):
            others = np.delete(rows[: len(rows) - after], place)
            sums, means, tried = self._matches(int(rows[place]), others, least_rows=3)
            is_alone = place in (0, len(others)) and self._dwarfs(int(rows[place]), others)
            # The middle row of a short series is its mean.
            means *= place in (0, len(others)) or len(others) >= _CONVINCING_ROWS or bool(self._label(int(rows[place])))
            is_total = (sums and is_alone) or (sums >= 1 and sums + means >= max(2, tried / 3))
            if is_total and not self._may_be_calibration(int(rows[place]), others):
                if after and 2 * self._matches(int(rows[-1]), others)[1] < tried:
                    continue
                self.plain[rows[place : place + after + 1]] = False

    def subtotals(self) -> None:
        """Unlabelled subtotals that between them cover the table, and a grand total of those."""
        rows = np.flatnonzero(self.plain)
        amounts = [
            values[rows] for values in self.numbers if len(rows) < _MOST_WITH_SUBTOTALS and (values[rows] > 0).all()
        ]
        for step in (1, -1) if len(amounts) > 1 else ():
            ends = defaultdict(list)
            for values in (values[::step] for values in amounts):
                running = np.cumsum(values)
                last = np.minimum(np.searchsorted(running, running + values * 0.998), len(values) - 1)
                places = np.arange(len(values))
                fits = (np.abs(running[last] - running - values) <= 0.002 * values) & (last - places >= 3)
                for place in np.flatnonzero(fits).tolist():
                    ends[place, int(last[place])].append(values)
            groups = sorted(group for group, agreeing in ends.items() if len(agreeing) >= max(2, len(amounts) / 2))
            chain = [group for group in groups if group[0] <= 1][-1:]
            while chain and (following := [group for group in groups if group[0] == chain[-1][1] + 1]):
                chain.append(following[0])
            if len(chain) > 1 and chain[-1][1] >= len(rows) - 2:
                self.plain[rows[::step][[first for first, _ in chain]]] = False
                self.totals()
                return

    def _label(self, row: int) -> re.Match[str] | None:
        texts = (column.cells.text(row) for column in self.columns[:_MOST_COLUMNS])
        return next(filter(None, (_LABEL.fullmatch(_word(text)) for text in texts if text)), None)

    def _fits_label(self, row: int, others: Rows, label: re.Match[str] | None) -> bool:
        """Loosely, since a total may be out of date and an average weighted."""
        pairs = self._beside(row, others)
        if label and label["total"]:
            return self._summarises(row, others) or any(abs(value) > 1.5 * np.abs(rest).max() for value, rest in pairs)
        if label and label["average"] and len(others) >= _CONVINCING_ROWS:
            near = [abs(value - rest.mean()) < 0.1 * rest.std() for value, rest in pairs]
            if near and all(near):
                return True
        statistics = (
            np.mean,
            np.median,
            np.min,
            np.max,
            np.std,
            np.var,
            len,
            lambda rest: rest.std(ddof=1),
            lambda rest: rest.var(ddof=1),
        )
        return any(
            2 * sum(_rounds_to(value, float(of(rest))) for value, rest in pairs) > len(pairs) for of in statistics
        )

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
        return [(value, known) for value, rest in pairs if len(known := rest[~np.isnan(rest)]) >= 2 and known.any()]

    def _dwarfs(self, row: int, others: Rows) -> bool:
        """The sum of many positive values, none of which comes near it, as they would in a doubling series."""
        return any(
            len(rest) >= _CONVINCING_ROWS and rest.min() > 0 and rest.max() < 0.4 * value and _is_sum(value, rest)
            for value, rest in self._beside(row, others)
        )

    def _may_be_calibration(self, row: int, others: Rows) -> bool:
        """10, 20, 30, 40, 100 with a price in proportion is one coincidence, not two."""
        if len(others) >= _CONVINCING_ROWS or any(not column.cells.filled[row] for column in self.columns):
            return False
        pairs = [rest / value for value, rest in self._beside(row, others) if value and len(rest) == len(others)]
        return len(pairs) > 1 and all(np.allclose(pairs[0], shares, atol=0.01) for shares in pairs)


def _word(text: str) -> str:
    """Japanese labels are often spaced out, as in 合　計."""
    word = folded(text[:60])
    return word if word.isascii() else word.replace(" ", "")


def _rounds_to(value: float, statistic: float) -> bool:
    allowed = min(last_place(np.array([value])) / 2, 0.02 * abs(value)) + 1e-9 * abs(value)
    return bool(abs(value - statistic) <= allowed)


def _is_sum(value: float, others: Array) -> bool:
    rounding = last_place(np.append(others[:200], value)) * (0.5 + len(others) ** 0.5)
    allowed = min(rounding, 0.005 * abs(value)) + 1e-12 * np.abs(others).sum()
    return bool(value != 0 and abs(value - others.sum()) <= allowed)
