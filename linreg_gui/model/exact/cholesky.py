"""The fast path: the normal equation from the Gram matrix, then one correction from the residuals."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import TINY, Design, inverse_triangle, summed
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import ExactPath, Solution
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.moments import Moments

# Standard errors from the Gram matrix lose as many digits as its condition number has.
_LARGEST_CONDITION = 1e5
# Up to this one, a second Gram matrix of the whitened columns restores them. For many rows that beats QR tenfold.
_LARGEST_MENDED, _MANY_NUMBERS = 1e10, 2_000_000
# Beyond these, rounding in the inputs or in the residuals begins to matter.
_LARGEST_OFFSET = 1e8
_SMALLEST_RESIDUAL = 1e-6
# A correction that moves the fit by more than this share of the residuals' length is followed by another.
_NOTABLE_CORRECTION = 1e-10
# In standard deviations. A shift up to this can be taken off after the product, which saves copying the block.
_MODEST_SHIFT = 1000
_MOST_COLUMNS_BY_EIGENVALUES, _POWER_STEPS = 300, 12


def solve_cholesky(design: Design, moments: Moments) -> Solution | None:
    """None when the data are too ill-conditioned for this path."""
    if (np.abs(moments.mean) >= _LARGEST_OFFSET * moments.sd).any():
        return None
    basis = Basis(moments.mean, design.intercept, {})
    level = moments.y_mean if design.intercept else 0.0
    offset = moments.mean - basis.shift
    gram = moments.cross + design.rows * np.outer(offset, offset)
    whitening = _whitening(design, basis, gram)
    if whitening is None:
        return None

    pull = moments.cross_y + design.rows * offset * moments.y_mean
    slopes = whitening @ (whitening.T @ pull)
    residuals, gradient = _residual_pass(design, moments, basis.shift, level, slopes)
    residual_ss = design.squares(residuals)
    size = np.abs(slopes) @ np.hypot(moments.sd, offset) + moments.y_sd + abs(level) / _LARGEST_OFFSET
    if residual_ss < design.rows * (_SMALLEST_RESIDUAL * size) ** 2:
        return None
    slopes = slopes + whitening @ (whitening.T @ gradient)
    if np.linalg.norm(whitening.T @ gradient) > _NOTABLE_CORRECTION * math.sqrt(residual_ss):
        residuals, gradient = _residual_pass(design, moments, basis.shift, level, slopes)
        slopes = slopes + whitening @ (whitening.T @ gradient)
        residual_ss = design.squares(residuals)

    if not design.intercept:
        space = ColumnSpace(design, basis, slopes, slopes, whitening)
        error_factors = np.linalg.norm(whitening, axis=1)
        return Solution(ExactPath.CHOLESKY, space, len(slopes), residuals, residual_ss, error_factors)
    level += float(design.weighted(residuals).mean())
    whitening = np.pad(whitening, (1, 0))
    whitening[0, 0] = design.rows**-0.5
    intercept_row = whitening[0] - moments.mean @ whitening[1:]
    error_factors = np.linalg.norm(np.vstack([intercept_row, whitening[1:]]), axis=1)
    coefficients = np.append(level - slopes @ moments.mean, slopes)
    space = ColumnSpace(design, basis, coefficients, np.append(level, slopes), whitening)
    return Solution(ExactPath.CHOLESKY, space, design.unknowns, residuals, residual_ss, error_factors)


def _whitening(design: Design, basis: Basis, gram: Array) -> Array | None:
    """R⁻¹, where RᵀR is the Gram matrix; None if it would keep too few digits."""
    norms = np.sqrt(np.diag(gram))
    correlation = gram / np.outer(norms, norms)
    try:
        inverse = inverse_triangle(np.linalg.cholesky(correlation).T)
    except np.linalg.LinAlgError:
        return None
    condition, whitening = _condition(correlation, inverse), inverse / norms[:, None]
    if condition <= _LARGEST_CONDITION:
        return whitening
    if not (condition <= _LARGEST_MENDED and design.x.size > _MANY_NUMBERS):
        return None

    def gram_of(rows: slice) -> Array:
        whitened = design.rooted(whitening.T @ (design.x[rows] - basis.shift).T, rows)
        return whitened @ whitened.T

    second = summed(gram_of, *design.x.shape, cells=1 << 19, at_least=1024)
    return whitening @ inverse_triangle(np.linalg.cholesky(second).T)


def _condition(correlation: Array, inverse: Array) -> float:
    """By power iteration where the eigenvalues would cost more than the fit."""
    if len(correlation) <= _MOST_COLUMNS_BY_EIGENVALUES:
        spectrum = np.linalg.eigvalsh(correlation)
        return float(spectrum[-1] / max(spectrum[0], TINY))
    large, small = np.random.default_rng(0).standard_normal((2, len(correlation)))
    for _ in range(_POWER_STEPS):
        large = correlation @ (large / np.linalg.norm(large))
        small = inverse @ ((small / np.linalg.norm(small)) @ inverse)
    return float(np.linalg.norm(large) * np.linalg.norm(small))


def _residual_pass(design: Design, moments: Moments, shift: Array, level: float, slopes: Array) -> tuple[Array, Array]:
    """The residuals e, and Xᵀe."""
    residuals = design.y - level
    if isinstance(design.x, Indicators):
        residuals -= design.x.times(shift, np.append(0, slopes))
        return residuals, design.x.sums(shift, design.weighted(residuals))[1:]
    is_far_from_zero = (np.abs(shift) > _MODEST_SHIFT * moments.sd).any()
    later_shift = np.zeros_like(shift) if is_far_from_zero else shift

    def gradient_of(rows: slice) -> Array:
        x = design.x[rows] - shift if is_far_from_zero else design.x[rows]
        residuals[rows] -= x @ slopes - later_shift @ slopes
        weighted = design.weighted(residuals[rows], rows)
        return np.asarray(weighted @ x - later_shift * weighted.sum())

    return residuals, summed(gradient_of, design.rows, design.features, cells=1 << 18)
