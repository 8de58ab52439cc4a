"""From HTTP submit to verdict: how soon, how many a second, and in how much memory."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

from kavra_platform.core.environment import default_slots

from . import baselines
from .answers import confirm, distinct_answer
from .cpu import cpu_seconds
from .stack import Browser, full_stack, make_learners
from .timing import Row, against, in_turns, percentile

CORES = len(os.sched_getaffinity(0))
RUNS_AN_ANSWER = 4
Work = Callable[[str], None]


def _cold(program: str) -> None:
    confirm(baselines.cold(program))


def _rate(workers: Sequence[Work], each: int) -> float:
    def repeat(work: Work) -> None:
        for _ in range(each):
            work(distinct_answer())

    start = time.perf_counter()
    with ThreadPoolExecutor(len(workers)) as pool:
        list(pool.map(repeat, workers))
    return len(workers) * each / (time.perf_counter() - start)


def _learners(site: Any, count: int) -> list[Work]:
    return [Browser(site.port, learner).solve for learner in make_learners(site, count)]


def measure(backends: list[str]) -> Iterator[Row]:
    for backend in backends:
        with full_stack(backend) as site:
            worker = site.start_worker(default_slots())
            learners = _learners(site, 4 * CORES)
            _rate(learners, 10)
            times = in_turns({"cold": (_cold, 4), "http": (learners[0], 25)}, 15)
            cold = percentile(times["cold"])
            for name, share, most in (("median", 50, 0.25), ("p95", 95, 0.4)):
                measured = percentile(times["http"], share)
                yield against(f"Submit to verdict, {name}, {backend}", measured, cold, "cold", most)

            learners = _learners(site, 4 * CORES)
            pairs = [(_rate(learners, 30), _rate([_cold] * CORES, 20)) for _ in range(5)]
            ours, pool = (percentile(list(rates)) for rates in zip(*pairs, strict=True))
            ratio = f"{ours / pool:.2f} × a cold pool ({pool:.1f})"
            yield Row(
                f"Answers a second, {backend}", f"{ours:.1f}", ratio, "≥ 4.5 ×", ours >= 4.5 * pool
            )

            before = cpu_seconds(site, worker)
            _rate(learners, 30)
            spent, answers = cpu_seconds(site, worker) - before, 30 * len(learners)
            shares = [
                f"{part} {seconds / spent.total():.0%}" for part, seconds in spent.most_common()
            ]
            total = f"{1000 * spent.total() / answers:.0f} ms"
            yield Row(f"CPU for one answer, {backend}", total, ", ".join(shares))


def _megabytes(process: psutil.Process, backend: str) -> tuple[float, float]:
    """What a Celery process and its runner add, and that plus its share of its parent's pages."""
    roots = [process]
    if backend == "docker":
        import docker

        own = docker.from_env().containers.list(filters={"label": f"kavra.sandbox={process.pid}"})
        roots += [psutil.Process(container.attrs["State"]["Pid"]) for container in own]
    family = [member for root in roots for member in (root, *root.children(recursive=True))]
    alive = [member for member in family if member.status() != psutil.STATUS_ZOMBIE]
    total, own = sum(member.memory_full_info().pss for member in alive), process.memory_full_info()
    return (total - own.pss + own.uss) / 1e6, total / 1e6


def memory(backends: list[str]) -> Iterator[Row]:
    for backend in backends:
        with full_stack(backend) as site:
            slot = site.start_worker(1).family()[1]
            learners = _learners(site, 4)
            _rate(learners, 25)
            before, _ = _megabytes(slot, backend)
            _rate(learners, 10_000 // RUNS_AN_ANSWER // len(learners))
            after, with_shared = _megabytes(slot, backend)
        change = f"{after / before:.2f} × before ({before:.1f} MB)"
        met = after <= 100 and after <= 1.05 * before
        name = f"An idle slot after 10,000 jobs, {backend}"
        yield Row(
            name,
            f"{after:.1f} MB ({with_shared:.1f} with shared pages)",
            change,
            "≤ 100 MB, and flat",
            met,
        )
