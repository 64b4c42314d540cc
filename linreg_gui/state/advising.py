"""Trying the fixes that the checks offer, in a lane of its own, so that nothing waits for it."""

from collections.abc import Callable
from functools import partial
from weakref import ref

from linreg_gui.fitting.estimators.trials import is_tried, try_fixes
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.state.jobs import Job, Lane, Workers


class Advisor:
    def __init__(self, workers: Workers, on_tried: Callable[[], None]) -> None:
        self._lane = Lane(workers)
        self._on_tried = on_tried
        self._sample: ref[Sample] | None = None

    def follow(self, results: Results | None) -> None:
        """Given the results once they are on screen, and None when they go out of date."""
        if results is None:
            self._lane.drop()
            return
        is_under_way = self._lane.is_awaited and self._sample and self._sample() is results.sample
        if not (is_under_way or is_tried(results.exact)):
            self._sample = ref(results.sample)
            self._lane.replace(Job(partial(try_fixes, results.exact), lambda _: self._on_tried()))
