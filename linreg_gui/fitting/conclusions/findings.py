"""Notices about the rows that were used, and about the fit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, RunCommand, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.fixes import ShowCell, ShowMarked
from linreg_gui.data.words import folded, means_missing
from linreg_gui.fitting.conclusions.family_offers import family_notices
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.leaks import leak_notices
from linreg_gui.fitting.conclusions.uniqueness import uniqueness_notices
from linreg_gui.fitting.conclusions.unknown_samples import unknown_samples
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import builds_on_predictions
from linreg_gui.fitting.sample.skipped_periods import skipped_period_notices
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.named_levels import absent_levels

_NEARLY_DEPENDENT_VIF = 1e4
_MOST_UNREADABLE_COLUMNS, _CELLS_LOOKED_AT, _LONGEST_QUOTE = 5, 200, 40
_MOST_CATEGORIES_COMPARED = 50
# Punctuation at the end, and a space, dash or underscore that is not beside a digit.
_IDLE_MARKS = re.compile(r"[\s.,;:。、]+$|(?<=\D)[\s_-](?=\D)")


def _show_cell(facts: Facts) -> list[Fix]:
    return [ShowCell(*facts["cell"])]


ROWS_SKIPPED = NoticeKind(
    "rows_skipped",
    Severity.WARNING,
    later_n(
        "Row {rows} lacks a value in {columns}, and is not fitted.",
        "{count} rows ({rows}) lack a value in {columns}, and are not fitted.",
    ),
    lambda _: [ShowMarked()],
)
UNKNOWN_SAMPLES = NoticeKind(
    "unknown_samples",
    Severity.REMARK,
    later_n(
        "Row {rows} has {target} but no {column}, so it is not fitted, and its {column} can be read back.",
        "{count} rows ({rows}) have {target} but no {column}, so they are not fitted, and their {column} can be read "
        "back.",
    ),
    lambda _: [RunCommand("backwards", later("Read them back"))],
)
PREDICTED_IN_ORDER = NoticeKind(
    "predicted_in_order",
    Severity.REMARK,
    later_n(
        "The prediction for row {rows} builds on an earlier prediction, and so takes on that one's error.",
        "The predictions for {count} rows ({rows}) build on earlier predictions, and so take on their errors.",
    ),
    _show_cell,
)
ROWS_PREDICTED = NoticeKind(
    "rows_predicted",
    Severity.REMARK,
    later_n(
        "Row {rows} has a blank {column}, so it is predicted and not fitted.",
        "{count} rows ({rows}) have a blank {column}, so they are predicted and not fitted.",
    ),
    _show_cell,
)
PREDICTED_OUTSIDE = NoticeKind(
    "predicted_outside",
    Severity.WARNING,
    later_n(
        "The prediction in row {rows} is for values outside the data, where the model may not hold.",
        "{count} predictions (rows {rows}) are for values outside the data, where the model may not hold.",
    ),
    _show_cell,
)
UNREADABLE_CELL = NoticeKind(
    "unreadable_cell",
    Severity.WARNING,
    later("“{text}” in row {row} of {column} can't be read as a value of that column."),
    _show_cell,
)
SINGLE_LEVEL = NoticeKind(
    "single_level", Severity.WARNING, later("{columns}: only one category occurs in the rows used, so it adds nothing.")
)
SIMILAR_LEVELS = NoticeKind(
    "similar_levels",
    Severity.WARNING,
    later("“{first}” and “{second}” in {column} count as different categories. If they are one, correct the spelling."),
)
ABSENT_LEVEL = NoticeKind(
    "absent_level",
    Severity.WARNING,
    later("A formula or the filter looks for “{text}” in {column}, which no row has. Check its spelling."),
)
NEARLY_DEPENDENT = NoticeKind(
    "nearly_dependent",
    Severity.WARNING,
    later(
        "{columns}: nearly determined by other features. The calculation is accurate, but the separate effects are "
        "very uncertain."
    ),
)
PERFECT_FIT = NoticeKind(
    "perfect_fit", Severity.WARNING, later("The fit is perfect: no error is left, so there is nothing to test.")
)
NO_DEGREES_OF_FREEDOM = NoticeKind(
    "no_degrees_of_freedom",
    Severity.WARNING,
    later(
        "With no more rows than unknowns (zero degrees of freedom) any data fit perfectly, so there are no standard "
        "errors or p-values."
    ),
)


def sample_notices(fitted: Fitted) -> list[Notice]:
    sample = fitted.sample
    return [
        *_skipped_rows(fitted),
        *_predicted_rows(fitted),
        *_unreadable_cells(sample),
        *_absent_level(sample),
        *skipped_period_notices(sample),
        *_odd_levels(sample),
        *family_notices(sample),
    ]


def _skipped_rows(fitted: Fitted) -> Iterator[Notice]:
    sample, table = fitted.sample, fitted.sample.table
    unknown = unknown_samples(fitted)
    if unknown.any():
        (feature,) = sample.inputs.features.values()
        count, rows = int(unknown.sum()), table.cite(unknown)
        yield UNKNOWN_SAMPLES(count=count, rows=rows, target=sample.target.name, column=feature.name)
    skipped = np.logical_or.reduce([np.zeros(len(table), dtype=bool), *sample.gaps.values()]) & ~unknown
    skipped[fitted.predicted_rows.rows] = False
    if skipped.any():
        names = [table.column(key).name for key, gap in sample.gaps.items() if (gap & skipped).any()]
        yield ROWS_SKIPPED(count=int(skipped.sum()), columns=names, rows=table.cite(skipped))


def _predicted_rows(fitted: Fitted) -> Iterator[Notice]:
    sample, predicted = fitted.sample, fitted.predicted_rows.rows

    def about(rows: Rows) -> Facts:
        return {"count": len(rows), "rows": sample.table.cite(rows), "cell": (int(rows[0]), sample.target.key)}

    if len(predicted):
        yield ROWS_PREDICTED(column=sample.target.name, **about(predicted))
    if len(chained := predicted[builds_on_predictions(sample, predicted)]):
        yield PREDICTED_IN_ORDER(**about(chained))
    if len(outside := predicted[fitted.predicted_rows.outside]):
        yield PREDICTED_OUTSIDE(**about(outside))


def _unreadable_cells(sample: Sample) -> Iterator[Notice]:
    """The first of each column."""
    for key, gap in list(sample.gaps.items())[:_MOST_UNREADABLE_COLUMNS]:
        column = sample.table.column(key)
        if column.format.guesses:
            # Where a rule has made them missing, its own notice explains it.
            continue
        for row in np.flatnonzero(gap & column.cells.has_text)[:_CELLS_LOOKED_AT].tolist():
            text = column.cells.text(row)
            if not means_missing(text):
                number = sample.table.row_label(row)
                yield UNREADABLE_CELL(column=column.name, text=text[:_LONGEST_QUOTE], row=number, cell=(row, key))
                break


def _absent_level(sample: Sample) -> Iterator[Notice]:
    """Only the first."""
    table = sample.table
    formulas = (table.column(source).formula for key in sample.spec.keys for source in source_keys(table, key))
    for formula in filter(None, (sample.spec.filter, *formulas)):
        for column, text in absent_levels(formula, table):
            yield ABSENT_LEVEL(column=column.name, text=text)
            return


def _odd_levels(sample: Sample) -> Iterator[Notice]:
    categories = [feature for feature in sample.terms.features.values() if feature.is_category]
    if single := [feature.name for feature in categories if len(feature.levels) == 1]:
        yield SINGLE_LEVEL(columns=single)
    for feature in categories[:_MOST_CATEGORIES_COMPARED]:
        spellings = defaultdict(list)
        for level in feature.levels:
            spellings[_IDLE_MARKS.sub("", folded(level))].append(level)
        if alike := next((levels for levels in spellings.values() if len(levels) > 1), None):
            yield SIMILAR_LEVELS(column=feature.name, first=alike[0], second=alike[1])


def fit_notices(fitted: Fitted, dependencies: Sequence[tuple[int, ...]]) -> list[Notice]:
    """`dependencies` are groups of coefficients whose columns cancel out."""
    notices = [*uniqueness_notices(fitted.sample, dependencies), *leak_notices(fitted.sample)]
    if fitted.classical and fitted.classical.anova.residual_df == 0:
        notices.append(NO_DEGREES_OF_FREEDOM())
    elif fitted.is_perfect:
        notices.append(PERFECT_FIT())
    if names := _nearly_dependent(fitted):
        notices.append(NEARLY_DEPENDENT(columns=names))
    return notices


def _nearly_dependent(fitted: Fitted) -> list[str]:
    """Terms that others nearly reproduce. Powers, products and levels overlap with their own kin by design."""
    if fitted.classical is None:
        return []
    terms = fitted.sample.terms
    inflated = np.flatnonzero(fitted.classical.vif[int(terms.intercept) :] > _NEARLY_DEPENDENT_VIF).tolist()
    compound = {key for term in terms.expressions if not isinstance(term, Variable | Level) for key in term.keys}
    places = [at for at in inflated if compound.isdisjoint(terms.expressions[at].keys)]
    is_one_column = len({terms.expressions[at].keys for at in places}) == 1
    if is_one_column and isinstance(terms.expressions[places[0]], Level):
        return []
    return [terms.label(at) for at in places]
