"""Each learner submits at the moments that the plan gives, and waits as the lesson page does."""

import json
import os
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import gevent
from locust import FastHttpUser, events, task

from benchmarks.stack import ACTION, data_attribute, headers_of

FOLDER = Path(os.environ["KAVRA_BENCHMARK_FOLDER"])
PLANS = json.loads((FOLDER / "plans.json").read_text())
TOTAL = sum(len(plan["sends"]) for plan in PLANS)
records: list[dict[str, Any]] = []
started: list[float] = []


@events.spawning_complete.add_listener
def start_the_clock(**_: Any) -> None:
    started.append(time.monotonic())
    (FOLDER / "started").touch()


@events.quitting.add_listener
def save(**_: Any) -> None:
    (FOLDER / "records.json").write_text(json.dumps(records))


class Learner(FastHttpUser):
    @task
    def follow_the_plan(self) -> None:
        plan = PLANS.pop()
        while not started:
            gevent.sleep(0.1)
        for send in plan["sends"]:
            gevent.sleep(max(started[0] + send["at"] - time.monotonic(), 0))
            records.append(self.submit(plan, send))
        if len(records) == TOTAL:
            gevent.spawn(self.environment.runner.quit)
        gevent.sleep(600)

    def submit(self, plan: dict[str, Any], send: dict[str, Any]) -> dict[str, Any]:
        headers, start = headers_of(plan["session"]), time.monotonic()
        form = urlencode({"version": plan["version"], "program": send["program"]})
        replies = [self.client.post(ACTION, data=form, headers=headers)]
        while address := data_attribute("poll", replies[-1].text or ""):
            gevent.sleep(int(data_attribute("after", replies[-1].text or "")) / 1000)
            replies.append(self.client.get(address, headers=headers, name="poll"))
        return {
            "seconds": time.monotonic() - start,
            "wanted": send["verdict"],
            "verdict": data_attribute("verdict", replies[-1].text or ""),
            "failures": sum(reply.status_code not in (200, 202) for reply in replies),
        }
