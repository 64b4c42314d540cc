"""Waiting for the window, at little cost to the processor."""

import time

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.solvers.questions import QuestionsPage

_NAP_SECONDS = 0.003
# Every edit makes all runs again, and a slow descent may take minutes. These are seconds of the processor, so that
# a busy machine stops no more of them than an idle one.
PATIENCE_WITH_RUNS, PATIENCE_WITH_QUESTIONS = 0.15, 1
_HUNG_SECONDS = 120


def pass_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def is_busy(user):
    return bool(user.window.is_writing or user.document.workers.busy_lanes)


def has_timer_due(user):
    """A dragged start or a slider reaches the document only after a pause, during which no job is under way."""
    return any(timer.isSingleShot() and timer.isActive() for timer in user.window.findChildren(QTimer))


def settle(user):
    """Until the background work is done."""
    deadline = time.monotonic() + _HUNG_SECONDS
    pass_events()
    started = time.process_time()
    while is_busy(user):
        assert time.monotonic() < deadline, [job.work for job in user.document.workers.running]
        _stop_slow_descents(user, time.process_time() - started)
        time.sleep(_NAP_SECONDS)
        pass_events()


def come_to_rest(user):
    """Until nothing more happens by itself."""
    settle(user)
    while has_timer_due(user):
        time.sleep(_NAP_SECONDS)
        settle(user)


def _stop_slow_descents(user, seconds):
    if seconds > PATIENCE_WITH_RUNS and user.document.fresh and not user.document.finished:
        user.document.stop()
    if seconds > PATIENCE_WITH_QUESTIONS and user.document.is_open:
        page = user.window.workspace.visible_section_page()
        if isinstance(page, QuestionsPage):
            page.lane.cancel()
