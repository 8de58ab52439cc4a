"""A long run can be cancelled without a restart, and can leave the CPU to other work."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from kavra_sandbox import Cancelled, Job, Limits, Sandbox, Status
from kavra_sandbox.runner import frames
from tests.sandbox.test_load import BUSY_WAIT, LIMITS, WORKS, waiting_child
from tests.support.site import eventually

ENDLESS = "while True: pass"


@pytest.mark.parametrize("program", [ENDLESS, "import time; time.sleep(60)"])
def test_a_cancelled_run_leaves_the_runner_ready(sandbox, run, program):
    checks = []
    with sandbox.preemptible(lambda: checks.append(1) or len(checks) > 1), pytest.raises(Cancelled):
        run(program, limits=Limits(seconds=30))
    assert len(checks) >= 2


def test_a_cancellation_that_comes_late_does_not_end_the_next_run(sandbox, run):
    sandbox._connection.send(frames.pack([]) * 2)
    assert run(WORKS).stdout == "1\n"


def test_a_run_that_is_not_cancelled_keeps_its_limit(sandbox, run):
    with sandbox.preemptible(lambda: False, low_priority=True):
        assert run(ENDLESS, limits=LIMITS).status is Status.TIMEOUT


def test_a_low_priority_run_leaves_its_core_to_an_ordinary_one(sandbox):
    """Compares the CPU time of two endless loops on one core, in both orders."""
    core = {min(os.sched_getaffinity(0))}

    def spin(box, low, stop):
        with box.preemptible(lambda: bool(stop), low_priority=low), pytest.raises(Cancelled):
            box.run(Job(ENDLESS, limits=Limits(seconds=30)))

    def cpu(child):
        return sum(child.cpu_times()[:2])

    with Sandbox(sandbox.backend) as other, ThreadPoolExecutor(2) as pool:
        for boxes in ((sandbox, other), (other, sandbox)):
            low, normal = children = [waiting_child(box) for box in boxes]
            for child in children:
                os.sched_setaffinity(child.pid, core)
            stop = []
            try:
                runs = [pool.submit(spin, boxes[0], True, stop)]
                eventually(lambda low=low: cpu(low) > 0.02)
                runs.append(pool.submit(spin, boxes[1], False, stop))
                eventually(lambda normal=normal: cpu(normal) > 0.02)
                before = cpu(low)
                eventually(lambda normal=normal: cpu(normal) > 0.5)
                assert cpu(low) - before < 0.2
            finally:
                stop.append(True)
            for each in runs:
                each.result()


def test_a_low_priority_run_that_starves_is_run_again_at_normal_priority(sandbox, monkeypatch):
    monkeypatch.setattr(BUSY_WAIT, (0, 60))
    waiting_child(sandbox).suspend()
    priorities, set_priority = [], type(sandbox._connection).set_low_priority
    monkeypatch.setattr(
        type(sandbox._connection),
        "set_low_priority",
        lambda connection, low: priorities.append(low) or set_priority(connection, low),
    )
    with sandbox.preemptible(lambda: False, low_priority=True):
        assert sandbox.run(Job(WORKS, limits=LIMITS)).stdout == "1\n"
    assert priorities == [True, False]
