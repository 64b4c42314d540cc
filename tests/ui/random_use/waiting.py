"""Waiting for the window, at little cost to the processor."""

import time

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.solvers.questions import QuestionsPage

_NAP_SECONDS = 0.003
# A descent through thousands of terms may take minutes, so one that goes on for longer is stopped.
_PATIENCE_SECONDS = 1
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
    started = time.monotonic()
    pass_events()
    while is_busy(user):
        waited = time.monotonic() - started
        assert waited < _HUNG_SECONDS, [job.work for job in user.document.workers.running]
        if waited > _PATIENCE_SECONDS:
            _stop_descents(user)
        time.sleep(_NAP_SECONDS)
        pass_events()


def come_to_rest(user):
    """Until nothing more happens by itself."""
    settle(user)
    while has_timer_due(user):
        time.sleep(_NAP_SECONDS)
        settle(user)


def _stop_descents(user):
    if user.document.fresh and not user.document.finished:
        user.document.stop()
    for page in user.visible(QuestionsPage):
        page.lane.cancel()
