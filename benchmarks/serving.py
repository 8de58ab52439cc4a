"""Measures the time from an HTTP submit to its verdict, and the answers graded in a second."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from kavra_platform.core.environment import default_slots

from . import baselines
from .answers import confirm, distinct_answer
from .cpu import cpu_seconds
from .stack import Browser, full_stack, make_learners
from .timing import Row, in_turns, percentile, ratio_row

CORES = len(os.sched_getaffinity(0))
Work = Callable[[str], None]


def _cold(program: str) -> None:
    confirm(baselines.cold(program))


def answers_per_second(workers: Sequence[Work], each: int) -> float:
    def repeat(work: Work) -> None:
        for _ in range(each):
            work(distinct_answer())

    start = time.perf_counter()
    with ThreadPoolExecutor(len(workers)) as pool:
        list(pool.map(repeat, workers))
    return len(workers) * each / (time.perf_counter() - start)


def new_learners(site: Any, count: int) -> list[Work]:
    return [Browser(site.port, learner).solve for learner in make_learners(site, count)]


def measure(backends: list[str]) -> Iterator[Row]:
    for backend in backends:
        with full_stack(backend) as site:
            worker = site.start_worker(default_slots())
            learners = new_learners(site, 4 * CORES)
            answers_per_second(learners, 10)
            times = in_turns({"cold": (_cold, 4), "http": (learners[0], 25)}, 15)
            cold = percentile(times["cold"])
            for name, share, target in (("median", 50, 0.25), ("p95", 95, 0.4)):
                measured = percentile(times["http"], share)
                yield ratio_row(
                    f"Submit to verdict, {name}, {backend}", measured, cold, "cold", target
                )

            learners = new_learners(site, 4 * CORES)
            pairs = [
                (answers_per_second(learners, 30), answers_per_second([_cold] * CORES, 20))
                for _ in range(5)
            ]
            ours, pool = (percentile(list(rates)) for rates in zip(*pairs, strict=True))
            ratio = f"{ours / pool:.2f} × a cold pool ({pool:.1f})"
            yield Row(
                f"Answers a second, {backend}", f"{ours:.1f}", ratio, "≥ 4.5 ×", ours >= 4.5 * pool
            )

            before = cpu_seconds(site, worker)
            answers_per_second(learners, 30)
            spent, answers = cpu_seconds(site, worker) - before, 30 * len(learners)
            shares = [
                f"{part} {seconds / spent.total():.0%}" for part, seconds in spent.most_common()
            ]
            total = f"{1000 * spent.total() / answers:.0f} ms"
            yield Row(f"CPU for one answer, {backend}", total, ", ".join(shares))
