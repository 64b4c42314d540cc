"""The fit and its columns in plain sentences."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import all_of, sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.effects import MOST_DESCRIBED, ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.tied_columns import overlap_by_design, tied_keys, ties_in
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.amounts import affected_words
from linreg_gui.wording.column_words import SIGNIFICANCE, about_a_column, in_short
from linreg_gui.wording.families import fitted_name

_SMALLEST_LOSS = 0.001
# Of more columns than these that can't be told from zero, each gets a phrase and no paragraph.
_MOST_UNCLEAR_APART = 3


def about_the_fit(fitted: Fitted) -> list[str]:
    return [*about_its_strength(fitted), *about_reading_effects(fitted)]


def about_its_strength(fitted: Fitted) -> list[str]:
    lines = [_about_the_share(fitted)]
    if doubt := _about_chance(fitted):
        lines.append(doubt)
    lines.append(tr("These are associations in the data. They don't show what causes what."))
    return lines


def about_reading_effects(fitted: Fitted) -> list[str]:
    """These stand above the columns' sentences."""
    lines = []
    if len(fitted.sample.terms.features) > 1:
        lines.append(tr("Each statement below holds the other columns equal."))
    if fitted.analysis.errors.changes:
        lines.append(
            tr("The effects below are those of changes from one row to the next, so they differ from the coefficients.")
        )
    return lines


def _about_the_share(fitted: Fitted) -> str:
    sample = fitted.sample
    share = numerals.percent(fitted.r2, numerals.digits_below_one(fitted.r2, 3))
    if not sample.family.is_quadratic:
        words = later("The model accounts for {share} of the deviance (the misfit of a model without features).")
    elif sample.terms.intercept:
        words = later("The model accounts for {share} of the variation in {target}.")
    else:
        words = later(
            "The model accounts for {share} of the size of {target}, measured from zero because there is no intercept."
        )
    return tr(words, share=share, target=fitted_name(sample))


def _about_chance(fitted: Fitted) -> str:
    """The test of all columns together is weak under robust errors, so one clear column overrules it."""
    analysis = fitted.analysis
    if math.isnan(analysis.overall_p) or analysis.overall_p < SIGNIFICANCE:
        return ""
    tested = [column.p for column in analysis.columns.values()] + [overlap.p for overlap in analysis.overlaps]
    p_values = [p for p in tested if math.isfinite(p)]
    smallest = min(p_values, default=1.0)
    if smallest < SIGNIFICANCE:
        is_clear_after_bonferroni = smallest * len(p_values) < SIGNIFICANCE
        if is_clear_after_bonferroni:
            return ""
        words = later(
            "Tested together, the columns can't be told from chance ({p}), so one that stands out alone is only a hint."
        )
    elif analysis.errors.kind == ErrorKind.CHANGES:
        words = later("The changes from row to row don't clearly go together ({p}), so the fit may be mere drift.")
    elif fitted.sample.family.is_quadratic and analysis.classical.anova.p < SIGNIFICANCE:
        words = later("The fit looks clear, but the more cautious standard errors in use can't confirm it ({p}).")
    else:
        words = later("A fit this good could well have come about by chance.")
    return tr(words, p=numerals.p_is(analysis.overall_p))


def by_importance(fitted: Fitted) -> list[ColumnEffect]:
    """The most important first."""
    return sorted(fitted.analysis.columns.values(), key=lambda column: -np.nan_to_num(column.importance))


def about_the_columns(fitted: Fitted) -> list[str]:
    columns, lines = by_importance(fitted), about_columns_together(fitted)
    tied = tied_keys(fitted.sample)
    described = [column for column in columns[:MOST_DESCRIBED] if column.feature.key not in tied]
    unclear = {column: phrase for column in described if (phrase := in_short(fitted, column))}
    if len(unclear) <= _MOST_UNCLEAR_APART:
        unclear = {}
    inseparable = []
    for column in described:
        if column in unclear:
            continue
        if claims := about_a_column(fitted, column):
            lines.append(sentences(claims))
        else:
            inseparable.append(column.feature.name)
    if unclear:
        words = later("These effects on {target} can't be told from zero (with their 95% intervals): {effects}.")
        lines.append(tr(words, target=affected_words(fitted.sample), effects=tr("; ").join(unclear.values())))
    if inseparable:
        lines.append(
            trn(
                "The data can't separate the effect of {names} from that of other columns.",
                "The data can't separate the effects of {names} from those of other columns.",
                len(inseparable),
                names=all_of(inseparable),
            )
        )
    return [*lines, *about_the_undescribed(fitted)]


def about_columns_together(fitted: Fitted) -> list[str]:
    """Those that overlap, and those that are calculated from each other."""
    lines = _about_overlaps(fitted)
    if tied_keys(fitted.sample):
        lines.append(about_the_ties(fitted))
    return lines


def about_the_undescribed(fitted: Fitted) -> list[str]:
    if len(fitted.analysis.columns) <= MOST_DESCRIBED:
        return []
    return [tr("Only the {count} most important columns are described.", count=MOST_DESCRIBED)]


def about_the_ties(fitted: Fitted) -> str:
    names, words = fitted.sample.terms.column_names, later("{name} is calculated from {sources}.")
    lines = [
        tr(words, name=names[tie.key], sources=all_of([names[key] for key in tie.sources]))
        for tie in ties_in(fitted.sample)
    ]
    advice = later(
        "Such columns can't change one at a time, so read their coefficients together. For the effect in words, "
        "replace the calculated column with the same term from “Add terms”."
    )
    return sentences([*lines, tr(advice)])


def _about_overlaps(fitted: Fitted) -> list[str]:
    names, lines = fitted.sample.terms.column_names, []
    for overlap in fitted.analysis.overlaps:
        if len(overlap.keys) < 2 or overlap_by_design(fitted.sample, overlap.keys):
            continue
        if not fitted.sample.family.is_quadratic:
            words = later("{names} overlap, which may hide the effect of each.")
        elif len(overlap.keys) == 2:
            words = later("{names} overlap, which may hide the effect of each. Without both, R² would fall by {loss}.")
        else:
            words = later(
                "{names} overlap, which may hide the effect of each. Without all of them, R² would fall by {loss}."
            )
        listed = all_of([names[key] for key in overlap.keys])
        lines.append(tr(words, names=listed, loss=loss_text(overlap.importance)))
    return lines


def loss_text(loss: float) -> str:
    return tr("less than {value}", value=_SMALLEST_LOSS) if loss < _SMALLEST_LOSS else numerals.rounded(loss, 2)
