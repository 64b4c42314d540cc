"""Where the runs and the exact solver lie along the cost plot's axes, and the words for how far they went."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import Across, counts_passes, exact_entry, exact_passes
from linreg_gui.model.history import History
from linreg_gui.model.run import Run
from linreg_gui.state.view import CostView
from linreg_gui.ui.plots.base import Span
from linreg_gui.ui.plots.trail import START_ON_LOG_AXIS
from linreg_gui.wording.run_labels import count_text, exact_work_text, split_time_text
from linreg_gui.wording.runs import steps_text, time_text, work_text

# Runs whose lengths differ by more than this factor can be seen together only on a log axis.
_MOST_LENGTH_RATIO = 25
# In a longer run the whole fall would be pressed against the left edge of a plain axis.
_MOST_PLAIN_STEPS = 2000
# The pass over the rows is left off the time axis when it is more than this share of the two fastest times.
_MOST_SHARED_TIME = 0.75
_SHORTEST_MILLISECONDS = 1e-3
# The top of the view, as a multiple of the first cost. A diverging run leaves through it, and so flattens no other.
_HEADROOM = 1.05
_DIVERGED_HEADROOM = 2
_DIVERGED_LOG_HEADROOM = 300
# A log axis has no zero, so a cost is drawn as at least this share of the first.
_LEAST_COST_SHARE = 1e-22
# For the same reason the exact answer is drawn where runs converge, or level with the lowest of them.
_EXACT_COST_SHARE = 1e-13


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Along one axis; in powers of ten on a log axis."""

    of_runs: list[Array]
    of_exact: Array | None
    """Three points: level from the start until its moment, and then straight down."""
    span: Span
    is_log: bool


class Progress:
    """The horizontal axis. Its name, the labels and the read-out all take their unit from here."""

    def __init__(self, lab: Lab, across: Across) -> None:
        self.across = across
        self.in_passes = counts_passes(lab)
        self._runs = [run for _, run in lab.descents]
        self._exact_passes = exact_passes(lab) if across == Across.PASSES else None
        has_place = across == Across.TIME or self._exact_passes is not None
        self.exact = exact_entry(lab) if has_place and self._runs else None
        self._shared = self._seconds_left_off(lab) if across == Across.TIME else 0.0

    @property
    def name(self) -> str:
        if self.across == Across.TIME and self._shared:
            return tr("Time (ms) after reading the rows, which takes each {time}", time=time_text(self._shared))
        if self.across == Across.TIME:
            return tr("Time (ms)")
        if self.in_passes and self.across == Across.ITERATIONS and any(run.work > run.iterations for run in self._runs):
            return tr("Steps or passes")
        if self.in_passes:
            return tr("Passes over the data (a full step is one pass)")
        return tr("Work, in steps (each is one pass over the data)") if self.across == Across.PASSES else tr("Steps")

    def amount(self, run: Run) -> str:
        """How far a run went."""
        if self.across == Across.TIME:
            return self.time_text(run.seconds)
        if run.settings.is_exact and self._exact_passes is not None:
            return exact_work_text(self._exact_passes, self.in_passes)
        if run.passes_per_iteration > 1:
            return work_text(run) if self.across == Across.PASSES else steps_text(run)
        return count_text(run.iterations, self.in_passes)

    def time_text(self, seconds: float) -> str:
        return split_time_text(seconds, self._shared)

    def coordinates(self) -> Coordinates:
        progress = [self._along(run) for run in self._runs]
        ends = [float(xs[-1]) for xs in progress]
        moment = self._exact_moment()
        if moment is not None:
            ends.append(moment)
        is_log = self._needs_log_axis(ends)
        left, right = 0.0, max(ends, default=1)
        if is_log:
            start = START_ON_LOG_AXIS
            if self.across == Across.TIME:
                start = min(*ends, *(float(xs[0]) for xs in progress)) / 2
            progress = [np.log10(np.maximum(xs, start)) for xs in progress]
            left, right = np.log10(start), np.log10(right)
            moment = None if moment is None else np.log10(moment)
        exact = None if moment is None else np.array([left, moment, moment])
        return Coordinates(progress, exact, (left, right), is_log)

    def _seconds_left_off(self, lab: Lab) -> float:
        times = [run.seconds for run in self._runs if run.iterations]
        if self.exact:
            times.append(self.exact[1].seconds)
        shared = lab.pass_seconds
        return shared if times and shared > _MOST_SHARED_TIME * max(sorted(times)[:2]) else 0.0

    def _milliseconds(self, seconds: Array | float) -> Array:
        return np.asarray(np.maximum(1000 * (seconds - self._shared), _SHORTEST_MILLISECONDS))

    def _along(self, run: Run) -> Array:
        history = history_of(run)
        if self.across == Across.TIME:
            return self._milliseconds(history.seconds)
        return history.iterations * float(run.passes_per_iteration if self.across == Across.PASSES else 1)

    def _exact_moment(self) -> float | None:
        if self.exact is None:
            return None
        return float(self._milliseconds(self.exact[1].seconds)) if self.across == Across.TIME else self._exact_passes

    def _needs_log_axis(self, ends: Sequence[float]) -> bool:
        lengths = [end for end in ends if end > 0]
        if not lengths:
            return False
        if max(lengths) > _MOST_LENGTH_RATIO * min(lengths):
            return True
        return self.across != Across.TIME and max(lengths) > _MOST_PLAIN_STEPS


def history_of(descent: Run) -> History:
    assert descent.history is not None
    return descent.history


def cost_coordinates(lab: Lab, how: CostView, with_exact: bool) -> Coordinates:
    runs = [run for _, run in lab.descents]
    baseline = 0 if how.above_minimum else lab.minimum_cost
    costs = [history_of(run).excess + baseline for run in runs]
    cost_at_zero = lab.start_cost - lab.minimum_cost + baseline
    first_costs = [float(ys[0]) for ys in costs]
    if with_exact:
        first_costs.append(cost_at_zero)
    first_cost = max(first_costs, default=0) or 2 * lab.minimum_cost + 1
    is_log = how.log or how.above_minimum
    bottom, top = 0.0, first_cost * _headroom(runs, is_log)
    exact = np.array([cost_at_zero, cost_at_zero, baseline])
    if is_log:
        least = _LEAST_COST_SHARE * first_cost
        with np.errstate(invalid="ignore"):
            costs = [np.log10(np.maximum(ys, least)) for ys in costs]
        lowest = [float(np.fmin.reduce(ys)) for ys in costs]
        if baseline or with_exact:
            lowest.append(np.log10(baseline or _EXACT_COST_SHARE * first_cost))
        bottom, top = min(lowest, default=0.0), np.log10(top)
        exact = np.append(np.log10(np.maximum(exact[:2], least)), bottom)
    return Coordinates(costs, exact if with_exact else None, (bottom, top), is_log)


def _headroom(runs: Sequence[Run], is_log: bool) -> float:
    if not any(run.has_overshot for run in runs):
        return _HEADROOM
    return _DIVERGED_LOG_HEADROOM if is_log else _DIVERGED_HEADROOM
