"""Runs many programs in few children, since a fork costs more than a small program."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from .job import Job, Outcome, Status
from .libraries import with_dependencies
from .runner.protocol import MAX_SERIES_RUNS
from .wire import Request, job_payload, read_series

FINISHED = (Status.OK, Status.ERROR)
SPARE_SECONDS = 0.1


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


def run_trials(
    programs: Sequence[str],
    jobs: Sequence[Job],
    exchange: Callable[[Request], list[bytes]],
    each: float,
    total: float,
) -> list[list[Outcome]]:
    first, count = jobs[0], len(jobs)
    trials = {
        "trials": programs[: max(MAX_SERIES_RUNS // count, 1)],
        "jobs": [job_payload(job) for job in jobs],
        "each": each,
        "total": total,
        "memory_mb": first.limits.memory_mb,
    }
    # The limit ends only a program that the child's own timer cannot interrupt.
    seconds, libraries = total + count * each + SPARE_SECONDS, with_dependencies(first.libraries)
    request = Request([json.dumps(trials).encode()], seconds, first.files, libraries=libraries)
    outcomes = read_series(exchange(request), jobs, 0)
    whole = min(len(outcomes) // count, len(programs))
    return [outcomes[number * count :][:count] for number in range(whole)]
