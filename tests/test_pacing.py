import threading

import pytest

from tabletop import pacing
from tabletop.pacing import FRAME, MOST_CROWDED, Pacer, Slack


class Clock:
    now = 0.0

    def perf_counter(self):
        return self.now

    def work(self, done, name, steps=1000):
        for _ in range(steps):
            self.now += 0.001
            done.append(name)
            yield


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := Clock())
    return clock


def frame(pacer, clock, drawing, *works, urgent=None):
    began = clock.now
    with pacer.frame():
        for work in works:
            pacer.later(work)
        if urgent:
            pacer.later(urgent, urgent=True)
        clock.now += drawing
        pacer.work()
    return clock.now - began


def test_urgent_work_comes_first_and_the_rest_share_what_is_left(clock):
    done = []
    taken = frame(Pacer(), clock, 0.004, *(clock.work(done, n) for n in "ab"), urgent=clock.work(done, "!", 2))
    assert "".join(done) == "!!abab"
    assert FRAME <= taken <= FRAME + 0.001


def test_a_full_frame_is_left_alone_but_a_slow_machine_still_gets_its_work_done(clock):
    pacer, done = Pacer(), []
    work = clock.work(done, "a")
    for _ in range(MOST_CROWDED):
        frame(pacer, clock, 0.03, work)
    assert not done
    frame(pacer, clock, 0.03, work)
    assert len(done) == 11


def test_outside_a_frame_urgent_work_is_finished_at_once(clock):
    done = []
    Pacer().later(clock.work(done, "!", 50), urgent=True)
    assert len(done) == 50


def test_what_may_sit_out_a_late_frame_never_sits_out_two(clock):
    slack, due = Slack(), []
    for drawing in (0.001, 0.001, 0.03, 0.03, 0.03, 0.001):
        with pacing.PACER.frame():
            clock.now += drawing
            due.append(slack.due())
    assert due == [True, True, False, True, False, True]


def test_a_job_done_aside_leaves_frames_free_and_gives_its_result_or_its_error():
    gate = threading.Event()
    work = pacing.aside(lambda: gate.wait(30) and "read")
    assert [next(work) for _ in range(3)] == [None] * 3
    gate.set()
    assert pacing.finished(work) == "read"
    with pytest.raises(ZeroDivisionError):
        pacing.finished(pacing.aside(lambda: 1 / 0))
