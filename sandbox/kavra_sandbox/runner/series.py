"""Runs several trusted programs in one child, each on the same jobs."""

import sys
import time
from collections.abc import Callable
from itertools import islice, product
from typing import Any

from .execution import Report, execute
from .isolation import isolated_state
from .protocol import MAX_OUTPUT_BYTES, MAX_SERIES_RUNS

WATCHED = ("builtins", "math", "random", "numpy", "numpy.linalg", "numpy.random")


def _run_job(job: dict[str, Any]) -> list[object]:
    """Returns a header with the run's output and its record count, followed by the records."""
    records: list[object] = []
    ends: list[int] = []
    with isolated_state() as (stdout, stderr):
        execute(job, records.append, lambda: ends.append(stdout.tell()))
    printed, end = stdout.getvalue(), min(ends, default=stdout.tell())
    if len(printed) + stderr.tell() > MAX_OUTPUT_BYTES:
        return []
    streams = (printed[:end], stderr.getvalue(), printed[end:])
    return [[*(stream.decode(errors="replace") for stream in streams), len(records)], *records]


def _watch_modules() -> Callable[[], bool]:
    """Returns a function that says whether the WATCHED modules are still unchanged."""
    spaces = [vars(sys.modules[name]) for name in WATCHED]
    before = [dict(space) for space in spaces]
    return lambda: all(old.items() <= new.items() for old, new in zip(before, spaces, strict=True))


def run_series(series: dict[str, Any], report: Report) -> None:
    """Runs the series, and stops early if the next run might differ from one in a fresh child."""
    unchanged, start = _watch_modules(), series["start"]
    stop_at = time.process_time() + series["seconds"] / 2
    pairs = product(series["programs"], series["jobs"])
    for program, job in islice(pairs, start, start + MAX_SERIES_RUNS):
        if not (run := _run_job(job | {"program": program})):
            return
        for line in run:
            report(line)
        if not unchanged() or time.process_time() > stop_at:
            return
