"""Picking a sensible target and features."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import islice

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Facts, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.label_values import stand_together
from linreg_gui.data.levels import NO_LEVEL, all_levels, levels_of
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.roles import is_unclear
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.headings import sounds_like_specimens
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.rules.months import are_seasons
from linreg_gui.data.table import Column, Table
from linreg_gui.project.calculated import Way, calculations_in
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.families import usual_family
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.lookup_rivals import rivals_among
from linreg_gui.project.spec import Categories, SetAside, Spec
from linreg_gui.project.targets import (
    awaits_predictions,
    has_few_values,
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
NOT_PICKED_GROUP = NoticeKind(
    "not_picked_group", Severity.REMARK, later("Not picked, as the groups that the rows belong to: {columns}.")
)
NOT_PICKED_KEY = NoticeKind(
    "not_picked_key",
    Severity.REMARK,
    later("Not picked, as the looked-up columns follow from it and explain about as much: {columns}."),
)
NOT_PICKED_LOOKED_UP = NoticeKind(
    "not_picked_looked_up",
    Severity.WARNING,
    later(
        "Not picked, as {key} already holds all that they can tell: {columns}. "
        "To see the effect of one of them, tick it and untick {key}."
    ),
)
NOT_PICKED_FLAG = NoticeKind(
    "not_picked_flag", Severity.REMARK, later("Not picked, as quality flags of another column: {columns}.")
)
NOT_PICKED_PARTS = NoticeKind(
    "not_picked_parts",
    Severity.WARNING,
    later("Not picked, because {target} is simply calculated from them, which would teach nothing: {columns}."),
)
NOT_PICKED_CALCULATED = NoticeKind(
    "not_picked_calculated",
    Severity.REMARK,
    later("Not picked, as calculated from {target}, which would give it away: {columns}."),
)
_MOST_PICKED_LEVELS, _MOST_LEVELS_PER_ROW = 50, 0.6
_KEPT_SHARE, _FEW_ROWS, _FEW_COLUMNS = 0.8, 5, 4
_COUNTED_ROWS = 10
"""A column that is being typed is row numbers once it has counted this far."""
_SPECIMEN_ROWS, _SPECIMEN_COLUMNS = 2000, 50
_LISTED_ROWS = 5000


def default_spec(
    table: Table, target: int | None = None, unlabelled: Container[int] = ()
) -> tuple[Spec, tuple[Notice, ...]]:
    """The likeliest target is predicted from every column that is data; the notices name the others.

    The `unlabelled` columns count as amounts, even if they look like labels.
    """
    if target is None:
        target = next(iter(ranked_targets(table, unlabelled)), None)
    if target is None:
        return Spec(), ()
    picking = _Picking(table, table.column(target))
    picking.take_usable_columns(unlabelled)
    picking.fall_back_on_counting()
    picking.drop_names_of_numbers()
    picking.drop_calculated_from_target()
    picking.drop_sparsest()
    picking.drop_parts_of_target()
    picking.choose_between_key_and_looked_up()
    return picking.spec(), picking.notices()


class _Picking:
    """The features for one target, as they are narrowed down."""

    def __init__(self, table: Table, target: Column) -> None:
        self.table, self.target = table, target
        has_value = target.cells.filled if target.kind == Kind.TEXT else ~np.isnan(target.cells.numbers)
        self.rows = table.kept & has_value
        self.usable: dict[int, Mask] = {}
        """For each column still in, the rows in which it has a value."""
        self.passed_over: dict[NoticeKind, list[Column]] = defaultdict(list)
        self._further_facts: dict[NoticeKind, Facts] = defaultdict(dict)

    def take_usable_columns(self, unlabelled: Container[int]) -> None:
        for column in self.table.columns:
            checkpoint()
            if column is self.target or column.formula or not column.cells.filled.any():
                continue
            if is_unclear(column) and not chosen_role(column):
                # Its own notice says so, and offers the ways out.
                continue
            traits = traits_of(self.table, column)
            if (traits.is_label or _lists_groups(column, traits.role)) and column.key not in unlabelled:
                reason = NOT_PICKED_GROUP if traits.role == Role.GROUP else NOT_PICKED_ID
                self.passed_over[reason].append(column)
                continue
            flaw, present = _assess(column, self.rows)
            if flaw or traits.role == Role.FLAG:
                self.passed_over[flaw or NOT_PICKED_FLAG].append(column)
            else:
                self.usable[column.key] = present

    def fall_back_on_counting(self) -> None:
        """With nothing else to go by, a plain 1, 2, 3 is the x axis."""
        if self.usable:
            return
        labels = self.passed_over[NOT_PICKED_ID]
        if axis := next((column for column in labels if traits_of(self.table, column).may_be_amounts), None):
            labels.remove(axis)
            self.usable[axis.key] = self.rows

    def drop_names_of_numbers(self) -> None:
        columns = map(self.table.column, self.usable)
        names = [column.key for column in columns if _only_names_a_number(column, self.table, self.usable, self.rows)]
        if names:
            self._drop(names, NOT_PICKED_ID)

    def choose_between_key_and_looked_up(self) -> None:
        features = list(map(self.table.column, self.usable))
        if not any(column.link for column in features):
            return
        complete = np.logical_and.reduce([self.rows, *self.usable.values()])
        if rivals := rivals_among(features, self.target, complete):
            if rivals.is_key_needed:
                self._drop([column.key for column in rivals.looked_up], NOT_PICKED_LOOKED_UP)
                self._further_facts[NOT_PICKED_LOOKED_UP] = {"key": [column.name for column in rivals.keys]}
            else:
                self._drop([column.key for column in rivals.keys], NOT_PICKED_KEY)

    def drop_sparsest(self) -> None:
        self._drop(_sparsest(self.usable, self.rows), NOT_PICKED_SPARSE)

    def drop_calculated_from_target(self) -> None:
        calculated = [key for key in _calculated_from(self.table, self.target.key) if key in self.usable]
        amounts = [key for key in self.usable if self.table.column(key).kind == Kind.NUMBER]
        # The only amount, and before the target, is a cause that it follows exactly: an exercise, or a tariff.
        is_a_law = calculated == amounts and all(
            self.table.positions[key] < self.table.positions[self.target.key] for key in amounts
        )
        if len(calculated) < len(self.usable) and not is_a_law:
            self._drop(calculated, NOT_PICKED_CALCULATED)

    def drop_parts_of_target(self) -> None:
        sources = source_keys(self.table, self.target.key, present_keys)
        parts = [key for key in self.usable if key in sources]
        # A target that is one column on another scale is given away by it. One that is a product needs its factors.
        calculated_with = _calculated_with(self.table, self.target.key)
        if not parts and len(calculated_with) == 1 and calculated_with[0] in self.usable and len(self.usable) > 1:
            parts = list(calculated_with)
        self._drop(parts or parts_of_target(self.table, self.target.key, self.usable, self.rows), NOT_PICKED_PARTS)

    def spec(self) -> Spec:
        table, target = self.table, self.target
        set_aside: tuple[SetAside, ...] = ()
        if not (self.passed_over[NOT_PICKED_PARTS] or target.formula):
            # The target is only a guess. Should another be chosen, this column is data like the rest.
            place = sum(table.positions[key] < table.positions[target.key] for key in self.usable)
            set_aside = (SetAside(place, Variable(target.key)),)
        categories = tuple(
            Categories(column.key, forced=True)
            for column in table.columns
            if column.kind != Kind.TEXT
            and (column.role == Role.CATEGORY or (column.key in self.usable and are_seasons(column)))
        )
        terms, family = tuple(map(Variable, self.usable)), usual_family(table, target)
        return Spec(target.key, terms, categories=categories, set_aside=set_aside, family=family)

    def notices(self) -> tuple[Notice, ...]:
        return tuple(
            reason(
                columns=[column.name for column in columns[:MOST_CITED]],
                count=len(columns),
                target=self.target.name,
                **self._further_facts[reason],
            )
            for reason, columns in self.passed_over.items()
            if columns
        )

    def _drop(self, keys: Iterable[int], reason: NoticeKind) -> None:
        for key in keys:
            self.passed_over[reason].append(self.table.column(key))
            del self.usable[key]


def _calculated_from(table: Table, key: int) -> list[int]:
    calculations = calculations_in(table)
    return [
        calculation.key
        for calculation in calculations
        if key in calculation.sources and calculation.way != Way.ROW_BEFORE
    ]


def _calculated_with(table: Table, key: int) -> tuple[int, ...]:
    """The columns of the same row that this one was calculated from, before the file was saved."""
    for calculation in calculations_in(table):
        if calculation.key == key and calculation.way != Way.ROW_BEFORE:
            return calculation.sources
    return ()


def _twins_of(table: Table, key: int) -> set[int]:
    """The same measurement on another scale."""
    twins: set[int] = set()
    for calculation in calculations_in(table):
        pair = {calculation.key, *calculation.sources}
        if key in pair and calculation.way in (Way.RESCALED, Way.LOGARITHM):
            twins |= pair - {key}
    return twins


def default_spec_after(earlier: Spec, table: Table) -> tuple[Spec, tuple[Notice, ...]]:
    """For a table that is being typed. Rows to predict don't unseat the target, and a feature is not yet row numbers
    because it begins 1, 2, 3, 4.
    """
    in_use = [table.column(key) for key in earlier.keys if key in table.positions]
    unlabelled = {
        column.key
        for column in in_use
        if traits_of(table, column).may_be_amounts and column.cells.filled.sum() < _COUNTED_ROWS
    }
    target = table.column(earlier.target) if earlier.terms and earlier.target in table.positions else None
    stays = target and awaits_predictions(target) and has_few_values(target, table)
    return default_spec(table, earlier.target if stays else None, unlabelled)


def with_chosen_target(spec: Spec, table: Table, key: int) -> Spec:
    """The old target comes back as a feature. Of a computed target, neither it nor all of the parts may be features."""
    sources = source_keys(table, key, present_keys) - {key}
    chosen = spec.with_target(table, key).without_columns(sources & {spec.target})
    twins = _twins_of(table, key)
    if chosen.features.keys() - twins:
        chosen = chosen.without_columns(twins)
    typed = {source for source in sources if not table.column(source).formula}
    formula = table.column(key).formula
    if not (formula and typed and typed <= chosen.features.keys()):
        return chosen
    if any(has_lag(table.column(source).formula) for source in (key, *sources)):
        return chosen
    first_part = next(part for part in formula.keys if source_keys(table, part, present_keys) & typed)
    return chosen.without_columns(source_keys(table, first_part, present_keys))


def _lists_groups(column: Column, role: Role) -> bool:
    """Numbers such as 308, 308, 309, 309 under "Subject". They are no amount, wherever they begin."""
    return role == Role.GROUP and column.kind == Kind.NUMBER and stand_together(column.cells.numbers[:_LISTED_ROWS])


def is_free_text(column: Column) -> bool:
    """Too many different texts to be picked as categories."""
    return column.kind == Kind.TEXT and _assess(column, np.ones(len(column.cells), dtype=bool))[0] is NOT_PICKED_TEXT


def _assess(column: Column, rows: Mask) -> tuple[NoticeKind | None, Mask]:
    """Why a column is not picked, if it is not, and the rows in which it has a value."""
    is_chosen_category = chosen_role(column) == Role.CATEGORY
    if column.kind == Kind.TEXT or is_chosen_category or are_seasons(column):
        levels = levels_of(column, most=MOST_LEVELS)
        if levels is None:
            return NOT_PICKED_TEXT, rows
        present = rows & (levels.of_rows != NO_LEVEL)
        distinct = np.count_nonzero(levels.counts(rows))
        most_levels = min(_MOST_PICKED_LEVELS, max(2, _MOST_LEVELS_PER_ROW * _count(present)))
        if distinct > most_levels and not is_chosen_category:
            return NOT_PICKED_TEXT, present
        varies = bool(distinct > 1)
    else:
        numbers = column.cells.numbers
        present = rows & ~np.isnan(numbers)
        varies = bool((present & (numbers != numbers[present.argmax()])).any())
    if 2 * _count(present) < _count(rows):
        return NOT_PICKED_SPARSE, present
    if not varies and _count(rows) >= 2:
        return NOT_PICKED_CONSTANT, present
    return None, present


def _only_names_a_number(column: Column, table: Table, others: Iterable[int], rows: Mask) -> bool:
    """Such as a standard's name beside its concentration: with both, neither has an effect of its own."""
    if column.kind != Kind.TEXT or chosen_role(column) or not sounds_like_specimens(column):
        return False
    some = np.flatnonzero(rows)[:: max(1, len(rows) // _SPECIMEN_ROWS)]
    codes = all_levels(column).of_rows[some]
    for key in islice(others, _SPECIMEN_COLUMNS):
        values = table.column(key).cells.numbers[some]
        known = (codes != NO_LEVEL) & ~np.isnan(values)
        pairs = set(zip(codes[known].tolist(), values[known].tolist(), strict=True))
        is_one_to_one = len(pairs) == len(set(codes[known])) == len(set(values[known]))
        if is_one_to_one and 3 <= len(pairs) <= known.sum() / 2:
            return True
    return False


def _sparsest(usable: dict[int, Mask], rows: Mask) -> list[int]:
    """The columns to drop, since gaps add up. Most rows are kept if dropping a few does it, and a third in any case."""
    total, counts = _count(rows), {key: _count(present) for key, present in usable.items()}
    patchy = sorted((key for key in usable if counts[key] < total), key=lambda key: -counts[key])

    def dropped_to_keep(least: float) -> list[int]:
        complete, dropped = rows, []
        for key in patchy:
            if _count(complete & usable[key]) < least:
                dropped.append(key)
            else:
                complete = complete & usable[key]
        return dropped

    for_most_rows = dropped_to_keep(min(_KEPT_SHARE * total, total - _FEW_ROWS))
    if len(for_most_rows) < len(usable) and len(for_most_rows) <= max(_FEW_COLUMNS, len(usable) / 4):
        return for_most_rows
    return dropped_to_keep(total / 3)


def _count(flags: Mask) -> int:
    return int(np.count_nonzero(flags))
