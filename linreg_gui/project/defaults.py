"""Picking a sensible target and features."""

import re
from collections import defaultdict

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, levels_of
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.spec import Spec

NOT_PICKED_ID = NoticeKind("not_picked_id", Severity.REMARK, later("Not picked, as row numbers or ids: {columns}."))
NOT_PICKED_TEXT = NoticeKind("not_picked_text", Severity.REMARK, later("Not picked, as names or free text: {columns}."))
NOT_PICKED_CONSTANT = NoticeKind(
    "not_picked_constant", Severity.REMARK, later("Not picked, as constant (the same in every row): {columns}.")
)
NOT_PICKED_SPARSE = NoticeKind(
    "not_picked_sparse", Severity.REMARK, later("Not picked, for too many blank or unreadable cells: {columns}.")
)


_MOST_PICKED_LEVELS = 50
_ID_NAME = re.compile(
    r"(no|nr|num|number|#|№|index|idx|row|key|unnamed: 0)\.?|(.*[^a-z])?(id|code|zip|zipcode|postcode|no\.)"
    r"|id[ _].*|(row|serial|case|phone)[ _]?(no|num|number)|.*(番号|コード|連番|通番|品質情報|現象なし情報)"
)
_STEP_NAME = re.compile(r"[xt]\d*|.*(year|month|week|day|hour|time|age|dose|jahr|[年月週日時]).*")


def default_spec(table: Table, target: int | None = None) -> tuple[Spec, tuple[Notice, ...]]:
    """The last numeric column is predicted from every column that is data; the notices name the others."""
    kept = table.left_out == LeftOut.NO
    labels = {column.key for column in table.columns if is_label(column, kept)}
    if _has_unnamed_index(table, kept):
        labels.add(table.columns[0].key)
    if target is None:
        target = _pick_target(table, kept, labels)
    if target is None:
        return Spec(), ()
    rows = kept & ~np.isnan(table.column(target).cells.numbers)
    passed_over: dict[NoticeKind, list[Column]] = defaultdict(list)
    usable: dict[int, Mask] = {}
    for column in table.columns:
        checkpoint()
        if column.key != target and column.cells.filled.any():
            reason, present = (NOT_PICKED_ID, rows) if column.key in labels else _assess(column, rows)
            if reason:
                passed_over[reason].append(column)
            else:
                usable[column.key] = present
    if not usable:
        # With nothing else to go by, a plain 1, 2, 3 is the x axis.
        counting = [column for column in passed_over[NOT_PICKED_ID] if not _has_id_name(column)][:1]
        usable = {column.key: rows for column in counting}
        passed_over[NOT_PICKED_ID] = [c for c in passed_over[NOT_PICKED_ID] if c not in counting]
    passed_over[NOT_PICKED_SPARSE] += [table.column(key) for key in _drop_sparsest(usable, rows)]
    notices = [
        reason(columns=[column.name for column in columns[:7]], count=len(columns))
        for reason, columns in passed_over.items()
        if columns
    ]
    return Spec(target, tuple(map(Variable, usable))), tuple(notices)


def is_free_text(column: Column) -> bool:
    return column.kind == Kind.TEXT and _assess(column, np.ones(len(column.cells), dtype=bool))[0] is NOT_PICKED_TEXT


def _pick_target(table: Table, kept: Mask, labels: set[int]) -> int | None:
    numeric = [column for column in table.columns if column.kind == Kind.NUMBER]
    counts = {column.key: _count(kept & ~np.isnan(column.cells.numbers)) for column in numeric}
    most = max(counts.values(), default=0)
    # A few figures jotted beside the table are not its last column.
    ranked = sorted(
        (key for key in counts if counts[key]), key=lambda key: (key not in labels, counts[key] > 0.4 * most)
    )
    return ranked[-1] if ranked else None


def _has_id_name(column: Column) -> bool:
    return bool(_ID_NAME.fullmatch(folded(column.name)) or re.search(r"[a-z]I[dD]$", column.name))


def is_label(column: Column, kept: Mask) -> bool:
    """Row numbers and ids."""
    first = column.cells.numbers[:50]
    if column.kind != Kind.NUMBER or (np.abs(first - np.rint(first)) > 0).any():
        return False
    values = column.cells.numbers[kept & ~np.isnan(column.cells.numbers)]
    if not len(values) or (values != np.rint(values)).any():
        return False
    return _has_id_name(column) or (_counts_rows(values) and not _STEP_NAME.fullmatch(folded(column.name)))


def _has_unnamed_index(table: Table, kept: Mask) -> bool:
    """R and pandas write their row labels under a blank heading, with gaps once rows have been filtered."""
    unnamed = [bool(column.neutral_name) for column in table.columns[:2]]
    if unnamed != [True, False]:
        return False
    values = table.columns[0].cells.numbers[kept]
    is_whole = bool((values == np.rint(values)).all()) and len(np.unique(values)) == len(values)
    return is_whole and not ((values >= 1800) & (values <= 2100)).all()


def _counts_rows(values: Array) -> bool:
    if len(values) < 4 or values.max() - values.min() != len(values) - 1:
        return False
    in_order, from_one = bool((np.diff(values) == 1).all()), values.min() in (0, 1)
    if not from_one:
        return in_order and len(values) >= 10 and values.min() % 100 in (0, 1) and not 1800 <= values.min() <= 2100
    return in_order or (len(values) >= 10 and len(np.unique(values)) == len(values))


def _assess(column: Column, rows: Mask) -> tuple[NoticeKind | None, Mask]:
    """Why a column is not picked, if it is not, and the rows in which it has a value."""
    if column.kind == Kind.TEXT:
        levels = levels_of(column, most=20 * _MOST_PICKED_LEVELS)
        present = rows if levels is None else rows & (levels.of_rows != NO_LEVEL)
        distinct = 0 if levels is None else np.count_nonzero(levels.counts(rows))
        if levels is None or distinct > min(_MOST_PICKED_LEVELS, max(2, 0.6 * _count(present))):
            return NOT_PICKED_TEXT, present
        varies = distinct > 1
    else:
        numbers = column.cells.numbers
        present = rows & ~np.isnan(numbers)
        varies = bool((present & (numbers != numbers[present.argmax()])).any())
    if 2 * _count(present) < _count(rows):
        return NOT_PICKED_SPARSE, present
    return None if varies or _count(rows) < 2 else NOT_PICKED_CONSTANT, present


def _drop_sparsest(usable: dict[int, Mask], rows: Mask) -> list[int]:
    """Gaps in different columns add up, and must not leave the fit with few of the rows."""
    complete, dropped = rows, []
    for key in sorted(usable, key=lambda key: -_count(usable[key])):
        if 3 * _count(complete & usable[key]) < _count(rows):
            dropped.append(key)
            del usable[key]
        else:
            complete = complete & usable[key]
    return dropped


def _count(flags: Mask) -> int:
    return int(np.count_nonzero(flags))
