import threading

import pytest

from linreg_gui.base.progress import Cancelled, checkpoint, publish, stoppable
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.state.jobs import Job, Lane, Workers
from tests.state import Gate, heard, poll_until, settle


@pytest.fixture
def workers():
    made = Workers()
    yield made
    made.shut_down()


def job(work, log):
    return Job(work, log.append, lambda notice: log.append(notice.code))


def checked(value):
    return lambda: checkpoint() or value


def test_work_runs_on_another_thread_and_is_delivered_only_by_polling(workers):
    log, woken = [], heard(workers.woken)
    Lane(workers).queue(Job(threading.get_ident, lambda worker: log.extend([worker, threading.get_ident()])))
    while workers.running:
        assert not log
    assert not log and len(woken) == 1 and workers.seconds_to_next_poll is not None
    workers.poll()
    assert log[0] != log[1] == threading.get_ident()
    assert workers.seconds_to_next_poll is None


def test_queued_jobs_run_in_order_and_hold_up_no_other_lane(workers):
    lane, log = Lane(workers), []
    with Gate() as gate:
        for work in (gate.before(checked("first")), checked("second"), checked("third")):
            lane.queue(job(work, log))
        Lane(workers).queue(job(checked("other"), log))
        poll_until(workers, lambda: log)
        assert log == ["other"] and lane.is_busy and lane.is_awaited
    settle(workers)
    assert log == ["other", "first", "second", "third"] and not lane.is_busy and not lane.is_awaited


def test_replacing_silences_the_running_job_and_never_starts_the_waiting_ones(workers):
    lane, log = Lane(workers), []
    with Gate() as gate:
        lane.queue(running := job(gate.before(lambda: "old"), log))
        lane.queue(job(lambda: log.append("started"), log))
        lane.replace(job(checked("new"), log))
    settle(workers)
    assert log == ["new"] and running.progress.cancelled


@pytest.mark.parametrize("end, expected", [(Lane.cancel, ["cancelled"] * 2), (Lane.drop, [])])
def test_cancelled_jobs_are_heard_of_and_dropped_ones_are_not(workers, end, expected):
    lane, log = Lane(workers), []
    with Gate() as gate:
        lane.queue(job(gate.before(checked(1)), log))
        lane.queue(job(checked(2), log))
        end(lane)
        assert lane.is_busy and lane.is_awaited == bool(expected)
    lane.queue(job(checked("later"), log))
    settle(workers)
    assert log == [*expected, "later"]


def test_stopping_ends_only_what_is_stoppable(workers):
    def work():
        checkpoint()
        try:
            with stoppable():
                checkpoint()
        except Cancelled:
            return "stopped"
        return "ran on"

    lane, log = Lane(workers), []
    with Gate() as gate:
        lane.queue(job(gate.before(work), log))
        lane.stop()
    lane.queue(job(work, log))
    settle(workers)
    assert log == ["stopped", "ran on"]


def test_a_closed_lane_calls_nothing_back_and_starts_nothing(workers):
    lane, log = Lane(workers), []
    with Gate() as gate:
        lane.queue(job(gate.before(lambda: "running"), log))
        lane.close()
        lane.queue(job(lambda: log.append("started"), log))
        assert not workers.busy_lanes
    poll_until(workers, lambda: not workers.running)
    lane.poll()
    assert log == []


def test_a_slow_job_shows_its_latest_partial_result(workers):
    log, gate = [], Gate()

    def work():
        publish("half")
        checkpoint(0.5)
        gate.wait()
        return "all"

    with gate:
        Lane(workers).queue(slow := Job(work, log.append, interim=log.append))
        poll_until(workers, lambda: log and gate.reached.is_set())
        workers.poll()
        assert (log, slow.progress.fraction) == (["half"], 0.5)
    settle(workers)
    assert log == ["half", "all"]


def test_a_refusal_is_delivered_and_a_defect_is_raised_too_without_blocking_the_lane(workers):
    lane, log = Lane(workers), []
    for work in (lambda: read_pasted(""), lambda: 1 / 0, checked("next")):
        lane.queue(job(work, log))
    with pytest.raises(ZeroDivisionError):
        settle(workers)
    settle(workers)
    assert log == ["empty_file", "unexpected", "next"]


def test_shutting_down_ends_endless_work(workers):
    def endless():
        while True:
            checkpoint()

    log = []
    Lane(workers).queue(job(endless, log))
    workers.shut_down()
    workers.poll()
    assert (log, workers.running, workers.busy_lanes) == ([], [], [])


def test_a_lane_that_was_idle_starts_nothing_after_shutting_down(workers):
    lane, log = Lane(workers), []
    workers.shut_down()
    lane.queue(job(checked("late"), log))
    workers.poll()
    assert (log, workers.running, workers.busy_lanes) == ([], [], [])


@pytest.mark.parametrize(("seconds_since_the_poll", "pauses"), [(0.01, 0), (0.1, 1), (5, 0)])
def test_work_gives_way_only_while_the_window_is_held_up(workers, monkeypatch, seconds_since_the_poll, pauses):
    slept, log = [], []
    monkeypatch.setattr("linreg_gui.state.jobs.monotonic", lambda: 100.0)
    monkeypatch.setattr("linreg_gui.base.progress.monotonic", lambda: 100 + seconds_since_the_poll)
    monkeypatch.setattr("linreg_gui.base.progress.sleep", slept.append)
    Lane(workers).queue(job(checked("done"), log))
    settle(workers)
    assert log == ["done"] and len(slept) == pauses
