"""Forward selection: of the columns that help, and of added logarithms, bends, steps and products."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Generic, TypeVar

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint

MOST_ADDED = 20
_RESCORED, _FEWEST_ON_A_SIDE = 15, 10
_Term = TypeVar("_Term", bound=Hashable)


class Growing:
    """A least-squares fit to which columns are added, held as an orthonormal basis with a row for each."""

    def __init__(self, y: Array, scale: Array, intercept: bool) -> None:
        """`scale` multiplies each row: the root of its weight."""
        self.basis: Array = np.empty((0, len(y)))
        self.y, self.scale = y, scale
        self.residuals: Array = y * scale
        self.leverage: Array = np.zeros(len(y))
        self.intercept = intercept
        if intercept:
            self.add(self.new_part(scale[None]))

    def prepared(self, columns: Array) -> Array:
        return (columns - columns.mean(axis=1, keepdims=True) if self.intercept else columns) * self.scale

    def new_part(self, columns: Array) -> Array:
        """Orthonormal rows for what these scaled columns, one per row, would add."""
        columns = columns / np.maximum(np.linalg.norm(columns, axis=1, keepdims=True), 1e-300)
        for least in (1e-11, 0.25):
            columns = columns - (columns @ self.basis.T) @ self.basis
            spectrum, axes = np.linalg.eigh(columns @ columns.T)
            columns = (axes[:, spectrum > least] / np.sqrt(spectrum[spectrum > least])).T @ columns
        return columns

    def add(self, part: Array) -> None:
        self.basis = np.vstack([self.basis, part])
        self.residuals, self.leverage = self._with(part)

    def left_out(self, part: Array | None = None) -> Array:
        """The scaled leave-one-out errors, were this part added. A row that no other predicts gets a typical one."""
        residuals, leverage = (self.residuals, self.leverage) if part is None else self._with(part)
        errors, known = residuals / np.maximum(1 - leverage, 1e-8), leverage < 1 - 1e-8
        return np.where(known, errors, np.sqrt(np.mean(errors[known] ** 2)) if known.any() else np.inf)

    def _with(self, part: Array) -> tuple[Array, Array]:
        return self.residuals - (part @ self.residuals) @ part, self.leverage + (part**2).sum(axis=0)


def is_clearly_better(errors: Array, others: Array) -> bool:
    """By more than two standard errors of the paired difference of their squares."""
    known = np.isfinite(errors) & np.isfinite(others)
    gains = others[known] ** 2 - errors[known] ** 2
    return len(gains) > 2 and bool(gains.mean() > 2 * gains.std(ddof=1) / math.sqrt(len(gains)))


def fewest_groups(fit: Growing, groups: Sequence[Array]) -> list[int]:
    """The fewest of these groups of columns whose leave-one-out error ties with the best."""
    rests = {at: fit.new_part(fit.prepared(group)) for at, group in enumerate(groups)}
    chosen, errors = list[int](), list[Array]()
    while rests and len(fit.basis) < len(fit.y) - 2:
        checkpoint()
        gains = {at: _gain(rest, fit.residuals) for at, rest in rests.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        fit.add(part := fit.new_part(rests.pop(chosen[-1])))
        errors.append(fit.left_out())
        for rest in rests.values():
            rest -= (rest @ part.T) @ part
        if len(errors) - min(range(len(errors)), key=lambda at: errors[at] @ errors[at]) > 10:
            break
    best = min(errors, key=lambda own: own @ own, default=fit.residuals)
    is_tied = (not is_clearly_better(best, own) and own @ own < 1.1 * (best @ best) for own in errors)
    return chosen[: next((at for at, ties in enumerate(is_tied) if ties), len(chosen)) + 1]


def _gain(columns: Array, residuals: Array) -> float:
    """The fall in squared error, less what chance would give."""
    pull = columns @ residuals
    gain = pull @ np.linalg.solve(columns @ columns.T + 1e-9 * np.eye(len(columns)), pull)
    return float(gain - 2 * len(columns) * (residuals @ residuals) / len(residuals))


def knots(values: Array) -> list[float]:
    """Round numbers at the deciles, with enough rows on each side."""
    deciles = np.quantile(values, np.arange(1, 10) / 10)
    places = 1 - math.floor(math.log10(float(np.ptp(deciles)) or float(np.ptp(values)) or 1))
    # Real thresholds are round, so the last digit goes if that keeps the knots apart.
    coarse, fine = (np.unique(np.round(deciles, digits)) for digits in (places, places + 1))
    found = (coarse if len(coarse) == len(fine) else fine).tolist()
    return [knot for knot in found if _FEWEST_ON_A_SIDE <= (values > knot).sum() <= len(values) - _FEWEST_ON_A_SIDE]


class _Pool(Generic[_Term]):
    """The candidates, with the length of what each would add and its product with the residuals."""

    def __init__(self, fit: Growing) -> None:
        self.fit, self.terms, self._blocks = fit, list[_Term](), list[Array]()
        self._rest: Array = np.empty(0)
        self._pull: Array = np.empty(0)

    def offer(self, terms: Sequence[_Term], columns: Array) -> None:
        """Single precision is enough for ranking."""
        if len(terms):
            columns = self.fit.prepared(columns).astype(np.float32)
            columns /= np.maximum(np.linalg.norm(columns, axis=1, keepdims=True), 1e-30)
            self.terms += terms
            self._blocks.append(columns)
            self._rest = np.append(self._rest, 1 - ((columns @ self.fit.basis.T.astype(np.float32)) ** 2).sum(axis=1))
            self._pull = np.append(self._pull, columns @ self.fit.residuals.astype(np.float32))

    def best(self) -> list[_Term]:
        gains = np.where(self._rest > 1e-5, self._pull**2 / np.maximum(self._rest, 1e-5), 0)
        return [self.terms[at] for at in np.argsort(-gains, kind="stable")[:_RESCORED].tolist() if gains[at] > 0]

    def add(self, part: Array) -> None:
        along = np.concatenate([block @ part[0].astype(np.float32) for block in self._blocks])
        self._rest, self._pull = self._rest - along**2, self._pull - along * (part[0] @ self.fit.residuals)
        self.fit.add(part)


def added_terms(
    fit: Growing,
    singles: Mapping[_Term, Array],
    factors: Mapping[_Term, Array],
    times: Callable[[_Term, _Term], _Term | None],
    design_effect: Callable[[Array, Array], float],
) -> list[_Term]:
    """`singles` are candidates as they stand. `factors` are multiplied with each other and with each term that is
    added. Where rows are not independent, `design_effect` discounts the evidence for a column.
    """

    def offer_products(term: _Term, others: Iterable[_Term]) -> None:
        new = {product: (term, other) for other in others if (product := times(term, other)) and product not in made}
        made.update(new)
        columns = np.array([column(term) * factors[other] for _, other in new.values()]).reshape(len(new), len(fit.y))
        # A product that is zero in nearly every row would rest on a few of them.
        is_shared = np.count_nonzero(columns, axis=1) >= _FEWEST_ON_A_SIDE
        pool.offer(list(compress(new, is_shared)), columns[is_shared])

    def column(term: _Term) -> Array:
        return known[term] if term in known else column(made[term][0]) * known[made[term][1]]

    pool, known, made = _Pool[_Term](fit), {**singles, **factors}, dict[_Term, tuple[_Term, _Term]]()
    pool.offer(list(singles), np.array(list(singles.values())))
    for at, term in enumerate(order := list(factors)):
        checkpoint()
        offer_products(term, order[: at + 1])
    added, errors, known_before = list[_Term](), fit.left_out(), len(fit.basis)
    while len(added) < min(MOST_ADDED, (len(fit.y) - len(fit.basis)) / 10) and errors @ errors > 1e-20 * (
        fit.y @ fit.y
    ):
        checkpoint()
        parts = {term: part for term in pool.best() if len(part := fit.new_part(fit.prepared(column(term)[None])))}
        tried = {term: own for term, part in parts.items() if np.isfinite(own := fit.left_out(part)).all()}
        if not tried:
            break
        gains = {
            term: math.log((errors @ errors) / max(float(own @ own), 1e-300)) / design_effect(parts[term][0], own)
            for term, own in tried.items()
        }
        best = max(gains, key=gains.__getitem__)
        if not len(errors) * gains[best] > math.log(len(errors)) + 2 * math.log(len(pool.terms)):
            break
        added.append(best)
        errors = tried[best]
        pool.add(parts[best])
        offer_products(best, order)
    columns = fit.prepared(np.array([column(term) for term in added]).reshape(len(added), len(fit.y)))
    return [added[at] for at in _still_needed(fit, columns, fit.basis[known_before:])]


def _still_needed(fit: Growing, columns: Array, basis: Array) -> list[int]:
    """A later term can take over an earlier one's work. `basis` spans what the columns have added."""
    kept, rows = list(range(len(columns))), len(fit.y)
    x, y = basis @ columns.T, basis @ (fit.y * fit.scale)

    def missed(places: Sequence[int]) -> float:
        own = np.linalg.qr(x[:, places])[0]
        return float(((y - own @ (y @ own)) ** 2).sum() + fit.residuals @ fit.residuals) or 1e-300

    while len(kept) > 1:
        rest = min(([at for at in kept if at != gone] for gone in kept), key=missed)
        if rows * math.log(missed(rest) / missed(kept)) > math.log(rows):
            break
        kept = rest
    return kept
