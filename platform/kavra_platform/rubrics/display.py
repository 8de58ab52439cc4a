"""Prepares an answer for a page, with comments at its lines."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from kavra_grader import markup
from kavra_grader.question import QuestionSpec

from .models import Comment


class CodeLine(NamedTuple):
    number: int
    html: SafeString
    comments: list[Comment]


@dataclass(frozen=True)
class ShownAnswer:
    """A program has `lines`, and any other answer has `html`."""

    lines: list[CodeLine] = field(default_factory=list)
    html: str = ""
    comments: list[Comment] = field(default_factory=list)
    """Those that belong to no line."""


def lines_of(program: str) -> list[str]:
    """Splits where Python and the highlighter do, which `splitlines` does not."""
    return program.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")


def shown_answer(
    spec: QuestionSpec[Any], answer: Any, comments: Iterable[Comment] = ()
) -> ShownAnswer:
    if not spec.needs_sandbox:
        is_written = spec.rubric_share() == 1
        text = answer if is_written else spec.describe(answer, get_language())
        html = markup.typed_to_html(text) if is_written else markup.to_html(text)
        return ShownAnswer(html=mark_safe(html), comments=list(comments))
    by_line = defaultdict(list)
    for comment in comments:
        by_line[comment.line].append(comment)
    highlighted = markup.highlighted("\n".join(lines_of(answer))).removesuffix("\n").split("\n")
    lines = [CodeLine(n, mark_safe(html), by_line[n]) for n, html in enumerate(highlighted, 1)]
    return ShownAnswer(lines=lines, comments=by_line[None])
