"""Measures a slot's memory before and after 10,000 sandboxed runs."""

from collections.abc import Iterator

import docker
import psutil

from .serving import answers_per_second, new_learners
from .stack import full_stack
from .timing import Row

RUNS, RUNS_PER_ANSWER = 10_000, 4


def _megabytes(process: psutil.Process, backend: str) -> tuple[float, float]:
    """Returns the memory of a slot's processes, without and with their share of Celery's pages."""
    roots = [process]
    if backend == "docker":
        own = docker.from_env().containers.list(filters={"label": f"kavra.sandbox={process.pid}"})
        roots += [psutil.Process(container.attrs["State"]["Pid"]) for container in own]
    family = [member for root in roots for member in (root, *root.children(recursive=True))]
    alive = [member for member in family if member.status() != psutil.STATUS_ZOMBIE]
    total, own = sum(member.memory_full_info().pss for member in alive), process.memory_full_info()
    return (total - own.pss + own.uss) / 1e6, total / 1e6


def _measure(backend: str) -> Row:
    with full_stack(backend) as site:
        slot = site.start_worker(1).family()[1]
        learners = new_learners(site, 4)
        answers_per_second(learners, 25)
        before, _ = _megabytes(slot, backend)
        answers_per_second(learners, RUNS // RUNS_PER_ANSWER // len(learners))
        after, with_shared = _megabytes(slot, backend)
    return Row(
        f"An idle slot after {RUNS:,} runs, {backend}",
        f"{after:.1f} MB ({with_shared:.1f} with shared pages)",
        f"{after / before:.2f} × before ({before:.1f} MB)",
        "≤ 100 MB, and flat",
        after <= 100 and after <= 1.05 * before,
    )


def measure(backends: list[str]) -> Iterator[Row]:
    # One at a time: two stacks would share library pages, and each would look smaller.
    yield from map(_measure, backends)
