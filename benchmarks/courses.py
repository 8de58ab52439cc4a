"""Search, and the other pages that cover a whole course: the bundled one, and ten times that."""

from collections.abc import Iterator

from .page_timing import GROWTH, growth_row, new_site, side_by_side
from .timing import Row, ratio_row

STEPS = "benchmarks.course_pages"


def measure(_backends: list[str]) -> Iterator[Row]:
    with new_site(STEPS, "SQLite") as small, new_site(STEPS, "SQLite") as large:
        few, many = small.step("fill", "1"), large.step("fill", str(GROWTH))
        size = "{lessons} lessons, {questions:,} questions"
        yield Row("A course", size.format_map(few), f"large: {size.format_map(many)}")
        for name, short, long in side_by_side(small, large):
            yield growth_row(name, short, long)
            if name == "Search":
                yield ratio_row("A first search's CPU", long["first"], short["first"], "small")
