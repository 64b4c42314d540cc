"""How a model was fitted and judged: its rows, weights, penalty, search and kind of standard errors."""

import math
from itertools import islice

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import any_of, sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.diagnostics import FEWEST_FOR_SPREAD_TEST
from linreg_gui.model.families import FAMILIES
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.spec import ErrorKind, RowsAre, Spec, WeightKind
from linreg_gui.wording.amounts import target_gap
from linreg_gui.wording.equation import equation_remarks
from linreg_gui.wording.families import family_words
from linreg_gui.wording.ranking import about_the_ranking
from linreg_gui.wording.searches import FOLD_WORDS, PENALTY_NAMES
from linreg_gui.wording.verdict import about_new_rows

ERROR_NAMES = {
    ErrorKind.AUTO: later("Chosen for the data"),
    ErrorKind.CLASSICAL: later("Classical (as in Excel)"),
    ErrorKind.HC3: later("Robust to uneven spread (HC3)"),
    ErrorKind.CLUSTER: later("Clustered by group"),
    ErrorKind.TIME: later("Robust to order in time"),
    ErrorKind.CHANGES: later("Tested on the changes"),
}
WEIGHT_MEANINGS = {
    WeightKind.RELIABILITY: later("How reliable the row is"),
    WeightKind.COUNTS: later("How many identical cases the row stands for"),
    WeightKind.SURVEY: later("How many people a surveyed person represents"),
}
_MOST_FORMULAS = 20
# With fewer, Student's t has three degrees of freedom at most.
_FEW_CLUSTERS = 5


def errors_name(fitted: Fitted) -> str:
    if not fitted.sample.spec.has_tests:
        return tr("None")
    kind = fitted.analysis.errors.kind
    if kind == ErrorKind.TIME and fitted.analysis.dependence.is_order_unknown:
        return tr("Robust to streaks")
    return error_kind_name(kind, fitted.sample.spec)


def error_kind_name(kind: ErrorKind, spec: Spec) -> str:
    """Excel fits only lines."""
    if kind == ErrorKind.CLASSICAL and not FAMILIES[spec.family].is_quadratic:
        return tr("Classical")
    return tr(ERROR_NAMES[kind])


def about_the_errors(fitted: Fitted) -> str:
    """Which standard errors are in use, and why."""
    return _why_no_tests(fitted) or _why_these_errors(fitted)


def _why_no_tests(fitted: Fitted) -> str:
    spec = fitted.sample.spec
    if spec.penalty:
        return tr(
            "There are no p-values: the penalty shrinks the coefficients on purpose, so the usual tests don't hold."
        )
    if spec.search:
        return tr(
            "There are no p-values: the terms were chosen by these same data, which would make them look surer than "
            "they are."
        )
    if fitted.is_perfect:
        return tr("The fit is perfect: no error is left, so there is nothing to test.")
    return ""


def _why_these_errors(fitted: Fitted) -> str:
    kind = fitted.analysis.errors.kind
    if kind == ErrorKind.CLUSTER:
        return _about_the_clusters(fitted)
    if fitted.sample.spec.errors == kind:
        return tr("Standard errors, as you chose: {kind}.", kind=errors_name(fitted))
    family = fitted.sample.family
    if kind == ErrorKind.HC3 and family.is_uneven_by_nature:
        return tr(family_words(fitted.sample).why_robust)
    if kind == ErrorKind.HC3 and fitted.sample.needs_robust_errors:
        return tr("The standard errors are robust (HC3), as survey weights need.")
    if kind == ErrorKind.TIME and fitted.analysis.dependence.is_order_unknown:
        return tr("The standard errors allow for streaks, because each row's error is like that of the row before.")
    if kind == ErrorKind.CLASSICAL and not family.is_quadratic:
        return tr("The standard errors are the classical ones, which take the rows to be separate cases.")
    if kind == ErrorKind.CLASSICAL and _are_taken_as_separate(fitted):
        return tr("The standard errors are the classical ones, as in Excel, which take the rows to be separate cases.")
    if kind == ErrorKind.CLASSICAL and fitted.analysis.has_uneven_spread:
        return tr(
            "The standard errors are the classical ones, as in Excel, because robust ones would be hardly larger."
        )
    if kind == ErrorKind.CLASSICAL and len(fitted.sample) < FEWEST_FOR_SPREAD_TEST:
        return tr(
            "The standard errors are the classical ones, as in Excel. There are too few rows to tell whether others "
            "are needed."
        )
    return tr(_REASONS[kind])


def _are_taken_as_separate(fitted: Fitted) -> bool:
    """Although the residuals may say otherwise."""
    dependence = fitted.analysis.dependence
    return bool(dependence.is_order_unknown or dependence.few_groups or fitted.sample.spec.rows_are == RowsAre.SEPARATE)


def _about_the_clusters(fitted: Fitted) -> str:
    groupings = fitted.analysis.dependence.groupings
    words = later("The standard errors are clustered, because rows with the same {columns} belong together.")
    lines = [tr(words, columns=any_of([grouping.column.name for grouping in groupings]))]
    count = min(grouping.count for grouping in groupings)
    if count < _FEW_CLUSTERS:
        lines.append(tr("With only {count} groups, the intervals are very wide.", count=count))
    return sentences(lines)


_REASONS = {
    ErrorKind.CLASSICAL: later(
        "The standard errors are the classical ones, as in Excel, because the residuals show no clear need for others."
    ),
    ErrorKind.HC3: later(
        "The standard errors are robust (HC3), because the scatter seems wider for some rows than for others."
    ),
    ErrorKind.TIME: later(
        "The standard errors allow for streaks, because each row's error is like that of the row before. Where the "
        "classical ones are more cautious, they are kept."
    ),
    ErrorKind.CHANGES: later(
        "The p-values and intervals are those of the changes from row to row, because two things that both drift "
        "often look related."
    ),
}


def filter_text(sample: Sample) -> str:
    return tr("Filter: {formula}", formula=formula_text(sample.spec.filter, sample.table)) if sample.spec.filter else ""


def about_the_penalty(fitted: Fitted) -> str:
    asked, penalty = fitted.sample.spec.penalty, fitted.analysis.penalty
    if asked is None or penalty is None:
        return ""
    name, strength = tr(PENALTY_NAMES[penalty.kind]), numerals.rounded(penalty.strength, 3)
    if asked.strength:
        return tr("{penalty}, with a strength of {strength}.", penalty=name, strength=strength)
    return tr("{penalty}, with a strength of {strength} that cross-validation chose.", penalty=name, strength=strength)


def about_the_choices(fitted: Fitted) -> list[str]:
    """Whatever sets it apart from plain least squares on all rows."""
    sample, spec = fitted.sample, fitted.sample.spec
    lines = [filter_text(sample)]
    if spec.weights:
        meaning = tr(WEIGHT_MEANINGS[spec.weights.kind])
        lines.append(tr("Weights: {column} ({meaning})", column=sample.table.names[spec.weights.key], meaning=meaning))
    lines.append(about_the_penalty(fitted))
    if spec.search:
        lines.append(
            tr(
                "A search found this model. Its error on new rows allows for that: the whole search was repeated "
                "without the rows that it was judged on."
            )
        )
    formulas = ((column.name, column.formula) for column in map(sample.table.column, spec.keys) if column.formula)
    for name, formula in islice(formulas, _MOST_FORMULAS):
        lines.append(f"{name} = {formula_text(formula, sample.table)}")
    return [line for line in (*lines, *equation_remarks(fitted)) if line]


def about_the_validation(fitted: Fitted) -> str:
    validation, sample = fitted.analysis.validation, fitted.sample
    if not math.isfinite(validation.error):
        return about_new_rows(fitted)
    errors = {"fitted": target_gap(sample, fitted.rmse), "new": target_gap(sample, validation.error)}
    lines = about_the_ranking(fitted)[:1] or [
        tr("Typical error: {fitted} on the fitted rows, {new} to expect on new rows.", **errors)
    ]
    if validation is fitted.analysis.row_by_row:
        if sample.family.is_quadratic:
            lines.append(tr("Each row was predicted by a fit without it."))
        else:
            lines.append(
                tr("Each row was predicted by a fit without it, which one step of Newton's method approximates.")
            )
        if len(unpredicted := sample.rows[np.isnan(validation.errors)]):
            rows = sample.table.cite(unpredicted)
            lines.append(
                trn(
                    "Row {rows} can't be predicted from the others, and is not counted.",
                    "Rows {rows} can't be predicted from the others, and are not counted.",
                    len(unpredicted),
                    rows=rows,
                )
            )
    else:
        lines.append(tr(FOLD_WORDS[validation.scheme]))
    return sentences(lines)
