"""Which columns add something of their own, judged against the rounding that each one carries."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint


@dataclass(frozen=True, eq=False)
class Selection:
    kept: list[int]
    combinations: Array
    """One column for each column that was not kept: unit-length columns times it give zero."""


def select_columns(r: Array, noise: Array) -> Selection:
    """Keep, from the left, each column that lies further from those before it than rounding could put it.

    `r` is the triangular factor of unit-length columns, and `noise` each column's relative rounding.
    """
    count = r.shape[1]
    if _has_full_rank(r, noise):
        return Selection(list(range(count)), np.empty((count, 0)))

    kept: list[int] = []
    combinations = []
    orthonormal = np.zeros((len(r), len(r)))
    inverse = np.zeros((len(r), len(r)))
    for column in range(count):
        checkpoint()
        rank = len(kept)
        along, rest = _gram_schmidt(orthonormal[:rank], r[:, column])
        multiples = inverse[:rank, :rank] @ along
        distance = float(np.linalg.norm(rest))
        blur = noise[column] + np.abs(multiples) @ noise[kept]
        if rank < len(r) and distance > blur:
            orthonormal[rank] = rest / distance
            inverse[:rank, rank], inverse[rank, rank] = -multiples / distance, 1 / distance
            kept.append(column)
            continue
        # A column that takes part only by rounding must not be named, nor lose its standard error.
        involved = np.abs(multiples) > blur * np.linalg.norm(inverse[:rank, :rank], axis=1)
        if not involved.all():
            multiples = np.zeros(rank)
            multiples[involved] = np.linalg.lstsq(r[:, np.array(kept)[involved]], r[:, column], rcond=1e-16)[0]
        combination = np.zeros(count)
        combination[kept], combination[column] = -multiples, 1.0
        combinations.append(combination)
    return Selection(kept, np.array(combinations).reshape(-1, count).T)


def _has_full_rank(r: Array, noise: Array) -> bool:
    """The same judgement for all columns at once."""
    if len(r) != r.shape[1] or not (np.abs(np.diag(r)) > noise).all():
        return False
    return bool((noise @ np.abs(np.linalg.inv(r)) < 1).all())


def _gram_schmidt(orthonormal: Array, column: Array) -> tuple[Array, Array]:
    """The column's part along each row, and the rest. A second pass removes what rounding left of them."""
    along, rest = np.zeros(len(orthonormal)), column.copy()
    for _ in range(2):
        part = orthonormal @ rest
        rest -= part @ orthonormal
        along += part
    return along, rest
