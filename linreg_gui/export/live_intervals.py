"""Which models have an interval that a workbook can compute, and the matrices that it needs."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.conclusions.fitted import Fitted, Recipe
from linreg_gui.model.covariance import Covariance
from linreg_gui.model.exact.columns import Freedom
from linreg_gui.model.inference import critical_t

_MOST_WITH_INTERVAL = 200


def has_live_interval(recipe: Recipe) -> bool:
    return recipe.whitening is not None and len(recipe.terms) <= _MOST_WITH_INTERVAL


def live_freedom(recipe: Recipe) -> Freedom | None:
    return recipe.freedom if len(recipe.terms) <= _MOST_WITH_INTERVAL else None


def takes_a_weight(fitted: Fitted) -> bool:
    """A row's weight bears on its own scatter, and the interval of a chance has none in it."""
    family = fitted.sample.family
    return has_live_interval(fitted.recipe) and (family.is_quadratic or family.has_row_interval)


def margin_matrix(covariance: Covariance) -> Array:
    """The length of a row of centred terms times this is half the interval of its mean."""
    whitening = covariance.space.whitening * critical_t(covariance.degrees)
    if isinstance(covariance.meat, float):
        return whitening * math.sqrt(covariance.meat)
    spectrum, axes = np.linalg.eigh(covariance.meat)
    return whitening @ axes * np.sqrt(np.maximum(spectrum, 0))


def blind_matrix(covariances: Sequence[Covariance]) -> Array | None:
    """The length of a row of centred terms times this is how far it rests on a single row or group."""
    blind = [covariance.blind for covariance in covariances if covariance.blind is not None and len(covariance.blind)]
    if not blind:
        return None
    directions = np.vstack(blind)
    spectrum, axes = np.linalg.eigh(directions.T @ directions)
    return covariances[0].space.whitening @ axes * np.sqrt(np.maximum(spectrum, 0))
