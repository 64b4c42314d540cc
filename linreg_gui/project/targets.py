"""Which column a user most likely wants to predict, and which columns would only give it away."""

import re
from collections.abc import Collection, Container

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import has_id_name
from linreg_gui.data.number_style import last_place
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded

_OUTCOME = re.compile(
    r"y|.*(target|outcome|response|result|price|sales|revenue|profit|cost|charges|spend|rent\b|salary|wage|income|yield|output"
    r"|score|rating|quality|total|demand|orders|consumption|strength|load|mpg|preis|umsatz|gewinn|kosten|miete|ertrag|prix|ventes"
    r"|目的|結果|売上|価格|金額|家賃|賃料|利益|収入|年収|収量|得点|点数|成績|販売|需要|消費|支出|合計|件数|客数).*"
)
_CIRCUMSTANCE = re.compile(
    r"(.*[^a-z])?(year|yr|month|day|week|weekday|quarter|hour|date|lat|latitude|lon|lng|longitude|origin|type|class|group|flag"
    r"|rank|page|version|jahr|monat|tag|année|mois)([ _](sold|built|no|of .*))?|年度?|西暦|月|日|曜日|.*(区分|フラグ|"
    r"緯度|経度|順位)"
)
_INPUT = re.compile(
    r"(.*[^a-z])?(age|area|size|rooms|bedrooms|floor|distance|temp|temperature|staff|alter|fläche)([^a-z].*)?|.*(面積|築年|年齢|距離|徒歩|駅|気温|階).*"
)
_SAMPLE, _MOST_PARTS, _TOSS_UP, _JOTTED_SHARE = 2000, 200, 1.0, 0.4


def target_merits(table: Table, labels: Container[int]) -> dict[int, float]:
    """By name, kind and position. The last column of figures is the target unless something speaks against it."""
    kept = table.left_out == LeftOut.NO
    numeric = [column for column in table.columns if column.kind == Kind.NUMBER]
    counts = {column.key: int(np.count_nonzero(kept & ~np.isnan(column.cells.numbers))) for column in numeric}
    most, merits = max(counts.values(), default=0), {}
    numeric = [column for column in numeric if counts[column.key]]
    outcomes = [one for one in numeric[-100:] if folded(one.name) == "y" or _OUTCOME.fullmatch(folded(one.name))]
    # Of very many columns, only the outer ones are candidates.
    for column in numeric if len(numeric) <= 300 else [*numeric[:20], *numeric[-100:]]:
        # A few figures jotted beside the table are not its last column.
        is_awaited = outcomes == [column] and counts[column.key] > len(numeric) and awaits_predictions(column)
        is_jotted = counts[column.key] <= _JOTTED_SHARE * most and not is_awaited
        merits[column.key] = -100.0 * (column.key in labels) - 50 * is_jotted
        merits[column.key] -= 10 * _is_circumstance(column, table, kept) + 1e-3 * (
            1 - table.positions[column.key] / len(table.columns)
        )
    plausible = [key for key in merits if merits[key] > max(merits.values()) - 5]
    for key in plausible:
        name = folded(table.column(key).name)
        is_last = key == plausible[-1] and not (_INPUT.fullmatch(name) and not _OUTCOME.fullmatch(name))
        merits[key] += 2.4 * is_last + 0.2 * (key == plausible[0]) + 0.5 * (key == plausible[-1])
        merits[key] += 2 * bool(_OUTCOME.fullmatch(name)) + 2 * (name in ("y", "target", "目的変数"))
    return merits


def ranked_targets(table: Table, labels: Container[int]) -> list[int]:
    """The likeliest first, and after it only those that are about as likely."""
    merits = target_merits(table, labels)
    return sorted(
        (key for key in merits if merits[key] > max(merits.values()) - _TOSS_UP), key=lambda key: -merits[key]
    )


def awaits_predictions(column: Column) -> bool:
    """Its values stop where the rows to be predicted begin."""
    count = np.count_nonzero(~np.isnan(column.cells.numbers))
    return bool(count >= 3 and not np.isnan(column.cells.numbers[:count]).any())


def has_few_values(column: Column, table: Table) -> bool:
    most = max(np.count_nonzero(one.cells.filled) for one in table.columns)
    return bool(np.count_nonzero(column.cells.filled) <= _JOTTED_SHARE * most)


def _is_circumstance(column: Column, table: Table, kept: Mask) -> bool:
    """A year, a code, a flag or a near-constant."""
    stride = max(1, len(table) // _SAMPLE)
    values = column.cells.numbers[::stride][kept[::stride]]
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if _CIRCUMSTANCE.fullmatch(folded(column.name)) or is_companion_flag(column, table, kept):
        return (
            len(distinct) <= 100
            or "lat" in folded(column.name)
            or "lon" in folded(column.name)
            or bool((distinct == np.rint(distinct)).all())
        )
    if counts.sum() < 8 or _OUTCOME.fullmatch(folded(column.name)):
        return False
    is_year = bool(((distinct >= 1850) & (distinct <= 2050) & (distinct == np.rint(distinct))).all())
    return is_year or len(distinct) <= 2 or counts.max() > 0.9 * counts.sum()


def is_companion_flag(column: Column, table: Table, rows: Mask) -> bool:
    """A few whole values, under the name of the measurement just before it and some more words."""
    position = table.positions[column.key]
    before = table.columns[max(position - 3, 0) : position]
    if column.kind != Kind.NUMBER or not any(re.match(re.escape(one.name) + r"[ _]\D", column.name) for one in before):
        return False
    distinct, counts = np.unique(column.cells.numbers[rows & ~np.isnan(column.cells.numbers)], return_counts=True)
    return (
        0 < len(distinct) <= 6
        and bool((distinct == np.rint(distinct)).all())
        and (counts.max() > 0.7 * counts.sum() or has_id_name(column))
    )


def parts_of_target(table: Table, target: int, features: Collection[int], rows: Mask) -> list[int]:
    """The features of which the target is the sum, difference or mean, if there are others to predict it from."""
    keys = [key for key in features if table.column(key).kind == Kind.NUMBER]
    picked = np.flatnonzero(rows)
    picked = picked[:: max(1, len(picked) // max(300, 3 * len(keys)))]
    if not 0 < len(keys) <= _MOST_PARTS:
        return []
    values = np.column_stack([table.column(key).cells.numbers[picked] for key in (*keys, target)])
    values = values[(np.abs(values) < 1e100).all(axis=1)]
    if len(values) < len(keys) + 4:
        return []
    x, y = values[:, :-1], values[:, -1]
    weights = np.linalg.lstsq(x, y)[0]
    largest = float(np.abs(weights).max()) or 1.0
    signs = np.rint(weights / largest)
    allowed = last_place(y) * (0.5 + 0.5 * np.abs(signs).sum() * (last_place(y) < 1)) + 1e-9 * np.abs(y).max()
    misses = (np.abs(y - x @ signs / divisor).max() for divisor in (1, max(np.abs(signs).sum(), 1)))
    parts = [key for key, sign in zip(keys, signs, strict=True) if sign]
    return parts if min(misses) <= min(allowed, 0.15 * y.std()) and len(parts) < len(features) else []
