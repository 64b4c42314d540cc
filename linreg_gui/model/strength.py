"""Choosing a penalty's strength by cross-validation, from each fold's Gram matrix, or its rows if they are fewer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.penalised import is_very_wide, penalised_path, ridge_path, spectrum_of_rows
from linreg_gui.model.penalty import PenaltyKind

_STRENGTHS = 40


@dataclass(frozen=True, eq=False)
class StrengthPath:
    strengths: Array
    """The strongest first."""
    thetas: Array
    """In standard scaling, a row for each strength."""
    errors: Array
    """Root mean squared, on the rows that were held out."""
    margins: Array
    """One standard error."""
    chosen: float


def strength_path(design: Design, kind: PenaltyKind, folds: Rows, is_forward: bool = False) -> StrengthPath:
    """`folds` numbers each row's fold. Going forward, a fold is predicted only from those before it."""

    def path(training: Iterable[int]) -> tuple[Array, Array]:
        """The standardised θ, and the weights that turn a row (1, x, y) into its residual."""
        checkpoint()
        parts = [summaries[fold] for fold in training]
        rows, gram = (np.vstack(parts), np.empty(0)) if by_rows else (np.empty(0), np.sum(parts, axis=0))
        sums, squares = (rows[:, 0] @ rows, (rows**2).sum(axis=0)) if by_rows else (gram[0], np.diag(gram))
        count, mean = sums[0], sums / sums[0]
        sd = np.sqrt(np.maximum(squares / count - mean**2, 0)[1:-1] * count / max(count - 1, 1))
        sd, origin = (
            np.where(sd > 1e-7 * np.abs(mean[1:-1]), sd, np.inf),
            mean if design.intercept else -np.append(0, shift),
        )
        if by_rows:
            centred = (rows - np.outer(rows[:, 0], origin)) / math.sqrt(count)
            z = centred[:, 1:-1] / sd
            pull = centred[:, -1] @ z
            is_ridge = kind == PenaltyKind.RIDGE
            thetas = (
                ridge_path(*spectrum_of_rows(z), pull, strengths)
                if is_ridge
                else penalised_path(z.T @ z, pull, kind, strengths)
            )
        else:
            cross = gram / count - np.outer(mean, mean) + np.outer(mean - origin, mean - origin)
            thetas = penalised_path(cross[1:-1, 1:-1] / np.outer(sd, sd), cross[-1, 1:-1] / sd, kind, strengths)
        weights = np.column_stack([np.zeros(len(thetas)), -thetas / sd, np.ones(len(thetas))])
        weights[:, 0] = -weights @ origin
        return thetas, weights

    def misses(fold: int) -> Array:
        own, weights = summaries[fold], path(one for one in summaries if (one < fold if is_forward else one != fold))[1]
        if by_rows:
            return np.asarray(((weights @ own.T) ** 2).sum(axis=1) / (own[:, 0] @ own[:, 0]))
        return np.maximum(np.einsum("ij,ij->i", weights @ own, weights), 0) / own[0, 0]

    shift, by_rows = (
        np.append(design.x[:: max(1, design.rows // 200)].mean(axis=0), design.y.mean()),
        is_very_wide(design),
    )
    summarised = _rows if by_rows else _gram
    summaries = {int(fold): summarised(design, np.flatnonzero(folds == fold), shift) for fold in np.unique(folds)}
    strengths = np.geomspace(1e3, 1e-5, _STRENGTHS)
    if kind == PenaltyKind.LASSO:
        strengths = _zeroing_strength(summaries.values(), by_rows) * np.geomspace(
            1, 1e-2 if by_rows else 1e-3, _STRENGTHS
        )
    each = np.array([misses(fold) for fold in sorted(summaries)[is_forward:]])
    mean, margin = each.mean(axis=0), each.std(axis=0, ddof=len(each) > 1) / math.sqrt(len(each))
    # The largest strength within one standard error of the best.
    chosen, errors = strengths[(mean <= mean.min() + margin[mean.argmin()]).argmax()], np.sqrt(mean)
    return StrengthPath(strengths, path(summaries)[0], errors, np.sqrt(mean + margin) - errors, float(chosen))


def _zeroing_strength(summaries: Iterable[Array], by_rows: bool) -> float:
    parts = (
        [one[:, 0] @ one, one[:, -1] @ one, (one**2).sum(axis=0)] if by_rows else [one[0], one[-1], np.diag(one)]
        for one in summaries
    )
    totals = np.sum(list(parts), axis=0)
    mean, with_y, squares = totals / totals[0, 0]
    return float(np.abs((with_y - mean * mean[-1]) / np.sqrt(np.maximum(squares - mean**2, 1e-300)))[1:-1].max()) or 1.0


def _rows(design: Design, rows: Rows, shift: Array) -> Array:
    block = np.ones((len(rows), design.features + 2))
    block[:, 1:-1], block[:, -1] = design.x[rows] - shift[:-1], design.y[rows] - shift[-1]
    return design.rooted(block.T, rows).T


def _gram(design: Design, rows: Rows, shift: Array) -> Array:
    parts = (_rows(design, rows[span], shift) for span in blocks(len(rows), design.features, cells=1 << 19))
    return sum((part.T @ part for part in parts), np.zeros((design.features + 2,) * 2))
