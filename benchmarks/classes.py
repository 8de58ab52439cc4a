"""Dashboards, the gradebook and exports, for a class and for ten times that, on both databases."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .page_timing import GROWTH, Figures, Site, growth_row, new_site, side_by_side
from .timing import Row

STEPS = "benchmarks.class_pages"
SMALL, LARGE = 200, 200 * GROWTH
MAX_SECONDS = 0.5
MAX_MEMORY_GROWTH = 1.25
EXPORTS = [(layout, form) for layout in ("wide", "long") for form in ("csv", "xlsx")]


def _export(name: str, small: Figures, large: Figures) -> Row:
    def memory(of: Figures) -> str:
        return f"{of['peak'] / 1e6:.0f} MB, up by {(of['peak'] - of['before']) / 1e6:.0f}"

    growth = large["peak"] / small["peak"]
    return Row(
        name,
        f"{small['seconds']:.2f} s; peak {memory(small)}",
        f"large: {large['seconds'] / small['seconds']:.1f} × ({large['seconds']:.1f} s); "
        f"peak {growth:.2f} × ({memory(large)})",
        f"peak ≤ {MAX_MEMORY_GROWTH} ×",
        growth <= MAX_MEMORY_GROWTH,
    )


def _two_at_a_time(steps: list[tuple[Any, ...]]) -> list[Any]:
    """Runs steps whose time has no target. Each is a site, followed by the step's arguments."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda step: Site.step(*step), steps))


def measure(_backends: list[str]) -> Iterator[Row]:
    for database in ("SQLite", "PostgreSQL"):
        with new_site(STEPS, database) as small, new_site(STEPS, database) as large:
            few, many = _two_at_a_time([(small, "fill", str(SMALL)), (large, "fill", str(LARGE))])
            yield Row(
                f"A class, {database}",
                f"{SMALL} learners, {few['questions']} questions, "
                f"{few['submissions']:,} submissions",
                f"large: {LARGE:,} learners, {many['submissions']:,} submissions",
            )
            for name, quick, slow in side_by_side(small, large):
                yield growth_row(f"{name}, {database}", quick, slow, MAX_SECONDS)
            exports = [
                _two_at_a_time([(site, "export", *each) for each in EXPORTS])
                for site in (small, large)
            ]
            for each, *figures in zip(EXPORTS, *exports, strict=True):
                yield _export(f"Export, {' '.join(each)}, {database}", *figures)
