"""The minimum of any family's cost by Newton's method, which is the weighted normal equation repeated."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.design import Design
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.qr import solve_qr
from linreg_gui.model.families.base import Family
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.least_squares import measured
from linreg_gui.model.likelihood.firth import Firth
from linreg_gui.model.likelihood.head_start import part_of, refined
from linreg_gui.model.likelihood.working import WorkingFit, first_guess, mean_cost, working_fit
from linreg_gui.model.moments import Moments

_MOST_STEPS, _MOST_HALVINGS = 200, 60
# In η. Each step doubles the correct digits, so the coefficients after such a move are exact. The standard errors are
# off by less than the move itself, and for a long table another step is dear.
_LAST_MOVE, _LAST_MOVE_OF_LONG_TABLE = 1e-10, 1e-6
# A move below this that is no smaller than the one before is rounding.
_ROUNDING_MOVE = 1e-6
_ROUNDING_OF_COST = 1e-12
# Separated answers show as steps that stay long, though all rows together gain less than this by them.
_IDLE_GAIN, _LONG_MOVE, _IDLE_STEPS = 1e-8, 0.1, 3
_NOTABLE_SHARE = 0.05
_FIRTH_BYTES_PER_CELL = 32


class NoMinimum(ValueError):
    """The cost keeps falling as θ grows."""

    def __init__(self, runs_away: Mask, dispersion: float) -> None:
        super().__init__()
        self.dispersion = dispersion
        """Where the steps were given up."""
        self.runs_away = runs_away
        """Which coefficients grow."""


def best_fit(design: Design, family: Family, require_memory: Callable[[float], None] | None = None) -> WorkingFit:
    """Maximum likelihood, with Firth's penalty where there is no maximum. That needs more memory, and asks first."""
    started = perf_counter()
    try:
        fit = minimise(design, family)
    except NoMinimum as failure:
        if require_memory:
            require_memory(_FIRTH_BYTES_PER_CELL * design.rows * design.unknowns)
        fit = _with_firths_penalty(replace(design, penalty=None), family, failure.dispersion)
        fit = replace(fit, runs_away=failure.runs_away)
    return replace(fit, solve_seconds=perf_counter() - started)


def _with_firths_penalty(design: Design, family: Family, dispersion: float) -> WorkingFit:
    """With the dispersion, the penalty weighs the same whatever unit an amount is in."""
    space = solve_qr(design, measured(design)).space
    assert isinstance(space, ColumnSpace)
    counts = design.weighted(np.full(design.rows, design.observations / design.rows)) / dispersion
    firth = Firth(space, family, design.y, counts, first_guess(design, family))
    return replace(working_fit(design, family, firth.linear_predictor, firth.best.slopes / counts), firth=firth)


def minimise(design: Design, family: Family) -> WorkingFit:
    eta, last_move = first_guess(design, family), _LAST_MOVE
    if (near := _head_start(design, family)) is not None:
        eta, last_move = near, _LAST_MOVE_OF_LONG_TABLE
    standard = measured(design) if design.penalty else None
    slopes: Array = np.zeros(design.features)
    move_before, idle_steps = np.inf, 0
    fit: WorkingFit | None = None
    for _ in range(_MOST_STEPS):
        before, fit = fit, working_fit(design, family, eta, standard=standard)
        step = fit.linear_predictor - eta
        move = float(np.abs(step).max())
        if move <= last_move or move_before <= move <= _ROUNDING_MOVE:
            return fit
        is_idle = move > _LONG_MOVE and fit.design.squares(step) * fit.mean_curvature < _IDLE_GAIN * _unit(design, fit)
        idle_steps = idle_steps + 1 if is_idle and not design.penalty else 0
        if idle_steps >= _IDLE_STEPS:
            break
        share, proposed = _share_to_take(design, family, fit, eta, slopes, standard)
        eta, slopes, move_before = eta + share * step, slopes + share * (proposed - slopes), move
    assert fit is not None and before is not None
    raise NoMinimum(_moved(before, fit), fit.dispersion or _unit(design, fit))


def _moved(before: WorkingFit, after: WorkingFit) -> Mask:
    """Which coefficients made a notable part of a step."""
    x = after.data.x
    sizes = x.ranges() if isinstance(x, Indicators) else np.ptp(x, axis=0)
    moves = np.abs(after.answer().coefficients - before.answer().coefficients)[int(after.data.intercept) :] * sizes
    moved = moves > _NOTABLE_SHARE * moves.max()
    return np.append(False, moved) if after.data.intercept else moved


def _unit(design: Design, fit: WorkingFit) -> float:
    """Of the cost. An amount's goes with the unit that it is in."""
    return 1.0 if fit.family.has_known_scatter else float(design.y.mean())


def _head_start(design: Design, family: Family) -> Array | None:
    """η near the minimum of a long table, from a part of its rows and some cheap passes over all."""
    if (part := part_of(design)) is None:
        return None
    try:
        return refined(design, minimise(part, family))
    except NoMinimum:
        return None


def _share_to_take(
    design: Design, family: Family, fit: WorkingFit, eta: Array, slopes: Array, standard: Moments | None
) -> tuple[float, Array]:
    """Far from the minimum a full step may overshoot, and is halved. Also the slopes that the full one leads to."""

    def cost(share: float) -> float:
        total = mean_cost(design, family, eta + share * (fit.linear_predictor - eta))
        if design.penalty and standard:
            total += design.penalty.cost((slopes + share * (proposed - slopes)) * standard.sd)
        return total

    proposed = fit.answer().coefficients[int(design.intercept) :] if design.penalty else slopes
    ceiling, share = cost(0) * (1 + _ROUNDING_OF_COST), 1.0
    for _ in range(_MOST_HALVINGS):
        if cost(share) <= ceiling:
            break
        share /= 2
    return share, proposed
