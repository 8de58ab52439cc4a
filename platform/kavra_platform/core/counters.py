"""Counts answers in memory, so that an answer costs no query. `operations` saves the counts."""

import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping

BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, float("inf"))

_unsaved: defaultdict[str, float] = defaultdict(float)
_lock = threading.Lock()


def add(amounts: Mapping[str, float]) -> None:
    with _lock:
        for key, amount in amounts.items():
            _unsaved[key] += amount


def count_verdict(mode: str, verdict: str) -> None:
    add({f"verdict {mode} {verdict}": 1})


def count_seconds(name: str, seconds: float) -> None:
    # Two hosts' clocks may differ.
    seconds = max(seconds, 0)
    add({f"{name} {BOUNDS[bisect_left(BOUNDS, seconds)]}": 1, f"{name} sum": seconds})


def take_unsaved() -> dict[str, float]:
    """Returns the counts since the last call, and starts again from zero."""
    with _lock:
        amounts = dict(_unsaved)
        _unsaved.clear()
    return amounts
