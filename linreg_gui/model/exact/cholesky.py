"""The fast path: the normal equation from the Gram matrix, then one correction from the residuals."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import ExactPath, Solution
from linreg_gui.model.moments import Moments

# Standard errors from the Gram matrix lose as many digits as its condition number has.
_LARGEST_CONDITION = 1e5
# Beyond these, rounding in the inputs or in the residuals begins to matter.
_LARGEST_OFFSET = 1e8
_SMALLEST_RESIDUAL = 1e-6


def solve_cholesky(design: Design, moments: Moments) -> Solution | None:
    """None when the data are too ill-conditioned for this path."""
    if (np.abs(moments.mean) >= _LARGEST_OFFSET * moments.sd).any():
        return None
    basis = Basis(moments.mean, design.intercept, {})
    level = moments.y_mean if design.intercept else 0.0
    offset = moments.mean - basis.shift
    gram = moments.cross + design.rows * np.outer(offset, offset)
    whitening = _whitening(gram)
    if whitening is None:
        return None

    pull = moments.cross_y + design.rows * offset * moments.y_mean
    slopes = whitening @ (whitening.T @ pull)
    residuals, gradient = _residual_pass(design, moments, basis.shift, level, slopes)
    residual_ss = float(residuals @ residuals)
    size = np.abs(slopes) @ np.hypot(moments.sd, offset) + moments.y_sd + abs(level) / _LARGEST_OFFSET
    if residual_ss < design.rows * (_SMALLEST_RESIDUAL * size) ** 2:
        return None
    slopes = slopes + whitening @ (whitening.T @ gradient)

    if not design.intercept:
        space = ColumnSpace(design, basis, slopes, slopes, whitening)
        return Solution(
            ExactPath.CHOLESKY, space, len(slopes), residuals, residual_ss, np.linalg.norm(whitening, axis=1)
        )
    level += float(residuals.mean())
    whitening = np.pad(whitening, (1, 0))
    whitening[0, 0] = design.rows**-0.5
    errors = np.linalg.norm(np.vstack([whitening[0] - moments.mean @ whitening[1:], whitening[1:]]), axis=1)
    coefficients = np.append(level - slopes @ moments.mean, slopes)
    space = ColumnSpace(design, basis, coefficients, np.append(level, slopes), whitening)
    return Solution(ExactPath.CHOLESKY, space, design.unknowns, residuals, residual_ss, errors)


def _whitening(gram: Array) -> Array | None:
    norms = np.sqrt(np.diag(gram))
    correlation = gram / np.outer(norms, norms)
    spectrum = np.linalg.eigvalsh(correlation)
    if spectrum[0] * _LARGEST_CONDITION < spectrum[-1]:
        return None
    return np.linalg.inv(np.linalg.cholesky(correlation).T) / norms[:, None]


def _residual_pass(design: Design, moments: Moments, shift: Array, level: float, slopes: Array) -> tuple[Array, Array]:
    residuals = design.y - level
    gradient = np.zeros(design.features)
    # A modest offset can be taken off after the product, which saves copying the block.
    shift_first = bool((np.abs(shift) > 1000 * moments.sd).any())
    for rows in blocks(design.rows, design.features, cells=1 << 19):
        x = design.x[rows] - shift if shift_first else design.x[rows]
        residuals[rows] -= x @ slopes - (0 if shift_first else shift @ slopes)
        gradient += residuals[rows] @ x - (0 if shift_first else shift * residuals[rows].sum())
    return residuals, gradient
