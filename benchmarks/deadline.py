"""Deadline night: a class submits all at once, some of it endless loops, and a worker dies."""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kavra_platform.core.environment import default_slots
from tests.support import decoder
from tests.support.site import eventually

from .answers import distinct_answer
from .stack import Browser, full_stack, make_learners
from .timing import Row, percentile

LEARNERS, SUBMISSIONS, ENDLESS, SECONDS = 500, 1000, 20, 60


def _plans(learners: list[tuple[str, int]]) -> list[dict[str, Any]]:
    rng = random.Random(0)
    endless = set(rng.sample(range(SUBMISSIONS), ENDLESS))
    sends: list[dict[str, Any]] = [
        {
            "at": rng.uniform(0, SECONDS),
            "program": distinct_answer() + decoder.ENDLESS * (number in endless),
            "verdict": "timeout" if number in endless else "correct",
        }
        for number in range(SUBMISSIONS)
    ]
    return [
        {
            "session": session,
            "version": version,
            "sends": sorted(sends[number::LEARNERS], key=lambda send: send["at"]),
        }
        for number, (session, version) in enumerate(learners)
    ]


def _night(site: Any, doomed: Any, folder: Path) -> list[dict[str, Any]]:
    (folder / "plans.json").write_text(json.dumps(_plans(make_learners(site, LEARNERS))))
    command = [
        *(sys.executable, "-m", "locust", "-f", str(Path(__file__).with_name("locustfile.py"))),
        *("--headless", "--only-summary", "--loglevel=ERROR", f"--host={site.url}"),
        *(f"--users={LEARNERS}", "--spawn-rate=100", f"--run-time={3 * SECONDS}"),
    ]
    environment = os.environ | {"KAVRA_BENCHMARK_FOLDER": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=sys.stderr) as locust:
        eventually((folder / "started").exists, 60)
        time.sleep(SECONDS / 3)
        # Both workers should be busy, so that the one that is killed has a task running.
        running = "SELECT count(*) FROM grading_ticket WHERE lease IS NOT NULL"
        eventually(lambda: site.rows(running)[0][0] >= 2)
        doomed.stop(signal.SIGKILL)
        locust.wait()
    return list(json.loads((folder / "records.json").read_text()))


def measure(backends: list[str]) -> Iterator[Row]:
    for backend in backends:
        with full_stack(backend) as site, tempfile.TemporaryDirectory() as folder:
            doomed, other = (site.start_worker(default_slots()) for _ in range(2))
            # A first answer caches the solution's results, as it would have long before a deadline.
            Browser(site.port, make_learners(site, 1)[0]).solve(distinct_answer())
            records = _night(site, doomed, Path(folder))
            stored = [
                site.rows(f"SELECT count(*) FROM submissions_{table}")[0][0] - 1
                for table in ("submission", "result")
            ]
            shares = [w.log.count(": correct") + w.log.count(": timeout") for w in (doomed, other)]
            again = other.log.count("queued again")

        right = sum(record["verdict"] == record["wanted"] for record in records)
        failures = sum(record["failures"] for record in records)
        yield Row(
            f"Deadline night, {backend}",
            f"{stored[0]} stored, {stored[1]} results, {right} right verdicts, {failures} errors",
            f"the workers graded {shares[0]} and {shares[1]}; {again} queued again",
            "none lost or doubled, no 5xx",
            stored == [SUBMISSIONS] * 2 and right == SUBMISSIONS and not failures,
        )
        waits = [record["seconds"] for record in records if record["wanted"] == "correct"]
        p95 = percentile(waits, 95)
        spread = f"median {percentile(waits):.2f} s, longest {max(waits):.1f} s"
        yield Row(f"Deadline night, p95, {backend}", f"{p95:.2f} s", spread, "≤ 2 s", p95 <= 2)
