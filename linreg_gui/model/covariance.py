"""The covariance of the coefficients: classical, HC3, the jackknife over groups, and equal-weighted cosines in time.

Each is held for the whitened coefficients, where the classical one is a multiple of the identity.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import blocks
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import Solution
from linreg_gui.model.inference import f_test

# Without some group, an eigenvalue of the whitened XᵀX that is below this counts as zero.
_SINGULAR = 1e-8
# A direction rests on a blind one if it has more than this share of its length along it.
BLIND_SHARE = 1e-6
# Below these shares of the largest, an eigenvalue or a singular value is rounding.
_LEAST_VARIANCE, _LEAST_FREEDOM, _LEAST_INDEPENDENCE = 1e-12, 1e-11, 1e-13


@dataclass(frozen=True, eq=False)
class Covariance:
    space: ColumnSpace
    meat: Array | float
    """Of the sandwich, whose bread is the identity here. A number stands for that multiple of the identity."""
    degrees: float
    blind: Array | None = None
    """Directions, one per row, that rest on a single row or group, whose error can't be estimated."""

    def errors(self, directions: Array) -> Array:
        """The standard error of each row's combination of the whitened coefficients."""
        spread = directions * self.meat if isinstance(self.meat, float) else directions @ self.meat
        errors = np.sqrt(np.maximum(np.einsum("ij,ij->i", spread, directions), 0))
        if self.blind is not None and len(self.blind):
            blind_lengths = np.linalg.norm(directions @ self.blind.T, axis=1)
            errors[blind_lengths > BLIND_SHARE * np.linalg.norm(directions, axis=1)] = np.nan
        return errors

    def test(self, coefficients: Sequence[int]) -> float:
        """The p-value of all of them being zero. NaN if there are more of them than degrees of freedom."""
        directions, sizes = dropped(self.space, coefficients)
        if not len(sizes):
            return math.nan
        if not isinstance(self.meat, float):
            return self._wald_test(*self._without_blind(directions, sizes))
        if not self.meat:
            return math.nan
        return f_test(float(sizes @ sizes) / len(sizes) / self.meat, len(sizes), self.degrees)

    def _without_blind(self, directions: Array, sizes: Array) -> tuple[Array, Array]:
        if self.blind is None or not len(self.blind):
            return directions, sizes
        _, blind_shares, axes = np.linalg.svd(self.blind @ directions)
        rest = axes[int((blind_shares > BLIND_SHARE).sum()) :].T
        return directions @ rest, sizes @ rest

    def _wald_test(self, directions: Array, sizes: Array) -> float:
        """As Hotelling's T², which allows for the covariance being an estimate."""
        count, degrees = len(sizes), self.degrees
        if not 0 < count <= degrees:
            return math.nan
        spectrum, axes = np.linalg.eigh(directions.T @ self.meat @ directions)
        if spectrum[0] <= _LEAST_VARIANCE * spectrum[-1]:
            return math.nan
        wald = float(((sizes @ axes) ** 2 / spectrum).sum())
        return f_test(wald * (1 - (count - 1) / degrees) / count, count, degrees - count + 1)


def dropped(space: ColumnSpace, coefficients: Sequence[int]) -> tuple[Array, Array]:
    """What the fit loses without these coefficients: orthonormal directions, and how far it reaches along each."""
    rows, values = _restrictions(space, list(coefficients))
    lengths = np.linalg.norm(rows, axis=1)
    binds = lengths > 0
    rows, values = rows[binds] / lengths[binds, None], values[binds] / lengths[binds]
    if not 0 < len(rows) <= rows.shape[1]:
        return np.empty((rows.shape[1], 0)), np.empty(0)
    directions, triangle = np.linalg.qr(rows.T)
    if np.abs(np.diag(triangle)).min() > _LEAST_INDEPENDENCE:
        return directions, np.linalg.solve(triangle.T, values)
    # A penalty can tie coefficients to each other.
    left, singular, right = np.linalg.svd(rows, full_matrices=False)
    kept = singular > _LEAST_INDEPENDENCE
    return right[kept].T, (values @ left)[kept] / singular[kept]


def _restrictions(space: ColumnSpace, places: list[int]) -> tuple[Array, Array]:
    """The hypothesis Rθ = 0 on the whitened coefficients: the rows of R, and the values that the fit gives Rθ."""
    is_centred = space.design.intercept
    if is_centred:
        rows, values = space.whitening[places], space.weights[places]
    else:
        rows, values = space.expanded[places], space.coefficients[places]
    if space.freedom is None:
        return rows, values
    # What other columns can make up for is not lost.
    free_ways = space.freedom.weights if is_centred else space.freedom.coefficients
    axes, singular, _ = np.linalg.svd(free_ways[places] / np.abs(free_ways).max(axis=0))
    rest = axes[:, int((singular > _LEAST_FREEDOM).sum()) :].T
    return rest @ rows, rest @ values


def classical(space: ColumnSpace, solution: Solution) -> Covariance:
    if solution.known_variance is not None:
        return Covariance(space, solution.known_variance, math.inf)
    degrees = space.design.observations - solution.parameters
    return Covariance(space, solution.residual_ss / degrees if degrees > 0 else math.nan, degrees)


def hc3(space: ColumnSpace, solution: Solution, left_out_errors: Array) -> Covariance:
    design = space.design
    meat = space.gram(design.weighted(np.nan_to_num(left_out_errors)) ** 2 / design.repeats)
    lone_rows = np.flatnonzero(np.isnan(left_out_errors))
    blind = design.rooted(space.whitened(design.x[lone_rows]), lone_rows).T
    return Covariance(space, meat, design.observations - solution.rank, blind)


def jackknife(space: ColumnSpace, solution: Solution, groups: Rows) -> tuple[Covariance, Array]:
    """CR3, and each row's error had its whole group not been fitted. `groups` counts from 0 without gaps."""
    design, rank = space.design, space.whitening.shape[1]
    meat = np.zeros((rank, rank))
    errors = np.empty(design.rows)
    blind: list[Array] = [np.empty((0, rank))]
    for rows in _groups_of_one_size(groups, rank):
        whitened = space.whitened(design.x[rows.ravel()]).reshape(rank, *rows.shape)
        residuals = solution.residuals[rows]
        moves, unseen = _leaving_out(design.rooted(whitened, rows).transpose(1, 2, 0), design.rooted(residuals, rows))
        meat += moves.T @ moves
        errors[rows] = residuals + np.einsum("dgn,gd->gn", whitened, moves)
        for group, directions in unseen.items():
            blind.append(directions)
            is_unpredictable = np.linalg.norm(directions @ whitened[:, group], axis=0) > BLIND_SHARE
            errors[rows[group, is_unpredictable]] = np.nan
    count = int(groups.max()) + 1
    return Covariance(space, meat * (1 - 1 / count), count - 1, np.vstack(blind)), errors


def _groups_of_one_size(groups: Rows, rank: int) -> Iterator[Rows]:
    """Matrices with the row numbers of a group on each line, so that many groups are solved at once."""
    sizes = np.bincount(groups)
    order = np.argsort(groups, kind="stable")
    starts = np.cumsum(sizes) - sizes
    for size in np.unique(sizes).tolist():
        alike = starts[sizes == size]
        for part in blocks(len(alike), size * rank, cells=1 << 20, at_least=1):
            yield order[alike[part, None] + np.arange(size)]


def _leaving_out(rows: Array, residuals: Array) -> tuple[Array, dict[int, Array]]:
    """For groups of one size: how far each moves the fit, and the directions that only it determines.

    With a group's whitened rows U the move is (I − UᵀU)⁻¹Uᵀe, or Uᵀ(I − UUᵀ)⁻¹e if that system is the smaller.
    """
    transposed = rows.transpose(0, 2, 1)
    has_few_rows = rows.shape[1] < rows.shape[2]
    if has_few_rows:
        inner, right = rows @ transposed, residuals[..., None]
    else:
        inner, right = transposed @ rows, transposed @ residuals[..., None]
    size = inner.shape[1]
    rest = (1 + 1e-13) * np.eye(size) - inner
    # Where a system is singular, the solution for an arbitrary right side blows up.
    probe = np.broadcast_to(np.cos(np.arange(size) ** 2.0)[:, None], right.shape)
    solved = np.linalg.solve(rest, np.concatenate([right, probe], axis=2))
    unseen = {}
    for group in np.flatnonzero(np.abs(solved[..., 1]).max(axis=1) > 0.1 / _SINGULAR).tolist():
        spectrum, axes = np.linalg.eigh(rest[group])
        seen = spectrum > _SINGULAR
        solved[group, :, 0] = axes[:, seen] @ (right[group, :, 0] @ axes[:, seen] / spectrum[seen])
        unseen[group] = axes[:, ~seen].T @ rows[group] if has_few_rows else axes[:, ~seen].T
    moves = transposed @ solved[..., :1] if has_few_rows else solved
    return moves[..., 0], unseen


def cosines(space: ColumnSpace, solution: Solution, periods: Rows) -> Covariance:
    """Lazarus, Lewis, Stock and Watson (2018). `periods` counts from 0; the rows of one period are summed."""
    design, rank = space.design, space.whitening.shape[1]
    length = int(periods.max()) + 1
    # Their rule for the number of cosines, each of which is a degree of freedom.
    degrees = max(int(0.4 * length ** (2 / 3) + 1e-9), 1)
    residuals = design.weighted(solution.residuals)
    waves = []
    for part in blocks(rank, design.rows, cells=1 << 22, at_least=1):
        scores = [np.bincount(periods, residuals * space.along(axis), length) for axis in np.eye(rank)[part]]
        waves.append(_cosine_transform(np.array(scores), degrees))
    stacked = np.vstack(waves)
    return Covariance(space, 2 * stacked @ stacked.T / degrees, degrees)


def _cosine_transform(series: Array, count: int) -> Array:
    """Terms 1 to `count` of each row: the Fourier transform of its even places, then the odd ones backwards."""
    spectrum = np.fft.rfft(np.hstack([series[:, ::2], series[:, 1::2][:, ::-1]]))
    phases = np.exp(-0.5j * np.pi * np.arange(1, count + 1) / series.shape[1])
    return (spectrum[:, 1 : count + 1] * phases).real
