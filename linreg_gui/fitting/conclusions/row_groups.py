"""Finding the groups whose rows are alike, beyond what the model explains."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import JoinedColumn, parts_of
from linreg_gui.data.label_values import (
    FEWEST_GROUPS,
    FEWEST_SUBJECTS,
    MOST_GROUPS_PER_ROW,
    are_numbered_from_the_start,
    stand_together,
)
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.headings import may_number_subjects
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.row_order import STREAKY, Order, autocorrelation, is_series, is_sorted_by_target
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import Grouping, group_codes, label_groupings, numbered_groupings
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import ErrorKind

SIGNIFICANT = 0.01
_MORE_THAN_KINDS = 20
"""So many different texts name things, such as shops or people, wherever in the file they stand."""
_BAND_GAP = 0.1
"""Ranges adjoin if they lie no further apart than this share of their width."""
_CURVE_DEGREE, _FEWEST_BEYOND_A_CURVE = 3, 7
_NUMBERED_TRIED, _FEATURES_TRIED, _GLANCED_ROWS = 40, 100, 2000


@dataclass(frozen=True, eq=False)
class GroupSearch:
    sample: Sample
    residuals: Array
    order: Order
    has_streaks: bool

    def clusters(self) -> list[Grouping]:
        """The label whose groups differ most, and a repeating date, if their residuals differ."""
        labels = [label for label in self._differing if _real_groups(label) >= FEWEST_SUBJECTS]
        return [*labels[:1], *self._repeating_time()] or self._asked_for()

    def repeated_measures(self) -> Grouping | None:
        """Subjects that are listed one after another, or groups that each go through the same values of a feature.

        Streaks then start again with each group, even where a missed curve hides how the groups differ.
        """
        for label in self._candidates():
            is_listed = _real_groups(label) >= FEWEST_SUBJECTS and self._stands_together(label)
            if is_listed and (self._is_subject(label.column) or self._repeats_a_feature(label)):
                return label
        return None

    def _repeats_a_feature(self, label: Grouping) -> bool:
        sample = self.sample
        if np.ptp(np.bincount(label.codes)):
            return False
        for key in islice(sample.terms.features, _FEATURES_TRIED):
            by_group = sample.feature_values(key)[sample.file_order].reshape(label.count, -1)
            if (by_group == by_group[0]).all() and len(np.unique(by_group[0])) == by_group.shape[1]:
                return True
        return False

    def _asked_for(self) -> list[Grouping]:
        """For a user who wants clustered errors and has named no column, any category that differs will do."""
        if self.sample.spec.errors != ErrorKind.CLUSTER:
            return []
        return self._by_likelihood(self._candidates())[:1]

    def too_few_to_cluster(self) -> Grouping | None:
        """Two or three groups that differ. They are mostly the arms of an experiment, and belong in the model."""
        for label in self._differing:
            is_few = label.count < FEWEST_SUBJECTS and not isinstance(label.column, JoinedColumn)
            if is_few and not _are_bands(label, self.sample.y):
                return label
        return None

    @cached_property
    def _differing(self) -> list[Grouping]:
        return self._by_likelihood(filter(self._is_label, self._candidates()))

    def _by_likelihood(self, labels: Iterable[Grouping]) -> list[Grouping]:
        """Those whose residuals differ: subjects first, then single columns, each by how clearly they do."""
        p_values = {label: group_test(self._unexplained_by(label), label.codes)[1] for label in labels}

        def rank(label: Grouping) -> tuple[bool, bool, float]:
            return not self._is_subject(label.column), isinstance(label.column, JoinedColumn), p_values[label]

        return sorted((label for label, p in p_values.items() if p < SIGNIFICANT), key=rank)

    def _unexplained_by(self, label: Grouping) -> Array:
        """The residuals, less any missed curve along a label that is a feature. Subjects differ at random."""
        if not self._is_an_amount_here(label.column):
            return self.residuals
        counts = np.bincount(label.codes)
        amounts = np.bincount(label.codes, self.sample.feature_values(label.column.key)) / counts
        means = np.bincount(label.codes, self.residuals) / counts
        powers = np.vander((amounts - amounts.mean()) / np.ptp(amounts), _CURVE_DEGREE + 1)
        roots = np.sqrt(counts)
        curve = powers @ np.linalg.lstsq(powers * roots[:, None], means * roots)[0]
        return self.residuals - curve[label.codes]

    def _is_an_amount_here(self, column: Column) -> bool:
        return column.key in self.sample.terms.features and not self._is_subject(column)

    def _candidates(self) -> Iterator[Grouping]:
        sample, series = self.sample, self.order.series
        # An id that enters as a plain number gives its groups no levels of their own.
        skipped = {sample.target.key, *(key for key, feature in sample.terms.features.items() if feature.is_category)}
        if self.order.column:
            skipped |= {part.key for part in parts_of(self.order.column)}
        if series and not skipped.issuperset(part.key for part in parts_of(series)):
            for column in dict.fromkeys([series, *parts_of(series)]):
                if column.key not in skipped:
                    yield Grouping(column, group_codes(column, sample.rows))
        skipped |= self.order.keys
        yield from label_groupings(sample.table, sample.rows, skipped)
        numbered = (
            column
            for column in sample.table.columns
            if column.key not in skipped and may_number_subjects(column) and self._may_be_numbered(column)
        )
        yield from islice(numbered_groupings(numbered, sample.rows, len(sample) // 2), _NUMBERED_TRIED)

    def _may_be_numbered(self, column: Column) -> bool:
        """A glance, which spares most columns of whole numbers a pass over their rows."""
        rows = self.sample.file_order[:_GLANCED_ROWS]
        values = column.cells.numbers[self.sample.rows[rows]]
        if (values % 1 > 0).any() or self._is_subject(column):
            return False
        if column.key in self.sample.spec.keys:
            # A file may be sorted by any amount, and the model has this one as an amount.
            return stand_together(values)
        return stand_together(values) or self._holds_a_feature_constant(
            group_codes(column, self.sample.rows[rows]), rows
        )

    def _is_label(self, label: Grouping) -> bool:
        order, count = self.order, _real_groups(label)
        if self._is_subject(label.column) or self._tells_series_apart(label.column):
            return True
        # Within one dated series, a label that comes round again is a season, and one that doesn't is a stretch.
        is_one_series = order.series is None and is_series(self.sample, order)
        if is_one_series and (self.has_streaks or count < FEWEST_GROUPS):
            return False
        if count < FEWEST_SUBJECTS:
            return label.column.key not in self.sample.spec.keys and self._stands_together(label)
        if count < FEWEST_GROUPS:
            is_free = label.column.key not in self.sample.spec.keys or count >= _FEWEST_BEYOND_A_CURVE
            return is_free and self.explains_streaks(label)
        return 2 * count > label.count and (self._stands_together(label) or self._names_scattered_groups(label))

    def _is_subject(self, column: Column) -> bool:
        return not isinstance(column, JoinedColumn) and traits_of(self.sample.table, column).is_subject

    def _tells_series_apart(self, column: Column) -> bool:
        series = self.order.series
        return series is not None and (column is series or column in parts_of(series))

    def _stands_together(self, label: Grouping) -> bool:
        """In a file that is sorted by the target, so does whatever is worked out from that."""
        return stand_together(label.codes[self.sample.file_order]) and not is_sorted_by_target(self.sample)

    def explains_streaks(self, label: Grouping) -> bool:
        """A file that is listed group by group has streaks that are nothing but its groups."""
        if not (self.has_streaks and not is_series(self.sample, self.order)):
            return False
        means = np.bincount(label.codes, self.residuals) / np.bincount(label.codes)
        return autocorrelation(self.residuals - means[label.codes], self.order) < STREAKY

    def _names_scattered_groups(self, label: Grouping) -> bool:
        column = label.column
        if column.kind == Kind.TEXT or chosen_role(column):
            if _real_groups(label) >= _MORE_THAN_KINDS:
                return True
        elif not are_numbered_from_the_start(column.cells.numbers[self.sample.rows]):
            return False
        return self._holds_a_feature_constant(label.codes, slice(None))

    def _holds_a_feature_constant(self, codes: Rows, rows: Rows | slice) -> bool:
        """As a person's sex or treatment is the same in all of that person's rows."""
        one_of_each = np.empty(codes.max() + 1, dtype=np.intp)
        one_of_each[codes] = np.arange(len(codes))
        for key in islice(self.sample.terms.features, _FEATURES_TRIED):
            values = self.sample.values[key][self.sample.rows[rows]]
            if (values == values[one_of_each][codes]).all() and np.ptp(values):
                return True
        return False

    def _repeating_time(self) -> Iterator[Grouping]:
        sample, order = self.sample, self.order
        if order.column is None or _is_in_model(sample, parts_of(order.column)[0]):
            return
        times = Grouping(order.column, order.periods if order.series else group_codes(order.column, sample.rows))
        repeats_enough = FEWEST_GROUPS <= times.count <= MOST_GROUPS_PER_ROW * len(sample)
        if repeats_enough and group_test(self.residuals, times.codes)[1] < SIGNIFICANT:
            yield times


def _real_groups(label: Grouping) -> int:
    """Rows without a label are groups of their own, but make no label more of a grouping."""
    return int((np.bincount(label.codes) > 1).sum())


def _are_bands(label: Grouping, target: Array) -> bool:
    """As "low" and "normal" are of a weight: ranges of the target that adjoin. Adding them would be a leak."""
    groups = sorted((target[label.codes == code] for code in range(label.count)), key=np.min)
    return all(
        0 < upper.min() - lower.max() <= _BAND_GAP * max(np.ptp(lower), np.ptp(upper))
        for lower, upper in pairwise(groups)
    )


def _is_in_model(sample: Sample, column: Column) -> bool:
    """Itself, or through a column that is computed from it in the same row."""
    if column.key in sample.spec.keys:
        return True
    unlagged = (key for key in sample.spec.keys if not has_lag(sample.table.column(key).formula))
    return any(column.key in source_keys(sample.table, key, present_keys) for key in unlagged)
