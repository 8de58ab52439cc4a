"""Times several things in turns, so that a slow spell of the machine falls on all of them."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from .answers import distinct_answer


@dataclass(frozen=True)
class Row:
    """One row of the Markdown table that a part prints."""

    measure: str
    figure: str
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.measure} | {self.figure} | {self.ratio} | {self.target} | {met} |"


def ratio_row(
    measure: str, seconds: float, base: float, name: str, target: float | None = None
) -> Row:
    figure = f"{seconds * 1000:.1f} ms"
    ratio = f"{seconds / base:.2f} × {name} ({base * 1000:.1f} ms)"
    if target is None:
        return Row(measure, figure, ratio)
    return Row(measure, figure, ratio, f"≤ {target:g} ×", seconds / base <= target)


def in_turns(
    contenders: Mapping[str, tuple[Callable[[str], object], int]], rounds: int
) -> dict[str, list[float]]:
    """Returns each contender's times. A contender is a function, and its calls in one round."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for work, _ in contenders.values():
        work(distinct_answer())
    for _ in range(rounds):
        for name, (work, repeats) in contenders.items():
            for _ in range(repeats):
                answer, start = distinct_answer(), time.perf_counter()
                work(answer)
                times[name].append(time.perf_counter() - start)
    return times


def percentile(times: list[float], share: int = 50) -> float:
    return float(np.percentile(times, share))
