"""Choosing a penalty's strength by cross-validation, from each fold's Gram matrix, or its rows if they are fewer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.cores import on_all_cores
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import TINY, Design, summed
from linreg_gui.model.exact.penalised import path_of_rows, penalised_path
from linreg_gui.model.penalty import PenaltyKind

_STRENGTHS = 40
_STRONGEST_RIDGE, _WEAKEST_RIDGE = 1e3, 1e-5
_ROWS_FOR_SHIFT = 200
_LEAST_BLOCK = 512
# A variance from sums of squares keeps half the digits, so a smaller SD than this share of the mean is rounding.
_LEAST_RELATIVE_SD = 1e-7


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
    by_fold = _FoldRows(design, folds) if design.is_very_wide else _FoldGrams(design, folds)
    strengths = by_fold.strengths(kind)
    numbers = list(by_fold.summaries)

    held_out = numbers[1:] if is_forward else numbers
    trainings = [[fold for fold in numbers if (fold < held if is_forward else fold != held)] for held in held_out]
    path_of = partial(by_fold.path, kind=kind, strengths=strengths)
    # Only the rows of very wide data are both slow to fit and small enough to copy for each core.
    fits = [numbers, *trainings]
    whole, *paths = on_all_cores(path_of, fits) if design.is_very_wide else map(path_of, fits)
    errors = [
        by_fold.mean_squared_errors(fold, path.residual_weights) for fold, path in zip(held_out, paths, strict=True)
    ]
    return path_from_folds(strengths, whole.thetas, np.array(errors))


def path_from_folds(strengths: Array, thetas: Array, each: Array) -> StrengthPath:
    """`each` has a row of mean squared errors for each fold."""
    mean = each.mean(axis=0)
    standard_error = each.std(axis=0, ddof=1 if len(each) > 1 else 0) / math.sqrt(len(each))
    # The largest strength within one standard error of the best.
    chosen = strengths[(mean <= mean.min() + standard_error[mean.argmin()]).argmax()]
    errors = np.sqrt(mean)
    margins = np.sqrt(mean + standard_error) - errors
    return StrengthPath(strengths, thetas, errors, margins, float(chosen))


@dataclass(frozen=True, eq=False)
class _Path:
    """A fit for each strength."""

    thetas: Array
    sd: Array
    origin: Array

    @property
    def residual_weights(self) -> Array:
        """They turn a row (1, x, y) into its residual."""
        count = len(self.thetas)
        weights = np.column_stack([np.zeros(count), -self.thetas / self.sd, np.ones(count)])
        weights[:, 0] = -weights @ self.origin
        return weights


class _Folds(ABC):
    """Each fold's rows (1, x, y), less a common shift that keeps their products from cancelling, in a summary."""

    weakest_lasso_share: ClassVar[float]
    """Of the strength at which every θ is zero."""

    def __init__(self, design: Design, folds: Rows) -> None:
        self.design = design
        some_rows = design.x[:: max(1, design.rows // _ROWS_FOR_SHIFT)]
        self.shift = np.append(some_rows.mean(axis=0), design.y.mean())
        numbers = np.flatnonzero(np.bincount(folds)).tolist()
        self.summaries = dict(zip(numbers, self._summaries(folds, numbers), strict=True))

    @abstractmethod
    def path(self, training: Sequence[int], kind: PenaltyKind, strengths: Array) -> _Path: ...

    @abstractmethod
    def mean_squared_errors(self, fold: int, residual_weights: Array) -> Array: ...

    @abstractmethod
    def _summaries(self, folds: Rows, numbers: Sequence[int]) -> list[Array]: ...

    @abstractmethod
    def _sums(self, summary: Array) -> list[Array]:
        """Of each column, of its products with y, and of its squares."""

    def strengths(self, kind: PenaltyKind) -> Array:
        if kind == PenaltyKind.RIDGE:
            return np.geomspace(_STRONGEST_RIDGE, _WEAKEST_RIDGE, _STRENGTHS)
        return self._zeroing_strength() * np.geomspace(1, self.weakest_lasso_share, _STRENGTHS)

    def _zeroing_strength(self) -> float:
        """The largest covariance between y and a standardised column."""
        totals = np.sum([self._sums(summary) for summary in self.summaries.values()], axis=0)
        mean, with_y, squares = totals / totals[0, 0]
        covariances = (with_y - mean * mean[-1]) / np.sqrt(np.maximum(squares - mean**2, TINY))
        return float(np.abs(covariances)[1:-1].max()) or 1.0

    def _standard_scaling(self, sums: Array, squares: Array) -> tuple[Array, Array]:
        """The SD of each x, infinite for a constant one; and the point (1, x, y) that every fit goes through."""
        count = sums[0]
        mean = sums / count
        sd = np.sqrt(np.maximum(squares / count - mean**2, 0)[1:-1] * count / max(count - 1, 1))
        sd = np.where(sd > _LEAST_RELATIVE_SD * np.abs(mean[1:-1]), sd, np.inf)
        origin = mean if self.design.intercept else -np.append(0, self.shift)
        return sd, origin

    def _shifted_columns(self, rows: slice) -> Array:
        design = self.design
        block = np.ones((design.features + 2, rows.stop - rows.start))
        np.subtract(design.x[rows].T, self.shift[:-1, None], out=block[1:-1])
        block[-1] = design.y[rows] - self.shift[-1]
        return design.rooted(block, rows)


class _FoldGrams(_Folds):
    """The summary is the Gram matrix."""

    weakest_lasso_share = 1e-3

    def path(self, training: Sequence[int], kind: PenaltyKind, strengths: Array) -> _Path:
        checkpoint()
        gram = np.sum([self.summaries[fold] for fold in training], axis=0)
        sd, origin = self._standard_scaling(gram[0], np.diag(gram))
        count = gram[0, 0]
        mean = gram[0] / count
        cross = gram / count - np.outer(mean, mean) + np.outer(mean - origin, mean - origin)
        thetas = penalised_path(cross[1:-1, 1:-1] / np.outer(sd, sd), cross[-1, 1:-1] / sd, kind, strengths)
        return _Path(thetas, sd, origin)

    def mean_squared_errors(self, fold: int, residual_weights: Array) -> Array:
        gram = self.summaries[fold]
        return np.maximum(np.einsum("ij,ij->i", residual_weights @ gram, residual_weights), 0) / gram[0, 0]

    def _summaries(self, folds: Rows, numbers: Sequence[int]) -> list[Array]:
        def grams_of(rows: slice) -> Array:
            block = self._shifted_columns(rows)
            parts = (block.compress(folds[rows] == fold, axis=1) for fold in numbers)
            return np.array([part @ part.T for part in parts])

        least_rows = max(_LEAST_BLOCK, self.design.features) * len(numbers)
        return list(summed(grams_of, *self.design.x.shape, cells=1 << 18, at_least=least_rows))

    def _sums(self, summary: Array) -> list[Array]:
        return [summary[0], summary[-1], np.diag(summary)]


class _FoldRows(_Folds):
    """The rows themselves are the summary, where they are far fewer than the columns."""

    weakest_lasso_share = 1e-2

    def path(self, training: Sequence[int], kind: PenaltyKind, strengths: Array) -> _Path:
        checkpoint()
        rows = np.vstack([self.summaries[fold] for fold in training])
        sums = rows[:, 0] @ rows
        sd, origin = self._standard_scaling(sums, (rows**2).sum(axis=0))
        centred = (rows - np.outer(rows[:, 0], origin)) / math.sqrt(sums[0])
        z = centred[:, 1:-1] / sd
        return _Path(path_of_rows(z, centred[:, -1], kind, strengths), sd, origin)

    def mean_squared_errors(self, fold: int, residual_weights: Array) -> Array:
        rows = self.summaries[fold]
        return np.asarray(((residual_weights @ rows.T) ** 2).sum(axis=1) / (rows[:, 0] @ rows[:, 0]))

    def _summaries(self, folds: Rows, numbers: Sequence[int]) -> list[Array]:
        rows = self._shifted_columns(slice(0, self.design.rows)).T
        return [rows[folds == fold] for fold in numbers]

    def _sums(self, summary: Array) -> list[Array]:
        return [summary[:, 0] @ summary, summary[:, -1] @ summary, (summary**2).sum(axis=0)]
