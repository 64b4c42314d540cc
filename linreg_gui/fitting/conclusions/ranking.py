"""How well chances put the rows that said yes before those that said no, on rows that the fit has not seen."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.fitting.conclusions.validation import Validation
from linreg_gui.fitting.sample import Sample

TOP_SHARE = 0.1
# A straight line gives chances of exactly 0 and 1, whose loss would be endless.
_LEAST_CHANCE = 1e-15
# Chances that are equal but for rounding are a tie.
_DECIMALS = 12
_ONE_SIDED_Z = 1.645


class Decisions(NamedTuple):
    """Of calling every row from some chance upwards a yes. With weights, they are sums of those."""

    right_yes: float
    wrong_yes: float
    missed_yes: float
    right_no: float


@dataclass(frozen=True, eq=False)
class Ranking:
    chances: Array
    """Each different one, the highest first."""
    yeses: Array
    noes: Array
    """How many rows with that chance gave each answer."""

    @cached_property
    def auc(self) -> float:
        """The chance that a row that said yes is ranked above one that said no. A tie counts half."""
        pairs = self.yeses.sum() * self.noes.sum()
        return float(self.noes @ (np.cumsum(self.yeses) - self.yeses / 2) / pairs) if pairs else math.nan

    @property
    def usual_threshold(self) -> float:
        """A half would pick nobody where the answer is rare. This picks the rows that are likelier than most."""
        return float(f"{self.rate:.2g}")

    @property
    def beats_chance(self) -> bool:
        """By Mann and Whitney's test, at 5% and on one side."""
        yeses, noes = self.yeses.sum(), self.noes.sum()
        return bool(self.auc - 0.5 > _ONE_SIDED_Z * math.sqrt((yeses + noes + 1) / (12 * yeses * noes)))

    @property
    def log_loss(self) -> float:
        if not self.count:
            return math.nan
        chances = np.clip(self.chances, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
        return float(-(self.yeses @ np.log(chances) + self.noes @ np.log1p(-chances)) / self.count)

    @cached_property
    def count(self) -> float:
        return float(self.yeses.sum() + self.noes.sum())

    @cached_property
    def rate(self) -> float:
        """The share that said yes."""
        return float(self.yeses.sum() / self.count) if self.count else math.nan

    @cached_property
    def gains(self) -> tuple[Array, Array]:
        """Going down the ranking from zero: the share of all rows passed, and the share of the yeses among them."""
        rows, yeses = (np.append(0, np.cumsum(counts)) for counts in (self.yeses + self.noes, self.yeses))
        return rows / (rows[-1] or 1), yeses / (yeses[-1] or 1)

    def rate_in_top(self) -> float:
        return float(np.interp(TOP_SHARE, *self.gains)) * self.rate / TOP_SHARE

    def decisions(self, threshold: float) -> Decisions:
        called = int(np.searchsorted(-self.chances, -threshold, side="right"))
        parts = self.yeses[:called], self.noes[:called], self.yeses[called:], self.noes[called:]
        return Decisions(*(float(part.sum()) for part in parts))


def ranking_of(sample: Sample, validation: Validation, fitted_values: Array) -> Ranking:
    known = np.isfinite(validation.errors)
    answers, counts = sample.actual[known], sample.counts[known]
    chances: Array = np.round(answers - validation.errors[known], _DECIMALS)
    if validation.folds is not None:
        chances = _evened_out(chances, validation.folds[known])
    places = _places_by_chance(chances, np.round(fitted_values[known], _DECIMALS))
    yeses, noes = (np.bincount(places, counts * (answers == answer)).astype(float) for answer in (1, 0))
    return Ranking(np.bincount(places, counts * chances) / (yeses + noes), yeses, noes)


def _places_by_chance(chances: Array, fitted_values: Array) -> Rows:
    """The highest first. Neighbours with the same features are a tie.

    Leaving out a yes lowers its own chance and leaving out a no raises it, which would put all their noes first.
    """
    order = np.argsort(-chances)
    is_apart = (np.diff(chances[order]) != 0) & (np.diff(fitted_values[order]) != 0)
    places = np.zeros(len(order), dtype=np.intp)
    places[order[1:]] = np.cumsum(is_apart)
    return places


def _evened_out(chances: Array, folds: Rows) -> Array:
    """Each row gets the chance that stands at its rank in its own fold.

    Folds differ in their share of yes and in how far a penalty shrinks them, which would pass for a ranking.
    """
    shares = np.empty(len(chances))
    for fold in np.unique(folds).tolist():
        in_fold = chances[folds == fold]
        ordered = np.sort(in_fold)
        ranks = np.searchsorted(ordered, in_fold, "left") + np.searchsorted(ordered, in_fold, "right")
        shares[folds == fold] = ranks / (2 * len(in_fold))
    return np.sort(chances)[(shares * len(chances)).astype(np.intp)]
