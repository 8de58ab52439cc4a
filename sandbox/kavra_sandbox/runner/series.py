"""Runs several programs of one author in one child, each on the same jobs."""

import sys
import time
from collections.abc import Callable
from itertools import islice, product
from typing import Any

from .execution import Report, execute
from .isolation import without_trace
from .protocol import MOST_RUNS, OUTPUT_BYTES

WATCHED = ("builtins", "math", "random", "numpy", "numpy.linalg", "numpy.random")


def _one(job: dict[str, Any]) -> list[object]:
    """A line with its streams and the number of its records, and then those."""
    records: list[object] = []
    ends: list[int] = []
    with without_trace() as (stdout, stderr):
        execute(job, records.append, lambda: ends.append(stdout.tell()))
    printed, end = stdout.getvalue(), min(ends, default=stdout.tell())
    if len(printed) + stderr.tell() > OUTPUT_BYTES:
        return []
    streams = (printed[:end], stderr.getvalue(), printed[end:])
    return [[*(stream.decode(errors="replace") for stream in streams), len(records)], *records]


def _untouched() -> Callable[[], bool]:
    spaces = [vars(sys.modules[name]) for name in WATCHED]
    before = [dict(space) for space in spaces]
    return lambda: all(old.items() <= new.items() for old, new in zip(before, spaces, strict=True))


def run_series(series: dict[str, Any], report: Report) -> None:
    """Stops early where the next run might not do what it would in a child of its own."""
    untouched, start = _untouched(), series["start"]
    enough = time.process_time() + series["seconds"] / 2
    pairs = product(series["programs"], series["jobs"])
    for program, job in islice(pairs, start, start + MOST_RUNS):
        if not (run := _one(job | {"program": program})):
            return
        for line in run:
            report(line)
        if not untouched() or time.process_time() > enough:
            return
