"""Notices about the rows that were used, and about the fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.fixes import ShowCell, ShowMarked
from linreg_gui.data.words import folded, means_missing
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import builds_on_predictions
from linreg_gui.fitting.sample.skipped_periods import skipped_period_notices
from linreg_gui.model.diagnostics import group_test
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.expressions.calls import present_keys
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.fixes import UNSCALED_ANSWER, DropColumn, DropTerm, SetOption
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.named_levels import absent_levels

_NEARLY_DEPENDENT = 1e4
_MOST_ALIKE = 5


def _show_cell(facts: Facts) -> list[Fix]:
    return [ShowCell(*facts["cell"])]


def _drop(facts: Facts) -> list[Fix]:
    return [facts["drop"], UNSCALED_ANSWER]


ROWS_SKIPPED = NoticeKind(
    "rows_skipped",
    Severity.WARNING,
    later_n(
        "Row {rows} has a blank or unreadable cell in {columns}, and is not used.",
        "{count} rows ({rows}) have a blank or unreadable cell in {columns}, and are not used.",
    ),
    lambda _: [ShowMarked()],
)
PREDICTED_IN_ORDER = NoticeKind(
    "predicted_in_order",
    Severity.REMARK,
    later_n(
        "The prediction for row {rows} builds on an earlier prediction, so its interval is too narrow.",
        "The predictions for {count} rows ({rows}) build on earlier predictions, so their intervals are too narrow.",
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
MORE_TERMS_THAN_ROWS = NoticeKind(
    "more_terms_than_rows",
    Severity.WARNING,
    later(
        "The answer is not unique: there are more unknowns ({unknowns}) than rows ({rows}). For {columns} the "
        "shortest θ is shown: one choice among many, which depends on the scaling."
    ),
    lambda facts: [
        # Dropping one of thousands would lead nowhere.
        *_drop(facts)[facts["unknowns"] > facts["rows"] + 10 :],
        SetOption("penalty", Penalty(PenaltyKind.RIDGE), later("Use ridge")),
    ],
)
DEPENDENT_COLUMNS = NoticeKind(
    "dependent_columns",
    Severity.WARNING,
    later(
        "The answer is not unique: each of {columns} follows from the others, so their effects can't be told apart. "
        "The shortest θ is shown: one choice among many, which depends on the scaling."
    ),
    _drop,
)
CONSTANT_COLUMN = NoticeKind(
    "constant_column",
    Severity.WARNING,
    later("The answer is not unique: {columns} is constant, so its effect can't be measured."),
    _drop,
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


LEAK = NoticeKind(
    "leak",
    Severity.WARNING,
    later(
        "{column} is all but {target} itself. If it is not known before {target} is, the fit is too good to be true."
    ),
    lambda facts: [DropColumn(facts["key"], facts["column"])],
)
FORMULA_LEAK = NoticeKind(
    "formula_leak",
    Severity.WARNING,
    later("{column} is computed from {target} itself, which leaks the answer into the model."),
    LEAK.fixes,
)

TARGET_FROM_FEATURES = NoticeKind(
    "target_from_features",
    Severity.WARNING,
    later("{target} is computed from features such as {column}, which leaks the answer into the model."),
    LEAK.fixes,
)


def sample_notices(fitted: Fitted) -> list[Notice]:
    sample, predicted, notices = fitted.sample, fitted.predicted_rows.rows, []
    table, target = sample.table, sample.target
    skipped = np.logical_or.reduce([np.zeros(len(table), dtype=bool), *sample.gaps.values()])
    skipped[predicted] = False
    if skipped.any():
        names = [table.column(key).name for key, gap in sample.gaps.items() if (gap & skipped).any()]
        notices.append(ROWS_SKIPPED(count=int(skipped.sum()), columns=names, rows=table.cite(skipped)))
    if len(predicted):
        cell = int(predicted[0]), target.key
        notices.append(ROWS_PREDICTED(count=len(predicted), column=target.name, rows=table.cite(predicted), cell=cell))
    if len(chained := predicted[builds_on_predictions(sample, predicted)]):
        cell = int(chained[0]), target.key
        notices.append(PREDICTED_IN_ORDER(count=len(chained), rows=table.cite(chained), cell=cell))
    if len(outside := predicted[fitted.predicted_rows.outside]):
        notices.append(
            PREDICTED_OUTSIDE(count=len(outside), rows=table.cite(outside), cell=(int(outside[0]), target.key))
        )
    for key, gap in list(sample.gaps.items())[:_MOST_ALIKE]:
        cells = table.column(key).cells
        # Where a rule has made them missing, its own notice explains it.
        rows = [] if table.column(key).format.guesses else np.flatnonzero(gap & cells.has_text)[:200].tolist()
        if (row := next((row for row in rows if not means_missing(cells.text(row))), None)) is not None:
            column, number = table.column(key).name, str(table.row_numbers[row])
            notices.append(UNREADABLE_CELL(column=column, text=cells.text(row)[:40], row=number, cell=(row, key)))
    formulas = (table.column(key).formula for one in sample.spec.keys for key in source_keys(table, one))
    absent = (found for one in (sample.spec.filter, *formulas) if one for found in absent_levels(one, table))
    notices += [ABSENT_LEVEL(column=column.name, text=text) for column, text in islice(absent, 1)]
    notices += skipped_period_notices(sample)
    categories = [feature for feature in sample.terms.features.values() if feature.is_category]
    if single := [feature.name for feature in categories if len(feature.levels) == 1]:
        notices.append(SINGLE_LEVEL(columns=single))
    for feature in categories[:50]:
        spellings = defaultdict(list)
        for level in feature.levels:
            spellings[re.sub(r"[\s.,;:。、]+$|(?<=\D)[\s_-](?=\D)", "", folded(level))].append(level)
        if alike := next((levels for levels in spellings.values() if len(levels) > 1), None):
            notices.append(SIMILAR_LEVELS(column=feature.name, first=alike[0], second=alike[1]))
    return notices


def fit_notices(fitted: Fitted, dependencies: Sequence[tuple[int, ...]]) -> list[Notice]:
    """`dependencies` are groups of coefficients whose columns cancel out."""
    sample, terms, notices = fitted.sample, fitted.sample.terms, []
    if terms.unknowns > len(sample) and not sample.spec.penalty:
        every = range(len(terms.expressions))
        names, drop = [terms.label(at) for at in every[:7]], _spare(sample, every)
        notices.append(MORE_TERMS_THAN_ROWS(unknowns=terms.unknowns, rows=len(sample), columns=names, drop=drop))
    for group in () if sample.spec.penalty else dependencies[:_MOST_ALIKE]:
        if len(group) <= len(sample):
            places = [coefficient - terms.intercept for coefficient in group if coefficient >= terms.intercept]
            kind = DEPENDENT_COLUMNS if len(places) > 1 else CONSTANT_COLUMN
            notices.append(kind(columns=[terms.label(at) for at in places], drop=_spare(sample, places)))
    notices += _leaks(sample)
    if fitted.classical and fitted.classical.anova.residual_df == 0:
        notices.append(NO_DEGREES_OF_FREEDOM())
    elif fitted.is_perfect:
        notices.append(PERFECT_FIT())
    if close := _overlapping(fitted, _NEARLY_DEPENDENT):
        notices.append(NEARLY_DEPENDENT(columns=close))
    return notices


def _overlapping(fitted: Fitted, least_vif: float) -> list[str]:
    """Terms that others nearly reproduce. Powers, products and levels overlap with their own kin by design."""
    terms = fitted.sample.terms
    flagged = (
        np.flatnonzero(fitted.classical.vif[int(terms.intercept) :] > least_vif).tolist() if fitted.classical else []
    )
    compound = {key for term in terms.expressions if not isinstance(term, Variable | Level) for key in term.keys}
    own = {at: terms.expressions[at] for at in flagged if compound.isdisjoint(terms.expressions[at].keys)}
    is_one_column = len({term.keys for term in own.values()}) == 1
    return [] if is_one_column and isinstance(next(iter(own.values())), Level) else [terms.label(at) for at in own]


def _leaks(sample: Sample) -> list[Notice]:
    """A calibration line has one feature that is all but the target, and is meant to."""
    table, features, notices = sample.table, sample.terms.features, []
    rows = slice(None, None, max(1, len(sample) // 2000))
    for key, feature in list(features.items())[:300]:
        facts = {"column": feature.name, "target": sample.target.name, "key": key}
        if table.column(key).formula and sample.target.key in source_keys(table, key, present_keys):
            notices.append(FORMULA_LEAK(**facts))
        elif len(features) > 1 and len(sample) >= 15 and not table.column(key).formula:
            x, y = sample.values[key][sample.rows[rows]], sample.actual[rows]
            if feature.is_category:
                is_told = 4 * len(feature.levels) < len(x) and group_test(y, x.astype(np.intp))[0] > 0.9995
                notices += [LEAK(**facts)] * is_told
                continue
            with np.errstate(all="ignore"):
                share, miss = np.corrcoef(x, y)[0, 1] ** 2, np.abs(x - y).mean() / np.abs(y).mean()
            notices += [LEAK(**facts)] * bool(share > 0.9995 or (share > 0.99 and miss < 0.15))
    parts = present_keys(sample.target.formula) if sample.target.formula else set()
    if parts and parts <= features.keys():
        key = next(key for key in sample.target.formula.keys if key in parts)
        notices.append(TARGET_FROM_FEATURES(column=table.names[key], target=sample.target.name, key=key))
    return notices[:3]


def _spare(sample: Sample, candidates: Sequence[int]) -> DropTerm:
    """The last of the terms that take the fewest others along."""
    spec, origins = sample.spec, sample.terms.origins
    sizes, losses = Counter(origins), {}
    for origin in (origins[at] for at in reversed(candidates[-4:])):
        left = set(spec.without_terms(origin).terms)
        losses[origin] = [term for term in spec.terms if term not in left and sizes[term]]
        if losses[origin] == [origin] and sizes[origin] == 1:
            break
    best = min(losses, key=lambda origin: sum(sizes[term] for term in losses[origin]))
    return DropTerm(best, tuple(term.text(sample.table.names) for term in losses[best]))
