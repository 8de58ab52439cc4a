"""Tries many programs in one child, as quickly as it can, and reports each distinct result once.

The programs can read and forge each other's results, so nothing that they report may be trusted.
"""

import json
import signal
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .execution import Report, execute
from .isolation import isolated_state
from .modules import load_modules
from .program import FILENAME, class_names
from .protocol import MAX_OUTPUT_BYTES, TRIAL_TIMEOUT
from .seeds import seed_everything

TICK_SECONDS = 0.002
MAX_RUN_BYTES, MAX_TOTAL_BYTES = 2**19, 2**21
NO_DETAILS: dict[str, Any] = {"message": "", "trace": "", "line": None, "shapes": []}
# What stands for a run that cannot be reported.
LOST: list[object] = [["", "", "", 1], {"error": {"type": "Exit", **NO_DETAILS}}]
TrialTimeout = type(TRIAL_TIMEOUT, (BaseException,), {})


def _describe(error: BaseException) -> dict[str, Any]:
    """Leaves out the traceback, which takes longer to write than a small program takes to run."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    name, line = type(error).__name__, lines[-1] if lines else None
    return NO_DETAILS | {"type": name, "line": line, "classes": class_names(error)}


class _CpuTimer:
    """Raises TrialTimeout in a program that has used up its CPU time, again and again."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        signal.signal(signal.SIGALRM, self._tick)
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)

    def _tick(self, _: int, frame: Any) -> None:
        if self._deadline and time.process_time() > self._deadline:
            stack = traceback.walk_stack(frame)
            if any(each.f_code.co_filename == FILENAME for each, _ in stack):
                raise TrialTimeout

    @contextmanager
    def running(self) -> Iterator[None]:
        self._deadline = time.process_time() + self._seconds
        try:
            yield
        finally:
            self._deadline = None


def _run(job: dict[str, Any], functions: dict[str, Any], timer: _CpuTimer) -> list[object]:
    """Returns a header with the run's output and its record count, followed by the records."""
    records: list[object] = []
    ends: list[int] = []
    with suppress(BaseException), isolated_state(keep_seeds=False) as (stdout, _), timer.running():
        seed_everything()
        execute(job, records.append, lambda: ends.append(stdout.tell()), functions, _describe)
        if stdout.tell() <= MAX_OUTPUT_BYTES:
            printed, end = stdout.getvalue(), min(ends, default=stdout.tell())
            streams = (printed[:end], b"", printed[end:])
            return [[*(each.decode(errors="replace") for each in streams), len(records)], *records]
    return LOST


def run_trials(trials: dict[str, Any], report: Report) -> None:
    """Runs each program on each job, until the time is up. A repeat is reported by its number."""
    functions = load_modules(trials["jobs"][0])
    timer, stop_at = _CpuTimer(trials["each"]), time.process_time() + trials["total"]
    numbers: dict[tuple[int, str], int] = {}
    count = sent = 0
    for program in trials["trials"]:
        for index, job in enumerate(trials["jobs"]):
            run = _run(job | {"program": program}, functions, timer)
            if len(text := json.dumps(run)) > MAX_RUN_BYTES:
                text = json.dumps(run := LOST)
            if (first := numbers.setdefault((index, text), count)) == count:
                sent += len(text)
            for line in run if first == count else [first]:
                report(line)
            count += 1
        if time.process_time() > stop_at or sent > MAX_TOTAL_BYTES:
            return
