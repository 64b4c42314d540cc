"""Running a solver from its start until it converges, diverges or is stopped."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.progress import Cancelled, checkpoint, stoppable
from linreg_gui.model.history import Costs, History, Recorder
from linreg_gui.model.least_squares import LARGEST
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.model.problem import Problem
from linreg_gui.model.run import Ending, Run, SolverSettings, Status, StopRule
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.model.surfaces.base import Surface

_SNAPSHOT_SECONDS = 0.04
# A converged coefficient is within this share of the exact one, or changes the prediction by this share of y's SD.
_RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE = 1e-6, 1e-9
# Stopping a little inside the tolerance keeps the promise through later rounding.
_AIMED_SHARE = 0.5
# A run has diverged when its cost is this many times the first. With a rate known to be unstable, that shows sooner.
_BLOWN_UP, _BLOWN_UP_IF_UNSTABLE = 1e14, 1e4
_SHORTEST_STRETCH, _LONGEST_STRETCH, _WORK_PER_STRETCH = 16, 2048, 2e7
_MOST_NUMBERS_TESTED = 1_000_000
# A run that swings is watched for so many steps. It has made progress if it lowers its best excess to this share.
_STEPS_OF_SWINGING, _PROGRESS = 100, 0.999


def run_solver(problem: Problem, settings: SolverSettings, watch: Callable[[Run], None] | None = None) -> Run:
    """`watch` gets snapshots of a long run. Stopping or cancelling ends it as stopped by the user."""
    if settings.is_exact:
        coefficients = problem.coefficients(settings.scaling)
        seconds = problem.pass_seconds + problem.direct_seconds
        excess = problem.exact_cost - problem.minimum_cost
        return Run(settings, Status.EXACT, coefficients, problem.minimum_cost, excess, seconds)
    is_lasso = problem.design.penalty is not None and problem.design.penalty.kind == PenaltyKind.LASSO
    is_suited = ITERATIVE[settings.solver].takes_lasso or not is_lasso
    with suppress(Cancelled), np.errstate(over="ignore", invalid="ignore"), stoppable():
        checkpoint()
        if is_suited:
            kind = _Descent if problem.surface(settings.scaling).is_quadratic else _CurvedDescent
            return kind(problem, settings).run(watch)
    return _never_begun(problem, settings, Ending.USER if is_suited else Ending.UNSUITED)


def starting_point(settings: SolverSettings, unknowns: int) -> Array:
    """In scaled θ. The model may have gained or lost terms since the start was chosen."""
    theta = np.zeros(unknowns)
    chosen = settings.start[:unknowns]
    theta[: len(chosen)] = chosen
    return theta


def _never_begun(problem: Problem, settings: SolverSettings, reason: Ending) -> Run:
    start = starting_point(settings, problem.design.unknowns)
    excess = problem.start_cost - problem.minimum_cost
    coefficients = start
    if start.any():
        surface = problem.surface(settings.scaling)
        excess, coefficients = float(surface.excess(start)), surface.scaling.to_original(start)
    history = History(np.zeros(1, dtype=np.int64), np.zeros(1), np.array([excess]), start[None])
    return Run(
        settings, Status.STOPPED, coefficients, problem.minimum_cost, excess, 0.0, reason=reason, history=history
    )


def tolerance(problem: Problem, exact: Array) -> Array:
    """How far from the exact coefficients a converged run may be."""
    moments = problem.moments
    spread = np.where(moments.constant, 1.0, moments.sd)
    spread = np.append(1.0, spread) if problem.design.intercept else spread
    return _RELATIVE_TOLERANCE * np.abs(exact) + _ABSOLUTE_TOLERANCE * problem.eta_unit / spread


class _Descent:
    """Steps are taken in stretches and judged afterwards, all at once, since judging costs more than a step."""

    def __init__(self, problem: Problem, settings: SolverSettings) -> None:
        self.problem, self.settings = problem, settings
        kind = ITERATIVE[settings.solver]
        surface, self.seconds = problem.timed_surface(settings.scaling)
        started = perf_counter()
        start = starting_point(settings, problem.design.unknowns)
        self.exact = problem.coefficients(settings.scaling)
        if kind.follows_gradients and start.any() and not surface.has_one_minimum and surface.lasso is None:
            # No gradient changes the part of the start that the data say nothing about.
            self.exact = self.exact + surface.scaling.to_original(surface.undetermined(start))
        self.has_known_end = kind.follows_gradients and not (start.any() and surface.lasso is not None)
        if kind.follows_gradients and not (kind.is_stochastic or start.any()):
            surface = surface.rotated
            start = surface.origin
        self.surface = surface
        self.solver = kind(surface, settings.rate, settings.carry)
        self.seconds += perf_counter() - started
        self.limit = settings.limit or self.solver.default_limit()
        self.tolerance = tolerance(problem, self.exact)
        stable = self.solver.stable_rate()
        self.unstable = stable is not None and self.solver.rate > stable
        self.state, self.done = self.solver.start(start), 0
        self.recorder = Recorder(problem.design.unknowns)
        excess = surface.excess(start[None])
        self.recorder.add(0, np.array([self.seconds]), excess, start[None])
        self.usual_cost = max(surface.start_cost, float(excess[0]))

    def run(self, watch: Callable[[Run], None] | None) -> Run:
        longest = int(np.clip(_WORK_PER_STRETCH // self.surface.step_work, 1, _LONGEST_STRETCH))
        if self.solver.is_stochastic or self.solver.passes_per_iteration() > 1:
            longest = 1
        ending: Ending | None = None
        shown = perf_counter()
        try:
            while not ending:
                checkpoint(self.done / self.limit)
                ending = self._stretch(min(max(self.done // 2, _SHORTEST_STRETCH), longest, self.limit - self.done))
                if watch and not ending and perf_counter() - shown > _SNAPSHOT_SECONDS:
                    watch(self._outcome(None))
                    shown = perf_counter()
        except Cancelled:
            ending = Ending.USER
        return self._outcome(ending)

    def _stretch(self, length: int) -> Ending | None:
        """Take up to `length` steps, and say why the run ends, if it does."""
        trail = np.empty((length + 1, len(self.state.theta)))
        trail[0] = self.state.theta
        started, state = perf_counter(), self.state
        for index in range(length):
            state = self.solver.step(state, self.done + index)
            trail[index + 1] = state.theta
        seconds = self.seconds + (perf_counter() - started) * np.arange(1, length + 1) / length
        points = trail[1:]
        excess = self._costs(points)

        ends = self._first_steps(trail, excess)
        if state is self.state:
            ends[Ending.STALLED] = 0
        ending = min(ends, key=ends.__getitem__)
        taken = min(ends[ending] + 1, length)
        self.recorder.add(self.done + 1, seconds[:taken], excess, points[:taken])
        self.state, self.done, self.seconds = state, self.done + taken, float(seconds[taken - 1])
        if ends[ending] < length:
            return ending
        return self._ending_after(trail, excess)

    def _costs(self, points: Array) -> Costs:
        return self.surface.excess(points)

    def _ending_after(self, trail: Array, excess: Costs) -> Ending | None:
        """When no step of the stretch has ended the run."""
        return Ending.LIMIT if self.done >= self.limit else None

    def _first_blown_up(self, excess: Costs, length: int) -> int:
        ceiling = (_BLOWN_UP_IF_UNSTABLE if self.unstable else _BLOWN_UP) * self.usual_cost
        return _first(~(np.asarray(excess) < ceiling))

    def _is_blowing_up(self, history: History) -> bool:
        return bool(self.unstable and history.excess[-1] > history.excess[0])

    def _first_steps(self, trail: Array, excess: Costs) -> dict[Ending, int]:
        """For each reason to end, the first step at which it holds; the number of steps if it never does."""
        points, length = trail[1:], len(trail) - 1
        ends = {Ending.DIVERGED: self._first_blown_up(excess, length)}
        if self.settings.stop == StopRule.STEP:
            moves = np.diff(trail, axis=0)
            ends[Ending.STEP] = self._search(lambda at: self._small(moves[at]), length)
        else:
            ends[Ending.ACCURATE] = self._search(lambda at: self._accurate(points[at], _AIMED_SHARE), length)
        return ends

    def _small(self, moves: Array) -> Mask:
        return np.asarray(np.abs(self.surface.lift(moves)).max(axis=1) < self.settings.threshold)

    def _search(self, holds: Callable[[slice], Mask], length: int) -> int:
        """The first step at which something holds; by bisection where testing every step would be dear."""
        if length * self.problem.design.unknowns <= _MOST_NUMBERS_TESTED:
            return _first(holds(slice(None)))
        if not holds(slice(-1, None))[0]:
            return length
        return bisect_left(range(length - 1), True, key=lambda index: bool(holds(slice(index, index + 1))[0]))

    def _accurate(self, points: Array, share: float) -> Mask:
        if not self.surface.has_minimum:
            return np.zeros(len(points), dtype=bool)
        if not (self.surface.has_one_minimum or self.has_known_end):
            # It may end at another of the equally good answers, so only the predictions can be compared.
            return np.sqrt(2 * self.surface.excess(points)) <= share * _RELATIVE_TOLERANCE * self.problem.moments.y_sd
        error = np.abs(self.surface.scaling.to_original(self.surface.lift(points)) - self.exact)
        return np.asarray((error <= share * self.tolerance).all(axis=1))

    def _status(self, ending: Ending | None, history: History) -> Status:
        if not ending:
            return Status.RUNNING
        if ending == Ending.DIVERGED or self._is_blowing_up(history):
            return Status.DIVERGED
        if ending == Ending.ACCURATE or self._accurate(self.recorder.last_point[None], 1.0)[0]:
            return Status.CONVERGED
        return Status.STOPPED

    def _outcome(self, ending: Ending | None) -> Run:
        history = self.recorder.history(self.surface.lift)
        excess = float(history.excess[-1])
        coefficients = self.surface.scaling.to_original(history.thetas[-1])
        status = self._status(ending, history)
        if status == Status.DIVERGED:
            coefficients = np.full_like(coefficients, np.nan)
        solver = self.solver
        return Run(
            self.settings,
            status,
            coefficients,
            self.problem.minimum_cost,
            excess,
            self.seconds,
            self.done,
            reason=ending if status == Status.STOPPED else None,
            rate=solver.rate if solver.takes_rate else None,
            stable_rate=solver.stable_rate(),
            history=history,
            updates_per_iteration=solver.updates_per_iteration(),
            carry=solver.carry if solver.takes_carry else None,
            passes_per_iteration=solver.passes_per_iteration(),
            steepest_on_the_way=None if self.surface.is_quadratic else self.surface.steepest,
        )


class _CostsOnDemand(dict[int, float]):
    def __init__(self, surface: Surface, points: Array) -> None:
        self._surface, self._points = surface, points

    def __missing__(self, index: int) -> float:
        self[index] = float(self._surface.excess(self._points[index]))
        return self[index]


class _CurvedDescent(_Descent):
    """On a cost that is not quadratic, each judgement passes over the rows, and too large a rate need not blow up."""

    def __init__(self, problem: Problem, settings: SolverSettings) -> None:
        super().__init__(problem, settings)
        self._best_excess, self._last_progress, self._last_turn = np.inf, 0, 0
        self._last_move = self.surface.origin

    def _costs(self, points: Array) -> Costs:
        return _CostsOnDemand(self.surface, points)

    def _first_blown_up(self, excess: Costs, length: int) -> int:
        # With a bound on its slope, the cost may get very high, and yet comes back.
        comes_back = self.surface.has_bounded_curvature and self.surface.ridge is None
        ceiling = LARGEST if comes_back else _BLOWN_UP_IF_UNSTABLE * self.usual_cost
        if self.done >= _STEPS_OF_SWINGING and excess[length - 1] < ceiling:
            return length
        return next((index for index in range(length) if not excess[index] < ceiling), length)

    def _is_blowing_up(self, history: History) -> bool:
        return False

    def _ending_after(self, trail: Array, excess: Costs) -> Ending | None:
        ending = super()._ending_after(trail, excess)
        if not self.surface.has_minimum:
            return ending and Ending.NO_MINIMUM
        moves = np.vstack([self._last_move, np.diff(trail, axis=0)])
        self._last_move = moves[-1]
        if ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any():
            self._last_turn = self.done
        if (last := excess[len(trail) - 2]) < _PROGRESS * self._best_excess:
            self._best_excess, self._last_progress = last, self.done
        return Ending.SWINGING if self._swings() else ending

    def _swings(self) -> bool:
        solver = self.solver
        # A stochastic solver's rate decays, and its steps turn by nature.
        if solver.stable_rate() is None or solver.is_stochastic:
            return False
        if self.done < _STEPS_OF_SWINGING or self._last_turn <= self.done / 2:
            return False
        if self.unstable and self.surface.lasso is None:
            return True
        is_large = solver.rate * self.surface.steepest > 2 or not self.surface.has_bounded_curvature
        return is_large and self.settings.rate is not None and self._last_progress <= self.done / 4


def _first(flags: Mask) -> int:
    return int(flags.argmax()) if flags.any() else len(flags)
