"""Picking a sensible target and features."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import has_id_name, is_label, names_a_specimen
from linreg_gui.data.levels import NO_LEVEL, all_levels, levels_of
from linreg_gui.data.rules.leftovers import NOT_UNDERSTOOD
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import SetAside, Spec
from linreg_gui.project.targets import (
    awaits_predictions,
    has_few_values,
    is_companion_flag,
    parts_of_target,
    ranked_targets,
)

NOT_PICKED_ID = NoticeKind("not_picked_id", Severity.REMARK, later("Not picked, as row numbers or ids: {columns}."))
NOT_PICKED_TEXT = NoticeKind("not_picked_text", Severity.REMARK, later("Not picked, as names or free text: {columns}."))
NOT_PICKED_CONSTANT = NoticeKind(
    "not_picked_constant", Severity.REMARK, later("Not picked, as constant (the same in every row): {columns}.")
)
NOT_PICKED_SPARSE = NoticeKind(
    "not_picked_sparse", Severity.REMARK, later("Not picked, for too many blank or unreadable cells: {columns}.")
)


NOT_PICKED_FLAG = NoticeKind(
    "not_picked_flag", Severity.REMARK, later("Not picked, as quality flags of another column: {columns}.")
)
NOT_PICKED_PARTS = NoticeKind(
    "not_picked_parts",
    Severity.WARNING,
    later("Not picked, because {target} is simply calculated from them, which would teach nothing: {columns}."),
)
_MOST_PICKED_LEVELS, _SMALL_TABLE = 50, 1000
_KEPT_SHARE, _FEW_ROWS, _COUNTED_ROWS = 0.8, 5, 10


def default_spec(
    table: Table, target: int | None = None, labels: set[int] | None = None
) -> tuple[Spec, tuple[Notice, ...]]:
    """The likeliest target is predicted from every column that is data; the notices name the others."""
    kept = table.left_out == LeftOut.NO
    labels = label_keys(table) if labels is None else labels
    if target is None:
        target = next(iter(ranked_targets(table, labels)), None)
    if target is None:
        return Spec(), ()
    own = table.column(target)
    rows = kept & (own.cells.filled if own.kind == Kind.TEXT else ~np.isnan(own.cells.numbers))
    passed_over: dict[NoticeKind, list[Column]] = defaultdict(list)
    usable: dict[int, Mask] = {}
    for column in table.columns:
        checkpoint()
        if column.key != target and column.cells.filled.any() and not column.formula:
            reason, present = (NOT_PICKED_ID, rows) if column.key in labels else _assess(column, rows)
            if not reason and is_companion_flag(column, table, rows):
                reason = NOT_PICKED_FLAG
            if is_unclear(column):
                # Its own notice says so, and offers the ways out.
                continue
            if reason:
                passed_over[reason].append(column)
            else:
                usable[column.key] = present
    if not usable:
        # With nothing else to go by, a plain 1, 2, 3 is the x axis.
        counting = [column for column in passed_over[NOT_PICKED_ID] if not has_id_name(column)][:1]
        usable = {column.key: rows for column in counting}
        passed_over[NOT_PICKED_ID] = [c for c in passed_over[NOT_PICKED_ID] if c not in counting]
    for column in [one for one in map(table.column, usable) if _only_names_a_number(one, table, usable, rows)]:
        passed_over[NOT_PICKED_ID].append(column)
        del usable[column.key]
    passed_over[NOT_PICKED_SPARSE] += [table.column(key) for key in _drop_sparsest(usable, rows)]
    parts = [key for key in usable if key in source_keys(table, target, present_keys)] if own.formula else []
    passed_over[NOT_PICKED_PARTS] = list(map(table.column, parts or parts_of_target(table, target, usable, rows)))
    usable = {key: present for key, present in usable.items() if table.column(key) not in passed_over[NOT_PICKED_PARTS]}
    notices = [
        reason(columns=[column.name for column in columns[:7]], count=len(columns), target=table.column(target).name)
        for reason, columns in passed_over.items()
        if columns
    ]
    # The target is only a guess. Should another be chosen, this column is data like the rest.
    place = sum(table.positions[key] < table.positions[target] for key in usable)
    aside = () if passed_over[NOT_PICKED_PARTS] or own.formula else (SetAside(place, Variable(target)),)
    return Spec(target, tuple(map(Variable, usable)), set_aside=aside), tuple(notices)


def default_spec_after(earlier: Spec, table: Table) -> tuple[Spec, tuple[Notice, ...]]:
    """For a table that is being typed. Rows to predict don't unseat the target, and a feature is not yet row numbers
    because it begins 1, 2, 3, 4.
    """
    labels = {
        key
        for key in label_keys(table)
        if key not in earlier.keys or has_id_name(own := table.column(key)) or own.cells.filled.sum() >= _COUNTED_ROWS
    }
    target = table.column(earlier.target) if earlier.terms and earlier.target in table.positions else None
    stays = target and awaits_predictions(target) and has_few_values(target, table)
    return default_spec(table, earlier.target if stays else None, labels)


def with_chosen_target(spec: Spec, table: Table, key: int) -> Spec:
    """The old target comes back as a feature. Of a computed target, neither it nor all of the parts may be features."""
    sources = source_keys(table, key, present_keys) - {key}
    chosen = spec.with_target(key).without_columns(sources & {spec.target})
    typed = {one for one in sources if not table.column(one).formula}
    looks_back = any(has_lag(own) for one in (key, *sources) if (own := table.column(one).formula))
    if (formula := table.column(key).formula) and typed and typed <= chosen.features.keys() and not looks_back:
        first = next(one for one in formula.keys if source_keys(table, one, present_keys) & typed)
        return chosen.without_columns(source_keys(table, first, present_keys))
    return chosen


def label_keys(table: Table) -> set[int]:
    kept = table.left_out == LeftOut.NO
    columns: Iterable[Column] = table.columns
    if table.arrival is not None and len(table) <= _SMALL_TABLE:
        # In a short table, row numbers are known by their order before any sorting.
        order = table.file_order
        columns, kept = (replace(one, cells=one.cells.take(order)) for one in columns), kept[order]
    labels = {column.key for column in columns if is_label(column, kept)}
    return labels | {table.columns[0].key} if _has_unnamed_index(table, table.left_out == LeftOut.NO) else labels


def is_unclear(column: Column) -> bool:
    return any(guess.rule == NOT_UNDERSTOOD.name and guess.is_open for guess in column.format.guesses)


def is_free_text(column: Column) -> bool:
    return column.kind == Kind.TEXT and _assess(column, np.ones(len(column.cells), dtype=bool))[0] is NOT_PICKED_TEXT


def _has_unnamed_index(table: Table, kept: Mask) -> bool:
    """R and pandas write their row labels under a blank heading, with gaps once rows have been filtered."""
    unnamed = [bool(column.neutral_name) for column in table.columns[:2]]
    if unnamed != [True, False]:
        return False
    values = table.columns[0].cells.numbers[kept]
    is_whole = bool((values == np.rint(values)).all()) and len(np.unique(values)) == len(values)
    return is_whole and not ((values >= 1800) & (values <= 2100)).all()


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


def _only_names_a_number(column: Column, table: Table, others: Iterable[int], rows: Mask) -> bool:
    """Such as a standard's name beside its concentration: with both, neither has an effect of its own."""
    if column.kind != Kind.TEXT or not names_a_specimen(column):
        return False
    some = np.flatnonzero(rows)[:: max(1, len(rows) // 2000)]
    codes = all_levels(column).of_rows[some]
    for values in (table.column(key).cells.numbers[some] for key in islice(others, 50)):
        known = (codes != NO_LEVEL) & ~np.isnan(values)
        pairs = set(zip(codes[known].tolist(), values[known].tolist(), strict=True))
        if 3 <= len(pairs) == len(set(codes[known])) == len(set(values[known])) <= known.sum() / 2:
            return True
    return False


def _drop_sparsest(usable: dict[int, Mask], rows: Mask) -> list[int]:
    """Gaps add up. Most rows are kept if dropping a few columns does it, and a third in any case."""
    total, counts = _count(rows), {key: _count(present) for key, present in usable.items()}
    patchy = sorted((key for key in usable if counts[key] < total), key=lambda key: -counts[key])
    for least in (min(_KEPT_SHARE * total, total - _FEW_ROWS), total / 3):
        complete, dropped = rows, []
        for key in patchy:
            if _count(complete & usable[key]) < least:
                dropped.append(key)
            else:
                complete = complete & usable[key]
        if len(dropped) < len(usable) and len(dropped) <= max(4, len(usable) / 4):
            break
    for key in dropped:
        del usable[key]
    return dropped


def _count(flags: Mask) -> int:
    return int(np.count_nonzero(flags))
