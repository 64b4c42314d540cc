"""The rows of Explain: for each column a short sentence, a picture, and the figures behind them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.effect_curves import MOST_POINTS
from linreg_gui.fitting.conclusions.effects import MOST_DESCRIBED, ColumnEffect
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.tied_columns import tied_keys
from linreg_gui.wording.changes import p_of_its_figures
from linreg_gui.wording.charts.effect import Effect, common_spans, effect_of
from linreg_gui.wording.column_brief import briefly
from linreg_gui.wording.column_words import about_a_column
from linreg_gui.wording.explanation import about_the_ties, by_importance, loss_text
from linreg_gui.wording.families import family_words


@dataclass(frozen=True, eq=False)
class ColumnRow:
    name: str
    sentence: str
    details: list[str]
    effect: Effect | None = None


def column_rows(fitted: Fitted, most_pictures: int = MOST_DESCRIBED) -> list[ColumnRow]:
    """The most important first."""
    tied, rows = tied_keys(fitted.sample), []
    columns = _in_order_of_the_verdict(fitted)[:MOST_DESCRIBED]
    for place, column in enumerate(columns):
        checkpoint(place / len(columns))
        name = column.feature.name
        if column.feature.key in tied:
            words = later("{name} can't change while the other columns stay equal, so its own effect can't be shown.")
            rows.append(ColumnRow(name, tr(words, name=name), [about_the_ties(fitted)]))
        else:
            rows.append(_row(fitted, column, with_picture=place < most_pictures))
    spans = common_spans([row.effect for row in rows if row.effect])
    return [
        replace(row, effect=replace(row.effect, span=spans.get(row.effect.y_name))) if row.effect else row
        for row in rows
    ]


def about_the_pictures(fitted: Fitted, rows: list[ColumnRow]) -> list[str]:
    effects = [row.effect for row in rows if row.effect]
    said = []
    if any(effect.has_shares for effect in effects):
        said.append(tr("Each grey point is the observed share among rows with about the same value."))
    elif any(len(effect.curve.points.xs) for effect in effects):
        is_thinned = len(fitted.sample) > MOST_POINTS
        thinned = tr("The grey points are {count} rows picked at random.", count=MOST_POINTS)
        said.append(thinned if is_thinned else tr("Each grey point is a row."))
    if said and len(fitted.sample.terms.features) > 1:
        said.append(tr("They are adjusted for the other columns."))
    if any(effect.is_decisive.any() for effect in effects):
        said.append(tr("Red ones decide the result."))
    if any(effect.has_band for effect in effects):
        said.append(tr("Bands and bars are 95% intervals of the distance from the dashed line, which is no effect."))
    return said


def _in_order_of_the_verdict(fitted: Fitted) -> list[ColumnEffect]:
    """Columns that overlap hide each other's importance, so they take the place that they have together."""
    together = {key: overlap.importance for overlap in fitted.analysis.overlaps for key in overlap.keys}
    return sorted(
        by_importance(fitted), key=lambda column: -np.nan_to_num(together.get(column.feature.key, column.importance))
    )


def _row(fitted: Fitted, column: ColumnEffect, with_picture: bool) -> ColumnRow:
    name, brief = column.feature.name, briefly(fitted, column)
    if not brief:
        return ColumnRow(name, tr("The data can't separate the effect of {name} from that of others.", name=name), [])
    details = [*filter(None, about_a_column(fitted, column)), *_figures(fitted, column)]
    has_terms = bool(fitted.sample.terms.of_column[column.feature.key])
    effect = effect_of(fitted, column) if with_picture and has_terms else None
    return ColumnRow(name, sentences(brief), details, effect)


def _figures(fitted: Fitted, column: ColumnEffect) -> list[str]:
    figures = []
    if math.isfinite(p := p_of_its_figures(fitted, column)):
        figures.append(numerals.p_is(p))
    if math.isfinite(column.importance):
        name = family_words(fitted.sample).importance_name()
        figures.append(tr("{name}: {value}", name=name, value=loss_text(column.importance)))
    return figures
