"""Runs many trusted programs in few children, since a fork costs more than a small program."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from .job import Job, Outcome, Status
from .wire import Request, job_payload, read_series

FINISHED = (Status.OK, Status.ERROR)


def run_series(
    programs: Sequence[str],
    jobs: Sequence[Job],
    exchange: Callable[[Request], list[bytes]],
    run_alone: Callable[[Job], Outcome],
) -> list[list[Outcome]]:
    if not programs or not jobs:
        return [[] for _ in programs]
    limits, files = jobs[0].limits, jobs[0].files
    if any(job.limits != limits or job.files != files for job in jobs):
        raise ValueError("the jobs of a series must have the same limits and files")
    series = {"programs": programs, "jobs": [job_payload(job) for job in jobs]}
    settings = {"seconds": limits.seconds, "memory_mb": limits.memory_mb}
    shared: list[Outcome] = []
    # A library has state that a series cannot restore, such as open figures and options.
    can_share = not any(job.libraries for job in jobs)
    while can_share and len(shared) < len(programs) * len(jobs):
        payload = json.dumps({**series, **settings, "start": len(shared)}).encode()
        frame = exchange(Request([payload], limits.seconds, files))
        if not (more := read_series(frame, jobs, len(shared))):
            break
        shared += more

    # Each remaining run gets a fresh child, which shows which program hit a limit.
    found: list[list[Outcome]] = []
    for number, program in enumerate(programs):
        outcomes = shared[number * len(jobs) :][: len(jobs)]
        while len(outcomes) < len(jobs) and all(o.status in FINISHED for o in outcomes[-1:]):
            outcomes.append(run_alone(replace(jobs[len(outcomes)], program=program)))
        found.append(outcomes)
    return found
