"""Choosing a penalty's strength by cross-validation, from one Gram matrix for each fold."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.penalised import penalised_path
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

    @cache
    def path(training: frozenset[int]) -> tuple[Array, Array]:
        """The standardised θ, and the weights that turn a row (1, x, y) into its residual."""
        gram = np.sum([grams[fold] for fold in training], axis=0)
        mean = gram[0] / gram[0, 0]
        cross = gram / gram[0, 0] - np.outer(mean, mean)
        sd = np.sqrt(np.maximum(np.diag(cross)[1:-1], 0) * gram[0, 0] / max(gram[0, 0] - 1, 1))
        sd, origin = (
            np.where(sd > 1e-7 * np.abs(mean[1:-1]), sd, np.inf),
            mean if design.intercept else -np.append(0, shift),
        )
        cross += np.outer(mean - origin, mean - origin)
        thetas = penalised_path(cross[1:-1, 1:-1] / np.outer(sd, sd), cross[-1, 1:-1] / sd, kind, strengths)
        weights = np.column_stack([np.zeros(len(thetas)), -thetas / sd, np.ones(len(thetas))])
        weights[:, 0] = -weights @ origin
        return thetas, weights

    def misses(fold: int, among: frozenset[int]) -> Array:
        weights = path(frozenset(other for other in among if (other < fold if is_forward else other != fold)))[1]
        return np.maximum(np.einsum("ij,ij->i", weights @ grams[fold], weights), 0) / grams[fold][0, 0]

    def choice(among: frozenset[int]) -> tuple[int, Array, Array]:
        """The largest strength within one standard error of the best."""
        each = np.array([misses(fold, among) for fold in sorted(among)[is_forward:]])
        mean, margin = each.mean(axis=0), each.std(axis=0, ddof=len(each) > 1) / math.sqrt(len(each))
        return int((mean <= mean.min() + margin[mean.argmin()]).argmax()), mean, margin

    shift = np.append(design.x[:: max(1, design.rows // 200)].mean(axis=0), design.y.mean())
    grams = {int(fold): _gram(design, np.flatnonzero(folds == fold), shift) for fold in np.unique(folds)}
    every, whole = frozenset(grams), sum(grams.values(), np.zeros(1))
    centred = whole / whole[0, 0] - np.outer(whole[0], whole[0]) / whole[0, 0] ** 2
    top = float(np.abs(centred[-1, 1:-1] / np.sqrt(np.maximum(np.diag(centred)[1:-1], 1e-300))).max()) or 1.0
    strengths = (
        np.geomspace(1e3, 1e-5, _STRENGTHS) if kind == PenaltyKind.RIDGE else top * np.geomspace(1, 1e-3, _STRENGTHS)
    )
    place, mean, margin = choice(every)
    errors = np.sqrt(mean)
    return StrengthPath(strengths, path(every)[0], errors, np.sqrt(mean + margin) - errors, float(strengths[place]))


def _gram(design: Design, rows: Rows, shift: Array) -> Array:
    gram = np.zeros((design.features + 2,) * 2)
    for part in (rows[span] for span in blocks(len(rows), design.features, cells=1 << 19)):
        block = np.ones((len(part), design.features + 2))
        block[:, 1:-1], block[:, -1] = design.x[part] - shift[:-1], design.y[part] - shift[-1]
        rooted = design.rooted(block.T, part)
        gram += rooted @ rooted.T
    return gram
