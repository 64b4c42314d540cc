"""The fit and its columns in plain sentences."""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.effects import MOST_DESCRIBED, ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.column_words import SIGNIFICANCE, about_a_column
from linreg_gui.wording.families import fitted_name


def about_the_fit(fitted: Fitted) -> list[str]:
    sample = fitted.sample
    if sample.terms.intercept:
        words = later("The model accounts for {share} of the variation in {target}.")
    else:
        words = later(
            "The model accounts for {share} of the size of {target}, measured from zero because there is no intercept."
        )
    share = numerals.percent(fitted.r2, numerals.digits_below_one(fitted.r2, 3))
    lines = [tr(words, share=share, target=fitted_name(sample))]
    if fitted.analysis.overall_p >= SIGNIFICANCE:
        lines.append(tr("A fit this good could well have come about by chance."))
    lines.append(tr("These are associations in the data. They don't show what causes what."))
    if len(sample.terms.features) > 1:
        lines.append(tr("Each statement below holds the other columns equal."))
    return lines


def by_importance(fitted: Fitted) -> list[ColumnEffect]:
    """The most important first."""
    return sorted(fitted.analysis.columns.values(), key=lambda column: -np.nan_to_num(column.importance))


def about_the_columns(fitted: Fitted) -> list[str]:
    columns, lines = by_importance(fitted), _about_overlaps(fitted)
    lines += [sentences(about_a_column(fitted, column)) for column in columns[:MOST_DESCRIBED]]
    if len(columns) > MOST_DESCRIBED:
        lines.append(tr("Only the {count} most important columns are described.", count=MOST_DESCRIBED))
    return lines


def _about_overlaps(fitted: Fitted) -> list[str]:
    names = fitted.sample.terms.column_names
    words = later("{names} overlap, so each adds little by itself. Without all of them, R² would fall by {loss}.")
    return [
        tr(words, names=[names[key] for key in overlap.keys], loss=numerals.rounded(overlap.importance, 2))
        for overlap in fitted.analysis.overlaps
        if len(overlap.keys) > 1
    ]
