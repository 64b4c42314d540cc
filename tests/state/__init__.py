"""Driving a document without a window: the tests poll, where the window has a timer."""

import threading
import time
from contextlib import contextmanager

from linreg_gui.state.document import Document

PATIENCE_SECONDS = 60


def poll_until(workers, condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the work hangs"
        time.sleep(0.001)
        workers.poll()


def settle(workers):
    poll_until(workers, lambda: not workers.busy_lanes)


def heard(signal):
    """A list that gets what the signal sends from now on."""
    sent = []
    signal.connect(lambda *values: sent.append(values[0] if values else None))
    return sent


@contextmanager
def opened(project):
    document = Document()
    try:
        document.open(project)
        settle(document.workers)
        yield document
    finally:
        document.shut_down()


class Gate:
    """Holds work back until its `with` block ends, so that no test depends on which thread is faster."""

    def __init__(self):
        self._open, self.reached = threading.Event(), threading.Event()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.set()

    def wait(self):
        self.reached.set()
        assert self._open.wait(PATIENCE_SECONDS)

    def before(self, work):
        def held(*arguments):
            self.wait()
            return work(*arguments)

        return held

    def after(self, work):
        def held(*arguments):
            result = work(*arguments)
            self.wait()
            return result

        return held
