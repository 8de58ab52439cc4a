"""A line-by-line diff between two answers."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from kavra_grader.markup import to_plain

from ..submissions.models import Submission
from .answers import describe_answer

CONTEXT = 3
# A diff takes time that is at least quadratic in the number of lines.
MAX_LINES = 1000


@dataclass(frozen=True)
class Line:
    """A line of a diff.

    `kind` is same, removed or added. `number` is its line number in its answer.
    """

    kind: str
    number: int
    text: str


def _lines(submission: Submission) -> list[str]:
    lines = describe_answer(submission).splitlines()
    if lines and lines[0].startswith("```"):
        return lines[1:-1]
    return [to_plain(line.removeprefix("- ").removeprefix("1. ")) for line in lines]


def answer_diff(before: Submission, after: Submission) -> list[list[Line]] | None:
    """Returns the changed lines in groups with context, or None if the answers are too long."""
    old, new = _lines(before), _lines(after)
    if max(len(old), len(new)) > MAX_LINES:
        return None
    runs = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT):
        run: list[Line] = []
        for tag, old_from, old_to, new_from, new_to in group:
            if tag != "equal":
                run += (Line("removed", n + 1, old[n]) for n in range(old_from, old_to))
            kind = "same" if tag == "equal" else "added"
            run += (Line(kind, n + 1, new[n]) for n in range(new_from, new_to))
        runs.append(run)
    return runs
