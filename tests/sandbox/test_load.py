"""A busy machine never changes a verdict, and no program can fake a busy machine."""

import os
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from kavra_grader.context import GradingContext
from kavra_sandbox import Job, Limits, Sandbox, SandboxError, Status
from tests.grader.questions import grade, question
from tests.sandbox.conftest import runner_processes
from tests.support.site import eventually

BUSY_WAIT = "kavra_sandbox.sandbox.BUSY_WAIT_SECONDS"
WORKS = "import time\nwhile time.process_time() < 0.15: pass\nprint(1)"
LIMITS = Limits(seconds=0.25)
ASKED = question("code", solution=WORKS, limits={"seconds": "0.25"})


def waiting_child(sandbox):
    sandbox.run(Job(""))
    child = runner_processes(sandbox)[-1]
    eventually(lambda: child.status() == psutil.STATUS_SLEEPING)
    return child


@contextmanager
def crowded_out(child, niceness):
    core = {min(os.sched_getaffinity(0))}
    # The kernel may share a core out between sessions first.
    spin = [sys.executable, "-c", "while True: pass"]
    rivals = [subprocess.Popen(spin, start_new_session=True) for _ in range(8)]
    try:
        for pid in [child.pid, *(rival.pid for rival in rivals)]:
            os.sched_setaffinity(pid, core)
        child.nice(niceness)
        yield
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_time_spent_waiting_for_a_core_is_not_held_against_a_program():
    with Sandbox("local") as sandbox, crowded_out(waiting_child(sandbox), 3):
        assert sandbox.run(Job(WORKS, limits=LIMITS)).status is Status.OK


def test_a_program_that_was_crowded_out_for_the_whole_clock_is_run_again(monkeypatch):
    with Sandbox("local") as sandbox, crowded_out(child := waiting_child(sandbox), 19):
        monkeypatch.setattr(BUSY_WAIT, (0, 60))
        outcome = sandbox.run(Job(f"{WORKS}\nimport os\nprint(os.getpid())", limits=LIMITS))
    assert outcome.status is Status.OK
    assert outcome.stdout.split()[1] != str(child.pid)


def test_a_stalled_program_is_run_again_in_a_series_and_under_a_short_timeout(sandbox, monkeypatch):
    context = GradingContext(sandbox)
    context.short_timeout = True
    monkeypatch.setattr(BUSY_WAIT, (0, 60))
    waiting_child(sandbox).suspend()
    ((outcome,),) = sandbox.run_series([WORKS], [Job("", limits=LIMITS)])
    assert outcome.stdout == "1\n"
    waiting_child(sandbox).suspend()
    assert context.run_answer(Job(WORKS)).stdout == "1\n"


def test_a_machine_that_stays_too_busy_is_our_fault(sandbox, monkeypatch):
    context = GradingContext(sandbox)
    assert grade(ASKED, WORKS, context=context).verdict == "correct"
    child, runner = waiting_child(sandbox), sandbox._connection
    with monkeypatch.context() as patch:
        patch.setattr(BUSY_WAIT, (0,))
        child.suspend()
        with pytest.raises(SandboxError, match="too busy"):
            ASKED.grade(WORKS, "en", context)
    assert grade(ASKED, WORKS, context=context).verdict == "correct"
    assert sandbox._connection is runner


@pytest.mark.parametrize(
    "turn",
    [
        "time.sleep(0.002)",
        "time.sleep(0.002); os.write(4, b' ')",
        "time.sleep(0.03); os.write(4, bytes(40_000))",
        "os.sched_yield()",
        "select.select([], [], [], 0.05)",
        "signal.pause()",
    ],
)
def test_a_program_that_idles_gets_a_timeout(run, turn):
    source = f"import os, select, signal, time\nwhile True: {turn}"
    assert run(source, limits=Limits(seconds=0.1)).status is Status.TIMEOUT
