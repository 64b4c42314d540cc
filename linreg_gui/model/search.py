"""Forward selection: of the columns that help, and of added logarithms, bends, steps and products."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import compress, islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import TINY

MOST_ADDED = 20
_ROWS_PER_ADDED_TERM = 10
# So many of the candidates that look best are then judged by their leave-one-out error.
_RESCORED = 15
_FEWEST_ON_A_SIDE = 10
# Selection gives up this many steps after the best, and a tie may have this much more squared error.
_PATIENCE, _TIE_RATIO = 10, 1.1
# Gram–Schmidt is done twice. Of a unit column's squared length, each pass must leave this much.
_LEAST_LEFT_BY_PASS = (1e-11, 0.25)
# The same for a candidate, in single precision.
_LEAST_LEFT_OF_CANDIDATE = 1e-5
# A row whose leverage is this close to 1 is fitted by a coefficient of its own.
ALONE = 1e-8
_PERFECT_SHARE = 1e-20
# As a share of a column's length: what is less is rounding.
_NO_PART = 1e-6
_Term = TypeVar("_Term", bound=Hashable)
DesignEffect = Callable[[Array, Array], float]
"""How many times too strong the evidence for a column looks, given the errors, where rows are not independent."""


class AddedSpace(NamedTuple):
    """What the columns that were added to a fit span, as a least-squares problem of its own."""

    basis: Array
    """Turns a prepared column into its coordinates."""
    y: Array
    residual_ss: float
    """Of the fit with all of them."""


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
        columns = columns / np.maximum(np.linalg.norm(columns, axis=1, keepdims=True), TINY)
        for least in _LEAST_LEFT_BY_PASS:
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
        return self._typical_where_alone(residuals / np.maximum(1 - leverage, ALONE), leverage)

    def gain(self, part: Array, errors_before: Array, errors: Array, design_effect: DesignEffect) -> float:
        """The evidence for a part that changes the leave-one-out errors so: the fall in −2 ln(likelihood) per row."""
        return math.log(_squares(errors_before) / max(_squares(errors), TINY)) / design_effect(part[0], errors)

    def added_space(self, rank_before: int) -> AddedSpace:
        basis = self.basis[rank_before:]
        return AddedSpace(basis, basis @ (self.y * self.scale), _squares(self.residuals))

    @staticmethod
    def _typical_where_alone(errors: Array, leverage: Array) -> Array:
        known = leverage < 1 - ALONE
        typical = np.sqrt(np.mean(errors[known] ** 2)) if known.any() else np.inf
        return np.where(known, errors, typical)

    def _with(self, part: Array) -> tuple[Array, Array]:
        return self.residuals - (part @ self.residuals) @ part, self.leverage + (part**2).sum(axis=0)


def is_clearly_better(errors: Array, others: Array) -> bool:
    """By more than two standard errors of the paired difference of their squares."""
    known = np.isfinite(errors) & np.isfinite(others)
    gains = others[known] ** 2 - errors[known] ** 2
    return len(gains) > 2 and bool(gains.mean() > 2 * gains.std(ddof=1) / math.sqrt(len(gains)))


def fewest_groups(fit: Growing, groups: Sequence[Array]) -> list[int]:
    """The fewest of these groups of columns whose leave-one-out error ties with the best."""
    order, errors_by_step = _forward_steps(fit, groups)
    best = min(errors_by_step, key=_squares, default=fit.residuals)
    for step, errors in enumerate(errors_by_step):
        if not is_clearly_better(best, errors) and _squares(errors) < _TIE_RATIO * _squares(best):
            return order[: step + 1]
    return order


def _forward_steps(fit: Growing, groups: Sequence[Array]) -> tuple[list[int], list[Array]]:
    """Adds the most helpful group again and again. Gives their order, and the leave-one-out errors after each."""
    waiting = {at: fit.new_part(fit.prepared(group)) for at, group in enumerate(groups)}
    order: list[int] = []
    errors_by_step: list[Array] = []
    while waiting and len(fit.basis) < len(fit.y) - 2:
        checkpoint()
        chosen = max(waiting, key=lambda at: _gain(waiting[at], fit.residuals))
        part = fit.new_part(waiting.pop(chosen))
        fit.add(part)
        order.append(chosen)
        errors_by_step.append(fit.left_out())
        for columns in waiting.values():
            columns -= (columns @ part.T) @ part
        best_step = min(range(len(order)), key=lambda step: _squares(errors_by_step[step]))
        if len(order) - best_step > _PATIENCE:
            break
    return order, errors_by_step


def _squares(values: Array) -> float:
    return float(values @ values)


def _gain(columns: Array, residuals: Array) -> float:
    """The fall in squared error, less what chance would give (Mallows's Cp)."""
    pull = columns @ residuals
    gain = pull @ np.linalg.solve(columns @ columns.T + 1e-9 * np.eye(len(columns)), pull)
    return float(gain - 2 * len(columns) * (residuals @ residuals) / len(residuals))


def knots(values: Array) -> list[float]:
    """Round numbers at the deciles, with enough rows on each side."""
    deciles = np.quantile(values, np.arange(1, 10) / 10)
    places = 1 - math.floor(math.log10(float(np.ptp(deciles)) or float(np.ptp(values)) or 1))
    # Real thresholds are round, so the last digit goes if that keeps the knots apart.
    coarse, fine = (np.unique(np.round(deciles, digits)) for digits in (places, places + 1))
    rounded = (coarse if len(coarse) == len(fine) else fine).tolist()
    return [knot for knot in rounded if _FEWEST_ON_A_SIDE <= (values > knot).sum() <= len(values) - _FEWEST_ON_A_SIDE]


class _Pool(Generic[_Term]):
    """The candidates, with the squared length of what each would add and its product with the residuals."""

    def __init__(self, fit: Growing) -> None:
        self.fit = fit
        self.terms: list[_Term] = []
        self._blocks: list[Array] = []
        self._new_squares: Array = np.empty(0)
        self._with_residuals: Array = np.empty(0)

    def offer(self, terms: Sequence[_Term], columns: Array) -> None:
        """Single precision is enough for ranking."""
        if not len(terms):
            return
        columns = self.fit.prepared(columns).astype(np.float32)
        columns /= np.maximum(np.linalg.norm(columns, axis=1, keepdims=True), 1e-30)
        explained = ((columns @ self.fit.basis.T.astype(np.float32)) ** 2).sum(axis=1)
        self.terms += terms
        self._blocks.append(columns)
        self._new_squares = np.append(self._new_squares, 1 - explained)
        self._with_residuals = np.append(self._with_residuals, columns @ self.fit.residuals.astype(np.float32))

    def best(self) -> list[_Term]:
        gains = self._with_residuals**2 / np.maximum(self._new_squares, _LEAST_LEFT_OF_CANDIDATE)
        gains = np.where(self._new_squares > _LEAST_LEFT_OF_CANDIDATE, gains, 0)
        return [self.terms[at] for at in np.argsort(-gains, kind="stable")[:_RESCORED].tolist() if gains[at] > 0]

    def spanned(self) -> list[_Term]:
        """Those that would add nothing to the fit as it stands."""
        return list(compress(self.terms, self._new_squares <= _LEAST_LEFT_OF_CANDIDATE))

    def add(self, part: Array) -> None:
        self.fit.add(part)
        self._new_squares = self._new_squares - self._products_with(part[0]) ** 2
        self._with_residuals = self._products_with(self.fit.residuals).astype(float)

    def _products_with(self, column: Array) -> Array:
        single = column.astype(np.float32)
        return np.concatenate([block @ single for block in self._blocks])


class _Columns(Generic[_Term]):
    """The candidates' values. A product is kept as its two parts, and multiplied when it is needed."""

    def __init__(self, given: Mapping[_Term, Array], times: Callable[[_Term, _Term], _Term | None]) -> None:
        self._given, self._times = given, times
        self._parts: dict[_Term, tuple[_Term, _Term]] = {}

    def __getitem__(self, term: _Term) -> Array:
        if term in self._given:
            return self._given[term]
        first, second = self._parts[term]
        return self[first] * self._given[second]

    def new_products(self, term: _Term, factors: Iterable[_Term]) -> tuple[list[_Term], Array]:
        """Those that have not been made before, and their columns."""
        new = {}
        for factor in factors:
            product = self._times(term, factor)
            if product and product not in self._parts:
                new[product] = term, factor
        self._parts.update(new)
        values = self[term]
        columns = np.array([values * self._given[factor] for _, factor in new.values()]).reshape(len(new), len(values))
        # A product that is zero in nearly every row would rest on a few of them.
        is_shared = np.count_nonzero(columns, axis=1) >= _FEWEST_ON_A_SIDE
        return list(compress(new, is_shared)), columns[is_shared]


class _Trial(NamedTuple):
    """What adding a term would do."""

    part: Array
    left_out_errors: Array
    gain: float


def added_terms(
    fit: Growing,
    singles: Mapping[_Term, Array],
    factors: Mapping[_Term, Array],
    times: Callable[[_Term, _Term], _Term | None],
    design_effect: DesignEffect,
) -> list[_Term]:
    """`singles` are candidates as they stand. `factors` are multiplied with each other and with each term that is
    added. Where rows are not independent, `design_effect` discounts the evidence for a column.
    """
    rows, rank_before = len(fit.y), len(fit.basis)
    columns = _Columns({**singles, **factors}, times)
    pool = _Pool[_Term](fit)
    pool.offer(list(singles), np.array(list(singles.values())))
    for count, factor in enumerate(factors, 1):
        checkpoint()
        pool.offer(*columns.new_products(factor, islice(factors, count)))

    idle = set(pool.spanned())
    added: list[_Term] = []
    errors = fit.left_out()
    while _has_room(fit, len(added)) and _squares(errors) > _PERFECT_SHARE * _squares(fit.y):
        checkpoint()
        trials = {term: trial for term in pool.best() if (trial := _tried(fit, columns[term], errors, design_effect))}
        if not trials:
            break
        best = max(trials, key=lambda term: trials[term].gain)
        # The extended BIC, which also charges for the number of candidates that were looked at.
        if not rows * trials[best].gain > math.log(rows) + 2 * math.log(len(pool.terms)):
            break
        added.append(best)
        errors = trials[best].left_out_errors
        pool.add(trials[best].part)
        pool.offer(*columns.new_products(best, factors))

    if not added:
        return []
    terms = added + [term for term in pool.spanned() if term not in added and term not in idle]
    term_columns = fit.prepared(np.array([columns[term] for term in terms]))
    return [terms[at] for at in _still_needed(fit.added_space(rank_before), term_columns, len(added))]


def _has_room(fit: Growing, added: int) -> bool:
    return added < min(MOST_ADDED, (len(fit.y) - len(fit.basis)) / _ROWS_PER_ADDED_TERM)


def _tried(fit: Growing, column: Array, errors_before: Array, design_effect: DesignEffect) -> _Trial | None:
    """None if the column adds nothing, or leaves no row that the others predict."""
    part = fit.new_part(fit.prepared(column[None]))
    if not len(part):
        return None
    errors = fit.left_out(part)
    if not np.isfinite(errors).all():
        return None
    return _Trial(part, errors, fit.gain(part, errors_before, errors, design_effect))


def _still_needed(space: AddedSpace, columns: Array, added: int) -> list[int]:
    """Backward elimination by the BIC, since a later term can take over an earlier one's work.

    The space is what the first columns have `added`. Each later column is a mixture of those, and takes the place
    of its ingredients if it does their work alone: one product, in place of two terms that cancel in the other rows.
    """
    rows = columns.shape[1]
    x, y = space.basis @ columns.T, space.y

    def residual_ss(places: Sequence[int]) -> float:
        q = np.linalg.qr(x[:, places])[0]
        return float(((y - q @ (y @ q)) ** 2).sum() + space.residual_ss) or TINY

    def does_as_well(fewer: Sequence[int], kept: Sequence[int]) -> bool:
        return rows * math.log(residual_ss(fewer) / residual_ss(kept)) <= math.log(rows)

    kept = list(range(added))
    while len(kept) > 1:
        fewer = min(([at for at in kept if at != gone] for gone in kept), key=residual_ss)
        if not does_as_well(fewer, kept):
            break
        kept = fewer
    for mixture in range(added, len(columns)):
        amounts = np.linalg.lstsq(x[:, kept], x[:, mixture])[0] * np.linalg.norm(x[:, kept], axis=0)
        fewer = [*compress(kept, np.abs(amounts) <= _NO_PART * np.linalg.norm(columns[mixture])), mixture]
        if len(fewer) < len(kept) and does_as_well(fewer, kept):
            kept = fewer
    return kept
