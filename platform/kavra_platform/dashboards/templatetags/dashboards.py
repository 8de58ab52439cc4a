"""Template tags that draw the charts.

Widths are percentages, so that a chart fits any screen and its text keeps its size. Coordinates are
returned as strings, since templates would give a number a decimal comma in Turkish.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from math import ceil
from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from ...submissions.models import Submission
from ..activity import Period
from ..item_analysis import ItemStatistics

register = template.Library()
FULL, HALF, OPEN = "full", "half", "open"


def _at(share: float) -> str:
    return f"{100 * share:.2f}%"


@register.filter
def percent(share: float | None) -> str:
    """Formats a share as a percentage, never rounding to 0 or 100."""
    if share is None:
        return "–"
    whole = round(100 * share) if share in (0, 1) else min(max(round(100 * share), 1), 99)
    return _("%(percent)s%%") % {"percent": whole}


@register.filter
def out_of(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@register.filter
def decimals(value: float | None, places: int) -> str:
    return "–" if value is None else number_format(f"{round(value, places) + 0.0:.{places}f}")


@register.filter
def heat_cells(cells: list[tuple[int | None, int]]) -> SafeString:
    """Renders a row of the heat map, from each lesson's solved and total questions."""
    return mark_safe("".join(starmap(_heat_cell, cells)))


@lru_cache(maxsize=1024)
def _heat_cell(solved: int | None, questions: int) -> SafeString:
    if solved is None:
        return format_html('<td class="untried">{}</td>', "–")
    # Only a finished lesson gets the darkest colour.
    heat = 9 if solved == questions else ceil(7 * solved / questions)
    return format_html('<td class="heat-{}">{}</td>', heat, solved)


@register.simple_tag
def bar(whole: float, full: float, half: float = 0, open: float = 0) -> SafeString:
    """Draws a stacked bar of up to three parts. It is decorative, as the numbers are beside it."""
    parts, start = [], 0.0
    for kind, size in ((FULL, full), (HALF, half), (OPEN, open)):
        if size and whole:
            parts.append((kind, _at(start / whole), _at(size / whole)))
            start += size
    rects = format_html_join("", '<rect class="{}" x="{}" width="{}" height="100%"/>', parts)
    return format_html('<svg class="bar" aria-hidden="true">{}</svg>', rects)


@register.simple_tag
def verdict(submission: Submission) -> SafeString:
    result = getattr(submission, "result", None)
    tone, words = {
        None: ("", _("Waiting to be graded")),
        "pending": ("", _("Marked by hand")),
        "correct": ("good", _("Correct")),
        "partial": ("warning", _("Partly right")),
        "wrong": ("error", _("Wrong")),
        "error": ("error", _("Raised an error")),
        "timeout": ("error", _("Out of time")),
        "memory": ("error", _("Out of memory")),
        "output-limit": ("error", _("Too much output")),
    }.get(result and result.verdict, ("", _("Not graded")))
    if result and result.verdict == "partial":
        words += f" · {percent(result.score)}"
    return format_html('<span class="tag {}">{}</span>', tone, words)


def _ceiling(most: int) -> int:
    """Returns a round, even number that is at least `most`, for the top of an axis."""
    unit = 10 ** max(len(str(most)) - 2, 0)
    steps = (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100)
    return int(next(step * unit for step in steps if step * unit >= most))


@register.inclusion_tag("dashboards/activity.html")
def activity_chart(periods: Sequence[Period], *, learners: bool = True) -> dict[str, Any]:
    top = _ceiling(max(period.attempts for period in periods))
    # Leave room for at least seven bars, so that a few days do not give very wide ones.
    width = 1 / max(len(periods), 7)
    columns = [
        {
            "period": period,
            "x": _at((n + 0.1) * width),
            "middle": _at((n + 0.5) * width),
            "width": _at(0.8 * width),
            "all": (_at(1 - period.attempts / top), _at(period.attempts / top)),
            "right": (_at(1 - period.right / top), _at(period.right / top)),
        }
        for n, period in enumerate(periods)
    ]
    return {
        "columns": columns,
        "labelled": columns[:: ceil(0.24 / width)],
        "lines": [(_at(1 - half / 2), top * half // 2) for half in range(3)],
        "weekly": periods[0].days > 1,
        "learners": learners,
    }


@register.inclusion_tag("dashboards/scatter.html")
def scatter(items: Sequence[ItemStatistics]) -> dict[str, Any]:
    least = -1 if any((item.discrimination or 0) < -0.5 for item in items) else -0.5

    def height(value: float) -> str:
        return _at((1 - value) / (1 - least))

    return {
        "dots": [(i, _at(i.first_try_rate), height(i.discrimination or 0)) for i in items],
        "lines": [(height(n / 2), n / 2) for n in range(int(2 * least), 3)],
        "ticks": [(_at(n / 4), n / 4) for n in range(5)],
    }
