"""The covariance of the coefficients: classical, HC3, the jackknife over groups, and equal-weighted cosines in time.

Each is held for the whitened coefficients, where the classical one is a multiple of the identity.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import blocks
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import Solution
from linreg_gui.model.inference import f_test

_SINGULAR = 1e-8


@dataclass(frozen=True, eq=False)
class Covariance:
    space: ColumnSpace
    meat: Array | float
    degrees: float
    blind: Array | None = None
    """Directions, one per row, that rest on a single row or group, whose error can't be estimated."""

    def errors(self, directions: Array) -> Array:
        """The standard error of each row's combination of the whitened coefficients."""
        spread = directions * self.meat if isinstance(self.meat, float) else directions @ self.meat
        errors = np.sqrt(np.maximum(np.einsum("ij,ij->i", spread, directions), 0))
        if self.blind is not None and len(self.blind):
            errors[np.linalg.norm(directions @ self.blind.T, axis=1) > 1e-6 * np.linalg.norm(directions, axis=1)] = (
                np.nan
            )
        return errors

    def test(self, coefficients: Sequence[int]) -> float:
        """The p-value of all of them being zero. NaN if there are more of them than degrees of freedom."""
        directions, sizes = dropped(self.space, coefficients)
        if isinstance(self.meat, float):
            return (
                f_test(float(sizes @ sizes) / len(sizes) / self.meat, len(sizes), self.degrees)
                if len(sizes) and self.meat
                else math.nan
            )
        if self.blind is not None and len(self.blind) and len(sizes):
            _, seen, axes = np.linalg.svd(self.blind @ directions)
            rest = axes[int((seen > 1e-6).sum()) :].T
            directions, sizes = directions @ rest, sizes @ rest
        count, degrees = len(sizes), self.degrees
        if not 0 < count <= degrees:
            return math.nan
        spectrum, axes = np.linalg.eigh(directions.T @ self.meat @ directions)
        if spectrum[0] <= 1e-12 * spectrum[-1]:
            return math.nan
        wald = float(((sizes @ axes) ** 2 / spectrum).sum())
        return f_test(wald * (degrees - count + 1) / (degrees * count), count, degrees - count + 1)


def dropped(space: ColumnSpace, coefficients: Sequence[int]) -> tuple[Array, Array]:
    """What the fit loses without these coefficients: orthonormal directions, and how far it reaches along each."""
    at, is_centred = list(coefficients), space.design.intercept
    rows, values = (
        (space.whitening[at], space.weights[at]) if is_centred else (space.expanded[at], space.coefficients[at])
    )
    if space.freedom is not None:
        # What other columns can make up for is not lost.
        ways = space.freedom.weights if is_centred else space.freedom.coefficients
        axes, sizes, _ = np.linalg.svd(ways[at] / np.abs(ways).max(axis=0))
        rest = axes[:, int((sizes > 1e-11).sum()) :].T
        rows, values = rest @ rows, rest @ values
    lengths = np.linalg.norm(rows, axis=1)
    rows, values = rows[lengths > 0] / lengths[lengths > 0, None], values[lengths > 0] / lengths[lengths > 0]
    if not 0 < len(rows) <= rows.shape[1]:
        return np.empty((rows.shape[1], 0)), np.empty(0)
    directions, triangle = np.linalg.qr(rows.T)
    if np.abs(np.diag(triangle)).min() > 1e-13:
        return directions, np.linalg.solve(triangle.T, values)
    # A penalty can tie coefficients to each other.
    left, sizes, right = np.linalg.svd(rows, full_matrices=False)
    return right[sizes > 1e-13].T, (values @ left)[sizes > 1e-13] / sizes[sizes > 1e-13]


def classical(space: ColumnSpace, solution: Solution) -> Covariance:
    degrees = space.design.observations - solution.parameters
    return Covariance(space, solution.residual_ss / degrees if degrees > 0 else math.nan, degrees)


def hc3(space: ColumnSpace, solution: Solution, left_out_errors: Array) -> Covariance:
    design, alone = space.design, np.flatnonzero(np.isnan(left_out_errors))
    meat = space.gram(design.weighted(np.nan_to_num(left_out_errors)) ** 2 / design.repeats)
    return Covariance(
        space, meat, design.observations - solution.rank, design.rooted(space.whitened(design.x[alone]), alone).T
    )


def jackknife(space: ColumnSpace, solution: Solution, groups: Rows) -> tuple[Covariance, Array]:
    """CR3, and each row's error had its whole group not been fitted. `groups` counts from 0 without gaps."""
    design, sizes, order = space.design, np.bincount(groups), np.argsort(groups, kind="stable")
    starts, rank = np.cumsum(sizes) - sizes, space.whitening.shape[1]
    meat, errors, blind = np.zeros((rank, rank)), np.empty(design.rows), list[Array]([np.empty((0, rank))])
    for size in np.unique(sizes).tolist():
        alike = starts[sizes == size]
        for part in blocks(len(alike), size * rank, cells=1 << 20, at_least=1):
            rows = order[alike[part, None] + np.arange(size)]
            plain = space.whitened(design.x[rows.ravel()]).reshape(rank, *rows.shape)
            moves, unseen = _leaving_out(
                design.rooted(plain, rows).transpose(1, 2, 0), design.rooted(solution.residuals[rows], rows)
            )
            meat += moves.T @ moves
            errors[rows] = solution.residuals[rows] + np.einsum("dgn,gd->gn", plain, moves)
            for group, directions in unseen.items():
                blind.append(directions)
                errors[rows[group, np.linalg.norm(directions @ plain[:, group], axis=0) > 1e-6]] = np.nan
    return Covariance(space, meat * (1 - 1 / len(sizes)), len(sizes) - 1, np.vstack(blind)), errors


def _leaving_out(rows: Array, residuals: Array) -> tuple[Array, dict[int, Array]]:
    """For groups of one size: how far each moves the fit, and the directions that only it determines."""
    is_small, turned = rows.shape[1] < rows.shape[2], rows.transpose(0, 2, 1)
    inner = rows @ turned if is_small else turned @ rows
    rest = (1 + 1e-13) * np.eye(inner.shape[1]) - inner
    right = residuals[..., None] if is_small else turned @ residuals[..., None]
    probe = np.broadcast_to(np.cos(np.arange(inner.shape[1]) ** 2.0)[:, None], right.shape)
    solved, unseen = np.linalg.solve(rest, np.concatenate([right, probe], axis=2)), {}
    for group in np.flatnonzero(np.abs(solved[..., 1]).max(axis=1) > 0.1 / _SINGULAR).tolist():
        spectrum, axes = np.linalg.eigh(rest[group])
        seen = spectrum > _SINGULAR
        solved[group, :, 0] = axes[:, seen] @ (right[group, :, 0] @ axes[:, seen] / spectrum[seen])
        unseen[group] = axes[:, ~seen].T @ rows[group] if is_small else axes[:, ~seen].T
    return (turned @ solved[..., :1] if is_small else solved)[..., 0], unseen


def cosines(space: ColumnSpace, solution: Solution, periods: Rows) -> Covariance:
    """Lazarus, Lewis, Stock and Watson (2018). `periods` counts from 0; the rows of one period are summed."""
    design, length = space.design, int(periods.max()) + 1
    degrees, scores = max(int(0.4 * length ** (2 / 3) + 1e-9), 1), design.weighted(solution.residuals)
    turn, waves = np.exp(-0.5j * np.pi * np.arange(1, degrees + 1) / length), []
    for part in blocks(space.whitening.shape[1], design.rows, cells=1 << 22, at_least=1):
        units = np.eye(space.whitening.shape[1])[part]
        series = np.array([np.bincount(periods, scores * space.along(unit), length) for unit in units])
        # A cosine transform, from the Fourier transform of the even places followed by the odd ones backwards.
        spectrum = np.fft.rfft(np.hstack([series[:, ::2], series[:, 1::2][:, ::-1]]))
        waves.append((spectrum[:, 1 : degrees + 1] * turn).real)
    stacked = np.vstack(waves)
    return Covariance(space, 2 * stacked @ stacked.T / degrees, degrees)
