"""The residuals against the predictions, against a column, and against the normal distribution."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import levels_of
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.model.diagnostics import normal_quantiles
from linreg_gui.wording.charts.base import Chart, Scatter, has_readable_residuals, jittered
from linreg_gui.wording.charts.chances import SharesAlong, shares_along
from linreg_gui.wording.families import family_words
from linreg_gui.wording.notation import Notation, notation_of, residual_notation, target_notation
from linreg_gui.wording.predictions import predicted_name


def residual_name(fitted: Fitted) -> str:
    return tr("Residual") if fitted.sample.family.is_quadratic else tr("Pearson residual")


def _against_predictions(fitted: Fitted) -> Scatter:
    sample = fitted.sample
    name = family_words(sample).on_fit_scale(predicted_name(sample))
    across = target_notation(sample) if sample.family.fits_target_units else Notation.NUMBERS
    notations = across, residual_notation(sample)
    return Scatter(
        fitted.fitted_values, fitted.residuals, sample.rows, name, residual_name(fitted), notations=notations
    )


def residuals_against(column: Column, fitted: Fitted) -> Scatter | SharesAlong:
    rows = fitted.sample.rows
    xs, names = column.cells.numbers[rows], tuple[str, ...]()
    if column.kind == Kind.TEXT and (levels := levels_of(column, MOST_LEVELS)):
        places = levels.of_rows[rows]
        xs, names = np.where(places < 0, np.nan, places), levels.names
    if not has_readable_residuals(fitted):
        return shares_along(fitted, xs, column.name, notation_of(column), names)
    notations = notation_of(column), residual_notation(fitted.sample)
    return Scatter(
        jittered(xs) if names else xs,
        fitted.residuals,
        rows,
        column.name,
        residual_name(fitted),
        levels=names,
        notations=notations,
        decisive_rows=fitted.decisive_rows,
    )


def _quantiles(fitted: Fitted) -> Scatter:
    values = fitted.influence.studentised
    order = np.argsort(values)[: np.isfinite(values).sum()]
    names = tr("Normal Q-Q: expected if normal"), tr("Standardised residual")
    return Scatter(normal_quantiles(len(order)), values[order], fitted.sample.rows[order], *names, guide_angle=45)


def _should_be_normal(fitted: Fitted) -> bool:
    return has_readable_residuals(fitted) and fitted.sample.family.is_quadratic


RESIDUALS = Chart(
    "residuals",
    later("Residuals against predictions"),
    _against_predictions,
    in_report=True,
    applies=has_readable_residuals,
)
QUANTILES = Chart(
    "quantiles", later("Normal Q-Q plot"), _quantiles, in_check=False, in_report=True, applies=_should_be_normal
)
