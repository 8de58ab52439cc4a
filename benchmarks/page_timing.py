"""Times the same pages on a small site and a large one, which take turns."""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from tests.support.services import Postgres

from .timing import Row

ROUNDS = 5
GROWTH = 10
Figures = dict[str, float]


@dataclass(frozen=True)
class Site:
    """A database, and the module whose functions fill it and time its pages: see step.py."""

    module: str
    environment: dict[str, str]

    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, "-m", "benchmarks.step", self.module, *arguments]

    def step(self, *arguments: str) -> Any:
        return json.loads(subprocess.check_output(self.command(*arguments), env=self.environment))


@contextmanager
def new_site(module: str, database: str) -> Iterator[Site]:
    with ExitStack() as stack:
        own = {
            "DJANGO_SETTINGS_MODULE": "kavra_platform.settings",
            "KAVRA_HOME": stack.enter_context(tempfile.TemporaryDirectory(prefix="kavra-bench-")),
            "KAVRA_DATABASE_URL": ""
            if database == "SQLite"
            else stack.enter_context(Postgres()).url,
        }
        yield Site(module, os.environ | own)


def _reply(server: subprocess.Popen[str], request: str = "") -> Any:
    assert server.stdout
    if request:
        print(request, file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def _medians(rounds: list[Figures]) -> Figures:
    first, *rest = rounds
    medians = {key: statistics.median(each[key] for each in rest) for key in first}
    return medians | {"first": first["cpu"]}


def side_by_side(small: Site, large: Site) -> Iterator[tuple[str, Figures, Figures]]:
    """Yields each page's name, and its medians on both sites. `first` is a warm-up's CPU time."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(small.command("pages"), env=small.environment, **pipes) as one,
        subprocess.Popen(large.command("pages"), env=large.environment, **pipes) as other,
    ):
        names, _ = _reply(one), _reply(other)
        for name in names:
            rounds = [(_reply(one, name), _reply(other, name)) for _ in range(1 + ROUNDS)]
            yield name, _medians([few for few, _ in rounds]), _medians([many for _, many in rounds])
        # Closing its input lets each print its last line and end.
        one.communicate()
        other.communicate()


def growth_row(name: str, small: Figures, large: Figures, max_seconds: float = math.inf) -> Row:
    ratio, is_quick = large["seconds"] / small["seconds"], small["seconds"] < max_seconds
    return Row(
        name,
        f"{small['seconds'] * 1000:.0f} ms ({small['cpu'] * 1000:.0f} of CPU), "
        f"{small['queries']:g} queries",
        f"large: {ratio:.1f} × ({large['seconds'] * 1000:.0f} ms, "
        f"{large['cpu'] * 1000:.0f} of CPU), {large['queries']:g} queries",
        f"< {max_seconds} s, " * math.isfinite(max_seconds) + f"≤ {GROWTH} ×, same queries",
        is_quick and ratio <= GROWTH and small["queries"] == large["queries"],
    )
